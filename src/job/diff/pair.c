#include "job/diff/pair.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/maths.h"
#include "base/path.h"
#include "image/hash_match.h"
#include "image/png_write.h"
#include "job/job.h"
#include "job/picture_decode.h"

static const size_t PNG_FILE_LIMIT = (size_t)9 * IMAGE_SIDE_LIMIT * IMAGE_SIDE_LIMIT;

enum { EXPECTED, ACTUAL, OPERAND_COUNT };

typedef struct {
    const char *path; /* NULL where the side has no file */
    Text bytes, problem;
    PngFacts facts;
    Image image;
} Picture;

static void read_picture(Picture *picture)
{
    if (!picture->path) return;
    int error = file_read(picture->path, PNG_FILE_LIMIT, &picture->bytes);
    if (error)
        text_printf(&picture->problem, "cannot be read: %s", strerror(error));
    else if (png_inspect(picture->bytes.bytes, picture->bytes.length, &picture->facts, &picture->problem) &&
             picture->facts.animated)
        text_append(&picture->problem,
                    "is an animated PNG; compare the manifests, or frames rendered with --format png");
}

static void decode_picture(void *pictures, size_t side)
{
    Picture *picture = (Picture *)pictures + side;
    if (picture->path && !picture->problem.length)
        picture_decode(&picture->bytes, &picture->facts, &picture->image, &picture->problem);
}

static void compare_pixels(Pair *pair, Picture *pictures, const DiffOptions *options, ThreadPool *pool)
{
    const Picture *a = &pictures[EXPECTED], *b = &pictures[ACTUAL];
    if (a->path && b->path && !a->problem.length && !b->problem.length && !options->report_folder &&
        png_compare_rows(&a->facts, &b->facts, &options->rules, &pair->difference))
        return;
    thread_pool_run(pool, OPERAND_COUNT, decode_picture, pictures);
    if (a->image.samples && b->image.samples && a->facts.width == b->facts.width &&
        a->facts.height == b->facts.height)
        pair->difference = image_compare(&a->image, &b->image, &options->rules, pool, NULL);
}

static void examine_pictures(Pair *pair, Picture *pictures, const DiffOptions *options, ThreadPool *pool)
{
    for (int side = 0; side < OPERAND_COUNT; side++)
        read_picture(&pictures[side]);
    const Text *a = &pictures[EXPECTED].bytes, *b = &pictures[ACTUAL].bytes;
    pair->identical = a->length && a->length == b->length && memcmp(a->bytes, b->bytes, a->length) == 0;
    if (!pair->identical) compare_pixels(pair, pictures, options, pool);
    for (int side = 0; side < OPERAND_COUNT; side++) {
        if (!pictures[side].problem.length) continue;
        diagnostics_add(&pair->diagnostics, SEVERITY_ERROR, (Place){.file = pictures[side].path}, "%s",
                        text_string(&pictures[side].problem));
        pair->status = STATUS_BAD_INPUT;
    }
}

static DiffPicture describe(const Entry *entry, const Picture *picture)
{
    if (!entry) return (DiffPicture){0};
    if (!entry->path) return (DiffPicture){.width = entry->width, .height = entry->height};
    return (DiffPicture){.width = picture->facts.width, .height = picture->facts.height};
}

static bool hashes_match(const Pair *pair, const Picture *pictures)
{
    if (pair->expected->path) return image_matches_hash(&pictures[EXPECTED].image, pair->actual->pixel_hash);
    if (pair->actual->path) return image_matches_hash(&pictures[ACTUAL].image, pair->expected->pixel_hash);
    return pair->expected->pixel_hash == pair->actual->pixel_hash;
}

static DiffStatus weigh(Difference difference, const DiffOptions *options, DiffFrame *frame)
{
    frame->measured = true;
    frame->pixels = difference.pixels;
    frame->max_error = difference.max_error;
    frame->psnr = difference.psnr;
    double share = options->allowed_percent * frame->actual.width * frame->actual.height / 100;
    return (int64_t)frame->pixels > floor_count(options->allowed_pixels + share) ? DIFF_DIFFERENT : DIFF_SAME;
}

static DiffStatus judge(const Pair *pair, const Picture *pictures, const DiffOptions *options,
                        DiffFrame *frame)
{
    if (!pair->actual) return DIFF_MISSING;
    if (!pair->expected) return DIFF_EXTRA;
    if (frame->expected.width != frame->actual.width || frame->expected.height != frame->actual.height)
        return DIFF_SIZE;
    if (!pair->identical && pair->expected->path && pair->actual->path)
        return weigh(pair->difference, options, frame);
    frame->measured = pair->identical || hashes_match(pair, pictures);
    return frame->measured ? DIFF_SAME : DIFF_DIFFERENT;
}

/* Returns the file's name within the report. */
static const char *add_to_report(Pair *pair, const char *folder, const char *kind, const char *file,
                                 const Text *bytes)
{
    if (!bytes->length || pair->status != STATUS_OK) return NULL;
    const char *name = arena_adopt(&pair->strings, string_format(REPORT_PICTURES "/%s/%s", kind, file));
    char *path = path_join(folder, name);
    pair->status = job_write_path(path, bytes, &pair->diagnostics);
    free(path);
    return name;
}

static void report(Pair *pair, const Picture *pictures, const DiffOptions *options, ThreadPool *pool,
                   DiffFrame *frame)
{
    const char *folder = options->report_folder;
    frame->expected.copy = add_to_report(pair, folder, "expected", frame->file, &pictures[EXPECTED].bytes);
    frame->actual.copy = add_to_report(pair, folder, "actual", frame->file, &pictures[ACTUAL].bytes);
    if (!frame->measured) return;
    Image heat_map;
    Text file = {0};
    image_compare(&pictures[EXPECTED].image, &pictures[ACTUAL].image, &options->rules, pool, &heat_map);
    png_encode(&heat_map, PNG_HOLDS_COLOR, PNG_COMPRESS_FAST, pool, &file);
    frame->heat_map = add_to_report(pair, folder, "heat", frame->file, &file);
    text_free(&file);
    image_free(&heat_map);
}

void pair_compare(Pair *pair, const DiffOptions *options, ThreadPool *pool, DiffFrame *frame)
{
    Picture pictures[OPERAND_COUNT] = {{.path = pair->expected ? pair->expected->path : NULL},
                                       {.path = pair->actual ? pair->actual->path : NULL}};
    examine_pictures(pair, pictures, options, pool);
    if (pair->status == STATUS_OK) {
        frame->psnr = INFINITY;
        frame->expected = describe(pair->expected, &pictures[EXPECTED]);
        frame->actual = describe(pair->actual, &pictures[ACTUAL]);
        frame->status = judge(pair, pictures, options, frame);
        if (options->report_folder && frame->status != DIFF_SAME)
            report(pair, pictures, options, pool, frame);
    }
    for (int side = 0; side < OPERAND_COUNT; side++) {
        text_free(&pictures[side].bytes);
        text_free(&pictures[side].problem);
        image_free(&pictures[side].image);
    }
}
