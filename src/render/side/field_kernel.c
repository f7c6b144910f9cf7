/* Where a water made of particles is, in a tile. Its distance becomes the same field as a spring row's depth
 * does, so it has the same rim, and droplets fuse with it. */
#include "render/side/lanes_strip.h"

/* Fractions of a field's reach. Beyond the first there is only air, and beyond the second no outline. */
static const float ONLY_AIR = 0.999f, NO_OUTLINE = 0.5f;
static const float MIN_POCKET = 0.01f;

static bool has_haze(const LiquidField *field, const Tile *tile)
{
    return (field->pocket && KERNEL(lattice_range)(&field->view, field->pocket, tile).high > MIN_POCKET) ||
           (field->mist && KERNEL(lattice_range)(&field->view, field->mist, tile).high > 0);
}

OccupancyKind KERNEL(field_occupancy)(const SideFrame *frame, const LiquidField *field, const Tile *tile,
                                      bool has_droplets)
{
    Bounds bounds = field->bounds;
    if (!tile_touches(tile, bounds)) return OCCUPANCY_NONE;
    Interval range = KERNEL(lattice_range)(&field->view, field->distance, tile);
    bool reaches_out = has_droplets || frame->pixel * field->reach < 4;
    if (range.high < -field->reach * (reaches_out ? ONLY_AIR : NO_OUTLINE) && !has_haze(field, tile))
        return OCCUPANCY_NONE;
    const ImageShape *picture = &frame->image->shape;
    bool within = bounds.left <= (float)tile->x && bounds.top <= (float)tile->y &&
                  bounds.right >= (float)min_int(tile->x + TILE_WIDTH, picture->width) &&
                  bounds.bottom >= (float)min_int(tile->y + TILE_HEIGHT, picture->height);
    bool deep = within && range.low * FIELD_GROWTH > RIM_FIELD &&
                (!field->cut || KERNEL(lattice_range)(&field->view, field->cut, tile).low > 1);
    return deep ? OCCUPANCY_DEEP : OCCUPANCY_EDGE;
}

static void sample_or_zero(const LiquidField *field, const float *nodes, const Tile *tile, float *values)
{
    if (nodes)
        KERNEL(lattice_sample)(&field->view, nodes, tile, values);
    else
        memset(values, 0, TILE_PIXELS * sizeof *values);
}

static bool has_froth(const LiquidField *field, const Tile *tile)
{
    return field->foam && (KERNEL(lattice_range)(&field->view, field->cloud, tile).high > MIN_CLOUD ||
                           KERNEL(lattice_range)(&field->view, field->foam, tile).high > MIN_FOAM);
}

static void sample_interior(const LiquidField *field, const Tile *tile, Interior *interior)
{
    sample_or_zero(field, field->depth, tile, interior->depth);
    interior->has_froth = has_froth(field, tile);
    if (interior->has_froth) {
        KERNEL(lattice_sample)(&field->view, field->foam, tile, interior->foam);
        KERNEL(lattice_sample)(&field->view, field->cloud, tile, interior->cloud);
    }
    for (int axis = 0; axis < 2 && field->flow[0]; axis++)
        KERNEL(lattice_sample)(&field->view, field->flow[axis], tile, interior->flow[axis]);
}

void KERNEL(field_shape_deep)(const LiquidField *field, const Tile *tile, LiquidTile *liquid)
{
    sample_interior(field, tile, &liquid->interior);
    liquid->interior.has_haze = false;
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        lanes_store(liquid->coverage + at, splat(1));
        lanes_store(liquid->depth_fraction + at,
                    lanes_saturate(lanes_load(liquid->interior.depth + at) * (1 / field->full_depth)));
    }
}

/* No surface is steeper than this. The step within a thin wall is, and must not show as a rim. */
static const float STEEPEST = 3;

LANES_INLINE Strip strip_at(const SideFrame *frame, const LiquidField *field, const MetaballTile *distances,
                            const float *cut, const Tile *tile, int at)
{
    Floats distance = lanes_load(distances->value + at);
    Floats slope_x = lanes_load(distances->slope_x + at), slope_y = lanes_load(distances->slope_y + at);
    Floats steepness = lanes_sqrt(slope_x * slope_x + slope_y * slope_y + 1e-12f);
    Floats room = bounds_inside(field->bounds, tile_x(tile, at), tile_y(tile, at));
    if (cut)
        room = lanes_min(room, lanes_load(cut + at) / field->view.per_pixel +
                                   lanes_keep(lanes_load(cut + at) > 1.0f, splat(1)));
    Floats clip = edge_coverage(room, frame->antialias);
    Ints within = clip > 0.0f, under = distance >= 0.0f;

    Floats band = lanes_positive(1.0f + distance * (1 / field->reach));
    Floats value =
        lanes_select(under, frame->threshold + distance * FIELD_GROWTH, band * band * frame->threshold);
    Floats gain = FIELD_GROWTH * lanes_saturate(2.0f - steepness * (frame->pixel / STEEPEST));
    gain = lanes_keep(within, lanes_select(under, gain, band * (2 * frame->threshold / field->reach)));
    return (Strip){lanes_keep(within, value),
                   slope_x * gain,
                   slope_y * gain,
                   lanes_select(within, distance / steepness, splat(NOWHERE)),
                   lanes_select(within, clip, splat(1)),
                   splat(0)};
}

