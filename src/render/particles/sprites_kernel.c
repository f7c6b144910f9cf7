#include "render/particles/sprites.h"

#include "render/core/lanes_tile.h"
#include "render/lighting/lanes_opaque.h"
#include "render/texture/lanes_image.h"

/* A body's surface in its own frame. */
typedef struct {
    Floats inside; /* pixels from the outline */
    Vectors normal;
    Floats shade; /* multiplies its colour */
} BodySurface;

LANES_INLINE Floats box_inside(const Sprite *sprite, Floats x, Floats y)
{
    return lanes_min(sprite->half_width - lanes_abs(x), sprite->half_height - lanes_abs(y));
}

static BodySurface ball_surface(const Sprite *sprite, Floats x, Floats y)
{
    Floats u = x / sprite->half_width, v = y / sprite->half_width, square = u * u + v * v;
    return (BodySurface){(1.0f - lanes_sqrt(square)) * sprite->half_width,
                         {u, v, lanes_sqrt(lanes_positive(1.0f - square))},
                         splat(1)};
}

static BodySurface box_surface(const Sprite *sprite, Floats x, Floats y)
{
    float bevel = 0.14f * min_float(sprite->half_width, sprite->half_height);
    Floats lean_x = lanes_saturate((lanes_abs(x) - sprite->half_width) / bevel + 1.0f);
    Floats lean_y = lanes_saturate((lanes_abs(y) - sprite->half_height) / bevel + 1.0f);
    Vectors normal = {lanes_select(x < 0.0f, -lean_x, lean_x) * 1.4f,
                      lanes_select(y < 0.0f, -lean_y, lean_y) * 1.4f, splat(1)};
    return (BodySurface){box_inside(sprite, x, y), vectors_normalize(normal), splat(1)};
}

LANES_INLINE Floats stone_inside(const Sprite *sprite, Floats ball_inside, Floats x, Floats y)
{
    float radius = min_float(sprite->half_width, sprite->half_height);
    Floats u = x / sprite->half_width, v = y / sprite->half_height, inside = ball_inside + 0.08f * radius;
    for (const StoneFacet *side = sprite->stone->facets; side < sprite->stone->facets + STONE_SIDES; side++)
        inside = lanes_min(inside, (side->distance - (u * side->x + v * side->y)) * radius);
    return inside;
}

static const float MIN_FACET_POWER = -20;

static BodySurface stone_surface(const Sprite *sprite, BodySurface surface, Floats x, Floats y)
{
    float radius = min_float(sprite->half_width, sprite->half_height);
    Floats u = x / sprite->half_width, v = y / sprite->half_height;
    Floats grain = lanes_fractal_noise(x * (2.2f / radius), y * (2.2f / radius), 0, 0, 4, sprite->seed);
    /* The face that a ball's normal agrees with most wins, softly, which rounds the edges between faces. */
    Vectors round = vectors_normalize(
        (Vectors){u + grain * 0.05f, v, lanes_sqrt(lanes_max(1.0f - u * u - v * v, splat(0.04f)))});
    Vectors faceted = vectors_of(0, 0, 0);
    Floats least = lanes_exp(splat(MIN_FACET_POWER));
    for (const StoneFacet *facet = sprite->stone->facets; facet < sprite->stone->facets + STONE_FACETS;
         facet++) {
        Vectors face = vectors_of(facet->x, facet->y, facet->z);
        Floats power = (vectors_dot(round, face) - 1.0f) * 90.0f + 12.0f;
        Floats weight =
            lanes_any(power > MIN_FACET_POWER) ? lanes_exp(lanes_max(power, splat(MIN_FACET_POWER))) : least;
        faceted = vectors_add(faceted, vectors_scale(face, weight));
    }
    surface.normal = vectors_normalize(
        vectors_add(vectors_normalize(faceted), vectors_scale(surface.normal, splat(0.25f))));
    surface.shade = 0.95f + grain * 0.3f;
    return surface;
}

