#include "scene/tables.h"

static void default_threshold(const Slot *item) { ((Metaballs *)item->data)->threshold = DEFAULT_THRESHOLD; }

static const Field FIELDS[] = {
    {MEMBER(Metaballs, threshold, KIND_NUMBER), .range = FROM(1e-3, 1000), .compute = default_threshold,
     .default_help = "175/255", .help = "Droplets' fields add up, and what passes this is liquid."},
    {MEMBER(Metaballs, fuse, KIND_NUMBER), .only = &SIDE_VIEW, .unit = UNIT_LENGTH, .range = ANY_EXTENT,
     .fallback = "20", .help = "Height of the band above the surface in which droplets join it."},
};

const Table METABALLS_TABLE = {.noun = "metaballs", TABLE_OF(Metaballs, FIELDS)};
