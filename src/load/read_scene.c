#include "load/read_scene.h"

#include <stdlib.h>

#include "load/keys/schemas.h"
#include "load/load_state.h"
#include "load/origin.h"
#include "load/view.h"
#include "schema/differences.h"

/* `reader` comes with its `file_budget` and `discarded`, and gets the Scene. */
static void read_root(Reader *reader, Vector origin, Json *json, const SceneSource *source,
                      Diagnostics *diagnostics)
{
    static const Field ROOT = {.table = &SCENE_SCHEMA};
    LoadState load = {.source = source};
    Scene *scene = reader->scene = NEW(Scene);
    reader->json = json;
    reader->source_name = source->name;
    reader->folder = source->folder;
    reader->watch = source->watch;
    reader->synonyms = SCENE_SYNONYMS;
    reader->load = &load;
    scene->origin = origin;
    scene->shares = ARENA_ARRAY(&scene->arena, atomic_int, 1);
    scene->camera.view = infer_view(json->root);
    scene->pixels_per_unit = 1; /* for the views that lack the key */
    if (source->is_file) scene->path = arena_adopt(&scene->arena, memory_copy_string(source->name));

    reader_begin(reader);
    object_read(&(FieldCursor){.reader = reader, .node = json->root, .field = &ROOT, .data = scene},
                &SCENE_SCHEMA);
    reader_end(reader, diagnostics);
    reader->load = NULL;
    diagnostics_move(diagnostics, &load.refusals);
}

Scene *scene_share(const Scene *scene)
{
    ++*scene->shares;
    return (Scene *)scene;
}

void scene_free(Scene *scene)
{
    if (!scene || atomic_fetch_sub(scene->shares, 1) > 0) return;
    cJSON_Delete(scene->unmoved);
    cJSON_Delete(scene->unmoved_differences);
    arena_free(&scene->arena);
    free(scene);
}

/* Large files are decoded only once the rest has proved valid, so that a refusal never waits for them. */
static Scene *read_as_written(Json *json, const SceneSource *source, Diagnostics *diagnostics)
{
    enum { QUICK_FILE_BYTES = 64 << 20 };
    Reader reader = {.file_budget = QUICK_FILE_BYTES, .discarded = source->outline_only};
    read_root(&reader, (Vector){0}, json, source, diagnostics);
    if (reader.file_budget >= 0 || diagnostics->errors || source->outline_only) return reader.scene;
    scene_free(reader.scene);
    diagnostics_free(diagnostics);
    reader = (Reader){.file_budget = INFINITY};
    read_root(&reader, (Vector){0}, json, source, diagnostics);
    return reader.scene;
}

/* Frees a far scene, and returns it relative to a nearby origin. */
static Scene *move_to_origin(Scene *scene, Json *json, const SceneSource *source, Diagnostics *diagnostics)
{
    Vector origin = origin_choose(scene);
    if (vector_length(origin) == 0) return scene;
    cJSON *unmoved = scene_resolved(scene), *differences = scene_differences(scene, scene_resolved(scene));
    scene_free(scene);
    Reader reader = {.file_budget = INFINITY};
    Diagnostics again = {0};
    read_root(&reader, origin, json, source, &again);
    if (again.errors) diagnostics_move(diagnostics, &again); /* its warnings have been given */
    diagnostics_free(&again);
    reader.scene->unmoved = unmoved;
    reader.scene->unmoved_differences = differences;
    return reader.scene;
}

Scene *scene_read(Json *json, const SceneSource *source, Diagnostics *diagnostics)
{
    Diagnostics found = {0};
    Scene *scene = read_as_written(json, source, &found);
    if (!found.errors && !source->outline_only) scene = move_to_origin(scene, json, source, &found);
    diagnostics_move(diagnostics, &found);
    return scene;
}

Scene *scene_read_unchecked(Json *json, const SceneSource *source)
{
    Reader reader = {.file_budget = 0, .discarded = true};
    SceneSource unchecked = *source;
    unchecked.check = NULL;
    Diagnostics ignored = {0};
    read_root(&reader, (Vector){0}, json, &unchecked, &ignored);
    diagnostics_free(&ignored);
    return reader.scene;
}

cJSON *scene_resolved(const Scene *scene)
{
    return scene->unmoved ? cJSON_Duplicate(scene->unmoved, true) : object_write(scene, &SCENE_SCHEMA, scene);
}

cJSON *scene_differences(const Scene *scene, cJSON *resolved)
{
    if (!scene->unmoved) return differences_from_defaults(scene, &SCENE_SCHEMA, resolved);
    cJSON_Delete(resolved);
    return cJSON_Duplicate(scene->unmoved_differences, true);
}
