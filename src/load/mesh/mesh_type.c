#include "load/mesh/mesh_type.h"

#include <string.h>

#include "base/os/path.h"
#include "image/refusal.h"
#include "load/mesh/assimp/import.h"
#include "load/mesh/builtin.h"
#include "load/mesh/prepare.h"

#define MESH_FORMATS ".obj, .gltf or .glb"

enum { MESH_MEGABYTES_LIMIT = 512 };

static bool read_contents(MeshReferences *references, Text *contents, Text *problem)
{
    const FieldCursor *cursor = references->cursor;
    const char *written = cursor->node->valuestring;
    if (builtin_mesh_is_meant(written))
        return (references->own_name = builtin_mesh_read(written, contents, problem));
    if (cursor_file_size(cursor) > MESH_MEGABYTES_LIMIT * 1e6)
        return REFUSE(problem, "is larger than the limit of %d MB; simplify it", MESH_MEGABYTES_LIMIT);
    const char *backslash = strrchr(path_name(written), '\\');
    references->own_name = backslash ? backslash + 1 : path_name(written);
    if (!cursor_read_file(cursor, contents)) return false;
    if (references->format != MESH_FORMAT_GLB) mesh_text_tidy(contents);
    return true;
}

static bool convert(MeshReferences *references, Mesh *mesh, Text *problem)
{
    if (!mesh_inspect(references->format, references->contents, problem) ||
        !mesh_import(references, mesh, &references->cursor->reader->scene->arena, problem) ||
        !mesh_prepare(mesh, problem))
        return false;
    /* glTF defines a face without normals as flat. */
    if (references->format == MESH_FORMAT_OBJ) mesh_smooth(mesh);
    return true;
}

static const Mesh *load_mesh(const FieldCursor *cursor, MeshFormat format)
{
    const char *name = cursor->node->valuestring;
    Text contents = {0}, problem = {0};
    MeshReferences references = {.cursor = cursor, .format = format, .contents = &contents};
    Mesh *mesh = ARENA_ARRAY(&cursor->reader->scene->arena, Mesh, 1);
    bool loaded = read_contents(&references, &contents, &problem) && convert(&references, mesh, &problem);
    if (!loaded && problem.length && !references.refused)
        cursor_error(cursor, "\"%s\" %s", name, text_string(&problem));
    if (loaded && references.missing && !references.material_library && format == MESH_FORMAT_OBJ)
        cursor_warning(cursor, "\"%s\" names the materials \"%s\", which are missing, so it takes \"color\"",
                       name, references.missing);
    references_free(&references);
    text_free(&contents);
    text_free(&problem);
    return loaded ? mesh : NULL;
}

/* Items that name the same file share its mesh. */
static bool read_mesh(const FieldCursor *cursor)
{
    const char *written = cJSON_GetStringValue(cursor->node);
    MeshFormat format = !written                         ? MESH_FORMAT_NONE
                        : builtin_mesh_is_meant(written) ? MESH_FORMAT_OBJ
                                                         : mesh_format_of(written);
    if (format == MESH_FORMAT_NONE) return cursor_expected(cursor, "the path of an " MESH_FORMATS " file");
    MeshFile *file = cursor->data;
    *file = (MeshFile){cursor_copy_string(cursor), string_map_get(&cursor->reader->meshes, written)};
    if (file->mesh || !cursor->reader->folder) return true;
    file->mesh = load_mesh(cursor, format);
    if (file->mesh) string_map_put(&cursor->reader->meshes, file->path, (void *)file->mesh);
    return file->mesh != NULL;
}

static cJSON *describe_mesh(const Field *field) { return TYPE_IMAGE.schema(field); }

const FieldType TYPE_MESH = {MESH_FORMATS " file", read_mesh, string_write, describe_mesh};
