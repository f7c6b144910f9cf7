#include "render/film/bloom.h"

#include "render/film/lanes_film.h"
#include "render/lighting/lanes_tonemap.h"

/* The most of a pixel's light that counts. A glint is a thousand times as bright as white, and its whole glow
 * would burn out into a blob. */
static const float MAX_BLOOMING = 12;

/* A cell holds the mean over its pixels. */
static void take_highlights(const Bloom *bloom, const Tile *tile)
{
    const Film *film = bloom->film;
    int cell = bloom->cell;
    float per_pixel = 1 / (float)(cell * cell);
    size_t start = film_tile_start(film, tile);
    float *light[3] = {film->planes[0] + start, film->planes[1] + start, film->planes[2] + start};
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats most = rgb_brightest((Rgb){lanes_load(light[0] + at), lanes_load(light[1] + at),
                                          lanes_load(light[2] + at)}) -
                      WHITE_POINT;
        int x = tile_column(tile, at), y = tile_row(tile, at);
        if (!lanes_any(most > 0.0f) || y >= film->shape.height) continue;
        Floats share = bloom->amount * (MAX_BLOOMING / lanes_max(most, splat(MAX_BLOOMING)));
        for (int channel = 0; channel < 3; channel++) {
            Floats taken = (lanes_load(light[channel] + at) - WHITE_POINT) * share;
            for (int lane = 0; lane < min_int(LANES, film->shape.width - x); lane++) {
                if (taken[lane] <= 0) continue;
                light[channel][at + lane] -= taken[lane];
                bloom_row(bloom, bloom->taken, y / cell, channel)[(x + lane) / cell] +=
                    taken[lane] * per_pixel;
                bloom->lit[y / cell] = true;
            }
        }
    }
}

static void spread_across(const BloomLobe *lobe, const float *source, int columns, float *target)
{
    for (int x = 0; x < columns; x += LANES) {
        Floats sum = lanes_load(source + x) * lobe->weights[0];
        for (int i = 1; i <= lobe->radius; i++)
            sum += (lanes_load(source + x - i) + lanes_load(source + x + i)) * lobe->weights[i];
        lanes_store(target + x, sum * lobe->share);
    }
}

void KERNEL(bloom_take_band)(void *context, size_t band)
{
    const Bloom *bloom = context;
    Tile tile;
    FOR_TILES_IN_BAND (&tile, band, bloom->film->shape)
        if (bloom->film->bright[film_tile_index(bloom->film, tile.x, tile.y)]) take_highlights(bloom, &tile);
    for (int row = band_top(band) / bloom->cell; row < min_int(band_top(band + 1) / bloom->cell, bloom->rows);
         row++)
        for (int channel = 0; bloom->lit[row] && channel < 3; channel++)
            for (int i = 0; i < BLOOM_LOBES; i++)
                spread_across(&bloom->lobes[i], bloom_row(bloom, bloom->taken, row, channel), bloom->columns,
                              bloom_row(bloom, bloom->across[i], row, channel));
}

static void add_scaled(const float *source, float weight, int columns, float *target)
{
    for (int x = 0; x < columns; x += LANES)
        lanes_store(target + x, lanes_load(target + x) + lanes_load(source + x) * weight);
}

void KERNEL(bloom_spread_down)(void *context, size_t task)
{
    const Bloom *bloom = context;
    int first = (int)task * BLOOM_ROWS_PER_TASK;
    for (int row = first; row < min_int(first + BLOOM_ROWS_PER_TASK, bloom->rows); row++)
        for (int i = 0; i < BLOOM_LOBES; i++) {
            const BloomLobe *lobe = &bloom->lobes[i];
            for (int from = max_int(row - lobe->radius, 0);
                 from <= min_int(row + lobe->radius, bloom->rows - 1); from++)
                for (int channel = 0; bloom->lit[from] && channel < 3; channel++)
                    add_scaled(bloom_row(bloom, bloom->across[i], from, channel),
                               lobe->weights[from < row ? row - from : from - row], bloom->columns,
                               bloom_row(bloom, bloom->glow, row, channel));
        }
}

/* A row of cells at a tile's columns, interpolated. Returns whether any has a glow. */
static bool widen_row(const Bloom *bloom, const Tile *tile, int row, int channel, float *widened)
{
    const float *cells = bloom_row(bloom, bloom->glow, max_int(min_int(row, bloom->rows - 1), 0), channel);
    Ints any = splat_int(0);
    for (int x = 0; x < TILE_WIDTH; x += LANES) {
        Floats position =
            lanes_clamp(tile_x(tile, x) * (1 / (float)bloom->cell) - 0.5f, 0, (float)(bloom->columns - 1));
        Ints before = lanes_to_ints(position);
        Floats glow = lanes_mix(lanes_gather_near(cells, before), lanes_gather_near(cells + 1, before),
                                position - lanes_to_floats(before));
        lanes_store(widened + x, glow);
        any |= glow > 0.0f;
    }
    return lanes_any(any);
}

static void add_glow(const Bloom *bloom, const Tile *tile, int channel)
{
    float rows[TILE_HEIGHT + 2][TILE_WIDTH] = {0};
    bool any = false;
    for (int i = 0; i < TILE_HEIGHT / bloom->cell + 2; i++)
        any |= widen_row(bloom, tile, tile->y / bloom->cell - 1 + i, channel, rows[i]);
    float *light = bloom->film->planes[channel] + film_tile_start(bloom->film, tile);
    for (int y = 0; any && y < TILE_HEIGHT; y++, light += TILE_WIDTH) {
        float position = ((float)y + 0.5f) / (float)bloom->cell + 0.5f;
        int above = (int)position;
        for (int x = 0; x < TILE_WIDTH; x += LANES)
            lanes_store(light + x, lanes_load(light + x) + lanes_mix(lanes_load(rows[above] + x),
                                                                     lanes_load(rows[above + 1] + x),
                                                                     splat(position - (float)above)));
    }
}

static bool glow_reaches(const Bloom *bloom, const Tile *tile)
{
    const Film *film = bloom->film;
    int reach = (bloom->lobes[BLOOM_LOBES - 1].radius + 2) * bloom->cell;
    int down = divide_up(reach, TILE_HEIGHT), across = divide_up(reach, TILE_WIDTH);
    int row = tile->y / TILE_HEIGHT, column = tile->x / TILE_WIDTH;
    for (int y = max_int(row - down, 0); y <= min_int(row + down, film->rows - 1); y++)
        for (int x = max_int(column - across, 0); x <= min_int(column + across, film->columns - 1); x++)
            if (film->bright[y * film->columns + x]) return true;
    return false;
}

void KERNEL(bloom_add_band)(void *context, size_t band)
{
    const Bloom *bloom = context;
    Tile tile;
    FOR_TILES_IN_BAND (&tile, band, bloom->film->shape) {
        if (!glow_reaches(bloom, &tile)) continue;
        for (int channel = 0; channel < 3; channel++)
            add_glow(bloom, &tile, channel);
    }
}
