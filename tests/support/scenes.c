#include "support/scenes.h"

#include "support/testing.h"

static Scene *load_strings(const char *const *strings, Text *messages)
{
    SceneSource source = {.name = memory_copy_string("test.json"), .folder = memory_copy_string(".")};
    text_append(&source.text, strings[0]);
    Overrides overrides = {.items = strings + 1};
    while (overrides.items[overrides.count])
        overrides.count++;

    Diagnostics diagnostics = {0};
    Scene *scene = scene_load(&source, overrides, &diagnostics);
    diagnostics_format(&diagnostics, SEVERITY_WARNING, messages);
    diagnostics_free(&diagnostics);
    scene_source_free(&source);
    return scene;
}

Scene *scene_from_strings(const char *const *strings)
{
    Text messages = {0};
    Scene *scene = load_strings(strings, &messages);
    if (!scene) fail_msg("%s", text_string(&messages));
    text_free(&messages);
    return scene;
}

const char *messages_from_strings(const char *const *strings)
{
    static Text messages;
    text_clear(&messages);
    Scene *scene = load_strings(strings, &messages);
    assert_int_equal(scene == NULL, strstr(text_string(&messages), ": error: ") != NULL);
    scene_free(scene);
    return text_string(&messages);
}
