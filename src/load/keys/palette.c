/* Lists of colours: a material's tones, and the scene's palette with its files. */
#include "base/os/path.h"
#include "image/swatches.h"
#include "load/keys/schemas.h"

static bool read_colors(const FieldCursor *cursor, int limit, Colors *colors)
{
    int count = cJSON_IsArray(cursor->node) ? cJSON_GetArraySize(cursor->node) : 0;
    if (count < 1 || count > limit) return cursor_expected(cursor, "a list of 1 to %d colors", limit);
    *colors = (Colors){ARENA_ARRAY(&cursor->reader->scene->arena, Color, count), count};
    return elements_read(cursor, &TYPE_COLOR, colors->items, sizeof(Color));
}

static cJSON *write_colors(WRITE_PARAMETERS)
{
    const Colors *colors = data;
    return elements_write(scene, field, &TYPE_COLOR, colors->items, colors->count, sizeof(Color));
}

static bool read_tones(const FieldCursor *cursor) { return read_colors(cursor, TONE_LIMIT, cursor->data); }
static cJSON *describe_tones(const Field *field)
{
    return array_schema(TYPE_COLOR.schema(field), 1, TONE_LIMIT);
}

const FieldType TYPE_TONES = {"list of colors", read_tones, write_colors, describe_tones};

static bool load_swatches(const FieldCursor *cursor, const char *path, Swatches *swatches)
{
    Text contents = {0}, problem = {0};
    bool is_gimp = path_has_extension(path, ".gpl"), valid = false;
    if (is_gimp || path_has_extension(path, ".hex")) {
        if (cursor_read_file(cursor, &contents))
            valid = swatches_parse(&contents, is_gimp ? SWATCHES_GIMP : SWATCHES_HEX, swatches, &problem);
    } else {
        FieldCursor picture = *cursor; /* the reader keeps the ImageFile, for others that name the file */
        ImageFile *file = picture.data = ARENA_ARRAY(&cursor->reader->scene->arena, ImageFile, 1);
        if (TYPE_IMAGE.read(&picture)) valid = swatches_of_image(&file->image, swatches, &problem);
    }
    if (problem.length) cursor_error(cursor, "\"%s\": %s", path, text_string(&problem));
    text_free(&contents);
    text_free(&problem);
    return valid;
}

/* The path is the first member of the palette, so the cursor's data is both. */
static bool read_palette_file(const FieldCursor *cursor)
{
    ScenePalette *palette = cursor->data;
    const char *path = cJSON_GetStringValue(cursor->node);
    if (!path || !*path) return cursor_expected(cursor, "the path of a .gpl or .hex file, or of a picture");
    palette->file = cursor_copy_string(cursor);
    if (!cursor->reader->folder) return true;
    Swatches *swatches = ARENA_ARRAY(&cursor->reader->scene->arena, Swatches, 1);
    if (!load_swatches(cursor, path, swatches)) return false;
    palette->colors = (Colors){swatches->colors, swatches->count};
    return true;
}

static cJSON *describe_palette_file(const Field *field) { return TYPE_IMAGE.schema(field); }

static const FieldType TYPE_PALETTE_FILE = {"file", read_palette_file, string_write, describe_palette_file};

static const Field FIELDS[] = {
    {MEMBER(ScenePalette, file, TYPE_PALETTE_FILE), .required = true,
     .help = "A GIMP palette (.gpl), a color a line (.hex), or a picture, with up to 256 colors."},
};

const ObjectSchema PALETTE_SCHEMA = {.noun = "palette", SCHEMA_OF(ScenePalette, FIELDS)};

static bool read_palette(const FieldCursor *cursor)
{
    if (cJSON_IsObject(cursor->node)) return TYPE_OBJECT.read(cursor);
    if (!cJSON_IsArray(cursor->node)) return cursor_expected(cursor, "a list of colors, or {\"file\": FILE}");
    return read_colors(cursor, PALETTE_LIMIT, &((ScenePalette *)cursor->data)->colors);
}

static cJSON *write_palette(WRITE_PARAMETERS)
{
    const ScenePalette *palette = data;
    return palette->file ? TYPE_OBJECT.write(scene, field, data)
                         : write_colors(scene, field, &palette->colors);
}

static cJSON *describe_palette(const Field *field)
{
    return either_schema(array_schema(TYPE_COLOR.schema(field), 1, PALETTE_LIMIT), TYPE_OBJECT.schema(field));
}

const FieldType TYPE_PALETTE = {"list of colors, or object", read_palette, write_palette, describe_palette};
