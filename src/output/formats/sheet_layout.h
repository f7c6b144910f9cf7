/* Where each frame of a sprite sheet lies in its grid. All passes share one layout. */
#pragma once

#include "output/atlas/atlas.h"

typedef struct {
    SheetOptions options;
    int frame_width, frame_height, frames;
    int columns, rows; /* of a full page; 0 rows when the frames cannot fit */
    int pages;
} SheetLayout;

typedef struct {
    int first, count; /* positions of its frames */
    int width, height;
} SheetPage;

typedef struct {
    int page;
    int x, y; /* the frame's own top left pixel, inside the extruded edge */
} SheetCell;

SheetLayout sheet_layout(const Sequence *sequence);
Status sheet_layout_check(const SheetLayout *layout, Diagnostics *diagnostics);
SheetPage sheet_page(const SheetLayout *layout, int page);
SheetCell sheet_cell(const SheetLayout *layout, int position);
/* The page of that cell, without the cost of a layout. The frames must fit. */
int sheet_page_of(const Sequence *sequence, int position);
/* Of a layout that has passed its check. */
Atlas sheet_layout_atlas(const SheetLayout *layout, const Sequence *sequence);
