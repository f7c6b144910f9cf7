#include "job/sim/dump.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "image/npy/npy_write.h"
#include "output/frame_name.h"
#include "output/write.h"
#include "scene/liquids.h"
#include "scene/timing.h"

static const char *const QUANTITY_NAMES[QUANTITY_COUNT] = {"height", "depth",     "flow_x", "flow_y", "foam",
                                                           "liquid", "particles", "bodies", "poses"};

static bool water_has(const Water *water, Quantity quantity)
{
    if (water_is_particles(water)) return quantity == QUANTITY_LIQUID;
    if (quantity == QUANTITY_HEIGHT || quantity == QUANTITY_LIQUID) return quantity == QUANTITY_HEIGHT;
    return quantity == QUANTITY_DEPTH ? water_is_height_field(water) : water_has_flow(water);
}

static Status require_quantity(const Scene *scene, Quantity quantity, Diagnostics *diagnostics)
{
    if (quantity >= QUANTITY_PARTICLES) return STATUS_OK;
    for (int i = 0; i < scene->water.count; i++)
        if (water_has(&scene->water.items[i], quantity)) return STATUS_OK;
    const char *owners = quantity == QUANTITY_HEIGHT ? (scene_has_liquid(scene) ? "--dump liquid" : "a water")
                         : quantity == QUANTITY_LIQUID ? "a water whose model is \"liquid\""
                         : quantity == QUANTITY_DEPTH  ? "flat water"
                                                       : "a shallow or pipes pool";
    diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                     "--dump: no water here has \"%s\"; leave it out, or use %s", QUANTITY_NAMES[quantity],
                     owners);
    return STATUS_BAD_INPUT;
}

static Status choose_quantity(const Scene *scene, const char *name, DumpChoice *choice,
                              Diagnostics *diagnostics)
{
    for (int i = 0; i < QUANTITY_COUNT; i++)
        if (strcmp(name, QUANTITY_NAMES[i]) == 0) {
            choice->quantities[i] = true;
            return require_quantity(scene, (Quantity)i, diagnostics);
        }
    Text names = {0};
    for (int i = 0; i < QUANTITY_COUNT; i++)
        text_printf(&names, "%s, ", QUANTITY_NAMES[i]);
    diagnostics_fail(diagnostics, STATUS_BAD_INPUT, "--dump: unknown quantity \"%s\"; use %sor frame numbers",
                     name, text_string(&names));
    text_free(&names);
    return STATUS_BAD_INPUT;
}

static bool has_rigid_body(const Scene *scene)
{
    for (int i = 0; i < scene->bodies.count; i++)
        if (scene->bodies.items[i].rigid) return true;
    return false;
}

Status dump_choose(const Scene *scene, const char *list, const char *frames, DumpChoice *choice,
                   Diagnostics *diagnostics)
{
    *choice = (DumpChoice){0};
    char *copy = memory_copy_string(list), *rest = copy;
    Text own_frames = {0};
    bool named = false;
    Status status = STATUS_OK;
    for (char *item; status == STATUS_OK && (item = strsep(&rest, ","));) {
        if (!*item || isalpha((unsigned char)*item)) {
            named = true;
            status = choose_quantity(scene, item, choice, diagnostics);
        } else {
            text_printf(&own_frames, "%s%s", own_frames.length ? "," : "", item);
        }
    }
    for (int i = 0; !named && i < QUANTITY_COUNT; i++)
        choice->quantities[i] = i != QUANTITY_POSES || has_rigid_body(scene);
    if (status == STATUS_OK)
        status = frame_set_parse(own_frames.length ? own_frames.bytes : frames, scene_frame_count(scene),
                                 "--dump", &choice->frames, diagnostics);
    text_free(&own_frames);
    free(copy);
    return status;
}

/* `water` is NULL for particles, bodies and poses. For the caller to free(). */
static char *file_name(const Scene *scene, const Water *water, Quantity quantity, int frame)
{
    return string_format("%s%s%s_%0*d.npy", water ? water->name : "", water ? "." : "",
                         QUANTITY_NAMES[quantity], frame_number_width(scene_frame_count(scene)), frame);
}

static void list_quantity(const Scene *scene, const DumpChoice *choice, const Water *water, Quantity quantity,
                          const char *folder, JobFiles *files)
{
    for (int frame = 0; choice->quantities[quantity] && frame < choice->frames.total; frame++) {
        if (!frame_set_holds(&choice->frames, frame)) continue;
        char *name = file_name(scene, water, quantity, frame);
        job_files_write(files, folder, name, FILE_DUMP);
        free(name);
    }
}

void dump_list_files(const Scene *scene, const DumpChoice *choice, const char *folder, JobFiles *files)
{
    for (int i = 0; i < scene->water.count; i++)
        for (Quantity quantity = QUANTITY_HEIGHT; quantity < QUANTITY_PARTICLES; quantity++)
            if (water_has(&scene->water.items[i], quantity))
                list_quantity(scene, choice, &scene->water.items[i], quantity, folder, files);
    for (Quantity quantity = QUANTITY_PARTICLES; quantity < QUANTITY_COUNT; quantity++)
        list_quantity(scene, choice, NULL, quantity, folder, files);
}

typedef struct {
    const Scene *scene;
    int frame;
    const char *folder;
    size_t axes; /* of a position */
    Status status;
    Diagnostics *diagnostics;
} Dump;