/* 1 on a dark seam `distance` pixels away. */
LANES_INLINE Floats seam(Floats distance, float width)
{
    return lanes_saturate(width + 0.5f - lanes_abs(distance));
}

/* Planks, and on a box a frame and a brace over them. */
static BodySurface wood_surface(const Sprite *sprite, BodySurface surface, Floats x, Floats y)
{
    float size = min_float(sprite->half_width, sprite->half_height), plank = 0.4f * size,
          line = 0.022f * size;
    Floats course = lanes_to_floats(lanes_floor(lanes_clamp(y / plank, -1e6f, 1e6f)));
    Floats seams = seam((lanes_fraction(y / plank + 0.5f) - 0.5f) * plank, line),
           along = x + course * 7.3f * size, across = y;
    Floats tone = 0.78f + 0.08f * lanes_sin_turns(course * 0.37f);
    if (sprite->body->shape == SHAPE_BOX) {
        float diagonal =
            sqrtf(sprite->half_width * sprite->half_width + sprite->half_height * sprite->half_height);
        Floats off_brace = (x * sprite->half_height + y * sprite->half_width) / diagonal;
        Floats in_frame = 0.26f * size - surface.inside, in_brace = 0.13f * size - lanes_abs(off_brace);
        Ints framed = in_frame > 0.0f, braced = in_brace > 0.0f;
        Ints upright = framed & (lanes_abs(y) < sprite->half_height - 0.26f * size);
        seams = lanes_max(seam(in_frame, line),
                          lanes_keep(~framed, lanes_max(seam(in_brace, line), lanes_keep(~braced, seams))));
        Floats shadow = lanes_saturate(lanes_max(in_frame, in_brace) / (0.15f * size) + 1.0f);
        tone = lanes_select(framed | braced, splat(1.1f), tone * (1.0f - 0.3f * shadow));
        across = lanes_select(upright, x, lanes_select(braced & ~framed, off_brace, y));
        along = lanes_select(upright, y, lanes_select(framed | braced, x, along));
    }
    Floats grain = lanes_fractal_noise(along * (0.8f / size), across * (11 / size), 0, 0, 2, sprite->seed);
    surface.shade = tone * (1.0f + grain * 0.22f) * (1.0f - 0.72f * seams);
    return surface;
}

static Rgba body_pixels(const Sprite *sprite, LightList lights, bool antialias, Vectors local,
                        Vectors position)
{
    Finish finish = sprite->body->finish;
    BodySurface surface = sprite->body->shape == SHAPE_BALL ? ball_surface(sprite, local.x, local.y)
                                                            : box_surface(sprite, local.x, local.y);
    if (finish == FINISH_STONE && sprite->body->shape == SHAPE_BALL)
        surface.inside = stone_inside(sprite, surface.inside, local.x, local.y);
    Floats alpha = edge_coverage(surface.inside, antialias) * sprite->albedo.alpha;
    if (!lanes_any(alpha > 0.0f)) return rgba_clear();
    if (finish == FINISH_FLAT)
        return rgba_premultiply(srgb_splat(srgb_from_color(sprite->body->color)), alpha);

    if (finish == FINISH_STONE) surface = stone_surface(sprite, surface, local.x, local.y);
    if (finish == FINISH_WOOD) surface = wood_surface(sprite, surface, local.x, local.y);
    Vectors normal = {surface.normal.x * sprite->cosine - surface.normal.y * sprite->sine,
                      surface.normal.x * sprite->sine + surface.normal.y * sprite->cosine, surface.normal.z};
    Rgb albedo = rgb_scale(rgb_splat(sprite->albedo), surface.shade);
    Rgb color = opaque_surface_light(lights, position.x, position.y, normal, albedo, finish == FINISH_SMOOTH);
    return rgba_premultiply(rgb_to_srgb(color), alpha);
}

