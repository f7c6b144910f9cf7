/* A wave machine at work: it pumps water into its rect and out again. */
#pragma once

#include "sim/pool/flow.h"

/* The cells that a rect covers along one axis, and its ends in cells. */
typedef struct {
    int first, end;
    double from, to;
} MachineSpan;

typedef struct {
    const WaveMachine *settings;
    double start;
    MachineSpan across, down;
    double cells; /* covered, leaving out walls; a partly covered one counts by its area */
    double added; /* depth so far, summed over the cells */
} Machine;

Machine machine_create(const WaveMachine *settings, const Water *water, const Flow *flow, double start);
/* Adds or takes whatever brings it up to `time`. */
void machine_pump(Machine *machine, Flow *flow, double time);
