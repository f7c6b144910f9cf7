#include "output/frame_name.h"

#include <string.h>

#include "base/text/count.h"

int frame_number_width(int total)
{
    int width = 4;
    for (int rest = (total - 1) / 10000; rest > 0; rest /= 10)
        width++;
    return width;
}

const char *pass_file_prefix(Pass pass) { return pass == PASS_COLOR ? "frame" : PASS_NAMES[pass]; }

const char *frame_extension(Format format) { return format == FORMAT_EXR ? ".exr" : ".png"; }

char *frame_file_name(Format format, Pass pass, int frame, int total)
{
    return string_format("%s_%0*d%s", pass_file_prefix(pass), frame_number_width(total), frame,
                         frame_extension(format));
}

int frame_of_file_name(Pass pass, const char *name)
{
    size_t length = strlen(pass_file_prefix(pass));
    if (strncmp(name, pass_file_prefix(pass), length) != 0) return NO_INDEX;
    const char *rest = name + length;
    int frame;
    return count_read(&rest, "_", &frame) && (strcmp(rest, ".png") == 0 || strcmp(rest, ".exr") == 0)
               ? frame
               : NO_INDEX;
}

int page_of_file_name(Pass pass, const char *name)
{
    size_t length = pass == PASS_COLOR ? 0 : strlen(PASS_NAMES[pass]);
    if (strncmp(name, PASS_NAMES[pass], length) != 0) return NO_INDEX;
    const char *rest = name + length;
    int page;
    return count_read(&rest, length ? "_sheet_" : "sheet_", &page) && strcmp(rest, ".png") == 0 ? page
                                                                                                : NO_INDEX;
}

char *sheet_page_name(Pass pass, int page, const char *extension)
{
    Text name = {0};
    if (pass != PASS_COLOR) text_printf(&name, "%s_", PASS_NAMES[pass]);
    text_append(&name, "sheet");
    if (page) text_printf(&name, "_%d", page);
    text_printf(&name, ".%s", extension);
    return text_take(&name);
}
