#include "job/diff/update.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/path.h"
#include "output/manifest/manifest.h"
#include "output/write.h"

static bool has_entry_in(const Operand *side, const char *folder)
{
    size_t length = strlen(folder);
    for (size_t i = 0; i < side->entries.count; i++) {
        const char *name = side->entries.items[i].name;
        if (strncmp(name, folder, length) == 0 && name[length] == '/') return true;
    }
    return false;
}

/* An update copies no records and no CSV files, so only pictures or a manifest can bring a run back. */
static Status check_lost_runs(const Operand *expected, const Operand *actual, Diagnostics *diagnostics)
{
    const Operand *side = actual;
    const Entry *lost = actual->lost_runs.items;
    for (size_t i = 0; !lost && i < expected->lost_runs.count; i++) {
        side = expected;
        if (!has_entry_in(actual, expected->lost_runs.items[i].name)) lost = &expected->lost_runs.items[i];
    }
    if (!lost) return STATUS_OK;
    return diagnostics_fail(
        diagnostics, STATUS_BAD_INPUT,
        "%s lacks %s, which its records list, so --update leaves %s alone; sweep again with --resume",
        side->path, lost->name, expected->path);
}

Status update_check(const Operand *expected, const Operand *actual, Diagnostics *diagnostics)
{
    if (check_lost_runs(expected, actual, diagnostics) != STATUS_OK) return STATUS_BAD_INPUT;
    const char *lack = NULL;
    bool has_files = false;
    for (size_t i = 0; i < actual->entries.count; i++) {
        const Entry *entry = &actual->entries.items[i];
        if (entry->kind == ENTRY_ABSENT)
            return diagnostics_fail(
                diagnostics, STATUS_BAD_INPUT,
                "%s lacks %s, which its manifest lists, so --update leaves %s alone; render it again",
                actual->path, entry->name, expected->path);
        has_files |= entry->path != NULL;
    }
    if (!actual->entries.count)
        lack = "holds no frames";
    else if (expected->kind == OPERAND_MANIFEST && !actual->manifest)
        lack = "has no manifest.json";
    else if (expected->kind == OPERAND_FOLDER && !has_files)
        lack = "has hashes but no pixels";
    if (!lack) return STATUS_OK;
    return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                            "%s %s, so --update leaves %s alone; give the folder of a finished render",
                            actual->path, lack, expected->path);
}

/* One file of the expected side. */
typedef struct {
    const char *name;   /* within the folder */
    const char *source; /* NULL to delete it */
    FileKind kind;      /* of what it may take the place of */
} Change;

typedef struct {
    const char *folder;
    Change *items;
    size_t count;
} Changes;

static bool files_are_identical(const char *a, const char *b)
{
    Source first = {0}, second = {0};
    bool identical = source_read(&first, a, true) && source_read(&second, b, true) &&
                     sources_are_identical(&first, &second);
    source_free(&first);
    source_free(&second);
    return identical;
}

/* A folder with no manifest is a set of pictures from any program, and --update is asked to mirror it. In a
 * render's folder, a picture that the render did not write is the user's. */
static FileKind replaceable_kind(const Operand *expected, const char *name)
{
    const Entry *file = entries_find(&expected->files, name);
    if (!file) return FILE_NONE;
    if (file->render) return FILE_ANY;
    if (file->kind == ENTRY_ATLAS) return is_godot_name(name) ? FILE_GODOT : FILE_ATLAS;
    if (file->kind != ENTRY_PNG) return file->kind == ENTRY_GIF ? FILE_GIF : FILE_Y4M;
    if (path_has_extension(name, ".exr")) return FILE_PICTURE;
    if (!expected->manifests.count || is_frame_name(path_name(name))) return FILE_ANY_PNG;
    return file_is_kind(file->path, FILE_APNG) ? FILE_APNG : FILE_PNG;
}

/* A manifest whose hashes would be missed at every later comparison has to go. */
static bool is_orphaned(const Entry *manifest, const EntryPair *pairs, size_t count)
{
    for (size_t i = 0; manifest->render && i < count; i++) {
        const Entry *entry = pairs[i].entries[EXPECTED];
        if (entry && entry->kind == ENTRY_HASH && entry->render == manifest->render &&
            !pairs[i].entries[ACTUAL])
            return true;
    }
    return false;
}

static void list_folder_changes(const Operand *expected, const Operand *actual, const EntryPair *pairs,
                                size_t count, Changes *changes)
{
    for (size_t i = 0; i < count; i++)
        if (!pairs[i].identical &&
            (entry_pair_path(&pairs[i], EXPECTED) || entry_pair_path(&pairs[i], ACTUAL)))
            changes->items[changes->count++] = (Change){pairs[i].name, entry_pair_path(&pairs[i], ACTUAL),
                                                        replaceable_kind(expected, pairs[i].name)};
    for (size_t i = 0; i < actual->manifests.count; i++) {
        const Entry *manifest = &actual->manifests.items[i];
        const Entry *own = entries_find(&expected->manifests, manifest->name);
        bool is_wanted = manifest->render || strcmp(path_name(manifest->name), MANIFEST_FILE_NAME) == 0;
        if (is_wanted && !(own && files_are_identical(own->path, manifest->path)))
            changes->items[changes->count++] = (Change){manifest->name, manifest->path, FILE_MANIFEST};
    }
    for (size_t i = 0; i < expected->manifests.count; i++) {
        const Entry *manifest = &expected->manifests.items[i];
        if (!entries_find(&actual->manifests, manifest->name) && is_orphaned(manifest, pairs, count))
            changes->items[changes->count++] = (Change){manifest->name, NULL, FILE_MANIFEST};
    }
}

