/* The images and finishes of balls and boxes. */
#include "render/objects/lanes_shapes.h"
#include "render/texture/lanes_image_texture.h"

/* `position` runs from -1 to 1. The pixel's size, in metres, is the same in every lane of the top view. */
static Rgba sprite_albedo(const Primitive *primitive, Vectors position, float pixel)
{
    const Image *image =
        primitive->unfiltered
            ? primitive->image->levels
            : image_texture_level(primitive->image, 2 * (primitive->half.x + primitive->radius) / pixel,
                                  2 * (primitive->half.y + primitive->radius) / pixel);
    Rgba texels = image_sample(image, (position.x + 1.0f) * (0.5f * (float)image->shape.width),
                               (position.y + 1.0f) * (0.5f * (float)image->shape.height),
                               (Sampling){.smooth = !primitive->unfiltered});
    return texels_to_linear(texels);
}

Rgba KERNEL(finish_albedo)(const Primitive *primitive, Intersection *intersection, Floats pixel)
{
    Vectors position = primitive->is_box ? intersection->local : to_local(primitive, intersection->local);
    if (primitive->is_sprite) return sprite_albedo(primitive, position, pixel[0]);
    Ints on_x = splat_int(-primitive->is_box) & (lanes_abs(position.x) > 0.999f),
         on_y = splat_int(-primitive->is_box) & (lanes_abs(position.y) > 0.999f);
    Floats u = lanes_select(on_x, position.y, position.x),
           v = lanes_select(on_x | on_y, -position.z, position.y);
    if (primitive->image) {
        const Image *image = primitive->image->levels;
        Rgba texels =
            image_sample(image, (u + 1.0f) * (0.5f * (float)image->shape.width),
                         (v + 1.0f) * (0.5f * (float)image->shape.height), (Sampling){.smooth = true});
        return (Rgba){rgb_to_linear(texels.color), texels.alpha};
    }
    Floats shade = splat(1);
    if (primitive->finish == FINISH_STONE) {
        Floats grain = lanes_fractal_noise(position.x * 2.0f + position.z,
                                           position.y * 2.0f - position.z * 1.3f, 0, 0, 4, 1);
        Floats lump =
            lanes_tiled_noise(position.y * 2.6f + position.z, position.x * 2.6f + position.z * 2.0f, 0, 0, 2);
        intersection->normal = vectors_normalize(
            vectors_add(intersection->normal, (Vectors){grain * 0.3f, lump * 0.35f, splat(0)}));
        shade += grain * 0.3f;
    } else if (primitive->finish == FINISH_WOOD) {
        Floats frame = lanes_max(lanes_abs(u), lanes_abs(v)) - 0.74f,
               sharpness = (float)primitive_reach(primitive) * 0.5f / pixel;
        Floats from_seam =
            lanes_select(frame > 0.0f, frame,
                         lanes_min(-frame, lanes_abs(lanes_fraction(v * 2.7f + 0.5f) - 0.5f) * 0.37f));
        shade = (lanes_select(frame > 0.0f, splat(1.05f), splat(0.75f)) +
                 0.2f * lanes_fractal_noise(u, v * 11.0f, 0, 0, 2, 3)) *
                (1.0f - 0.65f * lanes_saturate((0.02f - from_seam) * sharpness + 0.5f));
    }
    return rgba_premultiply(rgb_scale(rgb_splat(primitive->albedo), shade), splat(primitive->albedo.alpha));
}

enum { MAX_CUT_OUT_STEPS = 200 };
static const float LONGEST_CUT_OUT_STEP = 16; /* pixels */
static const float CUT_OUT_SMOOTHING = 4;     /* the image's pixels over which a side's normal is taken */

/* Marches through the box for the greatest alpha. Steps double while the mipmap shows nothing near. */
Rgba KERNEL(cut_out_albedo)(const Primitive *primitive, const Rays *rays, Intersection *intersection,
                            Floats pixel, Ints wanted)
{
    const ImageTexture *image = primitive->image;
    float per_x = 0.5f / (float)primitive->half.x, per_y = 0.5f / (float)primitive->half.y;
    float texels_per_metre =
        sqrtf((float)image->levels->shape.width * per_x * (float)image->levels->shape.height * per_y);
    Vectors d = to_local(primitive, rays->direction);
    Floats start = intersection->distance, behind = lanes_positive(-start);
    Floats end = lanes_min(intersection->exit, rays->limit) - start;
    Floats footprint = lanes_max(pixel * texels_per_metre, splat(1)), reached = behind;
    Floats stride = footprint / (texels_per_metre * lanes_sqrt(d.x * d.x + d.y * d.y + 1e-12f));
    Floats u = 0.5f + 0.5f * intersection->local.x, v = 0.5f + 0.5f * intersection->local.y;
    Floats u_rate = d.x * per_x, v_rate = d.y * per_y;
    Rgba best = rgba_clear();
    Floats on = behind, scale = splat(1);
    for (int step = 0; step < MAX_CUT_OUT_STEPS && lanes_any(wanted); step++) {
        Rgba texels =
            image_texture_sample(image, u + u_rate * on, v + v_rate * on, footprint * scale, false, wanted);
        Ints clear = texels.alpha == 0.0f, counts = wanted & ~clear & (scale == 1.0f);
        Ints better = counts & (texels.alpha > best.alpha);
        reached = lanes_select(better & (best.alpha < 0.5f), on, reached);
        best = rgba_select(better, texels, best);
        on += lanes_keep(clear | counts, 0.5f * stride * scale);
        scale = lanes_clamp(scale * lanes_select(clear, splat(2), splat(0.25f)), 1, LONGEST_CUT_OUT_STEP);
        wanted &= (on < end) & (best.alpha < 0.999f);
    }
    Ints on_side = reached > behind;
    intersection->distance = start + reached;
    if (!lanes_any(on_side)) return texels_to_linear(best);

    /* A side faces down the slope of the alpha. */
    footprint = lanes_max(2.0f * footprint, splat(CUT_OUT_SMOOTHING));
    u += u_rate * reached;
    v += v_rate * reached;
    Floats du = footprint * (per_x / texels_per_metre), dv = footprint * (per_y / texels_per_metre);
    Vectors outward = {
        image_texture_sample(image, u - du, v, footprint, false, on_side).alpha -
            image_texture_sample(image, u + du, v, footprint, false, on_side).alpha - 0.01f * d.x,
        image_texture_sample(image, u, v - dv, footprint, false, on_side).alpha -
            image_texture_sample(image, u, v + dv, footprint, false, on_side).alpha - 0.01f * d.y,
        splat(0)};
    intersection->normal =
        vectors_select(on_side, to_world(primitive, vectors_normalize(outward)), intersection->normal);
    return texels_to_linear(best);
}
