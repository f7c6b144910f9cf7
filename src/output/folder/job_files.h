/* What a job reads, writes and deletes. A job lists them all before any work, and is refused if it would
 * lose one of its inputs or a file that sploosh did not write. Listing changes nothing on the disk. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "base/diagnostics.h"
#include "base/memory.h"
#include "output/folder/file_kind.h"
#include "scene/scene.h"

typedef struct {
    dev_t device;
    ino_t inode;
    char *path;
    bool deleted; /* rather than replaced */
    bool foreign; /* sploosh did not write it */
} JobFile;

typedef struct {
    JobFile *items;
    size_t count, capacity;
} JobFileList;

/* A zeroed JobFiles is empty. It keeps only regular files that exist, since nothing else can be lost. */
typedef struct {
    JobFileList inputs, outputs;
} JobFiles;

/* In any order. A NULL path is ignored. `folder` may be "". */
void job_files_read(JobFiles *files, const char *path);
void job_files_read_scene(JobFiles *files, const Scene *scene);
void job_files_write(JobFiles *files, const char *folder, const char *name, FileKind kind);
/* For a file that the job knows to be sploosh's. */
void job_files_delete(JobFiles *files, const char *folder, const char *name);
/* For a listed name, which may since have been given to a user's file. */
void job_files_delete_if_kind(JobFiles *files, const char *folder, const char *name, FileKind kind);
/* Adds all of `source`, and leaves it empty. */
void job_files_move(JobFiles *files, JobFiles *source);

/* STATUS_BAD_INPUT, with a message for each of the first few files that would be lost. `elsewhere` is the
 * other cure, such as "choose another folder with -o". Leaves `files` empty. */
Status job_files_check(JobFiles *files, const char *elsewhere, Diagnostics *diagnostics);
/* Deletes every output that is listed, with a warning for any that stays. Leaves `stale` empty. */
void job_files_remove(JobFiles *stale, Diagnostics *diagnostics);

#define ANOTHER_FOLDER "choose another folder with -o"
