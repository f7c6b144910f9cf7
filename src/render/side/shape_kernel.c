/* Where a liquid is. Droplets and surface add up to one implicit field f, so they share one outline. The
 * signed distance to it, which anti-aliasing needs, is about (f - threshold) / |grad f|. */
#include <stdlib.h>

#include "render/core/lanes_rows.h"
#include "render/side/lanes_strip.h"

/* Steep walls and the bevel reach this far past a surface, measured straight up. */
static float edge_margin(const SideFrame *frame, const Layer *layer)
{
    return 8 + 16 * bevel_offset(frame, layer);
}

static bool water_touches(const SideFrame *frame, const Layer *layer, const Profile *water, const Tile *tile,
                          bool has_droplets)
{
    Bounds bounds = water->rect;
    Interval span = water->spans[tile->x / TILE_WIDTH];
    float margin =
        min_float(edge_margin(frame, layer), 1 + span.high - span.low + 2 * bevel_offset(frame, layer));
    bounds.top = span.low - max_float(has_droplets ? frame->fuse : 0, margin);
    return tile_touches(tile, bounds);
}

static bool lies_deep(const SideFrame *frame, const Layer *layer, const Profile *water, const Tile *tile)
{
    Interval span = water->spans[tile->x / TILE_WIDTH];
    float reach = PROFILE_REACH(max_float(water->rect.top - span.low, 0), frame->pixel);
    const ImageShape *picture = &frame->image->shape;
    return (float)tile->y >= span.high + max_float(reach, edge_margin(frame, layer)) &&
           water->rect.left <= (float)tile->x &&
           water->rect.right >= (float)min_int(tile->x + TILE_WIDTH, picture->width) &&
           water->rect.bottom >= (float)min_int(tile->y + TILE_HEIGHT, picture->height);
}

static bool touches_spill(const Layer *layer, const Tile *tile)
{
    for (int i = 0; i < layer->spill_count; i++)
        if (tile_touches(tile, layer->spills[i])) return true;
    return false;
}

static void erase_spills(const Layer *layer, const Tile *tile, MetaballTile *field)
{
    for (int i = 0; i < layer->spill_count; i++)
        for (int at = 0; at < TILE_PIXELS && tile_touches(tile, layer->spills[i]); at += LANES) {
            Ints outside = bounds_inside(layer->spills[i], tile_x(tile, at), tile_y(tile, at)) <= 0.0f;
            lanes_store(field->value + at, lanes_keep(outside, lanes_load(field->value + at)));
            lanes_store(field->slope_x + at, lanes_keep(outside, lanes_load(field->slope_x + at)));
            lanes_store(field->slope_y + at, lanes_keep(outside, lanes_load(field->slope_y + at)));
        }
}

Occupancy KERNEL(liquid_occupancy)(const SideFrame *frame, const Layer *layer, const MetaballBand *band,
                                   const Tile *tile)
{
    Interval field = KERNEL(metaballs_range)(band, tile);
    Occupancy occupancy = {.kind = OCCUPANCY_EDGE, .has_droplets = field.high > 0};
    int waters = 0;
    for (const Profile *water = layer->waters; water < layer->waters + layer->water_count; water++)
        if (water_touches(frame, layer, water, tile, occupancy.has_droplets)) {
            occupancy.water = water;
            waters++;
        }
    bool deep = waters == 1 && lies_deep(frame, layer, occupancy.water, tile);
    for (NearFields near = fields_near(layer, tile); near.next < near.end; near.next++) {
        const LiquidField *own = &layer->fields[*near.next];
        OccupancyKind kind = KERNEL(field_occupancy)(frame, own, tile, occupancy.has_droplets);
        if (kind == OCCUPANCY_NONE) continue;
        occupancy.field = own;
        deep = kind == OCCUPANCY_DEEP;
        waters++;
    }
    /* Interpolation can overshoot the nodes' range, and a bevel lies a little outside the threshold. */
    if (waters == 0 && field.high < 0.5f * frame->threshold) occupancy.kind = OCCUPANCY_NONE;
    if (waters == 0 && field.low - 0.3f * (field.high - field.low) > frame->threshold + RIM_FIELD &&
        !touches_spill(layer, tile))
        occupancy.kind = OCCUPANCY_DENSE;
    if (waters == 1 && deep) occupancy.kind = OCCUPANCY_DEEP;
    return occupancy;
}

/* Whether the water's rect cuts nothing from the tile. */
static bool is_uncut(const Profile *water, const Tile *tile)
{
    return water->rect.left <= (float)tile->x && water->rect.right >= (float)(tile->x + TILE_WIDTH) &&
           water->rect.bottom >= (float)(tile->y + TILE_HEIGHT);
}

