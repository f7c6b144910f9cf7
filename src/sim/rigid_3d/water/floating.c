/* Each parcel's submerged volume V, of a body whose velocity there is v, feels Morison's force
 *
 *     V·g·ẑ − (1 + a)·V·g·∇η − a·V·dv/dt − (c·V + a·max(dV/dt, 0))·(v − u)
 *
 * for a surface η, a flow u, added mass a and drag rate c. The terms are Archimedes' lift, the pressure of a
 * sloping surface, added mass, and drag with slamming. The drag, and the lift's change with depth, are taken
 * at the end of the substep (backward Euler), which keeps the lightest body stable. */
#include "sim/rigid_3d/water/floating.h"

#include "sim/bodies/buoyancy.h"

static const double WEIR_COEFFICIENT = 0.54;          /* Q = C·√g·length·head^1.5 over a broad crest */
enum { HELD_BY_STEERING = 1 << 0 | 1 << 1 | 1 << 5 }; /* along x and y, and about z */

void rigid_find_water(const Scene *scene, const Ground *ground, RigidBody *body)
{
    int only = body->motion->settings->water.index;
    int under =
        ground_under(ground, to_sim_frame(true, body->center), only == NO_INDEX ? body->basin : only).water;
    if (under != NO_INDEX) body->basin = under;
    const WaterState *water = body->basin != NO_INDEX && (only == NO_INDEX || only == body->basin)
                                  ? ground_water(ground, body->basin)
                                  : NULL;
    double seconds = 1 / scene->tick_rate, height = body->high.z - body->low.z;
    Vector travel = vector_scale(body->velocity.linear, seconds);
    if (water && body->low.z + min_double(travel.z, 0) - height > water->settings->level + water->peak)
        water = NULL;
    Rect area = {body->low.x + min_double(travel.x, 0), body->low.y + min_double(travel.y, 0),
                 body->high.x - body->low.x + fabs(travel.x), body->high.y - body->low.y + fabs(travel.y)};
    /* A splash's first jolt must not fling it. */
    patch_move(&body->patch, water, area, seconds, sqrt(fabs(scene->gravity) * height));
    /* Where waves disperse its wake is shallow, and it must feel each wave. */
    if (water && !water->settings->has.disperses && water->settings->layer_model != LAYER_DEEP)
        patch_look_ahead(&body->patch, body->center, body->velocity.linear, 1.5 * rigid_reach(body),
                         scene->gravity);
}

static PatchSample water_at(const RigidBody *body, Vector arm, double elapsed)
{
    PatchSample water = patch_sample(&body->patch, body->center.x + arm.x, body->center.y + arm.y);
    water.z += water.flow.z * elapsed;
    return water;
}

/* The mean of four points round it, so that ripples cancel. */
static Immersion ball_immerse(const RigidBody *body, double elapsed)
{
    double diameter = body->scale;
    Vector arm = rigid_arm(body, (Vector){0});
    PatchSample mean = {0};
    for (int i = 0; i < 4; i++) {
        PatchSample water = water_at(
            body, vector_add_scaled(arm, (Vector){i & 1 ? 1 : -1, i & 2 ? 1 : -1, 0}, diameter / 4), elapsed);
        mean =
            (PatchSample){mean.z + water.z / 4, mean.slope_x + water.slope_x / 4,
                          mean.slope_y + water.slope_y / 4, vector_add_scaled(mean.flow, water.flow, 0.25)};
    }
    double draught = clamp_double((mean.z - body->center.z - arm.z) / diameter + 0.5, 0, 1);
    return (Immersion){.arm = arm,
                       .sides = vector_scale(body->shape->parcels.items[0].sides, diameter),
                       .volume =
                           PI / 6 * diameter * diameter * diameter * draught * draught * (3 - 2 * draught),
                       .waterplane = PI * diameter * diameter * draught * (1 - draught),
                       .water = mean};
}

