/* Scene text in, a checked Scene out. */
#pragma once

#include "base/diagnostics.h"
#include "base/os/file_watch.h"
#include "scene/scene.h"

typedef struct {
    char *name;   /* for messages */
    bool is_file; /* `name` is its path */
    char *folder; /* where the scene's files are found; if NULL, only their names are kept */
    Text text;
    FileWatch *watch; /* if not NULL, gets every file that the scene names, found or not */

    /* An outline is a scene without its maps, shores and large files. It is quick to read, and cannot run.
     * `check`, unless NULL, sees a valid one before that work is done, and may refuse it with an error. */
    void (*check)(const void *context, const Scene *outline, Diagnostics *diagnostics);
    const void *check_context;
    bool outline_only;
} SceneSource;

/* Each is PATH=VALUE, as --set takes it. */
typedef struct {
    const char *const *items;
    size_t count;
} Overrides;

/* "-" is standard input. */
Status scene_source_read(const char *path, SceneSource *source, Diagnostics *diagnostics);
void scene_source_free(SceneSource *source);

/* Reports every error and returns NULL if there was one. Any thread may call it. */
Scene *scene_load(const SceneSource *source, Overrides overrides, Diagnostics *diagnostics);
/* Gives it another owner, on any thread. It lasts until each has freed it. */
Scene *scene_share(const Scene *scene);
void scene_free(Scene *scene);

/* Whether some value could be set at `path`, after the overrides. If not, says why, with `origin` as the
 * location. */
bool scene_has_path(const SceneSource *source, Overrides overrides, const char *path, const char *origin,
                    Diagnostics *diagnostics);

/* The scene as JSON, in the user's coordinates, with every default filled in. Lines after the first are
 * indented `depth` levels. */
void scene_write(const Scene *scene, int depth, Text *json);
