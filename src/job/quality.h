/* Supersampling and motion blur: their limits, their place in the manifest, and the drawing of a frame. */
#pragma once

#include "job/job.h"
#include "job/pipeline.h"
#include "job/render_plan.h"
#include "sim/playback.h"

/* The options have their size filled in. */
Status quality_check(const RenderOptions *options, Diagnostics *diagnostics);
/* Appends to the manifest's `options` those that are in effect, each after a comma. */
void quality_write_options(const Quality *quality, Text *json);

/* Draws the passes that motion blurs, if any, running `playback` on from the frame's snapshot while the
 * shutter is open. One instant is held at a time. On failure the frame is left with no pictures. */
Status frame_expose(Frame *frame, const RenderPlan *plan, Playback *playback, const JobContext *context,
                    Diagnostics *diagnostics);
/* Draws the passes that the frame still lacks. */
void frame_draw(Frame *frame, const RenderPlan *plan);
