#include "job/pack/frames.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/math/maths.h"
#include "base/os/path.h"
#include "image/color16.h"
#include "image/crop.h"
#include "image/png/picture_decode.h"
#include "job/diff/compare/source.h"
#include "output/frame_name.h"

typedef struct {
    const PackSource *source;
    const FrameReading *reading;
    const JobContext *context;
    int *indices;         /* of the source's frames that are being read */
    const Image *page;    /* that they are on, or NULL */
    pthread_mutex_t lock; /* for the rest */
    char *problem;        /* with the earliest file that has one, so that any thread count names the same */
    size_t problem_at;
} Reader;

/* `image` is RGB or RGBA. Grey is its red. */
static Image convert_part(const Image *image, PixelBox box, ImageShape like)
{
    if (image->shape.channels == like.channels && image->shape.depth == like.depth)
        return image_crop(image, box);
    Image part = image_create((ImageShape){box.width, box.height, like.channels, like.depth});
    uint8_t *next = part.samples;
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++) {
            Color16 color = image_color_at(image, box.x + x, box.y + y);
            for (int i = 0; i < like.channels; i++) {
                *next++ = (uint8_t)(color.rgba[i] >> 8);
                if (like.depth == 16) *next++ = (uint8_t)color.rgba[i];
            }
        }
    return part;
}

/* Returns a message for the caller to free(), or NULL on success. */
static char *read_picture(const char *folder, const char *name, int width, int height, Image *image)
{
    char *path = path_join(folder, name);
    Source file;
    if (source_read_png(&file, path, false) && (file.info.width != width || file.info.height != height))
        text_printf(&file.problem, "is %dx%d, but its manifest says %dx%d", file.info.width, file.info.height,
                    width, height);
    char *problem = NULL;
    if (file.problem.length || !picture_decode(&file.bytes, &file.info, image, &file.problem))
        problem = string_format("%s %s; render it again", path, text_string(&file.problem));
    source_free(&file);
    free(path);
    return problem;
}

static void keep_problem(Reader *reader, char *problem, size_t at)
{
    pthread_mutex_lock(&reader->lock);
    bool is_earliest = !reader->problem || at < reader->problem_at;
    free(is_earliest ? reader->problem : problem);
    if (is_earliest) reader->problem = problem, reader->problem_at = at;
    pthread_mutex_unlock(&reader->lock);
}

static void read_frame(void *context, size_t at)
{
    Reader *reader = context;
    if (job_is_stopped(reader->context)) return;
    const PackSource *source = reader->source;
    const FrameReading *reading = reader->reading;
    int index = reader->indices[at];
    PixelBox rect = source->render->atlas.frames[index].rect;
    Image file = {0};
    char *problem =
        reader->page ? NULL
                     : read_picture(source->folder, source->render->frames[reading->pass].items[index].name,
                                    rect.width, rect.height, &file);
    if (problem) {
        keep_problem(reader, problem, at);
        return;
    }
    Image frame = convert_part(reader->page ? reader->page : &file, rect, reading->like);
    image_free(&file);
    reading->take(reading->context, source->first + index, &frame);
    image_free(&frame);
}

/* PNG frames are all on page 0. */
static size_t choose_frames(const Reader *reader, int page, int first, int end)
{
    const FrameReading *reading = reader->reading;
    if (reading->within) {
        first = max_int(first, reading->within->first - reader->source->first);
        end = min_int(end, reading->within->end - reader->source->first);
    }
    size_t count = 0;
    for (int index = first; index < end; index++)
        if (reader->source->render->atlas.frames[index].page == page &&
            (!reading->wants || reading->wants(reading->context, reader->source->first + index)))
            reader->indices[count++] = index;
    return count;
}

void kept_page_free(KeptPage *kept)
{
    image_free(&kept->image);
    *kept = (KeptPage){0};
}

static void read_page(Reader *reader, int index, KeptPage *kept)
{
    const AtlasPage *page = &reader->source->render->atlas.pages[index];
    size_t count = choose_frames(reader, index, page->first, page->end);
    if (!count || job_is_stopped(reader->context)) return;
    if (kept->source != reader->source || kept->index != index) {
        kept_page_free(kept);
        char *name = sheet_page_name(reader->reading->pass, index, "png");
        reader->problem = read_picture(reader->source->folder, name, page->width, page->height, &kept->image);
        free(name);
        if (reader->problem) return;
        kept->source = reader->source;
        kept->index = index;
    }
    reader->page = &kept->image;
    thread_pool_run(reader->context->pool, count, read_frame, reader);
    reader->page = NULL;
}

Status pack_read_frames(const PackSource *source, const FrameReading *reading, const JobContext *context,
                        Diagnostics *diagnostics)
{
    const Atlas *atlas = &source->render->atlas;
    Reader reader = {source, reading, context, memory_allocate((size_t)atlas->frame_count, sizeof(int)),
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!atlas->page_count)
        thread_pool_run(context->pool, choose_frames(&reader, 0, 0, atlas->frame_count), read_frame, &reader);
    KeptPage own = {0};
    for (int page = 0; !reader.problem && page < atlas->page_count; page++)
        read_page(&reader, page, reading->kept ? reading->kept : &own);
    kept_page_free(&own);
    Status status = job_is_stopped(context) ? STATUS_FAILED : STATUS_OK;
    if (reader.problem) status = diagnostics_fail(diagnostics, STATUS_BAD_INPUT, "%s", reader.problem);
    free(reader.problem);
    free(reader.indices);
    return status;
}
