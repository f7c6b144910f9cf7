#include "bench/examples.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/os/path.h"
#include "bench/table.h"
#include "load/load.h"
#include "scene/timing.h"

#define RELEASE "sploosh-0.1.1"
#define ARGUMENTS " render" BENCH_FLAGS " '%s'"

/* The targets are speed-ups over the release. */
typedef struct {
    const char *name;
    View view;
    double each, mean;
} Group;

static const Group GROUPS[] = {
    {"side", VIEW_SIDE, 1.5, 2.5},
    {"top", VIEW_TOP, 1, 1.5},
    {"perspective", VIEW_PERSPECTIVE, 1, 1.25},
};

/* 0 for a scene in another view. */
static int count_frames(const char *path, View view)
{
    SceneSource source = {0};
    Diagnostics diagnostics = {0};
    bool found = scene_source_read(path, &source, &diagnostics) == STATUS_OK;
    source.outline_only = true;
    Scene *scene = found ? scene_load(&source, (Overrides){0}, &diagnostics) : NULL;
    if (!scene) {
        fprintf(stderr, "bench: %s does not load\n", path);
        exit(1);
    }
    int frames = scene->camera.view == view ? scene_frame_count(scene) : 0;
    scene_free(scene);
    scene_source_free(&source);
    diagnostics_free(&diagnostics);
    return frames;
}

typedef struct {
    int printed, released, compared;
    double product; /* of the speed-ups */
} Tally;

static void print_example(Bench *bench, const Group *group, const char *file, const char *word, Tally *tally)
{
    char *stored =
        path_join(getenv("RELEASED_SCENES") ? getenv("RELEASED_SCENES") : "", strrchr(file, '/') + 1);
    bool released = access(stored, R_OK) == 0;
    const char *path = released ? stored : file;
    int frames = count_frames(path, group->view);
    char *name = string_format("%s %s example: %s", released ? "released" : "new", group->name,
                               strrchr(file, '/') + 1);
    char *ours = string_format("sploosh" ARGUMENTS, path), *theirs = string_format(RELEASE ARGUMENTS, path);
    tally->released += frames && released;
    if (frames && strstr(name, word)) {
        Row row = {name, CPU_TIME, {.line = ours, .frames = frames}, {0}, AT_MOST, 0};
        if (released)
            row = (Row){name,         CPU_TIME,
                        row.subject,  {.line = theirs, .frames = frames, .peer = RELEASE},
                        TIMES_FASTER, group->each};
        double result = table_print_row(bench, &row);
        tally->printed++;
        if (released && !isnan(result)) {
            tally->compared++;
            tally->product *= result;
        }
    }
    free(theirs);
    free(ours);
    free(name);
    free(stored);
}

int examples_print(Bench *bench, const char *word)
{
    glob_t files = {0};
    if (glob("scenes/*.json", 0, NULL, &files) != 0) return 0;
    int printed = 0;
    for (const Group *group = GROUPS; group < GROUPS + COUNT_OF(GROUPS); group++) {
        Tally tally = {.product = 1};
        for (size_t i = 0; i < files.gl_pathc; i++)
            print_example(bench, group, files.gl_pathv[i], word, &tally);
        printed += tally.printed;
        if (!tally.compared || tally.compared < tally.released) continue;
        char *name = string_format("released %s examples: geometric mean", group->name);
        table_print_summary(name, pow(tally.product, 1.0 / tally.compared), group->mean);
        free(name);
    }
    globfree(&files);
    return printed;
}
