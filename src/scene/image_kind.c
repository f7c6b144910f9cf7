/* Pictures that a scene names. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "image/png_read.h"
#include "scene/kinds.h"

/* Room for the largest picture at 16 bits, stored without compression. */
#define FILE_BYTES_LIMIT ((size_t)IMAGE_SIDE_LIMIT * IMAGE_SIDE_LIMIT * 9)

/* Scenes written on Windows part folders with backslashes. */
static char *locate(const Reader *reader, const char *written)
{
    char *name = memory_copy_string(written);
    for (char *c = name; *c; c++)
        if (*c == '\\') *c = '/';
    char *path = path_join(reader->folder, name);
    free(name);
    return path;
}

bool slot_read_file(const Slot *slot, Text *contents)
{
    const char *written = slot->node->valuestring;
    char *path = locate(slot->reader, written);
    if (slot->reader->watch) file_watch_add(slot->reader->watch, path);
    struct stat status;
    bool special = stat(path, &status) == 0 && !S_ISREG(status.st_mode); /* a pipe or device may never end */
    int error = special ? 0 : file_read(path, FILE_BYTES_LIMIT, contents);
    if (special)
        slot_fault(slot, "\"%s\" is not a plain file; name one", path);
    else if (error == ENOENT && strpbrk(written, "\b\f\n\r\t"))
        slot_fault(slot, "cannot read \"%s\": a backslash in it starts an escape; write \\\\ or /", path);
    else if (error)
        slot_fault(slot, "cannot read \"%s\": %s%s", path, strerror(error),
                   error == ENOENT ? "; paths start from the scene's folder" : "");
    else
        hasher_add_u64(slot->reader->files, hash_bytes(contents->bytes, contents->length));
    free(path);
    return !special && !error;
}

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
