#include "cli/values.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/os/path.h"
#include "base/simd/simd.h"
#include "base/text/count.h"

enum { THREAD_LIMIT = 1024, SUPERSAMPLE_LIMIT = 4, BLUR_SAMPLE_LIMIT = 64, DEFAULT_SHUTTER = 180 };

static bool read_between(const char **cursor, const char *prefix, int max, int *count)
{
    return count_read(cursor, prefix, count) && *count >= 1 && *count <= max;
}

void read_count(const Arguments *arguments, OptionId option, int min, int max, int *count,
                Diagnostics *diagnostics)
{
    const char *value = arguments_value(arguments, option), *cursor = value;
    if (value && (!count_read(&cursor, "", count) || *cursor || *count < min || *count > max))
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT, "--%s takes a whole number from %d to %d, not \"%s\"",
                         OPTIONS[option].name, min, max, value);
}

void read_threads(const Arguments *arguments, int *threads, Diagnostics *diagnostics)
{
    *threads = thread_pool_available_cpus();
    read_count(arguments, OPTION_THREADS, 1, THREAD_LIMIT, threads, diagnostics);
}

size_t read_cache_bytes(const Arguments *arguments, Diagnostics *diagnostics)
{
    enum { DEFAULT_MEGABYTES = 512, MEGABYTES_LIMIT = 1000000 };
    int megabytes = DEFAULT_MEGABYTES;
    read_count(arguments, OPTION_CACHE, 0, MEGABYTES_LIMIT, &megabytes, diagnostics);
    return (size_t)megabytes * 1000000;
}

void choose_simd(const Arguments *arguments, Diagnostics *diagnostics)
{
    int choice = arguments_choice(arguments, OPTION_SIMD);
    SimdLevel level = choice == 0 ? simd_best() : (SimdLevel)(choice - 1);
    if (simd_supported(level))
        simd_use(level);
    else
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "this CPU or build has no %s; --simd auto gives the same results",
                         arguments_value(arguments, OPTION_SIMD));
}

static void read_size(const Arguments *arguments, RenderOptions *options, Diagnostics *diagnostics)
{
    const char *value = arguments_value(arguments, OPTION_SIZE), *cursor = value;
    if (!value) return;
    if (!read_between(&cursor, "", IMAGE_SIDE_LIMIT, &options->width) ||
        !read_between(&cursor, "x", IMAGE_SIDE_LIMIT, &options->height) || *cursor)
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "--size takes WxH, such as 1920x1080, with sides from 1 to %d, not \"%s\"",
                         IMAGE_SIDE_LIMIT, value);
}

static void choose_pass(const char *name, bool passes[PASS_COUNT], Diagnostics *diagnostics)
{
    int pass = option_choice_index(&OPTIONS[OPTION_PASS], name);
    if (pass != NO_INDEX) {
        passes[pass] = true;
        return;
    }
    Text names = {0};
    option_list_choices(&OPTIONS[OPTION_PASS], false, &names);
    diagnostics_fail(diagnostics, STATUS_BAD_INPUT, "--pass takes %s, or several with commas, not \"%s\"",
                     text_string(&names), name);
    text_free(&names);
}

void read_pass_list(const char *list, bool passes[PASS_COUNT], Diagnostics *diagnostics)
{
    char *copy = memory_copy_string(list ? list : PASS_NAMES[PASS_COLOR]), *rest = copy;
    for (const char *name; (name = strsep(&rest, ","));)
        choose_pass(name, passes, diagnostics);
    free(copy);
}

static void read_shard(const Arguments *arguments, Shard *shard, Diagnostics *diagnostics)
{
    const char *value = arguments_value(arguments, OPTION_SHARD), *cursor = value;
    if (!value) return;
    if (!read_between(&cursor, "", INT_MAX, &shard->number) ||
        !read_between(&cursor, "/", INT_MAX, &shard->count) || *cursor || shard->number > shard->count)
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "--shard takes I/N with I from 1 to N, such as 2/4, not \"%s\"", value);
    if (arguments_have(arguments, OPTION_COLLECT))
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "--collect merges all the shards, so leave out --shard");
}

static bool read_fraction(const char **cursor, char next, double *fraction)
{
    char *end;
    *fraction = strtod(*cursor, &end);
    bool read = end > *cursor && *end == next && *fraction >= -MAX_PIVOT && *fraction <= MAX_PIVOT;
    *cursor = end + 1;
    return read;
}

static void read_pivot(const char *value, Pivot *pivot, Diagnostics *diagnostics)
{
    const char *cursor = value;
    pivot->is_set = value;
    if (value && !(read_fraction(&cursor, ',', &pivot->at[0]) && read_fraction(&cursor, 0, &pivot->at[1])))
        diagnostics_fail(
            diagnostics, STATUS_BAD_INPUT,
            "--pivot takes X,Y in fractions of the frame from its top left, such as 0.5,1, not \"%s\"",
            value);
}

static void read_sheet(const Arguments *arguments, RenderOptions *options, Diagnostics *diagnostics)
{
    static const OptionId SHEET_ONLY[] = {SHEET_OPTIONS};
    for (size_t i = 0; options->format != FORMAT_SHEET && i < COUNT_OF(SHEET_ONLY); i++)
        if (arguments_have(arguments, SHEET_ONLY[i]))
            diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                             "--%s is for sprite sheets; use --format sheet, or leave it out",
                             OPTIONS[SHEET_ONLY[i]].name);
    read_sheet_options(arguments, &options->sheet, diagnostics);
}

