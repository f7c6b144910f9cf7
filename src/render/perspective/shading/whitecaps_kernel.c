/* Foam on a sea. The simulation says how much there is, and a pattern that rides the waves says where: all
 * over where it is fresh, then along the walls of cells, and last in streaks down the wind. */
#include "render/perspective/shading/lanes_rough_sea.h"
#include "render/texture/lanes_noise.h"
#include "render/water/lanes_foam.h"

/* Metres across one repeat of the foam texture. */
static const float LACE_SCALE = 7, FROTH_REPEAT = 3.1f, STREAK_LENGTH = 50, STREAK_WIDTH = 9;

LANES_INLINE Rgb pattern_at(const MipTexture *texture, Floats u, Floats v, Floats footprint)
{
    Floats level = mip_texture_level(texture, footprint);
    Ints coarse = lanes_to_ints(level);
    Floats t = level - lanes_to_floats(coarse);
    return rgb_mix(mip_texture_bilinear(texture, u, v, coarse),
                   mip_texture_bilinear(texture, u, v, coarse - (t > 0.0f)), t);
}

/* From about 0 to 1. Foam lasts longest where it is highest. It also gives the slope of the foam's top. */
static Floats foam_pattern(const WaterConstants *constants, const SeaHit *sea, Floats *slope_x,
                           Floats *slope_y)
{
    const MipTexture *texture = &constants->foam_texture.texture;
    Floats along = along_wind(constants, sea->waves.x, sea->waves.y),
           across = across_wind(constants, sea->waves.x, sea->waves.y);
    Rgb streaks = mip_texture_sample(texture, along * (1 / STREAK_LENGTH), across * (1 / STREAK_WIDTH),
                                     sea->footprint * (1 / STREAK_WIDTH));
    Floats warp = streaks.green * 0.06f;
    Rgb lace = pattern_at(texture, along * (0.65f / LACE_SCALE) + warp, across * (1 / LACE_SCALE) + warp,
                          sea->footprint * (1 / LACE_SCALE));
    Rgb froth =
        mip_texture_sample(&constants->froth.texture, sea->waves.x * (1 / FROTH_REPEAT) + lace.green * 0.03f,
                           sea->waves.y * (1 / FROTH_REPEAT), sea->footprint * (1 / FROTH_REPEAT));
    *slope_x = froth.green - 0.5f;
    *slope_y = froth.blue - 0.5f;
    return 0.5f + (lace.red - 0.6f) * 0.38f + (lace.blue - 0.6f) * 0.24f + (lace.green - 0.5f) * 0.45f +
           (streaks.green - 0.5f) * 0.5f + (froth.red - 0.48f) * 0.7f;
}

static const float WINDROW_LENGTH = 60, WINDROW_WIDTH = 2.6f; /* metres */
static const float WINDROW_MEANDER = 11;                      /* metres between its bends */
/* The sea's whiteness at which they start, at about 13 m/s, and at which they are full. */
static const float WINDROW_ONSET = 0.018f, WINDROW_FULL = 0.06f;
static const float WINDROW_FOAM = 0.45f;

/* From a near gale up, the wind draws the last of the foam out into rows. Only the picture has them. */
static Floats windrows(const PerspectiveWater *water, const SeaHit *sea)
{
    float strength = smoothstep(WINDROW_ONSET, WINDROW_FULL, water->sea.whiteness) * WINDROW_FOAM;
    if (strength == 0) return splat(0);
    const WaterConstants *constants = water->placement->constants;
    Floats along = along_wind(constants, sea->waves.x, sea->waves.y),
           across = across_wind(constants, sea->waves.x, sea->waves.y);
    Floats meander =
        lanes_tiled_noise(along * (1 / WINDROW_MEANDER), across * (1 / WINDROW_MEANDER), 0, 0, 5);
    Floats rows = lanes_tiled_noise(along * (1 / WINDROW_LENGTH),
                                    across * (1 / WINDROW_WIDTH) + meander * 0.7f, 0, 0, 6);
    return lanes_smoothstep(0, 0.8f, rows + meander * 0.4f) *
           lanes_positive(1.0f - sea->footprint * (1 / WINDROW_WIDTH)) * strength;
}

/* The pattern's value above which there is foam, when there is hardly any and when it is fresh. */
static const float OLD_THRESHOLD = 0.68f, FRESH_THRESHOLD = -0.05f;
static const float FOAM_EDGE = 0.6f;                    /* of the pattern's range, from no foam to thick */
static const float BLURRED_FOOTPRINT = 1;               /* metres, at which the pattern has averaged out */
static const float SOLID_GAIN = 1.15f;                  /* foam is solid a little before its amount is 1 */
static const float MIN_LACE = 0.03f, LACE_FADE_IN = 12; /* of the amount; less only pales the water */
static const float THIN_OPACITY = 0.6f;
static const float AERATION = 0.3f; /* the opacity of the bubbles under fresh foam */
static const float FOAM_ALBEDO = 0.85f;

Rgb KERNEL(sea_add_foam)(const ShadingJob *job, const DielectricHit *hit, Rgb color, Rgb light)
{
    Floats amount =
        lanes_saturate(lanes_max(hit->sea.waves.foam * SOLID_GAIN, windrows(job->water, &hit->sea))) *
        hit->wet;
    Ints foamy = hit->on_surface & (amount > MIN_FOAM);
    if (!lanes_any(foamy)) return color;
    Floats blurred = lanes_saturate(hit->sea.footprint * (1 / BLURRED_FOOTPRINT)), pattern = splat(0.5f);
    Ints lacy = foamy & (blurred < 1.0f) & (amount > MIN_LACE);
    Floats relief = splat(1);
    if (lanes_any(lacy)) {
        Floats slope_x, slope_y;
        pattern = lanes_select(
            lacy, foam_pattern(job->water->placement->constants, &hit->sea, &slope_x, &slope_y), pattern);
        relief = lanes_select(
            lacy, foam_relief(slope_x, slope_y, sample_light(&job->frame->lighting.key, hit->position).wi),
            relief);
    }
    Floats threshold = lanes_mix(splat(OLD_THRESHOLD), splat(FRESH_THRESHOLD), amount);
    Floats thickness = lanes_saturate((pattern - threshold) * (1 / FOAM_EDGE));
    Floats coverage = thickness * thickness * (2.0f - thickness) *
                      lanes_mix(splat(THIN_OPACITY), splat(1), amount) *
                      lanes_saturate((amount - MIN_LACE) * LACE_FADE_IN);
    coverage = lanes_mix(coverage, amount, blurred);
    const Optics *optics = job->optics;
    Rgb pale = rgb_multiply(
        rgb_whiten(rgb_multiply(rgb_splat(optics->shallow), rgb_of(1, 1, 0.6f)), splat(0.15f)), light);
    Rgb froth =
        rgb_scale(rgb_multiply(rgb_whiten(rgb_splat(optics->shallow), splat(optics->whiteness)), light),
                  FOAM_ALBEDO * (0.45f + 0.9f * pattern) * relief);
    return rgb_select(foamy, rgb_mix(rgb_mix(color, pale, amount * AERATION), froth, coverage), color);
}
