/* Measures how two pictures differ. They may be 8-bit RGB or RGBA or 16-bit RGBA, in any pairing, or
 * both of floats (see float_levels.h). */
#pragma once

#include <stdbool.h>

#include "base/os/thread_pool.h"
#include "image/png/png_chunks.h"

/* Zeroed rules are exact. A pixel differs only if no rule tolerates it. */
typedef struct {
    double tolerance; /* of 255 */
    double threshold; /* of the YIQ difference, from 0 to 1 */
    bool use_threshold, ignore_antialiasing;
    const PixelBox *ignored;
    size_t ignored_count;
} CompareRules;

/* The error and the PSNR include tolerated pixels, but not ignored regions. */
typedef struct {
    uint64_t pixels;
    double max_error; /* of 255 */
    double psnr;      /* dB; infinite for equal pictures */
} Difference;

/* The pictures have one size. `heat_map`, unless NULL, gets a new RGB picture of where they differ. */
Difference image_compare(const Image *a, const Image *b, const CompareRules *rules, ThreadPool *pool,
                         Image *heat_map);

/* The same for two files, row by row, which spares the memory of both pictures and the time to touch it.
 * False when image_compare is needed: the files are not for the fast reader or not of one size, or the rules
 * need neighbours. */
bool png_compare_rows(const PngInfo *a, const PngInfo *b, const CompareRules *rules, Difference *difference);
