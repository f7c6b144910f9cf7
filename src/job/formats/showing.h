/* A frame is shown until the next chosen one is due, and the last for as long as the one before it. */
#pragma once

#include "job/frame_set.h"

typedef struct {
    const FrameSet *frames;
    int frame; /* the one being shown */
    int span;  /* for how long, in frames of the whole sequence */
} Showing;

/* Before the first frame. */
static inline Showing showing_start(const FrameSet *frames) { return (Showing){frames, -1, 1}; }

static inline void showing_advance(Showing *showing)
{
    showing->frame = frame_set_next(showing->frames, showing->frame);
    int next = frame_set_next(showing->frames, showing->frame);
    if (next < showing->frames->total) showing->span = next - showing->frame;
}
