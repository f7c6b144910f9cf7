/* A default may be computed from the keys before it, so each is worked out in place, in a copy of the scene:
 * the member is given its default, written, compared, and put back. */
#include "schema/differences.h"

#include <stdlib.h>
#include <string.h>

#include "base/json/json_compare.h"
#include "schema/types/types.h"

/* Bytes from the row's member to the next one that has a row. */
static size_t member_extent(const FieldCursor *object, const ObjectSchema *schema, const Field *field)
{
    size_t end = schema->size;
    for (const Field *other = schema->fields; other < schema->fields + schema->count; other++)
        if (other->offset > field->offset && other->offset < end &&
            field_applies(other, object->reader->scene, object->data))
            end = other->offset;
    return end - field->offset;
}

/* What the row would write had the scene left it out. `original` is a copy of the object. */
static cJSON *write_default(const FieldCursor *object, const ObjectSchema *schema, const Field *field,
                            const void *original)
{
    const Scene *scene = object->reader->scene;
    char *member = (char *)object->data + field->offset;
    /* Reading starts from zeros, which stay wherever a default sets nothing. */
    if (field->compute || !field_default_json(field, scene, object->data))
        memset(member, 0, member_extent(object, schema, field));
    field_set_default(object, schema, field);
    cJSON *value = field->type->write(scene, field, member);
    Arena arena = scene->arena; /* the object may be the scene, whose arena has grown since the copy */
    memcpy(object->data, original, schema->size);
    object->reader->scene->arena = arena;
    return value;
}

static bool equals_default(const FieldCursor *object, const ObjectSchema *schema, const Field *field,
                           const void *original, const cJSON *value)
{
    bool has_default = field->compute || field->choose || field->default_json;
    if (field->required || (field->choices && !has_default)) return false;
    cJSON *fallback = write_default(object, schema, field, original);
    bool equal = json_equal(value, fallback);
    cJSON_Delete(fallback);
    return equal;
}

static bool equals_text(const cJSON *value, const char *text)
{
    cJSON *other = text ? json_parse_fragment(text) : NULL;
    bool equal = json_equal(value, other);
    cJSON_Delete(other);
    return equal;
}

static void move_differences(const FieldCursor *object, cJSON *resolved, cJSON *differences);

/* The list's items are copied too, since they are changed. */
static void move_item_differences(const FieldCursor *list, cJSON *resolved, cJSON *differences)
{
    size_t size = list->field->table->size;
    AnyList items;
    memcpy(&items, list->data, sizeof items);
    if (items.count == 0) return;
    items.items = arena_adopt(&list->reader->scratch, memory_copy(items.items, (size_t)items.count, size));
    memcpy(list->data, &items, sizeof items);

    int index = 0;
    for (cJSON *node = resolved->child; node; node = node->next, index++) {
        FieldCursor object = cursor_element(list, NULL, index);
        object.data = items.items + (size_t)index * size;
        cJSON *reduced = cJSON_CreateObject();
        move_differences(&object, node, reduced);
        cJSON_AddItemToArray(differences, reduced);
    }
}

/* An object or a list of them is reduced first, and left out if its row's default says the same. */
static cJSON *reduce_container(const FieldCursor *object, const Field *field, cJSON *resolved)
{
    FieldCursor member = {
        object->reader, object, field->key, 0, NULL, field, (char *)object->data + field->offset};
    cJSON *reduced = cJSON_IsArray(resolved) ? cJSON_CreateArray() : cJSON_CreateObject();
    if (cJSON_IsArray(resolved))
        move_item_differences(&member, resolved, reduced);
    else
        move_differences(&member, resolved, reduced);
    if (!equals_text(reduced, field_default_json(field, object->reader->scene, object->data))) return reduced;
    cJSON_Delete(reduced);
    return NULL;
}

static void move_differences(const FieldCursor *object, cJSON *resolved, cJSON *differences)
{
    const ObjectSchema *schema = object->field->table;
    void *original = memory_copy(object->data, 1, schema->size);
    for (const Field *field = schema->fields; field < schema->fields + schema->count; field++) {
        if (field->annotation || !field_applies(field, object->reader->scene, object->data)) continue;
        cJSON *value = json_member(resolved, field->key), *kept = NULL;
        if (field->compute && field->table && cJSON_IsArray(value) &&
            equals_default(object, schema, field, original, value))
            continue;
        if (field->table &&
            (cJSON_IsObject(value) || (cJSON_IsArray(value) && !cJSON_IsString(value->child))))
            kept = reduce_container(object, field, value);
        else if (value && !equals_default(object, schema, field, original, value))
            kept = cJSON_DetachItemViaPointer(resolved, value);
        if (kept) cJSON_AddItemToObjectCS(differences, field->key, kept);
    }
    free(original);
}

cJSON *differences_from_defaults(const Scene *scene, const ObjectSchema *schema, cJSON *resolved)
{
    Scene copy = *scene;
    copy.arena = (Arena){0};
    copy.files.items = NULL;
    /* A default that looks at the scene's JSON sees the differences so far, and so never its own key. */
    cJSON *differences = cJSON_CreateObject();
    Json json = {.root = differences};
    Reader reader = {.scene = &copy, .json = &json, .muted = true};
    Diagnostics none = {0};

    reader_begin(&reader);
    move_differences(&(FieldCursor){.reader = &reader, .field = &(Field){.table = schema}, .data = &copy},
                     resolved, differences);
    reader_end(&reader, &none);
    json.root = resolved;
    json_free(&json);
    arena_free(&copy.arena);
    return differences;
}

void members_remove(cJSON *object, const ObjectSchema *schema, bool (*unwanted)(const Field *field))
{
    for (const Field *field = schema->fields; field < schema->fields + schema->count; field++) {
        cJSON *value = json_member(object, field->key);
        if (!value) continue;
        if (unwanted(field)) {
            cJSON_Delete(cJSON_DetachItemViaPointer(object, value));
        } else if (field->table && cJSON_IsArray(value)) {
            for (cJSON *element = value->child; element; element = element->next)
                members_remove(element, field->table, unwanted);
        } else if (field->table) {
            members_remove(value, field->table, unwanted);
        }
    }
}
