#include "water/liquid/inflow/nozzle.h"

#include "base/math/maths.h"

static const double MAX_CROWDING = 1.1; /* a jet's rate, over what its velocity carries through the rect */
static const double SLOWEST_JET = 0.25; /* its speed, over that of falling across its own width */
static const double SHORTEST_PIPE = 2;

/* The longest line in that direction through the centre of a box. */
static double chord(double width, double height, Vector direction)
{
    return min_double(fabs(direction.x) > 1e-9 ? width / fabs(direction.x) : INFINITY,
                      fabs(direction.y) > 1e-9 ? height / fabs(direction.y) : INFINITY);
}

static bool make_jet(Nozzle *nozzle, double gravity)
{
    Rect rect = nozzle->rect;
    double speed = vector_length(nozzle->velocity);
    if (speed < 1e-9) return false;
    Vector along = vector_scale(nozzle->velocity, 1 / speed), across = {-along.y, along.x, 0};
    double widest = chord(rect.width, rect.height, across), width = nozzle->rate / speed;
    if (width > MAX_CROWDING * widest || speed < SLOWEST_JET * sqrt(fabs(gravity) * width)) return false;
    nozzle->along = along;
    nozzle->across = across;
    nozzle->width = width = min_double(width, widest);
    nozzle->length = max_double(
        chord(rect.width - width * fabs(across.x), rect.height - width * fabs(across.y), along), 0);
    return true;
}

/* It starts half way down the rect, at the speed of a fall from the top. */
static bool make_falling_jet(Nozzle *nozzle, double gravity)
{
    Nozzle fallen = *nozzle;
    double down = gravity < 0 ? -1 : 1, speed = nozzle->velocity.y;
    fallen.velocity.y = down * sqrt(speed * speed + fabs(gravity) * nozzle->rect.height);
    fallen.rect.height /= 2;
    fallen.rect.y += down > 0 ? fallen.rect.height : 0;
    fallen.center.y += down * fallen.rect.height / 2;
    if (gravity == 0 || down * speed < 0 || !make_jet(&fallen, gravity)) return false;
    *nozzle = fallen;
    return true;
}

Nozzle nozzle_create(Rect rect, Vector velocity, double rate, double gravity, bool in_air)
{
    Nozzle nozzle = {.rect = rect,
                     .velocity = velocity,
                     .rate = rate,
                     .center = {rect.x + rect.width / 2, rect.y + rect.height / 2, 0},
                     .along = {0, 1, 0},
                     .across = {1, 0, 0},
                     .length = rect.height,
                     .width = rect.width};
    nozzle.is_jet =
        rate > 0 && (make_jet(&nozzle, gravity) || (in_air && make_falling_jet(&nozzle, gravity)));
    return nozzle;
}

bool nozzle_holds(const Nozzle *nozzle, double x, double y)
{
    Vector offset = vector_subtract((Vector){x, y, 0}, nozzle->center);
    return nozzle->is_jet && fabs(vector_dot(offset, nozzle->across)) <= (nozzle->width + 1) / 2 &&
           fabs(vector_dot(offset, nozzle->along)) <= max_double(nozzle->length, SHORTEST_PIPE) / 2;
}
