/* Maps: a number for each cell of a flat water. A file is decoded where it is named, but fitted to the
 * cells only once the waters are known to be within the limits. */
#include <stdlib.h>

#include "base/math/maths.h"
#include "load/keys/schemas.h"
#include "load/load_state.h"
#include "scene/luma.h"
#include "scene/terrain/map_shape.h"
#include "scene/terrain/nodata.h"
#include "schema/position.h"

typedef struct PendingMap {
    struct PendingMap *next;
    Map *map;
    const Water *water;
    ValueGrid source; /* of a file */
    const char *key;
} PendingMap;

/* From 0 to 1. */
static double pixel_luma(const Image *image, size_t pixel)
{
    size_t channels = (size_t)image->shape.channels, sample_bytes = (size_t)image->shape.depth / 8;
    int levels[3];
    for (size_t i = 0; i < 3; i++) {
        const uint8_t *sample = image->samples + (pixel * channels + (channels == 1 ? 0 : i)) * sample_bytes;
        levels[i] = sample[0] << 8 | sample[sample_bytes - 1];
    }
    return scaled_luma(levels[0], levels[1], levels[2]) / ((double)LUMA_SCALE * UINT16_MAX);
}

static bool decode_levels(const InputFile *file, const double *range, ValueGrid *grid, Text *problem)
{
    Image image;
    if (!input_decode_levels(file, &image, problem)) return false;
    *grid = (ValueGrid){image.shape.width, image.shape.height, NULL};
    grid->values = memory_allocate(value_grid_count(*grid), sizeof(float));
    for (size_t i = 0; i < value_grid_count(*grid); i++)
        grid->values[i] = (float)mix_double(range[0], range[1], pixel_luma(&image, i));
    image_free(&image);
    return true;
}

static bool decode_map(const InputFile *file, const Map *map, ValueGrid *grid, Text *problem)
{
    if (file->holds_values && !map->has_range) return input_decode_values(file, grid, problem);
    if (!file->holds_values && map->has_range) return decode_levels(file, map->range, grid, problem);
    bool is_tiff = file->kind.format == INPUT_TIFF;
    text_printf(problem, "is %s", file->kind.noun);
    if (file->holds_values)
        text_printf(problem, "%s, whose values are used as they are; remove \"range\"",
                    is_tiff ? " of floats" : "");
    else if (is_tiff)
        text_printf(problem,
                    " of whole numbers; add \"range\": [BLACK, WHITE], the values that %d and %d stand for",
                    file->lowest, file->highest);
    else
        text_append(problem, "; add \"range\": [BLACK, WHITE], the values that those stand for");
    return false;
}

static void measure_map(Map *map, ValueGrid grid)
{
    float lowest = grid.values[0], highest = lowest;
    for (size_t i = 1; i < value_grid_count(grid); i++) {
        lowest = min_float(lowest, grid.values[i]);
        highest = max_float(highest, grid.values[i]);
    }
    map->lowest = lowest;
    map->highest = highest;
}

static bool queue_map(const FieldCursor *cursor, ValueGrid source)
{
    Reader *reader = cursor->reader;
    PendingMap *pending = ARENA_ARRAY(&reader->scratch, PendingMap, 1);
    *pending = (PendingMap){reader->load->pending_maps, cursor->data, cursor_water(cursor), source,
                            cursor->field->key};
    reader->load->pending_maps = pending;
    return true;
}

static bool is_bed(const FieldCursor *cursor) { return cursor->field->position == POSITION_Z_MAP; }

static bool takes_nodata(const FieldCursor *cursor)
{
    return !is_bed(cursor) || cursor_water(cursor)->has.outline;
}

/* Returns whether the value looks like a no-data mark. */
static bool report_nodata(const FieldCursor *cursor, const FieldCursor *file, ValueGrid source, double value)
{
    const Map *map = cursor->data;
    size_t count = nodata_count(source, value, map->has_range);
    if (count == 0) return false;
    value += origin_of_map(cursor);
    char *cure =
        takes_nodata(cursor)
            ? string_format("add \"nodata\": %.*g %s, or replace it in the file", fabs(value) < 1e9 ? 9 : 6,
                            value,
                            is_bed(cursor) ? "to leave those cells out of the water" : "to read it as 0")
            : string_format(
                  "replace it in the file with the ground's z, or use a model that takes \"nodata\"");
    char *message = string_format("\"%s\" holds the value %g in %zu of its %zu cells, which looks like a "
                                  "mark for no data but counts as "
                                  "%s; %s",
                                  map->path, value, count, value_grid_count(source),
                                  is_bed(cursor) ? "the z of the floor" : "a real value", cure);
    free(cure);
    if (fabs(value) > cursor->field->range.high)
        cursor_error(file, "%s, and keep its values from %g to %g", message, cursor->field->range.low,
                     cursor->field->range.high);
    else
        cursor_warning(file, "%s", message);
    free(message);
    return true;
}