static Rgba image_pixels(const Sprite *sprite, bool antialias, Floats x, Floats y)
{
    ImageShape shape = sprite->image->shape;
    if (sprite->mirrored) x = -x;
    Floats u = (x + sprite->half_width) * ((float)shape.width / (2 * sprite->half_width));
    Floats v = (y + sprite->half_height) * ((float)shape.height / (2 * sprite->half_height));
    return rgba_scale(image_sample(sprite->image, u, v, (Sampling){.smooth = antialias}),
                      edge_coverage(box_inside(sprite, x, y), antialias));
}

/* A teardrop flying toward +x, paler at its head. */
static Rgba drop_pixels(const Sprite *sprite, bool antialias, Floats x, Floats y)
{
    float radius = sprite->half_height, head = sprite->half_width - radius,
          length = head + sprite->half_width;
    Floats behind = lanes_clamp(head - x, 0, length),
           from_spine = lanes_sqrt(lanes_square(x - head + behind) + y * y);
    Floats inside = radius * (1.0f - lanes_square(behind / length)) - from_spine;
    Floats shine = lanes_saturate(1.0f - lanes_sqrt(lanes_square(x - head) + y * y) / radius);
    return rgba_premultiply(rgb_whiten(srgb_splat(sprite->color), shine * 0.7f),
                            edge_coverage(inside, antialias) * sprite->color.alpha);
}

static Rgba bubble_pixels(const Sprite *sprite, bool antialias, Floats x, Floats y)
{
    BodySurface surface = ball_surface(sprite, x, y);
    Floats glint = lanes_saturate(
        1.4f - 12.0f * (lanes_square(surface.normal.x + 0.35f) + lanes_square(surface.normal.y + 0.4f)));
    Floats rim = lanes_square(1.0f - surface.normal.z) * (0.7f - 0.25f * surface.normal.y);
    return rgba_premultiply(srgb_splat(sprite->color), lanes_saturate(0.1f + rim + glint * 0.7f) *
                                                           edge_coverage(surface.inside, antialias) *
                                                           sprite->color.alpha);
}

static void draw_sprite(const Sprite *sprite, LightList lights, bool antialias, Tile *tile)
{
    int first_row = floor_within(sprite->bounds.top - (float)tile->y, 0, TILE_HEIGHT);
    int end_row = floor_within(sprite->bounds.bottom - (float)tile->y + 1, 0, TILE_HEIGHT);
    for (int at = first_row * TILE_WIDTH; at < end_row * TILE_WIDTH; at += LANES) {
        Vectors position = {tile_x(tile, at), tile_y(tile, at), splat(0)};
        Ints within = (position.x > sprite->bounds.left) & (position.x < sprite->bounds.right);
        if (!lanes_any(within)) continue;
        Floats right = position.x - sprite->x, down = position.y - sprite->y;
        Floats x = right * sprite->cosine + down * sprite->sine,
               y = down * sprite->cosine - right * sprite->sine;
        Rgba pixels = sprite->kind == SPRITE_BODY
                          ? body_pixels(sprite, lights, antialias, (Vectors){x, y, splat(0)}, position)
                      : sprite->kind == SPRITE_IMAGE ? image_pixels(sprite, antialias, x, y)
                      : sprite->kind == SPRITE_DROP  ? drop_pixels(sprite, antialias, x, y)
                                                     : bubble_pixels(sprite, antialias, x, y);
        if (sprite->has_filter)
            pixels = (Rgba){rgb_multiply(pixels.color, srgb_splat(sprite->filter)),
                            pixels.alpha * sprite->filter.alpha};
        tile_composite(tile, at, rgba_scale(pixels, lanes_keep(within, splat(1))));
    }
}

void KERNEL(sprites_draw)(const Sprites *sprites, LightList lights, bool antialias, Tile *tile)
{
    int band = tile->y / BAND_HEIGHT;
    for (size_t i = sprites->bins.starts[band]; i < sprites->bins.starts[band + 1]; i++) {
        const Sprite *sprite = &sprites->items[sprites->bins.items[i]];
        if (tile_touches(tile, sprite->bounds)) draw_sprite(sprite, lights, antialias, tile);
    }
}
