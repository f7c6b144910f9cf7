/* The lights on a lit liquid, which faces the viewer but for its rounded rim. */
#include "render/particles/lanes_tint.h"
#include "render/side/lanes_lit.h"
#include "render/side/lanes_rim.h"

/* The upward part of the normal at which the sky starts to show. */
static const float SKY_START = -0.1f;
static const float SKY_FULL = 0.95f;
static const LinearColor SKY_COLOR = {0.86f, 0.96f, 1, 1};
static const float EDGE_LINE_DARKNESS = 0.4f;
static const float OUTLINE_GAIN = 1.1f;         /* scales the weight of the dark outline */
static const float RIM_BASE_REFLECTANCE = 0.6f; /* the parabola's slope where the rim starts */
static const float REFLECTION_PER_GLOSS = 1.9f; /* scales both the sky and the glint */
static const float GLINT_ONSET = 30.0f;         /* keeps the glint off liquid that faces the viewer */
/* So that a dark liquid focuses some light too. */
static const LinearColor FOCUS_FLOOR = {0.1f, 0.1f, 0.1f, 1};
static const float FOCUS_GAIN = 5.0f; /* scales the focused light */

typedef struct {
    Floats outline, reflected, glint;
} RimWeights;

/* Reflected sky on the upper rim, and dark water on the lower. A parabola in 1 - cos i stands in for Fresnel.
 * `edge_line` is a thin dark line that keeps the outline clear against a pale sky. */
LANES_INLINE RimWeights rim_weights(float gloss, Vectors normal, Floats edge_line)
{
    Floats grazing = 1.0f - normal.z, upward = lanes_smoothstep(SKY_START, SKY_FULL, -normal.y);
    return (RimWeights){.outline = grazing * grazing * (1.0f - upward) + edge_line * EDGE_LINE_DARKNESS,
                        .reflected =
                            lanes_saturate(grazing * (RIM_BASE_REFLECTANCE + grazing) * (1.0f - edge_line) *
                                           upward * (REFLECTION_PER_GLOSS * gloss)),
                        .glint = lanes_saturate(grazing * GLINT_ONSET) * (REFLECTION_PER_GLOSS * gloss)};
}

/* Adds those, the specular glint, and the light that a drop focuses on its far side. Squares stand in for
 * linear light. */
LANES_INLINE Albedo add_rim(Albedo albedo, Rgb deep, Vectors normal, BlinnPhongTerms terms,
                            RimWeights weights)
{
    Floats outline = weights.outline, reflected = weights.reflected;
    Rgb glint = rgb_scale(terms.highlight, weights.glint);
    Rgb light = rgb_multiply(albedo.color, albedo.color);
    light = rgb_add_scaled(light, rgb_multiply(terms.focused, rgb_add(light, rgb_splat(FOCUS_FLOOR))),
                           normal.z * FOCUS_GAIN);
    light = rgb_mix(rgb_mix(light, rgb_multiply(deep, deep), lanes_saturate(outline * OUTLINE_GAIN)),
                    rgb_splat(SKY_COLOR), reflected);
    light = rgb_add(light, glint);
    Floats opaque_weight =
        lanes_saturate(outline + reflected + lanes_max(glint.red, lanes_max(glint.green, glint.blue)));
    return (Albedo){rgb_sqrt(light), lanes_mix(albedo.opacity, splat(1), opaque_weight)};
}

static const float SHEEN_GAIN = 1.1f;   /* for each unit of gloss */
static const float FAR_SHEEN = 0.4f;    /* on the right side, against the left */
static const float FLANK_SHADE = 0.75f; /* the weight of the deep colour at an upright outline */

/* The upright sides of a stream or a heap face no sky. They darken as they turn away, and mirror a bright
 * streak just within the outline, which makes them look round. */
LANES_INLINE Albedo add_flanks(Albedo albedo, float gloss, Rgb deep, Vectors normal)
{
    Floats tilt = lanes_sqrt(normal.x * normal.x + normal.y * normal.y + 1e-6f);
    Floats upright = lanes_smoothstep(0.35f, 0.85f, lanes_abs(normal.x) / tilt);
    Floats shade = upright * lanes_smoothstep(0.3f, 0.9f, tilt) * FLANK_SHADE;
    Floats streak = lanes_smoothstep(0.44f, 0.54f, tilt) * (1.0f - lanes_smoothstep(0.58f, 0.7f, tilt));
    streak = lanes_saturate(streak * upright * lanes_select(normal.x < 0.0f, splat(1), splat(FAR_SHEEN)) *
                            (SHEEN_GAIN * min_float(gloss, 0.75f)));
    return (Albedo){rgb_mix(rgb_mix(albedo.color, deep, shade), rgb_grey(splat(1)), streak),
                    lanes_mix(albedo.opacity, splat(1), lanes_max(shade, streak))};
}

