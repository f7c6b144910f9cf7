/* The lights' reflections in a water's surface, seen from the air. */
#include "render/lighting/lanes_specular.h"
#include "render/perspective/shading/lanes_dielectric.h"

static const float FINE_FOOTPRINT = 0.4f; /* of the one that the surface's normal is filtered over */
/* Where the filter hides less variance than this, most of it is left out. It would only blur the glints of
 * the ripples that remain, which have the same total. */
static const float SPARKLE_VARIANCE = 0.003f;

/* Fits a plane to the slopes at three points of the pixel's footprint. With J their change across a pixel,
 * their covariance is PIXEL_VARIANCE J J' (Kaplanyan and others, "Filtering Distributions of Normals for
 * Shading Antialiasing", 2016), so a glint is a pixel wide however the surface curves. */
static SlopeSpread slopes_in_pixel(const ShadingJob *job, const DielectricHit *hit, const Rays *incident,
                                   Floats width)
{
    /* The nudge gives a vertical ray a heading. */
    Vectors heading =
        vectors_normalize((Vectors){incident->direction.x + 1e-7f, incident->direction.y, splat(0)});
    Vectors along = vectors_scale(heading, width * hit->stretch),
            across = {-heading.y * width, heading.x * width, splat(0)};
    Vectors corner =
        vectors_subtract(hit->position, vectors_scale(vectors_add(along, across), splat(1.0f / 3)));
    const Vectors points[] = {corner, vectors_add(corner, along), vectors_add(corner, across)};
    SlopeMoments at[3];
    Floats footprint = hit->slope_footprint * FINE_FOOTPRINT;
    for (int i = 0; i < 3; i++) {
        SlopeMoments slope = KERNEL(surface_slope)(job->water, &points[i], footprint);
        at[i] = moments_scale(KERNEL(add_capillary_slope)(job->water, slope, &points[i], footprint),
                              hit->slope_scale);
    }
    Floats hidden = lanes_snap_tiny(at[0].variance, 1e-9f);
    SlopeSpread spread =
        round_spread((at[0].x + at[1].x + at[2].x) * (1.0f / 3), (at[0].y + at[1].y + at[2].y) * (1.0f / 3),
                     hidden * hidden / (hidden + SPARKLE_VARIANCE));
    for (int i = 1; i < 3; i++) {
        Floats x = at[i].x - at[0].x, y = at[i].y - at[0].y;
        spread.xx += PIXEL_VARIANCE * x * x;
        spread.xy += PIXEL_VARIANCE * x * y;
        spread.yy += PIXEL_VARIANCE * y * y;
    }
    return spread;
}

static const float SHEEN_PER_FRESNEL = 0.27f, SHEEN_PER_GLOSS = 0.018f, MAX_SHEEN = 0.12f;
/* What a pixel's slopes are expected to vary by, before they are measured: some of what the filter hid, and
 * a little more. */
static const float EXPECTED_VARIANCE = 0.4f, MIN_EXPECTED_VARIANCE = 1.5e-4f;
static const float DUSK_GLINT_LOSS = 0.8f;  /* the air dims a low sun, and waves shade each other from it */
static const float DUSK_GREEN_LOSS = 0.35f; /* a low sun reddens */
static const float DUSK_BLUE_LOSS = 0.6f;

Rgb KERNEL(surface_highlights)(const ShadingJob *job, int v)
{
    const DielectricHit *hit = &job->dielectrics[v];
    const Rays *incident = &job->primary->rays[v];
    const Lighting *lighting = &job->frame->lighting;
    float gloss = job->optics->gloss;
    Vectors wo = vectors_scale(incident->direction, splat(-1));
    Sheen sheen = sheen_of(lighting, hit->position, wo, hit->slope.x, hit->slope.y);
    Rgb color =
        rgb_scale(sheen.color, lanes_min(hit->fresnel_weight * SHEEN_PER_FRESNEL + SHEEN_PER_GLOSS * gloss,
                                         splat(MAX_SHEEN)));
    Floats expected = (hit->slope.variance + KERNEL(capillary_variance)(job->water)) * EXPECTED_VARIANCE +
                      MIN_EXPECTED_VARIANCE +
                      lanes_square(incident->spread * hit->stretch) * (PIXEL_VARIANCE / 2);
    Ints near = hit->on_surface & hit->sees_sky & ~job->primary->immersed[v] & may_glint(&sheen, expected);
    if (lanes_any(near)) {
        SlopeSpread slopes = slopes_in_pixel(job, hit, incident, lanes_keep(near, job->air[v].width));
        Floats cos_v = lanes_max(vectors_dot(wo, hit->normal), lanes_sqrt(hit->slope.variance));
        color = rgb_select(
            near,
            rgb_add_scaled(color, glints(lighting, hit->position, wo, cos_v, slopes, incident->spread),
                           splat(gloss * (1 - DUSK_GLINT_LOSS * lighting->dusk))),
            color);
    }
    return rgb_multiply(rgb_scale(color, lanes_keep(hit->sees_sky, hit->wet * hit->sunlit)),
                        rgb_of(1, 1 - DUSK_GREEN_LOSS * lighting->dusk, 1 - DUSK_BLUE_LOSS * lighting->dusk));
}
