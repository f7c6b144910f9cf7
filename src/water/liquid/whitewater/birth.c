/* Whitewater is born near the surface of fast liquid, where it traps air and where it stands out as a crest.
 * The paper sums over pairs of particles; here the grid's rate of strain and its emptiness stand in. */
#include "water/liquid/whitewater/birth.h"

#include "base/math/random.h"
#include "water/liquid/settings.h"

/* Each potential grows from 0 to 1 between its two values. */
static const float SLOW = 50, FAST = 330;             /* pixels of the scene a second */
static const float GENTLE = 9, VIOLENT = 45;          /* the rate of strain, per second */
static const float FLAT_AIR = 0.4f, CREST_AIR = 0.7f; /* the share of air round the cell */
/* Particles a second from a square pixel of the scene, at full potential. */
static const float TRAPPED_RATE = 5, CREST_RATE = 0.8f;
static const double HALF_VISCOSITY = 80; /* square pixels a second: a liquid this thick makes half as many */
static const float AIR_REACH = 6;        /* pixels of the scene */

static const float SHORTEST_LIFE = 0.5f, LONGEST_LIFE = 3; /* seconds */
static const float THICKEST_LAYER = 9;                     /* of foam, in pixels of the scene */
static const float WANDER = 0.3f;   /* stands in for the eddies that are finer than a cell */
static const float SCATTER = 0.22f; /* of the liquid's speed */

static float potential(float low, float high, float value)
{
    return clamp_float((value - low) / (high - low), 0, 1);
}

static float air_round(const Liquid *liquid, int cell, int reach)
{
    float air = 0;
    for (int down = -reach; down <= reach; down += reach)
        for (int right = -reach; right <= reach; right += reach) {
            int other = cell + down * liquid->stride + right;
            air += (1 - min_float(liquid->fraction[other] * 1.25f, 1)) *
                   clamp_float(1 - 3 * liquid->openings.solid[other], 0, 1);
        }
    return air / 8;
}

/* Its part that changes no volume. A solid's faces would count as shear, so cells beside one have none. */
static float strain_rate(const Liquid *liquid, int cell)
{
    int down = liquid->stride;
    const float *u = liquid->velocity[0] + cell, *v = liquid->velocity[1] + cell;
    float stretch = (u[1] - u[0]) - (v[down] - v[0]);
    float shear =
        (u[down] + u[down + 1] - u[-down] - u[1 - down] + v[1] + v[down + 1] - v[-1] - v[down - 1]) / 4;
    if (liquid->openings.solid[cell] > 0.02f) shear = 0;
    return sqrtf(stretch * stretch + shear * shear);
}

static void add_diffuse(Liquid *liquid, RandomKey key, int column, int row, float churn)
{
    DiffuseList *list = &liquid->whitewater;
    float x = (float)(column + random_unit(key, 0)), y = (float)(row + random_unit(key, 1));
    float u = liquid_face_field_at(liquid, liquid->velocity, 0, x, y),
          v = liquid_face_field_at(liquid, liquid->velocity, 1, x, y);
    float scatter = SCATTER * sqrtf(u * u + v * v) * (0.25f + churn) * (float)random_unit(key, 2);
    double turn = random_unit(key, 3);
    float size = (float)random_unit(key, 4), depth = (float)random_unit(key, 5),
          life = (float)random_unit(key, 6);
    float rare = size * size * size;
    list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count++] =
        (Diffuse){.x = x,
                  .y = y,
                  .velocity_x = u + scatter * (float)cos_turns(turn),
                  .velocity_y = v + scatter * (float)sin_turns(turn),
                  .size = 0.15f * size + 0.85f * rare * rare * rare,
                  .wander_x = WANDER * (float)(random_unit(key, 7) - random_unit(key, 8)),
                  .wander_y = WANDER * (float)(random_unit(key, 9) - random_unit(key, 10)),
                  .rest_depth = depth * depth * THICKEST_LAYER * cells_per_pixel(liquid),
                  .life = mix_float(SHORTEST_LIFE, LONGEST_LIFE, life * life),
                  .kind = WHITEWATER_FOAM};
}

void whitewater_give_birth(Liquid *liquid, double seconds)
{
    const DiffuseList *list = &liquid->whitewater;
    float pixel = cells_per_pixel(liquid);
    int reach = floor_within(AIR_REACH * pixel + 0.5, 1, LIQUID_PAD - 1);
    /* Births thin out as the limit nears, so that no part of the grid goes without. */
    float spare = potential(WHITEWATER_LIMIT, 0.5f * WHITEWATER_LIMIT, (float)list->count);
    float amount = (float)(liquid->water.settings->whitewater * seconds) * spare / (pixel * pixel);
    double pixels = liquid->scene->pixels_per_unit,
           thickness = liquid_settings(liquid->water.settings)->viscosity * pixels * pixels / HALF_VISCOSITY;
    amount /= (float)(1 + min_double(thickness * thickness, 1e9));
    RandomKey tick = random_branch(random_key((uint64_t)liquid->scene->seed, "whitewater"), list->tick);
    for (int row = LIQUID_PAD; row < liquid->rows - LIQUID_PAD; row++)
        for (int column = LIQUID_PAD; column < liquid->columns - LIQUID_PAD; column++) {
            int cell = row * liquid->stride + column;
            if (liquid->fraction[cell] < 0.3f || liquid->openings.solid[cell] > 0.4f) continue;
            float u = (liquid->velocity[0][cell] + liquid->velocity[0][cell + 1]) / 2,
                  v = (liquid->velocity[1][cell] + liquid->velocity[1][cell + liquid->stride]) / 2;
            if (!(u * u + v * v > SLOW * SLOW * pixel * pixel)) continue;
            float air = air_round(liquid, cell, reach),
                  energy = potential(SLOW, FAST, sqrtf(u * u + v * v) / pixel);
            float churn = potential(GENTLE, VIOLENT, strain_rate(liquid, cell)) * potential(0.02f, 0.2f, air);
            float rate = TRAPPED_RATE * churn + CREST_RATE * potential(FLAT_AIR, CREST_AIR, air);
            RandomKey key = random_branch(tick, (uint64_t)cell);
            int count = floor_within(amount * energy * rate * min_float(liquid->fraction[cell], 1) +
                                         random_unit(key, 0),
                                     0, WHITEWATER_LIMIT - (int)list->count);
            for (int i = 1; i <= count; i++)
                add_diffuse(liquid, random_branch(key, (uint64_t)i), column, row, churn);
        }
}