void rigid_immerse(const RigidBody *body, double elapsed,
                   void (*visit)(void *context, const Parcel *parcel, const Immersion *immersion),
                   void *context)
{
    const RigidShape *shape = body->shape;
    if (!body->patch.water) return;
    if (shape->kind == SHAPE_BALL) {
        Immersion immersion = ball_immerse(body, elapsed);
        if (immersion.volume > 0) visit(context, shape->parcels.items, &immersion);
        return;
    }
    /* The world's axes in the shape's, in metres. */
    Vector axes[3], squares[3];
    for (int i = 0; i < 3; i++) {
        axes[i] = quaternion_rotate(quaternion_inverse(body->orientation), vector_along(i, body->scale));
        squares[i] = vector_multiply(axes[i], axes[i]);
    }
    double cube = body->scale * body->scale * body->scale;
    Vector up = vector_abs(axes[2]);
    for (const Parcel *parcel = shape->parcels.items; parcel < shape->parcels.items + shape->parcels.count;
         parcel++) {
        Vector offset = vector_subtract(parcel->center, body->local_center);
        Vector arm = {vector_dot(axes[0], offset), vector_dot(axes[1], offset), vector_dot(axes[2], offset)};
        Vector spread = vector_multiply(parcel->sides, parcel->sides);
        double height = sqrt(vector_dot(squares[2], spread));
        PatchSample water = water_at(body, arm, elapsed);
        if (parcel->parts > 0 &&
            fabs(water.z - body->center.z - arm.z) <
                vector_dot(up, parcel->reach) +
                    vector_length(parcel->reach) * body->scale * (fabs(water.slope_x) + fabs(water.slope_y)))
            continue;
        const Parcel *own = parcel;
        parcel += parcel->parts;
        double wet = clamp_double((water.z - body->center.z - arm.z) / height + 0.5, 0, 1);
        double volume = own->volume * cube * (own->in_hold ? 1 - body->flooded : 1);
        if (!(wet * volume > 0)) continue;
        /* The wet part lies toward the parcel's lowest corner. */
        Vector shift = vector_scale(vector_multiply(spread, axes[2]), wet < 1 ? (wet - 1) / (2 * height) : 0);
        visit(context, own,
              &(Immersion){
                  vector_add(arm, (Vector){vector_dot(axes[0], shift), vector_dot(axes[1], shift),
                                           vector_dot(axes[2], shift)}),
                  {sqrt(vector_dot(squares[0], spread)), sqrt(vector_dot(squares[1], spread)), height * wet},
                  wet * volume,
                  wet < 1 ? volume / height : 0,
                  water});
    }
}

typedef struct {
    const RigidBody *body;
    double decay; /* per metre of depth, of the waves' motion */
    bool has_current;
    Moments displaced, waterplane;
    Spatial force;   /* over gravity */
    Spatial slip;    /* the momentum that the displaced water has relative to the body */
    Spatial sinking; /* the rate at which the force grows as the body sinks, likewise over gravity */
    double slip_squares;
} WaterLoad;

static void load_add(void *context, const Parcel *parcel, const Immersion *part)
{
    (void)parcel;
    WaterLoad *load = context;
    const RigidBody *body = load->body;
    PatchSample water = part->water;
    double depth = max_double(water.z - body->center.z - part->arm.z, 0) * load->decay;
    /* e^(−k·depth), as (1 − k·depth / 16)¹⁶. */
    double reach = max_double(1 - depth / 16, 0);
    for (int i = 0; i < 4; i++)
        reach *= reach;
    Vector own = spatial_point_velocity(&body->velocity, part->arm), flow = vector_scale(water.flow, reach);
    if (load->has_current) flow = (Vector){water.flow.x, water.flow.y, flow.z};
    Vector slip = vector_subtract(flow, own),
           force = {-(1 + ADDED_MASS) * reach * water.slope_x, -(1 + ADDED_MASS) * reach * water.slope_y, 1};
    /* What steers it meets each level force in line, and so leaves no moment. */
    if (body->drive == DRIVE_STEERED) slip.x = slip.y = force.x = force.y = 0;
    Spatial lift = spatial_at(part->arm, force), drag = spatial_at(part->arm, slip);
    spatial_add(&load->force, &lift, part->volume);
    spatial_add(&load->slip, &drag, part->volume);
    Vector swirl = vector_multiply(part->sides, part->sides);
    swirl = vector_multiply((Vector){swirl.y + swirl.z, swirl.z + swirl.x, swirl.x + swirl.y},
                            body->velocity.angular);
    load->slip.angular = vector_add_scaled(load->slip.angular, swirl, -part->volume / 12);
    load->slip_squares += part->volume * vector_dot(slip, slip);
    moments_add_box(&load->displaced, part->arm, part->sides, part->volume);
    if (part->waterplane == 0) return;
    Spatial up = spatial_at(part->arm, (Vector){0, 0, 1});
    spatial_add(&load->sinking, &up, part->waterplane * (water.flow.z - own.z));
    moments_add_point(&load->waterplane, part->arm, part->waterplane);
}

