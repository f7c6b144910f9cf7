/* Pictures that a scene names. */
#include <stdlib.h>

#include "schema/types/types.h"

/* Keeps only what the views can show of it. */
static void crop_sky(const FieldCursor *cursor, Image *image)
{
    Image whole = *image;
    if (abs(whole.shape.width - 2 * whole.shape.height) > 1)
        cursor_warning(cursor,
                       "\"%s\" is %dx%d pixels, so it is stretched; a sky is a latitude-longitude panorama, "
                       "twice as wide as it is high",
                       cursor->node->valuestring, whole.shape.width, whole.shape.height);
    *image = hdr_sky_crop(&whole);
    image_free(&whole);
}

static bool load_image(const FieldCursor *cursor, InputUse use, Image *image)
{
    Text contents = {0}, problem = {0};
    InputFile file;
    bool loaded = cursor_read_input(cursor, use, &contents, &file);
    if (loaded && !input_decode_picture(&file, image, &problem))
        loaded = cursor_error(cursor, "\"%s\" %s", cursor->node->valuestring, text_string(&problem));
    if (loaded && file.holds_values) crop_sky(cursor, image);
    text_free(&contents);
    text_free(&problem);
    return loaded;
}

/* Items that name the same file share its pixels. */
static bool read_image_as(const FieldCursor *cursor, InputUse use)
{
    const char *written = cJSON_GetStringValue(cursor->node);
    if (!written || !*written) return cursor_expected(cursor, "the path of a " PICTURE_FORMATS " file");
    ImageFile *file = cursor->data;
    if (!cursor->reader->folder) {
        file->path = cursor_copy_string(cursor);
        return true;
    }
    const ImageFile *known = string_map_get(&cursor->reader->images, written);
    if (known) {
        cursor_note_file_use(cursor);
        *file = *known;
        return true;
    }
    Image image = {0};
    if (!load_image(cursor, use, &image)) return false;
    arena_adopt(&cursor->reader->scene->arena, image.samples);
    *file = (ImageFile){cursor_copy_string(cursor), image};
    if (!image_holds_floats(image.shape)) string_map_put(&cursor->reader->images, file->path, file);
    return true;
}

static bool read_image(const FieldCursor *cursor) { return read_image_as(cursor, INPUT_AS_PICTURE); }
static bool read_background(const FieldCursor *cursor) { return read_image_as(cursor, INPUT_AS_BACKGROUND); }

static cJSON *describe_image(SCHEMA_PARAMETERS)
{
    return json_parse_fragment("{\"type\": \"string\", \"minLength\": 1}");
}

const FieldType TYPE_IMAGE = {PICTURE_FORMATS " file", read_image, string_write, describe_image};
const FieldType TYPE_BACKGROUND_IMAGE = {BACKGROUND_FORMATS " file", read_background, string_write,
                                         describe_image};
