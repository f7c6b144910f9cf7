/* The built-in patterns. Each takes coordinates from 0 to 1 and gives linear values near 1, to be tinted. */
#include "render/texture/procedural.h"

#include "render/texture/lanes_image.h"

LANES_INLINE Floats fractal(Floats u, Floats v, int count, int octaves, uint32_t seed)
{
    return lanes_fractal_noise(u * (float)count, v * (float)count, count, count, octaves, seed);
}

/* From -1 to 1, with no likeness between neighbouring texels. */
LANES_INLINE Floats speckle(Floats u, Floats v, uint32_t seed)
{
    return lanes_hash_slice(lanes_hash(lanes_floor(u * 1024.0f), lanes_floor(v * 1024.0f), seed), 0) * 2.0f -
           1.0f;
}

typedef struct {
    Words bits;
    Floats from_joint; /* in slabs */
} Slab;

LANES_INLINE Slab slab_at(Floats x, Floats y, int columns)
{
    LatticeSpan across = lattice_span(x, columns), down = lattice_span(y, 0);
    return (Slab){lanes_hash(across.before, down.before, 5),
                  0.5f - lanes_max(lanes_abs(across.fraction - 0.5f), lanes_abs(down.fraction - 0.5f))};
}

static Rgb tiles(Floats u, Floats v)
{
    Slab tile = slab_at(u * 10.0f, v * 10.0f, 10);
    Floats hue = lanes_square(lanes_hash_slice(tile.bits, 0)),
           tone = 0.93f + 0.07f * lanes_hash_slice(tile.bits, 1);
    Rgb glaze = rgb_scale(rgb_mix(rgb_of(1, 1, 1), rgb_of(0.74f, 0.88f, 0.97f), hue),
                          tone + 0.012f * speckle(u, v, 1));
    return rgb_mix(rgb_of(0.36f, 0.44f, 0.5f), glaze, lanes_smoothstep(0.012f, 0.04f, tile.from_joint));
}

static Rgb paving(Floats u, Floats v)
{
    Floats course = lanes_to_floats(lanes_floor(v * 6.0f));
    Slab slab = slab_at(u * 4.0f + course * 0.5f, v * 6.0f, 4);
    Floats shift = lanes_hash_slice(slab.bits, 2);
    Floats tone = 0.8f + 0.13f * lanes_hash_slice(slab.bits, 0) +
                  0.05f * fractal(u + shift, v + shift, 12, 4, 3) + 0.045f * speckle(u, v, 2);
    Rgb stone = rgb_scale(
        rgb_mix(rgb_of(1, 0.99f, 0.97f), rgb_of(1, 0.94f, 0.86f), lanes_hash_slice(slab.bits, 1)), tone);
    return rgb_scale(stone, 0.42f + 0.58f * lanes_smoothstep(0.002f, 0.014f, slab.from_joint));
}

static Rgb sand(Floats u, Floats v)
{
    Floats ridge = lanes_sin_turns(v * 19.0f + u * 7.0f + fractal(u, v, 5, 2, 7) * 0.9f);
    Floats patches = fractal(u, v, 4, 5, 8);
    Floats tone = 0.86f + ridge * (0.04f + 0.035f * patches) + 0.04f * patches + 0.075f * speckle(u, v, 3);
    return (Rgb){tone, tone * (0.99f - 0.012f * patches), tone * (0.97f - 0.03f * patches)};
}

static Rgb lawn(Floats u, Floats v)
{
    Floats patches = fractal(u, v, 13, 3, 9),
           tone = 0.62f + 0.08f * patches + 0.16f * fractal(u, v, 90, 2, 10) + 0.2f * speckle(u, v, 4);
    return (Rgb){tone * (1.0f + 0.16f * patches), tone, tone * 0.9f};
}

/* Worley noise (1996): the Voronoi cell that a point lies in. */
typedef struct {
    Words bits;
    Floats x, y;      /* from its point */
    Floats from_wall; /* rounded at the corners */
} Cell;

static Cell cell_at(Floats u, Floats v, int count, float rounding, uint32_t seed)
{
    LatticeSpan across = lattice_span(u * (float)count, count), down = lattice_span(v * (float)count, count);
    Cell cell = {0};
    Floats nearest = splat(9), distances[9];
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        int right = i % 3 - 1, below = i / 3 - 1;
        Ints column = across.before + right, row = down.before + below;
        Words bits = lanes_hash(column + (count & (column < 0)) - (count & (column >= count)),
                                row + (count & (row < 0)) - (count & (row >= count)), seed);
        Floats x = across.fraction - ((float)right + 0.1f) - 0.8f * lanes_hash_slice(bits, 0);
        Floats y = down.fraction - ((float)below + 0.1f) - 0.8f * lanes_hash_slice(bits, 1);
        distances[i] = lanes_sqrt(x * x + y * y);
        Ints nearer = distances[i] < nearest;
        nearest = lanes_min(distances[i], nearest);
        cell = (Cell){(Words)lanes_select_ints(nearer, (Ints)bits, (Ints)cell.bits),
                      lanes_select(nearer, x, cell.x), lanes_select(nearer, y, cell.y), splat(9)};
    }
    for (int i = 0; i < 9; i++) {
        Floats gap = lanes_select(distances[i] > nearest, distances[i] - nearest, splat(9));
        Floats blend = lanes_positive(1.0f - lanes_abs(gap - cell.from_wall) / rounding);
        cell.from_wall = lanes_min(gap, cell.from_wall) - blend * blend * (rounding / 4);
    }
    return cell;
}

