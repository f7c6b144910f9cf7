/* The chunks and their meaning are those of the PNG specification, third edition. */
#include "image/png/apng_read.h"

#include <png.h>
#include <string.h>

#include "image/color16.h"
#include "image/crop.h"
#include "image/png/picture_decode.h"

enum { SIGNATURE_BYTES = 8, HEADER_BYTES = 13, ACTL_BYTES = 8, FCTL_BYTES = 26, SEQUENCE_BYTES = 4 };
enum { DISPOSE_NONE, DISPOSE_BACKGROUND, DISPOSE_PREVIOUS };
enum { BLEND_SOURCE, BLEND_OVER };

typedef struct {
    PixelBox box;
    int dispose, blend;
    double seconds;
} FrameControl;

static bool is_type(PngChunk chunk, const char *type) { return strcmp(chunk.type, type) == 0; }

static PngChunk header_of(const uint8_t *file)
{
    return (PngChunk){"IHDR", file + SIGNATURE_BYTES + 8, HEADER_BYTES};
}

static void append_chunk(Text *file, const char *type, const void *data, uint32_t length)
{
    png_append_number(file, length);
    size_t start = file->length;
    text_append(file, type);
    text_append_bytes(file, data, length);
    png_append_number(file, png_chunk_crc(file->bytes + start, file->length - start));
}

bool apng_open(ApngReader *reader, const void *file, const PngInfo *info, Text *problem)
{
    *reader = (ApngReader){.file = file, .info = *info, .next = png_chunk_after(header_of(file))};
    uint32_t declared = 0, controls = 0, sequence = 0;
    for (PngChunk chunk = reader->next; !is_type(chunk, "IEND"); chunk = png_chunk_after(chunk)) {
        bool is_control = is_type(chunk, "fcTL");
        if (is_type(chunk, "PLTE") || is_type(chunk, "tRNS"))
            append_chunk(&reader->tables, chunk.type, chunk.data, chunk.length);
        if (is_type(chunk, "acTL") && chunk.length == ACTL_BYTES && chunk.data < info->first_data.data) {
            declared = png_get_uint_32(chunk.data);
            reader->plays = png_get_uint_32(chunk.data + 4);
        }
        if ((is_control || is_type(chunk, "fdAT")) &&
            (chunk.length < (is_control ? FCTL_BYTES : SEQUENCE_BYTES) ||
             png_get_uint_32(chunk.data) != sequence++))
            return png_refuse_damaged(problem, "its frames are out of order");
        controls += is_control;
        reader->frame_count += is_control || (chunk.data == info->first_data.data && !controls);
    }
    return declared == controls ||
           png_refuse_damaged(problem, "it has another number of frames than it states");
}

static bool read_control(const uint8_t *data, const PngInfo *info, FrameControl *control)
{
    int64_t width = png_get_uint_32(data + 4), height = png_get_uint_32(data + 8);
    int64_t x = png_get_uint_32(data + 12), y = png_get_uint_32(data + 16);
    if (!width || !height || x + width > info->width || y + height > info->height) return false;
    int denominator = png_get_uint_16(data + 22);
    *control = (FrameControl){{(int)x, (int)y, (int)width, (int)height},
                              data[24],
                              data[25],
                              (double)png_get_uint_16(data + 20) / (denominator ? denominator : 100)};
    return control->dispose <= DISPOSE_PREVIOUS && control->blend <= BLEND_OVER;
}

/* From the data chunks up to the next frame. */
static bool decode_data(ApngReader *reader, PixelBox box, Image *image, Text *problem)
{
    uint8_t header[HEADER_BYTES];
    memcpy(header, header_of(reader->file).data, sizeof header);
    png_save_uint_32(header, (uint32_t)box.width);
    png_save_uint_32(header + 4, (uint32_t)box.height);
    Text file = {0};
    text_append_bytes(&file, reader->file, SIGNATURE_BYTES);
    append_chunk(&file, "IHDR", header, sizeof header);
    text_append_bytes(&file, text_string(&reader->tables), reader->tables.length);
    for (PngChunk *chunk = &reader->next; !is_type(*chunk, "fcTL") && !is_type(*chunk, "IEND");
         *chunk = png_chunk_after(*chunk)) {
        uint32_t skipped = is_type(*chunk, "fdAT") ? SEQUENCE_BYTES : 0;
        if (skipped || is_type(*chunk, "IDAT"))
            append_chunk(&file, "IDAT", chunk->data + skipped, chunk->length - skipped);
    }
    append_chunk(&file, "IEND", "", 0);
    PngInfo info;
    bool decoded =
        png_inspect(file.bytes, file.length, &info, problem) && picture_decode(&file, &info, image, problem);
    text_free(&file);
    return decoded;
}

