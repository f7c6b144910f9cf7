#include "job/diff/operands/resolve.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/os/path.h"
#include "job/diff/operands/stored_render.h"
#include "output/formats/container_writers.h"
#include "output/manifest/manifest.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

typedef struct {
    Operand *sides[OPERAND_COUNT];
    Arena *arena;
    Diagnostics *diagnostics;
} Resolver;

static Format format_of(const StoredRender *render) { return render->sequence.format; }

/* NULL for a manifest that cannot be read, which is an error if it is `needed`. */
static const StoredRender *read_render(const Resolver *resolver, const char *path, const char *subfolder,
                                       bool needed)
{
    const char *problem;
    const StoredRender *render = stored_render_read(path, subfolder, resolver->arena, &problem);
    if (!render && needed)
        diagnostics_add(resolver->diagnostics, SEVERITY_ERROR, (TextLocation){.file = path}, "%s", problem);
    return render;
}

/* The manifest.json in the same folder as a manifest, or NULL. */
static const Entry *whole_manifest_beside(const Operand *side, const Entry *manifest)
{
    char *name = string_format("%.*s" MANIFEST_FILE_NAME, (int)(path_name(manifest->name) - manifest->name),
                               manifest->name);
    const Entry *whole = entries_find(&side->manifests, name);
    free(name);
    return whole;
}

static bool is_newer(const char *path, const char *other)
{
    struct stat a, b;
    if (stat(path, &a) != 0 || stat(other, &b) != 0) return false;
    return a.st_mtime != b.st_mtime ? a.st_mtime > b.st_mtime : a.st_mtim.tv_nsec > b.st_mtim.tv_nsec;
}

/* With no pixels to show otherwise, an earlier render's hashes would pass for those of the shards. */
static void refuse_uncollected(const Resolver *resolver, const Entry *shard, const Entry *whole)
{
    if (!whole->render || format_of(whole->render) != FORMAT_NONE || !is_newer(shard->path, whole->path))
        return;
    const StoredRender *render = read_render(resolver, shard->path, ".", false);
    if (render && render->job_hash != whole->render->job_hash)
        diagnostics_fail(resolver->diagnostics, STATUS_BAD_INPUT,
                         "%s is from a later render than %s; run render with --collect first", shard->path,
                         whole->path);
}

/* Gives manifests their renders. Shards speak for a folder that has no manifest.json. */
static void read_renders(const Resolver *resolver, Operand *side)
{
    Entries *manifests = &side->manifests;
    for (size_t i = manifests->count; i-- > 0;) { /* manifest.json sorts after its shards */
        Entry *manifest = &manifests->items[i];
        const Entry *whole = whole_manifest_beside(side, manifest);
        const char *subfolder = arena_adopt(resolver->arena, path_folder(manifest->name));
        if (!whole || whole == manifest)
            manifest->render = read_render(resolver, manifest->path, subfolder, false);
        else if (side == resolver->sides[ACTUAL] && !resolver->diagnostics->errors)
            refuse_uncollected(resolver, manifest, whole);
    }
    for (size_t i = 0; i < manifests->count; i++) {
        const StoredRender *render = manifests->items[i].render;
        for (size_t k = 0; render && k < render->outputs.count; k++) {
            Entry *file = entries_find(&side->files, render->outputs.items[k].name);
            if (file) file->render = render;
        }
    }
}

static const StoredRender *own_render(const Operand *side)
{
    const Entry *manifest = entries_find(&side->manifests, MANIFEST_FILE_NAME);
    return manifest ? manifest->render : NULL;
}

static bool has_frames(const Operand *side)
{
    for (size_t i = 0; i < side->files.count; i++)
        if (is_frame_name(side->files.items[i].name)) return true;
    return false;
}

static bool has_png_file(const Operand *side)
{
    for (size_t i = 0; i < side->files.count; i++)
        if (side->files.items[i].kind == ENTRY_PNG) return true;
    return false;
}

/* Leaves out the frames for which `side`, or `other` unless that is NULL, has a file. */
static void add_frames(Operand *side, const Operand *other, const StoredRender *render, EntryKind kind)
{
    for (int pass = 0; pass < PASS_COUNT; pass++)
        for (size_t i = 0; i < render->frames[pass].count; i++) {
            Entry frame = render->frames[pass].items[i];
            frame.kind = kind;
            if (!entries_find(&side->files, frame.name) &&
                !(other && entries_find(&other->files, frame.name)))
                entries_add(&side->entries, frame);
        }
}

