/* Reads the frames of a source, from their own files or from a sheet's pages. */
#pragma once

#include "base/os/job_context.h"
#include "job/pack/pack.h"

/* The last page that was read of one pass, for the next reading. Zeroed, it holds none. */
typedef struct {
    const PackSource *source;
    int index;
    Image image;
} KeptPage;

void kept_page_free(KeptPage *kept);

typedef struct {
    Pass pass;
    ImageShape like; /* the channels and depth that a frame is given */
    /* Positions are those of the new atlas. `wants` may be NULL for every frame. */
    bool (*wants)(const void *context, int position);
    /* On any thread. It gets the frame's stored rect, which it may change or replace. */
    void (*take)(const void *context, int position, Image *frame);
    const void *context;
    const AtlasPage *within; /* unless NULL, only the positions that this new page spans are wanted */
    KeptPage *kept;          /* may be NULL */
} FrameReading;

/* Holds one page of a sheet at a time, or one PNG frame a thread. */
Status pack_read_frames(const PackSource *source, const FrameReading *reading, const JobContext *context,
                        Diagnostics *diagnostics);
