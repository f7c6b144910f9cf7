#include "sim/rigid_3d/shape/line.h"

static const LineSpan MISSED = {.low = INFINITY, .high = -INFINITY};

static LineSpan box_span(Vector extents, Vector point, Vector way)
{
    LineSpan span = {.low = -INFINITY, .high = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        double half = vector_component(extents, axis) / 2, at = vector_component(point, axis),
               rate = vector_component(way, axis);
        if (rate == 0 && fabs(at) > half) return MISSED;
        if (rate == 0) continue;
        double entry = -at / rate - half / fabs(rate);
        if (entry > span.low) span = (LineSpan){entry, span.high, vector_along(axis, rate > 0 ? -1 : 1)};
        span.high = min_double(span.high, -at / rate + half / fabs(rate));
    }
    return span;
}

LineSpan shape_span(const RigidShape *shape, Vector point, Vector way)
{
    if (shape->kind == SHAPE_BALL) {
        double square = 0.25 - vector_dot(point, point);
        return square > 0 ? (LineSpan){.low = -sqrt(square), .high = sqrt(square)} : MISSED;
    }
    LineSpan span = box_span(shape->extents, point, way);
    if (shape->kind == SHAPE_BOX || span.low > span.high) return span;
    FacetCrossing crossings[FACET_CROSSING_LIMIT];
    int count = facets_cross(&shape->facets, point, way, max_double(-span.low, span.high), crossings);
    if (count == 0) return MISSED;
    span.high = crossings[count - 1].distance;
    /* A rock that was modelled without its underside still stands on the bed. */
    if (count % 2 && crossings[0].winding < 0) return span;
    return (LineSpan){crossings[0].distance, span.high,
                      vector_scale(vector_normalize(facet_normal(crossings[0].facet)), crossings[0].winding)};
}
