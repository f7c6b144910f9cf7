/* Puts what a view has found in a tile into a cel. */
#include <stdlib.h>

#include "render/particles/lanes_tint.h"
#include "render/style/lanes_bands.h"

/* A bit for each of eight bytes that is not zero. */
LANES_INLINE uint32_t nonzero_bytes(uint64_t bytes)
{
    const uint64_t LOW_BITS = 0x7F7F7F7F7F7F7F7FU, GATHER = 0x0002040810204081U;
    return (uint32_t)(((((bytes & LOW_BITS) + LOW_BITS) | bytes) & ~LOW_BITS) * GATHER >> 56);
}

bool KERNEL(silhouette_set)(const Cel *cel, int x, int y, const float *coverage, Silhouette *silhouette)
{
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        lanes_store_bytes(silhouette->coverage + at, (Ints)lanes_to_byte(lanes_load(coverage + at)));
    uint32_t columns = UINT32_MAX >> max_int(x + TILE_WIDTH - cel->width, 0), covered = 0, gaps = 0;
    for (int row = 0; row < TILE_HEIGHT; row++) {
        uint32_t any = 0, partial = 0, shown = y + row < cel->height ? columns : 0;
        for (int column = 0; column < TILE_WIDTH; column += 8) {
            uint64_t bytes;
            memcpy(&bytes, &silhouette->coverage[row * TILE_WIDTH + column], sizeof bytes);
            any |= nonzero_bytes(bytes) << column;
            partial |= nonzero_bytes(~bytes) << column;
        }
        covered |= silhouette->any[row] = any & shown;
        silhouette->whole[row] = ~partial & shown;
        gaps |= partial & shown;
    }
    silhouette->full = !gaps;
    return covered != 0;
}

static void average_cells(const float *coverage, int shift, float *cells)
{
    int step = 1 << shift;
    float per_area = 1 / (float)(step * step);
    for (int top = 0; top < TILE_PIXELS; top += step * TILE_WIDTH) {
        alignas(64) float sums[TILE_WIDTH];
        for (int x = 0; x < TILE_WIDTH; x += LANES) {
            Floats sum = splat(0);
            for (int row = 0; row < step; row++)
                sum += lanes_load(&coverage[top + row * TILE_WIDTH + x]);
            lanes_store(sums + x, sum * per_area);
        }
        for (int count = TILE_WIDTH / 2; count >= TILE_WIDTH >> shift; count /= 2)
            for (ptrdiff_t i = 0; i < count; i++)
                sums[i] = sums[2 * i] + sums[2 * i + 1];
        memcpy(cells, sums, sizeof sums >> shift);
        cells += TILE_WIDTH >> shift;
    }
}

/* The nearest point on the line through the tones, counted from the darkest. The body wins a tie. */
LANES_INLINE Floats nearest_tone(const Rgb *tones, int count, int body, Rgb color)
{
    Rgb off = rgb_subtract(color, tones[body]);
    Floats nearest = splat((float)body), least = rgb_dot(off, off);
    for (int i = 0; i + 1 < count; i++) {
        Rgb step = rgb_subtract(tones[i + 1], tones[i]);
        off = rgb_subtract(color, tones[i]);
        Floats along = lanes_saturate(rgb_dot(off, step) / (rgb_dot(step, step) + 1e-9f));
        off = rgb_add_scaled(off, step, -along);
        Floats square = rgb_dot(off, off);
        nearest = lanes_select(square < least, (float)i + along, nearest);
        least = lanes_min(least, square);
    }
    return nearest;
}

/* The last tone is foam's, and lies outside the bands. */
static void add_tints(const Cel *cel, const TintTile *tints, float *levels, float *foam)
{
    Colors colors = cel->material->tones;
    int body = body_tone(colors);
    Rgb tones[TONE_LIMIT] = {0};
    for (int i = 0; i < colors.count; i++)
        tones[i] = srgb_splat(srgb_from_color(colors.items[i]));
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats tone = nearest_tone(tones, colors.count, body, tint_color(tints, at, tones[body]));
        lanes_store(levels + at, lanes_load(levels + at) + tone - (float)body);
        lanes_store(foam + at, lanes_max(lanes_load(foam + at), tone - ((float)colors.count - 1.5f)));
    }
}

static void store_bands(const Cel *cel, const CelSample *sample, CelTile *stored)
{
    Plane planes[2];
    float *levels = plane_values(&planes[0]), *foam = plane_values(&planes[1]);
    float lightest = (float)max_int(cel->material->tones.count - 2, 0);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        lanes_store(levels + at, shade_level(cel, lanes_load(sample->shade + at)));
        lanes_store(foam + at, sample->has_foam ? lanes_load(sample->foam + at) : splat(-1));
    }
    if (sample->tints) add_tints(cel, sample->tints, levels, foam);
    /* Away from any water, all of a tile has one level. */
    bool is_even = true;
    for (int at = 0; is_even && at < TILE_PIXELS; at += LANES)
        is_even = lanes_all(lanes_load(levels + at) == levels[0]);
    for (int at = 0; at < (is_even ? LANES : TILE_PIXELS); at += LANES) {
        Floats band = lanes_clamp(plane_band(levels, at, cel->antialias), 0, lightest);
        lanes_store_bytes(stored->level + at, lanes_to_ints(band * (float)LEVEL_STEPS + 0.5f));
    }
    if (is_even) memset(stored->level, stored->level[0], TILE_PIXELS);
    memset(stored->foam, 0, sizeof stored->foam);
    if (!sample->has_foam && !sample->tints) return;
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        lanes_store_bytes(stored->foam + at, (Ints)lanes_to_byte(plane_coverage(foam, at, cel->antialias)));
}

static bool is_constant(const uint8_t *bytes) { return memcmp(bytes, bytes + 1, TILE_PIXELS - 1) == 0; }

void KERNEL(cel_store)(Cel *cel, const Tile *tile, const CelSample *sample)
{
    size_t cells = cel->rounded ? (size_t)TILE_PIXELS >> 2 * cel->cell_shift : 0;
    CelTile *stored = memory_allocate(1, sizeof *stored + cells * sizeof(float)), *kept = stored;
    stored->shared = false;
    if (!KERNEL(silhouette_set)(cel, tile->x, tile->y, sample->coverage, &stored->silhouette)) {
        kept = NULL;
    } else if (cel->toon) {
        store_bands(cel, sample, stored);
        if (stored->silhouette.full && stored->level[0] % LEVEL_STEPS == 0 && is_constant(stored->level) &&
            !stored->foam[0] && is_constant(stored->foam))
            kept = cel->plain[stored->level[0] / LEVEL_STEPS];
        else if (cel->rounded)
            average_cells(sample->coverage, cel->cell_shift, stored->cells);
    }
    if (kept != stored) free(stored);
    cel->tiles[cel_index(cel, tile)] = kept;
}
