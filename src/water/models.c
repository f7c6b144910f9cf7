/* The table of water models, in the order in which messages and the reference list them. */
#include "water/model.h"

#define MODELS(ENTRY)                                                                                        \
    ENTRY(SPRINGS_MODEL)                                                                                     \
    ENTRY(GRID_MODEL)                                                                                        \
    ENTRY(SHALLOW_MODEL)                                                                                     \
    ENTRY(PIPES_MODEL)                                                                                       \
    ENTRY(DEEP_MODEL)                                                                                        \
    ENTRY(LIQUID_MODEL)

#define DECLARE(model) extern const WaterModel model;
#define ADDRESS(model) &(model),

MODELS(DECLARE)
const WaterModel *const WATER_MODELS[] = {MODELS(ADDRESS) NULL};
