#include "job/pack/pages.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "image/alpha.h"
#include "image/crop.h"
#include "job/pack/frames.h"
#include "output/atlas/atlas_pack.h"
#include "output/atlas/atlas_page.h"
#include "output/atlas/trim.h"

/* One pass of one source. */
typedef struct {
    const Pack *pack;
    const PackSource *source;
    Pass pass;
    bool trims;         /* this pass says what shows */
    int page;           /* that is being drawn */
    const Image *image; /* of that page */
} Visit;

static const AtlasFrame *stored_frame(const Visit *visit, int position)
{
    return &visit->source->render->atlas.frames[position - visit->source->first];
}

/* Makes a frame, as its source stores it, into what the new page holds. */
static void finish_frame(const Visit *visit, int position, Image *frame)
{
    const AtlasFrame *place = &visit->pack->atlas.frames[position], *stored = stored_frame(visit, position);
    PixelBox box = {place->left - stored->left, place->top - stored->top, place->rect.width,
                    place->rect.height};
    if (box.width != frame->shape.width || box.height != frame->shape.height) {
        Image part = image_crop(frame, box);
        image_free(frame);
        *frame = part;
    }
    if (visit->pack->atlas.options.premultiply && !visit->source->render->atlas.options.premultiply)
        alpha_premultiply(frame);
}

static void measure_frame(const void *context, int position, Image *frame)
{
    const Visit *visit = context;
    if (visit->trims) {
        AtlasFrame *place = &visit->pack->atlas.frames[position];
        PixelBox box = trim_bounds(frame);
        place->rect = (PixelBox){0, 0, box.width, box.height};
        place->left += box.x;
        place->top += box.y;
    }
    if (!visit->pack->atlas.passes[visit->pass]) return;
    finish_frame(visit, position, frame);
    visit->pack->hashes[position][visit->pass] = image_hash(frame);
}

/* A source's own passes say what shows, even if they are not packed, so that --pass moves no frame's edges.
 */
static Status measure_source(const Pack *pack, const PackSource *source, const JobContext *context,
                             Diagnostics *diagnostics)
{
    Pass shown = pack->atlas.options.trim
                     ? trim_pass(source->render->atlas.passes, pack_source_may_have_alpha(source))
                     : PASS_COUNT;
    Visit visit = {pack, source, shown, .trims = true};
    FrameReading reading = {shown,
                            {.channels = shown == PASS_COLOR ? 4 : 1, .depth = 8},
                            .take = measure_frame,
                            .context = &visit};
    Status status =
        shown == PASS_COUNT ? STATUS_OK : pack_read_frames(source, &reading, context, diagnostics);
    visit.trims = false;
    for (int pass = 0; status == STATUS_OK && pass < PASS_COUNT; pass++) {
        if (!pack->atlas.passes[pass] || pass == (int)shown) continue;
        visit.pass = reading.pass = (Pass)pass;
        reading.like = pack->shapes[pass];
        status = pack_read_frames(source, &reading, context, diagnostics);
    }
    for (int i = 0; status == STATUS_OK && i < source->render->atlas.frame_count; i++) {
        char *what = string_format("frame %d of %s", i, source->folder);
        status = atlas_check_fit(&pack->atlas.options, pack->atlas.frames[source->first + i].rect, what,
                                 diagnostics);
        free(what);
    }
    return status;
}

typedef struct {
    uint64_t hash;
    int position;
} Likeness;

static int compare_likenesses(const void *first, const void *second)
{
    const Likeness *a = first, *b = second;
    return a->hash != b->hash ? (a->hash > b->hash) - (a->hash < b->hash) : a->position - b->position;
}

/* Frames are equal if all their passes are, and the pixels around them would be too. */
static void find_originals(Pack *pack)
{
    const Atlas *atlas = &pack->atlas;
    bool has_gutters = atlas->options.extrude || atlas->options.padding;
    Likeness *frames = NEW_ARRAY(Likeness, atlas->frame_count);
    for (int position = 0; position < atlas->frame_count; position++) {
        const AtlasFrame *frame = &atlas->frames[position];
        uint64_t key[PASS_COUNT + 2] = {has_gutters && atlas_frame_wraps_x(atlas, frame),
                                        has_gutters && atlas_frame_wraps_y(atlas, frame)};
        memcpy(key + 2, pack->hashes[position], sizeof *pack->hashes);
        frames[position] = (Likeness){hash_bytes(key, sizeof key), position};
    }
    qsort(frames, (size_t)atlas->frame_count, sizeof *frames, compare_likenesses);
    pack->originals = ARENA_ARRAY(&pack->arena, int, atlas->frame_count);
    for (int i = 0, first = 0; i < atlas->frame_count; i++) {
        PixelBox a = atlas->frames[frames[i].position].rect, b = atlas->frames[frames[first].position].rect;
        if (frames[i].hash != frames[first].hash || a.width != b.width || a.height != b.height) first = i;
        pack->originals[frames[i].position] = frames[first].position;
    }
    free(frames);
}

Status pack_measure(Pack *pack, const JobContext *context, Diagnostics *diagnostics)
{
    pack->hashes = arena_zeroed(&pack->arena, (size_t)pack->atlas.frame_count, sizeof *pack->hashes);
    for (const PackSource *source = pack->sources; source < pack->sources + pack->source_count; source++) {
        job_report(context, (Progress){.done = source->first, .total = pack->atlas.frame_count});
        Status status = measure_source(pack, source, context, diagnostics);
        if (status != STATUS_OK) return status;
    }
    find_originals(pack);
    return atlas_pack(&pack->atlas, pack->originals, diagnostics);
}

static bool is_drawn_here(const void *context, int position)
{
    const Visit *visit = context;
    return visit->pack->originals[position] == position &&
           visit->pack->atlas.frames[position].page == visit->page;
}

static void draw_frame(const void *context, int position, Image *frame)
{
    const Visit *visit = context;
    finish_frame(visit, position, frame);
    atlas_page_draw(&visit->pack->atlas, position, frame, visit->image);
}

static Status write_page(Pack *pack, Pass pass, int index, KeptPage *kept, const JobContext *context,
                         Diagnostics *diagnostics)
{
    AtlasPage *page = &pack->atlas.pages[index];
    Image image = atlas_page_create(page, pack->shapes[pass]);
    Visit visit = {pack, .pass = pass, .page = index, .image = &image};
    FrameReading reading = {pass, pack->shapes[pass], is_drawn_here, draw_frame, &visit, page, kept};
    Status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < pack->source_count; i++) {
        const PackSource *source = visit.source = &pack->sources[i];
        if (source->first < page->end && source->first + source->render->atlas.frame_count > page->first)
            status = pack_read_frames(source, &reading, context, diagnostics);
    }
    if (index + 1 == pack->atlas.page_count) kept_page_free(kept); /* before encoding takes its memory */
    page->pixel_hashes[pass] = image_hash(&image);
    AtlasOutput output = {&pack->atlas, pack->options->folder, pack->options->compression, context->pool};
    if (status == STATUS_OK) status = atlas_page_write(&output, pass, index, &image, diagnostics);
    image_free(&image);
    return status;
}

Status pack_write_pages(Pack *pack, const JobContext *context, Diagnostics *diagnostics)
{
    Status status = STATUS_OK;
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        if (!pack->atlas.passes[pass]) continue;
        KeptPage kept = {0}; /* one large page may fill many small ones */
        for (int page = 0; status == STATUS_OK && page < pack->atlas.page_count; page++)
            status = write_page(pack, (Pass)pass, page, &kept, context, diagnostics);
        kept_page_free(&kept);
    }
    return status;
}
