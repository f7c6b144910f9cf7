/* Rasterises a tile's triangles with exact integer edge functions (Pineda, "A Parallel Algorithm for
 * Polygon Rasterization", 1988) and a depth test on 1 / z. For the edge from a to b:
 *     E(p) = (a.y - b.y) (p.x - a.x) + (b.x - a.x) (p.y - a.y)
 * A sample is inside where all three are positive. */
#include "base/simd/lanes.h"
#include "render/raster/triangles.h"

enum { PREFETCH_AHEAD = 8 }; /* triangles */

/* at_origin + per_x * column + per_y * row is not negative on the inner side, in the tile's pixels. */
typedef struct {
    int32_t at_origin, per_x, per_y;
} EdgeFunction;

/* The tile's first sample, in subpixels. */
typedef struct {
    int32_t x, y;
} Origin;

LANES_INLINE EdgeFunction edge_create(const RasterTriangle *triangle, int from, int to, Origin origin)
{
    /* A tile adds less than this, so a value beyond it keeps its sign. */
    const int64_t far = 1 << 30;
    int32_t per_x = triangle->y[from] - triangle->y[to], per_y = triangle->x[to] - triangle->x[from];
    /* The top-left rule: a sample on an edge belongs to the triangle to its right, or below it. */
    bool owns_ties = (per_x > 0) | ((per_x == 0) & (per_y > 0));
    int64_t exact =
        (int64_t)per_x * (origin.x - triangle->x[from]) + (int64_t)per_y * (origin.y - triangle->y[from]);
    /* Samples lie whole pixels apart, so dropping the low bits changes no sign. */
    int64_t value = (exact - !owns_ties) >> SUBPIXEL_BITS;
    value = value < -far ? -far : value;
    return (EdgeFunction){(int32_t)(value > far ? far : value), per_x, per_y};
}

LANES_INLINE Ints edge_at(EdgeFunction edge, Ints columns, int row)
{
    return edge.at_origin + edge.per_y * row + edge.per_x * columns;
}

static Floats edges_distance(const EdgeFunction edges[3], unsigned inner_edges, Ints columns, int row)
{
    Floats nearest = splat(1e6F);
    for (int i = 0; i < 3; i++) {
        if (inner_edges >> i & 1) continue;
        float x = (float)edges[i].per_x, y = (float)edges[i].per_y;
        nearest = lanes_min(nearest, lanes_to_floats(edge_at(edges[i], columns, row)) / sqrtf(x * x + y * y));
    }
    return nearest;
}

/* Drops the rows at either end that want none of the columns. */
LANES_INLINE PixelSpan rows_wanted(const uint32_t *wanted, PixelSpan rows, PixelSpan columns)
{
    _Static_assert(TILE_WIDTH == 32, "a row fills a word");
    uint32_t spanned = UINT32_MAX << columns.first & UINT32_MAX >> (TILE_WIDTH - 1 - columns.last);
    while (rows.first <= rows.last && !(wanted[rows.first] & spanned))
        rows.first++;
    while (rows.first < rows.last && !(wanted[rows.last] & spanned))
        rows.last--;
    return rows;
}

LANES_INLINE void triangle_draw(const RasterTriangle *triangle, Origin origin, const uint32_t *wanted,
                                int32_t tag, bool wireframe, VisibilityBuffer *visibility)
{
    PixelSpan rows = pixel_span_within(pixels_spanned(triangle->y, origin.y, origin.y), 0, TILE_HEIGHT);
    PixelSpan columns = pixel_span_within(pixels_spanned(triangle->x, origin.x, origin.x), 0, TILE_WIDTH);
    if (columns.first > columns.last) return;
    if (wanted) rows = rows_wanted(wanted, rows, columns);
    if (rows.first > rows.last) return;
    const EdgeFunction edges[3] = {edge_create(triangle, 0, 1, origin), edge_create(triangle, 1, 2, origin),
                                   edge_create(triangle, 2, 0, origin)};
    /* Each row starts from a double near the triangle, which leaves floats little to cancel. */
    double at_corner = triangle->at_origin +
                       triangle->per_x * (origin.x * (1.0 / (double)SUBPIXELS) + columns.first) +
                       triangle->per_y * (origin.y * (1.0 / (double)SUBPIXELS) + rows.first);
    Floats min_inv_depth = splat(triangle->min_inv_depth), max_inv_depth = splat(triangle->max_inv_depth);

    for (int next = columns.first; next <= columns.last; next += LANES) {
        int column = min_int(next, TILE_WIDTH - LANES);
        Ints lanes = lanes_count_from(column);
        Ints a = edge_at(edges[0], lanes, rows.first), b = edge_at(edges[1], lanes, rows.first),
             c = edge_at(edges[2], lanes, rows.first);
        Floats across = lanes_to_floats(lanes - columns.first) * (float)triangle->per_x;
        double at_row = at_corner;
        for (int row = rows.first; row <= rows.last; row++) {
            int at = row * TILE_WIDTH + column;
            Floats inv_depth = lanes_min(lanes_max(across + (float)at_row, min_inv_depth), max_inv_depth);
            Floats before = lanes_load(visibility->inv_depth + at);
            Ints wins = ((a | b | c) >= 0) & (inv_depth > before);
            lanes_store(visibility->inv_depth + at, lanes_select(wins, inv_depth, before));
            lanes_store_ints(visibility->tag + at,
                             lanes_select_ints(wins, splat_int(tag), lanes_load_ints(visibility->tag + at)));
            if (wireframe)
                lanes_store(visibility->from_edge + at,
                            lanes_select(wins, edges_distance(edges, triangle->inner_edges, lanes, row),
                                         lanes_load(visibility->from_edge + at)));
            a += edges[0].per_y;
            b += edges[1].per_y;
            c += edges[2].per_y;
            at_row += triangle->per_y;
        }
    }
}

void KERNEL(height_mesh_rasterise)(const HeightMesh *mesh, const RasterTile *tile, int32_t tag,
                                   VisibilityBuffer *visibility)
{
    if (tile->x >= mesh->width || tile->y >= mesh->height) return;
    const TriangleBins *band = &mesh->bands[tile->y / BAND_HEIGHT];
    int index = tile->y % BAND_HEIGHT / TILE_HEIGHT * mesh->tile_columns + tile->x / TILE_WIDTH;
    Origin origin = {tile->x * SUBPIXELS + (int)((0.5F + tile->offset_x) * (float)SUBPIXELS),
                     tile->y * SUBPIXELS + (int)((0.5F + tile->offset_y) * (float)SUBPIXELS)};
    size_t band_end = band->starts[BAND_TILE_ROWS * mesh->tile_columns];
    for (size_t i = band->starts[index], end = band->starts[index + 1]; i < end; i++) {
        if (i + PREFETCH_AHEAD < band_end) {
            __builtin_prefetch(band->triangles[i + PREFETCH_AHEAD]);
            __builtin_prefetch(&band->triangles[i + PREFETCH_AHEAD]->inner_edges);
        }
        if (tile->wireframe)
            triangle_draw(band->triangles[i], origin, tile->wanted, tag, true, visibility);
        else
            triangle_draw(band->triangles[i], origin, tile->wanted, tag, false, visibility);
    }
}
