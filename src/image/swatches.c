#include "image/swatches.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_BYTES_LIMIT = 1 << 20, HALF_OPAQUE = 128, RECENT_BITS = 12 };

static void swatches_add(Swatches *swatches, Color color)
{
    color.alpha = UINT8_MAX;
    for (int i = 0; i < swatches->count; i++)
        if (memcmp(&swatches->colors[i], &color, sizeof color) == 0) return;
    if (swatches->count < SWATCH_LIMIT)
        swatches->colors[swatches->count++] = color;
    else
        swatches->overflowed = true;
}

void swatches_add_image(Swatches *swatches, const Image *image)
{
    uint32_t recent[1 << RECENT_BITS] = {0}; /* by hash, to spare most pixels the search */
    int channels = image->shape.channels;
    const uint8_t *end = image_row(image, image->shape.height);
    for (const uint8_t *pixel = image->samples; pixel < end && !swatches->overflowed; pixel += channels) {
        if (channels == 4 && pixel[3] < HALF_OPAQUE) continue;
        uint32_t word = (uint32_t)(pixel[0] | pixel[1] << 8 | pixel[2] << 16 | 1 << 24);
        uint32_t *slot = &recent[word * 0x9E3779B1U >> (32 - RECENT_BITS)];
        if (*slot != word) swatches_add(swatches, (Color){pixel[0], pixel[1], pixel[2], UINT8_MAX});
        *slot = word;
    }
}

static bool check_count(const Swatches *swatches, Text *problem)
{
    if (swatches->overflowed)
        text_printf(problem, "has more than %d colors; keep that many at most", SWATCH_LIMIT);
    else if (!swatches->count)
        text_append(problem, "has no colors; give it at least one");
    return swatches->count && !swatches->overflowed;
}

bool swatches_of_image(const Image *image, Swatches *swatches, Text *problem)
{
    swatches_add_image(swatches, image);
    return check_count(swatches, problem);
}

static const char *skip_blanks(const char *text) { return text + strspn(text, " \t\r"); }
static bool ends_line(const char *text) { return !*text || *text == '\n'; }
static bool starts_with(const char *text, const char *start) { return !strncmp(text, start, strlen(start)); }

/* "R G B", and then perhaps a name. */
static bool parse_gimp_line(const char *line, Swatches *swatches)
{
    if (*line == '#' || starts_with(line, "GIMP Palette") || starts_with(line, "Name:") ||
        starts_with(line, "Columns:") || starts_with(line, "Channels:"))
        return true;
    uint8_t levels[3];
    for (int i = 0; i < 3; i++) {
        size_t digits = strspn(line, "0123456789");
        long level = digits ? strtol(line, NULL, 10) : -1;
        if (level < 0 || level > UINT8_MAX || !strchr(" \t\r\n", line[digits])) return false;
        levels[i] = (uint8_t)level;
        line = skip_blanks(line + digits);
    }
    swatches_add(swatches, (Color){levels[0], levels[1], levels[2], UINT8_MAX});
    return true;
}

static bool parse_hex_line(const char *line, Swatches *swatches)
{
    if (*line == ';') return true;
    line += *line == '#';
    if (strspn(line, "0123456789abcdefABCDEF") != 6 || !ends_line(skip_blanks(line + 6))) return false;
    unsigned long bits = strtoul(line, NULL, 16);
    swatches_add(swatches, (Color){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits, UINT8_MAX});
    return true;
}

bool swatches_parse(const Text *file, SwatchFormat format, Swatches *swatches, Text *problem)
{
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    const char *line = text_string(file);
    if (file->length > FILE_BYTES_LIMIT || strlen(line) != file->length) {
        text_append(problem, "is not a text of at most 1 MiB; save the palette again as .gpl or .hex");
        return false;
    }
    if (starts_with(line, BYTE_ORDER_MARK)) line += strlen(BYTE_ORDER_MARK);
    for (int number = 1; *line; number++) {
        line = skip_blanks(line);
        if (!ends_line(line) &&
            !(format == SWATCHES_GIMP ? parse_gimp_line : parse_hex_line)(line, swatches)) {
            text_printf(problem, "line %d is not a color; write %s", number,
                        format == SWATCHES_GIMP ? "\"R G B\", each from 0 to 255" : "\"rrggbb\"");
            return false;
        }
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    return check_count(swatches, problem);
}
