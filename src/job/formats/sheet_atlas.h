/* The JSON beside a sheet's page, in a form that the loaders of both PixiJS and Phaser read. */
#pragma once

#include "job/formats/sheet_layout.h"
#include "job/formats/showing.h"

/* Steps `showing` from just before the page through its frames. */
void sheet_atlas_write(const RenderPlan *plan, const SheetLayout *layout, Pass pass, int page,
                       Showing *showing, Text *json);
