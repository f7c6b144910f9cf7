/* Any bytes as a picture or a map: samples of the size that was announced, or a reason. */
#include "fuzz/fuzz.h"
#include "image/input/input_file.h"

enum { MAX_PIXELS = 1 << 18 };

static bool decode(const InputFile *file, Text *problem)
{
    Image image = {0};
    ValueGrid grid = {0};
    if (file->kind.format == INPUT_RADIANCE
            ? !input_decode_picture(file, &image, problem)
            : !(file->holds_values ? input_decode_values(file, &grid, problem)
                                   : input_decode_levels(file, &image, problem)))
        return false;
    size_t pixels = value_grid_count(grid) + (size_t)image.shape.width * (size_t)image.shape.height;
    REQUIRE(pixels > 0 && (pixels == file->pixels || file->kind.format == INPUT_NPY));
    free(grid.values);
    image_free(&image);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    InputFile file;
    Text problem = {0};
    bool is_sky = input_kind("a.raw", bytes, count).format == INPUT_RADIANCE;
    bool valid =
        input_inspect("a.raw", bytes, count, is_sky ? INPUT_AS_BACKGROUND : INPUT_AS_MAP, &file, &problem) &&
        (file.pixels > MAX_PIXELS || decode(&file, &problem));
    REQUIRE(valid == (problem.length == 0));
    text_free(&problem);
    return 0;
}
