#include "support/scenes.h"

#include "support/testing.h"

Scene *scene_from_strings(const char *const *strings)
{
    SceneSource source = {.name = memory_copy_string("test.json"), .folder = memory_copy_string(".")};
    text_append(&source.text, strings[0]);
    Overrides overrides = {.items = strings + 1};
    while (overrides.items[overrides.count])
        overrides.count++;

    Diagnostics diagnostics = {0};
    Scene *scene = scene_load(&source, overrides, &diagnostics);
    Text faults = {0};
    diagnostics_format(&diagnostics, SEVERITY_ERROR, &faults);
    if (!scene) fail_msg("%s", text_string(&faults));
    text_free(&faults);
    diagnostics_free(&diagnostics);
    scene_source_free(&source);
    return scene;
}
