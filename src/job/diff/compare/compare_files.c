#include "job/diff/compare/compare_files.h"

#include <math.h>
#include <string.h>

#include "base/math/maths.h"
#include "base/os/path.h"
#include "image/frame_decode.h"
#include "image/png/apng_read.h"
#include "image/video/video_inspect.h"

static const Difference NO_DIFFERENCE = {.psnr = INFINITY};

typedef struct {
    Source source;
    Image image;          /* of a still */
    ApngReader animation; /* or else this */
    int position;         /* of the next frame */
} Picture;

static bool are_valid(const Picture *pictures)
{
    return !pictures[EXPECTED].source.problem.length && !pictures[ACTUAL].source.problem.length;
}

static void decode_still(void *pictures, size_t side)
{
    Picture *picture = (Picture *)pictures + side;
    Source *source = &picture->source;
    if (source->path && !source->problem.length)
        frame_decode(&source->bytes, &source->info, &picture->image, &source->problem);
}

static void compare_stills(EntryPair *pair, Picture *pictures)
{
    const DiffOptions *options = pair->comparison->options;
    const Source *a = &pictures[EXPECTED].source, *b = &pictures[ACTUAL].source;
    Difference difference = NO_DIFFERENCE;
    bool are_png = a->path && b->path && !frame_is_exr(&a->bytes) && !frame_is_exr(&b->bytes);
    bool known = pair->identical || (are_png && are_valid(pictures) && !options->report_folder &&
                                     png_compare_rows(&a->info, &b->info, &options->rules, &difference));
    if (!known) thread_pool_run(pair->comparison->context->pool, OPERAND_COUNT, decode_still, pictures);
    if (!are_valid(pictures)) return;
    FrameSide sides[OPERAND_COUNT];
    for (int i = 0; i < OPERAND_COUNT; i++) {
        const Source *source = &pictures[i].source;
        sides[i] = source->path ? (FrameSide){true, source->info.width, source->info.height,
                                              known ? NULL : &pictures[i].image,
                                              .file = frame_is_exr(&source->bytes) ? NULL : &source->bytes}
                                : frame_side_of_hash(pair->entries[i]);
    }
    DiffFrame *frame = entry_pair_judge(pair, pair->name, sides, known ? &difference : NULL);
    if (a->info.animated || b->info.animated)
        entry_pair_mark_different(pair, frame, memory_copy_string("an animation in place of one frame"));
}

char *describe_plays(uint32_t actual, uint32_t expected)
{
    return string_format("played %u times, expected %u (0 is for ever)", actual, expected);
}

static void decode_next(void *pictures, size_t side)
{
    Picture *picture = (Picture *)pictures + side;
    if (picture->position++ < picture->animation.frame_count)
        apng_next(&picture->animation, &picture->source.problem);
}

static void compare_next_frames(EntryPair *pair, Picture *pictures, const char *name)
{
    const ApngReader *a = &pictures[EXPECTED].animation, *b = &pictures[ACTUAL].animation;
    thread_pool_run(pair->comparison->context->pool, OPERAND_COUNT, decode_next, pictures);
    if (!are_valid(pictures)) return;
    FrameSide sides[OPERAND_COUNT] = {0};
    for (int i = 0; i < OPERAND_COUNT; i++)
        if (pictures[i].position <= pictures[i].animation.frame_count)
            sides[i] = frame_side_of_image(&pictures[i].animation.canvas);
    DiffFrame *frame = entry_pair_judge(pair, name, sides, NULL);
    if (a->seconds != b->seconds)
        entry_pair_mark_different(pair, frame,
                                  string_format("shown for %g s, expected %g s", b->seconds, a->seconds));
    if (a->plays != b->plays && pictures[ACTUAL].position == 1)
        entry_pair_mark_different(pair, frame, describe_plays(b->plays, a->plays));
}

static void compare_animations(EntryPair *pair, Picture *pictures)
{
    int count = 0;
    for (int i = 0; i < OPERAND_COUNT; i++) {
        Source *source = &pictures[i].source;
        apng_open(&pictures[i].animation, source->bytes.bytes, &source->info, &source->problem);
        count = max_int(count, pictures[i].animation.frame_count);
    }
    const PngInfo *info = &pictures[ACTUAL].source.info;
    FrameSide unread = {.present = true, .width = info->width, .height = info->height};
    for (int position = 0; position < count && are_valid(pictures) && entry_pair_continues(pair);
         position++) {
        const char *name = arena_adopt(&pair->strings, string_format("%s#%d", pair->name, position));
        if (pair->identical)
            entry_pair_judge(pair, name, (FrameSide[]){unread, unread}, &NO_DIFFERENCE);
        else
            compare_next_frames(pair, pictures, name);
    }
}

