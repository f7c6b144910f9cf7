#include "sim/rigid/contacts.h"

#include "scene/shapes/region_shape.h"
#include "sim/rigid/collision/manifold.h"

/* As fractions of the thinner body's thickness. */
static const double SLOP = 0.002;
static const double MARGIN = 0.05;     /* within which a contact is kept at rest */
static const double FASTEST_PUSH = 10; /* a second */
static const double MIN_DROP = 0.01;   /* from which it bounces */

/* Only bodies that were put on top of each other meet more that are as large as they are. */
enum { NEIGHBOUR_LIMIT = 48 };
/* In place of the second body's piece. */
enum { BURIED = -1 };

/* Beyond its own move, since another contact may stop a body or turn it aside. */
static double spare_margin(const RigidWorld *world, int index, double thickness, double seconds)
{
    double aside = min_double(vector_length(world->colliders.items[index].velocity) * seconds, thickness / 4);
    return aside + MARGIN * thickness + fabs(world->scene->gravity) * seconds * seconds;
}

static Rect swept_box(const RigidWorld *world, int index, double seconds)
{
    const Collider *collider = &world->colliders.items[index];
    const Fixture *fixture = &world->fixtures[index];
    Rect now = collider_bounds(collider);
    Vector move = vector_scale(collider->velocity, seconds);
    Rect swept = {now.x + min_double(move.x, 0), now.y + min_double(move.y, 0), now.width + fabs(move.x),
                  now.height + fabs(move.y)};
    double turned = min_double(fabs(collider->spin) * seconds, 2) * fixture->reach;
    return rect_expand(
        swept,
        turned + (fixture->motion ? spare_margin(world, index, fixture->shape.thickness, seconds) : 0));
}

static void broad_phase(RigidWorld *world, double seconds)
{
    int count = world->colliders.count;
    for (int i = 0; i < count; i++)
        world->boxes[i] = swept_box(world, i, seconds);
    for (int i = 0; i < world->scene->water.count; i++)
        world->boxes[count + i] = world->scene->water.items[i].rect;
    arena_free(&world->tree_arena);
    world->tree = box_tree_create(world->boxes, count + world->scene->water.count, &world->tree_arena);
}

static double body_extent(const Fixture *fixture)
{
    return max_double(2 * fixture->reach, fixture->shape.thickness);
}

/* Of two free bodies the smaller comes first, so that none is first in many contacts. */
static bool comes_first(const RigidWorld *world, int a, int b)
{
    if (!fixture_is_free(&world->fixtures[b])) return true;
    double own = body_extent(&world->fixtures[a]), other = body_extent(&world->fixtures[b]);
    return own < other || (own == other && a < b);
}

typedef struct {
    int cursor, bodies;
} Neighbours;

/* The next collider with which body `a` is first, or the count of colliders plus a water; -1 at the end. */
static int neighbour_next(const RigidWorld *world, int a, Neighbours *search)
{
    for (int b; search->bodies < NEIGHBOUR_LIMIT &&
                (b = box_tree_next(&world->tree, world->boxes[a], &search->cursor)) >= 0;) {
        if (b >= world->colliders.count) return b;
        if (!comes_first(world, a, b)) continue;
        search->bodies += fixture_is_free(&world->fixtures[b]);
        return b;
    }
    return -1;
}

/* Two things that may touch. */
typedef struct {
    int a, b;
    const Collider *other;
    double thickness;
    Vector velocity; /* of the first, relative to the second */
    double speed;    /* the most that any of its points has */
} Pair;

static const Collider WALLS = {.cosine = 1};

static Pair pair_of(const RigidWorld *world, int a, int b)
{
    const Collider *own = &world->colliders.items[a];
    const Fixture *fixture = &world->fixtures[a];
    Pair pair = {a,
                 b,
                 b == world->walls ? &WALLS : &world->colliders.items[b],
                 fixture->shape.thickness,
                 own->velocity,
                 0};
    if (b != world->walls && world->fixtures[b].motion)
        pair.thickness = min_double(pair.thickness, world->fixtures[b].shape.thickness);
    bool other_turns = b != world->walls && world->fixtures[b].reach > 0;
    pair.velocity = vector_subtract(
        own->velocity, other_turns ? collider_velocity_at(pair.other, own->position) : pair.other->velocity);
    pair.speed = vector_length(pair.velocity) + fabs(own->spin) * fixture->reach +
                 (other_turns ? fabs(pair.other->spin) * body_extent(fixture) / 2 : 0);
    return pair;
}

