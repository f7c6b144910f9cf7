/* Conservative advancement (Mirtich, 1996): no step is longer than the distance to the nearest solid, as that
 * solid sees it, so no droplet passes through a wall however thin or fast. */
#include "sim/particles/solid_contact.h"

#include "base/math/maths.h"
#include "base/math/random.h"
#include "scene/shapes/contour.h"
#include "sim/particles/liquid_landing.h"
#include "sim/particles/particles_kernel.h"

enum { MAX_STEPS = 256 };
static const double SAFE_SHARE = 0.9; /* of the distance to a solid, that one step may cover */

/* A droplet wets a solid, so its centre stays only this many radii off, but at least this many pixels. */
static const double CONTACT_RADII = 0.55, MIN_CONTACT_PIXELS = 0.5;
/* Per second: how fast a sliding droplet slows, and how fast one at rest dries. */
static const double SLIDING_DRAG = 5, DRYING_RATE = 0.8;
static const double DRY_PIXELS = 0.5; /* the radius at which it is gone */
/* Speeds, as the seconds of free fall that reach them. A droplet rests below the first, spatters if it hits
 * harder than the second, and clings round corners and under overhangs below the third. */
static const double RESTING_SPEED = 0.012, SPATTERING_SPEED = 0.1, CLINGING_SPEED = 0.25;
/* The most of a hit's speed that turns sideways, and that bounces back. */
static const double SPATTER = 0.35, BOUNCE = 0.3;
/* It drips from where the surface faces down to within 14 degrees, and keeps this share of its speed. */
static const double DRIPPING_COSINE = 0.97, DRIPPING_SPEED_KEPT = 0.15;

SolidContacts solid_contacts_create(const ParticleSystem *system, const Scene *scene, double time,
                                    Arena *arena)
{
    double seconds = 1 / scene->tick_rate;
    SolidContacts contacts = {scene,
                              system->still_solids,
                              {0},
                              portable_exp(-SLIDING_DRAG * seconds),
                              portable_exp(-DRYING_RATE * seconds)};
    if (system->count && contacts.still.tree.count < scene->solids.count)
        contacts.moving = solid_set_create(scene, SOLIDS_MOVING, time, seconds, arena);
    return contacts;
}

typedef struct {
    Vector position, velocity;
    double time, seconds; /* into the tick, and its length */
    double gap;           /* that it keeps from solids */
    double gravity;       /* positive downward */
    bool clings, touched;
} Droplet;

/* What a droplet finds round it. */
typedef struct {
    const Droplet *droplet;
    const Collider *colliders; /* of the set in hand */
    double distance;           /* to the nearest solid; INFINITY if none is near */
    Vector normal, velocity;   /* of that solid there */
    double safe_seconds;       /* for which it can fly on */
    bool any_moving;
} Surroundings;

static Collider collider_after(Collider collider, double seconds)
{
    collider.position = vector_add_scaled(collider.position, collider.velocity, seconds);
    if (collider.spin == 0) return collider;
    double turns = collider.spin * seconds / TAU;
    Vector axis = collider_rotate(&collider, (Vector){cos_turns(turns), sin_turns(turns), 0});
    collider.cosine = axis.x;
    collider.sine = axis.y;
    return collider;
}

static void sense_solid(void *context, int solid)
{
    Surroundings *near = context;
    const Droplet *droplet = near->droplet;
    Collider collider = collider_after(near->colliders[solid], droplet->time);
    Vector normal, velocity = collider_velocity_at(&collider, droplet->position);
    double distance = collider_distance(&collider, droplet->position, &normal);
    /* In the solid's frame the droplet's speed grows by at most |ω|·|v - v_pivot| a second. */
    double speed = vector_length(vector_subtract(droplet->velocity, velocity)) +
                   fabs(collider.spin) *
                       vector_length(vector_subtract(droplet->velocity, collider.velocity)) *
                       near->safe_seconds;
    if (speed * near->safe_seconds > SAFE_SHARE * distance && distance > 0)
        near->safe_seconds = SAFE_SHARE * distance / speed;
    near->any_moving |= !collider.still;
    if (distance >= near->distance) return;
    near->distance = distance;
    near->normal = normal;
    near->velocity = velocity;
}

static Surroundings sense(const SolidContacts *contacts, const Droplet *droplet)
{
    double left = droplet->seconds - droplet->time;
    Surroundings near = {droplet, contacts->still.colliders, INFINITY, .safe_seconds = left};
    Vector end = vector_add_scaled(droplet->position, droplet->velocity, left);
    Rect path = rect_expand(segment_bounds((Segment){droplet->position, end}), 3 * droplet->gap);
    box_tree_visit(&contacts->still.tree, path, sense_solid, &near);
    near.colliders = contacts->moving.colliders;
    box_tree_visit(&contacts->moving.tree, path, sense_solid, &near);
    return near;
}

static bool faces_down(const Droplet *droplet, Vector normal)
{
    return (droplet->gravity < 0 ? -normal.y : normal.y) > DRIPPING_COSINE;
}

/* Whether it ended the last tick sliding slowly along the solid. */
static bool is_clinging(const Droplet *droplet, const Surroundings *near)
{
    Vector slip = vector_subtract(droplet->velocity, near->velocity);
    double pull = fabs(droplet->gravity);
    return near->distance < 1.1 * droplet->gap && !faces_down(droplet, near->normal) &&
           fabs(vector_dot(slip, near->normal)) < 1.5 * pull * droplet->seconds &&
           vector_length(slip) < CLINGING_SPEED * pull;
}