static void add_absent_outputs(Operand *side, const StoredRender *render, bool is_expected)
{
    for (size_t i = 0; i < render->outputs.count; i++) {
        Entry output = render->outputs.items[i];
        if (entries_find(&side->files, output.name)) continue;
        /* The first releases' --update copied no atlas, so there the manifest stands for it. */
        if (!(is_expected && render->is_early && output.kind == ENTRY_ATLAS)) output.kind = ENTRY_ABSENT;
        entries_add(&side->entries, output);
    }
}

/* A scene may be called sheet.json too, and a user's own resource sheet.tres. */
static bool is_atlas(const Operand *side, const Entry *file)
{
    if (is_godot_name(file->name)) return file->render || file_is_kind(file->path, FILE_GODOT);
    char *page = string_format("%.*s.png", (int)(strlen(file->name) - strlen(".json")), file->name);
    bool has_page = entries_find(&side->files, page);
    free(page);
    return file->render || has_page;
}

static void resolve_files(Operand *side, const Operand *other, bool is_expected)
{
    for (size_t i = 0; i < side->files.count; i++) {
        const Entry *file = &side->files.items[i];
        if (file->kind != ENTRY_ATLAS || is_atlas(side, file)) entries_add(&side->entries, *file);
    }
    for (size_t i = 0; i < side->manifests.count; i++) {
        const Entry *manifest = &side->manifests.items[i];
        if (!manifest->render) continue;
        if (format_of(manifest->render) == FORMAT_NONE)
            add_frames(side, other, manifest->render, ENTRY_HASH);
        else if (!is_expected || entries_find(&other->manifests, manifest->name))
            add_absent_outputs(side, manifest->render, is_expected);
    }
}

static void add_containers(Operand *side, const StoredRender *render)
{
    add_frames(side, NULL, render, ENTRY_CONTAINED);
    for (size_t i = 0; i < render->outputs.count; i++) {
        Entry container = render->outputs.items[i];
        if (container.kind == ENTRY_ATLAS) continue; /* it is checked with its page */
        const Entry *file = entries_find(&side->files, container.name);
        container.kind = ENTRY_CONTAINER;
        container.path = file ? file->path : NULL;
        entries_add(&side->entries, container);
    }
}

static bool holds_any_output(const Operand *side, const StoredRender *render)
{
    for (size_t i = 0; i < render->outputs.count; i++)
        if (entries_find(&side->files, render->outputs.items[i].name)) return true;
    return false;
}

/* The folder's own manifest says in which files its frames are. If it has none, the other one does. */
static void resolve_against_manifest(const Resolver *resolver, Operand *side, const StoredRender *other)
{
    const StoredRender *own = own_render(side), *guide = own;
    bool loose = has_frames(side);
    if (side->manifest && !own && !loose) read_render(resolver, side->manifest, ".", true);
    if (!own && other && container_format_of(format_of(other)) && holds_any_output(side, other))
        guide = other;
    bool container = guide && container_format_of(format_of(guide));
    if (container) add_containers(side, guide);
    for (size_t i = 0; i < side->manifests.count; i++) {
        const StoredRender *render = side->manifests.items[i].render;
        if (!render || strchr(side->manifests.items[i].name, '/')) continue;
        if (format_is_numbered(format_of(render))) add_absent_outputs(side, render, false);
        if (format_of(render) == FORMAT_NONE && !loose) add_frames(side, NULL, render, ENTRY_HASH);
    }
    for (size_t i = 0; (loose || !guide) && i < side->files.count; i++) {
        const Entry *file = &side->files.items[i];
        if (file->kind == ENTRY_PNG && (!container || is_frame_name(file->name)))
            entries_add(&side->entries, *file);
    }
}

/* A grid is only a way to store frames, but a game depends on a packed layout and on a pivot. */
static bool has_atlas_of_its_own(const StoredRender *render)
{
    return stored_render_is_packed(render) || render->sequence.pivot.is_set || render->sequence.sheet.godot;
}

