/* The `shallow` model: a pool that a semi-implicit, semi-Lagrangian scheme steps. */
#include "water/pool/keys.h"
#include "water/pool/pool.h"
#include "water/shallow/shallow.h"

static WaterState *create(const Scene *scene, const Water *water)
{
    return pool_create(scene, water, &SHALLOW_SCHEME, &SHALLOW_SCHEME);
}

static size_t device_bytes(const Water *water)
{
    return pool_device_bytes(water, &SHALLOW_SCHEME, &SHALLOW_SCHEME);
}

const WaterModel SHALLOW_MODEL = {
    .name = "shallow",
    .summary = "a pool, flat water that flows, for wakes and swirls",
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
