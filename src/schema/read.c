/* Walks the tables to fill a Scene. A refused value is replaced by its default, so that reading goes on
 * and one run finds every error. */
#include <stdlib.h>
#include <string.h>

#include "schema/position.h"
#include "schema/types/types.h"
#include "schema/unknown_key.h"

/* Each default is parsed once, however many items use it. */
struct ParsedDefault {
    const Field *field;
    const char *text;
    cJSON *node;
};

static void divide_numbers(cJSON *node, double divisor)
{
    node->valuedouble /= divisor;
    for (cJSON *child = node->child; child; child = child->next)
        divide_numbers(child, divisor);
}

static const cJSON *default_node(Reader *reader, const ObjectSchema *schema, const Field *field,
                                 const char *text)
{
    for (size_t i = reader->default_count; i--;)
        if (reader->defaults[i].field == field && reader->defaults[i].text == text)
            return reader->defaults[i].node;
    cJSON *node = json_adopt(reader->json, json_parse_fragment(text), reader->source_name);
    const Scene *scene = reader->scene;
    if (unit_has_length(field->unit))
        divide_numbers(node, scene_is_3d(scene) && schema->pixels_per_metre > 0 ? schema->pixels_per_metre
                                                                                : scene->pixels_per_unit);
    reader->defaults = memory_reserve(reader->defaults, &reader->default_capacity, reader->default_count + 1,
                                      sizeof(ParsedDefault));
    reader->defaults[reader->default_count++] = (ParsedDefault){field, text, node};
    return node;
}

static void report_missing(const FieldCursor *cursor)
{
    const Field *field = cursor->field;
    Text form = {0};
    if (field->choices)
        choices_describe(field->choices, &form);
    else
        text_append(&form, field->type == &TYPE_VECTOR ? axes_form(scene_axes(cursor->reader->scene))
                                                       : field->type->label);
    cursor_error(cursor, "missing; add \"%s\" (%s)", field->key, text_string(&form));
    text_free(&form);
}

static FieldCursor cursor_at(const FieldCursor *object, const Field *field, const cJSON *node)
{
    return (FieldCursor){
        object->reader, object, field->key, 0, node, field, (char *)object->data + field->offset};
}

const char *field_default_json(const Field *field, const Scene *scene, const void *object)
{
    if (field->default_json_3d && scene_is_3d(scene)) return field->default_json_3d;
    return field->choose ? field->choose(object) : field->default_json;
}

void field_set_default(const FieldCursor *object, const ObjectSchema *schema, const Field *field)
{
    const char *text = field_default_json(field, object->reader->scene, object->data);
    if (field->compute) {
        field->compute(object);
    } else if (text) {
        FieldCursor cursor = cursor_at(object, field, default_node(object->reader, schema, field, text));
        field->type->read(&cursor);
    }
}

static void read_field(const FieldCursor *object, const ObjectSchema *schema, const Field *field,
                       const cJSON *node)
{
    FieldCursor cursor = cursor_at(object, field, node);
    if (node && field->type->read(&cursor)) {
        origin_subtract(&cursor);
        return;
    }
    if (!node && field->required) report_missing(&cursor);
    field_set_default(object, schema, field);
}

/* Stores each member under the first row with its key. */
static void gather_members(const FieldCursor *object, const ObjectSchema *schema, const cJSON **members)
{
    for (const cJSON *node = object->node ? object->node->child : NULL; node; node = node->next) {
        const Field *field = schema_find_field(schema, node->string);
        if (field && !members[field - schema->fields]) members[field - schema->fields] = node;
    }
}

/* Reports the members that were not stored. `applies` is as for unknown_key_explain. */
static void report_unknown_keys(const FieldCursor *object, const ObjectSchema *schema, const cJSON **members,
                                const bool *applies)
{
    for (const cJSON *node = object->node ? object->node->child : NULL; node; node = node->next) {
        const Field *field = schema_find_field(schema, node->string);
        if (field && members[field - schema->fields] == node) continue;
        Text message = {0};
        if (field)
            text_append(&message, "repeated key; keep one of them");
        else if (reader_may_suggest(object->reader))
            unknown_key_explain(schema, applies, object->reader->synonyms, node->string, &message);
        else
            text_append(&message, "unknown key; remove it");
        cursor_key_error(
            &(FieldCursor){.reader = object->reader, .parent = object, .key = node->string, .node = node},
            text_string(&message));
        text_free(&message);
    }
}