/* Where a manifest meets a sheet, or another sheet's manifest, their atlases meet too. */
static void add_atlases(const Resolver *resolver, const StoredRender *const *named)
{
    const StoredRender *renders[OPERAND_COUNT];
    for (int i = 0; i < OPERAND_COUNT; i++) {
        renders[i] = named[i] ? named[i] : own_render(resolver->sides[i]);
        if (!renders[i] || format_of(renders[i]) != FORMAT_SHEET) return;
    }
    if (!has_atlas_of_its_own(renders[EXPECTED]) && !has_atlas_of_its_own(renders[ACTUAL])) return;
    for (int i = 0; i < OPERAND_COUNT; i++)
        for (size_t k = 0; k < renders[i]->outputs.count; k++) {
            Entry atlas = renders[i]->outputs.items[k];
            if (atlas.kind != ENTRY_ATLAS) continue;
            const Entry *file = named[i] ? NULL : entries_find(&resolver->sides[i]->files, atlas.name);
            if (file) atlas.path = file->path;
            if (!file && !named[i]) atlas.kind = ENTRY_ABSENT;
            entries_add(&resolver->sides[i]->entries, atlas);
        }
}

/* A reference may be kept as a folder with only its manifest. */
static bool stands_for_manifest(const Operand *expected, const Operand *actual)
{
    if (!operand_is_lone_manifest(expected)) return false;
    if (actual->kind == OPERAND_FOLDER) return has_png_file(actual);
    return own_render(expected) && format_is_numbered(format_of(own_render(expected)));
}

/* The shards of two different splits list a frame twice. */
static void sort_entries(Entries *entries)
{
    entries_sort(entries);
    size_t kept = 0;
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i], *last = kept ? &entries->items[kept - 1] : NULL;
        if (!last || strcmp(entry->name, last->name) != 0 || entry->pixel_hash != last->pixel_hash)
            entries->items[kept++] = *entry;
    }
    entries->count = kept;
}

static bool has_anything(const Operand *side)
{
    for (size_t i = 0; i < side->entries.count; i++)
        if (side->entries.items[i].kind != ENTRY_ABSENT && side->entries.items[i].kind != ENTRY_LOST_RUN)
            return true;
    return false;
}

Status operands_resolve(Operand *expected, Operand *actual, bool updating, Arena *arena,
                        Diagnostics *diagnostics)
{
    Resolver resolver = {{expected, actual}, arena, diagnostics};
    const StoredRender *named[OPERAND_COUNT] = {0};
    for (int i = 0; i < OPERAND_COUNT; i++)
        read_renders(&resolver, resolver.sides[i]);
    if (!updating && stands_for_manifest(expected, actual)) expected->kind = OPERAND_MANIFEST;
    for (int i = 0; i < OPERAND_COUNT; i++)
        if (resolver.sides[i]->kind == OPERAND_MANIFEST && resolver.sides[i]->exists)
            named[i] = read_render(&resolver, resolver.sides[i]->manifest, ".", true);
    if (diagnostics->errors) return STATUS_BAD_INPUT;
    if (named[EXPECTED] || named[ACTUAL]) add_atlases(&resolver, named);

    for (int i = 0; i < OPERAND_COUNT; i++) {
        Operand *side = resolver.sides[i], *other = resolver.sides[!i];
        if (named[i])
            add_frames(side, NULL, named[i], ENTRY_HASH);
        else if (side->kind == OPERAND_FOLDER && other->kind == OPERAND_MANIFEST)
            resolve_against_manifest(&resolver, side, named[!i]);
        else
            resolve_files(side, other, i == EXPECTED);
        for (size_t k = 0; k < side->lost_runs.count; k++)
            entries_add(&side->entries, side->lost_runs.items[k]);
        sort_entries(&side->entries);
        const StoredRender *own = own_render(side);
        side->has_leftovers =
            own && !format_is_numbered(format_of(own)) && format_of(own) != FORMAT_SHEET && has_frames(side);
    }
    if (diagnostics->errors) return STATUS_BAD_INPUT;
    if (has_anything(expected) || has_anything(actual)) return STATUS_OK;
    return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                            "neither %s nor %s holds a PNG file or an EXR frame; check the paths, or name a "
                            "manifest.json itself%s",
                            expected->path, actual->path,
                            expected->numeric_files || actual->numeric_files
                                ? " (diff does not compare CSV files and dumps)"
                                : "");
}
