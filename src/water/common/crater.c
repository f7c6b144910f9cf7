#include "water/common/crater.h"

#include <stdlib.h>

/* The shape is (1 - q) e^-q, with q = r^2 / (2 spread^2): the Laplacian of a Gaussian. */
static const double WIDTH_PER_SPREAD = 2.8284271247461903;
static const double REACH = 5.5;            /* spreads, beyond which the rim is too low to matter */
static const double NARROWEST_SPREAD = 1.4; /* cells; a narrower crater makes square ripples */
static const double UNIT_WIDTH = 0.5;       /* metres, for a mass of 1 */
static const double DEEPEST = 0.9;          /* spreads, which is also about the steepest slope */
static const double ROUGHEST = 0.6;         /* of that: the hollow or mound in which nothing more digs */
static const double HALF_DEPTH_SPEED = 3;   /* m/s */

static const double MAX_DUG = 0.8;   /* of a cell's depth */
static const double HIGHEST_RIM = 2; /* times its usual height, where land or walls take part of it */

/* An impact whitens its crater, from the first of these speeds and fully at the second. */
static const float FOAMING_SPEED = 1, WHITE_SPEED = 5;
static const double FOAM_RADIUS = 0.9;       /* of the crater's width */
static const double WHITE_WIDTH = 0.4;       /* metres; a narrower crater traps less air */
static const double GENTLE_WHITENESS = 0.15; /* for falling spray */

static double width_of_mass(double mass) { return UNIT_WIDTH * portable_pow(mass, 1.0 / 3); }

double crater_width(const SplashImpulse *impulse)
{
    return impulse->width > 0 ? impulse->width : width_of_mass(impulse->mass);
}

double crater_mass(double width)
{
    double units = width / UNIT_WIDTH;
    return units * units * units;
}

FoamSource crater_foam(const SplashImpulse *impulse)
{
    double width = crater_width(impulse);
    double whiteness =
        smoothstep(FOAMING_SPEED, WHITE_SPEED, (float)min_double(fabs(impulse->speed), WHITE_SPEED));
    if (impulse->gentle) whiteness *= GENTLE_WHITENESS;
    return (FoamSource){impulse->x, impulse->y, FOAM_RADIUS * width,
                        whiteness * min_double(width / WHITE_WIDTH, 1)};
}

static CraterProfile profile_create(int cells, Arena *arena)
{
    CraterProfile profile = {.bell = ARENA_ARRAY(arena, double, cells)};
    profile.bowl = ARENA_ARRAY(arena, double, cells);
    return profile;
}

Crater crater_create(const Water *water, Arena *arena)
{
    Crater crater = {
        .water = water, .stride = (size_t)water->columns, .along_x = profile_create(water->columns, arena)};
    crater.along_y = profile_create(water->rows, arena);
    return crater;
}

/* `spread` is in cells. A crater wider than a wrapped water overlaps itself. */
static void profile_shape(CraterProfile *profile, CellAxis axis, double coordinate, double spread)
{
    double center = cells_coordinate(axis, coordinate), reach = REACH * min_double(spread, axis.count);
    int first = (int)ceil_count(center - reach), last = (int)floor_count(center + reach);
    if (!axis.wraps) {
        first = max_int(first, 0);
        last = min_int(last, axis.count - 1);
    }
    profile->first = cells_within(axis, first);
    profile->count = min_int(last - first + 1, axis.count);
    for (int i = 0; i < profile->count; i++)
        profile->bell[i] = profile->bowl[i] = 0;

    double bell_sum = 0, bowl_sum = 0;
    for (int cell = first; cell <= last; cell++) {
        double offset = (cell - center) / spread, q = offset * offset / 2;
        double bell = portable_exp(-q), bowl = (0.5 - q) * bell;
        profile->bell[(cell - first) % axis.count] += bell;
        profile->bowl[(cell - first) % axis.count] += bowl;
        bell_sum += bell;
        bowl_sum += bowl;
    }
    for (int i = 0; i < profile->count; i++)
        profile->bowl[i] -= profile->bell[i] * (bowl_sum / bell_sum);
}

static size_t profile_cell(const CraterProfile *profile, int index, int cells)
{
    int cell = profile->first + index;
    return (size_t)(cell < cells ? cell : cell - cells);
}

static size_t crater_row_start(const Crater *crater, int j)
{
    return profile_cell(&crater->along_y, j, crater->water->rows) * crater->stride;
}

static double crater_shape_at(const Crater *crater, int i, int j)
{
    const CraterProfile *x = &crater->along_x, *y = &crater->along_y;
    return x->bowl[i] * y->bell[j] + x->bell[i] * y->bowl[j];
}

static bool *crater_cut_off(const Crater *crater, const float *height)
{
    if (!crater->bed) return NULL;
    const CraterProfile *x = &crater->along_x, *y = &crater->along_y;
    Bathymetry water = {cells_along_x(crater->water), cells_along_y(crater->water), (ptrdiff_t)crater->stride,
                        height, crater->bed};
    return cut_off_cells(&water, (CellSpan){x->first, x->count}, (CellSpan){y->first, y->count},
                         crater->form.x, crater->form.y);
}