/* A linked subfolder leads out of `folder`, to files that are not ours to replace or delete. */
static Status check_stays_inside(const char *folder, const char *name, Diagnostics *diagnostics)
{
    char *path = path_join(folder, name);
    Status status = STATUS_OK;
    for (char *end = path + strlen(path) - strlen(name); status == STATUS_OK && (end = strchr(end, '/'));
         end++) {
        struct stat link;
        *end = '\0';
        if (lstat(path, &link) == 0 && !S_ISDIR(link.st_mode))
            status = diagnostics_fail(
                diagnostics, STATUS_BAD_INPUT,
                "%s is a link or a file, and --update changes only real subfolders; update it on its own",
                path);
        *end = '/';
    }
    free(path);
    return status;
}

static Status check_changes(const Changes *changes, const Operand *actual, Diagnostics *diagnostics)
{
    for (size_t i = 0; *changes->folder && i < changes->count; i++)
        if (check_stays_inside(changes->folder, changes->items[i].name, diagnostics) != STATUS_OK)
            return STATUS_BAD_INPUT;
    JobFiles files = {0};
    Status status = STATUS_OK;
    operand_add_inputs(actual, &files);
    for (const Change *change = changes->items; change < changes->items + changes->count; change++) {
        char *target = path_join(changes->folder, change->name);
        if (change->source)
            job_files_write(&files, "", target, change->kind);
        else if (file_may_be_replaced(target, change->kind))
            job_files_delete(&files, "", target);
        else
            status =
                diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                                 "%s would be deleted, but sploosh did not write it; move it, or delete it "
                                 "yourself",
                                 target);
        free(target);
    }
    return job_files_check(&files, "give --update another EXPECTED", diagnostics) == STATUS_OK
               ? status
               : STATUS_BAD_INPUT;
}

static Status make_change(const char *folder, const Change *change, Diagnostics *diagnostics)
{
    char *target = path_join(folder, change->name);
    Source source;
    Status status = STATUS_OK;
    if (source_read(&source, change->source, true))
        status = output_write_path(target, &source.bytes, diagnostics);
    else if (change->source)
        status =
            diagnostics_fail(diagnostics, STATUS_FAILED, "%s %s", source.path, text_string(&source.problem));
    else if (unlink(target) != 0)
        status =
            diagnostics_fail(diagnostics, STATUS_FAILED, "cannot delete %s: %s", target, strerror(errno));
    source_free(&source);
    free(target);
    return status;
}

/* Deletions come last, so that a full disk loses nothing. */
static Status make_changes(const Changes *changes, Diagnostics *diagnostics)
{
    Status status = STATUS_OK;
    for (int deleting = 0; deleting <= 1; deleting++)
        for (size_t i = 0; i < changes->count && status == STATUS_OK; i++)
            if ((changes->items[i].source == NULL) == deleting)
                status = make_change(changes->folder, &changes->items[i], diagnostics);
    return status;
}

static void warn_of_manifest(const Operand *expected, const Operand *actual, Diagnostics *diagnostics)
{
    if (expected->manifest && !actual->manifest && access(expected->manifest, F_OK) == 0)
        diagnostics_add(diagnostics, SEVERITY_WARNING, (TextLocation){.file = expected->manifest},
                        "stays as it was, since %s has no manifest to replace it", actual->path);
    if (operand_is_lone_manifest(expected))
        diagnostics_add(diagnostics, SEVERITY_WARNING, (TextLocation){.file = expected->path},
                        "had no frames, and gets them too; to keep only a manifest, name %s as EXPECTED",
                        expected->manifest);
}

Status update_apply(const Operand *expected, const Operand *actual, const EntryPair *pairs, size_t count,
                    Diagnostics *diagnostics)
{
    Changes changes = {
        .folder = expected->kind == OPERAND_FOLDER ? expected->path : "",
        .items = NEW_ARRAY(Change, count + actual->manifests.count + expected->manifests.count + 1)};
    const char *source = expected->kind == OPERAND_MANIFEST ? actual->manifest : actual->path;
    if (expected->kind == OPERAND_FOLDER)
        list_folder_changes(expected, actual, pairs, count, &changes);
    else if (expected->kind == OPERAND_FILE ? !pairs->identical
                                            : !files_are_identical(expected->path, source))
        changes.items[changes.count++] = (Change){expected->path, source, FILE_ANY}; /* it has been read */
    Status status = check_changes(&changes, actual, diagnostics);
    if (status == STATUS_OK) status = make_changes(&changes, diagnostics);
    if (status == STATUS_OK && expected->kind == OPERAND_FOLDER)
        warn_of_manifest(expected, actual, diagnostics);
    free(changes.items);
    return status;
}
