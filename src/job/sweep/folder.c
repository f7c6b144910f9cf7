#include "job/sweep/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/temporary.h"
#include "job/sweep/record.h"

#define LOCK_PREFIX ".sploosh-shard-"

static Status lock_shard(SweepFolder *folder, const char *records, Shard shard, Diagnostics *diagnostics)
{
    char *path = string_format("%s/" LOCK_PREFIX "%d-of-%d", records, shard.number, shard.count);
    folder->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    Status status = job_check_write(folder->lock < 0 ? errno : 0, "", path, diagnostics);
    if (status == STATUS_OK && !output_lock(folder->lock, HOLD_ALONE)) {
        close(folder->lock);
        status = diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                                  "another job is writing shard %d/%d of this folder; wait for it",
                                  shard.number, shard.count);
    }
    if (status == STATUS_OK)
        folder->lock_path = path;
    else
        free(path);
    return status;
}

Status sweep_folder_hold(SweepFolder *folder, const char *path, Shard shard, Diagnostics *diagnostics)
{
    *folder = (SweepFolder){0};
    Status status =
        output_folder_hold(&folder->output, path, shard.count ? HOLD_AS_SHARD : HOLD_ALONE, diagnostics);
    if (status != STATUS_OK) return status;
    char *records = path_join(path, RECORDS_FOLDER);
    status = job_check_write(folder_make(records), path, RECORDS_FOLDER, diagnostics);
    if (status == STATUS_OK && shard.count) status = lock_shard(folder, records, shard, diagnostics);
    if (status == STATUS_OK && !shard.count) { /* whatever is there, a killed job left */
        output_folder_remove(records, LOCK_PREFIX);
        temporaries_remove_stale(records);
    }
    free(records);
    if (status != STATUS_OK) output_folder_release(&folder->output);
    return status;
}

void sweep_folder_release(SweepFolder *folder)
{
    if (folder->lock_path) {
        unlink(folder->lock_path);
        close(folder->lock);
        free(folder->lock_path);
    }
    output_folder_release(&folder->output);
}
