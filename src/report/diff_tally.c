#include "report/diff_tally.h"

#include <fnmatch.h>

#include "base/memory.h"
#include "base/os/path.h"
#include "base/text/text.h"

/* Not all that is compared is a frame. An item counts in the first row that fits its name, or else as a
 * frame. */
static const struct {
    const char *one, *many;
    const char *patterns[3];
} KINDS[] = {
    {"frame", "frames", {"*#*"}}, /* in a pack or an APNG */
    {"sheet", "sheets", {"sheet.png", "*_sheet.png", "*sheet_[1-9]*.png"}},
    {"atlas", "atlases", {"*.json", "*.tres"}},
    {"animation", "animations", {"*animation.png", "*.gif", "*.y4m"}},
    {"run", "runs", {"run_*[0-9]"}},
};

enum { FRAMES, KIND_COUNT = COUNT_OF(KINDS) };

static int kind_of(const DiffFrame *item)
{
    const char *name = path_name(item->file);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        for (size_t i = 0; i < COUNT_OF(KINDS[kind].patterns) && KINDS[kind].patterns[i]; i++)
            if (fnmatch(KINDS[kind].patterns[i], name, 0) == 0) return kind;
    return FRAMES;
}

char *diff_tally(const DiffResult *result)
{
    size_t totals[KIND_COUNT] = {0}, differing[KIND_COUNT] = {0};
    for (size_t i = 0; i < result->frame_count; i++) {
        int kind = kind_of(&result->frames[i]);
        totals[kind]++;
        differing[kind] += result->frames[i].status != DIFF_SAME;
    }
    Text text = {0};
    text_append(&text, result->different_count ? "Different" : "Same");
    const char *separator = ": ";
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        if (!(result->different_count ? differing[kind] : totals[kind])) continue;
        text_append(&text, separator);
        separator = ", ";
        /* Atlases and runs are listed only if they differ, so their total is not known. */
        if (differing[kind] && (kind == FRAMES || differing[kind] < totals[kind]))
            text_printf(&text, "%zu of ", differing[kind]);
        text_printf(&text, "%zu %s", totals[kind], totals[kind] == 1 ? KINDS[kind].one : KINDS[kind].many);
    }
    return text_take(&text);
}
