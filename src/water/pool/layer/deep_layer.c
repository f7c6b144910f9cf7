#include "water/pool/layer/deep_layer.h"

#include <stdlib.h>

#include "scene/limits.h"
#include "scene/timing.h"
#include "water/dispersion/basin.h"
#include "water/pool/settings.h"

/* Ripples fade out in water shallower than the lesser of these: metres, and a share of the mean depth. */
static const double FADE_DEPTH = 0.1, FADE_SHARE = 0.5;
/* How often the waves' shores and depth are compared with the pool's, and by what share the depth may stray.
 */
static const double REVIEW_SECONDS = 0.25, DEPTH_TOLERANCE = 0.02;
/* Between these widths, in depths, a disturbance passes from the layer to the pool. Its waves have k·d from
 * 2.7 to 0.8, and longer ones hardly disperse, but do steepen and run up beaches. */
static const float SHORT_WIDTH = 1.5f, LONG_WIDTH = 5;
/* Between these widths, in its own cells, the pool comes to resolve a disturbance. */
static const float UNRESOLVED_WIDTH = 2, RESOLVED_WIDTH = 4;
static const double WIDEST_IN_DEPTHS = 2.5; /* a wider crater in the layer could reach the bed */

static bool stops_waves(const DeepLayer *self, int column, int row)
{
    return self->carrier.bed[row * self->carrier.stride + column] == 0 ||
           walls_hold(self->walls, column, row);
}

static double mean_depth(const DeepLayer *self)
{
    const SweState *pool = &self->layer.pool->flow;
    double depths = 0, squares = 0;
    for (int j = 0; j < pool->rows; j++)
        for (int i = 0; i < pool->columns; i++) {
            double depth = pool->height[j * pool->stride + i] - pool->bed[j * pool->stride + i];
            depths += depth;
            squares += depth * depth;
        }
    /* Each cell counts by its water, so that films on a beach do not. */
    return depths > 0 ? max_double(squares / depths, DRY_DEPTH) : DRY_DEPTH;
}

static bool shore_has_moved(const DeepLayer *self)
{
    for (int j = 0; j < self->settings->rows; j++)
        for (int i = 0; i < self->settings->columns; i++)
            if (stops_waves(self, i, j) != wave_field_is_land(self->waves, i, j)) return true;
    return false;
}

static void remake_waves(DeepLayer *self, double depth)
{
    const Water *settings = self->settings;
    bool *land = NEW_ARRAY(bool, cells_count(settings)), *next = land, any = false;
    for (int j = 0; j < settings->rows; j++)
        for (int i = 0; i < settings->columns; i++)
            any |= *next++ = stops_waves(self, i, j);
    WaveField *old = self->waves;
    self->waves =
        wave_field_create(&(WaveFieldSetup){settings,
                                            {self->layer.pool->flow.gravity, depth, CLEAN_SURFACE_TENSION},
                                            pool_settings(settings)->friction,
                                            1 / self->tick_rate,
                                            any ? land : NULL});
    free(land);
    if (old) wave_field_copy_waves(self->waves, old);
    wave_field_free(old);
    arena_free(&self->drift_arena);
    self->drift_arena = (Arena){0};
    self->drift = drift_create(self->waves, &self->drift_arena);
}

static void follow_pool(DeepLayer *self)
{
    const PoolGrid *pool = self->layer.pool;
    pool_grid_fetch(pool, DETAIL_ALL);
    bool reviews =
        !self->waves || self->tick % floor_within(REVIEW_SECONDS * self->tick_rate, 1, INT32_MAX) == 0;
    double depth = reviews ? mean_depth(self) : 0;
    if (reviews) self->ripples.fade_depth = (float)min_double(FADE_DEPTH, FADE_SHARE * depth);
    upsample_carrier(pool, &self->ripples, &self->carrier);
    if (reviews && (!self->waves || fabs(depth / self->waves->setup.dispersion.depth - 1) > DEPTH_TOLERANCE ||
                    shore_has_moved(self)))
        remake_waves(self, depth);
}

static void blow(DeepLayer *self)
{
    if (!self->sea) return;
    sea_evaluate(self->sea, (SeaField){SEA_HEIGHT, (double)self->tick / self->tick_rate, self->wind_height},
                 (SeaField){0}, self->cpu.threads);
}

typedef struct {
    double layer, pool;
} Shares;

/* Who takes a disturbance of this width. */
static Shares shares_at(const DeepLayer *self, double x, double y, double width)
{
    int column = cells_nearest(cells_along_x(self->settings), x),
        row = cells_nearest(cells_along_y(self->settings), y);
    ptrdiff_t cell = row * self->carrier.stride + column;
    double depth = -self->carrier.bed[cell];
    if (depth == 0 || wave_field_is_land(self->waves, column, row)) return (Shares){0, 1};
    double long_share =
        smoothstep(SHORT_WIDTH, LONG_WIDTH, (float)min_double(width / depth, LONG_WIDTH)) *
        smoothstep(UNRESOLVED_WIDTH, RESOLVED_WIDTH,
                   (float)min_double(width / self->layer.pool->flow.cell_size, RESOLVED_WIDTH));
    double own = self->carrier.weight[cell] * (1 - long_share);
    return (Shares){
        width > WIDEST_IN_DEPTHS * depth ? min_double(own, WIDEST_IN_DEPTHS * depth / width) : own, 1 - own};
}

