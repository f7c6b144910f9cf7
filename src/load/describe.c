#include "load/describe.h"

#include "load/keys/schemas.h"

void scene_write_schema(Text *json)
{
    cJSON *schema = json_parse_fragment(
        "{\"$schema\": \"http://json-schema.org/draft-07/schema#\", \"title\": \"sploosh scene\"}");
    cJSON *body = object_json_schema(&SCENE_SCHEMA);
    while (body->child) {
        cJSON *member = cJSON_DetachItemViaPointer(body, body->child);
        cJSON_AddItemToObject(schema, member->string, member);
    }
    json_write(schema, 0, json);
    cJSON_Delete(body);
    cJSON_Delete(schema);
}

static void write_values(const Field *field, Text *text)
{
    if (field->choices) {
        choices_describe(field->choices, text);
        return;
    }
    text_append(text, field->type->label);
    if (field->range.high != 0) {
        text_append(text, ", ");
        range_describe(field->range, text);
    }
}

static void write_default(const Field *field, Text *text)
{
    if (field->required)
        text_append(text, "required");
    else if (field->default_help)
        text_append(text, field->default_help);
    else if (field->default_json)
        text_printf(text, "`%s`%s", field->default_json, unit_has_length(field->unit) ? " in px" : "");
    if (field->default_json_3d) text_printf(text, "; `%s` in 3D", field->default_json_3d);
}

static void write_row(const Field *field, Text *text)
{
    text_printf(text, "| `%s` | ", field->key);
    write_values(field, text);
    text_printf(text, " | %s | ", unit_name(field->unit));
    write_default(field, text);
    text_append(text, " | ");
    if (field->look) text_append(text, "*Look.* ");
    if (field->only) text_printf(text, "For %s. ", field->only->phrase);
    text_printf(text, "%s |\n", field->help);
}

/* `sections` holds, by its noun, the path under which each table was written. */
static void write_section(const ObjectSchema *schema, const char *path, StringMap *sections, Arena *arena,
                          Text *text)
{
    text_printf(text, *path ? "\n## `%s`\n" : "\n## Top level%s\n", path);
    const char *earlier = string_map_get(sections, schema->noun);
    if (earlier) {
        text_printf(text, "\nThe same keys as `%s`.\n", earlier);
        return;
    }
    string_map_put(sections, schema->noun, arena_adopt(arena, memory_copy_string(path)));
    text_append(text, "\n| Key | Value | Unit | Default | Meaning |\n|---|---|---|---|---|\n");
    for (size_t i = 0; i < schema->count; i++)
        write_row(&schema->fields[i], text);
    for (const Field *field = schema->fields; field < schema->fields + schema->count; field++) {
        if (!field->table || field->type == &TYPE_REFERENCE) continue;
        Text inner = {0};
        text_printf(&inner, "%s%s%s%s", path, *path ? "." : "", field->key,
                    field->type == &TYPE_LIST ? ".N" : "");
        write_section(field->table, text_string(&inner), sections, arena, text);
        text_free(&inner);
    }
}

void scene_write_reference(Text *markdown)
{
    text_append(
        markdown,
        "# Scene reference\n\n"
        "Every key of a scene. [scene.md](scene.md) explains the syntax, space and time.\n"
        "In 3D views a unit is a metre, and a vector has three numbers.\n"
        "A default \"in px\" is divided by `pixels_per_unit`. In a heading, `N` is an item's index or "
        "name.\n\n"
        "The simulation reads no key marked *Look*, nor any within it, so scenes that differ only in those\n"
        "[share one simulation](sweep.md#looks-share-one-simulation).\n\n"
        "Generated from the field tables by `sploosh schema --markdown > docs/scene-reference.md`.\n");
    StringMap sections = {0};
    Arena arena = {0};
    write_section(&SCENE_SCHEMA, "", &sections, &arena, markdown);
    string_map_free(&sections);
    arena_free(&arena);
}