/* The hydrostatic stiffness in heave, roll and pitch, over gravity. */
static void add_stiffness(SpatialMatrix *matrix, const Moments *plane, double times)
{
    const double terms[3][3] = {{plane->volume, plane->first.y, -plane->first.x},
                                {plane->first.y, plane->squares.y, -plane->products.z},
                                {-plane->first.x, -plane->products.z, plane->squares.x}};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            matrix->rows[2 + i].at[2 + j] += terms[i][j] * times;
}

/* Per second. Form drag goes by the body's length along its slip. */
static double drag_rate(const Scene *scene, const RigidBody *body, const WaterLoad *load)
{
    const RigidShape *shape = body->shape;
    Vector way =
        quaternion_rotate(quaternion_inverse(body->orientation), vector_normalize(load->slip.linear));
    double bluntness =
        vector_length((Vector){way.x / shape->extents.x, way.y / shape->extents.y, way.z / shape->extents.z});
    double form = FORM_DRAG * sqrt(load->slip_squares / load->displaced.volume) * max_double(bluntness, 1) /
                  body->scale;
    double whole = (shape->moments.volume + shape->hold_volume) * body->scale * body->scale * body->scale;
    double linear = buoyancy_drag(scene, (Surroundings){0}, 0, body->high.z - body->low.z).linear;
    return form + linear * sqrt(max_double(whole / load->displaced.volume, 1));
}

/* Water pours over each stretch of the rim that is under it, as over a weir. */
static void hold_flood(const Scene *scene, RigidBody *body, double elapsed, double seconds)
{
    const RigidShape *shape = body->shape;
    if (!(shape->hold_volume > 0) || body->drive == DRIVE_STEERED) return;
    double heads = 0;
    for (int i = 0; i < shape->rim_count; i++) {
        Vector arm = rigid_arm(body, shape->rim[i]);
        double head = max_double(water_at(body, arm, elapsed).z - body->center.z - arm.z, 0);
        heads += head * sqrt(head) / shape->rim_count;
    }
    double inflow = WEIR_COEFFICIENT * sqrt(fabs(scene->gravity)) * shape->rim_length * heads * seconds;
    body->flooded = min_double(body->flooded + inflow / (shape->hold_volume * body->scale * body->scale),
                               shape->floodable);
}

static SpatialMatrix dry_inertia(const RigidBody *body)
{
    SpatialMatrix inertia = {0};
    double square = body->scale * body->scale,
           density = body->motion->settings->density * square * body->scale;
    for (int i = 0; i < 3; i++) {
        inertia.rows[i].at[i] = density * body->shape->moments.volume;
        Vector spin =
            quaternion_rotate(quaternion_inverse(body->orientation), vector_along(i, density * square));
        inertia.rows[3 + i].angular =
            quaternion_rotate(body->orientation, moments_angular_momentum(&body->shape->moments, spin));
    }
    return inertia;
}

/* The wind's waves die away with their peak's wavenumber, and others over the body's own height. */
static double wave_decay(const Scene *scene, const RigidBody *body)
{
    const Wind *wind = &body->patch.water->settings->wind;
    if (!(wind->speed > 0 && scene->gravity > 0)) return 1 / (body->high.z - body->low.z);
    return wind_peak_wavenumber(wind, scene->gravity);
}

void rigid_accelerate(const Scene *scene, RigidBody *body, double elapsed, double seconds)
{
    SpatialMatrix inertia = dry_inertia(body);
    Spatial impulse = {.linear.z = -inertia.rows[0].at[0] * scene->gravity * seconds};
    WaterLoad load = {.body = body};
    if (body->patch.water) {
        load.decay = wave_decay(scene, body);
        load.has_current = !body->patch.water->settings->has.disperses;
        rigid_immerse(body, elapsed, load_add, &load);
        hold_flood(scene, body, elapsed, seconds);
    }
    double volume = load.displaced.volume;
    if (volume > 0) {
        double drag = drag_rate(scene, body, &load) * seconds +
                      ADDED_MASS * max_double(1 - body->displaced / volume, 0);
        double stiffness = max_double(scene->gravity, 0) * seconds * seconds;
        spatial_add(&impulse, &load.force, scene->gravity * seconds);
        spatial_add(&impulse, &load.slip, drag);
        spatial_add(&impulse, &load.sinking, stiffness);
        spatial_add_inertia(&inertia, &load.displaced, ADDED_MASS + drag);
        add_stiffness(&inertia, &load.waterplane, stiffness);
    }
    body->displaced = volume;
    body->inverse_mass = spatial_inverse(inertia, body->drive == DRIVE_STEERED ? HELD_BY_STEERING : 0);
    Spatial change = spatial_multiply(&body->inverse_mass, &impulse);
    spatial_add(&body->velocity, &change, 1);
}