LANES_INLINE void keep_where(Ints wins, const float *source, float *target)
{
    lanes_store(target, lanes_select(wins, lanes_load(source), lanes_load(target)));
}

static const float MIST_FADE = 30; /* pixels of the scene from the rect's edge */

/* Both end at glass, as the liquid does. */
static void add_haze(const SideFrame *frame, const LiquidField *field, const float *cut, const Tile *tile,
                     Interior *interior)
{
    alignas(64) float pockets[TILE_PIXELS], mists[TILE_PIXELS];
    sample_or_zero(field, field->pocket, tile, pockets);
    sample_or_zero(field, field->mist, tile, mists);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Floats room = bounds_inside(field->bounds, tile_x(tile, at), tile_y(tile, at));
        Floats clip = lanes_keep(
            room > 0.0f, cut ? lanes_saturate(lanes_load(cut + at) / field->view.per_pixel) : splat(1));
        Floats pocket = lanes_positive(lanes_load(pockets + at) - MIN_POCKET) * clip;
        Floats mist = lanes_load(mists + at) * clip * lanes_smoothstep(0, MIST_FADE, room / frame->pixel);
        if (interior->has_haze) {
            pocket = lanes_max(pocket, lanes_load(interior->pocket + at));
            mist = lanes_max(mist, lanes_load(interior->mist + at));
        }
        lanes_store(interior->pocket + at, pocket);
        lanes_store(interior->mist + at, mist);
    }
    interior->has_haze = true;
}

static void add_field(const SideFrame *frame, const LiquidField *field, const Tile *tile, StripTile *strips,
                      Interior *interior)
{
    MetaballTile distances;
    Interior own;
    alignas(64) float cut[TILE_PIXELS];
    KERNEL(lattice_sample_slopes)(&field->view, field->distance, tile, &distances);
    if (field->cut) KERNEL(lattice_sample)(&field->view, field->cut, tile, cut);
    sample_interior(field, tile, &own);
    if (KERNEL(lattice_range)(&field->view, field->distance, tile).low < field->reach &&
        has_haze(field, tile))
        add_haze(frame, field, field->cut ? cut : NULL, tile, interior);
    if (own.has_froth && !interior->has_froth) {
        interior->has_froth = true;
        memset(interior->foam, 0, sizeof interior->foam);
        memset(interior->cloud, 0, sizeof interior->cloud);
    }
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Strip strip = strip_at(frame, field, &distances, field->cut ? cut : NULL, tile, at),
              *joined = &strips->lanes[at / LANES];
        strip.depth_fraction = lanes_saturate(lanes_load(own.depth + at) * (1 / field->full_depth));
        Ints wins = strip.value > joined->value;
        *joined = strip_join(*joined, strip);
        keep_where(wins, own.depth + at, interior->depth + at);
        if (own.has_froth) {
            keep_where(wins, own.foam + at, interior->foam + at);
            keep_where(wins, own.cloud + at, interior->cloud + at);
        }
        for (int axis = 0; axis < 2 && field->flow[0]; axis++)
            keep_where(wins, own.flow[axis] + at, interior->flow[axis] + at);
    }
}

void KERNEL(fields_shape_edge)(const SideFrame *frame, const Layer *layer, bool has_droplets,
                               const Tile *tile, StripTile *strips, LiquidTile *liquid)
{
    Interior *interior = &liquid->interior;
    interior->has_froth = interior->has_haze = false;
    memset(interior->depth, 0, sizeof interior->depth);
    if (frame->pass == PASS_FLOW) memset(interior->flow, 0, sizeof interior->flow);
    for (int i = 0; i < TILE_PIXELS / LANES; i++)
        strips->lanes[i] = (Strip){.inside = splat(NOWHERE), .clip = splat(1)};
    for (NearFields near = fields_near(layer, tile); near.next < near.end; near.next++) {
        const LiquidField *field = &layer->fields[*near.next];
        if (KERNEL(field_occupancy)(frame, field, tile, has_droplets) != OCCUPANCY_NONE)
            add_field(frame, field, tile, strips, interior);
    }
}

/* Specks are summed at every pixel, so the band needs no interpolating. */
void KERNEL(liquid_add_specks)(const MetaballBand *band, const Tile *tile, LiquidTile *liquid)
{
    Interior *interior = &liquid->interior;
    if (!liquid->has_interior || !interior->has_froth) return;
    memset(interior->specks, 0, sizeof interior->specks);
    if (!band->nodes || !band->touched[tile->x / TILE_WIDTH]) return;
    for (int row = 0; row < TILE_HEIGHT; row++)
        memcpy(interior->specks + (ptrdiff_t)row * TILE_WIDTH,
               band->nodes + (ptrdiff_t)(tile->y - band->top + row + 1) * band->stride + tile->x + 1,
               TILE_WIDTH * sizeof(float));
}
