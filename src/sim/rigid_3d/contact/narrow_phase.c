/* The contacts between two shapes: a ball, or the surface points of one, against the other. */
#include "sim/rigid_3d/contact/contact.h"

/* A point meets only a surface that faces it by more than this cosine. */
static const double FACING = 0.1;
/* Of its body's thickness. Against triangles a point is a small ball, so that it finds them from either
 * side. */
static const double POINT_RADIUS = 0.02;
static const double STEEPEST_FOOTING = 0.7; /* the z of its normal */

void contact_pair_add(const ContactPair *pair, int feature, Vector point, Vector normal, double separation)
{
    RigidBody *first = pair->bodies[0], *second = pair->bodies[1];
    if (!(separation < pair->margin)) return;
    /* A steered body cannot give way sideways, and would be thrown up a wall. */
    if (first->drive != DRIVE_FREE && second->drive != DRIVE_FREE &&
        (rigid_yields(first) ? normal.z : -normal.z) < STEEPEST_FOOTING)
        return;
    Contacts3d *contacts = pair->contacts;
    contacts->items =
        memory_reserve(contacts->items, &contacts->capacity, contacts->count + 1, sizeof(Contact3d));
    contacts->items[contacts->count++] =
        (Contact3d){.key = pair->key | (uint64_t)feature,
                    .bodies = {first, second},
                    .arms = {vector_subtract(point, first->center),
                             vector_subtract(point, vector_add(second->center, pair->shift))},
                    .normal = normal,
                    .separation = separation};
}

/* From a shape's surface out to a point, in the shape's own axes and units. */
typedef struct {
    double distance;
    Vector normal;
} Gap;

static const Gap FAR = {INFINITY, {0, 0, 1}};

static Gap gap_along(Vector offset)
{
    double length = vector_length(offset);
    return (Gap){length, length > 0 ? vector_scale(offset, 1 / length) : FAR.normal};
}

/* To the nearest face of those that face `outward`, or of all if that is zero. */
static Gap box_face_gap(Vector extents, Vector point, Vector outward)
{
    Gap gap = {-INFINITY, FAR.normal};
    bool any = vector_dot(outward, outward) == 0;
    for (int face = 0; face < 6; face++) {
        Vector normal = vector_along(face / 2, face % 2 ? -1 : 1);
        double distance = vector_dot(point, normal) - vector_component(extents, face / 2) / 2;
        if (distance > gap.distance && (any || vector_dot(normal, outward) < -FACING))
            gap = (Gap){distance, normal};
    }
    return gap;
}

static Gap ball_gap(const RigidShape *shape, Vector center, double reach)
{
    if (shape->kind == SHAPE_BALL) {
        Gap gap = gap_along(center);
        return (Gap){gap.distance - 0.5, gap.normal};
    }
    Vector half = vector_scale(shape->extents, 0.5);
    Vector nearest = {clamp_double(center.x, -half.x, half.x), clamp_double(center.y, -half.y, half.y),
                      clamp_double(center.z, -half.z, half.z)};
    Gap gap = gap_along(vector_subtract(center, nearest));
    if (shape->kind == SHAPE_BOX)
        return gap.distance > 0 ? gap : box_face_gap(shape->extents, center, (Vector){0});
    return gap.distance < reach && facets_nearest(&shape->facets, center, reach, &nearest)
               ? gap_along(vector_subtract(center, nearest))
               : FAR;
}

/* It must be well within the face, or a box would catch on one that it slides flush past. */
static Gap point_box_gap(const RigidShape *shape, SurfacePoint point, double slop)
{
    Gap gap = box_face_gap(shape->extents, point.position, point.normal);
    for (int axis = 0; axis < 3; axis++) {
        double side = vector_component(shape->extents, axis);
        if (vector_component(gap.normal, axis) != 0
                ? gap.distance < -side
                : fabs(vector_component(point.position, axis)) > side / 2 - slop)
            return FAR;
    }
    return gap;
}

static Gap point_mesh_gap(const RigidShape *shape, SurfacePoint point, double radius, double margin)
{
    Vector center = vector_add_scaled(point.position, point.normal, -radius), nearest;
    double reach = 2 * radius + margin;
    if (box_face_gap(shape->extents, center, (Vector){0}).distance > reach) return FAR;
    const Facet *facet = facets_nearest(&shape->facets, center, reach, &nearest);
    if (!facet) return FAR;
    Gap gap = gap_along(vector_subtract(center, nearest));
    Vector outward = vector_normalize(facet_normal(facet));
    bool has_passed = shape->mesh->closed && vector_dot(gap.normal, outward) < FACING - 1;
    if (has_passed && vector_dot(outward, point.normal) < -FACING)
        return (Gap){-gap.distance - radius, outward};
    return vector_dot(gap.normal, point.normal) < -FACING ? (Gap){gap.distance - radius, gap.normal} : FAR;
}

/* The ball or the points of one side, against the shape of the other. */
static void collide_side(const ContactPair *pair, int side)
{
    const RigidBody *own = pair->bodies[side], *other = pair->bodies[!side];
    Vector toward = vector_scale(pair->shift, side ? 1 : -1), back = side ? pair->shift : (Vector){0};
    double sign = side ? -1 : 1, per_metre = 1 / other->scale;
    if (own->shape->kind == SHAPE_BALL) {
        double radius = own->scale / 2;
        Gap gap = ball_gap(other->shape, rigid_to_shape(other, vector_add(rigid_position(own), toward)),
                           (radius + pair->margin) * per_metre);
        Vector normal = quaternion_rotate(other->orientation, gap.normal);
        double separation = gap.distance * other->scale - radius;
        contact_pair_add(pair, 0, vector_add_scaled(vector_add(rigid_position(own), back), normal, -radius),
                         vector_scale(normal, sign), separation);
        return;
    }
    Quaternion turn = quaternion_multiply(quaternion_inverse(other->orientation), own->orientation);
    double thinner = min_double(rigid_thickness(own), rigid_thickness(other)),
           slop = min_double(rigid_slop(own), rigid_slop(other));
    if (other->drive == DRIVE_FIXED) thinner = rigid_thickness(own);
    for (int i = 0; i < own->shape->points.count; i++) {
        Vector position = rigid_to_world(own, own->shape->points.items[i].position);
        SurfacePoint point = {rigid_to_shape(other, vector_add(position, toward)),
                              quaternion_rotate(turn, own->shape->points.items[i].normal)};
        Gap gap = other->shape->kind == SHAPE_BOX
                      ? point_box_gap(other->shape, point, 2 * slop * per_metre)
                      : point_mesh_gap(other->shape, point, POINT_RADIUS * thinner * per_metre,
                                       pair->margin * per_metre);
        if (gap.distance * other->scale < pair->margin)
            contact_pair_add(pair, 2 * i + side, vector_add(position, back),
                             quaternion_rotate(other->orientation, vector_scale(gap.normal, sign)),
                             gap.distance * other->scale);
    }
}

void collide_shapes(const ContactPair *pair)
{
    bool first_is_ball = pair->bodies[0]->shape->kind == SHAPE_BALL;
    if (first_is_ball || pair->bodies[1]->shape->kind != SHAPE_BALL) collide_side(pair, 0);
    if (!first_is_ball) collide_side(pair, 1);
}
