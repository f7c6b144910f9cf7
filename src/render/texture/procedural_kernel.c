/* The built-in patterns. Each takes coordinates from 0 to 1 and gives linear values near 1, to be tinted. */
#include "render/texture/procedural.h"

#include "render/texture/lanes_image.h"

/* Noise with `count` features to a repeat. */
typedef struct {
    int count, octaves;
    uint32_t seed;
} Fractal;

/* A period is `count` doubled for each further octave. The octaves' shifts reach a few lines past it. */
enum { MAX_FRACTALS = 4, MAX_PERIOD = 180, EXTRA_LINES = 4 };

static const Fractal FRACTALS[PATTERN_COUNT][MAX_FRACTALS] = {
    [PATTERN_PAVING] = {{12, 4, 3}},
    [PATTERN_SAND] = {{5, 2, 7}, {4, 5, 8}},
    [PATTERN_LAWN] = {{13, 3, 9}, {90, 2, 10}},
    [PATTERN_PEBBLES] = {{14, 1, 11}, {14, 1, 12}},
    [PATTERN_FOAM] = {{7, 3, 21}, {7, 3, 22}, {8, 4, 24}, {150, 1, 26}}};

/* A pattern's fractals along one row of texels. */
typedef struct {
    int side;
    float values[MAX_FRACTALS][(1 << PATTERN_LEVEL) + LANES];
} NoiseRow;

/* As lanes_fractal_noise. Along a row, each lattice line's two gradients blend into one straight line. */
static void add_octave(float *values, int side, float v, Fractal fractal, int octave)
{
    int period = fractal.count << octave;
    uint32_t seed = fractal.seed + (uint32_t)octave;
    LatticeSpan down = lattice_span(splat(v * (float)period + OCTAVE_SHIFT_Y * (float)octave), period);
    Floats ease = noise_ease(down.fraction), gain = splat(NOISE_GAIN / (float)(1 << octave));
    float slopes[MAX_PERIOD + EXTRA_LINES + 2 * LANES], offsets[MAX_PERIOD + EXTRA_LINES + 2 * LANES];
    for (int line = 0; line < period + EXTRA_LINES + LANES; line += LANES) {
        Ints column = lanes_count_from(line);
        column -= period & (column >= period);
        Words upper = lanes_hash(column, down.before, seed), lower = lanes_hash(column, down.after, seed);
        lanes_store(slopes + line,
                    gain * lanes_mix(noise_gradient(upper, 0), noise_gradient(lower, 0), ease));
        lanes_store(offsets + line,
                    gain * lanes_mix(noise_gradient(upper, 1) * down.fraction,
                                     noise_gradient(lower, 1) * (down.fraction - 1.0f), ease));
    }
    for (int at = 0; at < side; at += LANES) {
        Floats x = (lanes_to_floats(lanes_count_from(at)) + 0.5f) * ((float)period / (float)side) +
                   OCTAVE_SHIFT_X * (float)octave;
        Ints line = lanes_to_ints(x);
        Floats t = x - lanes_to_floats(line);
        Floats before = lanes_gather_near(slopes, line) * t + lanes_gather_near(offsets, line),
               after =
                   lanes_gather_near(slopes + 1, line) * (t - 1.0f) + lanes_gather_near(offsets + 1, line);
        lanes_store(values + at, lanes_load(values + at) + lanes_mix(before, after, noise_ease(t)));
    }
}

static void fill_noise_row(NoiseRow *noise, const Fractal *fractals, int side, float v)
{
    noise->side = side;
    for (int i = 0; i < MAX_FRACTALS && fractals[i].count; i++) {
        memset(noise->values[i], 0, sizeof noise->values[i]);
        for (int octave = 0; octave < fractals[i].octaves; octave++)
            add_octave(noise->values[i], side, v, fractals[i], octave);
    }
}

