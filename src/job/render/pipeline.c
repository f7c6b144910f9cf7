#include "job/render/pipeline.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    SLOTS_PER_THREAD = 2, /* one in hand and one ready, so that nobody waits for the simulation */
    BYTES_IN_FLIGHT = 768 << 20,
    LIQUID_IN_FLIGHT = 3 << 19, /* particles, which take much more memory to draw than to keep */
};

typedef struct {
    Pipeline *pipeline;
    Frame frame;
    size_t bytes, liquid;
    Batch batch;
    Status status;
    Diagnostics diagnostics;
} Slot;

struct Pipeline {
    Stages stages;
    ThreadPool *pool;
    Diagnostics *diagnostics;
    Slot *slots;
    size_t slot_count, added, retired, bytes, liquid;
    _Atomic Status status;
};

Pipeline *pipeline_create(Stages stages, ThreadPool *pool, Diagnostics *diagnostics)
{
    size_t threads = (size_t)thread_pool_size(pool),
           slot_count = threads == 1 ? 1 : threads * SLOTS_PER_THREAD;
    Pipeline *pipeline = NEW(Pipeline);
    *pipeline = (Pipeline){.stages = stages,
                           .pool = pool,
                           .diagnostics = diagnostics,
                           .slots = NEW_ARRAY(Slot, slot_count),
                           .slot_count = slot_count};
    return pipeline;
}

static size_t liquid_particles(const Snapshot *snapshot)
{
    size_t count = 0;
    for (int i = 0; snapshot && i < snapshot->surface_count; i++)
        for (const Surface *surface = &snapshot->surfaces[i]; surface; surface = surface->other)
            count += surface->particles.count + surface->whitewater.count;
    return count;
}

static void process(void *context, size_t index)
{
    (void)index;
    Slot *slot = context;
    const Stages *stages = &slot->pipeline->stages;
    if (slot->pipeline->status == STATUS_OK)
        slot->status = stages->process(stages->context, &slot->frame, &slot->diagnostics);
}

static void retire_oldest(Pipeline *pipeline)
{
    Slot *slot = &pipeline->slots[pipeline->retired++ % pipeline->slot_count];
    thread_pool_finish(pipeline->pool, &slot->batch);
    if (pipeline->status == STATUS_OK) {
        const Stages *stages = &pipeline->stages;
        diagnostics_move(pipeline->diagnostics, &slot->diagnostics);
        pipeline->status = slot->status == STATUS_OK
                               ? stages->retire(stages->context, &slot->frame, pipeline->diagnostics)
                               : slot->status;
    }
    diagnostics_free(&slot->diagnostics);
    capture_free(&slot->frame.capture);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        text_free(&slot->frame.encoded[pass]);
    pipeline->bytes -= slot->bytes;
    pipeline->liquid -= slot->liquid;
}

static bool has_room(const Pipeline *pipeline, size_t bytes, size_t liquid)
{
    size_t waiting = pipeline->added - pipeline->retired;
    return waiting == 0 || (waiting < pipeline->slot_count && pipeline->bytes + bytes <= BYTES_IN_FLIGHT &&
                            pipeline->liquid + liquid <= LIQUID_IN_FLIGHT);
}

Status pipeline_add(Pipeline *pipeline, Frame frame)
{
    size_t bytes =
        frame.capture.snapshot ? pipeline->stages.frame_bytes + snapshot_bytes(frame.capture.snapshot) : 0;
    size_t liquid = liquid_particles(frame.capture.snapshot);
    while (!has_room(pipeline, bytes, liquid))
        retire_oldest(pipeline);
    Slot *slot = &pipeline->slots[pipeline->added++ % pipeline->slot_count];
    *slot = (Slot){.pipeline = pipeline, .frame = frame, .bytes = bytes, .liquid = liquid};
    pipeline->liquid += liquid;
    pipeline->bytes += bytes;
    thread_pool_start(pipeline->pool, &slot->batch, frame.capture.snapshot ? 1 : 0, process, slot);
    if (pipeline->slot_count == 1) retire_oldest(pipeline);
    return pipeline->status;
}

Status pipeline_finish(Pipeline *pipeline)
{
    while (pipeline->retired < pipeline->added)
        retire_oldest(pipeline);
    Status status = pipeline->status;
    free(pipeline->slots);
    free(pipeline);
    return status;
}
