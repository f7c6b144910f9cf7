/* Measures and prints the rows whose names hold WORD, or all.
 * Usage: bench [WORD] */
#include <stdio.h>
#include <string.h>

#include "bench/examples.h"
#include "bench/table.h"

int main(int argc, char **argv)
{
    const char *word = argc > 1 ? argv[1] : "";
    setvbuf(stdout, NULL, _IOLBF, 0);
    Bench bench = bench_open();
    table_print_heading();
    int printed = 0;
    for (size_t i = 0; i < ROW_COUNT; i++) {
        if (!strstr(ROWS[i].name, word)) continue;
        table_print_row(&bench, &ROWS[i]);
        printed++;
    }
    printed += examples_print(&bench, word);
    if (!printed) fprintf(stderr, "bench: no row's name holds \"%s\"\n", word);
    bench_close(&bench);
    return printed ? 0 : 2;
}
