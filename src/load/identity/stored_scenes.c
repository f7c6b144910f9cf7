#include "load/identity/stored_scenes.h"

#include "base/json/json_compare.h"
#include "load/keys/schemas.h"
#include "load/read_scene.h"
#include "schema/differences.h"

/* One value in each of four trees. Any but `stored` may be NULL. */
typedef struct {
    cJSON *stored;
    const cJSON *other;       /* in the other manifest */
    const cJSON *resolved;    /* as this release reads `stored` */
    const cJSON *differences; /* of `resolved` */
} Counterparts;

static const cJSON *first_of(const cJSON *array) { return cJSON_IsArray(array) ? array->child : NULL; }
static const cJSON *next_of(const cJSON *element) { return element ? element->next : NULL; }

/* Whether `resolved` has the same values, and perhaps keys that were added since. */
static bool reads_as_stored(const cJSON *stored, const cJSON *resolved)
{
    if (!cJSON_IsObject(stored) || !cJSON_IsObject(resolved)) return json_equal(stored, resolved);
    for (const cJSON *member = stored->child; member; member = member->next)
        if (!reads_as_stored(member, json_member(resolved, member->string))) return false;
    return true;
}

static void remove_lone_defaults(Counterparts value)
{
    if (cJSON_IsArray(value.stored)) {
        Counterparts at = {value.stored->child, first_of(value.other), first_of(value.resolved),
                           first_of(value.differences)};
        for (; at.stored && at.other; at = (Counterparts){at.stored->next, at.other->next,
                                                          next_of(at.resolved), next_of(at.differences)})
            remove_lone_defaults(at);
    }
    if (!cJSON_IsObject(value.stored) || !cJSON_IsObject(value.other) || !value.resolved) return;
    for (cJSON *member = value.stored->child, *next; member; member = next) {
        next = member->next;
        const char *key = member->string;
        const cJSON *resolved = json_member(value.resolved, key);
        if (!resolved) continue;
        Counterparts at = {member, json_member(value.other, key), resolved,
                           json_member(value.differences, key)};
        if (at.other)
            remove_lone_defaults(at);
        else if (!at.differences && reads_as_stored(member, resolved))
            cJSON_Delete(cJSON_DetachItemViaPointer(value.stored, member));
    }
}

static void remove_defaults_that_other_lacks(cJSON *stored, const cJSON *other)
{
    static char name[] = "manifest";
    Json json = {0};
    json.root = json_adopt(&json, cJSON_Duplicate(stored, true), name);
    Scene *scene = scene_read_unchecked(&json, &(SceneSource){.name = name});
    cJSON *resolved = scene_resolved(scene), *differences = scene_differences(scene, scene_resolved(scene));
    remove_lone_defaults((Counterparts){stored, other, resolved, differences});
    cJSON_Delete(differences);
    cJSON_Delete(resolved);
    scene_free(scene);
    json_free(&json);
}

static bool is_annotation(const Field *field) { return field->annotation; }

void stored_scenes_make_comparable(cJSON *a, cJSON *b)
{
    members_remove(a, &SCENE_SCHEMA, is_annotation);
    members_remove(b, &SCENE_SCHEMA, is_annotation);
    if (!cJSON_IsObject(a) || !cJSON_IsObject(b)) return;
    remove_defaults_that_other_lacks(a, b);
    remove_defaults_that_other_lacks(b, a);
}
