#include "render/texture/slope_mipmap.h"

enum { MIN_LEVEL = 5, MAX_LEVEL = MAX_SLOPE_LEVELS - 1 };

/* Over at most 64 rows, which is plenty for a mean. */
static float mean_square(const MipTexture *texture, int level)
{
    size_t side = (size_t)1 << level, step = side > 64 ? side / 64 : 1, rows = 0;
    int64_t sum = 0;
    for (size_t y = 0; y < side; y += step, rows++)
        for (const uint32_t *texel = mip_texture_row(texture, level, y), *end = texel + side; texel < end;
             texel++) {
            int64_t slope_x = (int64_t)(*texel & 0xFFFF) - SLOPE_ZERO,
                    slope_y = (int64_t)(*texel >> 16) - SLOPE_ZERO;
            sum += slope_x * slope_x + slope_y * slope_y;
        }
    return (float)((double)sum / (double)(side * rows) / (SLOPE_UNIT * SLOPE_UNIT));
}

int slope_mipmap_level_for(CellField field)
{
    int level = MIN_LEVEL;
    while (level < MAX_LEVEL && 4 << level < 7 * max_int(field.columns, field.rows))
        level++;
    return level;
}

Spline spline_on_square(CellField field, SplineFit fit, int level, Arena *arena)
{
    field.rect = (Rect){0, 0, 1, 1};
    return spline_create(field, fit, 1.0 / (1 << level), arena);
}

SlopeMipmap slope_mipmap_from_finest(MipTexture texture, CellField field)
{
    SlopeMipmap mipmap = {
        .texture = texture, .rect = field.rect, .wraps_x = field.wraps_x, .wraps_y = field.wraps_y};
    int finest = mipmap.texture.finest;
    mip_texture_downsample(&mipmap.texture, 16);
    float total = mean_square(&mipmap.texture, finest);
    for (int level = finest - 1; level >= 0; level--)
        mipmap.variance[level] =
            max_float(total - mean_square(&mipmap.texture, level), mipmap.variance[level + 1]);
    return mipmap;
}

static SlopeMipmap fill_levels(SlopeMipmapJob *job, CellField field, ThreadPool *pool)
{
    thread_pool_run(pool, (size_t)band_count(1 << job->texture.finest), KERNEL_PICK(slope_mipmap_fill_band),
                    job);
    return slope_mipmap_from_finest(job->texture, field);
}

SlopeMipmap slope_mipmap_of_heights(CellField heights, SplineFit fit, ThreadPool *pool, Arena *arena)
{
    Arena scratch = {0};
    int level = slope_mipmap_level_for(heights);
    SlopeMipmapJob job = {.texture = mip_texture_allocate(level, arena),
                          .first = spline_on_square(heights, fit, level, &scratch),
                          .scale_x = (float)(1 / heights.rect.width),
                          .scale_y = (float)(1 / heights.rect.height)};
    SlopeMipmap mipmap = fill_levels(&job, heights, pool);
    arena_free(&scratch);
    return mipmap;
}

SlopeMipmap slope_mipmap_of_slopes(CellField slope_x, CellField slope_y, ThreadPool *pool, Arena *arena)
{
    Arena scratch = {0};
    int level = slope_mipmap_level_for(slope_x);
    SlopeMipmapJob job = {mip_texture_allocate(level, arena),
                          spline_on_square(slope_x, SPLINE_INTERPOLATING, level, &scratch),
                          spline_on_square(slope_y, SPLINE_INTERPOLATING, level, &scratch), 1, 1};
    SlopeMipmap mipmap = fill_levels(&job, slope_x, pool);
    arena_free(&scratch);
    return mipmap;
}
