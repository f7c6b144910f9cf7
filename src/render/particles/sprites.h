/* 2D shapes that are drawn singly: sprite particles, and the side view's bodies and bubbles. */
#pragma once

#include "render/core/bins.h"
#include "render/lighting/lights.h"
#include "render/particles/look.h"
#include "render/particles/stone.h"
#include "render/texture/image_texture.h"

typedef enum { SPRITE_BODY, SPRITE_IMAGE, SPRITE_DROP, SPRITE_BUBBLE } SpriteKind;

/* In pixels. */
typedef struct {
    Bounds bounds;
    SpriteKind kind;
    float x, y, half_width, half_height;
    float cosine, sine; /* of its turn */
    union {
        LinearColor albedo; /* of a body, which is lit */
        SrgbColor color;    /* of the rest */
    };
    const Body *body;
    const Stone *stone; /* of a body with that finish */
    const Image *image;
    uint32_t seed;
    bool has_filter;
    SrgbColor filter; /* premultiplied; it multiplies the pixels */
    bool mirrored;    /* its image, from left to right */
} Sprite;

typedef struct {
    Sprite *items;
    size_t count, capacity;
    Bins bins;
} Sprites;

/* Makes it show the texture, unless that is empty. */
void sprite_set_texture(Sprite *sprite, const ImageTexture *texture, bool antialias);
Sprite particle_sprite(float x, float y, float radius, Vector velocity, const ImageTexture *texture,
                       Color color, bool antialias);
/* For a particle's sprite. */
void sprite_set_tint(Sprite *sprite, Tint tint);
/* Sets its bounds, and drops it if it lies beside a picture of that width. */
void sprites_add(Sprites *sprites, int width, Sprite sprite);
void sprites_finish(Sprites *sprites, int height, Arena *arena);

KERNEL_DECLARE(void, sprites_draw, (const Sprites *sprites, LightList lights, bool antialias, Tile *tile));
