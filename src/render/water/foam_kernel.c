/* Where the foam of a pool or a river lies, and its relief.
 *
 * This is a two-phase flow map (Max and Becker, 1995; Vlachos, "Water Flow in Portal 2", 2010). Two copies
 * of the texture drift with the flow, half a cycle apart, each fading out before it stretches too far. Each
 * blend is divided by the root of its squared weights, to keep its contrast (Heitz and Neyret, 2018). */
#include "render/texture/lanes_tiled_material.h"
#include "render/water/lanes_bubbles.h"
#include "render/water/lanes_foam.h"

/* A weighted sum of samples of the texture, about its mean. */
typedef struct {
    Floats height, slope_x, slope_y;
    Floats squared_weights;
} Froth;

/* s/m: fast flow moves the texture less, which limits its stretch */
static const float FLOW_DAMPING = 1.3f;
static const float SECOND_PHASE_SHIFT = 0.37f; /* repeats between the two copies */
static const float FROTH_MEAN = 0.47f;
static const float GRAIN_ONSET = 420; /* a finer copy shows from this many pixels to a repeat */
static const float GRAIN_SCALE = 4, GRAIN_HEIGHT = 0.55f, GRAIN_SLOPE = 1.1f;

/* One of the two copies. */
typedef struct {
    float age, shift, weight;
} FlowPhase;

LANES_INLINE void froth_add(Froth *sum, Rgb texel, Floats height, Floats slope)
{
    sum->height += (texel.red - (FROTH_MEAN * FROTH_SCALE + FROTH_OFFSET)) * height;
    sum->slope_x += (texel.green - 0.5f) * slope;
    sum->slope_y += (texel.blue - 0.5f) * slope;
}

LANES_INLINE void flow_phases(const WaterFields *fields, FlowPhase phases[2])
{
    float phase = fields->foam_phase, other = phase + (phase < 0.5f ? 0.5f : -0.5f),
          weight = fabsf(2 * phase - 1);
    phases[0] = (FlowPhase){(phase - 0.5f) / FOAM_RATE, 0, 1 - weight};
    phases[1] = (FlowPhase){(other - 0.5f) / FOAM_RATE, SECOND_PHASE_SHIFT, weight};
}

LANES_INLINE void damp_flow(FoamPoint *point)
{
    Floats slowing = 1.0f / (1.0f + (lanes_abs(point->flow_x) + lanes_abs(point->flow_y)) * FLOW_DAMPING);
    point->flow_x *= slowing;
    point->flow_y *= slowing;
}

/* Where a copy of the texture has drifted from, in repeats. */
typedef struct {
    Floats u, v;
} Drift;

LANES_INLINE Drift drift_of(const TiledMaterial *froth, const FlowPhase *phase, Floats x, Floats y,
                            const FoamPoint *point)
{
    return (Drift){(x - point->flow_x * phase->age) * froth->per_x + phase->shift,
                   (y - point->flow_y * phase->age) * froth->per_y};
}

/* `footprint` is in repeats. */
LANES_INLINE Floats grain_shown(Floats footprint)
{
    return lanes_saturate(2.0f - footprint * (2 * GRAIN_ONSET));
}

LANES_INLINE Froth froth_normalize(Froth sum)
{
    Floats contrast = 1.0f / lanes_sqrt(sum.squared_weights);
    return (Froth){FROTH_MEAN + sum.height * contrast * (1 / FROTH_SCALE), sum.slope_x * contrast,
                   sum.slope_y * contrast, splat(1)};
}

/* Adds the texture as it lies on one plane, in which the point is at (x, y). */
LANES_INLINE void froth_add_plane(Froth *sum, const TiledMaterial *froth, const FlowPhase phases[2], Floats x,
                                  Floats y, const FoamPoint *point, Floats weight)
{
    Floats footprint = point->footprint * froth->per_x, close = grain_shown(footprint);
    bool grainy = lanes_any(close > 0.0f);
    for (const FlowPhase *phase = phases; phase < phases + 2; phase++) {
        Drift at = drift_of(froth, phase, x, y, point);
        Floats share = weight * phase->weight;
        froth_add(sum, mip_texture_sample(&froth->texture, at.u, at.v, footprint), share, share);
        sum->squared_weights += share * share;
        if (!grainy) continue;
        /* A whole number of times finer, so that it wraps where the water does. */
        froth_add(sum,
                  mip_texture_sample(&froth->texture, at.u * GRAIN_SCALE, at.v * GRAIN_SCALE,
                                     footprint * GRAIN_SCALE),
                  share * close * GRAIN_HEIGHT, share * close * GRAIN_SLOPE);
    }
}

