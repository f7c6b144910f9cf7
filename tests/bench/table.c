#include "bench/table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text/text.h"

static const char *const UNITS[QUANTITY_COUNT] = {"ms CPU", "ms wall", "MB", "kB"};

static bool is_installed(const char *program)
{
    if (!program) return true;
    char *line = string_format("command -v %s >/dev/null", program);
    bool found = shell_succeeds(line);
    free(line);
    return found;
}

/* This also fills the driver's cache of compiled kernels. */
static bool has_gpu(void)
{
    return shell_succeeds("sploosh sim --quiet -o \"$OUT\" tests/bench/hump.json" ON_GPU " 2>/dev/null;"
                          " status=$?; rm -rf \"$OUT\"; test $status != 2");
}

void table_print_heading(void)
{
    printf("%-48s %9s %9s %-7s %7s  %s\n", "", "measured", "against", "", "ratio", "target");
}

static void print_verdict(Goal goal, double result, double target)
{
    bool met = goal == TIMES_FASTER ? result >= target : result <= target;
    if (target > 0)
        printf("  %s %-4g %s", goal == TIMES_FASTER ? ">=" : "<=", target, met ? "met" : "MISSED");
    printf("\n");
}

double table_print_row(Bench *bench, const Row *row)
{
    if (!is_installed(row->reference.peer)) {
        printf("%-48s skipped: no %s; \"make setup bench\" installs the peers\n", row->name,
               row->reference.peer);
        return NAN;
    }
    if (strstr(row->subject.line, ON_GPU) && !has_gpu()) {
        printf("%-48s skipped: no GPU that sploosh can use; see \"sploosh devices\"\n", row->name);
        return NAN;
    }
    double subject = bench_measure(bench, row->subject, row->quantity), result = subject;
    if (row->goal == AT_MOST) {
        printf("%-48s %9.1f %9s %-7s %7s", row->name, subject, "", UNITS[row->quantity], "");
    } else {
        double reference = bench_measure(bench, row->reference, row->quantity);
        if (row->reference.less)
            reference -=
                bench_measure(bench, (Command){.line = row->reference.less, .frames = row->reference.frames},
                              row->quantity);
        result = row->goal == TIMES_FASTER ? reference / subject : subject / reference;
        printf("%-48s %9.1f %9.1f %-7s %7.2f", row->name, subject, reference, UNITS[row->quantity], result);
    }
    print_verdict(row->goal, result, row->target);
    return result;
}

void table_print_summary(const char *name, double speed_up, double target)
{
    printf("%-48s %9s %9s %-7s %7.2f", name, "", "", "", speed_up);
    print_verdict(TIMES_FASTER, speed_up, target);
}
