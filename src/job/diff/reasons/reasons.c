#include "job/diff/reasons/reasons.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "job/diff/reasons/changed_inputs.h"
#include "job/diff/reasons/json_changes.h"
#include "load/identity/stored_scenes.h"
#include "output/manifest/manifest.h"

enum { MAX_CHANGES_SHOWN = 40 };

/* Hashes are taken before frames are stored, so the format matters only when files are compared. */
static cJSON *options_that_matter(const cJSON *options, bool by_hashes)
{
    cJSON *kept = cJSON_Duplicate(options, true);
    cJSON_DeleteItemFromObjectCaseSensitive(kept, "compress");
    if (!by_hashes) return kept;
    cJSON_DeleteItemFromObjectCaseSensitive(kept, "format");
    cJSON_DeleteItemFromObjectCaseSensitive(kept, "plays");
    cJSON_DeleteItemFromObjectCaseSensitive(kept, "sheet");
    cJSON_AddBoolToObject(kept, "premultiply",
                          cJSON_IsTrue(json_member(json_member(options, "sheet"), "premultiply")));
    return kept;
}

/* Deletes both trees. */
static void list_tree_changes(const char *kind, cJSON *a, cJSON *b, Arena *lines)
{
    json_list_changes(kind, "", a, b, lines);
    cJSON_Delete(a);
    cJSON_Delete(b);
}

static void list_input_changes(const ManifestHead *a, const ManifestHead *b, bool by_hashes, Arena *lines)
{
    json_list_changes("the program's version", "", a->program, b->program, lines);
    by_hashes = by_hashes && !a->atlas && !b->atlas; /* a packed sheet's hashes follow its options */
    changed_inputs_list(a, b, lines);
    list_tree_changes("option ", options_that_matter(a->options, by_hashes),
                      options_that_matter(b->options, by_hashes), lines);
    cJSON *scene_a = cJSON_Duplicate(a->scene, true), *scene_b = cJSON_Duplicate(b->scene, true);
    stored_scenes_make_comparable(scene_a, scene_b);
    list_tree_changes("scene value ", scene_a, scene_b, lines);
    if (lines->count) return;
    arena_adopt(lines,
                memory_copy_string(a->job_hash == b->job_hash && cJSON_Compare(a->scene, b->scene, true)
                                       ? "the scene, the options and the program's version are the same"
                                       : "no value, option or file that shapes the pictures changed"));
}

/* A pack's inputs map each animation to its render's job_hash. */
static void list_animation_changes(const cJSON *a, const cJSON *b, Arena *lines)
{
    for (const cJSON *input = cJSON_IsObject(a) ? a->child : NULL; input; input = input->next) {
        const cJSON *other = json_member(b, input->string);
        if (cJSON_Compare(input, other, true)) continue;
        arena_adopt(lines,
                    string_format("the animation %s %s", input->string,
                                  other ? "is from a changed render; diff that render's manifest to see how"
                                        : "is no longer packed"));
    }
    for (const cJSON *input = cJSON_IsObject(b) ? b->child : NULL; input; input = input->next)
        if (!json_member(a, input->string))
            arena_adopt(lines, string_format("the animation %s is new", input->string));
}

static void list_pack_changes(const ManifestHead *a, const ManifestHead *b, Arena *lines)
{
    json_list_changes("the program's version", "", a->program, b->program, lines);
    list_tree_changes("option ", options_that_matter(a->options, false),
                      options_that_matter(b->options, false), lines);
    list_animation_changes(a->inputs, b->inputs, lines);
    if (!lines->count)
        arena_adopt(lines, memory_copy_string("both were packed from the same jobs, with the same options"));
}

static void shorten(Arena *lines)
{
    if (lines->count <= MAX_CHANGES_SHOWN) return;
    char *rest = string_format("and %zu more values changed", lines->count - MAX_CHANGES_SHOWN);
    while (lines->count > MAX_CHANGES_SHOWN)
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
        diagnostics_add(diagnostics, SEVERITY_WARNING, (TextLocation){.file = path}, "%s",
                        manifest_problem(reader));
    manifest_close(reader);
}

void reasons_find(const char *expected_manifest, const char *actual_manifest, bool by_hashes, Arena *arena,
                  DiffResult *result, Diagnostics *diagnostics)
{
    ManifestReader *expected = manifest_open(expected_manifest), *actual = manifest_open(actual_manifest);
    const ManifestHead *a = manifest_head(expected), *b = manifest_head(actual);
    Arena lines = {0};
    if (a && b && manifest_is_pack(a) != manifest_is_pack(b)) {
        arena_adopt(&lines, memory_copy_string("one side is a render, and the other is from pack"));
    } else if (a && b && manifest_is_pack(a)) {
        list_pack_changes(a, b, &lines);
        shorten(&lines);
    } else if (a && b) {
        list_input_changes(a, b, by_hashes, &lines);
        shorten(&lines);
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