/* Seen from above, a texture is sqrt(1 + slope^2) times too long on a slope. So between these slopes it
 * passes to a plane that is tilted 55 degrees the same way, along x or along y. */
static const float LEVEL_SLOPE = 0.5f, STEEP_SLOPE = 0.7f;
static const float TILT_COSINE = 0.574f, TILT_SINE = 0.819f;

LANES_INLINE Floats along_tilt(Floats across, Floats z, Floats slope)
{
    return across * TILT_COSINE + lanes_select(slope < 0.0f, -z, z) * TILT_SINE;
}

LANES_INLINE Froth froth_at(const TiledMaterial *froth, const FlowPhase phases[2], const FoamPoint *point)
{
    Vectors p = point->position;
    Floats square_x = point->slope_x * point->slope_x, squares = square_x + point->slope_y * point->slope_y;
    Floats steep = lanes_smoothstep(LEVEL_SLOPE * LEVEL_SLOPE, STEEP_SLOPE * STEEP_SLOPE, squares);
    Froth sum = {0};
    if (lanes_any(steep < 1.0f)) froth_add_plane(&sum, froth, phases, p.x, p.y, point, 1.0f - steep);
    if (lanes_any(steep > 0.0f)) {
        Floats to_x = steep * lanes_smoothstep(0.35f, 0.65f, square_x / (squares + 1e-9f)),
               to_y = steep - to_x;
        if (lanes_any(to_x > 0.0f))
            froth_add_plane(&sum, froth, phases, along_tilt(p.x, p.z, point->slope_x), p.y, point, to_x);
        if (lanes_any(to_y > 0.0f))
            froth_add_plane(&sum, froth, phases, p.x, along_tilt(p.y, p.z, point->slope_y), point, to_y);
    }
    return froth_normalize(sum);
}

/* The same for a run of level points with one footprint. */
static void level_froths(const TiledMaterial *froth, const FlowPhase phases[2], const FoamPoint *points,
                         int count, Froth *sums)
{
    float footprint = points->footprint[0] * froth->per_x, close = grain_shown(splat(footprint))[0];
    Floats squared_weights = splat(phases[0].weight * phases[0].weight + phases[1].weight * phases[1].weight);
    for (int i = 0; i < count; i++)
        sums[i].height = sums[i].slope_x = sums[i].slope_y = splat(0);
    for (const FlowPhase *phase = phases; phase < phases + 2; phase++)
        for (int grain = 0; grain <= (close > 0); grain++) {
            float scale = grain ? GRAIN_SCALE : 1;
            Ints level = material_level(froth, footprint * scale);
            WeighedPlace places[FOAM_RUN];
            for (int i = 0; i < count; i++) {
                Drift at = drift_of(froth, phase, points[i].position.x, points[i].position.y, &points[i]);
                places[i] = weighed_place(at.u * scale, at.v * scale, level);
            }
            Floats height = splat(phase->weight * (grain ? close * GRAIN_HEIGHT : 1)),
                   slope = splat(phase->weight * (grain ? close * GRAIN_SLOPE : 1));
            for (int i = 0; i < count; i++)
                froth_add(&sums[i], weighed_color(froth->texture.texels, &places[i]), height, slope);
        }
    for (int i = 0; i < count; i++)
        sums[i] = froth_normalize((Froth){sums[i].height, sums[i].slope_x, sums[i].slope_y, squared_weights});
}

static const float BUBBLES_PER_METRE = 24;
static const float BUBBLE_ONSET = 4.5f; /* pixels between two, from which they show */

/* Single bubbles gather where foam is thin. Each lasts while its copy of the texture is the stronger. */
LANES_INLINE void add_bubbles(Foam *foam, const FlowPhase phases[2], const FoamPoint *point, Floats fringe,
                              const LightState *key)
{
    Floats pixel = point->footprint * BUBBLES_PER_METRE;
    Floats shown =
        lanes_saturate(3.0f - pixel * (3 * BUBBLE_ONSET)) *
        lanes_saturate(1.5f - 3.0f * (lanes_abs(point->slope_x) + lanes_abs(point->slope_y)) * 0.5f);
    if (!lanes_any(shown * fringe > 0.0f)) return;
    Vectors wi = sample_light(key, point->position).wi;
    for (uint32_t i = 0; i < 2; i++) {
        Bubble bubble = bubble_at((point->position.x - point->flow_x * phases[i].age) * BUBBLES_PER_METRE,
                                  (point->position.y - point->flow_y * phases[i].age) * BUBBLES_PER_METRE,
                                  fringe * phases[i].weight * 1.6f, pixel + 1e-6f, i);
        Floats coverage = bubble.coverage * shown;
        foam->rim = lanes_max(foam->rim, coverage * bubble_rim(bubble));
        foam->glint = lanes_max(foam->glint, coverage * bubble_glint(bubble, wi.x, wi.y));
        foam->coverage *= 1.0f - 0.8f * coverage;
    }
}

