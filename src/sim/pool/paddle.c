#include "sim/pool/paddle.h"

#include "base/maths.h"
#include "sim/pool/paddle_kernel.h"
#include "sim/pool/pool.h"

static const double NARROWEST = 2.5;    /* cells of radius; a narrower footprint makes square ripples */
static const double HARDEST_PUSH = 0.5; /* m/s at once, however long the tick */

/* The first index past `place`, from 0 to `count` + 1. */
static int index_after(double place, int count) { return (int)clamp_double(place + 1, 0, count + 1); }

static void footprint_place(const Flow *flow, Footprint *print, double x, double y, double radius)
{
    print->x = (float)x;
    print->y = (float)y;
    print->first_column = index_after(x - radius, flow->columns);
    print->last_column = index_after(x + radius + 1, flow->columns) - 1;
    print->first_row = index_after(y - radius, flow->rows);
    print->last_row = index_after(y + radius + 1, flow->rows) - 1;
    KERNEL_PICK(footprint_press)(flow, print);
}

void paddle_act(WaterState *water, const Paddle *paddle)
{
    const Flow *flow = pool_ripples(water);
    double per_metre = 1 / flow->cell_size, wanted = paddle->radius * per_metre;
    double radius = max_double(wanted, NARROWEST), falloff = 1 / (radius * radius);
    double seconds = paddle->seconds * wanted * wanted * falloff; /* a widened footprint is weaker */
    double push = flow->gravity * paddle->head * seconds * per_metre, grip = paddle->grip * seconds;
    Footprint print = {
        .falloff = (float)falloff,
        .push = (float)clamp_double(push, -HARDEST_PUSH * radius, HARDEST_PUSH * radius),
        .share = (float)(grip / (1 + grip)),
        .velocity_x = (float)paddle->velocity_x,
        .velocity_y = (float)paddle->velocity_y,
    };
    double x = (paddle->x - water->settings->rect.x) * per_metre - 0.5;
    double y = (paddle->y - water->settings->rect.y) * per_metre - 0.5;
    int copies_x = flow->edges[SIDE_LEFT] == EDGE_WRAP, copies_y = flow->edges[SIDE_TOP] == EDGE_WRAP;
    for (int j = -copies_y; j <= copies_y; j++)
        for (int i = -copies_x; i <= copies_x; i++)
            footprint_place(flow, &print, x + i * flow->columns, y + j * flow->rows, radius);
}
