#include "job/preview/kept_frames.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/os/file.h"
#include "base/os/path.h"
#include "output/folder/listing.h"
#include "output/frame_name.h"
#include "output/write.h"

#define KEPT_SUFFIX ".kept"

enum { JOB_DIGITS = sizeof(JobName) - 1 };

JobName job_name(const RenderPlan *plan)
{
    JobName name;
    (void)snprintf(name.digits, sizeof name.digits, "%016" PRIx64, plan->job_hash);
    return name;
}

/* A frame is replaced by renaming, so a hard link keeps the old one. FAT and some network disks have none. */
static int link_or_copy(const char *source, const char *target)
{
    char *spare = string_format("%s" KEPT_SUFFIX, target); /* a page may be playing the target */
    int error =
        linkat(AT_FDCWD, source, AT_FDCWD, spare, AT_SYMLINK_FOLLOW) || rename(spare, target) ? errno : 0;
    unlink(spare);
    free(spare);
    if (!error) return 0;
    Text bytes = {0};
    error = file_read(source, SIZE_MAX / 2, &bytes);
    if (!error) error = file_write(target, bytes.bytes, bytes.length);
    text_free(&bytes);
    return error;
}

static int keep_frame(const RenderPlan *plan, const char *kept_folder, Pass pass, int frame)
{
    char *name = frame_file_name(FORMAT_PNG, pass, frame, plan->frames.total);
    char *source = path_join(plan->options.folder, name);
    char *target = string_format("%s/%s-%s" KEPT_SUFFIX, kept_folder, job_name(plan).digits, name);
    int error = link_or_copy(source, target);
    free(target);
    free(source);
    free(name);
    return error;
}

Status kept_frames_add(const RenderPlan *plan, Diagnostics *diagnostics)
{
    char *kept_folder = path_join(plan->options.folder, KEPT_FOLDER);
    int error = folder_make(kept_folder);
    for (int frame = 0; !error && frame < plan->frames.total; frame++)
        for (int pass = 0; !error && pass < PASS_COUNT; pass++)
            if (plan->options.passes[pass] && frame_set_holds(&plan->frames, frame))
                error = keep_frame(plan, kept_folder, (Pass)pass, frame);
    free(kept_folder);
    return output_check_write(error, plan->options.folder, KEPT_FOLDER, diagnostics);
}

typedef struct {
    char *kept_folder;
    const JobName *spared;
    int count;
} Removal;

static void remove_unless_spared(void *context, const char *name)
{
    const Removal *removal = context;
    if (strspn(name, "0123456789abcdef") != JOB_DIGITS) return;
    const char *suffix = strrchr(name, '.');
    if (!suffix || strcmp(suffix, KEPT_SUFFIX) != 0) return;
    for (int i = 0; i < removal->count; i++)
        if (strncmp(name, removal->spared[i].digits, JOB_DIGITS) == 0) return;
    char *path = path_join(removal->kept_folder, name);
    unlink(path);
    free(path);
}

void kept_frames_remove(const char *folder, const JobName *spared, int count)
{
    Removal removal = {path_join(folder, KEPT_FOLDER), spared, count};
    output_folder_visit(removal.kept_folder, "", remove_unless_spared, &removal);
    rmdir(removal.kept_folder);
    free(removal.kept_folder);
}
