#include "job/diff/compare/entry_pair.h"

#include <math.h>
#include <stdlib.h>

#include "base/math/maths.h"
#include "base/os/path.h"
#include "image/compare/hash_match.h"
#include "image/float_preview.h"
#include "image/png/png_write.h"
#include "output/frame_name.h"
#include "report/diff_pictures.h"

FrameSide frame_side_of_image(const Image *image)
{
    return (FrameSide){true, image->shape.width, image->shape.height, .image = image};
}

FrameSide frame_side_of_hash(const Entry *entry)
{
    if (!entry || (entry->kind != ENTRY_HASH && entry->kind != ENTRY_CONTAINED)) return (FrameSide){0};
    return (FrameSide){true, entry->width, entry->height, .hash = &entry->pixel_hash};
}

DiffFrame *entry_pair_add_difference(EntryPair *pair, const char *name, DiffStatus status, DiffBasis basis,
                                     char *detail)
{
    pair->frames =
        memory_reserve(pair->frames, &pair->frame_capacity, pair->frame_count + 1, sizeof(DiffFrame));
    DiffFrame *frame = &pair->frames[pair->frame_count++];
    *frame = (DiffFrame){.file = name, .status = status, .basis = basis, .psnr = INFINITY};
    if (detail) frame->detail = arena_adopt(&pair->strings, detail);
    return frame;
}

DiffFrame *entry_pair_add_missing(EntryPair *pair, const char *name)
{
    return entry_pair_add_difference(pair, name, DIFF_MISSING, BASIS_NONE,
                                     memory_copy_string("missing, though the manifest lists it"));
}

void entry_pair_mark_different(EntryPair *pair, DiffFrame *frame, char *detail)
{
    arena_adopt(&pair->strings, detail);
    if (frame->status != DIFF_SAME) return;
    frame->status = DIFF_DIFFERENT;
    frame->detail = detail;
}

void entry_pair_release_source(EntryPair *pair, Source *source)
{
    if (source->problem.length) {
        diagnostics_add(&pair->diagnostics, SEVERITY_ERROR, (TextLocation){.file = source->path}, "%s",
                        text_string(&source->problem));
        if (pair->status == STATUS_OK) pair->status = STATUS_BAD_INPUT;
    }
    source_free(source);
}

static DiffStatus weigh(Difference difference, const DiffOptions *options, DiffFrame *frame)
{
    frame->measured = true;
    frame->pixels = difference.pixels;
    frame->max_error = difference.max_error;
    frame->psnr = difference.psnr;
    double fraction = options->allowed_percent * frame->actual.width * frame->actual.height / 100;
    return (int64_t)frame->pixels > floor_count(options->allowed_pixels + fraction) ? DIFF_DIFFERENT
                                                                                    : DIFF_SAME;
}

static bool hashes_match(const FrameSide *a, const FrameSide *b)
{
    if (a->hash && b->hash) return *a->hash == *b->hash;
    return a->hash ? image_matches_hash(b->image, *a->hash) : image_matches_hash(a->image, *b->hash);
}

static DiffStatus judge(const Comparison *comparison, const FrameSide *a, const FrameSide *b,
                        const Difference *known, DiffFrame *frame)
{
    if (!b->present) return DIFF_MISSING;
    if (!a->present) return DIFF_EXTRA;
    frame->basis = a->hash && b->hash ? BASIS_HASHES : BASIS_PIXELS;
    if (a->width != b->width || a->height != b->height) return DIFF_SIZE;
    if (a->hash || b->hash) {
        frame->measured = hashes_match(a, b);
        return frame->measured ? DIFF_SAME : DIFF_DIFFERENT;
    }
    const DiffOptions *options = comparison->options;
    return weigh(known ? *known
                       : image_compare(a->image, b->image, &options->rules, comparison->context->pool, NULL),
                 options, frame);
}

static bool shows_color(const char *file)
{
    const char *name = path_name(file);
    return !is_frame_name(name) || frame_of_file_name(PASS_COLOR, name) != NO_INDEX;
}

/* Returns the picture's name within the report, or NULL if the side has none. */
static const char *add_to_report(EntryPair *pair, const char *kind, const char *file, const FrameSide *side)
{
    if ((!side->file && !side->image) || pair->status != STATUS_OK) return NULL;
    const char *name =
        arena_adopt(&pair->strings, string_format(REPORT_PICTURES "/%s/%s%s", kind, file,
                                                  path_has_extension(file, ".png") ? "" : ".png"));
    Text encoded = {0};
    Image preview = !side->file && image_holds_floats(side->image->shape)
                        ? float_preview_create(side->image, shows_color(file))
                        : (Image){0};
    if (!side->file)
        png_encode(preview.samples ? &preview : side->image, PNG_HOLDS_COLOR, PNG_COMPRESS_FAST,
                   pair->comparison->context->pool, &encoded);
    pair->status = diff_picture_write(pair->comparison->options->report_folder, name,
                                      side->file ? side->file : &encoded, &pair->diagnostics);
    text_free(&encoded);
    image_free(&preview);
    return name;
}

static void report(EntryPair *pair, const FrameSide *a, const FrameSide *b, DiffFrame *frame)
{
    frame->expected.copy = add_to_report(pair, "expected", frame->file, a);
    frame->actual.copy = add_to_report(pair, "actual", frame->file, b);
    if (!frame->measured) return;
    Image heat_map;
    image_compare(a->image, b->image, &pair->comparison->options->rules, pair->comparison->context->pool,
                  &heat_map);
    frame->heat_map = add_to_report(pair, "heat", frame->file, &(FrameSide){.image = &heat_map});
    image_free(&heat_map);
}

DiffFrame *entry_pair_judge(EntryPair *pair, const char *name, const FrameSide *sides,
                            const Difference *known)
{
    const FrameSide *a = &sides[EXPECTED], *b = &sides[ACTUAL];
    DiffFrame *frame = entry_pair_add_difference(pair, name, DIFF_SAME, BASIS_NONE, NULL);
    frame->expected = (DiffPicture){.width = a->width, .height = a->height};
    frame->actual = (DiffPicture){.width = b->width, .height = b->height};
    frame->status = judge(pair->comparison, a, b, known, frame);
    if (pair->comparison->options->report_folder && frame->status != DIFF_SAME) report(pair, a, b, frame);
    return frame;
}
