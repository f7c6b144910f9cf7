#include "sim/rigid_3d/contact/broad_phase.h"

#include <stdlib.h>

/* So that a heap of bodies which all start in one place does not cost their number squared. */
enum { NEIGHBOUR_LIMIT = 32, INDEX_BITS = 24 };

static double margin_of(const RigidBody *body, double seconds)
{
    return rigid_top_speed(body) * seconds + (rigid_yields(body) ? 4 * rigid_slop(body) : 0);
}

static uint64_t pair_key(int first, int second)
{
    return ((uint64_t)first << INDEX_BITS | (uint64_t)second) << FEATURE_BITS;
}

typedef struct {
    Contacts3d *contacts;
    RigidBody *bodies;
    Rect *boxes;
    BoxTree tree;
    double seconds;
} BroadPhase;

/* With the copies of the others that lie `shift` away. A free body comes first in a pair. */
static void find_neighbours(const BroadPhase *phase, int index, Vector shift)
{
    RigidBody *body = &phase->bodies[index];
    Rect box = phase->boxes[index];
    box.x -= shift.x;
    box.y -= shift.y;
    int met = 0;
    for (int cursor = 0, k; met < NEIGHBOUR_LIMIT && (k = box_tree_next(&phase->tree, box, &cursor)) >= 0;) {
        RigidBody *other = &phase->bodies[k];
        bool leads =
            body->drive == DRIVE_FREE ? other->drive != DRIVE_FREE || k > index : other->drive == DRIVE_FIXED;
        if (!leads || !rigid_is_present(other)) continue;
        ContactPair pair = {phase->contacts,
                            {body, other},
                            shift,
                            pair_key(index, k),
                            margin_of(body, phase->seconds) + margin_of(other, phase->seconds)};
        double distance = vector_length(vector_subtract(body->center, vector_add(other->center, shift)));
        if (distance > rigid_reach(body) + rigid_reach(other) + pair.margin) continue;
        size_t before = phase->contacts->count;
        collide_shapes(&pair);
        met += other->drive == DRIVE_FREE && phase->contacts->count > before;
    }
}

void contacts_3d_find(Contacts3d *contacts, RigidBody *bodies, int count, const Ground *ground,
                      double seconds)
{
    Arena arena = {0};
    BroadPhase phase = {contacts, bodies, ARENA_ARRAY(&arena, Rect, count), .seconds = seconds};
    for (int i = 0; i < count; i++)
        phase.boxes[i] = rect_expand((Rect){bodies[i].center.x, bodies[i].center.y, 0, 0},
                                     rigid_reach(&bodies[i]) + margin_of(&bodies[i], seconds));
    phase.tree = box_tree_create(phase.boxes, count, &arena);
    contacts->count = 0;
    for (int i = 0; i < count; i++) {
        RigidBody *body = &bodies[i];
        if (!rigid_yields(body) || !rigid_is_present(body)) continue;
        collide_ground(
            &(ContactPair){
                contacts, {body, &bodies[count]}, {0, 0, 0}, pair_key(i, count), margin_of(body, seconds)},
            ground);
        const Water *water = body->basin == NO_INDEX ? NULL : ground_water(ground, body->basin)->settings;
        int copies_x = water && water_wraps_x(water), copies_y = water && water_wraps_y(water);
        for (int y = -copies_y; y <= copies_y; y++)
            for (int x = -copies_x; x <= copies_x; x++)
                find_neighbours(&phase, i,
                                water ? (Vector){x * water->rect.width, y * water->rect.height, 0}
                                      : (Vector){0});
    }
    arena_free(&arena);
}