void compare_png_files(EntryPair *pair)
{
    Picture pictures[OPERAND_COUNT] = {0};
    const Source *a = &pictures[EXPECTED].source, *b = &pictures[ACTUAL].source;
    bool both = true;
    for (int i = 0; i < OPERAND_COUNT; i++)
        both &= source_read_png(&pictures[i].source, entry_pair_path(pair, i),
                                !is_frame_name(path_name(pair->name)));
    pair->identical = sources_are_identical(a, b);
    if (both && frame_is_exr(&a->bytes) != frame_is_exr(&b->bytes))
        text_append(&pictures[ACTUAL].source.problem,
                    "cannot be compared: one file is PNG and the other OpenEXR; render both in one format");
    else if (both && (a->info.animated || b->info.animated))
        compare_animations(pair, pictures);
    else
        compare_stills(pair, pictures);
    for (int i = 0; i < OPERAND_COUNT; i++) {
        image_free(&pictures[i].image);
        apng_close(&pictures[i].animation);
        entry_pair_release_source(pair, &pictures[i].source);
    }
}

static char *describe_videos(const Source *sources, const VideoInfo *info)
{
    const VideoInfo *a = &info[EXPECTED], *b = &info[ACTUAL];
    if (a->frame_count != b->frame_count)
        return string_format("%zu frames, expected %zu", b->frame_count, a->frame_count);
    if (a->plays != b->plays) return describe_plays(b->plays, a->plays);
    const Text *x = &sources[EXPECTED].bytes, *y = &sources[ACTUAL].bytes;
    size_t at = 0;
    while (at < x->length && at < y->length && x->bytes[at] == y->bytes[at])
        at++;
    if (a->stride && at >= a->first_frame)
        return string_format("other bytes, first in frame %zu", (at - a->first_frame) / a->stride);
    return string_format("other bytes, first at offset %zu", at);
}

static void judge_videos(EntryPair *pair, const Source *sources, const VideoInfo *info)
{
    const VideoInfo *a = &info[EXPECTED], *b = &info[ACTUAL];
    DiffFrame *frame;
    if (!sources[EXPECTED].path || !sources[ACTUAL].path)
        frame = entry_pair_add_difference(pair, pair->name, sources[ACTUAL].path ? DIFF_EXTRA : DIFF_MISSING,
                                          BASIS_NONE, NULL);
    else if (a->width != b->width || a->height != b->height)
        frame = entry_pair_add_difference(pair, pair->name, DIFF_SIZE, BASIS_BYTES, NULL);
    else if (pair->identical)
        frame = entry_pair_add_difference(pair, pair->name, DIFF_SAME, BASIS_BYTES, NULL);
    else
        frame = entry_pair_add_difference(pair, pair->name, DIFF_DIFFERENT, BASIS_BYTES,
                                          describe_videos(sources, info));
    frame->expected = (DiffPicture){.width = a->width, .height = a->height};
    frame->actual = (DiffPicture){.width = b->width, .height = b->height};
}

void compare_video_files(EntryPair *pair)
{
    Source sources[OPERAND_COUNT];
    VideoInfo info[OPERAND_COUNT] = {0};
    bool is_gif = pair->entries[entry_pair_path(pair, ACTUAL) ? ACTUAL : EXPECTED]->kind == ENTRY_GIF;
    for (int i = 0; i < OPERAND_COUNT; i++)
        if (source_read(&sources[i], entry_pair_path(pair, i), true))
            (is_gif ? gif_inspect : y4m_inspect)(text_string(&sources[i].bytes), sources[i].bytes.length,
                                                 &info[i], &sources[i].problem);
    pair->identical = sources_are_identical(&sources[EXPECTED], &sources[ACTUAL]);
    judge_videos(pair, sources, info);
    for (int i = 0; i < OPERAND_COUNT; i++)
        entry_pair_release_source(pair, &sources[i]);
}
