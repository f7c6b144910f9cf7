#include "render/liquid/liquid_field.h"

#include <string.h>

#include "render/liquid/stages.h"

/* In pixels of the scene. */
static const float SHALLOWEST_BOTTOM = 60;
/* Nodes that the lattice has round the particles, at least and at most. */
enum { MIN_MARGIN = 12, GREATEST_MARGIN = 128 };

static Bounds particle_bounds(const Particles *particles)
{
    Bounds bounds = NO_BOUNDS;
    for (size_t i = 0; i < particles->count; i++)
        bounds = bounds_union(bounds,
                              (Bounds){particles->x[i], particles->y[i], particles->x[i], particles->y[i]});
    return bounds;
}

/* The nodes lie where a fill puts its particles. Liquid that flies over the rect is drawn up to the rect's
 * height above it, and only while it may be in the picture. */
static bool lattice_for(const Water *water, const Surface *surface, const Viewport *view, double margin,
                        Lattice *lattice)
{
    Rect rect = water->rect;
    Bounds held = particle_bounds(&surface->particles);
    if (surface->other) held = bounds_union(held, particle_bounds(&surface->other->particles));
    if (!(held.left <= held.right)) return false;
    double step = water->cell_size / 2;
    int spare = floor_within(margin / step, MIN_MARGIN, GREATEST_MARGIN);
    int columns = 2 * water->columns, rows = 2 * water->rows;
    int highest = floor_within((view->top - rect.y) / step, -rows, 0);
    int left = floor_within((held.left - rect.x) / step, 0, columns) - spare,
        right = floor_within((held.right - rect.x) / step, 0, columns) + spare,
        top = floor_within((held.top - rect.y) / step, highest, rows) - spare,
        bottom = floor_within((held.bottom - rect.y) / step, highest, rows) + spare;
    *lattice = (Lattice){divide_up(right - left + 1, WIDE_LANES) * WIDE_LANES, bottom - top + 1,
                         rect.x + (left + 0.5) * step, rect.y + (top + 0.5) * step, step};
    return true;
}

static const float SURROUND_SIGMA = 20; /* pixels of the scene */

/* The share of liquid in a wide space round each node. */
static float *find_surround(const Workshop *shop, const LiquidField *field)
{
    float *surround = shop->scratch[2], per_reach = 1 / field->reach;
    for (int node = 0; node < lattice_size(&shop->lattice); node++)
        surround[node] = clamp_float(field->distance[node] * per_reach + 0.5f, 0, 1);
    workshop_blur(shop, SURROUND_SIGMA / shop->node_pixels, surround);
    return surround;
}

static const float CLOUD_SIGMA = 4, FLOW_SIGMA = 2; /* nodes */

static void find_froth(const Workshop *shop, const Density *runs, int run_count, bool is_lit,
                       LiquidField *field, Arena *arena)
{
    if (!runs[0].surface->whitewater.count && !runs[run_count - 1].surface->whitewater.count) return;
    field->foam = lattice_field(&shop->lattice, arena);
    field->cloud = lattice_field(&shop->lattice, arena);
    if (is_lit) field->mist = lattice_field(&shop->lattice, arena);
    for (const Density *run = runs; run < runs + run_count; run++)
        KERNEL_PICK(froth_add)
    (shop, run->surface, run->weight, field->foam, field->cloud, is_lit ? field->mist : shop->scratch[1]);
    workshop_blur(shop, CLOUD_SIGMA, field->cloud);
    obstacles_extend(&shop->obstacles, &shop->lattice, 0, field->cloud);
    if (is_lit) mist_find(shop, field->mist);
}

static const float THIN_FROTH = 0.25f; /* the share that shows in the thinnest stream */

/* A thin stream keeps most of its own colour, or it would vanish against a pale sky. */
static void thin_froth(const Workshop *shop, const float *surround, LiquidField *field)
{
    for (int node = 0; node < lattice_size(&shop->lattice); node++) {
        if (field->foam[node] <= 0 || shop->obstacles.room[node] <= 0) continue;
        field->foam[node] *= mix_float(THIN_FROTH, 1, smoothstep(0.15f, 0.45f, surround[node]));
    }
}

/* The mean of the particles' velocities round each node. */
static void find_flow(const Workshop *shop, const Density *runs, int run_count, float *flows[2], Arena *arena)
{
    const Lattice *lattice = &shop->lattice;
    float *mass = shop->scratch[1];
    memset(mass, 0, (size_t)lattice_size(lattice) * sizeof *mass);
    for (const Density *run = runs; run < runs + run_count; run++)
        particles_deposit(lattice, &run->surface->particles, NULL, run->weight, mass);
    workshop_blur(shop, FLOW_SIGMA, mass);
    for (int axis = 0; axis < 2; axis++) {
        float *flow = flows[axis] = lattice_field(lattice, arena);
        for (const Density *run = runs; run < runs + run_count; run++) {
            const Particles *particles = &run->surface->particles;
            particles_deposit(lattice, particles, axis ? particles->velocity_y : particles->velocity_x,
                              run->weight, flow);
        }
        workshop_blur(shop, FLOW_SIGMA, flow);
        for (int node = 0; node < lattice_size(lattice); node++)
            flow[node] /= max_float(mass[node], 1e-6f);
        obstacles_extend(&shop->obstacles, lattice, 0, flow);
    }
}