static bool check_values(const FieldCursor *cursor, const FieldCursor *file, ValueGrid source)
{
    const Map *map = cursor->data;
    Range range = cursor->field->range;
    double extreme = -map->lowest > map->highest ? map->lowest : map->highest;
    if (fabs(extreme) > range.high)
        return !report_nodata(cursor, file, source, extreme) &&
               cursor_error(file, "\"%s\" holds the value %g; keep its values from %g to %g", map->path,
                            extreme, range.low, range.high);
    if (map->lowest < 0) report_nodata(cursor, file, source, map->lowest);
    if (map->highest > 0) report_nodata(cursor, file, source, map->highest);
    return true;
}

static bool check_finite(const FieldCursor *cursor, const FieldCursor *file, ValueGrid source)
{
    for (size_t i = 0; i < value_grid_count(source); i++) {
        if (isfinite(source.values[i])) continue;
        bool is_nan = isnan(source.values[i]);
        return cursor_error(
            file, "\"%s\" has a value that is not finite%s at row %zu, column %zu; replace it%s",
            ((const Map *)cursor->data)->path, is_nan ? "" : ", or too large,", i / (size_t)source.columns,
            i % (size_t)source.columns, is_nan && takes_nodata(cursor) ? ", or add \"nodata\": \"nan\"" : "");
    }
    return true;
}

static bool has_value_a_cell(const Water *water, ValueGrid source)
{
    return value_grid_count(source) == (size_t)water->columns * (size_t)water->rows &&
           (source.rows == water->rows || source.rows == 1);
}

/* A cell is outside the water if more than half of it has no data. */
static bool fit_gaps(const FieldCursor *cursor, ValueGrid source, ValueGrid gaps)
{
    static const float TIE_BREAK = 1e-3f;
    const Water *water = cursor_water(cursor);
    if (has_value_a_cell(water, source)) {
        source = (ValueGrid){water->columns, water->rows, source.values};
        gaps = (ValueGrid){water->columns, water->rows, gaps.values};
    }
    if (!nodata_fill(source, gaps)) return false;
    if (!member_is_valid(cursor->parent, "cells")) return true;
    ValueGrid fitted = value_grid_resample(gaps, water->columns, water->rows, false);
    for (size_t i = 0; i < value_grid_count(fitted); i++)
        fitted.values[i] -= TIE_BREAK;
    ((Map *)cursor->data)->gaps = arena_adopt(&cursor->reader->scene->arena, fitted.values);
    return true;
}

/* Leaves no mark among the values. */
static bool apply_nodata(const FieldCursor *cursor, ValueGrid source)
{
    const Map *map = cursor->data;
    if (!map->nodata.is_set) return true;
    /* A range has been moved by the origin already, and its values lie a 16-bit step apart. */
    ValueGrid gaps = map->has_range ? nodata_find(source, map->nodata.value - origin_of_map(cursor),
                                                  fabs(map->range[1] - map->range[0]) / UINT16_MAX / 2)
                                    : nodata_find(source, map->nodata.value, 0);
    if (!gaps.values) return true;
    bool has_data = !is_bed(cursor) || fit_gaps(cursor, source, gaps);
    for (size_t i = 0; !is_bed(cursor) && i < value_grid_count(gaps); i++)
        if (gaps.values[i] > 0) source.values[i] = 0;
    free(gaps.values);
    if (!has_data)
        MEMBER_ERROR(cursor, "nodata",
                     "every value in \"%s\" is this, which leaves no water; use another file", map->path);
    return has_data;
}

static bool accept_file(const FieldCursor *cursor, const FieldCursor *file, ValueGrid source)
{
    Map *map = cursor->data;
    const Water *water = cursor_water(cursor);
    if (!apply_nodata(cursor, source) || !check_finite(cursor, file, source)) {
        free(source.values);
        return false;
    }
    double origin = map->has_range ? 0 : origin_of_map(cursor); /* a range has been moved already */
    for (size_t i = 0; origin != 0 && i < value_grid_count(source); i++)
        source.values[i] = (float)(source.values[i] - origin);
    measure_map(map, source);
    if (!check_values(cursor, file, source)) {
        free(source.values);
        return false;
    }
    if (source.rows == water->columns && source.columns == water->rows && source.rows != source.columns &&
        source.rows > 1)
        cursor_warning(
            file,
            "\"%s\" has %d rows of %d, but the water has %d rows of %d; it is stretched to fit, so "
            "transpose it if that is not meant",
            map->path, source.rows, source.columns, water->rows, water->columns);
    return queue_map(cursor, source);
}

