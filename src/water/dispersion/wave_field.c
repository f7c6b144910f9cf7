#include "water/dispersion/wave_field.h"

#include <stdlib.h>
#include <string.h>

#include "water/common/rows.h"
#include "water/dispersion/basin.h"
#include "water/dispersion/domain_kernel.h"
#include "water/dispersion/patch.h"
#include "water/dispersion/spectral.h"

static const double STILL = 1e-7;          /* of a cell's width: lower waves are gone */
static const double NARROWEST_PATCH = 2.5; /* cells of radius; a narrower one makes square ripples */

typedef struct {
    WaveField field;
    WaveDomain domain;
    DomainMeasure measure;
    const float *bed; /* from the domain's first cell */
    /* The first step that has waves to move makes one of these. */
    const Spectral *spectral;
    const Basin *basin;
    Crater crater;
    Arena arena;
} Stepper;

/* Land that reaches an open edge goes on through the sponge. */
static float *bed_create(const WaveDomain *domain, Arena *arena)
{
    const Water *grid = domain->setup->grid;
    float *bed = domain_array(domain, arena);
    for (int j = 0; j < domain->y.count; j++) {
        const bool *land = domain->setup->land +
                           (ptrdiff_t)clamp_int(j - domain->y.before, 0, grid->rows - 1) * grid->columns;
        for (int i = 0; i < domain->x.count; i++)
            bed[j * domain->stride + i] =
                land[clamp_int(i - domain->x.before, 0, grid->columns - 1)] ? WALL_HEIGHT : -WALL_HEIGHT;
    }
    return bed;
}

WaveField *wave_field_create(const WaveFieldSetup *setup)
{
    Stepper *stepper = NEW(Stepper);
    Arena *arena = &stepper->arena;
    WaveField *field = &stepper->field;
    field->setup = *setup;
    stepper->domain = domain_create(&field->setup, arena);
    const WaveDomain *domain = &stepper->domain;
    ptrdiff_t corner = domain->y.before * domain->stride + domain->x.before;
    field->stride = domain->stride;
    field->height = domain->height + corner;
    field->potential = domain->potential + corner;
    field->potential_scale = setup->dispersion.gravity / domain->frequency;
    if (setup->land) {
        stepper->bed = bed_create(domain, arena);
        field->bed = stepper->bed + corner;
        field->setup.land = NULL; /* the caller may free it */
    }
    stepper->measure = (DomainMeasure){domain, .rises = domain_sums(domain, arena)};
    stepper->measure.squares = domain_sums(domain, arena);
    stepper->measure.activity = ARENA_ARRAY(arena, float, domain->y.count);
    stepper->crater = crater_create(setup->grid, arena);
    stepper->crater.stride = (size_t)field->stride;
    stepper->crater.bed = field->bed;
    return field;
}

void wave_field_free(WaveField *field)
{
    if (field) arena_free(&((Stepper *)field)->arena);
    free(field);
}

static void measure(Stepper *stepper, ThreadPool *threads)
{
    WaveField *field = &stepper->field;
    const WaveDomain *domain = &stepper->domain;
    field->peak = rows_max(domain->x.count, domain->y.count, KERNEL_PICK(domain_measure_row),
                           &stepper->measure, threads);
    float activity = 0;
    for (int row = 0; row < domain->y.count; row++)
        activity = max_float(activity, stepper->measure.activity[row]);
    if (!isfinite(activity)) field->peak = INFINITY;
    field->moving = activity > STILL * field->setup.grid->cell_size;
    if (field->moving) return;
    field->peak = 0;
    size_t bytes = (size_t)(domain->y.count * domain->stride) * sizeof(float);
    memset(domain->height, 0, bytes);
    memset(domain->potential, 0, bytes);
}

void wave_field_start(WaveField *field, const Map *height)
{
    const Water *grid = field->setup.grid;
    if (height->lowest == 0 && height->highest == 0) return;
    size_t cell = 0;
    for (int j = 0; j < grid->rows; j++)
        for (int i = 0; i < grid->columns; i++, cell++)
            if (!wave_field_is_land(field, i, j)) field->height[j * field->stride + i] = map_at(height, cell);
    measure((Stepper *)field, NULL);
}

const WaveDomain *wave_field_domain(const WaveField *field) { return &((const Stepper *)field)->domain; }

void wave_field_copy_waves(WaveField *field, const WaveField *source)
{
    if (!source->moving) return;
    const WaveDomain *to = wave_field_domain(field), *from = wave_field_domain(source);
    const float *bed = ((Stepper *)field)->bed;
    float scale = (float)(source->potential_scale / field->potential_scale);
    for (int j = 0; j < to->y.count; j++)
        for (ptrdiff_t cell = j * to->stride, end = cell + to->x.count; cell < end; cell++) {
            if (bed && bed[cell] > 0) continue;
            to->height[cell] = from->height[cell];
            to->potential[cell] = scale * from->potential[cell];
        }
    field->moving = true;
}

void wave_field_add_splash(WaveField *field, const SplashImpulse *impulse, double share)
{
    Crater *crater = &((Stepper *)field)->crater;
    crater_shape(crater, impulse, field->height);
    crater->form.depth *= share;
    crater_add(crater, field->height);
    field->moving |= crater->form.depth != 0;
}

void wave_field_add_pressure(WaveField *field, const PressureSource *source)
{
    double push = -((Stepper *)field)->domain.frequency * source->pressure_head * source->seconds;
    if (push == 0) return;
    patch_add(field, (Patch){source->x, source->y, source->radius, push, NARROWEST_PATCH, INFINITY},
              field->potential, field->stride);
    field->moving = true;
}

void wave_field_step(WaveField *field, ThreadPool *threads)
{
    Stepper *stepper = (Stepper *)field;
    const WaveDomain *domain = &stepper->domain;
    if (!field->moving) return;
    if (domain->x.sponge || domain->y.sponge)
        rows_for_each(domain->x.count, domain->y.count, KERNEL_PICK(domain_absorb_row), domain, threads);
    if (stepper->bed) {
        if (!stepper->basin) stepper->basin = basin_create(domain, stepper->bed, &stepper->arena);
        basin_step(stepper->basin, threads);
    } else {
        if (!stepper->spectral) stepper->spectral = spectral_create(domain, &stepper->arena);
        spectral_step(stepper->spectral, threads);
    }
    measure(stepper, threads);
}

WaveTotals wave_field_totals(const WaveField *field)
{
    const Stepper *stepper = (const Stepper *)field;
    const WaveDomain *domain = &stepper->domain;
    if (!field->moving) return (WaveTotals){0};
    double area = field->setup.grid->cell_size * field->setup.grid->cell_size;
    double squares = domain_total(domain, stepper->measure.squares) + domain_total(domain, domain->kinetic);
    return (WaveTotals){domain_total(domain, stepper->measure.rises) * area,
                        field->setup.dispersion.gravity / 2 * squares * area};
}
