/* The writers of a render whose format gathers frames: one for each pass. */
#pragma once

#include "job/formats/sequence_format.h"
#include "job/pipeline.h"

typedef struct {
    const SequenceFormat *format; /* NULL for `png` and `none`, and then the calls below do nothing */
    void *writers[PASS_COUNT];
} Gathering;

/* NULL for a format that does not gather. */
const SequenceFormat *sequence_format_of(Format format);
/* Refuses what the plan's format cannot do. The plan has its renderer. */
Status gathering_check(const RenderPlan *plan, Diagnostics *diagnostics);

/* Close it whatever the status. */
Status gathering_open(Gathering *gathering, const RenderPlan *plan, const JobContext *context,
                      Diagnostics *diagnostics);
/* On any thread. Frees the pass's image unless gathering_add will need it. */
void gathering_encode(const Gathering *gathering, Frame *frame, Pass pass);
/* In order. */
Status gathering_add(const Gathering *gathering, const Frame *frame, Diagnostics *diagnostics);
Status gathering_close(Gathering *gathering, Status status, Diagnostics *diagnostics);