static bool read_map_file(const FieldCursor *cursor)
{
    Map *map = cursor->data;
    object_read(cursor, cursor->field->table);
    map->has_range = member_is_given(cursor, "range");
    if (map->nodata.is_set && !takes_nodata(cursor)) {
        MEMBER_ERROR(cursor, "nodata",
                     "this model's water fills its rect; use one that takes an outline, such as \"shallow\"");
        return false;
    }
    if (!member_is_valid(cursor, "nodata")) return false;
    if (!map->path || cursor->reader->cells > (double)CELL_LIMIT) return false;
    if (!cursor->reader->folder) return true;
    FieldCursor file = cursor_member(cursor, "file");
    Text contents = {0}, problem = {0};
    ValueGrid source = {0};
    InputFile input;
    bool valid = cursor_read_input(&file, INPUT_AS_MAP, &contents, &input);
    if (valid && !decode_map(&input, map, &source, &problem)) {
        cursor_error(&file, "\"%s\" %s", map->path, text_string(&problem));
        valid = false;
    }
    text_free(&contents);
    text_free(&problem);
    return valid && accept_file(cursor, &file, source);
}

static bool read_map_shape(const FieldCursor *cursor)
{
    Map *map = cursor->data;
    map->shaped = true;
    object_read(cursor, cursor->field->table);
    map->lowest = min_double(map->shape.from, map->shape.to);
    map->highest = max_double(map->shape.from, map->shape.to) + map->shape.banks +
                   (map->shape.rocks ? map->shape.rock_size : 0);
    Range range = cursor->field->range;
    if (map->lowest < range.low || map->highest > range.high)
        return cursor_error(cursor, "keep \"from\" and \"to\" from %g to %g", range.low, range.high);
    return queue_map(cursor, (ValueGrid){0});
}

static bool read_map(const FieldCursor *cursor)
{
    Map *map = cursor->data;
    *map = (Map){0};
    if (cJSON_IsObject(cursor->node))
        return member_is_given(cursor, "shape") ? read_map_shape(cursor) : read_map_file(cursor);
    if (!cJSON_IsNumber(cursor->node))
        return cursor_expected(cursor, "a number, {\"shape\": ...}, {\"file\": \"a.npy\"} or {\"file\": "
                                       "\"a.png\", \"range\": [BLACK, WHITE]}");
    bool valid = number_read(cursor, cursor->field->range, &map->constant);
    map->lowest = map->highest = map->constant;
    return valid;
}

static cJSON *write_map(WRITE_PARAMETERS)
{
    const Map *map = data;
    if (!map->path && !map->shaped) return cJSON_CreateNumber(map->constant);
    cJSON *object = object_write(scene, field->table, map);
    if (!map->has_range) cJSON_DeleteItemFromObjectCaseSensitive(object, "range");
    return object;
}

static cJSON *describe_map(const Field *field)
{
    return either_schema(TYPE_NUMBER.schema(field), object_json_schema(field->table));
}

const FieldType TYPE_MAP = {"object or number", read_map, write_map, describe_map};

static void fit_map(const PendingMap *pending, Arena *arena)
{
    const Water *water = pending->water;
    ValueGrid source = pending->source, fitted = {water->columns, water->rows, source.values};
    if (!has_value_a_cell(water, source)) {
        fitted = value_grid_resample(source, fitted.columns, fitted.rows,
                                     water_wraps_x(water) && water_wraps_y(water));
        measure_map(pending->map, fitted);
        free(source.values);
    }
    pending->map->values = arena_adopt(arena, fitted.values);
}

static void fill_map(const PendingMap *pending, Scene *scene)
{
    const Water *water = pending->water;
    RandomKey key = map_shape_key(scene, water, pending->key);
    ValueGrid grid = {water->columns, water->rows, map_shape_fill(&pending->map->shape, water, key)};
    measure_map(pending->map, grid);
    pending->map->values = arena_adopt(&scene->arena, grid.values);
}

void maps_finish(const FieldCursor *root)
{
    for (const PendingMap *pending = root->reader->load->pending_maps; pending; pending = pending->next) {
        if (root->reader->discarded)
            free(pending->source.values);
        else if (pending->map->shaped)
            fill_map(pending, root->reader->scene);
        else
            fit_map(pending, &root->reader->scene->arena);
    }
}
