#include "output/folder/job_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/file.h"
#include "base/os/path.h"

enum { MAX_FILES_NAMED = 5 };

static JobFile *append(JobFileList *list, JobFile file)
{
    list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof file);
    list->items[list->count] = file;
    return &list->items[list->count++];
}

/* NULL unless the path leads to a regular file. */
static JobFile *add(JobFileList *list, const char *folder, const char *name)
{
    char *given = path_join(folder, name), *path = folder_predict_path(given);
    free(given);
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        return append(list, (JobFile){.device = status.st_dev, .inode = status.st_ino, .path = path});
    free(path);
    return NULL;
}

void job_files_read(JobFiles *files, const char *path)
{
    if (path) add(&files->inputs, "", path);
}

void job_files_read_scene(JobFiles *files, const Scene *scene)
{
    job_files_read(files, scene->path);
    for (int i = 0; i < scene->files.count; i++)
        job_files_read(files, scene->files.items[i].path);
}

void job_files_write(JobFiles *files, const char *folder, const char *name, FileKind kind)
{
    JobFile *file = name ? add(&files->outputs, folder, name) : NULL;
    if (file) file->foreign = !file_may_be_replaced(file->path, kind);
}

void job_files_delete(JobFiles *files, const char *folder, const char *name)
{
    JobFile *file = name ? add(&files->outputs, folder, name) : NULL;
    if (file) file->deleted = true;
}

void job_files_delete_if_kind(JobFiles *files, const char *folder, const char *name, FileKind kind)
{
    char *path = path_join(folder, name);
    if (file_may_be_replaced(path, kind)) job_files_delete(files, "", path);
    free(path);
}

static void move_list(JobFileList *list, JobFileList *source)
{
    for (size_t i = 0; i < source->count; i++)
        append(list, source->items[i]);
    free(source->items);
    *source = (JobFileList){0};
}

void job_files_move(JobFiles *files, JobFiles *source)
{
    move_list(&files->inputs, &source->inputs);
    move_list(&files->outputs, &source->outputs);
}

static void free_list(JobFileList *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].path);
    free(list->items);
    *list = (JobFileList){0};
}

static void job_files_free(JobFiles *files)
{
    free_list(&files->inputs);
    free_list(&files->outputs);
}

static int compare_identities(const void *first, const void *second)
{
    const JobFile *a = first, *b = second;
    if (a->device != b->device) return a->device < b->device ? -1 : 1;
    return (a->inode > b->inode) - (a->inode < b->inode);
}

static int compare_paths(const void *first, const void *second)
{
    return strcmp(((const JobFile *)first)->path, ((const JobFile *)second)->path);
}

static void refuse(const JobFile *output, const JobFile *input, const char *elsewhere,
                   Diagnostics *diagnostics)
{
    const char *fate = output->deleted ? "deleted as out of date" : "replaced";
    if (!input)
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "%s would be replaced, but sploosh did not write it; move or delete it, or %s",
                         output->path, elsewhere);
    else if (strcmp(input->path, output->path) == 0)
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT, "%s would be %s, but it is an input; move it, or %s",
                         output->path, fate, elsewhere);
    else
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "%s would be %s, but it is the same file as the input %s; move it, or %s",
                         output->path, fate, input->path, elsewhere);
}

Status job_files_check(JobFiles *files, const char *elsewhere, Diagnostics *diagnostics)
{
    JobFileList *inputs = &files->inputs, *outputs = &files->outputs;
    if (inputs->count) qsort(inputs->items, inputs->count, sizeof(JobFile), compare_identities);
    if (outputs->count) qsort(outputs->items, outputs->count, sizeof(JobFile), compare_paths);
    size_t lost = 0;
    for (size_t i = 0; i < outputs->count; i++) {
        const JobFile *output = &outputs->items[i], *input = NULL;
        if (inputs->count)
            input = bsearch(output, inputs->items, inputs->count, sizeof(JobFile), compare_identities);
        if ((input || output->foreign) && lost++ < MAX_FILES_NAMED)
            refuse(output, input, elsewhere, diagnostics);
    }
    if (lost > MAX_FILES_NAMED)
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT, "%zu more would be lost too", lost - MAX_FILES_NAMED);
    job_files_free(files);
    return lost ? STATUS_BAD_INPUT : STATUS_OK;
}

void job_files_remove(JobFiles *stale, Diagnostics *diagnostics)
{
    for (size_t i = 0; i < stale->outputs.count; i++) {
        const char *path = stale->outputs.items[i].path;
        if (unlink(path) != 0 && errno != ENOENT)
            diagnostics_add(diagnostics, SEVERITY_WARNING, (TextLocation){.file = path},
                            "cannot delete this file of an earlier render: %s", strerror(errno));
    }
    job_files_free(stale);
}
