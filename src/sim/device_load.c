#include "sim/device_load.h"

#include "water/model.h"

Status device_load_add(DeviceLoad *load, const Device *device, const Scene *scene, Diagnostics *diagnostics)
{
    const DeviceInfo *info = device_info(device);
    uint64_t total = 0;
    for (int i = 0; i < scene->water.count; i++) {
        const Water *water = &scene->water.items[i];
        for (int model = 0; WATER_MODELS[model]; model++)
            if (WATER_MODELS[model] == water->model) load->models |= 1U << model;
        if (water->layer_model == LAYER_DEEP) load->deep_layers = true;
        uint64_t bytes = water->model->device_bytes ? water->model->device_bytes(water) : 0;
        if (bytes > info->max_block_bytes)
            return diagnostics_fail(
                diagnostics, STATUS_BAD_INPUT,
                "%s: needs %.1f MB in one block of device memory, and \"%s\" allows %.1f MB; "
                "set fewer \"cells\", or use --device cpu",
                water->name, (double)bytes / 1e6, info->title, (double)info->max_block_bytes / 1e6);
        total += scene->loop ? 2 * bytes : bytes;
    }
    if (total > info->memory_bytes)
        return diagnostics_fail(
            diagnostics, STATUS_BAD_INPUT,
            "the pools need %.1f MB of device memory%s, and \"%s\" has %.1f MB; set fewer "
            "\"cells\", or use --device cpu",
            (double)total / 1e6, scene->loop ? " for a loop's two runs" : "", info->title,
            (double)info->memory_bytes / 1e6);
    if (total > load->bytes) load->bytes = total;
    return STATUS_OK;
}

char *device_load_describe(const DeviceLoad *load, const Device *device)
{
    const char *title = device_info(device)->title;
    if (!load->bytes)
        return string_format("everything stays on the CPU: \"%s\" runs only shallow and pipes water", title);
    Text there = {0}, here = {0};
    for (int i = 0; WATER_MODELS[i]; i++) {
        const WaterModel *model = WATER_MODELS[i];
        if (!(load->models >> i & 1)) continue;
        if (model->device_bytes)
            text_printf(&there, "%s%s", there.length ? ", " : "", model->name);
        else
            text_printf(&here, "%s water, ", model->name);
    }
    if (load->deep_layers) text_append(&here, "deep layers, ");
    char *note =
        string_format("%s and foam run on \"%s\"; %sbodies, crowds, particles and drawing stay on the CPU",
                      text_string(&there), title, text_string(&here));
    text_free(&there);
    text_free(&here);
    return note;
}
