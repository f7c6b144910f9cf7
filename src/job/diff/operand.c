#include "job/diff/operand.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/json.h"
#include "base/maths.h"
#include "base/path.h"
#include "job/frame_name.h"
#include "job/render_options.h"
#include "scene/timing.h"

typedef struct {
    Operand *side;
    Arena *arena;
    Diagnostics *diagnostics;
} Listing;

/* Folders not to enter: those above, which a link could lead back to, and the other operand. */
typedef struct Barred {
    struct stat status;
    const struct Barred *next;
} Barred;

int natural_order(const char *a, const char *b)
{
    const char *p = a, *q = b;
    while (*p && *q) {
        if (isdigit((unsigned char)*p) && isdigit((unsigned char)*q)) {
            p += strspn(p, "0");
            q += strspn(q, "0");
            size_t digits = strspn(p, "0123456789"), other_digits = strspn(q, "0123456789");
            if (digits != other_digits) return digits < other_digits ? -1 : 1;
            int order = strncmp(p, q, digits);
            if (order) return order;
            p += digits, q += digits;
        } else if (*p == *q) {
            p++, q++;
        } else {
            break;
        }
    }
    return *p != *q ? (unsigned char)*p - (unsigned char)*q : strcmp(a, b);
}

static int compare_entries(const void *a, const void *b)
{
    return natural_order(((const Entry *)a)->name, ((const Entry *)b)->name);
}

static void entries_add(Entries *entries, Entry entry)
{
    entries->items = memory_reserve(entries->items, &entries->capacity, entries->count + 1, sizeof entry);
    entries->items[entries->count++] = entry;
}

static bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static void refuse(const Listing *listing, const char *path, const char *problem)
{
    diagnostics_add(listing->diagnostics, SEVERITY_ERROR, (Place){.file = path}, "%s", problem);
}

static bool is_barred(const Barred *barred, const struct stat *status)
{
    for (; barred; barred = barred->next)
        if (barred->status.st_dev == status->st_dev && barred->status.st_ino == status->st_ino) return true;
    return false;
}

static void list_folder(const Listing *listing, const char *path, const char *relative, const Barred *barred)
{
    DIR *folder = opendir(path);
    if (!folder) {
        refuse(listing, path, strerror(errno));
        return;
    }
    for (const struct dirent *item; (item = readdir(folder));) {
        const char *name = item->d_name;
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || strcmp(name, REPORT_PICTURES) == 0) continue;
        Entry entry = {.name = arena_adopt(listing->arena, path_join(relative, name)),
                       .path = arena_adopt(listing->arena, path_join(path, name))};
        Barred inner = {.next = barred};
        bool found = stat(entry.path, &inner.status) == 0, regular = found && S_ISREG(inner.status.st_mode);
        if (found && S_ISDIR(inner.status.st_mode)) {
            if (!is_barred(barred, &inner.status)) list_folder(listing, entry.path, entry.name, &inner);
        } else if (has_extension(name, ".png")) {
            if (!regular) refuse(listing, entry.path, found ? "is not a regular file" : strerror(errno));
            entries_add(&listing->side->pictures, entry);
        } else if (regular && strcmp(name, MANIFEST_FILE_NAME) == 0) {
            entries_add(&listing->side->manifests, entry);
            if (!*relative) listing->side->manifest = entry.path;
        }
    }
    closedir(folder);
}

/* The frames of a single-file format go by the names that they would have as PNG files. */
static char *frame_name(const ManifestFrame *frame, Pass pass, int total)
{
    if (frame_of_file_name(pass, frame->files[pass]) != NO_INDEX)
        return memory_copy_string(frame->files[pass]);
    return frame_file_name(pass, (int)frame->record.index, total);
}

static int frame_total(const cJSON *scene)
{
    return scene_frame_count(&(Scene){.duration = cJSON_GetNumberValue(json_member(scene, "duration")),
                                      .fps = cJSON_GetNumberValue(json_member(scene, "fps"))});
}

static int side_length(const cJSON *size, int axis)
{
    return floor_within(cJSON_GetNumberValue(cJSON_GetArrayItem(size, axis)), 0, IMAGE_SIDE_LIMIT);
}

static void list_manifest(const Listing *listing)
{
    Operand *side = listing->side;
    ManifestReader *reader = manifest_open(side->manifest);
    const ManifestHead *head = manifest_head(reader);
    const cJSON *size = head ? json_member(head->options, "size") : NULL;
    int total = head ? frame_total(head->scene) : 0;
    side->pictures.count = 0;
    for (const ManifestFrame *frame; (frame = manifest_next(reader));)
        for (int pass = 0; pass < PASS_COUNT; pass++)
            if (frame->files[pass])
                entries_add(&side->pictures,
                            (Entry){arena_adopt(listing->arena, frame_name(frame, (Pass)pass, total)), NULL,
                                    frame->record.pixel_hashes[pass], side_length(size, 0),
                                    side_length(size, 1)});
    if (manifest_problem(reader)) refuse(listing, side->manifest, manifest_problem(reader));
    manifest_close(reader);
}

