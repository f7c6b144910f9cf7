#include "cli/console.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/opencl/device.h"
#include "base/os/stats.h"

Status console_write(Text *data, Diagnostics *diagnostics)
{
    Status status = STATUS_OK;
    if (fwrite(text_string(data), 1, data->length, stdout) != data->length || fflush(stdout) != 0)
        status = diagnostics_fail(diagnostics, STATUS_FAILED, "cannot write to standard output: %s",
                                  strerror(errno));
    text_free(data);
    return status;
}

void console_report(Diagnostics *diagnostics, bool quiet)
{
    Text lines = {0};
    diagnostics_format(diagnostics, quiet ? SEVERITY_ERROR : SEVERITY_WARNING, &lines);
    (void)fputs(text_string(&lines), stderr);
    text_free(&lines);
    diagnostics_free(diagnostics);
}

void console_report_stats(void)
{
    static const char *const NAMES[PHASE_COUNT] = {"other",   "loading",  "set-up",  "simulation", "drawing",
                                                   "hashing", "encoding", "writing", "waiting"};
    Stats stats = stats_read();
    for (int row = 1; row <= PHASE_COUNT; row++) {
        int phase = row % PHASE_COUNT; /* "other" goes last */
        double seconds = stats.phase_seconds[phase];
        (void)fprintf(stderr, "%-11s %10.2f ms %5.1f%%\n", NAMES[phase], seconds * 1e3,
                      100 * seconds / stats.cpu_seconds);
    }
    (void)fprintf(stderr, "CPU time    %10.2f ms\nwall time   %10.2f ms\npeak memory %10.2f MB\n",
                  stats.cpu_seconds * 1e3, stats.wall_seconds * 1e3, stats.peak_bytes / 1e6);
    (void)fprintf(stderr, "ticks       %10" PRId64 "\n", stats.ticks);
    if (!device_in_use()) return;
    DeviceTraffic traffic = device_traffic(device_in_use());
    (void)fprintf(stderr, "to device   %10.2f MB\nfrom device %10.2f MB\n", (double)traffic.written / 1e6,
                  (double)traffic.read / 1e6);
}
