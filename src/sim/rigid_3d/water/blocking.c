#include "sim/rigid_3d/water/blocking.h"

#include "sim/rigid_3d/shape/line.h"

/* Of the depth. Above it, a body's wake is all that the flow feels. */
static const double SHALLOWEST_KEEL = 0.3;

static HeightSpan body_span(const void *context, double x, double y)
{
    const RigidBody *body = context;
    Vector up = quaternion_rotate(quaternion_inverse(body->orientation), (Vector){0, 0, 1});
    double z = rigid_position(body).z;
    LineSpan span = shape_span(body->shape, rigid_to_shape(body, (Vector){x, y, z}), up);
    return (HeightSpan){z + span.low * body->scale, z + span.high * body->scale};
}

void rigid_block_flow(const Ground *ground, const RigidBody *body, double seconds)
{
    if (!body->patch.water || !body->patch.water->solver->add_obstacle) return;
    WaterState *water = ground_water(ground, body->basin);
    double bed = -water_floor_y(water->settings, to_sim_frame(true, body->center)),
           surface = body->patch.highest;
    if (min_double(surface, body->high.z) - body->low.z < SHALLOWEST_KEEL * (surface - bed)) return;
    water->solver->add_obstacle(
        water, &(Obstacle){{body->low.x, body->low.y, body->high.x - body->low.x, body->high.y - body->low.y},
                           body_span,
                           body,
                           body->center,
                           body->velocity.linear,
                           body->velocity.angular.z,
                           seconds});
}

bool prop_cover_create(PropCover *cover, const RigidBody *prop, WaterState *water, Arena *arena)
{
    if (!water->solver->add_obstacle) return false;
    const Water *settings = water->settings;
    Rect rect = settings->rect;
    double cell = settings->cell_size;
    int left = floor_within((prop->low.x - rect.x) / cell, 0, settings->columns),
        top = floor_within((prop->low.y - rect.y) / cell, 0, settings->rows);
    int columns = floor_within((prop->high.x - rect.x) / cell + 1, 0, settings->columns) - left,
        rows = floor_within((prop->high.y - rect.y) / cell + 1, 0, settings->rows) - top;
    if (columns <= 0 || rows <= 0) return false;
    *cover = (PropCover){water,
                         {rect.x + left * cell, rect.y + top * cell, columns * cell, rows * cell},
                         columns,
                         rows,
                         ARENA_ARRAY(arena, HeightSpan, columns * rows)};
    for (int j = 0; j < rows; j++)
        for (int i = 0; i < columns; i++)
            cover->spans[j * columns + i] =
                body_span(prop, cover->bounds.x + (i + 0.5) * cell, cover->bounds.y + (j + 0.5) * cell);
    return true;
}

static HeightSpan cover_span(const void *context, double x, double y)
{
    const PropCover *cover = context;
    double cell = cover->water->settings->cell_size;
    return cover->spans[floor_within((y - cover->bounds.y) / cell, 0, cover->rows - 1) * cover->columns +
                        floor_within((x - cover->bounds.x) / cell, 0, cover->columns - 1)];
}

void prop_block_flow(const PropCover *cover, double seconds)
{
    cover->water->solver->add_obstacle(
        cover->water,
        &(Obstacle){.bounds = cover->bounds, .span_at = cover_span, .context = cover, .seconds = seconds});
}
