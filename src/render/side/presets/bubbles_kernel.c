/* The bubbles in acid and jello. */
#include "render/core/lanes_tile.h"
#include "render/side/presets/lanes_preset.h"

enum { BUBBLE_ROWS = 32 }; /* after which a column of bubbles repeats */

/* The cell of the lattice that the last row lay in. Lengths are in cells. */
typedef struct {
    Ints column, row;
    Floats start, risen; /* of its column */
    Ints has_bubble;
    Floats size, right, sway, down;
} Cell;

LANES_INLINE void enter_column(Cell *cell, Ints column, float rise, uint32_t seed)
{
    Words bits = lanes_hash(column, splat_int(-1), seed);
    Floats laps = lanes_to_floats((Ints)(bits >> 30)) + 3.0f;
    cell->column = column;
    cell->row = splat_int(-1);
    cell->start = lanes_hash_slice(bits, 0);
    cell->risen = lanes_fraction(laps * rise) * (float)BUBBLE_ROWS;
}

LANES_INLINE void enter_row(Cell *cell, Ints row, float density, float rise, uint32_t seed)
{
    Words bits = lanes_hash(cell->column, row, seed);
    cell->row = row;
    cell->has_bubble = lanes_hash_slice(bits, 0) < density;
    cell->size = lanes_hash_slice(bits, 1);
    cell->right = lanes_hash_slice(bits, 2) * 0.36f;
    cell->sway = lanes_sin_turns(cell->size * 17.0f + lanes_fraction(rise * 64.0f + cell->size)) * 0.07f;
    cell->down = lanes_fraction(cell->size * 31.0f) * 0.4f;
}

void KERNEL(find_bubbles)(const Column *column, const Floats *across, float size, float density, float rise,
                          uint32_t seed, Floats *brightness)
{
    const SideFrame *frame = column->frame;
    int count = count_across(column, size);
    float cell_width = column->width / (float)count, shrinking = 0.5f / column->height;
    seed += frame->seed;
    Cell cell = {.column = splat_int(-1)};
    for (int i = 0; i < column->rows; i++) {
        brightness[i] = splat(0);
        LatticeSpan u = lattice_span(across[i] * (float)count, count);
        if (lanes_any(u.before != cell.column)) enter_column(&cell, u.before, rise, seed);
        LatticeSpan v = lattice_span(column->down[i] * (1 / size) + cell.start + cell.risen, BUBBLE_ROWS);
        if (lanes_any(v.before != cell.row)) enter_row(&cell, v.before, density, rise, seed);
        if (!lanes_any(cell.has_bubble)) continue;

        Floats radius =
            (0.07f + 0.13f * cell.size * cell.size) * size * (1.0f - column->depth[i] * shrinking);
        Floats x = (u.fraction - 0.32f - cell.right + cell.sway) * cell_width;
        Floats y = (v.fraction - 0.3f - cell.down) * size, reach = lanes_sqrt(x * x + y * y);
        Floats coverage =
            lanes_keep(cell.has_bubble, edge_coverage((radius - reach) * frame->pixel, frame->antialias));
        if (!lanes_any(coverage > 0.0f)) continue;
        Floats ring = lanes_square(reach / radius);
        Floats glint = lanes_saturate(
            1.3f - 9.0f * (lanes_square(x / radius + 0.35f) + lanes_square(y / radius + 0.4f)));
        brightness[i] = coverage * lanes_saturate(0.14f + ring * ring * 0.7f + glint);
    }
}
