#include "water/liquid/whitewater/whitewater.h"

#include "water/liquid/whitewater/birth.h"

/* With less liquid round it a particle is spray, and with more above it a bubble. */
static const float SPRAY_FRACTION = 0.25f, BUBBLE_FRACTION = 0.8f;
static const float AIR_DRAG = 0.8f, LIQUID_DRAG = 30; /* per second */
/* In pixels of the scene: the radii of the smallest and the largest, and the speeds at which they rise. */
static const float SMALL_RADIUS = 0.35f, LARGE_RADIUS = 3.2f, LARGE_SPRAY = 1.5f, SLOW_RISE = 22,
                   FAST_RISE = 85;
static const float SINKING = 40; /* of foam that has come to lie above the surface */
/* How fast each kind's life runs out. */
static const float AGEING[] = {[WHITEWATER_SPRAY] = 1.6f, [WHITEWATER_FOAM] = 1, [WHITEWATER_BUBBLE] = 0.55f};
static const float FADE_IN = 0.05f, FADE_OUT = 0.6f; /* seconds */
enum { MAX_STEPS = 8 };

/* Bubbles rise until they lie at their depth in the layer of foam. */
static void drift(const Liquid *liquid, Diffuse *diffuse, float fraction, float seconds)
{
    float pixel = cells_per_pixel(liquid), upward = liquid->gravity > 0 ? 1 : 0;
    float above =
        liquid_cell_field_at(liquid, liquid->fraction, diffuse->x, diffuse->y - diffuse->rest_depth - 0.5f);
    diffuse->kind = above > BUBBLE_FRACTION ? WHITEWATER_BUBBLE : WHITEWATER_FOAM;
    float rise = mix_float(SLOW_RISE, FAST_RISE, sqrtf(diffuse->size)) * clamp_float(2.5f * above - 1, 0, 1) -
                 SINKING * clamp_float(1.4f - 2 * fraction, 0, 1);
    float u = liquid_face_field_at(liquid, liquid->velocity, 0, diffuse->x, diffuse->y),
          v = liquid_face_field_at(liquid, liquid->velocity, 1, diffuse->x, diffuse->y);
    float speed = diffuse->kind == WHITEWATER_BUBBLE ? sqrtf(u * u + v * v) : 0;
    u += speed * diffuse->wander_x;
    v += speed * diffuse->wander_y - rise * pixel * upward;
    float taken = LIQUID_DRAG * seconds / (1 + LIQUID_DRAG * seconds);
    diffuse->velocity_x = mix_float(diffuse->velocity_x, u, taken);
    diffuse->velocity_y = mix_float(diffuse->velocity_y, v, taken);
}

static void fly(const Liquid *liquid, Diffuse *diffuse, float seconds)
{
    float kept = 1 / (1 + AIR_DRAG * seconds);
    diffuse->kind = WHITEWATER_SPRAY;
    diffuse->velocity_x *= kept;
    diffuse->velocity_y = (diffuse->velocity_y + (float)liquid->gravity * seconds) * kept;
}

static bool is_shut_out(const Liquid *liquid, float x, float y)
{
    return !(x > liquid->edge[SIDE_LEFT] && x < liquid->edge[SIDE_RIGHT] && y < liquid->edge[SIDE_BOTTOM]) ||
           (y < liquid->edge[SIDE_TOP] ? liquid_has_wall(liquid, SIDE_TOP)
                                       : liquid_cell_field_at(liquid, liquid->openings.solid, x, y) > 0.45f);
}

/* Spray ends on a solid, and the rest slide along it. Returns whether the particle lasts. */
static bool advance(const Liquid *liquid, Diffuse *diffuse, float seconds)
{
    float fraction =
        diffuse->y > GRID_TOP ? liquid_cell_field_at(liquid, liquid->fraction, diffuse->x, diffuse->y) : 0;
    if (fraction < SPRAY_FRACTION)
        fly(liquid, diffuse, seconds);
    else
        drift(liquid, diffuse, fraction, seconds);
    diffuse->age += seconds;
    diffuse->life -= seconds * AGEING[diffuse->kind];
    float x = diffuse->x + diffuse->velocity_x * seconds, y = diffuse->y + diffuse->velocity_y * seconds;
    if (is_shut_out(liquid, x, y)) {
        if (diffuse->kind == WHITEWATER_SPRAY) return false;
        if (!is_shut_out(liquid, x, diffuse->y))
            y = diffuse->y;
        else if (!is_shut_out(liquid, diffuse->x, y))
            x = diffuse->x;
        else
            return false;
    }
    diffuse->x = x, diffuse->y = y;
    return diffuse->life > 0;
}

/* In steps of about a cell, so that it does not pass through a thin wall. */
static bool advance_tick(const Liquid *liquid, Diffuse *diffuse, float seconds)
{
    int steps =
        floor_within((fabsf(diffuse->velocity_x) + fabsf(diffuse->velocity_y)) * seconds + 1, 1, MAX_STEPS);
    for (int i = 0; i < steps; i++)
        if (!advance(liquid, diffuse, seconds / (float)steps)) return false;
    return true;
}

void whitewater_step(Liquid *liquid)
{
    if (liquid->water.settings->whitewater == 0) return;
    DiffuseList *list = &liquid->whitewater;
    double seconds = 1.0 / liquid->scene->tick_rate;
    whitewater_give_birth(liquid, seconds);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (advance_tick(liquid, &list->items[i], (float)seconds)) list->items[kept++] = list->items[i];
    list->count = kept;
    list->tick++;
}

Whitewater whitewater_read_back(const Liquid *liquid, Arena *arena)
{
    const DiffuseList *list = &liquid->whitewater;
    Whitewater white = {.count = list->count, .kind = ARENA_ARRAY(arena, uint8_t, list->count)};
    float **quantities[] = {&white.x,          &white.y,      &white.velocity_x,
                            &white.velocity_y, &white.radius, &white.opacity};
    for (size_t i = 0; i < COUNT_OF(quantities); i++)
        *quantities[i] = ARENA_ARRAY(arena, float, list->count);
    for (size_t i = 0; i < list->count; i++) {
        const Diffuse *diffuse = &list->items[i];
        Vector position = liquid_to_world(liquid, diffuse->x, diffuse->y);
        float largest = diffuse->kind == WHITEWATER_SPRAY ? LARGE_SPRAY : LARGE_RADIUS;
        white.x[i] = (float)position.x;
        white.y[i] = (float)position.y;
        white.velocity_x[i] = (float)(diffuse->velocity_x * liquid->cell_size);
        white.velocity_y[i] = (float)(diffuse->velocity_y * liquid->cell_size);
        white.radius[i] =
            (float)(mix_float(SMALL_RADIUS, largest, diffuse->size) / liquid->scene->pixels_per_unit);
        white.opacity[i] = min_float(min_float(diffuse->age / FADE_IN, diffuse->life / FADE_OUT), 1);
        white.kind[i] = (uint8_t)diffuse->kind;
    }
    return white;
}
