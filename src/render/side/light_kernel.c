/* Lit shading. The field is read as the thickness of a slab with a rounded rim, which gives normals. */
#include "render/lanes_lamps.h"
#include "render/lanes_tile.h"
#include "render/side/frame.h"

/* In pixels of the scene. */
static const float RIM_ROUNDNESS = 4.6f, RIM_BEND = 9, SHAFT_DEPTH = 210, SHAFT_SPACING = 190;
/* Shafts lean as sunlight from the upper left does once the surface has bent it. */
static const float SHAFT_LEAN = 0.32f;

LANES_INLINE Vectors rim_normal(const SideFrame *frame, const LiquidTile *liquid, int at)
{
    Floats excess = lanes_positive(lanes_load(liquid->field.value + at) - frame->threshold);
    Floats slope_x = lanes_load(liquid->field.slope_x + at), slope_y = lanes_load(liquid->field.slope_y + at);
    /* A thickness of sqrt(excess) makes a lone droplet a ball, and the fade levels it deep inside. Its
     * steepest half pixel is left out, as it would alias. */
    Floats thickness = lanes_sqrt(excess + (lanes_abs(slope_x) + lanes_abs(slope_y)) * 0.5f + 1e-4f);
    Floats gain =
        lanes_square(lanes_positive(1.0f - excess * (1 / RIM_FIELD))) * (-RIM_ROUNDNESS * frame->pixel);
    return vectors_unit((Vectors){slope_x * gain, slope_y * gain, thickness});
}

/* From 0 to about 1. They stand still under still water and sway with the swell above them. The waves
 * fit the water's width, so that a wrapped row tiles. */
LANES_INLINE Floats light_shafts(const SideFrame *frame, const Profile *water, const Tile *tile, int at,
                                 Floats share)
{
    float width = water->rect.right - water->rect.left, height = water->rect.bottom - water->rect.top;
    float waves = floorf(width / (SHAFT_SPACING * frame->pixel) + 1);
    Floats depth = share * height,
           fade = lanes_positive(1.0f - depth * (1 / min_float(SHAFT_DEPTH * frame->pixel, 0.9f * height)));
    if (!lanes_any(fade > 0.0f)) return splat(0);
    Floats sway = lanes_load(water->swell + tile_column(tile, at)) * fade * 1.3f;
    Floats across = (tile_x(tile, at) - water->rect.left - depth * SHAFT_LEAN + sway) * (1 / width),
           fan = depth * (0.1f / width);
    Floats pattern = lanes_sin_turns((across + fan) * waves) * 0.42f +
                     lanes_sin_turns(across * (2 * waves + 1) + 0.3f) * 0.34f +
                     lanes_sin_turns((across - 0.5f * fan) * (5 * waves + 3) + 0.7f) * 0.24f;
    return lanes_square(pattern * 0.5f + 0.5f) * fade * fade *
           lanes_saturate(depth * (1 / (26 * frame->pixel)));
}

/* Linear light, and how much of what lies behind it hides. */
typedef struct {
    Rgb light;
    Floats opacity;
} Glaze;

/* Sky on the upper rim, dark water on the lower, a glint, and the light that a drop focuses on its far side.
 */
LANES_INLINE Glaze add_rim(Glaze glaze, const Material *material, Rgb deep, Vectors normal, Lighting lighting,
                           Floats brink)
{
    float gloss = (float)material->gloss;
    Floats grazing = 1.0f - normal.z, upward = lanes_smoothstep(-0.1f, 0.95f, -normal.y);

    Floats outline = grazing * grazing * (1.0f - upward) + brink * 0.4f;
    glaze.light = rgb_add_scaled(
        glaze.light, rgb_multiply(lighting.focused, rgb_add(glaze.light, rgb_of(0.1f, 0.1f, 0.1f))),
        normal.z * 5.0f);
    glaze.light = rgb_mix(glaze.light, deep, lanes_saturate(outline * 1.1f));
    Floats mirrored = lanes_saturate(grazing * (0.6f + grazing) * (1.0f - brink) * upward * (1.9f * gloss));
    glaze.light = rgb_mix(glaze.light, rgb_of(0.86f, 0.96f, 1), mirrored);
    Rgb glint = rgb_scale(lighting.highlight, lanes_saturate(grazing * 30.0f) * (1.9f * gloss));
    glaze.light = rgb_add(glaze.light, glint);
    Floats solid =
        lanes_saturate(outline + mirrored + lanes_max(glint.red, lanes_max(glint.green, glint.blue)));
    glaze.opacity = lanes_mix(glaze.opacity, splat(1), solid);
    return glaze;
}

