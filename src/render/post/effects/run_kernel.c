/* Moves runs between the picture and lanes. */
#include "render/post/effects/lanes_run.h"

#include "base/simd/lanes_bytes.h"

LANES_INLINE Floats feather_between(const EffectParams *params, float low, float high, Floats x)
{
    if (params->feather < 1e-3f) return splat(1);
    return lanes_smoothstep(0, params->feather, lanes_min(x - low, high - x));
}

static void enter_strip(Run *run, int left)
{
    const EffectParams *params = run->params;
    run->left = left;
    run->width = min_int(STRIP_WIDTH, params->box.right - left);
    run->vectors = divide_up(run->width, LANES);
    run->row = run->top - 1;
    for (int i = 0; i < run->vectors; i++) {
        Floats x = lanes_to_floats(lanes_count_from(left + i * LANES)) + 0.5f;
        run->fade_x[i] = feather_between(params, params->rect.left, params->rect.right, x);
        run->coverage[i] = splat_int(255);
    }
}

void KERNEL(run_start)(Run *run, const EffectParams *params, int top, int bottom)
{
    *run = (Run){.params = params, .top = top, .bottom = bottom};
    enter_strip(run, params->box.left);
}

static uint8_t *place_in_picture(const Run *run)
{
    const Image *image = run->params->image;
    return image_row(image, run->row) + (size_t)run->left * (size_t)image->shape.channels;
}

/* Vectors reach up to this many bytes past a run, and beyond the band lie another thread's pixels. */
enum { OVERREACH = 4 * LANES + 8 };

static bool may_overreach(const Run *run, const uint8_t *end)
{
    return image_row(run->params->image, run->bottom) - end >= OVERREACH;
}

LANES_INLINE void store_vectors(const Run *run, uint8_t *target)
{
    const Ints *pixels = run->pixels, *end = pixels + run->vectors;
    if (run->params->image->shape.channels == 4)
        for (; pixels < end; target += sizeof *pixels)
            lanes_store_ints(target, *pixels++);
    else
        for (; pixels < end; target += 3 * (size_t)LANES)
            lanes_store_triples(target, *pixels++);
}

static void store_pixels(const Run *run)
{
    size_t bytes = (size_t)run->width * (size_t)run->params->image->shape.channels;
    uint8_t *target = place_in_picture(run), copy[sizeof run->pixels + OVERREACH];
    if (may_overreach(run, target + bytes)) {
        memcpy(copy, target + bytes, OVERREACH);
        store_vectors(run, target);
        memcpy(target + bytes, copy, OVERREACH);
    } else {
        store_vectors(run, copy);
        memcpy(target, copy, bytes);
    }
}

static void load_pixels(Run *run)
{
    int channels = run->params->image->shape.channels;
    size_t bytes = (size_t)run->width * (size_t)channels;
    const uint8_t *source = place_in_picture(run);
    uint8_t copy[sizeof run->pixels + OVERREACH];
    if (!may_overreach(run, source + bytes)) {
        memset(copy + bytes, 0, OVERREACH);
        source = memcpy(copy, source, bytes);
    }
    Ints *pixels = run->pixels, *end = pixels + run->vectors;
    if (channels == 4)
        for (; pixels < end; source += sizeof *pixels)
            *pixels++ = lanes_load_ints(source);
    else
        for (; pixels < end; source += 3 * (size_t)LANES)
            *pixels++ = lanes_load_triples(source);
}

/* The CPU does not foresee a walk down a strip. */
static void prefetch_next(const Run *run)
{
    enum { CACHE_LINE = 64 };
    ImageShape shape = run->params->image->shape;
    const uint8_t *next = place_in_picture(run) + image_row_bytes(shape);
    for (int byte = 0; byte < run->width * shape.channels; byte += CACHE_LINE)
        __builtin_prefetch(next + byte);
}

/* Returns whether there is any. */
static bool load_coverage(Run *run)
{
    if (!run->params->mask) return true;
    const uint8_t *mask = image_row(run->params->mask, run->row) + run->left;
    Ints any = {0};
    for (size_t i = 0; i < (size_t)run->vectors; i++) {
        run->coverage[i] = lanes_load_bytes(mask + i * LANES);
        any |= run->coverage[i];
    }
    return lanes_any(any != 0);
}

bool KERNEL(run_next)(Run *run)
{
    const EffectParams *params = run->params;
    if (run->changed) store_pixels(run);
    run->changed = false;
    do {
        if (run->row + 1 == run->bottom) {
            if (run->left + STRIP_WIDTH >= params->box.right) return false;
            enter_strip(run, run->left + STRIP_WIDTH);
        }
        run->row++;
    } while (!load_coverage(run));
    load_pixels(run);
    if (run->row + 1 < run->bottom) prefetch_next(run);
    run->fade_y =
        feather_between(params, params->rect.top, params->rect.bottom, splat((float)run->row + 0.5f));
    return true;
}

void KERNEL(effect_copy_rows)(const EffectParams *params, int top, int bottom)
{
    size_t count = (size_t)params->image->shape.width * (size_t)(bottom - top);
    const uint8_t *source = image_row(params->image, top);
    const uint8_t *mask = params->mask ? image_row(params->mask, top) : NULL;
    uint8_t *target = image_row(params->before, top);
    if (params->image->shape.channels == 4) {
        memcpy(target, source, count * 4);
        return;
    }
    for (size_t i = 0; i < count; i += LANES) {
        Words coverage = (Words)(mask ? lanes_load_bytes(mask + i) : splat_int(255));
        lanes_store_ints(target + i * 4, lanes_load_triples(source + i * 3) | (Ints)(coverage << 24));
    }
}
