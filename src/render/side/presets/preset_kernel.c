/* What makes lava, acid, oil and jello look like themselves. */
#include "render/core/lanes_tile.h"
#include "render/side/presets/lanes_preset.h"

LANES_INLINE Albedo brighten(Albedo albedo, Rgb color, Floats weight)
{
    weight = lanes_saturate(weight);
    return (Albedo){rgb_mix(albedo.color, color, weight), lanes_mix(albedo.opacity, splat(1), weight)};
}

static void add_fizz(Column *column)
{
    float rise = column->frame->cycles.rise;
    Floats across[TILE_HEIGHT] = {0}, large[TILE_HEIGHT], small[TILE_HEIGHT], fine[TILE_HEIGHT],
           fade[TILE_HEIGHT];
    Ints shallow = {0};
    for (int i = 0; i < column->rows; i++) {
        across[i] = column->across;
        fine[i] = splat(0);
        fade[i] = 1.0f - lanes_smoothstep(4, 42, column->depth[i]);
        shallow |= fade[i] != 0.0f;
    }
    KERNEL(find_bubbles)(column, across, 25, 0.5f, rise, 3, large);
    KERNEL(find_bubbles)(column, across, 14, 0.4f, rise, 4, small);
    if (lanes_any(shallow)) KERNEL(find_bubbles)(column, across, 7, 0.85f, rise, 5, fine);
    Rgb pale = rgb_whiten(srgb_splat(column->layer->top), splat(0.62f));
    for (int i = 0; i < column->rows; i++) {
        Floats depth = column->depth[i], near_top = 1.0f / (1.0f + depth * 0.02f);
        Floats bubbles = large[i] + small[i] * near_top + fine[i] * fade[i];
        column->albedos[i] =
            brighten(column->albedos[i], pale, bubbles * lanes_smoothstep(0, 3, depth) * 0.9f);
    }
}

/* Three shifted sines stand in for thin-film interference. The thickness counts in turns. */
LANES_INLINE Albedo add_film(Albedo albedo, Floats thickness, Floats strength)
{
    Rgb film = {lanes_sin_turns(thickness) * 0.36f + 0.52f, lanes_sin_turns(thickness + 0.33f) * 0.3f + 0.5f,
                lanes_sin_turns(thickness + 0.62f) * 0.36f + 0.6f};
    return (Albedo){rgb_add_scaled(albedo.color, film, strength), albedo.opacity};
}

/* Long, slow folds that catch the light, with a film on them. */
static void add_slick(Column *column)
{
    float slow = column->frame->cycles.slow, gloss = (float)column->layer->material->gloss;
    Floats waves = features_across(column, 190), bent[TILE_HEIGHT], swirl[TILE_HEIGHT];
    ColumnNoise noise;
    column_noise_start(&noise, column, 110, 6);
    for (int i = 0; i < column->rows; i++)
        bent[i] =
            column->depth[i] + wave_at(waves, column->down[i], 0.006f, slow) * 7.0f + column->swell * 0.4f;
    for (int i = 0; i < column->rows; i++)
        swirl[i] = column_noise_at(&noise, bent[i] * (1 / 30.0f));
    for (int i = 0; i < column->rows; i++) {
        Floats depth = column->depth[i];
        Floats fade =
            lanes_smoothstep(0, 9, depth) * lanes_square(lanes_positive(1.0f - depth * (1 / 130.0f)));
        if (!lanes_any(fade > 0.0f)) continue;
        Floats fold = lanes_square(
            lanes_square(lanes_sin_turns(swirl[i] * 0.7f + bent[i] * (1 / 44.0f)) * 0.5f + 0.5f));
        Albedo albedo = add_film(column->albedos[i], swirl[i] * 1.1f + bent[i] * (1 / 36.0f) + slow,
                                 fade * (0.035f + fold * 0.13f) * gloss);
        column->albedos[i] = brighten(albedo, rgb_of(0.8f, 0.85f, 0.9f),
                                      lanes_square(lanes_square(fold)) * fade * (0.05f * gloss));
    }
}

