#include "output/formats/sheet_layout.h"

#include "base/math/maths.h"
#include "base/memory.h"
#include "output/atlas/page_size.h"

static int page_side(const SheetOptions *options, int frame_side, int cells)
{
    return page_side_for(options, cells * cell_pitch(options, frame_side));
}

static int cells_that_fit(const SheetOptions *options, int frame_side)
{
    return (page_side_limit(options) + options->padding) / cell_pitch(options, frame_side);
}

/* Lower is better. Powers of two want the least area; otherwise a near-square grid wants no empty cell, which
 * a shader that steps through all the cells would show. */
static double grid_cost(const SheetLayout *layout, int columns)
{
    int rows = divide_up(layout->frames, columns);
    double aspect = columns >= rows ? (double)columns / rows : (double)rows / columns + 1e-6;
    if (!layout->options.power_of_two)
        return columns * rows == layout->frames && aspect <= 2 ? aspect : aspect + 2;
    double width = page_side(&layout->options, layout->frame_width, columns);
    double height = page_side(&layout->options, layout->frame_height, rows);
    return width * height - 1 / aspect;
}

static int choose_columns(const SheetLayout *layout, int max_columns, int max_rows)
{
    int best = min_int(max_columns, layout->frames);
    for (int columns = best - 1; columns >= divide_up(layout->frames, max_rows); columns--)
        if (grid_cost(layout, columns) < grid_cost(layout, best)) best = columns;
    return best;
}

SheetLayout sheet_layout(const Sequence *sequence)
{
    SheetLayout layout = {
        sequence->sheet, sequence->width, sequence->height, sequence->frames.count, 0, 0, 0};
    int max_columns = cells_that_fit(&layout.options, layout.frame_width);
    int max_rows = cells_that_fit(&layout.options, layout.frame_height);
    if (!max_columns || !max_rows || layout.options.columns > max_columns) return layout;
    layout.columns =
        layout.options.columns ? layout.options.columns : choose_columns(&layout, max_columns, max_rows);
    layout.rows = min_int(max_rows, divide_up(layout.frames, layout.columns));
    layout.pages = divide_up(layout.frames, layout.columns * layout.rows);
    return layout;
}

Status sheet_layout_check(const SheetLayout *layout, Diagnostics *diagnostics)
{
    if (layout->rows) return STATUS_OK;
    const SheetOptions *options = &layout->options;
    int limit = page_side_limit(options), max_columns = cells_that_fit(options, layout->frame_width);
    if (max_columns && cells_that_fit(options, layout->frame_height))
        return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                                "--columns %d does not fit on a page %d pixels wide; use --columns %d or "
                                "fewer, or a smaller --size",
                                options->columns, limit, max_columns);
    int needed = page_side(options, max_int(layout->frame_width, layout->frame_height), 1);
    Text cure = {0};
    text_append(&cure, options->extrude ? "a smaller --size or --extrude" : "a smaller --size");
    if (needed <= IMAGE_SIDE_LIMIT) text_printf(&cure, ", or --max-size %d or more", needed);
    diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                     "a cell of %dx%d does not fit on a page %d pixels a side; use %s",
                     layout->frame_width + 2 * options->extrude, layout->frame_height + 2 * options->extrude,
                     limit, text_string(&cure));
    text_free(&cure);
    return STATUS_BAD_INPUT;
}

SheetPage sheet_page(const SheetLayout *layout, int page)
{
    int cells = layout->columns * layout->rows, count = min_int(cells, layout->frames - page * cells);
    return (SheetPage){page * cells, count, page_side(&layout->options, layout->frame_width, layout->columns),
                       page_side(&layout->options, layout->frame_height, divide_up(count, layout->columns))};
}

/* Frames spill only from a page that is full, so the columns need no choosing. */
int sheet_page_of(const Sequence *sequence, int position)
{
    const SheetOptions *options = &sequence->sheet;
    int columns = options->columns ? options->columns : cells_that_fit(options, sequence->width);
    return position / columns / cells_that_fit(options, sequence->height);
}

SheetCell sheet_cell(const SheetLayout *layout, int position)
{
    const SheetOptions *options = &layout->options;
    int row = position / layout->columns;
    return (SheetCell){row / layout->rows,
                       options->extrude +
                           position % layout->columns * cell_pitch(options, layout->frame_width),
                       options->extrude + row % layout->rows * cell_pitch(options, layout->frame_height)};
}

Atlas sheet_layout_atlas(const SheetLayout *layout, const Sequence *sequence)
{
    Atlas atlas = atlas_of_sequence(sequence);
    atlas.columns = layout->columns;
    atlas.page_count = layout->pages;
    atlas.pages = NEW_ARRAY(AtlasPage, layout->pages);
    for (int index = 0; index < layout->pages; index++) {
        SheetPage page = sheet_page(layout, index);
        atlas.pages[index] = (AtlasPage){page.width, page.height, page.first, .end = page.first + page.count};
    }
    for (int position = 0; position < layout->frames; position++) {
        SheetCell cell = sheet_cell(layout, position);
        atlas.frames[position].page = cell.page;
        atlas.frames[position].rect.x = cell.x;
        atlas.frames[position].rect.y = cell.y;
    }
    return atlas;
}
