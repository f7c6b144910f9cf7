#include "water/pool/keys.h"

#include "water/pool/layer/keys.h"
#include "water/pool/settings.h"

KEY_GROUP_CONDITION(POOLS, POOL_KEYS, "the pool models");

#define SETTING_ROW(its_key, member, its_type)                                                               \
    .key = (its_key), .type = &(its_type), .offset = offsetof(PoolSettings, member)

static const Field FOAM_FIELDS[] = {
    {SETTING_ROW("amount", foam_amount, TYPE_NUMBER), .range = FROM(0, 100), .default_json = "1",
     .help = "How readily foam forms where water converges, breaks or is struck; 0 for none."},
    {SETTING_ROW("life", foam_life, TYPE_NUMBER), .unit = UNIT_SECONDS, .range = FROM(1e-3, MAX_SECONDS),
     .default_json = "2.5", .help = "Time in which it fades to 37%."},
};

const ObjectSchema POOL_FOAM_SCHEMA = {.noun = "foam", SCHEMA_OF(PoolSettings, FOAM_FIELDS)};

static const Field FIELDS[] = {
    {MODEL_SETTING(PoolSettings, friction, TYPE_NUMBER), .only = &POOLS, .range = FROM(0, 1000),
     .default_json = "0.15",
     .help = "How fast waves and currents die away; 0 switches off every added damping."},
    {MODEL_SETTING(PoolSettings, manning, TYPE_NUMBER), .only = &POOLS, .range = FROM(0, 1),
     .default_json = "0",
     .help = "The bed's friction, as Manning's n in s/m^⅓: 0.012 for concrete, 0.03 for a river and 0.05 for "
             "boulders. It is apart from friction."},
    {.key = "current",
     .type = &TYPE_PAIR,
     .offset = offsetof(Water, pool_current),
     .only = &POOLS,
     .unit = UNIT_METRES_PER_SECOND,
     .range = FROM(-100, 100),
     .default_json = "[0, 0]",
     .help = "The mean flow that a steady push holds, along edges that wrap; [0, 0] for no push."},
    {.key = "foam",
     .type = &TYPE_OBJECT,
     .offset = offsetof(Water, model_settings),
     .only = &POOLS,
     .table = &POOL_FOAM_SCHEMA,
     .default_json = "{}",
     .help = "White water, which travels with the flow."},
    {.key = "layer",
     .type = &TYPE_LAYER,
     .only = &POOLS,
     .table = &LAYER_SCHEMA,
     .default_help = "none",
     .help = "A finer grid, which carries ripples on top of the big waves."},
};

const KeyGroup POOL_KEYS = {FIELDS, COUNT_OF(FIELDS)};
