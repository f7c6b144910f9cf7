/* An output folder, held against other jobs. The lock is on the folder itself, so it leaves no file
 * behind and ends with the process. */
#pragma once

#include <stdbool.h>

#include "base/diagnostics.h"

typedef enum { HOLD_ALONE, HOLD_AS_SHARD } Hold;

typedef struct {
    int descriptor;
} OutputFolder;

/* Makes the folder if it is missing. Release it only after success. */
Status output_folder_hold(OutputFolder *folder, const char *path, Hold hold, Diagnostics *diagnostics);
void output_folder_release(OutputFolder *folder);

/* Calls `visit` with each name in the folder that starts with `prefix`, in sorted order. */
void output_folder_visit(const char *path, const char *prefix, void (*visit)(void *context, const char *name),
                         void *context);
/* Deletes the files whose names start with `prefix`. */
void output_folder_remove(const char *path, const char *prefix);

/* Locks an open file or folder. False only when another job has it: some file systems have no locks. */
bool output_lock(int descriptor, Hold hold);
Status output_refuse_busy(const char *path, Diagnostics *diagnostics);
