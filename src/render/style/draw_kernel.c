/* Paints a cel. The light and shadow along its edges come from its blurred silhouette, which smooths away
 * the droplets that it is made of, as a painter would. */
#include "base/simd/lanes_vector.h"
#include "render/style/lanes_bands.h"

enum {
    SPARE_NODES = 3, /* for cubic interpolation */
    NODE_STRIDE = TILE_WIDTH + WIDE_LANES,
    WINDOW_WIDTH = NODE_STRIDE + 2 * MAX_BLUR_TAPS,
    ROW_GROUP = 4, /* are summed at once, since each sum waits for its last term */
    NODE_ROWS = TILE_HEIGHT + SPARE_NODES + ROW_GROUP,
    WINDOW_HEIGHT = NODE_ROWS + 2 * MAX_BLUR_TAPS + ROW_GROUP,
};

/* Copies `count` cells of a row, from column `first`. */
static void read_cells(const Cel *cel, int first, int row, int count, float *cells)
{
    int shift = cel->cell_shift, columns = cel->width >> shift, tile_columns = TILE_WIDTH >> shift;
    int y = cel_fold(row, cel->height >> shift, cel->wraps_y) << shift;
    CelTile *const *tiles = &cel->tiles[(ptrdiff_t)(y / TILE_HEIGHT) * cel->columns];
    int start = (y % TILE_HEIGHT >> shift) * tile_columns;
    for (int i = 0, run; i < count; i += run) {
        int column = cel_fold(first + i, columns, cel->wraps_x), within = column & (tile_columns - 1);
        run = column == first + i ? min_int(min_int(tile_columns - within, columns - column), count - i) : 1;
        const CelTile *tile = tiles[(column << shift) / TILE_WIDTH];
        if (tile)
            memcpy(cells + i, &tile->cells[start + within], (size_t)run * sizeof *cells);
        else
            memset(cells + i, 0, (size_t)run * sizeof *cells);
    }
}

/* Blurs ROW_GROUP rows, which lie `stride` apart, over taps that lie `step` apart. */
LANES_INLINE void blur_rows(const Cel *cel, const float *values, ptrdiff_t stride, ptrdiff_t step,
                            float *blurred)
{
    Floats sums[ROW_GROUP] = {0};
    for (int tap = 0; tap <= 2 * cel->blur_taps; tap++) {
#pragma GCC unroll 4
        for (int row = 0; row < ROW_GROUP; row++)
            sums[row] += lanes_load(values + row * stride + tap * step) * cel->blur[tap];
    }
#pragma GCC unroll 4
    for (ptrdiff_t row = 0; row < ROW_GROUP; row++)
        lanes_store(blurred + row * NODE_STRIDE, sums[row]);
}

static void blur_silhouette(const Cel *cel, const Tile *tile, MetaballTile *blurred)
{
    int shift = cel->cell_shift, taps = cel->blur_taps;
    int columns = (TILE_WIDTH >> shift) + SPARE_NODES, rows = (TILE_HEIGHT >> shift) + SPARE_NODES;
    rows = divide_up(rows, ROW_GROUP) * ROW_GROUP;
    float cells[ROW_GROUP][WINDOW_WIDTH] = {0};
    alignas(64) float across[WINDOW_HEIGHT][NODE_STRIDE], nodes[NODE_ROWS][NODE_STRIDE];
    for (int row = 0; row < rows + 2 * taps; row += ROW_GROUP) {
        for (int i = 0; i < ROW_GROUP; i++)
            read_cells(cel, (tile->x >> shift) - 1 - taps, (tile->y >> shift) - 1 - taps + row + i,
                       columns + 2 * taps, cells[i]);
        for (int x = 0; x < columns; x += LANES)
            blur_rows(cel, &cells[0][x], WINDOW_WIDTH, 1, &across[row][x]);
    }
    for (int row = 0; row < rows; row += ROW_GROUP)
        for (int x = 0; x < columns; x += LANES)
            blur_rows(cel, &across[row][x], NODE_STRIDE, NODE_STRIDE, &nodes[row][x]);
    Tile corner;
    corner.x = corner.y = 0;
    KERNEL(metaballs_interpolate)
    (&(MetaballBand){.nodes = nodes[0], .stride = NODE_STRIDE, .step_shift = shift}, &corner, blurred);
}

/* A light nearer to the line of sight than this sine has fainter bands. */
static const float FULL_SLANT = 0.3f;
static const float LIGHT_GAIN = 1.5f, SHADOW_GAIN = 1.5f, DARKEST_SHADOW = -0.55f;
/* The highlight lies where the normal leans this far toward the light, within these distances. */
static const float HIGHLIGHT_LEAN = 0.42f, HIGHLIGHT_DEPTH = 0.17f, HIGHLIGHT_BREADTH = 0.22f;

/* With B the blurred silhouette and s the blur's deviation, -s grad B / (B sqrt(2 B)) is the way from the
 * nearby liquid's centre, in units of its radius. It reaches about 1 at the edge of a droplet of any size,
 * and so serves as the normal's x and y. */
