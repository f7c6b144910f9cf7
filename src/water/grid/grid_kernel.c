#include "water/grid/grid_kernel.h"

#include "water/common/cells.h"
#include "water/common/lanes_totals.h"
#include "water/common/lanes_unpadded.h"

/* A cell whose height and velocity are both below this comes to rest. */
static const float TINY = 1e-10f;

enum { DEFAULT_REACH = 2 }; /* which gets an unrolled loop */

void KERNEL(grid_potential_row)(const void *context, int row)
{
    const GridStep *step = context;
    const GridSettings *grid = grid_settings(step->settings);
    CellAxis across = cells_along_x(step->settings);
    float stiffness = (float)(grid->wave_speed * grid->wave_speed), viscosity = (float)grid->viscosity;
    int columns = across.count;
    const float *height = step->height + (size_t)row * (size_t)columns;
    const float *velocity = step->velocity + (size_t)row * (size_t)columns;
    float *potential = step->potential + (size_t)row * step->potential_stride;
    for (int i = 0; i < columns; i += LANES)
        lanes_store(potential + i,
                    stiffness * row_load(height, i, columns) + viscosity * row_load(velocity, i, columns));
    for (int i = 1; across.wraps && i <= grid->reach; i++) {
        potential[-i] = potential[cells_within(across, -i)];
        potential[columns - 1 + i] = potential[cells_within(across, columns - 1 + i)];
    }
}

/* The rows of the potential around one row, from `reach` before it; NULL beyond a wall. */
typedef struct {
    const float *own, *rows[2 * GRID_HALO + 1];
} Neighbourhood;

static Neighbourhood neighbourhood_of(const GridStep *step, int row)
{
    CellAxis down = cells_along_y(step->settings);
    int reach = grid_settings(step->settings)->reach;
    Neighbourhood around = {.own = step->potential + (size_t)row * step->potential_stride};
    for (int other = row - reach; other <= row + reach; other++)
        if (down.wraps || (other >= 0 && other < down.count))
            around.rows[other - row + reach] =
                step->potential + (size_t)cells_within(down, other) * step->potential_stride;
    return around;
}

/* Σ weight·(the neighbour's potential - the cell's own). Summing differences, not values, leaves level water
 * exactly level. A neighbour beyond a wall counts for nothing, so waves reflect. */
LANES_INLINE Floats laplacian(const GridStep *step, const Neighbourhood *around, int column, int reach,
                              bool near_wall)
{
    Floats own = lanes_load(around->own + column), total = {0};
    Ints columns = lanes_count_from(column);
#pragma GCC unroll 5
    for (int j = -reach; j <= reach; j++) {
        if (!around->rows[j + reach]) continue;
        const float *potential = around->rows[j + reach] + column, *weights = step->weights[j < 0 ? -j : j];
        Floats sum = weights[0] * (lanes_load(potential) - own);
#pragma GCC unroll 2
        for (int i = 1; i <= reach; i++) {
            Floats left = lanes_load(potential - i) - own, right = lanes_load(potential + i) - own;
            if (near_wall) {
                left = lanes_keep(columns >= i, left);
                right = lanes_keep(columns < step->settings->columns - i, right);
            }
            sum += weights[i] * (left + right);
        }
        total += sum;
    }
    return total;
}

LANES_INLINE float row_advance(const GridStep *step, int row, int reach)
{
    const Water *settings = step->settings;
    Neighbourhood around = neighbourhood_of(step, row);
    int columns = settings->columns;
    bool walled = !cells_along_x(settings).wraps;
    float tension = (float)grid_settings(settings)->tension,
          damping = (float)grid_settings(settings)->damping, seconds = step->seconds;
    float *heights = step->height + (size_t)row * (size_t)columns;
    float *velocities = step->velocity + (size_t)row * (size_t)columns;
    Floats peaks = {0};
    for (int i = 0; i < columns; i += LANES) {
        Floats acceleration = walled && (i < reach || i + LANES + reach > columns)
                                  ? laplacian(step, &around, i, reach, true)
                                  : laplacian(step, &around, i, reach, false);
        Floats height = row_load(heights, i, columns), velocity = row_load(velocities, i, columns);
        velocity += (acceleration - tension * height - damping * velocity) * seconds;
        height += velocity * seconds;
        Ints moving = ~((lanes_abs(height) < TINY) & (lanes_abs(velocity) < TINY));
        height = lanes_keep(moving, height);
        row_store(heights, i, columns, height);
        row_store(velocities, i, columns, lanes_keep(moving, velocity));
        peaks = peaks_raise(peaks, lanes_in_row(i, columns), height);
    }
    return peaks_highest(peaks);
}

float KERNEL(grid_advance_row)(const void *context, int row)
{
    const GridStep own = *(const GridStep *)context; /* a copy, which the stores cannot alias */
    int reach = grid_settings(own.settings)->reach;
    return reach == DEFAULT_REACH ? row_advance(&own, row, DEFAULT_REACH) : row_advance(&own, row, reach);
}
