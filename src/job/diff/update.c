#include "job/diff/update.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "job/job.h"

Status update_check(const Operand *expected, const Operand *actual, Diagnostics *diagnostics)
{
    const char *lack = NULL;
    if (!actual->pictures.count)
        lack = "holds no frames";
    else if (expected->kind == OPERAND_MANIFEST && !actual->manifest)
        lack = "has no manifest.json";
    else if (expected->kind == OPERAND_FOLDER && actual->kind == OPERAND_MANIFEST)
        lack = "has hashes but no pixels";
    if (!lack) return STATUS_OK;
    return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                            "%s %s, so --update leaves %s alone; give the folder of a finished render",
                            actual->path, lack, expected->path);
}

static Status copy_file(const char *source, const char *target, Diagnostics *diagnostics)
{
    Text bytes = {0};
    int error = file_read(source, SIZE_MAX, &bytes);
    Status status =
        error ? diagnostics_fail(diagnostics, STATUS_FAILED, "cannot read %s: %s", source, strerror(error))
              : job_write_path(target, &bytes, diagnostics);
    text_free(&bytes);
    return status;
}

static Status copy_entry(const Entry *entry, const char *folder, Diagnostics *diagnostics)
{
    char *target = path_join(folder, entry->name);
    Status status = copy_file(entry->path, target, diagnostics);
    free(target);
    return status;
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

static Status update_folder(const char *folder, const Entries *manifests, const Pair *pairs, size_t count,
                            Diagnostics *diagnostics)
{
    Status status = STATUS_OK;
    for (size_t i = 0; i < count && status == STATUS_OK; i++)
        if (!pairs[i].identical)
            status = check_stays_inside(folder, (pairs[i].actual ? pairs[i].actual : pairs[i].expected)->name,
                                        diagnostics);
    for (size_t i = 0; i < manifests->count && status == STATUS_OK; i++)
        status = check_stays_inside(folder, manifests->items[i].name, diagnostics);

    for (size_t i = 0; i < count && status == STATUS_OK; i++)
        if (pairs[i].actual && !pairs[i].identical) status = copy_entry(pairs[i].actual, folder, diagnostics);
    for (size_t i = 0; i < manifests->count && status == STATUS_OK; i++)
        status = copy_entry(&manifests->items[i], folder, diagnostics);
    /* Last, so that a full disk loses nothing. */
    for (size_t i = 0; i < count && status == STATUS_OK; i++)
        if (!pairs[i].actual && unlink(pairs[i].expected->path) != 0)
            status = diagnostics_fail(diagnostics, STATUS_FAILED, "cannot delete %s: %s",
                                      pairs[i].expected->path, strerror(errno));
    return status;
}

Status update_apply(const Operand *expected, const Operand *actual, const Pair *pairs, size_t count,
                    Diagnostics *diagnostics)
{
    if (expected->kind == OPERAND_MANIFEST) return copy_file(actual->manifest, expected->path, diagnostics);
    if (expected->kind == OPERAND_FILE)
        return pairs->identical ? STATUS_OK : copy_file(actual->path, expected->path, diagnostics);
    if (expected->manifest && !actual->manifest)
        diagnostics_add(diagnostics, SEVERITY_WARNING, (Place){.file = expected->manifest},
                        "stays as it was, since %s has no manifest to replace it", actual->path);
    if (operand_is_lone_manifest(expected))
        diagnostics_add(diagnostics, SEVERITY_WARNING, (Place){.file = expected->path},
                        "had no frames, and gets them too; to keep only a manifest, name %s as EXPECTED",
                        expected->manifest);
    return update_folder(expected->path, &actual->manifests, pairs, count, diagnostics);
}