/* `at` is in the tile's first row. */
LANES_INLINE Strip strip_at(const SideFrame *frame, const Profile *water, bool uncut, const Tile *tile,
                            int at, Floats y)
{
    Bounds rect = water->rect;
    int column = tile_column(tile, at);
    Floats x = tile_x(tile, at), slope = lanes_load(water->slope + column);
    Floats surface = lanes_load(water->surface + column), depth = y - surface, rise = rect.top - surface;
    Ints under = depth >= 0.0f;

    /* The band is the threshold at the surface, so with no droplet near, the outline is the surface. */
    float per_fuse = 1 / max_float(frame->fuse, 1e-3f),
          growth = 2 * (float)DEFAULT_THRESHOLD / (RIM_DEPTH * frame->pixel);
    Floats band = lanes_positive(1.0f + depth * per_fuse);
    Floats value = lanes_select(under, frame->threshold + depth * growth, band * band * frame->threshold);
    Floats downward = lanes_select(under, splat(growth), band * (2 * frame->threshold * per_fuse));
    Floats inside = depth / lanes_sqrt(1.0f + slope * slope);

    /* Colours follow the surface near it and lie level below, so no wave drags a streak to the floor. */
    Floats follows = 1.0f - lanes_smoothstep(0, 1, depth / PROFILE_REACH(lanes_positive(rise), frame->pixel));
    Floats depth_fraction =
        lanes_keep(under, lanes_saturate((y - rect.top + rise * follows) * (1 / (rect.bottom - rect.top))));
    if (uncut) return (Strip){value, -downward * slope, downward, inside, splat(1), depth_fraction};

    Floats clip = edge_coverage(lanes_min(x - rect.left, rect.right - x), frame->antialias) *
                  edge_coverage(rect.bottom - y, frame->antialias);
    Ints within = clip > 0.0f;
    downward = lanes_keep(within, downward);
    return (Strip){lanes_keep(within, value),
                   -downward * slope,
                   downward,
                   lanes_select(within, inside, splat(NOWHERE)),
                   lanes_select(within, clip, splat(1)),
                   lanes_keep(within, depth_fraction)};
}

LANES_INLINE Strip add_droplets(const SideFrame *frame, Strip strip, int at, LiquidTile *liquid)
{
    Floats droplets = lanes_load(liquid->field.value + at);
    if (liquid->has_tints)
        lanes_store(liquid->in_air + at,
                    1.0f - lanes_smoothstep(0.3f, 1, strip.value * (1 / frame->threshold)));
    strip.value += droplets;
    strip.slope_x += lanes_load(liquid->field.slope_x + at);
    strip.slope_y += lanes_load(liquid->field.slope_y + at);
    Floats steepness = lanes_sqrt(strip.slope_x * strip.slope_x + strip.slope_y * strip.slope_y + 1e-12f);
    strip.inside = lanes_max(strip.inside, (strip.value - frame->threshold) / steepness);
    strip.clip = lanes_select(droplets > frame->threshold, splat(1), strip.clip);
    return strip;
}

/* It goes down the columns, so that what depends on a column alone is worked out once. */
LANES_INLINE void shape_edge_among(const SideFrame *frame, const Layer *layer, const Profile *const *waters,
                                   int water_count, bool uncut, const StripTile *fields, bool has_droplets,
                                   const Tile *tile, LiquidTile *restrict liquid)
{
    MetaballTile *field = &liquid->field;
    /* A bevel's copy lies at most the square root of two offsets out. */
    float overhang =
        0.5f + (layer->material->shading == SHADING_BEVEL ? 1.5f * bevel_offset(frame, layer) : 0);
    int shown = 0;
    for (int x = 0; x < TILE_WIDTH; x += LANES) {
        Floats y = tile_y(tile, x);
        for (int at = x; at < x + TILE_PIXELS; at += TILE_WIDTH, y += 1.0f) {
            Strip strip = {.inside = splat(NOWHERE), .clip = splat(1)};
            if (water_count) strip = strip_at(frame, waters[0], uncut, tile, x, y);
            for (int i = 1; i < water_count; i++)
                strip = strip_join(strip, strip_at(frame, waters[i], false, tile, x, y));
            if (fields)
                strip =
                    water_count ? strip_join(strip, fields->lanes[at / LANES]) : fields->lanes[at / LANES];
            if (has_droplets) strip = add_droplets(frame, strip, at, liquid);
            /* Droplets alone leave the field as it is. */
            if (water_count || fields || !has_droplets) {
                lanes_store(field->value + at, strip.value);
                lanes_store(field->slope_x + at, strip.slope_x);
                lanes_store(field->slope_y + at, strip.slope_y);
            }
            lanes_store(liquid->inside + at, strip.inside);
            lanes_store(liquid->clip + at, strip.clip);
            lanes_store(liquid->depth_fraction + at, strip.depth_fraction);
            lanes_store(liquid->coverage + at, edge_coverage(strip.inside, frame->antialias) * strip.clip);
            liquid->shown.at[shown] = (uint16_t)at;
            shown += lanes_any(strip.inside > -overhang);
        }
    }
    liquid->shown.count = shown;
}

