#include "image/input/input_file.h"

#include "image/jpeg/jpeg_read.h"
#include "image/npy/npy_read.h"
#include "image/png/png_chunks.h"
#include "image/png/png_read.h"
#include "image/raw/raw_read.h"
#include "image/refusal.h"
#include "image/tiff/tiff_read.h"
#include "image/webp/webp_read.h"

static bool check_use(InputKind kind, InputUse use, Text *problem)
{
    bool as_map = use == INPUT_AS_MAP;
    if (kind.format != INPUT_OTHER && (as_map || kind.format < INPUT_TIFF)) return true;
    return REFUSE(problem, "is %s%s; %s", kind.noun ? kind.noun : "in a format that is not read",
                  kind.format == INPUT_OTHER ? "" : ", which is read only as a map",
                  as_map ? "a map must be a " MAP_FORMATS " (.r16, .raw) file"
                         : "a picture must be a " PICTURE_FORMATS " file");
}

static bool inspect_png(const InputFile *file, ImageShape *shape, Text *problem)
{
    PngInfo info;
    if (!png_inspect(file->bytes, file->count, &info, problem)) return false;
    *shape = (ImageShape){info.width, info.height, 4, info.depth};
    return true;
}

static bool inspect_tiff(InputFile *file, ImageShape *shape, Text *problem)
{
    TiffInfo info;
    if (!tiff_inspect(file->bytes, file->count, &info, problem)) return false;
    *shape = info.shape;
    file->holds_values = info.shape.depth == IMAGE_FLOAT_DEPTH;
    file->lowest = info.lowest;
    file->highest = info.highest;
    return true;
}

static bool inspect_contents(InputFile *file, ImageShape *shape, Text *problem)
{
    switch (file->kind.format) {
    case INPUT_PNG: return inspect_png(file, shape, problem);
    case INPUT_JPEG: return jpeg_inspect(file->bytes, file->count, shape, problem);
    case INPUT_WEBP: return webp_inspect(file->bytes, file->count, shape, problem);
    case INPUT_TIFF: return inspect_tiff(file, shape, problem);
    case INPUT_RAW: return raw_inspect(file->count, shape, problem);
    default: file->holds_values = true; return true;
    }
}

bool input_inspect(const char *name, const void *bytes, size_t count, InputUse use, InputFile *file,
                   Text *problem)
{
    *file = (InputFile){.bytes = bytes, .count = count, .kind = input_kind(name, bytes, count)};
    ImageShape shape = {0};
    if (!check_use(file->kind, use, problem) || !inspect_contents(file, &shape, problem)) return false;
    file->pixels = (size_t)shape.width * (size_t)shape.height;
    return true;
}

static bool decode(const InputFile *file, PngLayout png_layout, Image *image, Text *problem)
{
    switch (file->kind.format) {
    case INPUT_JPEG: return jpeg_decode(file->bytes, file->count, image, problem);
    case INPUT_WEBP: return webp_decode(file->bytes, file->count, image, problem);
    case INPUT_TIFF: return tiff_decode(file->bytes, file->count, image, problem);
    case INPUT_RAW: return raw_decode(file->bytes, file->count, image, problem);
    default: return png_decode(file->bytes, file->count, png_layout, image, problem);
    }
}

bool input_decode_picture(const InputFile *file, Image *image, Text *problem)
{
    return decode(file, PNG_AS_RGBA_8, image, problem);
}

bool input_decode_levels(const InputFile *file, Image *image, Text *problem)
{
    return decode(file, PNG_AS_RGBA_16, image, problem);
}

bool input_decode_values(const InputFile *file, ValueGrid *grid, Text *problem)
{
    if (file->kind.format == INPUT_NPY) return npy_decode(file->bytes, file->count, grid, problem);
    Image image;
    bool valid = tiff_decode(file->bytes, file->count, &image, problem);
    *grid = (ValueGrid){image.shape.width, image.shape.height, (void *)image.samples};
    return valid;
}
