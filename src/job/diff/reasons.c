#include "job/diff/reasons.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "job/manifest.h"

enum { MOST_CHANGES_SHOWN = 40, LONGEST_VALUE_SHOWN = 80 };

static char *value_text(const cJSON *value)
{
    if (!value) return memory_copy_string("nothing");
    Text text = {0};
    json_write(value, 0, &text);
    if (text.length <= LONGEST_VALUE_SHOWN && !strchr(text_string(&text), '\n')) return text_take(&text);
    text_free(&text);
    return memory_copy_string(cJSON_IsArray(value) ? "[...]" : cJSON_IsObject(value) ? "{...}" : "\"...\"");
}

static bool is_list_of_items(const cJSON *value)
{
    return cJSON_IsArray(value) && (!value->child || cJSON_IsObject(value->child));
}

static void list_changes(const char *kind, const char *path, const cJSON *a, const cJSON *b, Arena *lines);

static void list_member_changes(const char *kind, const char *path, const char *key, const cJSON *a,
                                const cJSON *b, Arena *lines)
{
    char *inner = string_format("%s%s%s", path, *path ? "." : "", key);
    list_changes(kind, inner, a, b, lines);
    free(inner);
}

/* Paths are as --set takes them. */
static void list_changes(const char *kind, const char *path, const cJSON *a, const cJSON *b, Arena *lines)
{
    if (a && b && cJSON_IsObject(a) && cJSON_IsObject(b)) {
        for (const cJSON *member = a->child; member; member = member->next)
            list_member_changes(kind, path, member->string, member, json_member(b, member->string), lines);
        for (const cJSON *member = b->child; member; member = member->next)
            if (!json_member(a, member->string))
                list_member_changes(kind, path, member->string, NULL, member, lines);
    } else if (a && b && is_list_of_items(a) && is_list_of_items(b)) {
        a = a->child, b = b->child;
        for (int index = 0; a || b; index++, a = a ? a->next : NULL, b = b ? b->next : NULL) {
            char *key = string_format("%d", index);
            list_member_changes(kind, path, key, a, b, lines);
            free(key);
        }
    } else if ((a || b) && !cJSON_Compare(a, b, true)) {
        char *before = value_text(a), *after = value_text(b);
        arena_adopt(lines, string_format("%s%s changed from %s to %s", kind, path, before, after));
        free(before);
        free(after);
    }
}

/* Hashes are taken before frames are stored, so the format matters only when files are compared. */
static cJSON *options_that_matter(const cJSON *options, bool by_hashes)
{
    cJSON *kept = cJSON_Duplicate(options, true);
    cJSON_DeleteItemFromObjectCaseSensitive(kept, "compress");
    if (!by_hashes) return kept;
    cJSON_DeleteItemFromObjectCaseSensitive(kept, "format");
    cJSON_DeleteItemFromObjectCaseSensitive(kept, "sheet");
    cJSON_AddBoolToObject(kept, "premultiply",
                          cJSON_IsTrue(json_member(json_member(options, "sheet"), "premultiply")));
    return kept;
}

static cJSON *values_that_matter(const cJSON *scene)
{
    cJSON *kept = cJSON_Duplicate(scene, true);
    cJSON_DeleteItemFromObjectCaseSensitive(kept, "description");
    cJSON_DeleteItemFromObjectCaseSensitive(kept, "$schema");
    return kept;
}

/* Deletes both trees. */
static void list_tree_changes(const char *kind, cJSON *a, cJSON *b, Arena *lines)
{
    list_changes(kind, "", a, b, lines);
    cJSON_Delete(a);
    cJSON_Delete(b);
}

/* The scene's files show only in the job's hash, which any other change moves too. */
static const char *verdict_on_files(const ManifestHead *a, const ManifestHead *b)
{
    if (a->job_hash == b->job_hash) return "the scene, the options and the program's version are the same";
    if (cJSON_Compare(a->options, b->options, true) && cJSON_Compare(a->scene, b->scene, true))
        return "a file that the scene reads changed";
    return "no value or option that shapes the pictures changed; a file that the scene reads may have";
}

static void list_input_changes(const ManifestHead *a, const ManifestHead *b, bool by_hashes, Arena *lines)
{
    list_changes("the program's version", "", a->program, b->program, lines);
    list_tree_changes("option ", options_that_matter(a->options, by_hashes),
                      options_that_matter(b->options, by_hashes), lines);
    list_tree_changes("scene value ", values_that_matter(a->scene), values_that_matter(b->scene), lines);
    if (!lines->count) arena_adopt(lines, memory_copy_string(verdict_on_files(a, b)));
    if (lines->count <= MOST_CHANGES_SHOWN) return;
    char *rest = string_format("and %zu more values changed", lines->count - MOST_CHANGES_SHOWN);
    while (lines->count > MOST_CHANGES_SHOWN)
        free(lines->blocks[--lines->count]);
    arena_adopt(lines, rest);
}

static bool pixels_differ(const ManifestFrame *a, const ManifestFrame *b)
{
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (a->files[pass] && b->files[pass] && a->record.pixel_hashes[pass] != b->record.pixel_hashes[pass])
            return true;
    return false;
}

static char *find_divergence(ManifestReader *expected, ManifestReader *actual)
{
    bool shared = false, redrawn = false;
    for (const ManifestFrame *a = manifest_next(expected), *b = manifest_next(actual); a && b;) {
        int64_t index = a->record.index, other_index = b->record.index;
        if (index == other_index) {
            if (a->record.state_hash != b->record.state_hash)
                return string_format("the simulation diverged from frame %" PRId64, index);
            shared = true;
            redrawn |= pixels_differ(a, b);
        }
        if (index <= other_index) a = manifest_next(expected);
        if (other_index <= index) b = manifest_next(actual);
    }
    if (!shared) return memory_copy_string("the manifests have no frame in common");
    return memory_copy_string(redrawn ? "the simulation is the same; only the drawing changed"
                                      : "the frames that both manifests list were simulated and drawn alike");
}

static void close_manifest(ManifestReader *reader, const char *path, Diagnostics *diagnostics)
{
    if (manifest_problem(reader))
        diagnostics_add(diagnostics, SEVERITY_WARNING, (Place){.file = path}, "%s", manifest_problem(reader));
    manifest_close(reader);
}

void reasons_find(const char *expected_manifest, const char *actual_manifest, bool by_hashes, Arena *arena,
                  DiffResult *result, Diagnostics *diagnostics)
{
    ManifestReader *expected = manifest_open(expected_manifest), *actual = manifest_open(actual_manifest);
    const ManifestHead *a = manifest_head(expected), *b = manifest_head(actual);
    Arena lines = {0};
    if (a && b) {
        list_input_changes(a, b, by_hashes, &lines);
        arena_adopt(&lines,
                    cJSON_Compare(a->program, b->program, true)
                        ? find_divergence(expected, actual)
                        : memory_copy_string("simulation states cannot be compared between versions"));
    }
    result->reasons = ARENA_ARRAY(arena, const char *, lines.count);
    for (size_t i = 0; i < lines.count; i++)
        result->reasons[result->reason_count++] = arena_adopt(arena, memory_copy_string(lines.blocks[i]));
    arena_free(&lines);
    close_manifest(expected, expected_manifest, diagnostics);
    close_manifest(actual, actual_manifest, diagnostics);
}
