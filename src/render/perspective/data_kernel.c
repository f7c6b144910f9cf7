/* The perspective view's data passes: what the top view would show at the point where each pixel's ray
 * hits water. */
#include "render/common3d/lanes_pass_value.h"
#include "render/perspective/geometry/lanes_sea_hit.h"
#include "render/perspective/shading/lanes_splashes.h"
#include "render/texture/lanes_cell_field.h"
#include "render/water/lanes_caustics.h"

static PassValue sea_pass_value(const PerspectiveWater *water, Pass pass, const Rays *rays)
{
    Vectors position = ray_at(rays, rays->limit);
    SeaHit sea;
    KERNEL(sea_hit_at)(water, &position, &rays->direction, ray_width_at(rays, rays->limit), &sea);
    if (pass == PASS_NORMAL) return (PassValue){.first = sea.slope.x, .second = sea.slope.y};
    if (pass == PASS_FOAM) return (PassValue){.first = lanes_saturate(sea.waves.foam)};
    if (pass == PASS_DISPLACEMENT)
        return (PassValue){position.x - sea.waves.x, position.y - sea.waves.y,
                           position.z - water->placement->level};
    Floats kept = wake_fade(&water->sea, sea.waves.x, sea.waves.y); /* the flow is known only in the rect */
    return (PassValue){.first = field_at(&water->fields.flow_x, sea.waves.x, sea.waves.y) * kept,
                       .second = field_at(&water->fields.flow_y, sea.waves.x, sea.waves.y) * kept};
}

static PassValue pass_value_at(const PerspectiveWater *water, Pass pass, const Rays *rays)
{
    const WaterFields *fields = &water->fields;
    if (fields->constants->is_sea && (pass == PASS_NORMAL || pass == PASS_FOAM || pass == PASS_DISPLACEMENT ||
                                      (pass == PASS_FLOW && fields->flow_x.values)))
        return sea_pass_value(water, pass, rays);
    Vectors position = ray_at(rays, rays->limit);
    if (pass == PASS_NORMAL) {
        SlopeMoments slope = KERNEL(surface_slope)(water, &position, ray_width_at(rays, rays->limit));
        return (PassValue){.first = slope.x, .second = slope.y};
    }
    if (pass == PASS_HEIGHT) return (PassValue){.first = position.z - water->placement->level};
    if (pass == PASS_DISPLACEMENT)
        return (PassValue){splat(0), splat(0), position.z - water->placement->level};
    if (pass == PASS_CAUSTICS)
        return (PassValue){.first = caustics_at(&water->caustics, position.x, position.y)};
    if (pass == PASS_FLOW && fields->flow_x.values)
        return (PassValue){.first = field_at(&fields->flow_x, position.x, position.y),
                           .second = field_at(&fields->flow_y, position.x, position.y)};
    if (pass == PASS_FOAM && fields->foam.values)
        return (PassValue){.first = field_at(&fields->foam, position.x, position.y)};
    return (PassValue){.first = splat(pass == PASS_MASK ? 1 : 0)};
}

static PassValue pass_value_seen(const PerspectiveFrame *frame, const PrimaryRays *primary, int v)
{
    Pass pass = frame->request->pass;
    PassValue value = {0};
    for (int i = 0; i < frame->water_count; i++) {
        const PerspectiveWater *water = &frame->waters[i];
        if (pass == PASS_HEIGHT && frame->view->resources.scene->export.terrain &&
            request_shows(frame->request, i))
            value.first = lanes_select(
                (primary->water[v] == i) & (primary->hits[v].surface != SURFACE_SKY),
                ray_at(&primary->rays[v], primary->rays[v].limit).z - water->placement->level, value.first);
        Ints mine = (primary->water[v] == i) & (primary->hits[v].surface == SURFACE_WATER);
        if (water->fields.has_land) {
            Vectors position = ray_at(&primary->rays[v], primary->rays[v].limit);
            mine &= field_at(&water->fields.depth, position.x, position.y) > 0.0f;
        }
        if (pass == PASS_MASK)
            mine |= (primary->water[v] == i) &
                    (primary->immersed[v] | (primary->hits[v].surface == SURFACE_SIDE));
        if (!lanes_any(mine) || !request_shows(frame->request, i)) continue;
        PassValue own = pass_value_at(water, pass, &primary->rays[v]);
        value = pass_value_select(mine, own, value);
    }
    return value;
}

/* What stands in front of the water is held out of the mask, unless the lens is under water. */
static void store_water_values(const PerspectiveFrame *frame, const PrimaryRays *primary,
                               const PrimitiveHits *hits, Tile *tile)
{
    for (int v = 0; v < TILE_VECTORS; v++) {
        PassValue value = pass_value_seen(frame, primary, v);
        if (hits) value.first *= 1.0f - lanes_keep(~primary->immersed[v], hits[v].albedo.alpha);
        tile_store_pass_value(tile, v * LANES, frame->request->pass, value,
                              &frame->view->resources.scene->export);
    }
}

void KERNEL(perspective_data_band)(void *perspective_frame, size_t band)
{
    const PerspectiveFrame *frame = perspective_frame;
    const RenderRequest *request = frame->request;
    MetaballBand *bands = KERNEL(spray_begin_band)(&frame->spray, (int)band);
    PrimaryRays primary;
    Tile tile;
    memset(primary.active, true, sizeof primary.active);
    for (tile_first_in_band(&tile, band); tile_is_in_band(&tile, band, request->image->shape);
         tile_next(&tile, request->image->shape)) {
        KERNEL(primary_rays_trace)(frame, &(RasterTile){.x = tile.x, .y = tile.y}, &primary);
        PrimitiveHits hits[TILE_VECTORS];
        bool any_hit = (request->pass == PASS_MASK || pass_is_geometric(request->pass)) &&
                       KERNEL(objects_intersect_tile)(frame->objects, primary.rays, hits);
        if (pass_is_geometric(request->pass))
            KERNEL(perspective_depth_tile)(frame, &primary, any_hit ? hits : NULL, &tile);
        else
            store_water_values(frame, &primary, any_hit ? hits : NULL, &tile);
        if (request->pass == PASS_MASK && frame->splashes.count)
            KERNEL(splashes_add_to_mask)(frame, &primary, &tile);
        if (request->pass == PASS_MASK) KERNEL(spray_add_to_mask)(&frame->spray, bands, &tile);
        KERNEL(tile_write)(&tile, request->image);
    }
    spray_end_band(&frame->spray, bands);
}
