#include "scene/override.h"

#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "scene/tables.h"

typedef struct {
    Json *json;
    const SceneSource *source;
    const char *origin;
    Diagnostics *diagnostics;
    const char *value;
    cJSON *resolved; /* the scene with its defaults, once a path has needed one */
    Text walked;     /* the path so far */
    char *rest;      /* what remains of it, or NULL */
} Walk;

/* A step down into an object has a key, and one into a list an index. */
typedef struct Step {
    const struct Step *parent;
    const char *key;
    int index;
} Step;

PRINTF_LIKE(2, 3)
static bool refuse(Walk *walk, const char *format, ...)
{
    Text message = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&message, format, values);
    va_end(values);
    diagnostics_add(walk->diagnostics, SEVERITY_ERROR, (Place){.file = walk->origin}, "%s: %s",
                    text_string(&walk->walked), text_string(&message));
    text_free(&message);
    return false;
}

static const char *next_word(Walk *walk)
{
    char *word = walk->rest, *dot = strchr(word, '.');
    if (dot) *dot = '\0';
    walk->rest = dot ? dot + 1 : NULL;
    text_printf(&walk->walked, "%s%s", walk->walked.length ? "." : "", word);
    return word;
}

/* Puts `fresh` where `old` is, or under `key` if there is no `old`. */
static cJSON *place_node(Walk *walk, cJSON *container, cJSON *old, const char *key, cJSON *fresh)
{
    json_adopt(walk->json, fresh, walk->origin);
    if (old && key)
        cJSON_ReplaceItemInObjectCaseSensitive(container, key, fresh);
    else if (old)
        cJSON_ReplaceItemViaPointer(container, old, fresh);
    else
        cJSON_AddItemToObject(container, key, fresh);
    return fresh;
}

static bool place_value(Walk *walk, cJSON *container, cJSON *old, const char *key)
{
    cJSON *value = json_parse_fragment(walk->value);
    place_node(walk, container, old, key, value ? value : cJSON_CreateString(walk->value));
    return true;
}

/* What the scene has at `step` once its defaults are filled in, whatever faults it may have. */
static const cJSON *resolved_at(Walk *walk, const Step *step)
{
    if (step) {
        const cJSON *parent = resolved_at(walk, step->parent);
        return step->key ? json_member(parent, step->key) : cJSON_GetArrayItem(parent, step->index);
    }
    if (!walk->resolved) {
        Diagnostics ignored = {0};
        Scene *scene = scene_read(walk->json, walk->source, &ignored);
        walk->resolved = table_write(scene, &SCENE_TABLE, scene);
        scene_free(scene);
        diagnostics_free(&ignored);
    }
    return walk->resolved;
}

static int index_in(const char *word)
{
    size_t digits = strspn(word, "0123456789");
    return digits && digits < 10 && !word[digits] ? (int)strtol(word, NULL, 10) : NO_INDEX;
}

static cJSON *find_by_index(Walk *walk, const cJSON *array, int index)
{
    cJSON *node = cJSON_GetArrayItem(array, index);
    if (node) return node;
    if (array->child)
        refuse(walk, "no such item; use an index from 0 to %d", cJSON_GetArraySize(array) - 1);
    else
        refuse(walk, "no such item, as the list is empty; set the whole list");
    return NULL;
}

static cJSON *find_by_name(Walk *walk, const cJSON *list, const Table *table, const char *word, int *index)
{
    Suggestion suggestion = suggestion_for(word);
    size_t noun_length = strlen(table->noun);
    int numbered = table->numbered && strncmp(word, table->noun, noun_length) == 0
                       ? index_in(word + noun_length)
                       : NO_INDEX;
    *index = 0;
    for (cJSON *item = list->child; item; item = item->next, ++*index) {
        const char *name = cJSON_GetStringValue(json_member(item, "name"));
        if (name ? strcmp(name, word) == 0 : *index == numbered) return item;
        if (name) suggestion_offer(&suggestion, name);
    }
    if (suggestion.best)
        refuse(walk, "no %s has this name; did you mean \"%s\"?", table->noun, suggestion.best);
    else
        refuse(walk, "no %s has this name; give an item's name, or its index from 0", table->noun);
    return NULL;
}

static bool set_in_object(Walk *walk, cJSON *object, const Table *table, const Step *parent);

static bool set_in_list(Walk *walk, cJSON *list, const Table *table, const Step *parent)
{
    const char *word = next_word(walk);
    Step step = {parent, NULL, index_in(word)};
    cJSON *item = step.index == NO_INDEX ? find_by_name(walk, list, table, word, &step.index)
                                         : find_by_index(walk, list, step.index);
    if (!item) return false;
    return walk->rest ? set_in_object(walk, item, table, &step) : place_value(walk, list, item, NULL);
}

static bool set_in_array(Walk *walk, cJSON *array)
{
    if (!cJSON_IsArray(array)) return refuse(walk, "has no part \"%s\"; set it as a whole", walk->rest);
    cJSON *element = find_by_index(walk, array, index_in(next_word(walk)));
    if (!element) return false;
    return walk->rest ? set_in_array(walk, element) : place_value(walk, array, element, NULL);
}

static void remove_other_members(cJSON *object, const cJSON *kept)
{
    for (cJSON *node = object->child, *next; node; node = next) {
        next = node->next;
        if (node != kept) cJSON_Delete(cJSON_DetachItemViaPointer(object, node));
    }
}

static bool set_in_object(Walk *walk, cJSON *object, const Table *table, const Step *parent)
{
    if (!cJSON_IsObject(object)) return refuse(walk, "is not an object in the scene; mend that first");
    Step step = {parent, next_word(walk), 0};
    const Field *field = table_find(table, step.key);
    if (!field) {
        Text explanation = {0};
        table_explain_unknown(table, step.key, &explanation);
        refuse(walk, "%s", text_string(&explanation));
        text_free(&explanation);
        return false;
    }
    cJSON *member = json_member(object, step.key);
    if (table->exclusive) remove_other_members(object, member);
    if (!walk->rest) return place_value(walk, object, member, step.key);

    if (field->table && field->kind != &KIND_LIST && field->kind != &KIND_REFERENCE) {
        if (!cJSON_IsObject(member))
            member = place_node(walk, object, member, step.key, cJSON_CreateObject());
        return set_in_object(walk, member, field->table, &step);
    }
    const cJSON *whole = cJSON_IsArray(member) ? NULL : resolved_at(walk, &step);
    if (cJSON_IsArray(whole) && (!member || field->kind != &KIND_LIST))
        member = place_node(walk, object, member, step.key, cJSON_Duplicate(whole, true));
    if (field->table && field->kind == &KIND_LIST && cJSON_IsArray(member))
        return set_in_list(walk, member, field->table, &step);
    return set_in_array(walk, member);
}

bool override_apply(Json *json, const SceneSource *source, const char *override, const char *origin,
                    Diagnostics *diagnostics)
{
    const char *equals = strchr(override, '=');
    if (!equals || equals == override) {
        diagnostics_add(diagnostics, SEVERITY_ERROR, (Place){.file = origin},
                        "expected PATH=VALUE, such as water.0.tension=0.01");
        return false;
    }
    char *path = string_format("%.*s", (int)(equals - override), override);
    Walk walk = {.json = json,
                 .source = source,
                 .origin = origin,
                 .diagnostics = diagnostics,
                 .value = equals + 1,
                 .rest = path};
    bool applied = set_in_object(&walk, json->root, &SCENE_TABLE, NULL);
    cJSON_Delete(walk.resolved);
    text_free(&walk.walked);
    free(path);
    return applied;
}
