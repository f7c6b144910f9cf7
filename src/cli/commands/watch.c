#include "cli/commands/watch.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "base/os/file_watch.h"
#include "cli/console.h"
#include "cli/device_option.h"
#include "cli/preflight.h"
#include "cli/values.h"
#include "job/preview/live_preview.h"

enum { POLL_NANOSECONDS = 50 * 1000 * 1000 };

static const char WATCHING[] = "Watching for a save; Ctrl-C ends.";

/* Jobs run on the main thread, while another waits for the next save that reads without error. */
typedef struct {
    const Arguments *arguments;
    SceneRun run;
    LivePreview *preview; /* NULL without --preview */
    FileWatch files;
    Scene *next;             /* the latest good save, until its job starts */
    atomic_bool superseded;  /* stops the job */
    pthread_mutex_t console; /* over standard error, the meter and `working` */
    bool working;
} Watch;

static void rest(void) { nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL); }

static bool is_signalled(const Watch *watch) { return job_is_stopped(&watch->run.context); }

static void say(const Watch *watch, const char *line)
{
    if (!watch->run.quiet && !is_signalled(watch)) (void)fprintf(stderr, "%s\n", line);
}

static void load_scene(Watch *watch)
{
    Diagnostics diagnostics = {0};
    file_watch_free(&watch->files);
    watch->next = preflight_load_scene(watch->arguments, 0, &watch->files, &diagnostics);
    live_preview_report_scene(watch->preview, &diagnostics);
    pthread_mutex_lock(&watch->console);
    progress_meter_erase(&watch->run.meter);
    console_report(&diagnostics, watch->run.quiet);
    if (watch->next) device_option_note_scene(watch->next, watch->run.quiet);
    if (!watch->next) say(watch, watch->working ? "Still rendering the last good save." : WATCHING);
    pthread_mutex_unlock(&watch->console);
}

/* A save with errors lets the job finish, or the folder would be left half new and half old. */
static void *await_good_save(void *context)
{
    Watch *watch = context;
    while (!watch->next) {
        while (!is_signalled(watch) && !file_watch_poll(&watch->files))
            rest();
        do /* an editor may save in several steps */
            rest();
        while (!is_signalled(watch) && file_watch_poll(&watch->files));
        if (is_signalled(watch)) break;
        load_scene(watch);
    }
    watch->superseded = true;
    return NULL;
}

static void report_progress(void *listener, Progress progress)
{
    Watch *watch = listener;
    live_preview_report_progress(watch->preview, progress);
    pthread_mutex_lock(&watch->console);
    job_report(&watch->run.context, progress);
    pthread_mutex_unlock(&watch->console);
}

static void run_job(Watch *watch, const Scene *scene, const RenderOptions *options, WatchedJob job)
{
    SceneRun *run = &watch->run;
    Diagnostics diagnostics = {0};
    JobContext context = run->context;
    context.stop = &watch->superseded;
    context.report = report_progress;
    context.listener = watch;
    live_preview_begin_render(watch->preview);
    Status status = job(scene, options, &context, &diagnostics);
    status = live_preview_end_render(watch->preview, scene, options, status, &diagnostics);
    pthread_mutex_lock(&watch->console);
    watch->working = false;
    progress_meter_erase(&run->meter);
    console_report(&diagnostics, run->quiet);
    if (status == STATUS_OK && !run->quiet) progress_meter_summarize(&run->meter, "Rendered", run->folder);
    say(watch, watch->superseded ? "Saved meanwhile; starting again." : WATCHING);
    pthread_mutex_unlock(&watch->console);
}

/* Lasts from one good save to the next. */
static Status run_round(Watch *watch, const RenderOptions *options, WatchedJob job, Diagnostics *diagnostics)
{
    Scene *scene = watch->next;
    watch->next = NULL;
    watch->superseded = false;
    watch->working = scene != NULL;
    watch->run.meter = progress_meter_start(watch->run.meter.unit);
    pthread_t watcher;
    int error = pthread_create(&watcher, NULL, await_good_save, watch);
    if (!error) {
        if (scene) run_job(watch, scene, options, job);
        pthread_join(watcher, NULL);
    }
    scene_free(scene);
    return error ? diagnostics_fail(diagnostics, STATUS_FAILED, "cannot start watching: %s", strerror(error))
                 : STATUS_OK;
}

static void check_watchable(const Arguments *arguments, bool streamed, Diagnostics *diagnostics)
{
    const char *path = arguments->operands.items[0];
    bool piped = strcmp(path, "-") == 0;
    struct stat file;
    if (!piped && stat(path, &file) != 0)
        diagnostics_add(diagnostics, SEVERITY_ERROR, (TextLocation){.file = path},
                        "cannot watch the scene: %s", strerror(errno));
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
    Watch watch = {.arguments = arguments, .console = PTHREAD_MUTEX_INITIALIZER};
    check_watchable(arguments, options.streamed, diagnostics);
    CacheBudget budget = {.limit = read_cache_bytes(arguments, diagnostics)};
    Status status = scene_run_prepare(&watch.run, arguments, "frame", diagnostics);
    if (status != STATUS_OK) return status;
    console_report(diagnostics, watch.run.quiet);
    options.folder = watch.run.folder;
    options.cache = cache_create(&budget, watch.run.context.pool, &watch.superseded);
    if (options.preview == PREVIEW_LIVE)
        status = live_preview_open(&watch.preview, options.folder, arguments->operands.items[0], diagnostics);
    if (status == STATUS_OK) load_scene(&watch);
    while (status == STATUS_OK && !is_signalled(&watch))
        status = run_round(&watch, &options, job, diagnostics);
    cache_free(options.cache);
    live_preview_close(watch.preview);
    scene_free(watch.next);
    file_watch_free(&watch.files);
    watch.run.quiet = true; /* every round has been summed up */
    return scene_run_end(&watch.run, status, "Rendered", diagnostics);
}