static void write_array(Dump *dump, const Water *water, Quantity quantity, const float *values,
                        const size_t *shape, int dimensions)
{
    if (dump->status != STATUS_OK) return;
    Text file = {0};
    npy_encode(values, shape, dimensions, &file);
    char *name = file_name(dump->scene, water, quantity, dump->frame);
    dump->status = output_write_file(dump->folder, name, &file, dump->diagnostics);
    free(name);
    text_free(&file);
}

static void write_field(Dump *dump, const Water *water, const Surface *surface, Quantity quantity,
                        const float *values)
{
    size_t shape[] = {(size_t)surface->rows, (size_t)surface->columns};
    int dimensions = !water_is_height_field(water) ? 1 : 2;
    write_array(dump, water, quantity, values, shape + 2 - dimensions, dimensions);
}

/* For a water that keeps no depths of its own. */
static float *grid_depths(const Water *water, const Surface *surface)
{
    size_t count = (size_t)surface->columns * (size_t)surface->rows;
    float *depths = NEW_ARRAY(float, count);
    for (size_t i = 0; i < count; i++)
        depths[i] = (float)max_double(water->level + surface->height[i] - map_at(&water->bed, i), 0);
    return depths;
}

static void write_water(Dump *dump, const DumpChoice *choice, const Water *water, const Surface *surface)
{
    float *depths = water_is_height_field(water) && !surface->depth && choice->quantities[QUANTITY_DEPTH]
                        ? grid_depths(water, surface)
                        : NULL;
    const float *fields[] = {surface->height, depths ? depths : surface->depth, surface->flow_x,
                             surface->flow_y, surface->foam};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (choice->quantities[i] && water_has(water, (Quantity)i))
            write_field(dump, water, surface, (Quantity)i, fields[i]);
    free(depths);
}

/* A liquid's, or with no `water` the droplets. */
static void write_particles(Dump *dump, const Water *water, const Particles *particles)
{
    const float *positions[] = {particles->x, particles->y, particles->z};
    const float *velocities[] = {particles->velocity_x, particles->velocity_y, particles->velocity_z};
    const double origin[] = {dump->scene->origin.x, dump->scene->origin.y, dump->scene->origin.z};
    size_t axes = dump->axes, shape[] = {particles->count, 2 * axes};
    float *table = NEW_ARRAY(float, shape[0] * shape[1]);
    for (size_t i = 0; i < particles->count; i++)
        for (size_t axis = 0; axis < axes; axis++) {
            table[i * shape[1] + axis] = (float)(origin[axis] + positions[axis][i]);
            table[i * shape[1] + axes + axis] = velocities[axis][i];
        }
    write_array(dump, water, water ? QUANTITY_LIQUID : QUANTITY_PARTICLES, table, shape, 2);
    free(table);
}

static float *append_vector(float *cell, Vector vector, size_t axes)
{
    *cell++ = (float)vector.x;
    *cell++ = (float)vector.y;
    if (axes == 3) *cell++ = (float)vector.z;
    return cell;
}

static void write_bodies(Dump *dump, const Snapshot *snapshot)
{
    size_t shape[] = {(size_t)snapshot->body_count, 2 * dump->axes};
    float *table = NEW_ARRAY(float, shape[0] * shape[1]), *cell = table;
    for (int i = 0; i < snapshot->body_count; i++) {
        cell = append_vector(cell, vector_add(dump->scene->origin, snapshot->bodies[i].position), dump->axes);
        cell = append_vector(cell, snapshot->bodies[i].velocity, dump->axes);
    }
    write_array(dump, NULL, QUANTITY_BODIES, table, shape, 2);
    free(table);
}

/* In degrees, or in 3D as a quaternion with w first. */
static void write_poses(Dump *dump, const Snapshot *snapshot)
{
    size_t shape[] = {(size_t)snapshot->body_count, dump->axes == 2 ? 1 : 4};
    float *table = NEW_ARRAY(float, shape[0] * shape[1]);
    for (size_t i = 0; i < shape[0]; i++) {
        Quaternion q = snapshot->bodies[i].orientation;
        table[i * shape[1]] = (float)(dump->axes == 2 ? 360 * snapshot->bodies[i].angle : q.w);
        if (dump->axes == 3) append_vector(table + i * shape[1] + 1, (Vector){q.x, q.y, q.z}, 3);
    }
    write_array(dump, NULL, QUANTITY_POSES, table, shape, 2);
    free(table);
}

Status dump_write(const Scene *scene, const DumpChoice *choice, const Snapshot *snapshot, int frame,
                  const char *folder, Diagnostics *diagnostics)
{
    Dump dump = {scene, frame, folder, scene->camera.view == VIEW_SIDE ? 2 : 3, STATUS_OK, diagnostics};
    for (int i = 0; i < snapshot->surface_count; i++) {
        const Water *water = &scene->water.items[i];
        write_water(&dump, choice, water, &snapshot->surfaces[i]);
        if (choice->quantities[QUANTITY_LIQUID] && water_has(water, QUANTITY_LIQUID))
            write_particles(&dump, water, &snapshot->surfaces[i].particles);
    }
    if (choice->quantities[QUANTITY_PARTICLES]) write_particles(&dump, NULL, &snapshot->particles);
    if (choice->quantities[QUANTITY_BODIES]) write_bodies(&dump, snapshot);
    if (choice->quantities[QUANTITY_POSES]) write_poses(&dump, snapshot);
    return dump.status;
}
