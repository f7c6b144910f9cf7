/* Any bytes as a NumPy file: values, or a reason. */
#include "fuzz/fuzz.h"
#include "image/npy/npy_read.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    ValueGrid grid = {0};
    Text problem = {0};
    if (npy_decode(bytes, count, &grid, &problem)) {
        REQUIRE(grid.columns > 0 && grid.rows > 0 && value_grid_count(grid) <= count);
        free(grid.values);
    } else {
        REQUIRE(problem.length > 0);
    }
    text_free(&problem);
    return 0;
}
