#include "cli/watch.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "base/file_watch.h"
#include "cli/console.h"

enum { POLL_NANOSECONDS = 50 * 1000 * 1000 };

/* One reading of the scene and its job, which last until the next save. */
typedef struct {
    FileWatch files;
    const atomic_bool *signalled;
    atomic_bool over;
} Round;

static void rest(void) { nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL); }

static void *await_save(void *context)
{
    Round *round = context;
    while (!*round->signalled && !file_watch_poll(&round->files))
        rest();
    round->over = true;
    do /* an editor may save in several steps */
        rest();
    while (!*round->signalled && file_watch_poll(&round->files));
    return NULL;
}

static void run_job(SceneRun *run, const Scene *scene, const RenderOptions *options, WatchedJob job,
                    const Round *round)
{
    Diagnostics diagnostics = {0};
    JobContext context = run->context;
    context.stop = &round->over;
    run->meter = progress_meter_start(run->meter.unit);
    Status status = job(scene, options, &context, &diagnostics);
    progress_meter_erase(&run->meter);
    console_report(&diagnostics, run->quiet);
    if (status == STATUS_OK && !run->quiet) progress_meter_sum_up(&run->meter, "Rendered", run->folder);
}

static Status run_round(SceneRun *run, const Arguments *arguments, const RenderOptions *options,
                        WatchedJob job, Diagnostics *diagnostics)
{
    Round round = {.signalled = run->context.stop};
    Scene *scene = arguments_load_scene(arguments, 0, &round.files, diagnostics);
    console_report(diagnostics, run->quiet);
    pthread_t watcher;
    int error = pthread_create(&watcher, NULL, await_save, &round);
    if (!error) {
        if (scene) run_job(run, scene, options, job, &round);
        if (!run->quiet && !*round.signalled)
            (void)fputs(round.over ? "Saved meanwhile; starting again.\n"
                                   : "Watching for a save; Ctrl-C ends.\n",
                        stderr);
        pthread_join(watcher, NULL);
    }
    scene_free(scene);
    file_watch_free(&round.files);
    return error ? diagnostics_fail(diagnostics, STATUS_FAILED, "cannot start watching: %s", strerror(error))
                 : STATUS_OK;
}

static void check_watchable(const Arguments *arguments, bool streamed, Diagnostics *diagnostics)
{
    const char *path = arguments->operands.items[0];
    bool piped = strcmp(path, "-") == 0;
    struct stat file;
    if (!piped && stat(path, &file) != 0)
        diagnostics_add(diagnostics, SEVERITY_ERROR, (Place){.file = path}, "cannot watch the scene: %s",
                        strerror(errno));
    else if (piped || !S_ISREG(file.st_mode))
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "--watch needs a plain file to watch; save the scene in one and name it");
    if (streamed)
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "--watch cannot start a stream over; give -o a folder, or leave out --watch");
    if (arguments_have(arguments, OPTION_SHARD) || arguments_have(arguments, OPTION_COLLECT))
        diagnostics_fail(
            diagnostics, STATUS_BAD_INPUT,
            "--watch renders alone, so leave out --shard and --collect; --frames draws fewer frames");
}

Status watch_scene(const Arguments *arguments, RenderOptions options, WatchedJob job,
                   Diagnostics *diagnostics)
{
    SceneRun run;
    check_watchable(arguments, options.streamed, diagnostics);
    Status status = scene_run_prepare(&run, arguments, "frame", diagnostics);
    if (status != STATUS_OK) return status;
    options.folder = run.folder;
    while (status == STATUS_OK && !job_is_stopped(&run.context))
        status = run_round(&run, arguments, &options, job, diagnostics);
    run.quiet = true; /* every round has been summed up */
    return scene_run_end(&run, status, "Rendered", diagnostics);
}
