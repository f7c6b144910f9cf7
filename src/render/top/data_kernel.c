/* The top view's data passes. Outside the water they show a level surface at rest, with no light. */
#include "render/common3d/lanes_pass_value.h"
#include "render/top/lanes_top.h"
#include "render/water/lanes_caustics.h"

/* A face that the shift folds over is kept upright. */
static const float MIN_AREA = 0.05f;

/* The slopes of (x + shift_x, y + shift_y, height), from the cross product of its two tangents. */
LANES_INLINE PassValue shifted_slopes(const SplineTile *height, const SplineTile shifts[2], int at)
{
    Floats h_x = lanes_load(height->slope_x + at), h_y = lanes_load(height->slope_y + at);
    Floats x_x = 1.0f + lanes_load(shifts[0].slope_x + at), x_y = lanes_load(shifts[0].slope_y + at);
    Floats y_x = lanes_load(shifts[1].slope_x + at), y_y = 1.0f + lanes_load(shifts[1].slope_y + at);
    Floats area = lanes_max(x_x * y_y - x_y * y_x, splat(MIN_AREA));
    return (PassValue){.first = (h_x * y_y - h_y * y_x) / area, .second = (h_y * x_x - h_x * x_y) / area};
}

LANES_INLINE PassValue pass_value_at(const TopFrame *frame, const TopWater *water, const SurfaceTile *sampled,
                                     const SplineTile *values, const Tile *tile, int at)
{
    PixelMapping mapping = mapping_of(frame);
    switch (frame->request->pass) {
    case PASS_NORMAL:
        if (water->shift_x.field.values) return shifted_slopes(&sampled->surface, values, at);
        return (PassValue){.first = lanes_load(sampled->surface.slope_x + at),
                           .second = lanes_load(sampled->surface.slope_y + at)};
    case PASS_DISPLACEMENT:
        return (PassValue){lanes_load(values[0].value + at), lanes_load(values[1].value + at),
                           lanes_load(sampled->surface.value + at)};
    case PASS_HEIGHT: return (PassValue){.first = lanes_load(sampled->surface.value + at)};
    case PASS_FLOW:
        return (PassValue){.first = lanes_load(values[0].value + at),
                           .second = lanes_load(values[1].value + at)};
    case PASS_FOAM: return (PassValue){.first = lanes_load(values[0].value + at)};
    case PASS_CAUSTICS:
        return (PassValue){
            .first = caustics_at(&water->caustics, world_x(mapping, tile, at), world_y(mapping, tile, at))};
    default: return (PassValue){.first = splat(1)};
    }
}

/* The bed, where it stands above the surface or has no water on it. */
static void add_terrain(PixelMapping mapping, const TopWater *water, const SurfaceTile *sampled,
                        const Tile *tile, PassValue *data)
{
    float level = (float)water->fields.constants->settings->level;
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats bed = lanes_load(sampled->bed.value + at) - level;
        Ints wet = outline_coverage(mapping, water, tile, at) * wet_coverage(mapping, sampled, at) >= 0.5f;
        Floats height = lanes_select(wet, lanes_max(lanes_load(sampled->surface.value + at), bed), bed);
        Ints within = bounds_inside(water->bounds, tile_x(tile, at), tile_y(tile, at)) >= 0.0f;
        data[at / LANES].first = lanes_select(within, height, data[at / LANES].first);
    }
}

static void add_water(const TopFrame *frame, const TopWater *water, const Tile *tile, PassValue *data)
{
    PixelMapping mapping = mapping_of(frame);
    SurfaceTile sampled;
    bool all_wet =
        water->fields.for_mesh && !top_water_may_be_dry(water) && frame->request->pass != PASS_HEIGHT;
    KERNEL(surface_sample_tile)
    (&water->sampler, tile->x, tile->y, all_wet ? SPLINE_VALUE : SPLINE_SLOPES, &sampled);
    SplineTile values[2];
    Pass pass = frame->request->pass;
    if (pass == PASS_HEIGHT && frame->resources->scene->export.terrain) {
        add_terrain(mapping, water, &sampled, tile, data);
        return;
    }
    if (pass == PASS_FOAM) sample_values(frame, &water->foam, tile, &values[0]);
    if (pass == PASS_FLOW) {
        sample_values(frame, &water->flow_x, tile, &values[0]);
        sample_values(frame, &water->flow_y, tile, &values[1]);
    }
    if (pass == PASS_DISPLACEMENT || water->shift_x.field.values) {
        SplineOrder order = pass == PASS_NORMAL ? SPLINE_SLOPES : SPLINE_VALUE;
        KERNEL(spline_sample)(&water->shift_x, &frame->request->view, tile->x, tile->y, order, &values[0]);
        KERNEL(spline_sample)(&water->shift_y, &frame->request->view, tile->x, tile->y, order, &values[1]);
    }
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats coverage = outline_coverage(mapping, water, tile, at);
        if (!all_wet) coverage *= wet_coverage(mapping, &sampled, at);
        if (pass != PASS_MASK)
            coverage = lanes_keep(coverage >= 0.5f, splat(1)); /* half a height is no height */
        PassValue own = pass_value_at(frame, water, &sampled, values, tile, at), *value = &data[at / LANES];
        *value = (PassValue){lanes_mix(value->first, own.first, coverage),
                             lanes_mix(value->second, own.second, coverage),
                             lanes_mix(value->third, own.third, coverage)};
    }
}

static void draw_tile(const TopFrame *frame, const MetaballBand *bands, Tile *tile)
{
    if (pass_is_geometric(frame->request->pass)) {
        KERNEL(top_depth_tile)(frame, tile);
        return;
    }
    PassValue data[TILE_PIXELS / LANES] = {0};
    for (int i = 0; i < frame->water_count; i++)
        if (tile_touches(tile, frame->waters[i].bounds)) add_water(frame, &frame->waters[i], tile, data);
    StencilTile stencil;
    bool clipped = KERNEL(stencil_measure)(&frame->stencil, tile, &stencil);
    for (int at = 0; clipped && frame->request->pass != PASS_MASK && at < TILE_PIXELS; at += LANES) {
        Ints shown = lanes_load(stencil.shown + at) >= 0.5f;
        data[at / LANES] = pass_value_select(shown, data[at / LANES], (PassValue){0});
    }
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        tile_store_pass_value(tile, at, frame->request->pass, data[at / LANES],
                              &frame->resources->scene->export);
    if (frame->request->pass != PASS_MASK) return;
    KERNEL(top_hold_out_objects)(frame, tile);
    KERNEL(spray_add_to_mask)(&frame->spray, bands, tile);
    if (clipped) KERNEL(stencil_scale)(&stencil, tile->red);
}

static void draw_and_write(const TopFrame *frame, const MetaballBand *bands, Tile *tile)
{
    draw_tile(frame, bands, tile);
    KERNEL(tile_write)(tile, frame->request->image);
}

void KERNEL(top_draw_data)(void *top_frame, size_t band) { draw_band(top_frame, band, draw_and_write); }
