#include "bench/measure.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/os/path.h"
#include "base/text/text.h"

enum { MAX_RUNS = 5 };
/* After this long, a command is run no more than an odd count needs. */
enum { PATIENCE_MS = 2500 };

#ifdef __APPLE__
static const double RSS_UNIT_BYTES = 1;
#else
static const double RSS_UNIT_BYTES = 1024;
#endif

struct Measurement {
    char *line;
    double values[QUANTITY_COUNT];
};

static bool run_shell(const char *line, struct rusage *usage)
{
    pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", line, (char *)NULL);
        _exit(127);
    }
    int status;
    return child > 0 && wait4(child, &status, 0, usage) == child && status == 0;
}

bool shell_succeeds(const char *line) { return run_shell(line, NULL); }

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double to_ms(struct timeval time) { return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3; }

static double png_bytes_in(const char *folder)
{
    char *pattern = path_join(folder, "*.png");
    glob_t found = {0};
    double bytes = 0;
    struct stat status;
    if (glob(pattern, 0, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            if (stat(found.gl_pathv[i], &status) == 0) bytes += (double)status.st_size;
    globfree(&found);
    free(pattern);
    return bytes;
}

static Measurement measure_once(const Bench *bench, const char *line)
{
    struct rusage usage;
    double start = now_ms();
    bool succeeded = mkdir(bench->folder, 0700) == 0 && run_shell(line, &usage);
    double wall = now_ms() - start, bytes = png_bytes_in(bench->folder);
    if (!run_shell("rm -rf \"$OUT\"", NULL) || !succeeded) {
        fprintf(stderr, "bench: this failed: %s\n", line);
        exit(1);
    }
    return (Measurement){.values = {[CPU_TIME] = to_ms(usage.ru_utime) + to_ms(usage.ru_stime),
                                    [WALL_TIME] = wall,
                                    [PEAK_MEMORY] = (double)usage.ru_maxrss * RSS_UNIT_BYTES / 1e6,
                                    [PNG_SIZE] = bytes / 1e3}};
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Measurement measure_medians(const Bench *bench, const char *line)
{
    double values[QUANTITY_COUNT][MAX_RUNS], start = now_ms();
    size_t runs = 0;
    for (; runs < MAX_RUNS && (runs % 2 == 0 || now_ms() - start < PATIENCE_MS); runs++) {
        Measurement run = measure_once(bench, line);
        for (int quantity = 0; quantity < QUANTITY_COUNT; quantity++)
            values[quantity][runs] = run.values[quantity];
    }
    Measurement medians = {.line = string_format("%s", line)};
    for (int quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
        qsort(values[quantity], runs, sizeof(double), compare_doubles);
        medians.values[quantity] = values[quantity][runs / 2];
    }
    return medians;
}

Bench bench_open(void)
{
    const char *temporary = getenv("TMPDIR");
    char *folder = string_format("%s/sploosh-bench-%ld", temporary ? temporary : "/tmp", (long)getpid());
    setenv("OUT", folder, 1);
    return (Bench){.folder = folder};
}

void bench_close(Bench *bench)
{
    for (size_t i = 0; i < bench->count; i++)
        free(bench->known[i].line);
    free(bench->known);
    free(bench->folder);
}

double bench_measure(Bench *bench, Command command, Quantity quantity)
{
    size_t i = command.peer ? bench->count : 0;
    while (i < bench->count && strcmp(bench->known[i].line, command.line) != 0)
        i++;
    if (i == bench->count) {
        bench->known = memory_resize(bench->known, ++bench->count, sizeof(Measurement));
        bench->known[i] = measure_medians(bench, command.line);
    }
    return bench->known[i].values[quantity] / (quantity == PEAK_MEMORY ? 1 : command.frames);
}
