/* A water's foam from above. The vectors that have any are shaded together, in short steps. */
#include "render/shadows/lanes_lamps.h"
#include "render/top/lanes_water_tile.h"
#include "render/water/lanes_foam.h"

/* Whitecaps are metres across, and would be plain white if they were as thick as a splash's foam. */
static const float SEA_FOAM_THICKNESS = 0.5f;

/* Some of a tile's vectors. */
typedef struct {
    int items[TILE_VECTORS], count;
} VectorList;

LANES_INLINE void list_if(VectorList *list, int v, bool wanted)
{
    list->items[list->count] = v;
    list->count += wanted;
}

typedef struct {
    Floats amounts[TILE_VECTORS]; /* 0 where too little to show */
    VectorList pale, frothy;
} TileFoam;

static void find_amounts(const WaterTile *job, TileFoam *foam)
{
    const WaterConstants *constants = job->constants;
    SplineTile sampled;
    sample_values(job->frame, &job->water->foam, job->tile, &sampled);
    float thickness = constants->is_sea ? SEA_FOAM_THICKNESS : 1;
    bool fades = open_edge_fades_tile(constants, &job->frame->request->view, job->tile->x, job->tile->y);
    foam->pale.count = foam->frothy.count = 0;
    for (int v = 0, at = 0; v < TILE_VECTORS; v++, at += LANES) {
        const Sample *sample = &job->samples[v];
        Floats amount = lanes_load(sampled.value + at) * sample->wet * thickness;
        if (fades) amount *= open_edge_fade(constants, sample->position.x, sample->position.y);
        foam->amounts[v] = lanes_keep(amount > MIN_FOAM, amount);
        bool shows = lanes_any(amount > MIN_FOAM), frothy = lanes_any(amount > MIN_WHITE_FOAM);
        list_if(&foam->pale, v, shows != frothy);
        list_if(&foam->frothy, v, frothy);
    }
}

LANES_INLINE Rgb foam_light(const WaterTile *job, int v)
{
    const Sample *sample = &job->samples[v];
    Rgb light = surface_light(&job->frame->lighting, sample->position, sample->normal, job->sunlit[v]);
    if (!job->frame->lamps.count) return light;
    Receiver underside = {
        ON_WATER, splat_int(-1), sample->position, vectors_of(0, 0, -1), splat(0), splat(job->mapping.pixel)};
    return add_lamplight(&job->frame->lamps, &underside, light);
}

static void add_froth(WaterTile *job, const TileFoam *foam)
{
    const Optics optics = job->constants->optics;
    const LightState key = job->frame->lighting.key;
    SplineTile flow_x, flow_y;
    sample_values(job->frame, &job->water->flow_x, job->tile, &flow_x);
    sample_values(job->frame, &job->water->flow_y, job->tile, &flow_y);
    for (int first = 0; first < foam->frothy.count; first += FOAM_RUN) {
        const int *run = foam->frothy.items + first, count = min_int(foam->frothy.count - first, FOAM_RUN);
        FoamPoint points[FOAM_RUN];
        Rgb lights[FOAM_RUN];
        for (int i = 0; i < count; i++) {
            const Sample *sample = &job->samples[run[i]];
            int at = run[i] * LANES;
            points[i] = (FoamPoint){.position = sample->position,
                                    .slope_x = splat(0),
                                    .slope_y = splat(0),
                                    .amount = foam->amounts[run[i]],
                                    .flow_x = lanes_load(flow_x.value + at),
                                    .flow_y = lanes_load(flow_y.value + at),
                                    .footprint = splat(job->mapping.pixel)};
            lights[i] = foam_light(job, run[i]);
        }
        Foam froths[FOAM_RUN];
        KERNEL(level_foams)(&job->water->fields, points, count, &key, froths);
        for (int i = 0; i < count; i++) {
            Rgb *radiance = &job->radiance[run[i]];
            *radiance = add_foam(&optics, *radiance, &points[i], &froths[i], lights[i], &key);
        }
    }
}

void KERNEL(top_spread_foam)(WaterTile *job)
{
    TileFoam foam;
    find_amounts(job, &foam);
    for (int i = 0; i < foam.pale.count; i++) {
        int v = foam.pale.items[i];
        job->radiance[v] =
            aerate(&job->constants->optics, job->radiance[v], foam.amounts[v], foam_light(job, v));
    }
    if (foam.frothy.count) add_froth(job, &foam);
}
