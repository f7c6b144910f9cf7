#include "water/liquid/solids/cut_cell.h"

#include "base/math/maths.h"

/* Points this near a solid count as in it, so that a side that lies on a face closes it despite rounding. */
#define TOUCHING 2e-3f
/* The sine of the largest angle between a flush face and the solid's side. */
#define FLUSH_SINE 0.31f

static bool is_inside(float distance) { return distance <= TOUCHING; }

static float share_inside(float a, float b)
{
    if (is_inside(a) == is_inside(b)) return is_inside(a) ? 1 : 0;
    return max_float(-min_float(a, b), 0) / fabsf(a - b);
}

/* Whether the solid parts the cell's rim into more than one opening, as a thin wall on a slant does. One
 * pressure cannot stand for both sides, and would let liquid flow through. */
static bool is_split(const float d[3][3])
{
    const float rim[] = {d[0][0], d[0][1], d[0][2], d[1][2], d[2][2], d[2][1], d[2][0], d[1][0], d[0][0]};
    int crossings = 0;
    for (int i = 0; i < 8; i++)
        crossings += is_inside(rim[i]) != is_inside(rim[i + 1]);
    return crossings > 2 && is_inside(d[1][1]);
}

CellCut cut_cell(const CellDistances *distances)
{
    const float(*d)[3] = distances->at;
    const float faces[SIDE_COUNT][3] = {{d[0][0], d[1][0], d[2][0]},
                                        {d[0][2], d[1][2], d[2][2]},
                                        {d[0][0], d[0][1], d[0][2]},
                                        {d[2][0], d[2][1], d[2][2]}};
    CellCut cut = {0};
    bool split = is_split(d);
    for (int side = 0; side < SIDE_COUNT; side++) {
        const float *face = faces[side];
        float cover = (share_inside(face[0], face[1]) + share_inside(face[1], face[2])) / 2;
        cut.cover[side] = split || cover > 1 - MIN_OPENING ? 1 : cover;
        cut.flush[side] = cut.cover[side] == 1 && fabsf(face[0] - face[2]) < FLUSH_SINE;
    }
    /* Each point stands for a square half a cell wide. */
    static const float TENT[3] = {0.25f, 0.5f, 0.25f};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            cut.solid += TENT[row] * TENT[column] * clamp_float(0.5f - 2 * d[row][column], 0, 1);
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 2; column++) {
            float sum = d[row][column] + d[row][column + 1] + d[row + 1][column] + d[row + 1][column + 1];
            cut.area += clamp_float(0.5f - sum / 2, 0, 1) / 4;
        }
    return cut;
}
