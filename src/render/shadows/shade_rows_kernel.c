#include "render/shadows/lanes_shade_rows.h"

/* Metres from a point to the two that it is interpolated from. No wider shadow can fall between them. */
static const float MAX_SPAN = 0.1f;
/* Between those two. Water blurs the shadows on it and from a metre under it, so they may differ more there.
 */
static const float MAX_DRY_STEP = 0.12f, MAX_WET_STEP = 0.6f;

LANES_INLINE Floats square_distance(Vectors a, Vectors b)
{
    Vectors offset = vectors_subtract(a, b);
    return vectors_dot(offset, offset);
}

LANES_INLINE Shade shade_select(Ints mask, Shade yes, Shade no)
{
    return (Shade){lanes_select(mask, yes.direct, no.direct), lanes_select(mask, yes.sky, no.sky)};
}

/* A vector may come more than once, with other lanes wanted. */
LANES_INLINE void keep_row(const Receiver *receiver, Shade shade, TracedShade *traced)
{
    Ints kept = traced->known;
    if (lanes_any(kept))
        *traced =
            (TracedShade){kept | receiver->wanted, vectors_select(kept, traced->position, receiver->position),
                          shade_select(kept, traced->shade, shade)};
    else
        *traced = (TracedShade){receiver->wanted, receiver->position, shade};
}

/* Traces only the lanes where the two rows lie far off, or differ by `max_step` or more. */
LANES_INLINE Shade shade_between(const Shadows *shadows, const Receiver *receiver, const TracedShade *above,
                                 const TracedShade *below, float down, Floats max_step)
{
    Ints smooth = above->known & below->known;
    if (!lanes_any(smooth)) return KERNEL(shade_in_shadows)(shadows, receiver);
    Shade step = {below->shade.direct - above->shade.direct, below->shade.sky - above->shade.sky};
    smooth &= (lanes_abs(step.direct) + lanes_abs(step.sky) < max_step) &
              (square_distance(receiver->position, above->position) +
                   square_distance(receiver->position, below->position) <
               MAX_SPAN * MAX_SPAN);
    Shade shade = {above->shade.direct + step.direct * down, above->shade.sky + step.sky * down};
    if (!lanes_any(receiver->wanted & ~smooth)) return shade;
    Receiver rest = {receiver->kind,  receiver->wanted & ~smooth, receiver->position, receiver->normal,
                     receiver->depth, receiver->footprint};
    return shade_select(smooth, shade, KERNEL(shade_in_shadows)(shadows, &rest));
}

Shade KERNEL(shade_in_rows)(ShadeRows *rows, int v, const Receiver *receiver)
{
    if (!rows->in_rows || !shadows_exist(rows->shadows)) return shade_at(rows->shadows, receiver);
    RowPlace place = row_place(v);
    TracedShade *own = &rows->traced[place.above];
    if (place.down > 0) {
        Floats blur = receiver->kind == ON_WATER ? splat(1) : lanes_saturate(receiver->depth);
        return shade_between(rows->shadows, receiver, own, own + ROW_VECTORS, place.down,
                             MAX_DRY_STEP + (MAX_WET_STEP - MAX_DRY_STEP) * blur);
    }
    /* On a deep bed, every second traced row will do. */
    bool is_spare = receiver->kind == ON_BED && place.above / ROW_VECTORS % 2 &&
                    place.above + ROW_VECTORS < TRACED_VECTORS;
    Shade shade = is_spare ? shade_between(rows->shadows, receiver, own - ROW_VECTORS, own + ROW_VECTORS,
                                           0.5f, lanes_keep(receiver->depth >= 1.0f, splat(MAX_WET_STEP / 2)))
                           : KERNEL(shade_in_shadows)(rows->shadows, receiver);
    keep_row(receiver, shade, own);
    return shade;
}
