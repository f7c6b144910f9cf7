#include "schema/json_schema.h"

cJSON *number_schema(const char *type, Range range)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "type", type);
    cJSON_AddNumberToObject(json, range.above ? "exclusiveMinimum" : "minimum", range.low);
    cJSON_AddNumberToObject(json, "maximum", range.high);
    return json;
}

cJSON *array_schema(cJSON *items, int min_count, int max_count)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "type", "array");
    cJSON_AddItemToObject(json, "items", items);
    cJSON_AddNumberToObject(json, "minItems", min_count);
    if (max_count) cJSON_AddNumberToObject(json, "maxItems", max_count);
    return json;
}

cJSON *either_schema(cJSON *first, cJSON *second)
{
    if (!json_member(first, "anyOf") || first->child->next) {
        cJSON *wrapper = cJSON_CreateObject();
        cJSON_AddItemToArray(cJSON_AddArrayToObject(wrapper, "anyOf"), first);
        first = wrapper;
    }
    cJSON_AddItemToArray(first->child, second);
    return first;
}

static cJSON *field_schema(const Field *field)
{
    cJSON *json = field->type->schema(field);
    Text description = {0};
    text_append(&description, field->help);
    if (field->unit) text_printf(&description, " Unit: %s.", unit_name(field->unit));
    if (field->only) text_printf(&description, " Applies to %s.", field->only->phrase);
    if (field->default_help) text_printf(&description, " Default: %s.", field->default_help);
    if (field->default_json_3d)
        text_printf(&description, " Default: %s in the side view, %s in 3D.", field->default_json,
                    field->default_json_3d);
    cJSON_AddStringToObject(json, "description", text_string(&description));
    if (field->default_json && !field->default_json_3d)
        cJSON_AddItemToObject(json, "default", json_parse_fragment(field->default_json));
    text_free(&description);
    return json;
}

/* Editors show a key's own description, so a key with several meanings lists them all there. */
static void describe_meanings(cJSON *key)
{
    if (json_member(key, "description")) return;
    Text description = {0};
    const cJSON *meaning = NULL;
    cJSON_ArrayForEach(meaning, json_member(key, "anyOf"))
        text_printf(&description, "%s%s", cJSON_GetStringValue(json_member(meaning, "description")),
                    meaning->next ? "\n" : "");
    cJSON_AddStringToObject(key, "description", text_string(&description));
    text_free(&description);
}

static void require_one_alternative(const ObjectSchema *schema, cJSON *json)
{
    cJSON *alternatives = cJSON_AddArrayToObject(json, "oneOf");
    for (const Field *field = schema->fields; field < schema->fields + schema->count; field++) {
        if (field->only) continue;
        cJSON *alternative = cJSON_CreateObject();
        /* A strict validator wants a required key to be declared in the same place. */
        cJSON *key = cJSON_AddObjectToObject(cJSON_AddObjectToObject(alternative, "properties"), field->key);
        cJSON_AddStringToObject(key, "description", field->help);
        cJSON_AddItemToObject(alternative, "required", cJSON_CreateStringArray(&field->key, 1));
        cJSON_AddItemToArray(alternatives, alternative);
    }
}

cJSON *object_json_schema(const ObjectSchema *schema)
{
    cJSON *json = json_parse_fragment("{\"type\": \"object\", \"additionalProperties\": false}");
    if (schema->exclusive) require_one_alternative(schema, json);
    cJSON *required = cJSON_AddArrayToObject(json, "required");
    cJSON *properties = cJSON_AddObjectToObject(json, "properties");
    for (const Field *field = schema->fields; field < schema->fields + schema->count; field++) {
        cJSON *earlier = cJSON_DetachItemFromObjectCaseSensitive(properties, field->key),
              *own = field_schema(field);
        cJSON_AddItemToObject(properties, field->key, earlier ? either_schema(earlier, own) : own);
        if (field->required && !field->only) cJSON_AddItemToArray(required, cJSON_CreateString(field->key));
    }
    for (cJSON *key = properties->child; key; key = key->next)
        describe_meanings(key);
    if (!required->child) cJSON_Delete(cJSON_DetachItemViaPointer(json, required));
    return json;
}
