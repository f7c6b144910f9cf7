#include "output/formats/sheet.h"

#include <stdlib.h>

#include "base/memory.h"
#include "output/atlas/atlas_page.h"
#include "output/formats/sheet_layout.h"
#include "output/frame_name.h"

typedef struct {
    Atlas atlas;
    AtlasOutput output;
    Pass pass;
    Image page; /* empty between pages */
} SheetWriter;

static Status check_sheet(const Sequence *sequence, Pass pass, Diagnostics *diagnostics)
{
    if (sequence->sheet.trim) return STATUS_OK; /* its frames have no size yet */
    for (int earlier = 0; earlier < (int)pass; earlier++)
        if (sequence->passes[earlier]) return STATUS_OK; /* which had the same layout */
    SheetLayout layout = sheet_layout(sequence);
    return sheet_layout_check(&layout, diagnostics);
}

static void *open_sheet(const Sequence *sequence, Pass pass, const JobContext *context,
                        Diagnostics *diagnostics)
{
    (void)diagnostics;
    SheetWriter *writer = NEW(SheetWriter);
    SheetLayout layout = sheet_layout(sequence);
    *writer =
        (SheetWriter){.atlas = sheet_layout_atlas(&layout, sequence),
                      .output = {&writer->atlas, sequence->folder, sequence->compression, context->pool},
                      .pass = pass};
    return writer;
}

static Status add_to_sheet(void *context, int position, const Image *image, const Text *encoded,
                           Diagnostics *diagnostics)
{
    (void)encoded;
    SheetWriter *writer = context;
    int index = writer->atlas.frames[position].page;
    const AtlasPage *page = &writer->atlas.pages[index];
    if (position == page->first) writer->page = atlas_page_create(page, image->shape);
    atlas_page_draw(&writer->atlas, position, image, &writer->page);
    if (position + 1 < page->end) return STATUS_OK;
    return atlas_page_write(&writer->output, writer->pass, index, &writer->page, diagnostics);
}

static Status close_sheet(void *context, Status status, Diagnostics *diagnostics)
{
    (void)diagnostics;
    SheetWriter *writer = context;
    image_free(&writer->page);
    atlas_free(&writer->atlas);
    free(writer);
    return status;
}

static char *sheet_file_name(const Sequence *sequence, Pass pass, int position)
{
    return sheet_page_name(pass, sheet_page_of(sequence, position), "png");
}

const ContainerFormat SHEET_FORMAT = {.check = check_sheet,
                                      .open = open_sheet,
                                      .add = add_to_sheet,
                                      .close = close_sheet,
                                      .file_name = sheet_file_name};