void read_sheet_options(const Arguments *arguments, SheetOptions *sheet, Diagnostics *diagnostics)
{
    sheet->max_size = IMAGE_SIDE_LIMIT;
    read_count(arguments, OPTION_COLUMNS, 1, IMAGE_SIDE_LIMIT, &sheet->columns, diagnostics);
    read_count(arguments, OPTION_PADDING, 0, IMAGE_SIDE_LIMIT, &sheet->padding, diagnostics);
    read_count(arguments, OPTION_EXTRUDE, 0, IMAGE_SIDE_LIMIT, &sheet->extrude, diagnostics);
    read_count(arguments, OPTION_MAX_SIZE, 1, IMAGE_SIDE_LIMIT, &sheet->max_size, diagnostics);
    sheet->power_of_two = arguments_have(arguments, OPTION_POWER_OF_TWO);
    sheet->premultiply = arguments_have(arguments, OPTION_PREMULTIPLY);
    sheet->godot = arguments_have(arguments, OPTION_GODOT);
    sheet->trim = arguments_have(arguments, OPTION_TRIM);
    read_pivot(arguments_value(arguments, OPTION_PIVOT), &sheet->pivot, diagnostics);
}

static void read_plays(const Arguments *arguments, RenderOptions *options, Diagnostics *diagnostics)
{
    if (arguments_have(arguments, OPTION_PLAYS) && options->format != FORMAT_GIF &&
        options->format != FORMAT_APNG)
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "--plays is for animations; use --format gif or apng, or leave it out");
    read_count(arguments, OPTION_PLAYS, 0, PLAYS_LIMIT, &options->plays, diagnostics);
}

char *read_output_folder(const Arguments *arguments)
{
    const char *given = arguments_value(arguments, OPTION_OUTPUT), *scene = arguments->operands.items[0];
    if (given) return memory_copy_string(given);
    char *stem = path_stem(scene);
    bool nameless = strcmp(scene, "-") == 0 || strspn(stem, ".") == strlen(stem);
    char *folder = path_join("out", nameless ? "scene" : stem);
    free(stem);
    return folder;
}

bool output_is_standard(const Arguments *arguments)
{
    const char *output = arguments_value(arguments, OPTION_OUTPUT);
    return output && strcmp(output, "-") == 0;
}

void require_output_folder(const Arguments *arguments, Diagnostics *diagnostics)
{
    if (output_is_standard(arguments))
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "-o needs a folder: only render --format y4m can go to standard output");
}

static void read_quality(const Arguments *arguments, Quality *quality, Diagnostics *diagnostics)
{
    read_count(arguments, OPTION_SUPERSAMPLE, 1, SUPERSAMPLE_LIMIT, &quality->supersample, diagnostics);
    read_count(arguments, OPTION_MOTION_BLUR, 1, BLUR_SAMPLE_LIMIT, &quality->blur_samples, diagnostics);
    const char *value = arguments_value(arguments, OPTION_SHUTTER);
    quality->shutter = DEFAULT_SHUTTER;
    if (!value) return;
    char *end;
    quality->shutter = strtod(value, &end);
    if (*end || !(quality->shutter > 0 && quality->shutter <= 360))
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "--shutter takes degrees above 0 and up to 360, not \"%s\"", value);
    if (!arguments_have(arguments, OPTION_MOTION_BLUR))
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "--shutter times motion blur; add --motion-blur 8, or leave it out");
}

static void read_preview(const Arguments *arguments, RenderOptions *options, Diagnostics *diagnostics)
{
    if (!arguments_have(arguments, OPTION_PREVIEW)) return;
    options->preview = arguments_have(arguments, OPTION_WATCH) ? PREVIEW_LIVE : PREVIEW_ONCE;
    if (options->format != FORMAT_PNG)
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "--preview plays numbered PNG frames, which --format %s does not write; preview "
                         "with --format png, or leave out --preview",
                         FORMAT_NAMES[options->format]);
    if (arguments_have(arguments, OPTION_SHARD))
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "--preview plays a whole sequence; give it to --collect, not to a shard");
}

RenderOptions read_render_options(const Arguments *arguments, Diagnostics *diagnostics)
{
    RenderOptions options = {
        .frames = arguments_value(arguments, OPTION_FRAMES),
        .format = (Format)arguments_choice(arguments, OPTION_FORMAT),
        .compression = (PngCompression)arguments_choice(arguments, OPTION_COMPRESS),
        .resume = arguments_have(arguments, OPTION_RESUME),
    };
    read_size(arguments, &options, diagnostics);
    read_pass_list(arguments_value(arguments, OPTION_PASS), options.passes, diagnostics);
    read_sheet(arguments, &options, diagnostics);
    read_plays(arguments, &options, diagnostics);
    read_quality(arguments, &options.quality, diagnostics);
    read_preview(arguments, &options, diagnostics);
    read_shard(arguments, &options.shard, diagnostics);
    return options;
}