double contacts_fastest_travel(RigidWorld *world, double seconds)
{
    double fastest = 0;
    broad_phase(world, seconds);
    for (int a = 0; a < world->colliders.count; a++) {
        Neighbours search = {0};
        for (int b; fixture_is_free(&world->fixtures[a]) && (b = neighbour_next(world, a, &search)) >= 0;) {
            Pair pair = pair_of(world, a, b < world->colliders.count ? b : world->walls);
            fastest = max_double(fastest, pair.speed * seconds / pair.thickness);
        }
    }
    return fastest;
}

static Impulse impulse_scale(Impulse impulse, double k)
{
    return (Impulse){impulse.normal * k, impulse.tangent * k};
}

/* Warm starting: each point of the same contact a substep ago hands its impulses to the nearest now. */
static void contact_inherit(Contact *contact, const RigidWorld *world, double seconds)
{
    const Fixture *fixture = &world->fixtures[contact->bodies[0]];
    for (int i = 0; i < fixture->contact_count; i++) {
        const Contact *old = &world->spare.items[fixture->first_contact + i];
        if (old->bodies[1] != contact->bodies[1] || old->pieces[0] != contact->pieces[0] ||
            old->pieces[1] != contact->pieces[1])
            continue;
        double scale = seconds / world->seconds * max_double(plane_dot(old->normal, contact->normal), 0);
        for (int k = 0; k < old->count; k++) {
            const ContactPoint *from = &old->points[k];
            Vector middle = vector_mix(contact->points[0].arms[0], contact->points[1].arms[0], 0.5);
            int heir = contact->count == 1 ? 0
                       : old->count == 2
                           ? k
                           : plane_offset(from->arms[0], middle, normal_tangent(contact->normal)) > 0;
            if (contact->points[heir].impulse.normal > from->impulse.normal * scale) continue;
            contact->points[heir].impulse = impulse_scale(from->impulse, scale);
            contact->points[heir].earlier = impulse_scale(from->earlier, scale);
        }
        return;
    }
}

/* The manifold is in the second body's coordinates. */
static void contact_add(RigidWorld *world, const Pair *pair, const int pieces[2], Manifold manifold,
                        double seconds)
{
    if (manifold.count == 0) return;
    const Body *body = world->fixtures[pair->a].motion->settings;
    const BodyMotion *other = pair->b == world->walls ? NULL : world->fixtures[pair->b].motion;
    double gravity = fabs(world->scene->gravity);
    Contacts *contacts = &world->contacts;
    contacts->items =
        memory_reserve(contacts->items, &contacts->capacity, (size_t)contacts->count + 1, sizeof(Contact));
    Contact *contact = &contacts->items[contacts->count++];
    *contact = (Contact){
        .bodies = {pair->a, pair->b},
        .pieces = {pieces[0], pieces[1]},
        .normal = collider_rotate(pair->other, manifold.normal),
        .friction = pair->b == world->walls ? body->friction : sqrt(body->friction * pair->other->friction),
        .bounce = max_double(body->bounce, other ? other->settings->bounce : 0),
        .least_bounce = sqrt(2 * gravity * MIN_DROP * pair->thickness) + gravity * seconds,
        .slop = SLOP * pair->thickness,
        .fastest_push = FASTEST_PUSH * pair->thickness,
        .count = manifold.count,
    };
    for (int i = 0; i < manifold.count; i++) {
        Vector point = collider_to_world(pair->other, manifold.points[i]);
        contact->points[i].arms[0] = vector_subtract(point, world->colliders.items[pair->a].position);
        contact->points[i].arms[1] = vector_subtract(point, pair->other->position);
        contact->points[i].separation = manifold.separations[i];
    }
    contact_inherit(contact, world, seconds);
}

typedef struct {
    Piece piece;
    Vector points[BODY_CORNER_LIMIT], normals[BODY_CORNER_LIMIT];
} PlacedPiece;

static Vector direction_to_local(const Collider *collider, Vector direction)
{
    return collider_rotate(&(Collider){.cosine = collider->cosine, .sine = -collider->sine}, direction);
}

/* One of the first body's pieces, in the second's coordinates. */
static const Piece *piece_place(PlacedPiece *placed, const RigidWorld *world, const Pair *pair, int index)
{
    const Collider *own = &world->colliders.items[pair->a];
    const Piece *piece = &world->fixtures[pair->a].shape.pieces.items[index];
    for (int i = 0; i < piece->count; i++) {
        placed->points[i] = collider_to_local(pair->other, collider_to_world(own, piece->points[i]));
        if (piece->normals)
            placed->normals[i] = direction_to_local(pair->other, collider_rotate(own, piece->normals[i]));
    }
    placed->piece =
        (Piece){placed->points, placed->normals, piece->count,
                collider_to_local(pair->other, collider_to_world(own, piece->center)), piece->radius};
    return &placed->piece;
}