/* `u` is that of a vector of texels. */
LANES_INLINE Floats fractal(const NoiseRow *noise, int index, Floats u)
{
    return lanes_load(noise->values[index] + (int)(u[0] * (float)noise->side));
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

static Rgb paving(const NoiseRow *noise, Floats u, Floats v)
{
    Floats course = lanes_to_floats(lanes_floor(v * 6.0f));
    Slab slab = slab_at(u * 4.0f + course * 0.5f, v * 6.0f, 4);
    Ints shifted =
        lanes_to_ints((u + lanes_hash_slice(slab.bits, 2)) * (float)noise->side) & (noise->side - 1);
    Floats tone = 0.8f + 0.13f * lanes_hash_slice(slab.bits, 0) +
                  0.05f * lanes_gather_near(noise->values[0], shifted) + 0.045f * speckle(u, v, 2);
    Rgb stone = rgb_scale(
        rgb_mix(rgb_of(1, 0.99f, 0.97f), rgb_of(1, 0.94f, 0.86f), lanes_hash_slice(slab.bits, 1)), tone);
    return rgb_scale(stone, 0.42f + 0.58f * lanes_smoothstep(0.002f, 0.014f, slab.from_joint));
}

static Rgb sand(const NoiseRow *noise, Floats u, Floats v)
{
    Floats ridge = lanes_sin_turns(v * 19.0f + u * 7.0f + fractal(noise, 0, u) * 0.9f);
    Floats patches = fractal(noise, 1, u);
    Floats tone = 0.86f + ridge * (0.04f + 0.035f * patches) + 0.04f * patches + 0.075f * speckle(u, v, 3);
    return (Rgb){tone, tone * (0.99f - 0.012f * patches), tone * (0.97f - 0.03f * patches)};
}

static Rgb lawn(const NoiseRow *noise, Floats u, Floats v)
{
    Floats patches = fractal(noise, 0, u),
           tone = 0.62f + 0.08f * patches + 0.16f * fractal(noise, 1, u) + 0.2f * speckle(u, v, 4);
    return (Rgb){tone * (1.0f + 0.16f * patches), tone, tone * 0.9f};
}

/* Worley noise (1996): the Voronoi cell that a point lies in. */
typedef struct {
    Words bits;
    Floats x, y;      /* from its point */
    Floats from_wall; /* rounded at the corners */
} Cell;

/* The lesser of two, rounded where they are within `rounding` of each other. */
LANES_INLINE Floats smooth_min(Floats a, Floats b, float rounding)
{
    Floats blend = lanes_positive(rounding - lanes_abs(a - b));
    return lanes_min(a, b) - blend * blend * (0.25f / rounding);
}

/* `u` and `v` lie within half a repeat of the square. */
static Cell cell_at(Floats u, Floats v, int count, float rounding, uint32_t seed)
{
    LatticeSpan across = lattice_span(u * (float)count, 0), down = lattice_span(v * (float)count, 0);
    Cell cell = {0};
    Floats nearest = splat(9), gaps[9];
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        int right = i % 3 - 1, below = i / 3 - 1;
        Ints column = across.before + right, row = down.before + below;
        Words bits = lanes_hash(column + (count & (column < 0)) - (count & (column >= count)),
                                row + (count & (row < 0)) - (count & (row >= count)), seed);
        Floats x = across.fraction - ((float)right + 0.1f) - 0.8f * lanes_hash_slice(bits, 0);
        Floats y = down.fraction - ((float)below + 0.1f) - 0.8f * lanes_hash_slice(bits, 1);
        gaps[i] = lanes_sqrt(x * x + y * y);
        Ints nearer = gaps[i] < nearest;
        nearest = lanes_min(gaps[i], nearest);
        cell.bits = (Words)lanes_select_ints(nearer, (Ints)bits, (Ints)cell.bits);
        cell.x = lanes_select(nearer, x, cell.x);
        cell.y = lanes_select(nearer, y, cell.y);
    }
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++)
        gaps[i] = lanes_select(gaps[i] > nearest, gaps[i] - nearest, splat((float)(9 + i)));
        /* In threes, which do not wait for each other. */
