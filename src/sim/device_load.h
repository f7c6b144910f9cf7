/* What scenes ask of an OpenCL device. */
#pragma once

#include "base/opencl/device.h"
#include "scene/scene.h"

/* A zeroed DeviceLoad has no scene. */
typedef struct {
    uint64_t bytes;  /* of the largest scene */
    unsigned models; /* a bit for each of WATER_MODELS that a scene has */
    bool deep_layers;
} DeviceLoad;

/* Fails with STATUS_BAD_INPUT if the scene's pools do not fit. An outline is enough. */
Status device_load_add(DeviceLoad *load, const Device *device, const Scene *scene, Diagnostics *diagnostics);
/* Says what runs on the device and what stays on the CPU, for the caller to free(). */
char *device_load_describe(const DeviceLoad *load, const Device *device);
