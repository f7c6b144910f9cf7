/* A sweep's folder, held by one whole sweep or by any number of different shards. */
#pragma once

#include "job/frame_set.h"
#include "job/output_folder.h"

typedef struct {
    OutputFolder output;
    char *lock_path; /* a shard's own lock, or NULL */
    int lock;
} SweepFolder;

/* Release it only after success. */
Status sweep_folder_hold(SweepFolder *folder, const char *path, Shard shard, Diagnostics *diagnostics);
void sweep_folder_release(SweepFolder *folder);
