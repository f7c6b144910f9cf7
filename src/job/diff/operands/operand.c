#include "job/diff/operands/operand.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/os/path.h"
#include "base/text/count.h"
#include "job/diff/operands/lost_runs.h"
#include "job/sweep/record.h"
#include "output/manifest/manifest.h"
#include "output/sequence.h"
#include "report/diff_pictures.h"

typedef struct {
    Operand *side;
    Arena *arena;
    Diagnostics *diagnostics;
} Listing;

/* Folders not to enter: those above, which a link could lead back to, and the other operand. */
typedef struct Excluded {
    struct stat status;
    const struct Excluded *next;
} Excluded;

static void refuse(const Listing *listing, const char *path, const char *problem)
{
    diagnostics_add(listing->diagnostics, SEVERITY_ERROR, (TextLocation){.file = path}, "%s", problem);
}

static bool is_excluded(const Excluded *excluded, const struct stat *status)
{
    for (; excluded; excluded = excluded->next)
        if (excluded->status.st_dev == status->st_dev && excluded->status.st_ino == status->st_ino)
            return true;
    return false;
}

/* Of the names that are not a PNG file's, only a render's own count: a user's GIF or JSON is no output. */
static bool is_output_name(const char *name, EntryKind *kind)
{
    for (int pass = PASS_COLOR + 1; pass < PASS_COUNT; pass++) {
        size_t length = strlen(PASS_NAMES[pass]);
        if (strncmp(name, PASS_NAMES[pass], length) == 0 && name[length] == '_') name += length + 1;
    }
    if (strcmp(name, "animation.gif") == 0) {
        *kind = ENTRY_GIF;
    } else if (strcmp(name, "animation.y4m") == 0) {
        *kind = ENTRY_Y4M;
    } else if (strcmp(name, "sheet.json") == 0 || strcmp(name, "sheet.tres") == 0 ||
               (count_read(&name, "sheet_", &(int){0}) && strcmp(name, ".json") == 0)) {
        *kind = ENTRY_ATLAS;
    } else {
        return false;
    }
    return true;
}

/* `problem` is why it cannot be read, or NULL. */
static void list_file(const Listing *listing, const char *name, Entry entry, const char *problem)
{
    if (path_has_extension(name, ".csv") || path_has_extension(name, ".npy")) {
        listing->side->numeric_files++;
    } else if (path_has_extension(name, ".png") || is_frame_name(name) || is_output_name(name, &entry.kind)) {
        if (problem) refuse(listing, entry.path, problem);
        entries_add(&listing->side->files, entry);
    } else if (!problem && manifest_name_read(name, &(Shard){0})) {
        entry.kind = ENTRY_MANIFEST;
        entries_add(&listing->side->manifests, entry);
        if (strcmp(entry.name, MANIFEST_FILE_NAME) == 0) listing->side->manifest = entry.path;
    }
}

static void list_folder(const Listing *listing, const char *path, const char *relative,
                        const Excluded *excluded)
{
    DIR *folder = opendir(path);
    if (!folder) {
        refuse(listing, path, strerror(errno));
        return;
    }
    for (const struct dirent *item; (item = readdir(folder));) {
        const char *name = item->d_name;
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || strcmp(name, REPORT_PICTURES) == 0) continue;
        Entry entry = {.kind = ENTRY_PNG,
                       .name = arena_adopt(listing->arena, path_join(relative, name)),
                       .path = arena_adopt(listing->arena, path_join(path, name))};
        Excluded inner = {.next = excluded};
        bool found = stat(entry.path, &inner.status) == 0;
        if (found && S_ISDIR(inner.status.st_mode)) {
            if (!is_excluded(excluded, &inner.status)) list_folder(listing, entry.path, entry.name, &inner);
            if (strcmp(name, RECORDS_FOLDER) == 0)
                lost_runs_find(path, relative, listing->arena, &listing->side->lost_runs);
        } else if (found) {
            list_file(listing, name, entry, S_ISREG(inner.status.st_mode) ? NULL : "is not a regular file");
        } else {
            list_file(listing, name, entry, strerror(errno));
        }
    }
    closedir(folder);
}

static EntryKind kind_of_file(const char *path)
{
    return path_has_extension(path, ".gif")   ? ENTRY_GIF
           : path_has_extension(path, ".y4m") ? ENTRY_Y4M
                                              : ENTRY_PNG;
}

static void list_files(const Listing *listing, const Operand *other)
{
    Operand *side = listing->side;
    if (!side->exists) return;
    if (side->kind == OPERAND_FILE)
        entries_add(
            &side->files,
            (Entry){.kind = kind_of_file(side->path), .name = path_name(side->path), .path = side->path});
    if (side->kind == OPERAND_FOLDER) {
        Excluded operand = {0}, own = {0};
        if (stat(other->path, &operand.status) == 0) own.next = &operand;
        (void)stat(side->path, &own.status);
        list_folder(listing, side->path, "", &own);
    }
    if (side->kind == OPERAND_MANIFEST) side->manifest = side->path;
    entries_sort(&side->files);
    entries_sort(&side->manifests);
}

/* `if_absent` is the error if it does not exist, or NULL if it may be new. */
static void find_kind(const Listing *listing, const char *if_absent, OperandKind kind_if_new)
{
    Operand *side = listing->side;
    struct stat status;
    side->exists = stat(side->path, &status) == 0;
    const char *problem = side->exists ? NULL : errno == ENOENT ? if_absent : strerror(errno);
    if (problem) refuse(listing, side->path, problem);
    side->kind = path_has_extension(side->path, ".json") ? OPERAND_MANIFEST
                 : side->exists                          ? OPERAND_FILE
                                                         : kind_if_new;
    if (side->exists && S_ISDIR(status.st_mode)) side->kind = OPERAND_FOLDER;
}

Status operands_list(Operand *expected, Operand *actual, bool updating, Arena *arena,
                     Diagnostics *diagnostics)
{
    Listing left = {expected, arena, diagnostics}, right = {actual, arena, diagnostics};
    find_kind(&right, "No such file or directory", OPERAND_FILE);
    find_kind(&left, updating ? NULL : "No such file or directory; --update creates it",
              actual->kind == OPERAND_FILE ? OPERAND_FILE : OPERAND_FOLDER);
    list_files(&left, actual);
    list_files(&right, expected);
    if (diagnostics->errors) return STATUS_BAD_INPUT;
    if ((expected->kind == OPERAND_FILE) == (actual->kind == OPERAND_FILE)) return STATUS_OK;
    return diagnostics_fail(
        diagnostics, STATUS_BAD_INPUT,
        "cannot compare %s with %s; give two PNG or EXR files, or two of folders and manifests (*.json)",
        expected->path, actual->path);
}

void operand_free(Operand *side)
{
    entries_free(&side->files);
    entries_free(&side->manifests);
    entries_free(&side->lost_runs);
    entries_free(&side->entries);
}

bool operand_is_lone_manifest(const Operand *side)
{
    for (size_t i = 0; i < side->manifests.count; i++)
        if (strchr(side->manifests.items[i].name, '/')) return false;
    return side->kind == OPERAND_FOLDER && !side->files.count && side->manifest;
}

void operand_add_inputs(const Operand *side, JobFiles *files)
{
    job_files_read(files, side->path);
    for (size_t i = 0; i < side->files.count; i++)
        job_files_read(files, side->files.items[i].path);
    for (size_t i = 0; i < side->manifests.count; i++)
        job_files_read(files, side->manifests.items[i].path);
}
