/* Data goes to standard output, and messages to standard error. */
#pragma once

#include <stdbool.h>

#include "base/diagnostics.h"

/* Writes `data` to standard output and frees it. */
Status console_write(Text *data, Diagnostics *diagnostics);
/* Prints and empties `diagnostics`. `quiet` leaves the warnings out. */
void console_report(Diagnostics *diagnostics, bool quiet);
/* Prints the table of --stats. */
void console_report_stats(void);
