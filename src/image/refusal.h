/* Why a file is not read, in the words that the decoders share. Each is a phrase that can follow the file's
 * name. */
#pragma once

#include <stdbool.h>

#include "base/os/shared_library.h"
#include "base/text/text.h"

#define REFUSE(problem, ...) (text_printf(problem, __VA_ARGS__), false)
#define REFUSE_DAMAGED(problem, format, reason)                                                              \
    REFUSE(problem, "is a damaged " format " file (%s); save it again", reason)
#define REFUSE_UNBUILT(problem, format, library)                                                             \
    REFUSE(problem, "is " format " file, and this build lacks " library "; install it with \"make setup\" "  \
                    "and build again, or save the file as PNG")

/* These return whether all is well, and otherwise say why not. A missing library's `format` has its article.
 */
bool require_side_limit(size_t width, size_t height, Text *problem);
bool require_library(const SharedLibrary *library, const char *format, Text *problem);
