/* Finds the air that a liquid encloses. */
#include "render/liquid/lanes_lattice.h"
#include "render/liquid/stages.h"

/* Between these shares of liquid round it, a node comes to be a bank that can enclose air. */
static const float THIN_BANK = 0.52f, THICK_BANK = 0.86f;
static const float WIDEST_POCKET = 250; /* pixels of the scene between its banks */
static const float POCKET_SIGMA = 2;    /* nodes */

/* Returns whether the row has any. */
static bool find_banks(const float *surround, int columns, float *bank)
{
    Ints any = {0};
    for (int i = 0; i < columns; i += LANES) {
        Floats own = smoothstep_each(THIN_BANK, THICK_BANK, lanes_load(surround + i));
        lanes_store(bank + i, own);
        any |= own > 0.0f;
    }
    return lanes_any(any);
}

/* Each bank's hold on its row dwindles with distance, and ends at a wall. Air is enclosed where the holds
 * from left and right add up to more than 1, so a crater is tinted and the air over a wave or by a stream is
 * not. */
void KERNEL(pockets_find)(const Workshop *shop, const float *surround, float *pocket)
{
    const Lattice *lattice = &shop->lattice;
    int columns = lattice->columns;
    float loss = shop->node_pixels / WIDEST_POCKET, *bank = shop->scratch[1], *from_right = bank + columns;
    for (int first = 0; first < lattice_size(lattice); first += columns) {
        if (!find_banks(surround + first, columns, bank)) continue;
        const float *walls = shop->obstacles.walls + first;
        float *row = pocket + first, left = 0, right = 0;
        for (int i = 0, j = columns - 1; i < columns; i++, j--) {
            row[i] = left = walls[i] > 0 ? max_float(left - loss, bank[i]) : 0;
            from_right[j] = right = walls[j] > 0 ? max_float(right - loss, bank[j]) : 0;
        }
        for (int i = 0; i < columns; i += LANES) {
            Floats enclosed = 1.25f * (lanes_load(row + i) + lanes_load(from_right + i) - 1.0f);
            lanes_store(row + i, lanes_min(lanes_max(enclosed, lanes_load(bank + i)), splat(1)));
        }
    }
    workshop_blur(shop, POCKET_SIGMA, pocket);
    obstacles_extend(&shop->obstacles, lattice, 0, pocket);
}