static void add_splash(Layer *layer, const SplashImpulse *impulse, double tick_seconds)
{
    DeepLayer *self = (DeepLayer *)layer;
    Shares shares = shares_at(self, impulse->x, impulse->y, crater_width(impulse));
    if (shares.layer > 0) wave_field_add_splash(self->waves, impulse, shares.layer);
    if (shares.pool > 0) pool_grid_add_splash(layer->pool, impulse, shares.pool, tick_seconds);
}

/* Only the pool can be dragged into currents and eddies. */
static void add_pressure(Layer *layer, const PressureSource *source)
{
    DeepLayer *self = (DeepLayer *)layer;
    Shares shares = shares_at(self, source->x, source->y, 2 * source->radius);
    PressureSource part = *source;
    part.pressure_head = shares.layer * source->pressure_head;
    wave_field_add_pressure(self->waves, &part);
    part.pressure_head = shares.pool * source->pressure_head;
    if (part.pressure_head != 0 || part.drag_rate != 0) pool_grid_add_pressure(layer->pool, &part);
}

static void add_foam(Layer *layer, const FoamSource *source)
{
    foam_add(&((DeepLayer *)layer)->foam, NULL, source->x, source->y, source->radius, source->amount);
}

static SolveOutcome step(Layer *layer, double seconds, SurfaceDetail detail)
{
    DeepLayer *self = (DeepLayer *)layer;
    ThreadPool *threads = self->cpu.threads = layer->pool->backend->threads;
    self->tick++;
    follow_pool(self);
    WaveField *waves = self->waves;
    if (waves->moving) {
        if (waves->bed &&
            basin_substeps(&waves->setup.dispersion, self->settings->cell_size, seconds) > (double)STEP_LIMIT)
            return SOLVE_TOO_MANY_STEPS;
        drift_step(&self->drift, &self->carrier, threads);
        wave_field_step(waves, threads);
    }
    blow(self);
    if (detail == DETAIL_ALL) foam_step(&self->foam, seconds, &self->cpu);
    return isfinite(waves->peak) ? SOLVE_DONE : SOLVE_NOT_FINITE;
}

static float peak(const Layer *layer)
{
    const DeepLayer *self = (const DeepLayer *)layer;
    return self->waves->peak +
           (self->sea ? (float)(SEA_HIGHEST_CREST * sea_deviations(self->sea).height) : 0);
}

static void destroy(Layer *layer)
{
    DeepLayer *self = (DeepLayer *)layer;
    wave_field_free(self->waves);
    arena_free(&self->drift_arena);
    arena_free(&self->arena);
    free(self);
}

static const LayerKind KIND = {add_splash, add_pressure,         add_foam, step, deep_layer_sample,
                               peak,       deep_layer_read_back, destroy};

static void lay_out(DeepLayer *self)
{
    const Water *settings = self->settings;
    const SweState *pool = &self->layer.pool->flow;
    SweState *fine = &self->ripples.flow;
    *fine = (SweState){.columns = settings->columns,
                       .rows = settings->rows,
                       .cell_size = settings->cell_size,
                       .gravity = pool->gravity};
    for (int side = 0; side < SIDE_COUNT; side++)
        fine->edges[side] = pool->edges[side];
    swe_allocate(fine, &self->cpu);
    size_t cell = 0;
    for (int j = 0; j < fine->rows; j++)
        for (int i = 0; i < fine->columns; i++)
            fine->bed[j * fine->stride + i] = pool_bed_at(settings, cell++);

    Carrier *carrier = &self->carrier;
    carrier->stride = fine->stride;
    float **arrays[] = {&carrier->bed, &carrier->weight, &carrier->flow_x, &carrier->flow_y};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        *arrays[i] = swe_array(fine, &self->cpu);

    self->still = *fine;
    self->still.bed = carrier->bed;
    self->still.height = self->still.velocity_x = self->still.velocity_y = swe_array(fine, &self->cpu);
    self->foam = foam_create(settings, &self->still, &self->cpu);
    self->foam.carrier = pool;
    self->ripples.foam = self->foam.arrays.cover;
}

Layer *deep_layer_create(PoolGrid *pool, const Scene *scene)
{
    DeepLayer *self = NEW(DeepLayer);
    self->layer = (Layer){&KIND, pool};
    self->cpu.arena = &self->arena;
    self->settings = upsample_settings(pool->settings, &self->arena);
    self->walls = walls_of_props(scene, self->settings, &self->arena);
    self->tick = scene_first_tick(scene);
    self->tick_rate = scene->tick_rate;
    lay_out(self);
    follow_pool(self);
    if (self->settings->layer_wind.speed > 0) {
        SeaSettings sea = sea_settings(scene, self->settings);
        sea.wind = self->settings->layer_wind;
        sea.depth = max_double(mean_depth(self), FADE_DEPTH); /* a dry pool may fill */
        self->sea = sea_create(&sea, NULL, &self->arena);
        self->wind_height = ARENA_ARRAY(&self->arena, float, cells_count(self->settings));
        blow(self);
    }
    return &self->layer;
}