/* The outline has the colour of this fraction of the depth. */
static const float OUTLINE_DEPTH = 0.7f;
static const float TINTED_OUTLINE = 0.6f; /* the weight in it of a droplet's own colour */
static const float LAVA_GLOSS = 0.4f;     /* its own light drowns what it reflects */
/* Its width: pixels of the picture, plus pixels of the scene. */
static const float EDGE_LINE_PIXELS = 0.8f;
static const float EDGE_LINE_SCENE_PIXELS = 0.6f;

LANES_INLINE Ints on_rim(const SideFrame *frame, const LiquidTile *liquid, int at)
{
    return (lanes_load(liquid->coverage + at) > 0.0f) &
           (lanes_load(liquid->field.value + at) < frame->threshold + RIM_FIELD);
}

/* Some vectors of a tile that hold part of the rim: so few that their work stays in the first-level cache. */
enum { RIM_BATCH = 16 };
typedef struct {
    int count, at[RIM_BATCH];
} RimBatch;

enum { GLINT_SQUARINGS = 7 };

/* The first light starts the sums. */
LANES_INLINE void shine_on_rim(const LightState *light, bool first, const Tile *tile, const RimBatch *rim,
                               const Vectors *normals, BlinnPhongTerms *restrict terms)
{
    Rgb color = rgb_splat(light->color);
    if (!light->is_point) {
        Vectors wi = vectors_splat(light->direction), halfway = vectors_splat(light->halfway);
        for (int i = 0; i < rim->count; i++) {
            if (first) terms[i] = blinn_phong_none();
            blinn_phong_add(&terms[i], color, wi, halfway, normals[i], GLINT_SQUARINGS);
        }
        return;
    }
    Vectors position = vectors_splat(light->position), wi[RIM_BATCH], halfway[RIM_BATCH];
    for (int i = 0; i < rim->count; i++)
        wi[i] = toward_point_light(position, tile_x(tile, rim->at[i]), tile_y(tile, rim->at[i]));
    for (int i = 0; i < rim->count; i++)
        halfway[i] = halfway_to_viewer(wi[i]);
    for (int i = 0; i < rim->count; i++) {
        if (first) terms[i] = blinn_phong_none();
        blinn_phong_add(&terms[i], color, wi[i], halfway[i], normals[i], GLINT_SQUARINGS);
    }
}

static void expose_rim(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid, const Tile *tile,
                       const RimBatch *rim, const BlinnPhongTerms *terms, Rgb level,
                       AlbedoTile *restrict albedos)
{
    for (int i = 0; i < rim->count; i++) {
        int at = rim->at[i];
        Ints own = on_rim(frame, liquid, at);
        Rgb light = exposure(layer->material, terms[i].diffuse), *color = &albedos->lanes[at / LANES].color;
        if (lanes_any(~own & (lanes_load(liquid->coverage + at) > 0.0f)))
            light = rgb_select(own, light, level_exposure_at(frame, layer, level, tile, at));
        *color = rgb_multiply(*color, light);
    }
}

static void finish_rim(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                       const RimBatch *rim, const Vectors *normals, const BlinnPhongTerms *terms,
                       AlbedoTile *restrict albedos)
{
    const Material *material = layer->material;
    Rgb deep = rgb_mix(srgb_splat(layer->top), srgb_splat(layer->bottom), splat(OUTLINE_DEPTH));
    float gloss = (float)material->gloss;
    if (material->preset == PRESET_LAVA) gloss *= LAVA_GLOSS;
    float per_edge_line = 1 / (EDGE_LINE_PIXELS + EDGE_LINE_SCENE_PIXELS * frame->pixel);
    RimWeights weights[RIM_BATCH];
    for (int i = 0; i < rim->count; i++)
        weights[i] =
            rim_weights(gloss, normals[i],
                        lanes_saturate(1.0f - lanes_load(liquid->inside + rim->at[i]) * per_edge_line));
    for (int i = 0; i < rim->count; i++) {
        int at = rim->at[i];
        Albedo *albedo = &albedos->lanes[at / LANES], lit = *albedo;
        Rgb dark = deep;
        if (liquid->has_tints)
            dark = rgb_mix(deep, tint_color(&liquid->tints, at, deep), splat(TINTED_OUTLINE));
        if (layer->field_count && material->preset != PRESET_LAVA)
            lit = add_flanks(lit, gloss, dark, normals[i]);
        lit = add_rim(lit, dark, normals[i], terms[i], weights[i]);
        *albedo = albedo_select(on_rim(frame, liquid, at), lit, *albedo);
    }
}

