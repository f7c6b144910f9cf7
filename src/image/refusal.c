#include "image/refusal.h"

#include "image/image.h"

bool require_side_limit(size_t width, size_t height, Text *problem)
{
    return (width <= IMAGE_SIDE_LIMIT && height <= IMAGE_SIDE_LIMIT) ||
           REFUSE(problem, "is %zux%zu pixels, and the limit is %d a side; scale it down", width, height,
                  IMAGE_SIDE_LIMIT);
}

bool require_library(const SharedLibrary *library, const char *format, Text *problem)
{
    return !library->failure[0] ||
           REFUSE(problem, "is %s file, and this machine lacks %s (%s); install it, or save the file as PNG",
                  format, library->version, library->failure);
}