/* A block that glows at heart and darkens toward its faces, with trapped air that shakes with the surface. */
static void add_jelly(Column *column)
{
    float quick = column->frame->cycles.quick;
    Floats across[TILE_HEIGHT] = {0}, loose[TILE_HEIGHT], below[TILE_HEIGHT], from_side[TILE_HEIGHT];
    Floats sag = column->swell * 0.8f + lanes_sin_turns(features_across(column, 160) + quick) * 1.3f;
    for (int i = 0; i < column->rows; i++) {
        loose[i] = 1.0f - column->depth[i] * (1 / column->height);
        below[i] = lanes_smoothstep(0, 14, column->depth[i]);
        Floats shake = lanes_sin_turns(column->depth[i] * (1 / 170.0f) - quick) * loose[i];
        from_side[i] = column->from_wall + shake * 1.2f;
        across[i] = column->across + (shake * 2.4f + column->swell * loose[i] * 0.3f) * (1 / column->width);
        column->depth[i] += sag * loose[i] * below[i];
        column->down[i] += sag * loose[i] * below[i];
    }
    Floats large[TILE_HEIGHT], small[TILE_HEIGHT], noise[TILE_HEIGHT];
    KERNEL(find_bubbles)(column, across, 27, 0.3f, 0, 8, large);
    KERNEL(find_bubbles)(column, across, 13, 0.14f, 0, 9, small);
    int folds = count_across(column, 120);
    for (int i = 0; i < column->rows; i++)
        noise[i] = lanes_tiled_noise(across[i] * (float)folds, column->down[i] * (1 / 85.0f), folds, 0,
                                     column->frame->seed + 7);
    Rgb pale = rgb_whiten(srgb_splat(column->layer->top), splat(0.5f));
    for (int i = 0; i < column->rows; i++) {
        Floats from_floor = loose[i] * column->height, from_face = lanes_min(from_side[i], from_floor);
        Floats heart = lanes_smoothstep(-4, 55, from_side[i]) * lanes_smoothstep(-4, 45, from_floor);
        Floats fold = lanes_positive(1.0f - lanes_abs(noise[i]) * 1.8f);
        Floats inner_face = lanes_positive(1.0f - lanes_abs(from_face - 8.0f) * 0.3f);
        Floats light = lanes_square(fold * fold) * heart * 0.26f +
                       inner_face * inner_face * (0.14f + 0.3f * loose[i]) + large[i] * 0.7f +
                       small[i] * 0.35f;
        Albedo albedo = column->albedos[i];
        albedo.color = rgb_scale(albedo.color, 1.0f + below[i] * (heart * 0.5f - 0.24f));
        column->albedos[i] = brighten(albedo, pale, light * below[i]);
    }
}

static void (*const DECORATORS[])(Column *) = {[PRESET_ACID] = add_fizz,
                                               [PRESET_LAVA] = KERNEL(add_crust),
                                               [PRESET_OIL] = add_slick,
                                               [PRESET_JELLO] = add_jelly};

/* Where each of a column's rows came from, and which of its lanes are the water's. */
typedef struct {
    Albedo *albedo;
    Ints own;
} Origin;

LANES_INLINE void column_add(Column *column, Origin *origins, Origin origin, Floats depth, Floats down)
{
    if (!lanes_any(origin.own)) return;
    int row = column->rows++;
    origins[row] = origin;
    column->depth[row] = depth;
    column->down[row] = down;
    column->albedos[row] = *origin.albedo;
}

/* It leaves the column empty. */
static void column_decorate(Column *column, const Origin *origins)
{
    if (column->rows) DECORATORS[column->layer->material->preset](column);
    for (int i = 0; i < column->rows; i++)
        *origins[i].albedo = albedo_select(origins[i].own, column->albedos[i], *origins[i].albedo);
    column->rows = 0;
}

