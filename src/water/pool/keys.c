#include "water/pool/keys.h"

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
    {.key = "foam",
     .type = &TYPE_OBJECT,
     .offset = offsetof(Water, model_settings),
     .only = &POOLS,
     .table = &POOL_FOAM_SCHEMA,
     .default_json = "{}",
     .help = "White water, which travels with the flow."},
};

const KeyGroup POOL_KEYS = {FIELDS, COUNT_OF(FIELDS)};