/* The depth of the crater of this shape that best fits the surface as it is. */
static double crater_present_depth(const Crater *crater, const float *height)
{
    double overlap = 0, norm = 0;
    bool *cut_off = crater_cut_off(crater, height);
    for (int j = 0; j < crater->along_y.count; j++) {
        size_t row = crater_row_start(crater, j);
        for (int i = 0; i < crater->along_x.count; i++) {
            size_t cell = row + profile_cell(&crater->along_x, i, crater->water->columns);
            if (crater->bed && height[cell] <= crater->bed[cell]) continue;
            if (cut_off && cut_off[j * crater->along_x.count + i]) continue;
            double shape = crater_shape_at(crater, i, j);
            overlap -= shape * height[cell];
            norm += shape * shape;
        }
    }
    free(cut_off);
    return norm > 0 ? overlap / norm : 0;
}

static void crater_announce(const Crater *crater)
{
    const CraterProfile *x = &crater->along_x, *y = &crater->along_y;
    if (crater->before_use)
        crater->before_use(crater->context, (CellSpan){x->first, x->count}, (CellSpan){y->first, y->count});
}

static void crater_set_form(Crater *crater, CraterForm form)
{
    crater->form = form;
    profile_shape(&crater->along_x, cells_along_x(crater->water), form.x, form.spread);
    profile_shape(&crater->along_y, cells_along_y(crater->water), form.y, form.spread);
    crater_announce(crater);
}

static CraterProfile profile_copy(CraterProfile profile)
{
    profile.bell = memory_copy(profile.bell, (size_t)profile.count, sizeof *profile.bell);
    profile.bowl = memory_copy(profile.bowl, (size_t)profile.count, sizeof *profile.bowl);
    return profile;
}

Crater crater_copy(const Crater *crater)
{
    Crater copy = *crater;
    copy.along_x = profile_copy(crater->along_x);
    copy.along_y = profile_copy(crater->along_y);
    return copy;
}

void crater_free_copy(Crater *copy)
{
    free(copy->along_x.bell);
    free(copy->along_x.bowl);
    free(copy->along_y.bell);
    free(copy->along_y.bowl);
}

void crater_add_again(Crater copy, double fraction, float *values)
{
    copy.form.depth *= fraction;
    crater_announce(&copy);
    crater_add(&copy, values);
}

void crater_shape(Crater *crater, const SplashImpulse *impulse, const float *height)
{
    const Water *water = crater->water;
    double width = crater_width(impulse);
    crater->form.depth = 0;
    if (!(width > 0)) return;

    /* A cell's mean is, very nearly, the centre value of a shape blurred by the cell's variance. */
    double spread = width / WIDTH_PER_SPREAD / water->cell_size;
    double resolved = max_double(spread, NARROWEST_SPREAD), variance = resolved * resolved;
    double blurred = variance + 1.0 / 12, kept = variance / blurred;
    crater_set_form(crater, (CraterForm){impulse->x, impulse->y, sqrt(blurred), 0});

    /* A mass spread over more than its own width digs as a slower one would. */
    double focus = min_double(width_of_mass(impulse->mass) / width, 1e6);
    double speed = impulse->speed * focus * focus;
    double deepest = copysign(DEEPEST * width / WIDTH_PER_SPREAD, speed) * kept * kept * spread / resolved;
    /* It digs less where a hollow or a mound already is, so that a jet or a downpour cannot
     * pile up slopes. */
    double room = clamp_double(1 - fabs(crater_present_depth(crater, height) / (ROUGHEST * deepest)), 0, 1);
    crater->form.depth = deepest * room * fabs(speed) / (fabs(speed) + HALF_DEPTH_SPEED);
}

typedef struct {
    double lowered, raised;
} CraterSides;

/* Sums how far it would lower and raise the cells, each within what its depth allows. Unless `scales` is
 * NULL it also moves them by those multiples, handing each cell's rounding error on to the next. */
static CraterSides crater_visit_cells(const Crater *crater, float *height, const bool *cut_off,
                                      const CraterSides *scales)
{
    CraterSides sums = {0};
    double owed = 0;
    for (int j = 0; j < crater->along_y.count; j++) {
        size_t row = crater_row_start(crater, j);
        for (int i = 0; i < crater->along_x.count; i++) {
            size_t cell = row + profile_cell(&crater->along_x, i, crater->water->columns);
            double room = MAX_DUG * (height[cell] - crater->bed[cell]);
            if (room <= 0 || (cut_off && cut_off[j * crater->along_x.count + i])) continue;
            double change = clamp_double(-crater->form.depth * crater_shape_at(crater, i, j), -room, room);
            sums.lowered += max_double(-change, 0);
            sums.raised += max_double(change, 0);
            if (!scales) continue;
            double wanted = height[cell] + owed + change * (change < 0 ? scales->lowered : scales->raised);
            height[cell] = max_float((float)wanted, crater->bed[cell]);
            owed = wanted - height[cell];
        }
    }
    return sums;
}

static void crater_add_over_bed(const Crater *crater, float *height)
{
    bool *cut_off = crater_cut_off(crater, height);
    CraterSides sums = crater_visit_cells(crater, height, cut_off, NULL);
    double moved = min_double(sums.lowered, HIGHEST_RIM * sums.raised);
    if (moved > 0)
        crater_visit_cells(crater, height, cut_off,
                           &(CraterSides){moved / sums.lowered, moved / sums.raised});
    free(cut_off);
}

void crater_add(const Crater *crater, float *values)
{
    if (crater->form.depth == 0) return;
    if (crater->bed) {
        crater_add_over_bed(crater, values);
        return;
    }
    for (int j = 0; j < crater->along_y.count; j++)
        KERNEL_PICK(crater_lower_row)(crater, j, values + crater_row_start(crater, j));
}