/* A water made of particles has no faces of its own, and no floor that a jelly could stand on. */
static void decorate_fields(Column *column, const LiquidTile *liquid, const Tile *tile, AlbedoTile *albedos)
{
    Bounds rect = column->layer->patterns;
    float pixel = column->frame->pixel;
    column->width = (rect.right - rect.left) / pixel;
    column->height = 2 * (rect.bottom - rect.top) / pixel;
    column->from_wall = splat(1e6f);
    column->swell = splat(0);
    if (!(column->width > 0 && column->height > 0)) return;
    Origin origins[TILE_HEIGHT];
    for (int first = 0; first < TILE_WIDTH; first += LANES) {
        column->across = (tile_x(tile, first) - rect.left) / (rect.right - rect.left);
        for (int at = first; at < TILE_PIXELS; at += TILE_WIDTH) {
            Floats depth = lanes_load(liquid->interior.depth + at);
            Ints own = (depth > 0.0f) & (lanes_load(liquid->coverage + at) > 0.0f);
            column_add(column, origins, (Origin){&albedos->lanes[at / LANES], own}, depth,
                       (tile_y(tile, at) - rect.top) / pixel);
        }
        column_decorate(column, origins);
    }
}

static void decorate_water(Column *column, const Profile *water, const LiquidTile *liquid, const Tile *tile,
                           AlbedoTile *albedos)
{
    Bounds rect = water->rect;
    if (rect.right <= rect.left || rect.bottom <= rect.top) return;
    float per_pixel = 1 / column->frame->pixel;
    column->width = (rect.right - rect.left) * per_pixel;
    column->height = (rect.bottom - rect.top) * per_pixel;
    Origin origins[TILE_HEIGHT];
    for (int first = 0; first < TILE_WIDTH; first += LANES) {
        Floats x = tile_x(tile, first), from_wall = lanes_min(x - rect.left, rect.right - x);
        Floats surface = lanes_load(water->surface + tile->x + first);
        column->across = (x - rect.left) / (rect.right - rect.left) - water->drift;
        column->from_wall = water->wraps ? splat(1e6f) : from_wall * per_pixel;
        column->swell = lanes_load(water->swell + tile->x + first) * per_pixel;
        for (int at = first; at < TILE_PIXELS; at += TILE_WIDTH) {
            Floats y = tile_y(tile, at), depth = lanes_load(liquid->depth_fraction + at) * column->height;
            Ints own = (from_wall > -0.5f) & (y < rect.bottom + 0.5f) & (depth > 0.0f) & (y >= surface);
            column_add(column, origins, (Origin){&albedos->lanes[at / LANES], own}, depth, depth);
        }
        column_decorate(column, origins);
    }
}

/* Droplets and the surface's rim, by how thick the liquid is there: 0 at the outline, and toward 1 inside. */
static void decorate_thickness(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                               AlbedoTile *albedos)
{
    Preset preset = layer->material->preset;
    if (preset == PRESET_ACID || (preset != PRESET_LAVA && !liquid->has_rim)) return;
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        if (!lanes_any(lanes_load(liquid->coverage + at) > 0.0f)) continue;
        Albedo *albedo = &albedos->lanes[at / LANES];
        Floats excess = liquid->has_rim ? lanes_clamp(lanes_load(liquid->field.value + at) - frame->threshold,
                                                      0, RIM_FIELD)
                                        : splat(RIM_FIELD);
        Floats thickness = excess / (excess + 0.3f), thin = lanes_positive(1.0f - thickness * 1.2f);
        if (preset == PRESET_LAVA)
            albedo->color = color_of_heat(layer, 0.42f + thickness * 0.66f -
                                                     lanes_load(liquid->depth_fraction + at) * 0.3f);
        else if (preset == PRESET_OIL)
            *albedo = add_film(*albedo, thickness * 1.7f, thin * (0.11f * (float)layer->material->gloss));
        else
            albedo->color = rgb_scale(albedo->color, 1.0f - thin * thin * 0.2f);
    }
}

void KERNEL(preset_decorate)(const SideFrame *frame, const Layer *layer, const LiquidTile *liquid,
                             const Tile *tile, AlbedoTile *albedos)
{
    decorate_thickness(frame, layer, liquid, albedos);
    Column column;
    column.frame = frame;
    column.layer = layer;
    column.rows = 0;
    if (liquid->has_interior) decorate_fields(&column, liquid, tile, albedos);
    for (const Profile *water = layer->waters; water < layer->waters + layer->water_count; water++) {
        Bounds bounds = water->rect;
        bounds.top = water->extent.low;
        if (tile_touches(tile, bounds)) decorate_water(&column, water, liquid, tile, albedos);
    }
}
