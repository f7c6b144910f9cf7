/* Every option, declared once for the parser, the help and the completions. */
#pragma once

#include <stdbool.h>

#include "base/text/text.h"

typedef enum {
    OPTION_NONE, /* ends a list of options */
    OPTION_OUTPUT,
    OPTION_SET,
    OPTION_FRAMES,
    OPTION_SIZE,
    OPTION_PASS,
    OPTION_FORMAT,
    OPTION_COMPRESS,
    OPTION_PLAYS,
    OPTION_COLUMNS,
    OPTION_PADDING,
    OPTION_EXTRUDE,
    OPTION_POWER_OF_TWO,
    OPTION_MAX_SIZE,
    OPTION_PREMULTIPLY,
    OPTION_TRIM,
    OPTION_PIVOT,
    OPTION_GODOT,
    OPTION_PACK_OUTPUT,
    OPTION_PACK_PASS,
    OPTION_SUPERSAMPLE,
    OPTION_MOTION_BLUR,
    OPTION_SHUTTER,
    OPTION_WATCH,
    OPTION_PREVIEW,
    OPTION_DUMP,
    OPTION_VARY,
    OPTION_ZIP,
    OPTION_SAMPLE,
    OPTION_SEED,
    OPTION_SIM_ONLY,
    OPTION_FAIL_FAST,
    OPTION_LIST,
    OPTION_SLURM,
    OPTION_SHARD,
    OPTION_COLLECT,
    OPTION_RESUME,
    OPTION_RESOLVED,
    OPTION_MARKDOWN,
    OPTION_TOLERANCE,
    OPTION_THRESHOLD,
    OPTION_IGNORE_AA,
    OPTION_IGNORE,
    OPTION_MAX_PIXELS,
    OPTION_JSON,
    OPTION_REPORT,
    OPTION_JUNIT,
    OPTION_UPDATE,
    OPTION_CACHE,
    OPTION_THREADS,
    OPTION_SIMD,
    OPTION_DEVICE,
    OPTION_STATS,
    OPTION_QUIET,
    OPTION_HELP,
    OPTION_COUNT
} OptionId;

#define SHEET_OPTIONS                                                                                        \
    OPTION_COLUMNS, OPTION_PADDING, OPTION_EXTRUDE, OPTION_POWER_OF_TWO, OPTION_MAX_SIZE,                    \
        OPTION_PREMULTIPLY, OPTION_TRIM, OPTION_PIVOT, OPTION_GODOT
/* What `render` takes, and so `sweep` too. An option that shapes the pictures belongs in the first list. */
#define PICTURE_OPTIONS                                                                                      \
    OPTION_SIZE, OPTION_PASS, OPTION_SUPERSAMPLE, OPTION_MOTION_BLUR, OPTION_SHUTTER, OPTION_FORMAT,         \
        OPTION_COMPRESS, OPTION_PLAYS, SHEET_OPTIONS
#define RENDER_OPTIONS                                                                                       \
    OPTION_OUTPUT, OPTION_SET, OPTION_FRAMES, PICTURE_OPTIONS, OPTION_SHARD, OPTION_COLLECT, OPTION_RESUME,  \
        OPTION_CACHE, OPTION_THREADS, OPTION_SIMD, OPTION_DEVICE, OPTION_STATS, OPTION_QUIET, OPTION_HELP

typedef enum { VALUE_NONE, VALUE_TEXT, VALUE_FILE, VALUE_FOLDER, VALUE_CHOICE } OptionValue;

typedef struct {
    const char *name; /* without its dashes */
    char letter;      /* or 0 */
    OptionValue value;
    const char *value_name;
    const char *help;
    const char *const *choices; /* the default first, NULL last */
} Option;

extern const Option OPTIONS[OPTION_COUNT];

/* NO_INDEX if `value` is not one of the option's choices. */
int option_choice_index(const Option *option, const char *value);
/* "fast or small" */
void option_list_choices(const Option *option, bool mark_default, Text *text);
/* The help, with the choices if there are any. */
void option_explain(const Option *option, Text *text);
