#include "image/tiff/tiff_read.h"

#include "image/refusal.h"

#ifdef HAVE_TIFF

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "image/orientation.h"
#include "image/stored_number.h"
#include "image/tiff/tiff_layout.h"

static TiffInfo info_of(const TiffLayout *layout)
{
    int width = (int)layout->width, height = (int)layout->height;
    if (layout->sample_format == SAMPLEFORMAT_IEEEFP)
        return (TiffInfo){.shape = {width, height, 1, IMAGE_FLOAT_DEPTH}};
    int levels = 1 << layout->bits, lowest = layout->sample_format == SAMPLEFORMAT_INT ? -levels / 2 : 0;
    return (TiffInfo){
        {width, height, layout->palette[0] ? 3 : layout->used_channels, 16}, lowest, lowest + levels - 1};
}

static void put_level(uint8_t *target, uint64_t level)
{
    target[0] = (uint8_t)(level >> 8);
    target[1] = (uint8_t)level;
}

static void put_whole_number(const TiffLayout *layout, uint64_t bits, uint8_t *target)
{
    if (layout->palette[0]) {
        for (size_t channel = 0; channel < 3; channel++)
            put_level(target + 2 * channel, layout->palette[channel][bits]);
        return;
    }
    if (layout->sample_format == SAMPLEFORMAT_INT) bits ^= layout->bits == 8 ? 0x80u : 0x8000u;
    if (layout->bits == 8) bits *= 257;
    put_level(target, layout->photometric == PHOTOMETRIC_MINISWHITE ? UINT16_MAX - bits : bits);
}

/* libtiff has put the samples in this machine's byte order. */
static uint64_t sample_at(const uint8_t *row, size_t index, size_t sample_bytes)
{
    return stored_bits(row + index * sample_bytes, sample_bytes, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

static void copy_block(const TiffLayout *layout, const uint8_t *block, PixelBox box, size_t plane,
                       Image *image)
{
    size_t sample_bytes = layout->bits / 8u, channels = layout->used_channels / layout->used_planes;
    size_t pixel_bytes = (size_t)(image->shape.channels * image->shape.depth / 8);
    for (int y = box.y; y < box.y + box.height; y++, block += tiff_block_row_bytes(layout)) {
        uint8_t *target = image_row(image, y) + (size_t)box.x * pixel_bytes;
        for (size_t x = 0; x < (size_t)box.width; x++, target += pixel_bytes) {
            size_t first = x * layout->block_channels;
            if (layout->sample_format == SAMPLEFORMAT_IEEEFP) {
                double value = stored_float(sample_at(block, first, sample_bytes), sample_bytes);
                memcpy(target, &(float){narrow_to_float(value)}, sizeof(float));
                continue;
            }
            for (size_t channel = 0; channel < channels; channel++)
                put_whole_number(layout, sample_at(block, first + channel, sample_bytes),
                                 target + 2 * (plane + channel));
        }
    }
}

static bool read_block(TiffFile *file, const TiffLayout *layout, uint32_t index, uint8_t *block, Image *image,
                       Text *problem)
{
    uint32_t x = index % layout->blocks_across * layout->block_width, row = index / layout->blocks_across;
    uint32_t block_y = row % layout->blocks_down, rows = tiff_block_rows(layout, block_y);
    uint32_t columns = layout->width - x < layout->block_width ? layout->width - x : layout->block_width;
    tmsize_t bytes = (tmsize_t)tiff_block_bytes(layout, block_y);
    tmsize_t decoded = layout->tiled ? libtiff.TIFFReadEncodedTile(file->handle, index, block, bytes)
                                     : libtiff.TIFFReadEncodedStrip(file->handle, index, block, bytes);
    if (decoded != bytes || file->damage[0])
        return REFUSE_DAMAGED(problem, "TIFF", file->damage[0] ? file->damage : "its samples do not decode");
    PixelBox box = {(int)x, (int)(block_y * layout->block_height), (int)columns, (int)rows};
    copy_block(layout, block, box, row / layout->blocks_down, image);
    return true;
}

static bool read_blocks(TiffFile *file, const TiffLayout *layout, Image *image, Text *problem)
{
    /* Zeroed, since some of libtiff's decoders leave a damaged block's end as it was. */
    uint8_t *block = memory_zeroed(layout->block_height, tiff_block_row_bytes(layout));
    *image = image_create(info_of(layout).shape);
    bool valid = true;
    for (uint32_t i = 0; valid && i < layout->blocks_across * layout->blocks_down * layout->used_planes; i++)
        valid = read_block(file, layout, i, block, image, problem);
    free(block);
    if (valid)
        image_orient(image, layout->orientation);
    else
        image_free(image);
    return valid;
}

bool tiff_inspect(const uint8_t *bytes, size_t count, TiffInfo *info, Text *problem)
{
    TiffFile file;
    TiffLayout layout;
    bool valid = tiff_file_open(&file, bytes, count, problem) && tiff_layout_read(&file, &layout, problem);
    if (valid) *info = info_of(&layout);
    tiff_file_close(&file);
    return valid;
}

bool tiff_decode(const uint8_t *bytes, size_t count, Image *image, Text *problem)
{
    *image = (Image){0};
    TiffFile file;
    TiffLayout layout;
    bool valid = tiff_file_open(&file, bytes, count, problem) && tiff_layout_read(&file, &layout, problem) &&
                 read_blocks(&file, &layout, image, problem);
    tiff_file_close(&file);
    return valid;
}

#else

bool tiff_inspect(const uint8_t *bytes, size_t count, TiffInfo *info, Text *problem)
{
    (void)bytes, (void)count, (void)info;
    return REFUSE_UNBUILT(problem, "a TIFF", "libtiff");
}

bool tiff_decode(const uint8_t *bytes, size_t count, Image *image, Text *problem)
{
    *image = (Image){0};
    return tiff_inspect(bytes, count, &(TiffInfo){0}, problem);
}

#endif