static void light_edges(const Cel *cel, const Tile *tile, float *levels, float *highlight)
{
    MetaballTile blurred;
    blur_silhouette(cel, tile, &blurred);
    float gloss = (float)min_double(cel->material->gloss, 2);
    Floats toward_x = splat(0), toward_y = splat(0);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        if (at == 0 || cel->light.is_point) {
            Vectors toward = vectors_splat(cel->light.direction);
            if (cel->light.is_point)
                toward = vectors_normalize(
                    vectors_subtract(vectors_splat(cel->light.position),
                                     (Vectors){tile_x(tile, at), tile_y(tile, at), splat(0)}));
            Floats slant =
                lanes_max(lanes_sqrt(toward.x * toward.x + toward.y * toward.y), splat(FULL_SLANT));
            toward_x = toward.x / slant;
            toward_y = toward.y / slant;
        }
        Floats mass = lanes_max(lanes_load(blurred.value + at), splat(1e-3f));
        Floats scale = -cel->band / (mass * lanes_sqrt(2.0f * mass));
        Floats x = lanes_load(blurred.slope_x + at) * scale, y = lanes_load(blurred.slope_y + at) * scale;
        Floats facing = x * toward_x + y * toward_y, aside = x * toward_y - y * toward_x;
        Floats shade = lanes_select(facing > 0.0f, lanes_min(facing * LIGHT_GAIN, splat(0.95f)),
                                    lanes_max(facing * SHADOW_GAIN, splat(DARKEST_SHADOW)));
        lanes_store(levels + at, shade_level(cel, shade));
        lanes_store(highlight + at, gloss - 1e-3f -
                                        lanes_square((facing - HIGHLIGHT_LEAN) * (1 / HIGHLIGHT_DEPTH)) -
                                        lanes_square(aside * (1 / HIGHLIGHT_BREADTH)));
    }
}

/* `level` may lie between two tones. */
LANES_INLINE Rgba tone_at(const SrgbColor *tones, int count, Floats level)
{
    Rgba color = rgba_splat(tones[0]);
    for (int i = 1; i < count; i++)
        color = rgba_mix(color, rgba_splat(tones[i]), lanes_saturate(level - (float)(i - 1)));
    return color;
}

/* The alpha of the part of the outline that sticks out. */
LANES_INLINE Floats line_at(const Silhouette *outlined, Floats coverage, int at)
{
    return lanes_positive(bytes_load(outlined->coverage + at) - coverage) * (1.0f / UINT8_MAX);
}

static void draw_toon(const Cel *cel, const CelTile *own, const Silhouette *outlined, Tile *tile)
{
    Colors colors = cel->material->tones;
    SrgbColor tones[TONE_LIMIT] = {0};
    for (int i = 0; i < colors.count; i++)
        tones[i] = srgb_premultiplied(colors.items[i]);
    bool near_edge = cel_is_near_edge(cel, tile);
    if (own->shared && !near_edge) {
        for (int at = 0; at < TILE_PIXELS; at += LANES)
            tile_composite(tile, at, rgba_splat(tones[own->level[0] / LEVEL_STEPS]));
        return;
    }
    Plane planes[2];
    float *levels = plane_values(&planes[0]), *highlight = plane_values(&planes[1]);
    if (near_edge) light_edges(cel, tile, levels, highlight);
    int ramp = max_int(colors.count - 1, 1);
    float body = (float)body_tone(colors);
    Floats last_level = splat(0); /* most vectors have the tone of the one before */
    Rgba tone = tone_at(tones, ramp, last_level);
    Rgba ink = rgba_splat(srgb_premultiplied(cel->material->outline.color));
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats coverage = bytes_load(own->silhouette.coverage + at);
        Rgba pixels = rgba_clear();
        if (lanes_any(coverage > 0.0f)) {
            Floats level = bytes_load(own->level + at) * (1.0f / (float)LEVEL_STEPS);
            Floats white = bytes_load(own->foam + at) * (1.0f / UINT8_MAX);
            if (near_edge) {
                level += plane_band(levels, at, cel->antialias) - body;
                white = lanes_max(white, plane_coverage(highlight, at, cel->antialias));
            }
            if (lanes_any(level != last_level)) tone = tone_at(tones, ramp, level);
            last_level = level;
            pixels = rgba_mix(tone, rgba_splat(tones[colors.count - 1]), white);
            pixels = rgba_scale(pixels, coverage * (1.0f / UINT8_MAX));
        }
        if (outlined) pixels = rgba_add(pixels, rgba_scale(ink, line_at(outlined, coverage, at)));
        tile_composite(tile, at, pixels);
    }
}

/* In a pixel that both share, the line lies beside the liquid, so it hides only what there is no room for. */
static void draw_line(const Cel *cel, const CelTile *own, const Silhouette *outlined, Tile *tile)
{
    Rgba ink = rgba_splat(srgb_premultiplied(cel->material->outline.color));
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats coverage = own ? bytes_load(own->silhouette.coverage + at) : splat(0);
        Rgba line = rgba_scale(ink, line_at(outlined, coverage, at)), behind = tile_load(tile, at);
        Floats room = 1.0f - line.alpha;
        Floats kept = lanes_min(room / lanes_max(behind.alpha, splat(1e-6f)), splat(1));
        tile_store(tile, at, rgba_add(line, rgba_scale(behind, lanes_select(coverage > 0.0f, kept, room))));
    }
}

void KERNEL(cel_draw)(const Cel *cel, Tile *tile)
{
    const CelTile *own = cel->tiles[cel_index(cel, tile)];
    const Silhouette *outlined = cel->outlined ? cel->outlined[cel_index(cel, tile)] : NULL;
    if (own && cel->toon)
        draw_toon(cel, own, outlined, tile);
    else if (outlined)
        draw_line(cel, own, outlined, tile);
}
