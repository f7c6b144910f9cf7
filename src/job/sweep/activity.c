#include "job/sweep/activity.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/maths.h"
#include "base/memory.h"

enum { POLLED_RUNS = 32 };

static bool ends_with(const char *name, size_t length, const char *ending)
{
    return length >= strlen(ending) && strncmp(name + length - strlen(ending), ending, strlen(ending)) == 0;
}

static FrameActivity read_row(const char *names, const char *cells)
{
    FrameActivity row = {0};
    for (int column = 0;; column++) {
        size_t length = strcspn(names, ",");
        if (column == 2) row.particles = strtod(cells, NULL);
        if (ends_with(names, strcspn(names, ",\n"), ".peak"))
            row.peak = max_double(strtod(cells, NULL), row.peak);
        cells = strchr(cells, ',');
        if (!names[length] || !cells) return row;
        names += length + 1;
        cells++;
    }
}

static void read_rows(FILE *stream, int total, Activity *activity)
{
    char *names = NULL, *cells = NULL;
    size_t names_size = 0, cells_size = 0;
    bool named = getline(&names, &names_size, stream) > 0;
    while (named && getline(&cells, &cells_size, stream) > 0) {
        long frame = strtol(cells, NULL, 10);
        if (frame < 0 || frame >= total) continue;
        FrameActivity row = activity->frames[frame] = read_row(names, cells);
        activity->most.peak = max_double(row.peak, activity->most.peak);
        activity->most.particles = max_double(row.particles, activity->most.particles);
    }
    free(names);
    free(cells);
}

Activity activity_read(const ResultRun *run, const char *folder)
{
    Activity activity = {.frames = NEW_ARRAY(FrameActivity, run->frame_total)};
    char *path = string_format("%s/%s/metrics.csv", folder, run->folder);
    FILE *stream = fopen(path, "r");
    free(path);
    if (!stream) return activity;
    read_rows(stream, run->frame_total, &activity);
    fclose(stream);
    return activity;
}

static FrameSet drawn_frames(const ResultRun *run)
{
    FrameSet set = {0};
    Diagnostics unused = {0};
    if (run->ok && run->frames) frame_set_parse(run->frames, run->frame_total, "frames", &set, &unused);
    diagnostics_free(&unused);
    return set;
}

static double share(double part, double whole) { return whole > 0 ? part / whole : 0; }

static void add_votes(const ResultRun *run, const char *folder, double *votes)
{
    /* Having the frame at all outweighs how lively it is in every other run. */
    const double presence = 2 * POLLED_RUNS;
    FrameSet drawn = drawn_frames(run);
    Activity activity = activity_read(run, folder);
    for (int i = 0; i < run->frame_total; i++)
        if (frame_set_holds(&drawn, i))
            votes[i] += presence + share(activity.frames[i].peak, activity.most.peak) +
                        share(activity.frames[i].particles, activity.most.particles);
    free(activity.frames);
    frame_set_free(&drawn);
}

int activity_liveliest_frame(const SweepResult *result, const char *folder)
{
    int total = 0, drawing = 0, best = 0;
    for (int i = 0; i < result->run_count; i++) {
        total = max_int(total, result->runs[i].frame_total);
        drawing += result->runs[i].frames != NULL;
    }
    double *votes = NEW_ARRAY(double, total);
    for (int i = 0, seen = 0; i < result->run_count; i++)
        if (result->runs[i].frames && seen++ % (drawing / POLLED_RUNS + 1) == 0)
            add_votes(&result->runs[i], folder, votes);
    /* Of equally calm frames the last shows the most. */
    for (int i = 0; i < total; i++)
        if (votes[i] >= votes[best]) best = i;
    free(votes);
    return best;
}

int activity_nearest_drawn(const ResultRun *run, int wanted)
{
    FrameSet drawn = drawn_frames(run);
    int nearest = -1;
    for (int i = 0; i < drawn.total; i++)
        if (frame_set_holds(&drawn, i) && (nearest < 0 || abs(i - wanted) < abs(nearest - wanted)))
            nearest = i;
    frame_set_free(&drawn);
    return nearest;
}
