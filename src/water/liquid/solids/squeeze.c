#include "water/liquid/solids/squeeze.h"

/* One blow gives a body at most twice the striker's speed; the rest is room for turning. */
static const double BLOW_FACTOR = 3;

/* Of its fastest point, or a little more, in cells a second. */
static double top_speed(const Liquid *liquid, const Mover *mover, const double velocity[3])
{
    Rect bounds = collider_bounds(&mover->collider);
    Vector pivot = mover->collider.position;
    Vector arm = {max_double(pivot.x - bounds.x, bounds.x + bounds.width - pivot.x),
                  max_double(pivot.y - bounds.y, bounds.y + bounds.height - pivot.y), 0};
    return vector_length((Vector){velocity[0], velocity[1], 0}) +
           fabs(velocity[2]) * vector_length(arm) / liquid->cell_size;
}

void movers_limit_speeds(Liquid *liquid)
{
    double driver = 0;
    for (size_t i = 0; i < liquid->mover_count; i++)
        if (!mover_is_free(&liquid->movers[i]))
            driver = max_double(driver, top_speed(liquid, &liquid->movers[i], liquid->movers[i].velocity));
    if (driver == 0) return;
    double fall = liquid->wave_speed * sqrt(2.0 * liquid->rows);
    double ceiling = BLOW_FACTOR * max_double(driver, liquid->source_speed) + fall;
    for (size_t i = 0; i < liquid->mover_count; i++) {
        Mover *mover = &liquid->movers[i];
        if (!mover_is_free(mover)) continue;
        Vector own = vector_scale(mover->collider.velocity, 1 / liquid->cell_size);
        double before = top_speed(liquid, mover, (double[]){own.x, own.y, mover->collider.spin});
        double speed = top_speed(liquid, mover, mover->velocity), limit = max_double(before, ceiling);
        for (int k = 0; k < 3 && speed > limit; k++)
            mover->velocity[k] *= limit / speed;
    }
}
