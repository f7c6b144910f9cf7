/* Decodes NumPy's .npy files: floats, integers or booleans, in either byte order and either axis order. */
#pragma once

#include "base/text/text.h"
#include "image/value_grid.h"

/* An array of one axis becomes one row. Values need not be finite. On failure says why in
 * `problem`, as a phrase that can follow the file's name. */
bool npy_decode(const void *bytes, size_t count, ValueGrid *grid, Text *problem);
