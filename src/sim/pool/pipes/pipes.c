/* The hydrostatic pipe model (O'Brien and Hodgins, 1995), with one signed pipe a face. It is a leapfrog
 * scheme: the speeds are those of the middle of the last step. */
#include <string.h>

#include "base/maths.h"
#include "scene/tables.h"
#include "sim/pool/margins.h"
#include "sim/pool/pipes/edges.h"

/* The most cells that a wave may cross in a step. The scheme is stable up to 0.707. */
static const double COURANT = 0.6;
/* A face carries at most twice its source's depth, so four faces that cross less than an eighth of a cell
 * cannot empty it. */
static const float SAFE_CROSSING = 0.12f;
enum { BAND_CELLS = 16384 };

typedef struct {
    PipeStep step;
    PipeSweep sweep; /* the one in progress */
    Pipes pipes[2];  /* the first has the flow's own speeds */
    PipeSurvey *surveys;
    int band_rows, bands;
    double last_seconds; /* of the step before; 0 at the start, when speeds and heights are of one instant */
} Work;

static void *pipes_create(const Flow *flow, Arena *arena)
{
    Work *work = ARENA_ARRAY(arena, Work, 1);
    for (size_t i = 0; i < COUNT_OF(work->pipes); i++) {
        work->pipes[i].discharge_x = flow_array(flow, arena);
        work->pipes[i].discharge_y = flow_array(flow, arena);
    }
    work->pipes[1].speed_x = flow_array(flow, arena);
    work->pipes[1].speed_y = flow_array(flow, arena);
    work->step.share = flow_array(flow, arena);
    work->band_rows = divide_up(BAND_CELLS, flow->columns);
    work->bands = divide_up(flow->rows, work->band_rows);
    work->surveys = ARENA_ARRAY(arena, PipeSurvey, work->bands);
    return work;
}

static void sweep_band(void *context, size_t band)
{
    Work *work = context;
    int first_row = (int)band * work->band_rows;
    int end_row = min_int(first_row + work->band_rows, work->step.flow->rows);
    work->sweep(&work->step, first_row, end_row, &work->surveys[band]);
}

/* Returns what this sweep and those before it have found in the whole pool. */
static PipeSurvey sweep_pool(Work *work, PipeSweep sweep, ThreadPool *threads)
{
    work->sweep = sweep;
    thread_pool_run(threads, (size_t)work->bands, sweep_band, work);
    PipeSurvey whole = {0};
    for (const PipeSurvey *band = work->surveys; band < work->surveys + work->bands; band++) {
        whole.fastest = max_float(whole.fastest, band->fastest);
        whole.deepest = max_float(whole.deepest, band->deepest);
        whole.broken |= band->broken;
        whole.overdrawn |= band->overdrawn;
    }
    return whole;
}

static void fill_pipe_margins(const Flow *flow, Pipes pipes)
{
    margins_fill_faces(flow, pipes.speed_x, pipes.speed_y);
    margins_fill_faces(flow, pipes.discharge_x, pipes.discharge_y);
}

static void limit_outflows(Work *work, ThreadPool *threads)
{
    const PipeStep *step = &work->step;
    if (!sweep_pool(work, KERNEL_PICK(pipes_ration), threads).overdrawn) return;
    margins_fill_cells(step->flow, step->share);
    sweep_pool(work, KERNEL_PICK(pipes_throttle), threads);
    pipes_throttle_far_edges(step);
    fill_pipe_margins(step->flow, step->new);
}

/* `longest` is the longest step that would be stable. */
static PipeSurvey advance(Work *work, double seconds, double longest, ThreadPool *threads)
{
    PipeStep *step = &work->step;
    const Flow *flow = step->flow;
    step->ratio = (float)(seconds / flow->cell_size);
    step->lead = (float)((min_double(work->last_seconds, longest) + seconds) / 2 / flow->cell_size);
    step->damping = (float)(flow->friction * seconds);
    work->last_seconds = seconds;

    float fastest = sweep_pool(work, KERNEL_PICK(pipes_accelerate), threads).fastest;
    fastest = max_float(fastest, pipes_open_edges(step));
    fill_pipe_margins(flow, step->new);
    if (fastest * step->ratio > SAFE_CROSSING) limit_outflows(work, threads);
    PipeSurvey survey = sweep_pool(work, KERNEL_PICK(pipes_pour), threads);
    margins_fill_ground(flow, flow->height);

    Pipes spare = step->old;
    step->old = step->new;
    step->new = spare;
    survey.fastest = fastest;
    return survey;
}

/* Splits what is left of the tick afresh after every step, since a step can speed the water up. */
static SolveOutcome advance_tick(Work *work, double seconds, ThreadPool *threads)
{
    const Flow *flow = work->step.flow;
    PipeSurvey survey = sweep_pool(work, KERNEL_PICK(pipes_inspect), threads);
    margins_fill_faces(flow, flow->speed_x, flow->speed_y);
    for (int taken = 0; seconds > 0 && !survey.broken; taken++) {
        /* Water that outruns its waves may do so along both axes at once. */
        double fastest = survey.fastest + max_double(sqrt(flow->gravity * survey.deepest), survey.fastest);
        double longest = COURANT * flow->cell_size / max_double(fastest, FLOW_TINY);
        double parts = max_double(ceil(seconds / longest), 1);
        if (taken + parts > STEP_LIMIT) return SOLVE_TOO_MANY_STEPS;
        survey = advance(work, seconds / parts, longest, threads);
        seconds -= seconds / parts;
    }
    return survey.broken ? SOLVE_NOT_FINITE : SOLVE_DONE;
}

static SolveOutcome pipes_step(void *space, Flow *flow, double seconds, ThreadPool *threads)
{
    Work *work = space;
    PipeStep *step = &work->step;
    work->pipes[0].speed_x = flow->speed_x;
    work->pipes[0].speed_y = flow->speed_y;
    step->flow = flow;
    step->old = work->pipes[0];
    step->new = work->pipes[1];
    margins_fill_ground(flow, flow->bed);
    margins_fill_ground(flow, flow->height);
    SolveOutcome outcome = advance_tick(work, seconds, threads);
    if (step->old.speed_x != flow->speed_x) {
        size_t bytes = (size_t)(flow->stride * (flow->rows + 1)) * sizeof(float);
        memcpy(flow->speed_x, step->old.speed_x, bytes);
        memcpy(flow->speed_y, step->old.speed_y, bytes);
        work->pipes[0] = step->old;
        work->pipes[1] = step->new;
        work->pipes[1].speed_x = step->old.speed_x;
        work->pipes[1].speed_y = step->old.speed_y;
    }
    return outcome;
}

const Solver PIPES_SOLVER = {pipes_create, pipes_step};
