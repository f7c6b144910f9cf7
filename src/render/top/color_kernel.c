/* Stacks what a tile of the top view shows: ground, waters, primitives, then spray and the background. */
#include "render/backdrop/lanes_artwork.h"
#include "render/common3d/lanes_ground.h"
#include "render/lighting/lanes_lights.h"
#include "render/objects/lanes_primitives.h"
#include "render/shadows/lanes_lit_objects.h"
#include "render/texture/lanes_cell_field.h"
#include "render/texture/lanes_tiled_material.h"
#include "render/top/lanes_top.h"

static bool fills_tile(const TopWater *water, const Tile *tile, const Viewport *view)
{
    const CellField *shore = &water->fields.constants->shore;
    double x = view->left + (tile->x + 0.5 * (double)TILE_WIDTH) / view->scale,
           y = view->top + (tile->y + 0.5 * (double)TILE_HEIGHT) / view->scale;
    if (shore->values &&
        field_at(shore, splat((float)x), splat((float)y))[0] * view->scale < (double)TILE_WIDTH)
        return false;
    return water->bounds.left <= (float)tile->x && water->bounds.top <= (float)tile->y &&
           water->bounds.right >= (float)min_int(tile->x + TILE_WIDTH, view->width) &&
           water->bounds.bottom >= (float)min_int(tile->y + TILE_HEIGHT, view->height);
}

static Rgb add_outer_ground(const WaterSet *waters, Rgb albedo, Vectors position, Waterside side, float pixel)
{
    Floats beyond = waters->paved ? edge_coverage(within_patio(waters, position.x, position.y) / -pixel, true)
                                  : beyond_bank(position.x, position.y, side.distance);
    if (!lanes_any(beyond > 0.0f)) return albedo;
    return rgb_mix(albedo, material_albedo(&waters->ground, position.x, position.y, splat(pixel)), beyond);
}

static const float HIDDEN_PIXELS = 2; /* within an outline, from which its water hides the ground */

/* It is black where it is hidden. */
static void paint_ground_albedo(const TopFrame *frame, Tile *tile)
{
    bool water_hides = top_water_hides_ground(frame);
    const WaterSet *waters = &frame->resources->waters;
    PixelMapping mapping = mapping_of(frame);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Vectors position = {world_x(mapping, tile, at), world_y(mapping, tile, at), splat(frame->deck_z)};
        Waterside side = {splat(1e9f), splat(0)};
        for (int i = 0; i < frame->water_count; i++)
            side = waterside_nearer(side, frame->waters[i].fields.constants, frame->waters[i].extent,
                                    position.x, position.y);
        if (water_hides && lanes_all(side.distance < -HIDDEN_PIXELS * mapping.pixel)) {
            tile_store(tile, at, (Rgba){rgb_of(0, 0, 0), splat(1)});
            continue;
        }
        Rgb albedo = material_albedo(&waters->deck, position.x, position.y, splat(mapping.pixel));
        Rgb bank = ground_by_water(waters, albedo, position.x, position.y, side, splat(mapping.pixel));
        /* A clip bares ground within the walls, where there is no coping. */
        albedo = frame->stencil.active && waters->paved
                     ? rgb_select(side.distance < -mapping.pixel, albedo, bank)
                     : bank;
        if (waters->ground.texture.texels)
            albedo = add_outer_ground(waters, albedo, position, side, mapping.pixel);
        if (frame->layers.count)
            albedo =
                albedo_under(KERNEL(pictures_at)(frame->layers, tile_x(tile, at), tile_y(tile, at)), albedo);
        tile_store(tile, at, (Rgba){albedo, splat(1)});
    }
}

static void make_opaque(Tile *tile)
{
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        lanes_store(tile->alpha + at, splat(1));
}

static void paint_ground(const TopFrame *frame, Tile *tile)
{
    if (!frame->ground || !ground_cache_read(frame->ground, tile)) {
        paint_ground_albedo(frame, tile);
        if (frame->ground) ground_cache_keep(frame->ground, tile);
    }
    make_opaque(tile);
    PixelMapping mapping = mapping_of(frame);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Rgb albedo = tile_load(tile, at).color;
        if (!lanes_any(albedo.red + albedo.green + albedo.blue > 0.0f)) continue;
        Vectors position = {world_x(mapping, tile, at), world_y(mapping, tile, at), splat(frame->deck_z)};
        Rgb light = deck_light(&frame->shadows, &frame->lamps, splat_int(-1), position, splat(mapping.pixel));
        tile_store(tile, at, (Rgba){rgb_multiply(albedo, light), splat(1)});
    }
}

static void paint_primitives(const TopFrame *frame, const Elevation *elevation, Tile *tile)
{
    PixelMapping mapping = mapping_of(frame);
    Rays rays[TILE_VECTORS];
    PrimitiveHits hits[TILE_VECTORS];
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        rays[at / LANES] =
            (Rays){{world_x(mapping, tile, at), world_y(mapping, tile, at), splat(frame->ceiling)},
                   vectors_of(0, 0, -1),
                   splat(mapping.antialias ? mapping.pixel : 0),
                   splat(0),
                   frame->ceiling - lanes_load(elevation->z + at)};
    if (!KERNEL(objects_intersect_tile)(frame->objects, rays, hits)) return;
    for (int v = 0; v < TILE_VECTORS; v++) {
        Vectors position = {rays[v].origin.x, rays[v].origin.y,
                            lanes_max(frame->ceiling - hits[v].distance, splat(-1e6f))};
        if (!lanes_any(hits[v].albedo.alpha > 0.0f)) continue;
        Surroundings around = {.position = position,
                               .footprint = splat(mapping.pixel),
                               .above = position.z - lanes_load(elevation->z + v * LANES),
                               .clearance = splat(FAR_FROM_IT),
                               .sunlit = splat(1)};
        Rgb color =
            KERNEL(objects_radiance)(&frame->shadows, &frame->lamps, &hits[v], &rays[v].direction, &around);
        tile_composite(tile, v * LANES, (Rgba){color, hits[v].albedo.alpha});
    }
}

