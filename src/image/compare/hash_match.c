#include "image/compare/hash_match.h"

#include "base/memory.h"
#include "image/color16.h"

/* False as soon as a pixel does not fit the target's layout. */
static bool repack(const Image *image, Image *target)
{
    ImageShape shape = target->shape;
    uint8_t *next = target->samples;
    for (int y = 0; y < shape.height; y++)
        for (int x = 0; x < shape.width; x++) {
            Color16 color = image_color_at(image, x, y);
            if (shape.channels < 4 && color.rgba[3] != MAX_SAMPLE_16) return false;
            if (shape.channels == 1 && (color.rgba[1] != color.rgba[0] || color.rgba[2] != color.rgba[0]))
                return false;
            for (int i = 0; i < shape.channels; i++) {
                if (shape.depth == 8 && color.rgba[i] % SCALE_8_TO_16) return false;
                if (shape.depth == 16) *next++ = (uint8_t)(color.rgba[i] >> 8);
                *next++ = (uint8_t)color.rgba[i];
            }
        }
    return true;
}

bool image_matches_hash(const Image *image, uint64_t hash)
{
    static const int LAYOUTS[][2] = {
        {1, 8}, {1, 16}, {3, 8}, {3, 16}, {4, 8}}; /* those that a render writes */
    bool matches = image_hash(image) == hash;
    if (image_holds_floats(image->shape)) return matches;
    for (size_t i = 0; i < COUNT_OF(LAYOUTS) && !matches; i++) {
        if (LAYOUTS[i][0] == image->shape.channels && LAYOUTS[i][1] == image->shape.depth) continue;
        Image other =
            image_create((ImageShape){image->shape.width, image->shape.height, LAYOUTS[i][0], LAYOUTS[i][1]});
        matches = repack(image, &other) && image_hash(&other) == hash;
        image_free(&other);
    }
    return matches;
}