static double pair_margin(const RigidWorld *world, const Pair *pair, double seconds)
{
    return pair->speed * seconds + spare_margin(world, pair->a, pair->thickness, seconds);
}

/* A solid's segments face outward, and so miss a piece whose centre is inside it. */
static Manifold manifold_if_buried(const Piece *piece, const Region *solid)
{
    Vector normal;
    double distance = region_distance(solid, piece->center, &normal);
    if (distance >= 0 || vector_length(normal) == 0) return (Manifold){.count = 0};
    return (Manifold){.normal = normal,
                      .count = 1,
                      .points = {piece->center},
                      .separations = {distance - piece->radius -
                                      vector_length(vector_subtract(piece->points[0], piece->center)) / 2}};
}

static void collide_pair(RigidWorld *world, Pair pair, double seconds)
{
    const Fixture *other = &world->fixtures[pair.b];
    Tolerances tolerances = {pair_margin(world, &pair, seconds), 2 * SLOP * pair.thickness,
                             direction_to_local(pair.other, vector_scale(pair.velocity, seconds))};
    for (int i = 0; i < world->fixtures[pair.a].shape.pieces.count; i++) {
        PlacedPiece placed;
        const Piece *piece = piece_place(&placed, world, &pair, i);
        Rect box = rect_expand(piece_bounds(piece), tolerances.margin);
        for (int cursor = 0, k; (k = box_tree_next(&other->shape.tree, box, &cursor)) >= 0;)
            contact_add(world, &pair, (int[]){i, k},
                        manifold_of_pieces(piece, &other->shape.pieces.items[k], &tolerances), seconds);
        if (other->shape.pieces.count > 1 && !other->motion)
            contact_add(world, &pair, (int[]){i, BURIED}, manifold_if_buried(piece, pair.other->region),
                        seconds);
    }
}

static bool side_is_wall(const Water *water, Side side)
{
    return side < SIDE_TOP || water_is_particles(water) ? water->edges[side] == EDGE_WALL
                                                        : side == SIDE_BOTTOM;
}

static void collide_walls(RigidWorld *world, int a, int index, double seconds)
{
    static const Vector INWARD[SIDE_COUNT] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    const Water *water = &world->scene->water.items[index];
    Rect rect = water->rect;
    Pair pair = pair_of(world, a, world->walls);
    double margin = pair_margin(world, &pair, seconds);
    for (int i = 0; i < world->fixtures[a].shape.pieces.count; i++) {
        PlacedPiece placed;
        const Piece *piece = piece_place(&placed, world, &pair, i);
        Rect box = piece_bounds(piece);
        bool above = box.y + box.height < rect.y && world->fixtures[a].basin != index;
        for (Side side = above ? SIDE_BOTTOM : SIDE_LEFT; side < SIDE_COUNT; side++) {
            Vector on_line = {rect.x + (side == SIDE_RIGHT ? rect.width : 0),
                              rect.y + (side == SIDE_BOTTOM ? rect.height : 0), 0};
            if (side_is_wall(water, side))
                contact_add(world, &pair, (int[]){i, index * SIDE_COUNT + (int)side},
                            manifold_of_wall(piece, on_line, INWARD[side], margin), seconds);
        }
    }
}

/* Walls face inward, and let in what comes from outside. */
static bool is_between_walls(const Water *water, Vector center)
{
    return rect_contains(water->rect, center.x,
                         side_is_wall(water, SIDE_TOP) ? center.y : max_double(center.y, water->rect.y));
}

static void collide_body(RigidWorld *world, int a, double seconds)
{
    const Collider *own = &world->colliders.items[a];
    int basin = world->fixtures[a].basin;
    if (basin != NO_INDEX) collide_walls(world, a, basin, seconds);
    Neighbours search = {0};
    for (int b; (b = neighbour_next(world, a, &search)) >= 0;) {
        int water = b - world->colliders.count;
        if (water < 0)
            collide_pair(world, pair_of(world, a, b), seconds);
        else if (water != basin && (own->water == NO_INDEX || own->water == water) &&
                 is_between_walls(&world->scene->water.items[water], own->position))
            collide_walls(world, a, water, seconds);
    }
}

void contacts_find(RigidWorld *world, double seconds)
{
    Contacts old = world->contacts;
    world->contacts = (Contacts){world->spare.items, 0, world->spare.capacity};
    world->spare = old;
    broad_phase(world, seconds);
    for (int a = 0; a < world->colliders.count; a++) {
        int first = world->contacts.count;
        if (fixture_is_free(&world->fixtures[a])) collide_body(world, a, seconds);
        world->fixtures[a].first_contact = first;
        world->fixtures[a].contact_count = world->contacts.count - first;
    }
    world->seconds = seconds;
}