/* Bodies stand nearer than the background, so less liquid hides them. */
LANES_INLINE void glaze_over(Tile *tile, int at, Glaze glaze, Floats cover)
{
    Rgba behind = tile_load(tile, at);
    Floats far = glaze.opacity * cover, near = lanes_square(lanes_square(glaze.opacity));
    near = lanes_mix(lanes_square(near * near) * cover, far, splat(0.42f));
    Floats amount = lanes_mix(far, near, behind.alpha);
    Rgb color = rgb_add_scaled(rgb_scale(rgb_to_srgb(glaze.light), amount), behind.color, 1.0f - near);
    tile_store(tile, at, (Rgba){color, behind.alpha + far * (1.0f - behind.alpha)});
}

void KERNEL(liquid_light)(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid, Tile *tile,
                          Refraction *refraction)
{
    const Material *material = layer->material;
    Rgb top = rgb_splat(layer->top), bottom = rgb_splat(layer->bottom);
    Rgb pale = rgb_to_linear(rgb_mix(top, rgb_of(1, 1, 1), splat(0.35f))),
        deep = rgb_to_linear(rgb_mix(top, bottom, splat(0.7f)));
    float glow = (float)material->glow, bend = (float)material->refraction * frame->pixel;
    float clarity = min_float((1 - layer->top.alpha) * 4, 1);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats cover = lanes_load(liquid->cover + at), share = lanes_load(liquid->share + at);
        if (!lanes_any(cover > 0.0f)) continue;
        Vectors normal = liquid->has_rim ? rim_normal(frame, liquid, at) : vectors_of(0, 0, 1);
        Lighting lighting = lamps_shine(frame->lamps, tile_x(tile, at), tile_y(tile, at), normal, 7);

        /* Light dies away fastest just under the surface. */
        Floats murk = share * (1.6f - 0.6f * share);
        Rgb lamplight = rgb_add_scaled(rgb_of(0.6f, 0.6f, 0.62f), lighting.diffuse, splat(0.85f));
        Glaze glaze = {
            rgb_multiply(rgb_to_linear(rgb_mix(top, bottom, murk)),
                         rgb_mix(lamplight, rgb_of(1.15f, 1.15f, 1.15f), splat(min_float(glow, 1)))),
            lanes_mix(splat(layer->top.alpha), splat(layer->bottom.alpha), murk)};
        if (liquid->water) {
            Floats shafts = light_shafts(frame, liquid->water, tile, at, share) * (0.75f * clarity);
            glaze.light = rgb_add_scaled(glaze.light, rgb_multiply(pale, lighting.diffuse), shafts);
        }
        if (liquid->has_rim) {
            /* A thin dark line keeps the outline clear against a pale sky. */
            Floats brink =
                lanes_saturate(1.0f - lanes_load(liquid->inside + at) * (1 / (0.8f + 0.6f * frame->pixel)));
            glaze = add_rim(glaze, material, deep, normal, lighting, brink);
            lanes_store(refraction->x + at,
                        lanes_load(refraction->x + at) - normal.x * cover * (RIM_BEND * bend));
            lanes_store(refraction->y + at,
                        lanes_load(refraction->y + at) - normal.y * cover * (RIM_BEND * bend));
        }
        if (liquid->water) {
            /* A wave is a lens for the water just under it. */
            Floats lens = lanes_load(liquid->water->swell + tile_column(tile, at)) * share *
                          lanes_square(1.0f - share) * cover;
            lanes_store(refraction->x + at,
                        lanes_load(refraction->x + at) + lens * (2 * (float)material->refraction));
        }
        glaze_over(tile, at, glaze, cover);
    }
}