static bool has_frames(const Operand *side)
{
    for (size_t i = 0; i < side->pictures.count; i++)
        for (int pass = 0; pass < PASS_COUNT; pass++)
            if (frame_of_file_name((Pass)pass, side->pictures.items[i].name) != NO_INDEX) return true;
    return false;
}

static void list_files(const Listing *listing, const Operand *other)
{
    Operand *side = listing->side;
    if (!side->exists) return;
    if (side->kind == OPERAND_FILE)
        entries_add(&side->pictures, (Entry){.name = path_name(side->path), .path = side->path});
    if (side->kind == OPERAND_FOLDER) {
        Barred operand = {0}, own = {0};
        if (stat(other->path, &operand.status) == 0) own.next = &operand;
        (void)stat(side->path, &own.status);
        list_folder(listing, side->path, "", &own);
    }
    if (side->kind == OPERAND_MANIFEST) side->manifest = side->path;
}

/* Puts a manifest's frames in place of the files where it stands for them, and sorts them. */
static void list_pictures(const Listing *listing, const Operand *other)
{
    Operand *side = listing->side;
    if (side->manifest &&
        (side->kind == OPERAND_MANIFEST || (other->kind == OPERAND_MANIFEST && !has_frames(side))))
        list_manifest(listing);
    if (side->pictures.count)
        qsort(side->pictures.items, side->pictures.count, sizeof(Entry), compare_entries);
}

static void find_kind(const Listing *listing, bool may_be_new, OperandKind kind_if_new)
{
    Operand *side = listing->side;
    struct stat status;
    side->exists = stat(side->path, &status) == 0;
    if (!side->exists && !(may_be_new && errno == ENOENT)) refuse(listing, side->path, strerror(errno));
    side->kind = has_extension(side->path, ".json") ? OPERAND_MANIFEST
                 : side->exists                     ? OPERAND_FILE
                                                    : kind_if_new;
    if (side->exists && S_ISDIR(status.st_mode)) side->kind = OPERAND_FOLDER;
}

bool operand_is_lone_manifest(const Operand *side)
{
    return side->kind == OPERAND_FOLDER && !side->pictures.count && side->manifest &&
           side->manifests.count == 1;
}

bool operand_has_leftovers(const Operand *side)
{
    if (side->kind != OPERAND_FOLDER || !side->manifest || !has_frames(side) || !side->pictures.items[0].path)
        return false;
    ManifestReader *reader = manifest_open(side->manifest);
    const ManifestHead *head = manifest_head(reader);
    const char *format = head ? cJSON_GetStringValue(json_member(head->options, "format")) : NULL;
    bool left = format && strcmp(format, FORMAT_NAMES[FORMAT_PNG]) != 0 &&
                strcmp(format, FORMAT_NAMES[FORMAT_SHEET]) != 0;
    manifest_close(reader);
    return left;
}

Status operands_list(Operand *expected, Operand *actual, bool updating, Arena *arena,
                     Diagnostics *diagnostics)
{
    Listing left = {expected, arena, diagnostics}, right = {actual, arena, diagnostics};
    find_kind(&right, false, OPERAND_FILE);
    find_kind(&left, updating, actual->kind == OPERAND_FILE ? OPERAND_FILE : OPERAND_FOLDER);
    if (diagnostics->errors) return STATUS_BAD_INPUT;
    if ((expected->kind == OPERAND_FILE) != (actual->kind == OPERAND_FILE))
        return diagnostics_fail(
            diagnostics, STATUS_BAD_INPUT,
            "cannot compare %s with %s; give two PNG files, or two of folders and manifests (*.json)",
            expected->path, actual->path);
    list_files(&left, actual);
    list_files(&right, expected);
    if (!updating && operand_is_lone_manifest(expected) && actual->pictures.count)
        expected->kind = OPERAND_MANIFEST;
    list_pictures(&left, actual);
    list_pictures(&right, expected);
    if (diagnostics->errors) return STATUS_BAD_INPUT;
    if (expected->pictures.count || actual->pictures.count) return STATUS_OK;
    return diagnostics_fail(
        diagnostics, STATUS_BAD_INPUT,
        "neither %s nor %s holds a PNG file; check the paths, or name a manifest.json itself", expected->path,
        actual->path);
}

void operand_free(Operand *side)
{
    free(side->pictures.items);
    free(side->manifests.items);
}