/* Water that is clipped away hides no body. */
static void lower_hidden_water(const StencilTile *stencil, Elevation *elevation)
{
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        lanes_store(elevation->z + at, lanes_select(lanes_load(stencil->shown + at) >= 0.5f,
                                                    lanes_load(elevation->z + at), splat(-1e9f)));
}

/* `stencil` is NULL where nothing is clipped and `elevation` where no object is near, here and below. */
static void draw_droplets(const TopFrame *frame, const MetaballBand *bands, const StencilTile *stencil,
                          Tile *tile)
{
    Tile dry;
    if (stencil) dry = *tile;
    KERNEL(spray_draw)(&frame->spray, bands, tile);
    if (stencil) KERNEL(stencil_restore)(stencil, &dry, tile);
}

/* Cels are not tone mapped, so what stands above them is, by itself. */
static void draw_cels(const TopFrame *frame, const MetaballBand *bands, const StencilTile *stencil,
                      const Elevation *elevation, Tile *tile)
{
    Tile dry;
    if (stencil) dry = *tile;
    for (int i = 0; i < frame->cel_count; i++)
        KERNEL(cel_draw)(frame->cels[i], tile);
    if (stencil) KERNEL(stencil_restore)(stencil, &dry, tile);
    if (!elevation && !KERNEL(spray_touches)(&frame->spray, bands, tile)) return;
    Tile above;
    above.x = tile->x;
    above.y = tile->y;
    tile_clear(&above);
    if (elevation) paint_primitives(frame, elevation, &above);
    draw_droplets(frame, bands, stencil, &above);
    KERNEL(tile_tonemap)(&above, frame->gain, &above);
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        tile_composite(tile, at, tile_load(&above, at));
}

/* What has its colours given, on a tile that has been tone mapped. */
static void paint_over(const TopFrame *frame, const MetaballBand *bands, const StencilTile *stencil,
                       const Elevation *elevation, bool filled, Tile *tile)
{
    if (frame->cel_count) draw_cels(frame, bands, stencil, elevation, tile);
    Tile dry;
    if (stencil) dry = *tile;
    KERNEL(spray_paint)(&frame->spray, tile);
    if (stencil) KERNEL(stencil_restore)(stencil, &dry, tile);
    if (!filled && frame->backdrop) KERNEL(backdrop_draw_behind)(frame->backdrop, NULL, tile);
}

/* From linear light to the film, or else to the image. */
static void store_tile(const TopFrame *frame, const MetaballBand *bands, const StencilTile *stencil,
                       const Elevation *elevation, bool filled, Tile *tile)
{
    Film *film = frame->request->film;
    Image *image = frame->request->image;
    bool painted = frame->cel_count || (!filled && frame->backdrop) || spray_paints(&frame->spray, tile);
    if (film) {
        if (painted) {
            Tile before, after;
            KERNEL(tile_tonemap)(tile, frame->gain, &before);
            after = before;
            paint_over(frame, bands, stencil, elevation, filled, &after);
            KERNEL(tile_repaint)(tile, frame->gain, &before, &after);
        }
        KERNEL(film_store)(film, tile);
    } else if (!painted && image->shape.channels == 3) {
        KERNEL(tile_develop_opaque)(tile, frame->gain, image);
    } else {
        KERNEL(tile_tonemap)(tile, frame->gain, tile);
        paint_over(frame, bands, stencil, elevation, filled, tile);
        KERNEL(tile_write)(tile, image);
    }
}

static void draw_tile(const TopFrame *frame, const MetaballBand *bands, Tile *tile)
{
    int first = frame->water_count - 1;
    while (first >= 0 && !fills_tile(&frame->waters[first], tile, &frame->request->view))
        first--;
    StencilTile stencil;
    Tile dry;
    bool clipped = KERNEL(stencil_measure)(&frame->stencil, tile, &stencil);
    bool filled = first >= 0 && !clipped;
    Elevation heights, *elevation = top_objects_near(frame, tile) ? &heights : NULL;
    for (int at = 0; elevation && at < TILE_PIXELS; at += LANES)
        lanes_store(elevation->z + at, splat(-1e9f));

    if (filled || frame->backdrop || !frame->resources->waters.deck.texture.texels)
        tile_clear(tile);
    else
        paint_ground(frame, tile);
    if (clipped) dry = *tile;
    for (int i = max_int(first, 0); i < frame->water_count; i++)
        if (tile_touches(tile, frame->waters[i].bounds))
            KERNEL(top_paint_water)(frame, &frame->waters[i], tile, elevation);
    if (clipped) {
        KERNEL(stencil_restore)(&stencil, &dry, tile);
        if (elevation) lower_hidden_water(&stencil, elevation);
    }
    const StencilTile *clip = clipped ? &stencil : NULL;
    if (!frame->cel_count && elevation) paint_primitives(frame, elevation, tile);
    if (filled || !frame->backdrop) make_opaque(tile);
    if (!frame->cel_count) draw_droplets(frame, bands, clip, tile);
    store_tile(frame, bands, clip, elevation, filled, tile);
}

void KERNEL(top_draw_color)(void *top_frame, size_t band) { draw_band(top_frame, band, draw_tile); }