/* What a row applies to depends on the choices before it, such as a model or a type. */
static bool choices_are_known(const FieldCursor *object, const ObjectSchema *schema, const Field *before)
{
    for (const Field *field = schema->fields; field < before; field++) {
        if (!field->choices) continue;
        if (!member_is_valid(object, field->key) || (field->required && !member_is_given(object, field->key)))
            return false;
    }
    return true;
}

static void report_inapplicable(const FieldCursor *object, const Field *field)
{
    FieldCursor member = cursor_member(object, field->key);
    char *message = string_format("applies only to %s; remove it", field->only->phrase);
    cursor_key_error(&member, message);
    free(message);
}

static bool has_unknown_key(const FieldCursor *object, const ObjectSchema *schema)
{
    for (const cJSON *node = object->node ? object->node->child : NULL; node; node = node->next)
        if (!schema_find_field(schema, node->string)) return true;
    return false;
}

static bool key_has_other_type(const ObjectSchema *schema, const Field *field)
{
    for (const Field *other = schema->fields; other < schema->fields + schema->count; other++)
        if (other->type != field->type && strcmp(other->key, field->key) == 0) return true;
    return false;
}

/* Reports no error that follows from the stand-in for a refused choice. A key that only some items need is
 * not asked for beside an unknown one, which may be a misspelling of the key that lifts the need. */
static void read_member(const FieldCursor *object, const ObjectSchema *schema, const Field *field,
                        const cJSON *node)
{
    Reader *reader = object->reader;
    bool muted = reader->muted, choice_unknown = reader->choice_unknown;
    if (!node && field->required && field->only) {
        if (!choices_are_known(object, schema, field)) return;
        reader->muted |= has_unknown_key(object, schema);
    }
    if (node && !choices_are_known(object, schema, field)) {
        reader->choice_unknown = true;
        reader->muted |= key_has_other_type(schema, field);
    }
    read_field(object, schema, field, node);
    reader->muted = muted;
    reader->choice_unknown = choice_unknown;
}

static void read_fields(const FieldCursor *object, const ObjectSchema *schema)
{
    const cJSON *members[MAX_FIELDS] = {0};
    bool used[MAX_FIELDS] = {0};
    gather_members(object, schema, members);
    for (const Field *field = schema->fields; field < schema->fields + schema->count; field++) {
        if (!field_applies(field, object->reader->scene, object->data)) continue;
        ptrdiff_t row = (field->only ? schema_find_field(schema, field->key) : field) - schema->fields;
        used[row] = true;
        read_member(object, schema, field, members[row]);
    }
    for (size_t row = 0; row < schema->count && !object->reader->choice_unknown; row++)
        if (members[row] && !used[row] && choices_are_known(object, schema, &schema->fields[row]))
            report_inapplicable(object, &schema->fields[row]);
    report_unknown_keys(object, schema, members,
                        choices_are_known(object, schema, schema->fields + schema->count) ? used : NULL);
    if (schema->check) schema->check(object);
}

bool object_read(const FieldCursor *cursor, const ObjectSchema *schema)
{
    if (cJSON_IsObject(cursor->node)) {
        read_fields(cursor, schema);
        return true;
    }
    cursor_expected(cursor, "an object, {\"%s\": ...}",
                    schema->fields[schema->fields[0].type == &TYPE_NAME].key);
    FieldCursor empty = *cursor;
    empty.node = NULL;
    bool muted = cursor->reader->muted;
    cursor->reader->muted = true;
    read_fields(&empty, schema);
    cursor->reader->muted = muted;
    return true;
}

void reader_begin(Reader *reader)
{
    reader->files = hasher_begin();
    reader->invalid = NEW_ARRAY(bool, reader->json->count);
    reader->given_count = reader->json->count;
}

void reader_end(Reader *reader, Diagnostics *diagnostics)
{
    Scene *scene = reader->scene;
    scene->files_hash = hasher_end(reader->files);
    if (scene->files.items) arena_adopt(&scene->arena, scene->files.items);
    reader_report(reader, diagnostics);

    for (size_t i = 0; i < reader->default_count; i++)
        cJSON_Delete(reader->defaults[i].node);
    free(reader->defaults);
    free(reader->invalid);
    string_map_free(&reader->names);
    string_map_free(&reader->images);
    string_map_free(&reader->meshes);
    string_map_free(&reader->file_names);
    arena_free(&reader->scratch);
}
