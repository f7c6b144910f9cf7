#include "sim/playback/loop_warnings.h"

#include <inttypes.h>
#include <stdlib.h>

#include "scene/initial.h"
#include "scene/timing.h"
#include "water/model.h"

static const double KEPT_ENERGY = 0.8; /* speeds and heights are then within a tenth of what they were */
static const double KEPT_VOLUME = 0.5;
static const double MAX_DRIFT = 0.1; /* of the water's longer side */

LoopStart loop_start_record(const Snapshot *snapshot)
{
    LoopStart start = {NEW_ARRAY(double, snapshot->surface_count), NEW_ARRAY(double, snapshot->surface_count),
                       NEW_ARRAY(Vector, snapshot->body_count)};
    for (int i = 0; i < snapshot->surface_count; i++) {
        start.energies[i] = snapshot->surfaces[i].energy;
        start.volumes[i] = snapshot->surfaces[i].volume;
    }
    for (int i = 0; i < snapshot->body_count; i++)
        start.positions[i] = snapshot->bodies[i].position;
    return start;
}

void loop_start_free(LoopStart *start)
{
    free(start->energies);
    free(start->volumes);
    free(start->positions);
}

static void warn_if_drained(const Water *water, double seconds, double before, double after,
                            Diagnostics *diagnostics)
{
    if (map_is_zero(&water->initial.height) && !water_starts_flowing(water)) return;
    if (water_is_driven(water) || before <= 0 || after >= KEPT_ENERGY * before) return;
    diagnostics_add(diagnostics, SEVERITY_WARNING, (TextLocation){0},
                    "loop: settling it runs %g s before frame 0, which drains the initial flow and waves "
                    "of \"%s\" to %.0f%% of their size; %slower its %s, or turn loop off",
                    seconds, water->name, 100 * sqrt(max_double(after, 0) / before),
                    water_starts_flowing(water) ? "give it a \"current\", " : "", water->model->damping_keys);
}

static void warn_if_emptied(const Water *water, double seconds, double before, double after,
                            Diagnostics *diagnostics)
{
    if (!water_is_particles(water) || after >= KEPT_VOLUME * before) return;
    diagnostics_add(
        diagnostics, SEVERITY_WARNING, (TextLocation){0},
        "loop: settling it runs %g s before frame 0, which leaves \"%s\" with %.0f%% of its volume; "
        "add a source to replace what leaves, or turn loop off",
        seconds, water->name, 100 * after / before);
}

static void warn_if_drifted(const World *world, int index, double seconds, Vector moved,
                            Diagnostics *diagnostics)
{
    const BodyMotion *body = &world->bodies.items[index];
    if (!body->afloat || body->water == NO_INDEX) return;
    Rect rect = world->scene->water.items[body->water].rect;
    bool is_3d = scene_is_3d(world->scene);
    double distance = vector_length((Vector){moved.x, is_3d ? moved.y : 0, 0});
    if (distance <= max_double(body->size.x, MAX_DRIFT * max_double(rect.width, is_3d ? rect.height : 0)))
        return;
    diagnostics_add(diagnostics, SEVERITY_WARNING, (TextLocation){0},
                    "loop: settling it runs %g s before frame 0, in which bodies.%d floats %.3g %s from "
                    "its position; give it a path to hold it there",
                    seconds, index, distance, is_3d ? "m" : "units");
}

void loop_warn_of_changes(const World *world, const LoopStart *start, const Snapshot *settled,
                          Diagnostics *diagnostics)
{
    enum { MAX_WARNINGS = 20 };
    const Scene *scene = world->scene;
    double seconds = (double)ticks_elapsed(&world->clock) / scene->tick_rate;
    size_t enough = diagnostics->count + MAX_WARNINGS;
    for (int i = 0; i < settled->surface_count && diagnostics->count < enough; i++) {
        warn_if_emptied(&scene->water.items[i], seconds, start->volumes[i], settled->surfaces[i].volume,
                        diagnostics);
        warn_if_drained(&scene->water.items[i], seconds, start->energies[i], settled->surfaces[i].energy,
                        diagnostics);
    }
    for (int i = 0; i < settled->body_count && diagnostics->count < enough; i++)
        warn_if_drifted(world, i, seconds, vector_subtract(settled->bodies[i].position, start->positions[i]),
                        diagnostics);
}

void loop_warn_of_waves(int64_t periods, double remainder, Diagnostics *diagnostics)
{
    diagnostics_add(diagnostics, SEVERITY_WARNING, (TextLocation){0},
                    "loop: the water has not settled after %" PRId64
                    " periods, so a remainder of %.4g ticks' change is blended away in each; more "
                    "damping, friction or warmup lowers it",
                    periods, remainder);
}

void loop_warn_of_energy(int64_t periods, double before, double after, Diagnostics *diagnostics)
{
    diagnostics_add(diagnostics, SEVERITY_WARNING, (TextLocation){0},
                    "loop: the water has not settled after %" PRId64
                    " periods: its energy goes from %.3g to %.3g in each, and is blended back; to "
                    "keep its speed set \"current\": [x, y]",
                    periods, before, after);
}

void loop_warn_of_particles(int64_t periods, size_t gained, Diagnostics *diagnostics)
{
    diagnostics_add(diagnostics, SEVERITY_WARNING, (TextLocation){0},
                    "loop: the particles have not settled after %" PRId64
                    " periods: each adds %zu, which vanish where the loop repeats; lower the "
                    "emitters' life, or let the particles fall into water",
                    periods, gained);
}