static Rgb add_stones(Rgb under, Floats u, Floats v, int count, float gap, uint32_t seed)
{
    Cell cell = cell_at(u, v, count, 0.45f, seed);
    Words traits = lanes_hash((Ints)cell.bits, splat_int(0), 1);
    Floats from_center = lanes_sqrt(cell.x * cell.x + cell.y * cell.y), size = lanes_hash_slice(traits, 2);
    Floats inside =
        lanes_min(cell.from_wall * 0.6f - gap * size, 0.68f - 5 * gap * size * size - from_center);
    Floats rim = lanes_square(1.0f - lanes_saturate(inside * 3.2f));
    Floats lean = (cell.x * 0.65f + cell.y * 0.75f) / (from_center + 0.15f);
    Floats hue = lanes_hash_slice(traits, 0), tone = 0.42f + 0.5f * lanes_hash_slice(traits, 1);
    Rgb stone =
        rgb_mix(rgb_mix(rgb_of(0.7f, 0.8f, 0.95f), rgb_of(1, 0.98f, 0.94f), lanes_saturate(hue * 2.5f)),
                rgb_of(1, 0.72f, 0.48f), lanes_saturate(hue * 3.0f - 2.0f));
    stone = rgb_scale(stone, tone * (1.0f - rim * 0.42f - lean * (0.16f + rim * 0.3f)) *
                                 (1.0f + 0.07f * speckle(u, v, seed)));
    under = rgb_scale(under, 0.35f + 0.65f * lanes_smoothstep(0, 0.16f, -inside));
    return rgb_mix(under, stone, lanes_saturate(inside * (1024 / (float)count) + 0.5f));
}

static Rgb pebbles(Floats u, Floats v)
{
    Floats x = u + 0.008f * fractal(u, v, 14, 1, 11), y = v + 0.008f * fractal(u, v, 14, 1, 12);
    Rgb gravel = add_stones(rgb_of(0.4f, 0.36f, 0.3f), x, y, 64, 0.01f, 13);
    return add_stones(rgb_scale(gravel, splat(0.85f)), x, y, 23, 0.07f, 14);
}

/* Squared, so that gamma 2 stores the values themselves. */
static Rgb foam_cells(Floats u, Floats v)
{
    Floats x = u + 0.028f * fractal(u, v, 7, 3, 21), y = v + 0.028f * fractal(u, v, 7, 3, 22);
    Rgb values = {1.0f - lanes_saturate(cell_at(x, y, 11, 0.3f, 23).from_wall * 1.7f),
                  lanes_saturate(0.5f + 0.36f * fractal(u, v, 8, 4, 24) +
                                 0.2f * lanes_tiled_noise(u * 150.0f, v * 150.0f, 150, 150, 26)),
                  1.0f - lanes_saturate(cell_at(x, y, 37, 0.3f, 25).from_wall * 1.7f)};
    return rgb_multiply(values, values);
}

static Rgb texels_at(const PatternJob *job, Floats u, Floats v)
{
    if (job->image) {
        ImageShape shape = job->image->shape;
        return rgb_to_linear(image_sample(job->image, u * (float)shape.width, v * (float)shape.height,
                                          (Sampling){true, true, true})
                                 .color);
    }
    switch (job->kind) {
    case PATTERN_TILES: return tiles(u, v);
    case PATTERN_SAND: return sand(u, v);
    case PATTERN_PEBBLES: return pebbles(u, v);
    case PATTERN_PAVING: return paving(u, v);
    case PATTERN_LAWN: return lawn(u, v);
    case PATTERN_FOAM: return foam_cells(u, v);
    default: return rgb_of(1, 1, 1);
    }
}

void KERNEL(pattern_paint_row)(void *pattern_job, size_t row)
{
    const PatternJob *job = pattern_job;
    int side = 1 << job->texture.finest;
    uint32_t *texels = mip_texture_row(&job->texture, job->texture.finest, row);
    for (int x = 0; x < side; x += LANES) {
        Rgb linear = texels_at(job, (lanes_to_floats(lanes_count_from(x)) + 0.5f) / (float)side,
                               splat(((float)row + 0.5f) / (float)side));
        lanes_store_ints(texels + x, rgb_pack(rgb_sqrt(linear))); /* a negative value's NaN packs as 0 */
    }
}