static const float RIM_REFRACTION = 9; /* pixels of the scene */

static void light_rim(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid, const Tile *tile,
                      const RimBatch *rim, Rgb level, AlbedoTile *restrict albedos,
                      Refraction *restrict refraction)
{
    Vectors normals[RIM_BATCH];
    BlinnPhongTerms terms[RIM_BATCH];
    for (int i = 0; i < rim->count; i++)
        normals[i] = rim_normal(frame, liquid, rim->at[i]);
    for (int i = 0; i < rim->count; i++)
        normals[i] = vectors_normalize(normals[i]);
    float shift = RIM_REFRACTION * (float)layer->material->refraction * frame->pixel;
    for (int i = 0; i < rim->count; i++) {
        int at = rim->at[i];
        Ints own = on_rim(frame, liquid, at);
        Floats coverage = lanes_load(liquid->coverage + at);
        lanes_store(refraction->x + at,
                    lanes_load(refraction->x + at) - lanes_keep(own, normals[i].x * coverage * shift));
        lanes_store(refraction->y + at,
                    lanes_load(refraction->y + at) - lanes_keep(own, normals[i].y * coverage * shift));
    }
    if (frame->lights.count)
        shine_on_rim(frame->lights.items, true, tile, rim, normals, terms);
    else
        memset(terms, 0, sizeof terms);
    for (int i = 1; i < frame->lights.count; i++)
        shine_on_rim(&frame->lights.items[i], false, tile, rim, normals, terms);
    expose_rim(frame, layer, liquid, tile, rim, terms, level, albedos);
    finish_rim(frame, layer, liquid, rim, normals, terms, albedos);
}

void KERNEL(expose_level)(const SideFrame *frame, const Material *material, const Tile *tile,
                          const VectorList *list, Rgb *restrict lights)
{
    FOR_LISTED (at, *list)
        lights[at / LANES] = rgb_of(0, 0, 0);
    for (const LightState *light = frame->lights.items; light < frame->lights.items + frame->lights.count;
         light++) {
        Rgb color = rgb_splat(light->color);
        Vectors place = vectors_splat(light->position);
        FOR_LISTED (at, *list) {
            Vectors wi =
                light->is_point ? toward_point_light(place, tile_x(tile, at), tile_y(tile, at)) : place;
            lights[at / LANES] = rgb_add_scaled(lights[at / LANES], color, lanes_positive(wi.z));
        }
    }
    FOR_LISTED (at, *list)
        lights[at / LANES] = exposure(material, lights[at / LANES]);
}

void KERNEL(lighting_add)(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                          const Tile *tile, AlbedoTile *restrict albedos, Refraction *restrict refraction)
{
    Rgb level = level_exposure(frame, layer->material, splat(0), splat(0));
    VectorList flat;
    flat.count = 0;
    for (int i = 0; i < liquid->shown.count;) {
        RimBatch rim;
        rim.count = 0;
        for (; i < liquid->shown.count && rim.count < RIM_BATCH; i++) {
            uint16_t at = liquid->shown.at[i];
            Rgb *color = &albedos->lanes[at / LANES].color;
            if (liquid->has_rim && lanes_any(on_rim(frame, liquid, at)))
                rim.at[rim.count++] = at;
            else if (frame->lights.has_points)
                flat.at[flat.count++] = at;
            else
                *color = rgb_multiply(*color, level);
        }
        if (rim.count) light_rim(frame, layer, liquid, tile, &rim, level, albedos, refraction);
    }
    if (!flat.count) return;
    Rgb lights[TILE_PIXELS / LANES];
    KERNEL(expose_level)(frame, layer->material, tile, &flat, lights);
    FOR_LISTED (at, flat)
        albedos->lanes[at / LANES].color = rgb_multiply(albedos->lanes[at / LANES].color, lights[at / LANES]);
}
