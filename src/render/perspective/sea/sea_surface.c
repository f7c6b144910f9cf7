#include "render/perspective/sea/sea_surface.h"

#include "base/math/random.h"

static const float MIN_WAKE = 1e-5f; /* metres, or of full foam */
/* Where copies of the tile blend, a crest may be this many times its highest. */
static const float BLEND_OVERSHOOT = 1.3f;

static CellField repeating(CellField layout, const float *values)
{
    layout.values = values;
    layout.wraps_x = layout.wraps_y = true;
    return layout;
}

/* `whole` less `part`, with no values where they are the same. */
static CellField excess(CellField whole, const float *part, Arena *arena)
{
    if (!whole.values || !part) return whole;
    size_t cells = (size_t)whole.columns * (size_t)whole.rows;
    float *values = arena_adopt(arena, memory_allocate(cells, sizeof *values));
    bool differs = false;
    for (size_t cell = 0; cell < cells; cell++) {
        values[cell] = whole.values[cell] - part[cell];
        differs |= fabsf(values[cell]) > MIN_WAKE;
    }
    whole.values = differs ? values : NULL;
    return whole;
}

/* Between walls the tile's calm borders must stay beside them. */
static float scatter_of(const Water *water, Side side, Side opposite, double length)
{
    return water->edges[side] == EDGE_WALL || water->edges[opposite] == EDGE_WALL ? 0 : (float)length;
}

SeaSurface sea_surface_create(const Scene *scene, const WaterFields *fields, const Surface *surface,
                              ThreadPool *pool, Arena *arena)
{
    const Water *water = fields->constants->settings;
    const float *whitecaps = fields->foam.values ? surface->whitecaps : NULL;
    SeaFields waves = {repeating(fields->height, surface->sea_height),
                       repeating(fields->height, surface->shift_x),
                       repeating(fields->height, surface->shift_y), repeating(fields->height, whitecaps)};
    Interval range = cell_field_range(waves.height);
    float peak = BLEND_OVERSHOOT * max_float(max_float(range.high, -range.low), MIN_WAKE);
    SeaTile tile = sea_tile_create(&waves, peak, pool, arena);
    int coarsest_foam = (int)(*mip_texture_row(&tile.heights.texture, 0, 0) >> 16) - SLOPE_ZERO;
    return (SeaSurface){.tile = tile,
                        .whiteness = (float)coarsest_foam / (float)SLOPE_UNIT,
                        .heights = {-peak, peak},
                        .wakes = excess(fields->height, surface->sea_height, arena),
                        .wake_foam = excess(fields->foam, whitecaps, arena),
                        .seed = (uint32_t)random_key((uint64_t)scene->seed, "sea patches"),
                        .scatter_x = scatter_of(water, SIDE_LEFT, SIDE_RIGHT, water->rect.width),
                        .scatter_y = scatter_of(water, SIDE_TOP, SIDE_BOTTOM, water->rect.height)};
}

RippleMaps ripple_maps_create(const Ripples *ripples, ThreadPool *pool, Arena *arena)
{
    RippleMaps maps = {.ripples = ripples};
    for (int i = 0; i < ripples->count; i++)
        maps.cascades[i] =
            slope_mipmap_of_slopes(ripples->cascades[i].slope_x, ripples->cascades[i].slope_y, pool, arena);
    return maps;
}
