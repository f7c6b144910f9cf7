/* Pictures that a scene names. */
#include "image/png_read.h"
#include "scene/kinds.h"

static bool load_image(const Slot *slot, Image *image)
{
    Text contents = {0}, problem = {0};
    bool loaded = slot_read_file(slot, &contents);
    if (loaded && !png_decode(text_string(&contents), contents.length, PNG_AS_RGBA_8, image, &problem))
        loaded = slot_fault(slot, "\"%s\": %s", slot->node->valuestring, text_string(&problem));
    text_free(&contents);
    text_free(&problem);
    return loaded;
}

/* Items that name the same file share its pixels. */
static bool read_image(const Slot *slot)
{
    const char *written = cJSON_GetStringValue(slot->node);
    if (!written || !*written) return slot_expected(slot, "the path of a PNG file");
    ImageFile *file = slot->data;
    const ImageFile *known = string_map_get(&slot->reader->images, written);
    if (known) {
        *file = *known;
        return true;
    }
    Image image = {0};
    if (!load_image(slot, &image)) return false;
    arena_adopt(&slot->reader->scene->arena, image.samples);
    *file = (ImageFile){slot_copy_string(slot), image};
    string_map_put(&slot->reader->images, file->path, file);
    return true;
}

static cJSON *describe_image(SCHEMA_PARAMETERS)
{
    return json_parse_fragment("{\"type\": \"string\", \"minLength\": 1}");
}

const Kind KIND_IMAGE = {"PNG file", read_image, string_write, describe_image};