/* Its position stands in for an index, which a droplet does not keep. */
static Vector spatter(const Scene *scene, const Droplet *droplet, Vector normal, double speed)
{
    RandomKey key = random_key((uint64_t)scene->seed, "spatter");
    key = random_branch(key, (uint64_t)floor_count(droplet->position.x / droplet->gap * 4096));
    key = random_branch(key, (uint64_t)floor_count(droplet->position.y / droplet->gap * 4096));
    double sideways = random_between(key, 0, -SPATTER, SPATTER), back = random_unit(key, 1);
    return vector_scale(vector_add(vector_scale((Vector){-normal.y, normal.x, 0}, sideways),
                                   vector_scale(normal, BOUNCE * back * back * back)),
                        speed);
}

static void touch(const Scene *scene, Droplet *droplet, const Surroundings *near, bool spatters)
{
    double push = min_double(droplet->gap - near->distance, SAFE_SHARE * near->distance);
    droplet->position = vector_add_scaled(droplet->position, near->normal, push);
    Vector slip = vector_subtract(droplet->velocity, near->velocity);
    double approach = -vector_dot(slip, near->normal);
    if (approach > 0 || droplet->clings) slip = vector_add_scaled(slip, near->normal, approach);
    droplet->touched |= approach > 0 || droplet->clings;
    if (droplet->clings && faces_down(droplet, near->normal)) {
        slip = vector_scale(slip, DRIPPING_SPEED_KEPT);
        droplet->clings = false;
    } else if (spatters && !droplet->clings &&
               approach > fabs(droplet->gravity) * max_double(SPATTERING_SPEED, 2 * droplet->seconds)) {
        slip = vector_add(slip, spatter(scene, droplet, near->normal, approach));
    }
    droplet->velocity = vector_add(near->velocity, slip);
}

/* After a tick in which it touched a solid, and went from `start`. Returns its fate. */
static int32_t slide(const SolidContacts *contacts, Droplet *droplet, Vector start, Vector ground_velocity,
                     float *radius)
{
    Vector slip = vector_subtract(droplet->velocity, ground_velocity);
    droplet->velocity = vector_add_scaled(ground_velocity, slip, contacts->speed_kept);
    Vector travel = vector_subtract(
        vector_scale(vector_subtract(droplet->position, start), 1 / droplet->seconds), ground_velocity);
    if (vector_length(travel) > RESTING_SPEED * fabs(droplet->gravity)) return FATE_LOW;
    *radius *= (float)contacts->radius_kept;
    return *radius * contacts->scene->pixels_per_unit < DRY_PIXELS ? FATE_EXPIRED : FATE_LOW;
}

/* Returns its fate. One that starts inside a solid, or is crushed between two, ends there. */
static int32_t trace_droplet(const SolidContacts *contacts, ParticleSystem *system, size_t i)
{
    const Scene *scene = contacts->scene;
    Droplet droplet = {
        .velocity = {system->velocity[0][i], system->velocity[1][i], 0},
        .seconds = system->tick_seconds,
        .gap = max_double(CONTACT_RADII * system->radius[i], MIN_CONTACT_PIXELS / scene->pixels_per_unit),
        .gravity = system->fall[i] / system->tick_seconds};
    Vector start = vector_subtract((Vector){system->position[0][i], system->position[1][i], 0},
                                   vector_scale(droplet.velocity, droplet.seconds));
    droplet.position = start;
    Surroundings near = sense(contacts, &droplet);
    if (near.distance == INFINITY) return system->fate[i];
    droplet.clings = is_clinging(&droplet, &near);

    int32_t filled = NO_INDEX;
    Vector ground_velocity = {0};
    for (int step = 0;; step++) {
        if (near.distance <= 0 || (step == MAX_STEPS && near.any_moving)) return FATE_EXPIRED;
        if (near.distance < droplet.gap * (droplet.clings ? 3 : 1)) {
            int liquid = liquid_filled_by(system, scene, i, droplet.position);
            touch(scene, &droplet, &near, liquid == NO_INDEX);
            ground_velocity = near.velocity;
            if (droplet.touched) filled = liquid;
            near = sense(contacts, &droplet);
        }
        if (droplet.time == droplet.seconds || step == MAX_STEPS || filled != NO_INDEX) break;
        droplet.position = vector_add_scaled(droplet.position, droplet.velocity, near.safe_seconds);
        bool last = near.safe_seconds == droplet.seconds - droplet.time;
        droplet.time = last ? droplet.seconds : min_double(droplet.time + near.safe_seconds, droplet.seconds);
        near = sense(contacts, &droplet);
    }

    int32_t fate = filled != NO_INDEX ? filled
                   : droplet.touched  ? slide(contacts, &droplet, start, ground_velocity, &system->radius[i])
                                      : system->fate[i];
    system->position[0][i] = (float)droplet.position.x;
    system->position[1][i] = (float)droplet.position.y;
    system->velocity[0][i] = (float)droplet.velocity.x;
    system->velocity[1][i] = (float)droplet.velocity.y;
    return system->fate[i] == FATE_EXPIRED && fate < 0 ? FATE_EXPIRED : fate;
}

bool solid_contacts_apply(const SolidContacts *contacts, ParticleSystem *system, size_t first, size_t count)
{
    bool eventful = false;
    for (size_t i = first; contacts->scene->solids.count && i < first + count; i++) {
        if (system->fate[i] != FATE_NOT_FINITE) system->fate[i] = trace_droplet(contacts, system, i);
        eventful |= system->fate[i] != FATE_FLYING;
    }
    return eventful;
}