/* The usual cases each get a loop of their own. Inlining would lose the `restrict`. */
static __attribute__((noinline)) void shape_edge(const SideFrame *frame, const Layer *layer,
                                                 const Profile *const *waters, int water_count,
                                                 const StripTile *fields, bool has_droplets, const Tile *tile,
                                                 LiquidTile *restrict liquid)
{
    bool lone = !fields && water_count == 1, uncut = lone && is_uncut(waters[0], tile);
    if (!fields && water_count == 0 && has_droplets)
        shape_edge_among(frame, layer, waters, 0, false, NULL, true, tile, liquid);
    else if (uncut && !has_droplets)
        shape_edge_among(frame, layer, waters, 1, true, NULL, false, tile, liquid);
    else if (uncut)
        shape_edge_among(frame, layer, waters, 1, true, NULL, true, tile, liquid);
    else if (lone && !has_droplets)
        shape_edge_among(frame, layer, waters, 1, false, NULL, false, tile, liquid);
    else
        shape_edge_among(frame, layer, waters, water_count, false, fields, has_droplets, tile, liquid);
}

static void shape_interior(const Profile *water, const Tile *tile, LiquidTile *restrict liquid)
{
    float top = water ? water->rect.top : 0, per_depth = water ? 1 / (water->rect.bottom - top) : 0;
    for (int first = 0; first < TILE_PIXELS; first += TILE_WIDTH) {
        Floats depth_fraction = lanes_saturate((tile_y(tile, first) - top) * per_depth);
        FOR_TILE_ROW (x) {
            lanes_store(liquid->coverage + first + x, splat(1));
            lanes_store(liquid->depth_fraction + first + x, depth_fraction);
        }
    }
}

void KERNEL(liquid_shape)(const SideFrame *frame, const Layer *layer, const MetaballBand *band,
                          Occupancy occupancy, const Tile *tile, LiquidTile *liquid)
{
    liquid->water = occupancy.water;
    liquid->has_rim = occupancy.kind == OCCUPANCY_EDGE;
    liquid->has_interior = occupancy.field != NULL;
    liquid->has_tints = layer->droplets.tints && occupancy.has_droplets && occupancy.kind != OCCUPANCY_DEEP;
    if (!liquid->has_rim) {
        liquid->shown.count = TILE_PIXELS / LANES;
        for (int i = 0; i < TILE_PIXELS / LANES; i++)
            liquid->shown.at[i] = (uint16_t)(i * LANES);
        if (liquid->has_tints) KERNEL(metaballs_tint)(&layer->droplets, NULL, tile, &liquid->tints);
        if (occupancy.field)
            KERNEL(field_shape_deep)(occupancy.field, tile, liquid);
        else
            shape_interior(occupancy.water, tile, liquid);
        return;
    }
    const Profile *only, **waters = layer->water_count > 1
                                        ? memory_allocate((size_t)layer->water_count, sizeof(const Profile *))
                                        : &only;
    int count = 0;
    for (int i = 0; i < layer->water_count; i++)
        if (water_touches(frame, layer, &layer->waters[i], tile, occupancy.has_droplets))
            waters[count++] = &layer->waters[i];
    if (occupancy.has_droplets) {
        KERNEL(metaballs_interpolate)(band, tile, &liquid->field);
        erase_spills(layer, tile, &liquid->field);
    }
    StripTile fields;
    if (occupancy.field)
        KERNEL(fields_shape_edge)(frame, layer, occupancy.has_droplets, tile, &fields, liquid);
    shape_edge(frame, layer, waters, count, occupancy.field ? &fields : NULL, occupancy.has_droplets, tile,
               liquid);
    if (liquid->has_tints) KERNEL(metaballs_tint)(&layer->droplets, liquid->in_air, tile, &liquid->tints);
    if (waters != &only) free(waters);
}
