#include "image/video/video_inspect.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text/count.h"
#include "image/refusal.h"

static size_t gif_palette_bytes(uint8_t flags) { return flags & 0x80 ? (size_t)6 << (flags & 7) : 0; }

/* Only the NETSCAPE2.0 extension sets `plays`. It counts the repeats after the first play. */
static void read_gif_plays(const uint8_t *block, size_t count, uint32_t *plays)
{
    static const char START[] = "!\xff\x0bNETSCAPE2.0\3\1";
    size_t length = strlen(START);
    if (count < length + 2 || memcmp(block, START, length) != 0) return;
    uint32_t repeats = (uint32_t)(block[length] | block[length + 1] << 8);
    *plays = repeats ? repeats + 1 : 0;
}

bool gif_inspect(const void *bytes, size_t count, VideoInfo *info, Text *problem)
{
    enum { HEADER_BYTES = 13, DESCRIPTOR_BYTES = 10, EXTENSION = '!', IMAGE = ',', TRAILER = ';' };
    enum { GRAPHIC_CONTROL = 0xF9, DELAY_AT = 4 };
    const uint8_t *file = bytes;
    if (count < HEADER_BYTES || memcmp(file, "GIF8", 4) != 0) return REFUSE(problem, "is not a GIF file");
    *info = (VideoInfo){.width = file[6] | file[7] << 8, .height = file[8] | file[9] << 8, .plays = 1};
    size_t at = HEADER_BYTES + gif_palette_bytes(file[10]);
    while (at < count && (file[at] == EXTENSION || (file[at] == IMAGE && count - at > DESCRIPTOR_BYTES))) {
        info->frame_count += file[at] == IMAGE;
        if (file[at] == EXTENSION && count - at > DELAY_AT + 1 && file[at + 1] == GRAPHIC_CONTROL)
            info->centiseconds += (size_t)(file[at + DELAY_AT] | file[at + DELAY_AT + 1] << 8);
        read_gif_plays(file + at, count - at, &info->plays);
        /* Past an extension's label, or an image's palette and LZW code size, to its sub-blocks. */
        at += file[at] == IMAGE ? DESCRIPTOR_BYTES + gif_palette_bytes(file[at + 9]) + 1 : 2;
        while (at < count && file[at])
            at += (size_t)file[at] + 1;
        at++;
    }
    return (at < count && file[at] == TRAILER && info->frame_count) ||
           REFUSE(problem, "is a damaged GIF file (its blocks break off)");
}

/* The text after a header's tag, such as " W". */
static const char *y4m_field(const char *header, const char *tag)
{
    const char *field = strstr(header, tag);
    return field ? field + strlen(tag) : "";
}

static bool y4m_read_header(const char *header, VideoInfo *info)
{
    const char *width = y4m_field(header, " W"), *height = y4m_field(header, " H");
    const char *rate = y4m_field(header, " F"), *layout = y4m_field(header, " C");
    int numerator, denominator;
    if (!count_read(&width, "", &info->width) || !count_read(&height, "", &info->height) ||
        !count_read(&rate, "", &numerator) || !count_read(&rate, ":", &denominator) || !denominator ||
        !info->width || !info->height || info->width > IMAGE_SIDE_LIMIT || info->height > IMAGE_SIDE_LIMIT)
        return false;
    info->fps = (double)numerator / denominator;
    size_t luma = (size_t)info->width * (size_t)info->height;
    if (strncmp(layout, "mono", 4) == 0) {
        info->grey_depth = strncmp(layout, "mono16", 6) == 0 ? 16 : 8;
        info->stride = luma * (size_t)info->grey_depth / 8;
    } else if (strncmp(layout, "444", 3) == 0) {
        info->stride = 3 * luma;
    } else {
        info->stride = luma + 2 * (size_t)((info->width + 1) / 2) * (size_t)((info->height + 1) / 2);
    }
    return true;
}

bool y4m_inspect(const void *bytes, size_t count, VideoInfo *info, Text *problem)
{
    static const char SIGNATURE[] = "YUV4MPEG2 ", MARK[] = "FRAME\n";
    char header[256] = {0};
    memcpy(header, bytes, count < sizeof header ? count : sizeof header - 1);
    char *end = strchr(header, '\n');
    if (!end || strncmp(header, SIGNATURE, strlen(SIGNATURE)) != 0)
        return REFUSE(problem, "is not a Y4M file");
    *end = '\0';
    size_t at = (size_t)(end - header) + 1;
    *info = (VideoInfo){.first_frame = at + strlen(MARK)};
    if (!y4m_read_header(header, info))
        return REFUSE(problem, "is a damaged Y4M file (its header is invalid)");
    info->stride += strlen(MARK);
    for (; count - at >= info->stride && memcmp((const char *)bytes + at, MARK, strlen(MARK)) == 0;
         at += info->stride)
        info->frame_count++;
    return (at == count && info->frame_count) ||
           REFUSE(problem, "is a damaged Y4M file (its frames break off), or is not grey, 4:2:0 or 4:4:4");
}

/* Y4M has the low byte of a 16-bit sample first. */
Image y4m_grey_frame(const void *bytes, const VideoInfo *info, size_t frame)
{
    Image image = image_create((ImageShape){info->width, info->height, 1, info->grey_depth});
    const uint8_t *samples = (const uint8_t *)bytes + info->first_frame + frame * info->stride;
    size_t swap = info->grey_depth == 16, count = image_row_bytes(image.shape) * (size_t)info->height;
    for (size_t i = 0; i < count; i++)
        image.samples[i] = samples[i ^ swap];
    return image;
}
