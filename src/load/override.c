#include "load/override.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text/spelling.h"
#include "load/keys/schemas.h"
#include "load/read_scene.h"
#include "schema/unknown_key.h"

typedef struct {
    Json *json;
    const SceneSource *source;
    const char *origin;
    Diagnostics *diagnostics;
    const char *value;
    cJSON *resolved; /* the scene with its defaults, once a path has needed one */
    Text walked;     /* the path so far */
    char *rest;      /* what remains of it, or NULL */
} PathWalk;

/* A step down into an object has a key, and one into a list an index. */
typedef struct PathStep {
    const struct PathStep *parent;
    const char *key;
    int index;
} PathStep;

PRINTF_LIKE(2, 3)
static bool refuse(PathWalk *walk, const char *format, ...)
{
    Text message = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&message, format, values);
    va_end(values);
    diagnostics_add(walk->diagnostics, SEVERITY_ERROR, (TextLocation){.file = walk->origin}, "%s: %s",
                    text_string(&walk->walked), text_string(&message));
    text_free(&message);
    return false;
}

static const char *next_word(PathWalk *walk)
{
    char *word = walk->rest, *dot = strchr(word, '.');
    if (dot) *dot = '\0';
    walk->rest = dot ? dot + 1 : NULL;
    text_printf(&walk->walked, "%s%s", walk->walked.length ? "." : "", word);
    return word;
}

/* Puts `fresh` where `old` is. With no `old` it goes under `key`, or else at the end of a list. */
static cJSON *put_node(PathWalk *walk, cJSON *container, cJSON *old, const char *key, cJSON *fresh)
{
    json_adopt(walk->json, fresh, walk->origin);
    if (old && key)
        cJSON_ReplaceItemInObjectCaseSensitive(container, key, fresh);
    else if (old)
        cJSON_ReplaceItemViaPointer(container, old, fresh);
    else if (key)
        cJSON_AddItemToObject(container, key, fresh);
    else
        cJSON_AddItemToArray(container, fresh);
    return fresh;
}

static bool put_value(PathWalk *walk, cJSON *container, cJSON *old, const char *key)
{
    cJSON *value = json_parse_fragment(walk->value);
    put_node(walk, container, old, key, value ? value : cJSON_CreateString(walk->value));
    return true;
}

/* What the scene has at `step` once its defaults are filled in, whatever errors it may have. */
static const cJSON *resolved_at(PathWalk *walk, const PathStep *step)
{
    if (step) {
        const cJSON *parent = resolved_at(walk, step->parent);
        return step->key ? json_member(parent, step->key) : cJSON_GetArrayItem(parent, step->index);
    }
    if (!walk->resolved) {
        Scene *scene = scene_read_unchecked(walk->json, walk->source);
        walk->resolved = scene_resolved(scene);
        scene_free(scene);
    }
    return walk->resolved;
}

static int index_in(const char *word)
{
    enum { MAX_DIGITS = 9 };
    char *end = NULL;
    long index = strtol(word, &end, 10);
    return isdigit((unsigned char)*word) && !*end && end - word <= MAX_DIGITS ? (int)index : NO_INDEX;
}

static cJSON *find_by_index(PathWalk *walk, const cJSON *list, int index, bool grows)
{
    cJSON *node = cJSON_GetArrayItem(list, index);
    if (node) return node;
    int count = cJSON_GetArraySize(list);
    if (count == 0)
        refuse(walk, "no such item, as the list is empty; set %s",
               grows ? "item 0 as a whole to add one" : "the whole list");
    else if (grows)
        refuse(walk, "no such item; use an index from 0 to %d, or set item %d as a whole to add one",
               count - 1, count);
    else
        refuse(walk, "no such item; use an index from 0 to %d", count - 1);
    return NULL;
}

static cJSON *find_by_name(PathWalk *walk, const cJSON *list, const ObjectSchema *schema, const char *word,
                           int *index)
{
    Suggestion suggestion = suggestion_for(word);
    size_t noun_length = strlen(schema->noun);
    int numbered = schema->numbered && strncmp(word, schema->noun, noun_length) == 0
                       ? index_in(word + noun_length)
                       : NO_INDEX;
    *index = 0;
    for (cJSON *item = list->child; item; item = item->next, ++*index) {
        const char *name = cJSON_GetStringValue(json_member(item, "name"));
        if (name ? strcmp(name, word) == 0 : *index == numbered) return item;
        if (name) suggestion_offer(&suggestion, name);
    }
    if (suggestion.best)
        refuse(walk, "no %s has this name; did you mean \"%s\"?", schema->noun, suggestion.best);
    else if (schema_find_field(schema, word))
        refuse(walk, "no %s has this name; put an item's name or index before it, as in 0.%s", schema->noun,
               word);
    else
        refuse(walk, "no %s has this name; give an item's name, or its index from 0", schema->noun);
    return NULL;
}

static bool set_in_object(PathWalk *walk, cJSON *object, const ObjectSchema *schema, const PathStep *parent);

