/* Every option, declared once for the parser, the help and the completions. */
#pragma once

#include <stdbool.h>

#include "base/text.h"

typedef enum {
    OPTION_NONE, /* ends a list of options */
    OPTION_OUTPUT,
    OPTION_SET,
    OPTION_FRAMES,
    OPTION_SIZE,
    OPTION_FORMAT,
    OPTION_COMPRESS,
    OPTION_DUMP,
    OPTION_SHARD,
    OPTION_COLLECT,
    OPTION_RESUME,
    OPTION_RESOLVED,
    OPTION_MARKDOWN,
    OPTION_THREADS,
    OPTION_SIMD,
    OPTION_QUIET,
    OPTION_HELP,
    OPTION_COUNT
} OptionId;

typedef enum { VALUE_NONE, VALUE_TEXT, VALUE_NUMBER, VALUE_FOLDER, VALUE_CHOICE } OptionValue;

typedef struct {
    const char *name; /* without its dashes */
    char letter;      /* or 0 */
    OptionValue value;
    const char *value_name;
    const char *help;
    const char *const *choices; /* the default first, NULL last */
} Option;

extern const Option OPTIONS[OPTION_COUNT];

/* "auto, scalar, baseline or avx2" */
void option_list_choices(const Option *option, bool mark_default, Text *text);
