/* The `pipes` model: a pool that an explicit scheme steps. */
#include "water/pipes/pipes.h"
#include "water/pool/keys.h"
#include "water/pool/pool.h"
#include "water/shallow/shallow.h"

static WaterState *create(const Scene *scene, const Water *water)
{
    return pool_create(scene, water, &PIPES_SCHEME, &SHALLOW_SCHEME);
}

static size_t device_bytes(const Water *water)
{
    return pool_device_bytes(water, &PIPES_SCHEME, &SHALLOW_SCHEME);
}

const WaterModel PIPES_MODEL = {
    .name = "pipes",
    .summary = "a cheaper pool, for surf and floods",
    .capabilities = POOL_CAPABILITIES,
    .keys = {&POOL_KEYS},
    .damping_keys = "friction",
    .check = pool_check_scale,
    .check_in_scene = pool_check_in_scene,
    .check_stroke = pool_check_stroke,
    .create = create,
    .device_bytes = device_bytes,
    .probe = pool_probe,
};