/* `schema` is NULL unless the items are objects. Only a whole item is added, so that a typo in the index of a
 * longer path stays an error. */
static bool set_in_list(PathWalk *walk, cJSON *list, const ObjectSchema *schema, bool grows,
                        const PathStep *parent)
{
    if (!cJSON_IsArray(list)) return refuse(walk, "has no part \"%s\"; set it as a whole", walk->rest);
    const char *word = next_word(walk);
    PathStep step = {parent, NULL, index_in(word)};
    if (grows && !walk->rest && step.index == cJSON_GetArraySize(list))
        return put_value(walk, list, NULL, NULL);
    cJSON *item = schema && step.index == NO_INDEX ? find_by_name(walk, list, schema, word, &step.index)
                                                   : find_by_index(walk, list, step.index, grows);
    if (!item) return false;
    if (!walk->rest) return put_value(walk, list, item, NULL);
    return schema ? set_in_object(walk, item, schema, &step) : set_in_list(walk, item, NULL, false, &step);
}

static bool has_any_length(const FieldType *type)
{
    return type == &TYPE_LIST || type == &TYPE_PATH || type == &TYPE_PATH_3 || type == &TYPE_POLYGON;
}

/* The list that `member` stands for, where the scene leaves it out or gives one value for all.
 * May be NULL. */
static cJSON *expand_to_list(PathWalk *walk, const Field *field, const cJSON *member, const PathStep *step)
{
    if (has_any_length(field->type))
        return member ? NULL : json_parse_fragment(field->default_json ? field->default_json : "[]");
    const cJSON *whole = resolved_at(walk, step);
    if (field->type == &TYPE_PER_AXIS && cJSON_IsNumber(whole))
        return cJSON_CreateDoubleArray((double[]){whole->valuedouble, whole->valuedouble}, 2);
    return cJSON_IsArray(whole) ? cJSON_Duplicate(whole, true) : NULL;
}

static void remove_alternatives(cJSON *object, const ObjectSchema *schema, const cJSON *kept)
{
    for (cJSON *node = object->child, *next; node; node = next) {
        next = node->next;
        const Field *field = schema_find_field(schema, node->string);
        if (node != kept && !(field && field->only)) cJSON_Delete(cJSON_DetachItemViaPointer(object, node));
    }
}

static bool set_in_object(PathWalk *walk, cJSON *object, const ObjectSchema *schema, const PathStep *parent)
{
    if (!cJSON_IsObject(object)) return refuse(walk, "is not an object in the scene; mend that first");
    PathStep step = {parent, next_word(walk), 0};
    const Field *field = schema_find_field(schema, step.key);
    if (!field && strchr(step.key, '[')) return refuse(walk, "an index follows a dot, as in water.0.tension");
    if (!field) {
        Text explanation = {0};
        unknown_key_explain(schema, NULL, SCENE_SYNONYMS, step.key, &explanation);
        refuse(walk, "%s", text_string(&explanation));
        text_free(&explanation);
        return false;
    }
    cJSON *member = json_member(object, step.key);
    if (schema->exclusive && !field->only) remove_alternatives(object, schema, member);
    if (!walk->rest) return put_value(walk, object, member, step.key);

    bool indexes_list = cJSON_IsArray(member) && *walk->rest >= '0' && *walk->rest <= '9';
    if (field->table && field->type != &TYPE_LIST && field->type != &TYPE_REFERENCE && !indexes_list) {
        if (!cJSON_IsObject(member)) member = put_node(walk, object, member, step.key, cJSON_CreateObject());
        return set_in_object(walk, member, field->table, &step);
    }
    cJSON *list = cJSON_IsArray(member) ? NULL : expand_to_list(walk, field, member, &step);
    if (list) member = put_node(walk, object, member, step.key, list);
    const ObjectSchema *items = field->type == &TYPE_LIST ? field->table : NULL;
    if (strcmp(field->key, "edges") == 0 && indexes_list) items = &EDGE_SCHEMA;
    return set_in_list(walk, member, items, has_any_length(field->type), &step);
}

bool override_apply(Json *json, const SceneSource *source, const char *override, const char *origin,
                    Diagnostics *diagnostics)
{
    const char *equals = strchr(override, '=');
    if (!equals || equals == override) {
        diagnostics_add(diagnostics, SEVERITY_ERROR, (TextLocation){.file = origin},
                        "expected PATH=VALUE, such as water.0.tension=0.01");
        return false;
    }
    char *path = string_format("%.*s", (int)(equals - override), override);
    PathWalk walk = {.json = json,
                     .source = source,
                     .origin = origin,
                     .diagnostics = diagnostics,
                     .value = equals + 1,
                     .rest = path};
    bool applied = set_in_object(&walk, json->root, &SCENE_SCHEMA, NULL);
    cJSON_Delete(walk.resolved);
    text_free(&walk.walked);
    free(path);
    return applied;
}