#pragma GCC unroll 3
    for (int i = 0; i < 9; i += 3)
        gaps[i] = smooth_min(smooth_min(gaps[i], gaps[i + 1], rounding), gaps[i + 2], rounding);
    cell.from_wall = smooth_min(smooth_min(gaps[0], gaps[3], rounding), gaps[6], rounding);
    return cell;
}

/* A layer of stones at some points. */
typedef struct {
    Rgb color;
    Floats coverage;
    Floats light; /* what is left of it beneath them */
} Stones;

static Stones stones_at(Floats u, Floats v, int count, float gap, uint32_t seed)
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
    return (Stones){stone, lanes_saturate(inside * (1024 / (float)count) + 0.5f),
                    0.35f + 0.65f * lanes_smoothstep(0, 0.16f, -inside)};
}

LANES_INLINE Rgb lay_stones(Rgb under, Stones stones)
{
    return rgb_add_scaled(rgb_scale(stones.color, stones.coverage), under,
                          stones.light * (1.0f - stones.coverage));
}

static Rgb pebbles(const NoiseRow *noise, Floats u, Floats v)
{
    Floats x = u + 0.008f * fractal(noise, 0, u), y = v + 0.008f * fractal(noise, 1, u);
    Stones large = stones_at(x, y, 23, 0.07f, 14);
    if (lanes_all(large.coverage == 1.0f)) return large.color;
    Rgb gravel = lay_stones(rgb_of(0.4f, 0.36f, 0.3f), stones_at(x, y, 64, 0.01f, 13));
    return lay_stones(rgb_scale(gravel, splat(0.85f)), large);
}

/* Squared, so that gamma 2 stores the values themselves. */
static Rgb foam_cells(const NoiseRow *noise, Floats u, Floats v)
{
    Floats x = u + 0.028f * fractal(noise, 0, u), y = v + 0.028f * fractal(noise, 1, u);
    Rgb values = {1.0f - lanes_saturate(cell_at(x, y, 11, 0.3f, 23).from_wall * 1.7f),
                  lanes_saturate(0.5f + 0.36f * fractal(noise, 2, u) + 0.2f * fractal(noise, 3, u)),
                  1.0f - lanes_saturate(cell_at(x, y, 37, 0.3f, 25).from_wall * 1.7f)};
    return rgb_multiply(values, values);
}

static Rgb texels_at(const PatternJob *job, const NoiseRow *noise, Floats u, Floats v)
{
    if (job->image) {
        ImageShape shape = job->image->shape;
        return rgb_to_linear(image_sample(job->image, u * (float)shape.width, v * (float)shape.height,
                                          (Sampling){true, true, true})
                                 .color);
    }
    switch (job->kind) {
    case PATTERN_TILES: return tiles(u, v);
    case PATTERN_SAND: return sand(noise, u, v);
    case PATTERN_PEBBLES: return pebbles(noise, u, v);
    case PATTERN_PAVING: return paving(noise, u, v);
    case PATTERN_LAWN: return lawn(noise, u, v);
    case PATTERN_FOAM: return foam_cells(noise, u, v);
    default: return rgb_of(1, 1, 1);
    }
}

void KERNEL(pattern_paint_row)(void *pattern_job, size_t row)
{
    const PatternJob *job = pattern_job;
    int side = 1 << job->texture.finest;
    uint32_t *texels = mip_texture_row(&job->texture, job->texture.finest, row);
    float v = ((float)row + 0.5f) / (float)side;
    NoiseRow noise;
    fill_noise_row(&noise, FRACTALS[job->kind], side, v);
    for (int x = 0; x < side; x += LANES) {
        Rgb linear = texels_at(job, &noise, (lanes_to_floats(lanes_count_from(x)) + 0.5f) * (1 / (float)side),
                               splat(v));
        lanes_store_ints(texels + x, rgb_pack(rgb_sqrt(linear))); /* a negative value's NaN packs as 0 */
    }
}
