#include "load/identity/simulation_hash.h"

#include "base/json/json_compare.h"
#include "load/keys/schemas.h"
#include "scene/over_life.h"
#include "schema/differences.h"
#include "schema/types/types.h"

static bool is_not_simulated(const Field *field) { return field->look || field->annotation; }

uint64_t scene_simulation_hash(const Scene *scene)
{
    cJSON *values = object_write(scene, &SCENE_SCHEMA, scene);
    members_remove(values, &SCENE_SCHEMA, is_not_simulated);
    Hasher *hasher = hasher_begin();
    hasher_add_u64(hasher, json_hash(values));
    cJSON_Delete(values);
    for (int i = 0; i < scene->files.count; i++)
        if (!scene->files.items[i].look) hasher_add_u64(hasher, scene->files.items[i].hash);

    /* The camera and the picture's size have a say in these two. */
    hasher_add_u32(hasher, scene_is_3d(scene));
    hasher_add(hasher, &scene->origin, sizeof scene->origin);
    /* A particle carries its age, and the id of its ramps, only where there are some. */
    for (int id = 1; id <= scene->emitters.count + scene->splashes.count; id++)
        hasher_add_u32(hasher, over_life_is_set(over_life_by_id(scene, id)));
    return hasher_end(hasher);
}
