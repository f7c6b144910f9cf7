#include "render/perspective/sea/sea_tile.h"

/* A larger tile has one texel to a cell in place of two: its cells are small, and ripples hide them. */
enum { SMOOTH_LEVELS = 9 };

static Spline spline_if_any(CellField field, SplineFit fit, int level, Arena *arena)
{
    return field.values ? spline_on_square(field, fit, level, arena) : (Spline){0};
}

SeaTile sea_tile_create(const SeaFields *fields, float metres, ThreadPool *pool, Arena *arena)
{
    Arena scratch = {0};
    CellField height = fields->height;
    int level = slope_mipmap_level_for(height);
    if (level > SMOOTH_LEVELS && 1 << (level - 1) >= max_int(height.columns, height.rows)) level--;
    SeaTileJob job = {.height = spline_on_square(height, SPLINE_INTERPOLATING, level, &scratch),
                      .shift_x = spline_if_any(fields->shift_x, SPLINE_INTERPOLATING, level, &scratch),
                      .shift_y = spline_if_any(fields->shift_y, SPLINE_INTERPOLATING, level, &scratch),
                      .whitecaps = spline_if_any(fields->whitecaps, SPLINE_APPROXIMATING, level, &scratch),
                      .slopes = mip_texture_allocate(level, arena),
                      .heights = mip_texture_allocate(level, arena),
                      .forward_shifts = mip_texture_allocate(level, &scratch),
                      .per_x = (float)(1 / height.rect.width),
                      .per_y = (float)(1 / height.rect.height),
                      .metres = metres};
    thread_pool_run(pool, (size_t)band_count(1 << level), KERNEL_PICK(sea_tile_fill_band), &job);
    SeaTile tile = {.slopes = slope_mipmap_from_finest(job.slopes, height),
                    .heights = slope_mipmap_from_finest(job.heights, height),
                    .metres = metres};
    if (fields->shift_x.values) {
        job.shifts = mip_texture_allocate(level - 1, arena);
        thread_pool_run(pool, (size_t)band_count(1 << (level - 1)), KERNEL_PICK(sea_tile_invert_band), &job);
        tile.shifts = slope_mipmap_from_finest(job.shifts, height);
    }
    arena_free(&scratch);
    return tile;
}
