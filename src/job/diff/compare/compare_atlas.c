#include "job/diff/compare/compare_atlas.h"

#include <stdlib.h>
#include <string.h>

#include "base/json/json_scan.h"
#include "job/diff/operands/stored_render.h"
#include "job/diff/reasons/json_changes.h"
#include "output/atlas/atlas_godot.h"
#include "output/atlas/atlas_json.h"

static const char *app_of(const cJSON *atlas)
{
    const char *app = cJSON_GetStringValue(json_member(json_member(atlas, "meta"), "app"));
    return app && strncmp(app, "sploosh ", strlen("sploosh ")) == 0 ? app : NULL;
}

/* Atlases name their release, and have had a normalMap on each page since 0.2.0. */
static void drop_release_differences(cJSON **atlases)
{
    if (!app_of(atlases[EXPECTED]) || !app_of(atlases[ACTUAL])) return;
    bool early[OPERAND_COUNT] = {is_early_release(app_of(atlases[EXPECTED])),
                                 is_early_release(app_of(atlases[ACTUAL]))};
    for (int i = 0; i < OPERAND_COUNT; i++) {
        cJSON_DeleteItemFromObjectCaseSensitive(json_member(atlases[i], "meta"), "app");
        const cJSON *pages = early[!i] && !early[i] ? json_member(atlases[i], "textures") : NULL;
        for (cJSON *page = pages ? pages->child : NULL; page; page = page->next)
            if (cJSON_IsObject(page)) cJSON_DeleteItemFromObjectCaseSensitive(page, "normalMap");
    }
}

/* NULL if they agree. */
static char *describe_changes(cJSON **atlases)
{
    for (int i = 0; i < OPERAND_COUNT; i++)
        if (!cJSON_IsObject(atlases[i]))
            return string_format("the %s atlas is not a JSON object", i == EXPECTED ? "expected" : "actual");
    drop_release_differences(atlases);
    Arena lines = {0};
    json_list_changes("", "", atlases[EXPECTED], atlases[ACTUAL], &lines);
    Text detail = {0};
    if (lines.count) text_append(&detail, lines.blocks[0]);
    if (lines.count > 1) text_printf(&detail, ", and %zu more", lines.count - 1);
    arena_free(&lines);
    return detail.length ? text_take(&detail) : NULL;
}

static bool is_one_object(const Text *json)
{
    const char *text = text_string(json);
    size_t end;
    return text[0] == '{' && json_scan_first(text, json->length, NULL, &end) &&
           end + strspn(text + end, " \t\r\n") == json->length;
}

static char *compare_json(const Source *sources)
{
    /* A tree takes 20 times the memory of its text. */
    if (sources_are_identical(&sources[EXPECTED], &sources[ACTUAL]) && is_one_object(&sources[ACTUAL].bytes))
        return NULL;
    cJSON *atlases[OPERAND_COUNT];
    for (int i = 0; i < OPERAND_COUNT; i++) {
        const char *json = text_string(&sources[i].bytes);
        atlases[i] = strlen(json) == sources[i].bytes.length ? json_parse_fragment(json) : NULL;
    }
    char *detail = describe_changes(atlases);
    for (int i = 0; i < OPERAND_COUNT; i++)
        cJSON_Delete(atlases[i]);
    return detail;
}

/* NULL if they agree. A line may end in CR LF, as in a checkout on Windows. */
static char *compare_lines(const Source *sources)
{
    const char *a = text_string(&sources[EXPECTED].bytes), *b = text_string(&sources[ACTUAL].bytes);
    const char *a_end = a + sources[EXPECTED].bytes.length, *b_end = b + sources[ACTUAL].bytes.length;
    for (size_t line = 1; a < a_end || b < b_end; a++, b++) {
        a += a[0] == '\r' && a[1] == '\n';
        b += b[0] == '\r' && b[1] == '\n';
        if (a == a_end || b == b_end || *a != *b) return string_format("other text, first in line %zu", line);
        line += *a == '\n';
    }
    return NULL;
}

void compare_atlases(EntryPair *pair, const char *name, const Entry *expected, const Entry *actual)
{
    if (!expected || !actual) {
        entry_pair_add_difference(pair, name, actual ? DIFF_EXTRA : DIFF_MISSING, BASIS_NONE, NULL);
        return;
    }
    const Entry *entries[OPERAND_COUNT] = {expected, actual};
    Source sources[OPERAND_COUNT];
    for (int i = 0; i < OPERAND_COUNT; i++) {
        const Entry *entry = entries[i];
        source_read(&sources[i], entry->path, false);
        if (entry->path) continue;
        if (is_godot_name(name))
            atlas_godot_write(&entry->render->atlas, entry->pass, &sources[i].bytes);
        else
            atlas_json_write(&entry->render->atlas, entry->pass, entry->index, &sources[i].bytes);
    }
    pair->identical = expected->path && sources_are_identical(&sources[EXPECTED], &sources[ACTUAL]);
    char *detail = is_godot_name(name) ? compare_lines(sources) : compare_json(sources);
    if (detail) entry_pair_add_difference(pair, name, DIFF_DIFFERENT, BASIS_VALUES, detail);
    for (int i = 0; i < OPERAND_COUNT; i++)
        entry_pair_release_source(pair, &sources[i]);
}
