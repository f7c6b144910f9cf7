/* A body's contacts with the bed, the deck, and the walls and islands between the two. */
#include "sim/rigid_3d/contact/contact.h"
#include "water/common/cells.h"

enum { WALL_KINDS = SIDE_COUNT + 1, FEATURES_A_POINT = WALL_KINDS + 1 };

typedef struct {
    double distance; /* into the basin; below zero past it */
    Vector inward;
} Wall;

/* An edge of the rect, or after those the outline and islands. Its normal is found only within `reach`. */
static Wall wall_at(const Water *water, int which, Vector point, double reach)
{
    Rect rect = water->rect;
    if (which < SIDE_COUNT) {
        const Wall walls[SIDE_COUNT] = {{point.x - rect.x, {1, 0, 0}},
                                        {rect.x + rect.width - point.x, {-1, 0, 0}},
                                        {point.y - rect.y, {0, 1, 0}},
                                        {rect.y + rect.height - point.y, {0, -1, 0}}};
        return water->edges[which] == EDGE_WALL ? walls[which] : (Wall){.distance = INFINITY};
    }
    Wall shore = {.distance = water->shore ? cells_sample(water, water->shore, point.x, point.y) : INFINITY};
    if (shore.distance < reach)
        shore.inward = to_world_frame(true, water_shore_inward(water, to_sim_frame(true, point)));
    return shore;
}

static Vector bed_normal(const Water *water, Vector point)
{
    double step = water->cell_size / 2;
    return vector_normalize(
        (Vector){cells_bed_at(water, point.x - step, point.y) - cells_bed_at(water, point.x + step, point.y),
                 cells_bed_at(water, point.x, point.y - step) - cells_bed_at(water, point.x, point.y + step),
                 2 * step});
}

typedef struct {
    const ContactPair *pair;
    const Ground *ground;
    double radius; /* of a ball; 0 for surface points */
    bool brims;    /* its water stands above the deck, so the walls that hold that go on up */
} GroundQuery;

static void add_contact(const GroundQuery *query, int feature, Vector point, Vector normal, double distance)
{
    if (vector_dot(normal, normal) > 0)
        contact_pair_add(query->pair, feature, vector_add_scaled(point, normal, -query->radius), normal,
                         distance - query->radius);
}

/* It leaves by the top or through the wall, whichever is nearer. */
static void collide_deck(const GroundQuery *query, int feature, Vector point, double top)
{
    int basin = query->pair->bodies[0]->basin;
    Wall passed = {.distance = INFINITY};
    for (int which = 0; basin != NO_INDEX && which < WALL_KINDS; which++) {
        Wall wall = wall_at(ground_water(query->ground, basin)->settings, which, point, 0);
        if (wall.distance < passed.distance) passed = wall;
    }
    if (passed.distance < 0 && (query->brims || passed.distance > point.z - top))
        add_contact(query, feature + 1, point, passed.inward, passed.distance);
    else
        add_contact(query, feature, point, (Vector){0, 0, 1}, point.z - top);
}

static void collide_point(const GroundQuery *query, int feature, Vector point)
{
    Support support = ground_under(query->ground, to_sim_frame(true, point), query->pair->bodies[0]->basin);
    if (support.water == NO_INDEX) {
        collide_deck(query, feature, point, -support.y);
        return;
    }
    const Water *water = ground_water(query->ground, support.water)->settings;
    double reach = query->radius + query->pair->margin, height = point.z + support.y;
    if (height < 4 * reach) { /* a steep bed is nearer than it is far below */
        Vector normal = bed_normal(water, point);
        add_contact(query, feature, point, normal, height * normal.z);
    }
    double above = query->brims ? 0 : max_double(point.z + query->ground->deck_y, 0);
    for (int which = 0; above < reach && which < WALL_KINDS; which++) {
        Wall wall = wall_at(water, which, point, reach);
        if (!(wall.distance < reach)) continue;
        Vector from_rim = vector_add_scaled((Vector){0, 0, above}, wall.inward, wall.distance);
        add_contact(query, feature + 1 + which, point, above > 0 ? vector_normalize(from_rim) : wall.inward,
                    vector_length(from_rim));
    }
}

/* Whether it is over open water, clear of the highest bed. */
static bool is_clear(const Ground *ground, const RigidBody *body, double margin)
{
    if (body->basin == NO_INDEX) return false;
    const Water *water = ground_water(ground, body->basin)->settings;
    double reach = rigid_reach(body) + margin;
    if (body->center.z - reach < (water->bed.values ? water->bed.highest : water->bed.constant)) return false;
    for (int which = 0; which < WALL_KINDS; which++)
        if (wall_at(water, which, body->center, -INFINITY).distance < reach) return false;
    return true;
}

void collide_ground(const ContactPair *pair, const Ground *ground)
{
    const RigidBody *body = pair->bodies[0];
    if (is_clear(ground, body, pair->margin)) return;
    const RigidShape *shape = body->shape;
    const WaterState *water = body->patch.water;
    GroundQuery query = {pair, ground, shape->kind == SHAPE_BALL ? body->scale / 2 : 0,
                         body->displaced > 0 && water && body->patch.highest >= -ground->deck_y &&
                             water_spans(water->settings, to_sim_frame(true, body->center))};
    if (shape->kind == SHAPE_BALL) collide_point(&query, 0, rigid_position(body));
    for (int i = 0; i < shape->points.count; i++)
        collide_point(&query, i * FEATURES_A_POINT, rigid_to_world(body, shape->points.items[i].position));
}
