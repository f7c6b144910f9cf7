#include "load/mesh/references.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/path.h"

static const char *mesh_name(const MeshReferences *references)
{
    return references->cursor->node->valuestring;
}

/* A copy with forward slashes. In glTF a name is a URI, where %20 is a space. */
static char *plain_name(MeshReferences *references, const char *written, bool is_uri)
{
    char *name = arena_adopt(&references->arena, memory_copy_string(written)), *next = name;
    for (const char *at = written; *at; at++) {
        if (is_uri && at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *next++ = (char)strtol((const char[]){at[1], at[2], 0}, NULL, 16);
            at += 2;
        } else
            *next++ = (char)(*at == '\\' ? '/' : *at);
    }
    *next = 0;
    return name;
}

static char *beside(MeshReferences *references, const char *file, const char *name)
{
    char *folder = arena_adopt(&references->arena, path_folder(plain_name(references, file, false)));
    return arena_adopt(&references->arena, path_join(folder, name));
}

/* The mesh's cursor, as though the scene had named that file there. */
static FieldCursor cursor_naming(MeshReferences *references, char *name)
{
    FieldCursor cursor = *references->cursor;
    cJSON *node = ARENA_ARRAY(&references->arena, cJSON, 1);
    *node = *cursor.node;
    node->valuestring = name;
    cursor.node = node;
    return cursor;
}

/* Exporters often write a path on the artist's own machine, so the file is also sought beside the mesh. The
 * result is from the scene's folder, or NULL. */
static char *find(MeshReferences *references, const char *written)
{
    if (strstr(written, "://")) {
        if (!references->refused)
            cursor_error(
                references->cursor,
                "\"%s\" names \"%s\", which is not a local file; save that beside it, and name it so",
                mesh_name(references), written);
        references->refused = true;
        return NULL;
    }
    const char *name = plain_name(references, written, references->format != MESH_FORMAT_OBJ);
    const char *owner = references->material_library ? references->material_library : mesh_name(references);
    char *places[] = {beside(references, owner, name), beside(references, mesh_name(references), name),
                      beside(references, mesh_name(references), path_name(name))};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (cursor_file_size((FieldCursor[]){cursor_naming(references, places[i])}) >= 0) return places[i];
    if (!references->missing) references->missing = places[0];
    return NULL;
}

const Text *references_read(MeshReferences *references, const char *name)
{
    if (strcmp(name, references->own_name) == 0) return references->contents;
    char *found = references->refused ? NULL : find(references, name);
    Text *contents = found ? string_map_get(&references->opened, found) : NULL;
    if (!found || contents) return contents;
    contents = ARENA_ARRAY(&references->arena, Text, 1);
    references->refused = !cursor_read_file((FieldCursor[]){cursor_naming(references, found)}, contents);
    if (references->format == MESH_FORMAT_OBJ) mesh_text_tidy(contents);
    if (contents->bytes) arena_adopt(&references->arena, contents->bytes);
    if (references->refused) return NULL;
    string_map_put(&references->opened, found, contents);
    if (references->format == MESH_FORMAT_OBJ) references->material_library = found;
    return contents;
}

bool references_read_texture(MeshReferences *references, const char *name, Image *image)
{
    char *found = find(references, name);
    if (!found && !references->refused)
        cursor_error(references->cursor,
                     "\"%s\" names the texture \"%s\", which is missing; put it beside it",
                     mesh_name(references), name);
    FieldCursor cursor = cursor_naming(references, found);
    ImageFile *file = ARENA_ARRAY(&cursor.reader->scene->arena, ImageFile, 1);
    cursor.data = file;
    references->refused = !found || !TYPE_IMAGE.read(&cursor);
    *image = file->image;
    return !references->refused;
}

bool references_decode_texture(MeshReferences *references, const void *bytes, size_t count, Image *image)
{
    Text problem = {0};
    InputFile file;
    references->refused = !input_inspect("", bytes, count, INPUT_AS_PICTURE, &file, &problem) ||
                          !input_decode_picture(&file, image, &problem);
    if (references->refused)
        cursor_error(references->cursor, "a texture inside \"%s\" %s", mesh_name(references),
                     text_string(&problem));
    else
        arena_adopt(&references->cursor->reader->scene->arena, image->samples);
    text_free(&problem);
    return !references->refused;
}

void references_free(MeshReferences *references)
{
    string_map_free(&references->opened);
    arena_free(&references->arena);
}
