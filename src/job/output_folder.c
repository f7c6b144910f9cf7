#include "job/output_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/temporary.h"

bool output_lock(int descriptor, Hold hold)
{
    return flock(descriptor, (hold == HOLD_ALONE ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

Status output_refuse_busy(const char *path, Diagnostics *diagnostics)
{
    return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                            "another job is writing to %s; wait for it, or choose another folder with -o",
                            path);
}

Status output_folder_hold(OutputFolder *folder, const char *path, Hold hold, Diagnostics *diagnostics)
{
    int error = folder_make(path);
    if (!error) {
        folder->descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (folder->descriptor < 0) error = errno;
    }
    if (error) {
        bool blocked = error == ENOTDIR || error == EEXIST;
        return diagnostics_fail(diagnostics, blocked ? STATUS_BAD_INPUT : STATUS_FAILED,
                                "cannot make the folder %s: %s; choose another with -o", path,
                                blocked ? "a file is in the way" : strerror(error));
    }
    if (!output_lock(folder->descriptor, hold)) {
        output_folder_release(folder);
        return output_refuse_busy(path, diagnostics);
    }
    temporaries_remove_stale(path);
    return STATUS_OK;
}

void output_folder_release(OutputFolder *folder) { close(folder->descriptor); }

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void output_folder_visit(const char *path, const char *prefix, void (*visit)(void *context, const char *name),
                         void *context)
{
    DIR *folder = opendir(path);
    if (!folder) return;
    Arena names = {0};
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strncmp(entry->d_name, prefix, strlen(prefix)) == 0)
            arena_adopt(&names, memory_copy_string(entry->d_name));
    closedir(folder);
    if (names.count) qsort(names.blocks, names.count, sizeof *names.blocks, compare_names);
    for (size_t i = 0; i < names.count; i++)
        visit(context, names.blocks[i]);
    arena_free(&names);
}

static void remove_file(void *folder, const char *name)
{
    char *path = path_join(*(const char **)folder, name);
    unlink(path);
    free(path);
}

void output_folder_remove(const char *path, const char *prefix)
{
    output_folder_visit(path, prefix, remove_file, (void *)&path);
}
