#include "load/mesh/inspect.h"

#include <stdlib.h>
#include <string.h>

#include "base/json/json.h"
#include "base/memory.h"
#include "base/os/path.h"
#include "image/refusal.h"
#include "image/stored_number.h"
#include "scene/mesh.h"

/* The library walks the nodes by recursion, and allocates whatever an accessor claims. */
enum { NODE_DEPTH_LIMIT = 256, ELEMENTS_PER_TRIANGLE = 3 };
enum { GLB_LENGTH_AT = 8, GLB_JSON_LENGTH_AT = 12, GLB_JSON_AT = 20 };

MeshFormat mesh_format_of(const char *name)
{
    static const char *const EXTENSIONS[] = {
        [MESH_FORMAT_OBJ] = ".obj", [MESH_FORMAT_GLTF] = ".gltf", [MESH_FORMAT_GLB] = ".glb"};
    for (MeshFormat format = MESH_FORMAT_OBJ; format <= MESH_FORMAT_GLB; format++)
        if (path_has_extension(name, EXTENSIONS[format])) return format;
    return MESH_FORMAT_NONE;
}

void mesh_text_tidy(Text *text)
{
    Text tidy = {0};
    text_reserve(&tidy, text->length);
    const char *at = text_string(text), *end = at + text->length;
    if (strncmp(at, "\xef\xbb\xbf", 3) == 0) at += 3;
    while (at < end) {
        at += strspn(at, " \t");
        const char *line_end = at + strcspn(at, "\r\n"), *copied = at;
        for (bool is_vertex = *at == 'v'; is_vertex && at < line_end; at++) {
            if (*at != '.' || !strchr(" \t", at[-1])) continue;
            text_append_bytes(&tidy, copied, (size_t)(at - copied));
            text_append(&tidy, "0");
            copied = at;
        }
        at = line_end + (line_end < end);
        text_append_bytes(&tidy, copied, (size_t)(at - copied));
    }
    text_free(text);
    *text = tidy;
}

bool mesh_require_triangles(double count, Text *problem)
{
    if (count > MESH_TRIANGLE_LIMIT)
        return REFUSE(problem, "has more than the limit of %d triangles; simplify it", MESH_TRIANGLE_LIMIT);
    return count > 0 || REFUSE(problem, "has no faces; export a mesh with some");
}

/* A face of n corners is n - 2 triangles. */
static bool inspect_obj(const Text *contents, Text *problem)
{
    const char *at = text_string(contents);
    if (strlen(at) < contents->length) return REFUSE(problem, "is not UTF-8 text; export it again as OBJ");
    double triangles = 0;
    for (; *at && triangles <= MESH_TRIANGLE_LIMIT; at += strcspn(at, "\r\n")) {
        at += strspn(at, " \t\r\n");
        if (at[0] != 'f' || (at[1] != ' ' && at[1] != '\t')) continue;
        int corners = 0;
        for (at++; *at && *at != '\r' && *at != '\n'; at++)
            corners += at[-1] <= ' ' && at[0] > ' ';
        triangles += corners > 2 ? corners - 2 : 0;
    }
    return mesh_require_triangles(triangles, problem);
}

static bool nodes_form_trees(const cJSON *nodes)
{
    int count = cJSON_GetArraySize(nodes), index = 0;
    int *parents = NEW_ARRAY(int, count + 1); /* each is an index plus one, or 0 for a root */
    bool valid = true;
    const cJSON *node, *child;
    cJSON_ArrayForEach(node, nodes)
    {
        const cJSON *children = json_member(node, "children");
        index++;
        cJSON_ArrayForEach(child, children)
        {
            double at = cJSON_GetNumberValue(child);
            valid = valid && at >= 0 && at < count && !parents[(int)at + 1];
            if (valid) parents[(int)at + 1] = index;
        }
    }
    for (int first = 1; valid && first <= count; first++)
        for (int at = first, depth = 0; valid && at; at = parents[at])
            valid = depth++ < NODE_DEPTH_LIMIT;
    free(parents);
    return valid;
}

static bool inspect_gltf_tree(const cJSON *root, Text *problem)
{
    const char *version = cJSON_GetStringValue(json_member(json_member(root, "asset"), "version"));
    if (!version || version[0] != '2') return REFUSE(problem, "is not glTF 2.0; export it as that");
    if (!nodes_form_trees(json_member(root, "nodes")))
        return REFUSE(problem, "has nodes that form no tree, or one deeper than the limit of %d; flatten it",
                      NODE_DEPTH_LIMIT);
    const cJSON *accessors = json_member(root, "accessors"), *accessor;
    double indices = 0, positions = 0;
    cJSON_ArrayForEach(accessor, accessors)
    {
        const char *type = cJSON_GetStringValue(json_member(accessor, "type"));
        double count = cJSON_GetNumberValue(json_member(accessor, "count"));
        if (!type || !(count >= 0)) return REFUSE_DAMAGED(problem, "glTF", "an accessor has no size");
        if (strcmp(type, "SCALAR") == 0)
            indices += count;
        else
            positions = fmax(positions, count);
    }
    return mesh_require_triangles(fmax(indices, positions) / ELEMENTS_PER_TRIANGLE, problem);
}

static bool inspect_gltf(const char *text, Text *problem)
{
    cJSON *root = json_parse_fragment(text);
    bool valid = root ? inspect_gltf_tree(root, problem) : REFUSE_DAMAGED(problem, "glTF", "it is not JSON");
    cJSON_Delete(root);
    return valid;
}

static bool inspect_glb(const Text *contents, Text *problem)
{
    const uint8_t *bytes = (const uint8_t *)contents->bytes;
    if (contents->length < GLB_JSON_AT || memcmp(bytes, "glTF", 4) != 0)
        return REFUSE_DAMAGED(problem, "glTF", "its header is invalid");
    size_t json_length = stored_bits(bytes + GLB_JSON_LENGTH_AT, 4, false);
    if (stored_bits(bytes + GLB_LENGTH_AT, 4, false) > contents->length ||
        json_length > contents->length - GLB_JSON_AT)
        return REFUSE_DAMAGED(problem, "glTF", "it is cut short");
    Text json = {0};
    text_append_bytes(&json, bytes + GLB_JSON_AT, json_length);
    bool valid = inspect_gltf(text_string(&json), problem);
    text_free(&json);
    return valid;
}

bool mesh_inspect(MeshFormat format, const Text *contents, Text *problem)
{
    if (!contents->length) return REFUSE(problem, "is empty; export it again");
    if (format == MESH_FORMAT_OBJ) return inspect_obj(contents, problem);
    return format == MESH_FORMAT_GLB ? inspect_glb(contents, problem)
                                     : inspect_gltf(text_string(contents), problem);
}
