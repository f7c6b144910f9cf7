#include "job/sweep/run_metrics.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double SETTLED_SHARE = 0.05; /* of the peak height */
/* Of the run's length. A swell is briefly flat on its way through rest, which is not settling. */
static const double LEAST_CALM_SHARE = 0.1;

typedef struct {
    double time, particles;
    double volume, peak; /* the sum and the largest over all waters */
} Row;

static bool name_ends_with(const char *name, size_t length, const char *ending)
{
    size_t count = strlen(ending);
    return length >= count && memcmp(name + length - count, ending, count) == 0;
}

static bool name_is(const char *name, size_t length, const char *word)
{
    return length == strlen(word) && name_ends_with(name, length, word);
}

/* A probe's name has no dot, so it cannot pass for a water's column. */
static Row read_row(const char *name, const char *cell)
{
    Row row = {0};
    for (;;) {
        size_t length = strcspn(name, ",\n");
        if (name_is(name, length, "time")) row.time = strtod(cell, NULL);
        if (name_is(name, length, "particles")) row.particles = strtod(cell, NULL);
        if (name_ends_with(name, length, ".volume")) row.volume += strtod(cell, NULL);
        if (name_ends_with(name, length, ".peak")) row.peak = fmax(row.peak, strtod(cell, NULL));
        cell = strchr(cell, ',');
        if (!cell || name[length] != ',') return row;
        cell++;
        name += length + 1;
    }
}

/* One pass is enough: no row before the highest can be the last one above the settled height. */
static void add_row(double *metrics, Row row)
{
    metrics[METRIC_PEAK_HEIGHT] = fmax(metrics[METRIC_PEAK_HEIGHT], row.peak);
    metrics[METRIC_MAX_PARTICLES] = fmax(metrics[METRIC_MAX_PARTICLES], row.particles);
    if (row.peak > SETTLED_SHARE * metrics[METRIC_PEAK_HEIGHT])
        metrics[METRIC_SETTLE_TIME] = NAN;
    else if (isnan(metrics[METRIC_SETTLE_TIME]))
        metrics[METRIC_SETTLE_TIME] = row.time;
}

int run_metrics_read(const char *path, double metrics[METRIC_COUNT])
{
    FILE *file = fopen(path, "r");
    if (!file) return errno;
    char *header = NULL, *line = NULL;
    size_t header_capacity = 0, line_capacity = 0;
    double found[METRIC_COUNT] = {[METRIC_SETTLE_TIME] = NAN};
    Row first = {.time = NAN}, last = first;
    bool headed = getline(&header, &header_capacity, file) > 0;
    while (headed && getline(&line, &line_capacity, file) > 0) {
        last = read_row(header, line);
        if (isnan(first.time)) first = last;
        add_row(found, last);
    }
    found[METRIC_VOLUME_DRIFT] = first.volume > 0 ? (last.volume - first.volume) / first.volume : NAN;
    if (last.time - found[METRIC_SETTLE_TIME] < LEAST_CALM_SHARE * (last.time - first.time))
        found[METRIC_SETTLE_TIME] = NAN;
    int error = ferror(file) || isnan(first.time) ? EIO : 0;
    if (!error) memcpy(metrics, found, sizeof found);
    free(header);
    free(line);
    (void)fclose(file);
    return error;
}