static void put_color(Image *rgba, int x, int y, Color16 color)
{
    int bytes = rgba->shape.depth / 8;
    uint8_t *sample = image_row(rgba, y) + (size_t)x * 4 * (size_t)bytes;
    for (int i = 0; i < 4; i++, sample += bytes) {
        sample[bytes - 1] = (uint8_t)color.rgba[i];
        sample[0] =
            (uint8_t)(bytes == 2 ? color.rgba[i] >> 8 : (color.rgba[i] + SCALE_8_TO_16 / 2) / SCALE_8_TO_16);
    }
}

/* Porter and Duff's "over", with straight alpha. */
static Color16 color_over(Color16 top, Color16 bottom)
{
    if (!top.rgba[3]) return bottom;
    int64_t upper = (int64_t)top.rgba[3] * MAX_SAMPLE_16,
            lower = (int64_t)bottom.rgba[3] * (MAX_SAMPLE_16 - top.rgba[3]), sum = upper + lower;
    Color16 color = {.rgba[3] = (int)((sum + MAX_SAMPLE_16 / 2) / MAX_SAMPLE_16)};
    for (int i = 0; i < 3; i++)
        color.rgba[i] = (int)((top.rgba[i] * upper + bottom.rgba[i] * lower + sum / 2) / sum);
    return color;
}

/* An empty picture is transparent. */
static void paint(Image *rgba, PixelBox box, const Image *picture, int blend)
{
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++) {
            Color16 color = picture->samples ? image_color_at(picture, x, y) : (Color16){0};
            if (blend == BLEND_OVER) color = color_over(color, image_color_at(rgba, box.x + x, box.y + y));
            put_color(rgba, box.x + x, box.y + y, color);
        }
}

static void compose(ApngReader *reader, const FrameControl *control, const Image *frame)
{
    Image *canvas = &reader->canvas;
    if (canvas->shape.channels != 4) {
        Image rgba =
            image_create((ImageShape){reader->info.width, reader->info.height, 4, frame->shape.depth});
        paint(&rgba, (PixelBox){0, 0, rgba.shape.width, rgba.shape.height}, canvas, BLEND_SOURCE);
        image_free(canvas);
        *canvas = rgba;
    }
    paint(canvas, reader->disposed, &reader->restored, BLEND_SOURCE);
    image_free(&reader->restored);
    if (control->dispose == DISPOSE_PREVIOUS) reader->restored = image_crop(canvas, control->box);
    paint(canvas, control->box, frame, control->blend);
}

bool apng_next(ApngReader *reader, Text *problem)
{
    const PngInfo *info = &reader->info;
    FrameControl control = {.box = {0, 0, info->width, info->height}, .dispose = DISPOSE_BACKGROUND};
    while (!is_type(reader->next, "fcTL") && !is_type(reader->next, "IDAT"))
        reader->next = png_chunk_after(reader->next);
    if (is_type(reader->next, "fcTL")) {
        if (!read_control(reader->next.data, info, &control))
            return png_refuse_damaged(problem, "a frame is invalid");
        reader->next = png_chunk_after(reader->next);
    }
    Image frame;
    if (!decode_data(reader, control.box, &frame, problem)) return false;
    if (frame.shape.width == info->width && frame.shape.height == info->height &&
        control.blend == BLEND_SOURCE && control.dispose != DISPOSE_PREVIOUS) {
        image_free(&reader->canvas);
        image_free(&reader->restored);
        reader->canvas = frame;
    } else {
        compose(reader, &control, &frame);
        image_free(&frame);
    }
    reader->disposed = control.dispose == DISPOSE_NONE ? (PixelBox){0} : control.box;
    reader->seconds = control.seconds;
    return true;
}

void apng_close(ApngReader *reader)
{
    image_free(&reader->canvas);
    image_free(&reader->restored);
    text_free(&reader->tables);
}