static const float MELTING_SPEED = 45; /* pixels of the scene a second */
static const float MOLTEN_DEPTH =
    8.5f; /* pixels of the scene: at this depth the crust is soft, and still glows */

/* Lava's crust cannot follow the flow, so it melts where that is fast, as it does near the surface. */
static void melt_by_flow(const Workshop *shop, float pixels_per_unit, float *const flow[2], float *depth)
{
    float per_square = pixels_per_unit * pixels_per_unit / (MELTING_SPEED * MELTING_SPEED);
    for (int node = 0; node < lattice_size(&shop->lattice); node++)
        if (depth[node] > MOLTEN_DEPTH)
            depth[node] =
                MOLTEN_DEPTH +
                (depth[node] - MOLTEN_DEPTH) /
                    (1 + (flow[0][node] * flow[0][node] + flow[1][node] * flow[1][node]) * per_square);
}

/* It must hold still, so it comes from the scene: the tallest fill, or more if liquid is poured in. */
static float full_depth_of(const Scene *scene, const Water *water)
{
    double half = water->rect.height / 2, depth = scene->sources.count || !water->fill.count ? 0.7 * half : 0;
    for (int i = 0; i < water->fill.count; i++)
        depth = max_double(depth, water->fill.items[i].bounds.height);
    return max_float((float)(min_double(depth, 1.5 * half) * scene->pixels_per_unit), SHALLOWEST_BOTTOM);
}

static Bounds bounds_of(const Water *water, const Lattice *lattice, const Viewport *view)
{
    Bounds rect = viewport_bounds(view, water->rect);
    if (water->edges[SIDE_TOP] != EDGE_WALL) rect.top = viewport_y(view, lattice->top + lattice->step);
    return rect;
}

static Bounds lattice_bounds(const Lattice *lattice, const Viewport *view)
{
    return viewport_bounds(view, (Rect){lattice->left, lattice->top, lattice->columns * lattice->step,
                                        lattice->rows * lattice->step});
}

bool liquid_field_create(const Scene *scene, int index, const RenderRequest *request, bool has_halo,
                         LiquidField *field, Arena *arena)
{
    const Water *water = &scene->water.items[index];
    const Surface *surface = &request->snapshot->surfaces[index];
    Workshop shop = {.node_pixels = (float)(water->cell_size / 2 * scene->pixels_per_unit)};
    double margin = (has_halo ? 3 * HALO_SIGMA : DISTANCE_LIMIT) / scene->pixels_per_unit;
    if (!lattice_for(water, surface, &request->view, margin, &shop.lattice)) return false;
    Arena scratch = {0};
    shop.obstacles = obstacles_create(scene, index, request->snapshot, &shop.lattice, &scratch);
    for (size_t i = 0; i < COUNT_OF(shop.scratch); i++)
        shop.scratch[i] = lattice_field(&shop.lattice, &scratch);

    *field = (LiquidField){.view = lattice_view(&shop.lattice, &request->view),
                           .bounds = bounds_of(water, &shop.lattice, &request->view),
                           .full_depth = full_depth_of(scene, water),
                           .reach = DISTANCE_REACH * shop.node_pixels};
    field->extent =
        has_halo ? bounds_union(field->bounds, lattice_bounds(&shop.lattice, &request->view)) : field->bounds;
    /* The colour pass and its effects show a body through the liquid. */
    bool at_bodies = request->pass != PASS_COLOR && request->only_water == NO_INDEX;
    field->cut =
        obstacles_cut(&shop.obstacles, scene, index, request->snapshot, at_bodies, &shop.lattice, arena);
    float other_weight = surface->other ? surface->other_weight : 0;
    Density runs[] = {{.surface = surface, .weight = 1 - other_weight},
                      {.surface = surface->other, .weight = other_weight}};
    int run_count = surface->other ? 2 : 1;
    distance_find(&shop, runs, run_count, field, arena);
    bool is_lit = request->pass == PASS_COLOR && water->material.shading == SHADING_LIT;
    const float *surround =
        is_lit || obstacles_have_bodies(&shop.obstacles) ? find_surround(&shop, field) : NULL;
    overhangs_level(&shop, field->distance);
    obstacles_extend(&shop.obstacles, &shop.lattice, -field->reach, field->distance);
    if (obstacles_have_bodies(&shop.obstacles)) waterlines_add(&shop, surround, field->distance);
    if (is_lit) {
        field->pocket = lattice_field(&shop.lattice, arena);
        KERNEL_PICK(pockets_find)(&shop, surround, field->pocket);
    }
    if (request->pass == PASS_COLOR) {
        field->depth = lattice_field(&shop.lattice, arena);
        KERNEL_PICK(depth_find)(&shop, field->distance, field->pocket, field->depth);
    }
    bool molten = is_lit && water->material.preset == PRESET_LAVA;
    if ((request->pass == PASS_COLOR && !molten) || request->pass == PASS_FOAM)
        find_froth(&shop, runs, run_count, is_lit, field, arena);
    if (is_lit && field->foam) thin_froth(&shop, surround, field);
    if (request->pass == PASS_FLOW) find_flow(&shop, runs, run_count, field->flow, arena);
    if (molten) {
        float *flow[2];
        find_flow(&shop, runs, run_count, flow, &scratch);
        melt_by_flow(&shop, (float)scene->pixels_per_unit, flow, field->depth);
    }
    if (has_halo) halo_find(&shop, field, arena);
    arena_free(&scratch);
    return true;
}