/* The amount raises the texture past the threshold along a parabola. */
static const float FOAM_LIFT = 1.5f, FOAM_LIFT_EASING = 0.6f;
static const float POOL_LIFT = 0.68f,
                   POOL_LIFT_EASING = 0.36f;   /* too little to close the holes in its lace */
static const float FOAM_THRESHOLD = 0.69f;     /* foam lies where the raised texture passes it */
static const float FOAM_FADE_IN = 7.0f;        /* per unit of the amount */
static const float THICK_FOAM_COVERAGE = 1.3f; /* what coverage tends to, before it is clamped */
/* Past the threshold, at which coverage is half of that. */
static const float NATURAL_HALF_COVERAGE = 0.15f, POOL_HALF_COVERAGE = 0.15f;
static const float POOL_RELIEF = 0.65f, POOL_THICKNESS = 2.5f;
static const float OLD_FOAM_OPACITY = 0.65f;
static const float FRINGE = 0.2f; /* short of the threshold, where there are still single bubbles */

/* `fringe` gets how readily single bubbles gather there. */
LANES_INLINE Foam foam_of(Froth froth, Floats amount, bool dense, Floats *fringe)
{
    amount = lanes_saturate(amount);
    Floats fading = lanes_saturate((amount - MIN_WHITE_FOAM) * FOAM_FADE_IN);
    Floats excess =
        froth.height +
        amount * (dense ? FOAM_LIFT - FOAM_LIFT_EASING * amount : POOL_LIFT - POOL_LIFT_EASING * amount) -
        FOAM_THRESHOLD;
    Floats thickness = lanes_positive(excess) * fading;
    float relief = dense ? 1 : POOL_RELIEF;
    Foam foam = {.coverage =
                     lanes_saturate(thickness * THICK_FOAM_COVERAGE /
                                    ((dense ? NATURAL_HALF_COVERAGE : POOL_HALF_COVERAGE) + thickness) *
                                    lanes_mix(splat(OLD_FOAM_OPACITY), splat(1), amount)),
                 .thickness = lanes_saturate(thickness * (dense ? 1 : POOL_THICKNESS)),
                 .slope_x = froth.slope_x * relief,
                 .slope_y = froth.slope_y * relief,
                 .rim = splat(0),
                 .glint = splat(0)};
    *fringe = lanes_saturate((excess + FRINGE) * 4.0f) * fading * (1.0f - 0.6f * foam.thickness);
    return foam;
}

Foam KERNEL(foam_at)(const WaterFields *fields, const FoamPoint *where, const LightState *key)
{
    if (!lanes_any(where->amount > MIN_WHITE_FOAM)) return (Foam){0};
    FlowPhase phases[2];
    flow_phases(fields, phases);
    FoamPoint point = *where;
    damp_flow(&point);
    bool dense = has_dense_foam(fields->constants);
    Floats fringe;
    Foam foam = foam_of(froth_at(&fields->constants->froth, phases, &point), point.amount, dense, &fringe);
    if (key && !dense) add_bubbles(&foam, phases, &point, fringe, key);
    return foam;
}

void KERNEL(level_foams)(const WaterFields *fields, FoamPoint *points, int count, const LightState *key,
                         Foam *foams)
{
    FlowPhase phases[2];
    flow_phases(fields, phases);
    for (int i = 0; i < count; i++)
        damp_flow(&points[i]);
    Froth froths[FOAM_RUN];
    level_froths(&fields->constants->froth, phases, points, count, froths);
    bool dense = has_dense_foam(fields->constants);
    Floats fringes[FOAM_RUN];
    for (int i = 0; i < count; i++)
        foams[i] = foam_of(froths[i], points[i].amount, dense, &fringes[i]);
    for (int i = 0; i < count && !dense && points->footprint[0] * BUBBLES_PER_METRE * BUBBLE_ONSET < 1; i++)
        add_bubbles(&foams[i], phases, &points[i], fringes[i], key);
}
