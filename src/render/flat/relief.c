#include "render/flat/relief.h"

Sheet sheet_create(const Scene *scene, const Basin *basin, const Surface *surface, double time, Arena *arena)
{
    Sheet sheet = {.basin = basin,
                   .height = basin_field(basin, surface->height),
                   .detail_strength = (float)basin->water->material.detail.strength};
    if (sheet.detail_strength > 0) sheet.detail = detail_create(scene, basin->water, time, arena);
    return sheet;
}

Relief relief_create(const Sheet *sheet, Viewport view, Arena *arena)
{
    double pixel_size = 1 / view.scale;
    Relief relief = {.sheet = sheet,
                     .view = view,
                     .height = spline_create(sheet->height, SPLINE_THROUGH, pixel_size, arena),
                     .bed = basin_bed(sheet->basin, pixel_size, arena)};
    if (sheet->detail_strength > 0) {
        relief.detail_x = spline_create(sheet->detail.slope_x, SPLINE_THROUGH, pixel_size, arena);
        relief.detail_y = spline_create(sheet->detail.slope_y, SPLINE_THROUGH, pixel_size, arena);
    }
    return relief;
}
