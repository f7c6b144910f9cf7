/* The state of one reading of a scene, and how kinds and rules report faults. */
#pragma once

#include "base/hash.h"
#include "base/string_map.h"
#include "scene/field.h"
#include "scene/load.h"

typedef struct Fault Fault;
typedef struct Default Default;
typedef struct Reach Reach;
typedef struct PendingMap PendingMap;

typedef struct {
    Scene *scene;
    Json *json;
    const char *name, *folder; /* of the scene file */
    Arena scratch;
    StringMap names, images;
    Hasher *files;
    FileWatch *watch;     /* may be NULL */
    const Reach *reaches; /* the waters from left to right, once one has been looked for */
    PendingMap *pending_maps;
    int64_t cells;    /* of the flat waters so far; it stops just past the limit */
    int64_t swimmers; /* of the crowds so far */
    bool shores_finished;
    bool water_unknown; /* a fault hides where some water lies */

    Default *defaults;
    size_t default_count, default_capacity;
    Fault *faults;
    size_t fault_count, fault_capacity;
    bool *spoiled; /* for each value that the user gave: it, or one inside it, is at fault */
    size_t given_count;
    bool muted;
} Reader;

/* One value: where it stands in the JSON, and where it goes in the Scene. */
struct Slot {
    Reader *reader;
    const Slot *parent;
    const char *key; /* NULL for a list's item, which has an index */
    int index;
    const cJSON *node; /* NULL when the scene leaves it out */
    const Field *field;
    void *data;
};

/* The Scene is as complete as the faults allow. The caller frees it, and `diagnostics` gets the faults in
 * the order of the text. */
Scene *scene_read(Json *json, const SceneSource *source, Diagnostics *diagnostics);

/* These two share the parent's field and data. */
Slot slot_member(const Slot *object, const char *key);
Slot slot_element(const Slot *array, const cJSON *node, int index);

/* "water.0.tension" */
void slot_path(const Slot *slot, Text *text);

/* Those that return a bool return false, for a Kind's `read` to pass on. */
bool slot_fault(const Slot *slot, const char *format, ...) PRINTF_LIKE(2, 3);
/* "expected EXPECTATION, found ..." */
bool slot_expected(const Slot *slot, const char *format, ...) PRINTF_LIKE(2, 3);
/* Points at the key, and casts no doubt on the values beside it. */
void slot_key_fault(const Slot *slot, const char *message);
void slot_warning(const Slot *slot, const char *format, ...) PRINTF_LIKE(2, 3);
#define MEMBER_FAULT(object, key, ...) slot_fault((Slot[]){slot_member(object, key)}, __VA_ARGS__)

/* False if the member was refused, so that a rule need not complain about the default that stands in. */
bool member_is_sound(const Slot *object, const char *key);
bool member_is_given(const Slot *object, const char *key);

/* Whether any fault so far is more than a warning. */
bool reader_has_errors(const Reader *reader);
/* Looking for what a word was meant to be is slow, so only the first faults get it. */
bool reader_may_suggest(const Reader *reader);
void reader_report(Reader *reader, Diagnostics *diagnostics);
