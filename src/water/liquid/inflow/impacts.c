#include "water/liquid/inflow/impacts.h"

#include "water/liquid/inflow/births.h"

static const double SMALLEST_REACH = 2; /* cells; the grid would not feel less */
static const double SPLASH_PIXELS = 50; /* the reach of a splash */
/* The square pixels of liquid for each unit of a splash's `mass`. It is fitted so that a splash digs as deep
 * as in a default spring row. */
static const double AREA_PER_MASS = 74;

/* An ellipse, in cells. */
typedef struct {
    Vector center;
    double reach_x, reach_y;
    double burst; /* a pressure impulse of this times weight² drives the liquid outward */
} Patch;

static double patch_weight(Patch patch, float x, float y)
{
    double across = (x - patch.center.x) / patch.reach_x, down = (y - patch.center.y) / patch.reach_y;
    return x < 0 ? 0 : max_double(1 - across * across - down * down, 0);
}

static Vector to_grid_velocity(const Liquid *liquid, Vector velocity)
{
    double most = liquid->speed_limit;
    return (Vector){clamp_double(velocity.x / liquid->cell_size, -most, most),
                    clamp_double(velocity.y / liquid->cell_size, -most, most), 0};
}

/* Adds `push` times the weight to each particle, after taking `kept` of its own velocity for a weight of 1.
 */
static void patch_strike(Liquid *liquid, Patch patch, Vector push, double kept)
{
    ParticleArrays particles = liquid->particles;
    int left = floor_within(patch.center.x - patch.reach_x, 0, liquid->columns),
        right = floor_within(patch.center.x + patch.reach_x + 1, 0, liquid->columns);
    int top = floor_within(patch.center.y - patch.reach_y, 0, liquid->rows),
        bottom = floor_within(patch.center.y + patch.reach_y + 1, 0, liquid->rows);
    double most = liquid->speed_limit;
    double outward_x = 4 * patch.burst / (patch.reach_x * patch.reach_x),
           outward_y = 4 * patch.burst / (patch.reach_y * patch.reach_y);
    for (int row = top; row < bottom; row++) {
        const int *start = liquid->cell_start + (ptrdiff_t)row * liquid->stride;
        for (int i = start[left]; i < start[right]; i++) {
            double weight = patch_weight(patch, particles.x[i], particles.y[i]),
                   own = mix_double(1, kept, weight);
            if (weight == 0) continue;
            Vector added = {push.x + outward_x * (particles.x[i] - patch.center.x),
                            push.y + outward_y * (particles.y[i] - patch.center.y), 0};
            float x = (float)clamp_double(own * particles.velocity[0][i] + weight * added.x, -most, most),
                  y = (float)clamp_double(own * particles.velocity[1][i] + weight * added.y, -most, most);
            particles.velocity[0][i] = x;
            particles.velocity[1][i] = y;
            liquid->fastest = max_float(liquid->fastest, sqrtf(x * x + y * y));
        }
    }
}

/* The weights of a patch that is centred on a level surface, summed over the liquid. */
static double patch_area(Patch patch) { return PI / 4 * patch.reach_x * patch.reach_y; }

/* As in a spring row, the dent has one shape, and the push is proportional to speed and mass. It is
 * the gradient of a pressure, so it leaves no pair of eddies, which would roll the jet into a mushroom. */
void liquid_add_splash(WaterState *water, const SplashImpulse *impulse)
{
    Liquid *liquid = (Liquid *)water;
    double size = liquid->cell_size,
           top = water->settings->rect.y - water_sample(water, impulse->x, 0).height;
    double cell_pixels = size * liquid->scene->pixels_per_unit;
    double mass = impulse->mass * AREA_PER_MASS / (cell_pixels * cell_pixels);
    double reach_pixels = SPLASH_PIXELS * (impulse->reach_scale > 0 ? impulse->reach_scale : 1);
    double reach = max_double(reach_pixels / cell_pixels, SMALLEST_REACH);
    double half_width = impulse->width / 2 / size;
    Patch patch = {liquid_to_grid(liquid, (Vector){impulse->x, top, 0}),
                   sqrt(reach * reach + half_width * half_width), reach, 0};
    patch.burst = impulse->speed / size * mass / (16.0 / 15 * patch.reach_x); /* that is ∫ weight² dx */
    patch_strike(liquid, patch, (Vector){0}, 1);
}

/* An inelastic blow, which sends nothing faster than the droplet. */
static void drop_strike(Liquid *liquid, Vector center, Vector velocity, double mass)
{
    double reach = max_double(sqrt(4 * mass), SMALLEST_REACH);
    Patch patch = {center, reach, reach, 0};
    double share = mass / patch_area(patch);
    patch_strike(liquid, patch, vector_scale(velocity, share), 1 - share);
}

/* Whether no solid lies between the two. */
static bool can_reach(const Liquid *liquid, Vector from, Vector to)
{
    int steps = floor_within(2 * vector_length(vector_subtract(to, from)) + 1, 1, 64);
    for (int i = 1; i <= steps; i++) {
        Vector point = vector_add_scaled(from, vector_subtract(to, from), (double)i / steps);
        if (!liquid_is_open(liquid, point)) return false;
    }
    return true;
}

/* The particles take the places of a sunflower's seeds, less those that solids cut off. */
static void drop_join(Liquid *liquid, Vector center, Vector velocity, double volume)
{
    liquid->drop_owed += min_double(volume, liquid->size) * PARTICLES_PER_CELL;
    int count = floor_within(liquid->drop_owed, 0, LIQUID_PARTICLE_LIMIT);
    liquid->drop_owed -= count;
    double first_turn = wrap_double(liquid->count * GOLDEN_TURN, 1);
    for (int seed = 0, most = 4 * count; count > 0 && liquid_has_room(liquid, center); seed++) {
        double radius = sqrt((seed % most + 0.5) / (PI * PARTICLES_PER_CELL)),
               turns = first_turn + seed * GOLDEN_TURN;
        Vector point = {center.x + radius * cos_turns(turns), center.y + radius * sin_turns(turns), 0};
        if (!can_reach(liquid, center, point)) {
            if (seed < 2 * most) continue;
            point = center;
        }
        liquid_add_newborn(liquid, point, velocity, 0);
        count--;
    }
}

void liquid_add_drop(WaterState *water, const DropSource *drop)
{
    Liquid *liquid = (Liquid *)water;
    double area = liquid->cell_size * liquid->cell_size;
    Vector center = liquid_to_grid(liquid, drop->position),
           velocity = to_grid_velocity(liquid, drop->velocity);
    center.x = clamp_double(center.x, liquid->edge[SIDE_LEFT] + SOLID_MARGIN,
                            liquid->edge[SIDE_RIGHT] - SOLID_MARGIN);
    center.y = clamp_double(center.y, liquid->edge[SIDE_TOP] + SOLID_MARGIN,
                            liquid->edge[SIDE_BOTTOM] - SOLID_MARGIN);
    if (drop->mass > 0) drop_strike(liquid, center, velocity, drop->mass / area);
    if (drop->volume > 0) drop_join(liquid, center, velocity, drop->volume / area);
}
