/* Scatter as gather: a pixel sums those whose circles cover it, each over its circle's area. */
#include "render/film/defocus.h"

#include "render/film/lanes_film.h"

static const float SHARP_RADIUS = 0.5f; /* pixels; such a circle covers its own pixel alone */
enum { MAX_TAPS_OUT = 24 };             /* a wider circle is sampled with gaps */

static ptrdiff_t index_of(const Defocus *job, int x, int y)
{
    return (ptrdiff_t)(y + job->margin) * job->stride + x + job->margin;
}

void KERNEL(defocus_copy_band)(void *defocus, size_t band)
{
    const Defocus *job = defocus;
    const Film *film = job->film;
    int height = film->shape.height, top = band_top(band), bottom = band_bottom(band, height);
    float most = (float)(job->margin - 1);
    for (int y = top ? top : -job->margin; y < (bottom < height ? bottom : height + job->margin); y++)
        for (int x = -job->margin; x < job->stride - job->margin; x++) {
            int column = max_int(min_int(x, film->shape.width - 1), 0),
                row = max_int(min_int(y, height - 1), 0);
            size_t tile = film_tile_index(film, column, row);
            size_t at = film_pixel_index(film, column, row);
            for (int channel = 0; channel < 4; channel++)
                job->planes[channel][index_of(job, x, y)] =
                    film->planes[channel] ? film->planes[channel][at] : 1;
            float radius =
                min_float(max_float(job->far_radius + job->per_inverse_depth / film->depth[at], -most), most);
            job->planes[DEFOCUS_RADIUS][index_of(job, x, y)] = radius;
            job->widest[tile] = max_float(job->widest[tile], fabsf(radius));
        }
}

static float widest_near(const Defocus *job, const Tile *tile)
{
    const Film *film = job->film;
    int down = divide_up(job->margin, TILE_HEIGHT), across = divide_up(job->margin, TILE_WIDTH);
    int row = tile->y / TILE_HEIGHT, column = tile->x / TILE_WIDTH;
    float widest = 0;
    for (int y = max_int(row - down, 0); y <= min_int(row + down, film->rows - 1); y++)
        for (int x = max_int(column - across, 0); x <= min_int(column + across, film->columns - 1); x++)
            widest = max_float(widest, job->widest[y * film->columns + x]);
    return widest;
}

/* What lies behind a pixel spreads no further over it than that pixel's own circle. */
LANES_INLINE Rgba blur_at(const Defocus *job, ptrdiff_t centre, float widest)
{
    float *const *planes = job->planes;
    int reach = (int)(widest + 0.5f), step = divide_up(reach, MAX_TAPS_OUT);
    Floats own = lanes_load(planes[DEFOCUS_RADIUS] + centre), own_radius = lanes_abs(own), total = splat(0);
    Rgba sum = rgba_clear();
    reach -= reach % step;
    for (int y = -reach; y <= reach; y += step)
        for (int x = -reach; x <= reach; x += step) {
            float distance = sqrtf((float)(x * x + y * y));
            if (distance >= widest + 0.5f) continue;
            ptrdiff_t at = centre + (ptrdiff_t)y * job->stride + x;
            Floats other = lanes_load(planes[DEFOCUS_RADIUS] + at), radius = lanes_abs(other);
            radius = lanes_max(lanes_select(other > own, lanes_min(radius, own_radius), radius),
                               splat(SHARP_RADIUS));
            Floats weight = lanes_saturate(radius + (0.5f - distance)) / (radius * radius);
            Rgba pixels = {
                {lanes_load(planes[0] + at), lanes_load(planes[1] + at), lanes_load(planes[2] + at)},
                lanes_load(planes[3] + at)};
            sum = rgba_add(sum, rgba_scale(pixels, weight));
            total += weight;
        }
    return (Rgba){rgb_scale(sum.color, 1.0f / total), sum.alpha / total};
}

void KERNEL(defocus_blur_band)(void *defocus, size_t band)
{
    const Defocus job = *(const Defocus *)defocus;
    Tile tile;
    FOR_TILES_IN_BAND (&tile, band, job.film->shape) {
        float widest = widest_near(&job, &tile);
        if (widest <= SHARP_RADIUS) continue;
        for (int at = 0; at < TILE_PIXELS; at += LANES) {
            int row = min_int(tile_row(&tile, at), job.film->shape.height - 1);
            tile_store(&tile, at, blur_at(&job, index_of(&job, tile_column(&tile, at), row), widest));
        }
        KERNEL(film_store)(job.film, &tile);
    }
}
