/* The state of one reading of a scene, and how types and rules report errors. */
#pragma once

#include "base/diagnostics.h"
#include "base/hash.h"
#include "base/os/file_watch.h"
#include "base/text/string_map.h"
#include "schema/field.h"

typedef struct PendingDiagnostic PendingDiagnostic;
typedef struct ParsedDefault ParsedDefault;

typedef struct {
    /* Set by the caller of reader_begin. */
    Scene *scene;
    Json *json;
    const char *source_name; /* for messages */
    const char *folder;      /* where the scene's files are found; if NULL, only their names are kept */
    FileWatch *watch;        /* if not NULL, gets every file that the scene names */
    const Synonym *synonyms; /* for unknown keys */
    struct LoadState *load;  /* what the caller's own checks share */
    /* Bytes that may yet be read and decoded; files beyond it wait for a second reading. */
    double file_budget;
    bool discarded; /* the Scene will not be run, so slow work is left out */

    double rigid_bodies;             /* so far */
    double springs, cells, swimmers; /* totals so far, for the limits in scene/limits.h */
    bool water_unknown;              /* an error hides where some water lies */
    bool shores_known;               /* until then, waters whose rects overlap may yet prove to lie apart */
    bool names_unknown;  /* an error hides some name, so a reference that finds nothing may be right */
    bool choice_unknown; /* a choice before the object in hand, such as its model, was refused */
    bool muted;          /* errors and warnings are dropped */

    Arena scratch;
    StringMap names, images, meshes, file_names;
    size_t file_capacity;
    Hasher *files;
    ParsedDefault *defaults;
    size_t default_count, default_capacity;
    PendingDiagnostic *pending;
    size_t pending_count, pending_capacity;
    bool *invalid; /* for each value that the user gave: it, or one inside it, was refused */
    size_t given_count;
} Reader;

/* One value: where it stands in the JSON, and where it goes in the Scene. */
struct FieldCursor {
    Reader *reader;
    const FieldCursor *parent;
    const char *key; /* NULL for a list's item, which has an index */
    int index;
    const cJSON *node; /* NULL when the scene leaves it out */
    const Field *field;
    void *data;
};

void reader_begin(Reader *reader);
/* Completes the scene's list of files, and gives `diagnostics` the errors and warnings in the order of the
 * text. */
void reader_end(Reader *reader, Diagnostics *diagnostics);

/* The row's default for this object, as JSON; NULL if it has none, or computes it. */
const char *field_default_json(const Field *field, const Scene *scene, const void *object);
/* Gives the object's member its default, if the row has one. */
void field_set_default(const FieldCursor *object, const ObjectSchema *schema, const Field *field);

/* These two share the parent's field and data. */
FieldCursor cursor_member(const FieldCursor *object, const char *key);
FieldCursor cursor_element(const FieldCursor *array, const cJSON *node, int index);
/* A member with its own field and data. `object` is one that a table reads, as are the items visited. */
FieldCursor cursor_field(const FieldCursor *object, const char *key);
void cursor_each_item(const FieldCursor *object, const char *key, void (*visit)(const FieldCursor *item));

/* Those that return a bool return false, for a FieldType's `read` to pass on. */
bool cursor_error(const FieldCursor *cursor, const char *format, ...) PRINTF_LIKE(2, 3);
/* "expected EXPECTATION, found ..." */
bool cursor_expected(const FieldCursor *cursor, const char *format, ...) PRINTF_LIKE(2, 3);
/* Refuses a value in silence, where another error is the cause. */
bool cursor_mark_invalid(const FieldCursor *cursor);
/* Points at the key, and leaves the values beside it valid. */
void cursor_key_error(const FieldCursor *cursor, const char *message);
void cursor_warning(const FieldCursor *cursor, const char *format, ...) PRINTF_LIKE(2, 3);
#define MEMBER_ERROR(object, key, ...) cursor_error((FieldCursor[]){cursor_member(object, key)}, __VA_ARGS__)

/* False if a value was refused, so that a rule need not complain about the default that stands in. */
bool cursor_is_valid(const FieldCursor *cursor);
bool member_is_valid(const FieldCursor *object, const char *key);
bool members_are_valid(const FieldCursor *object, const char *const *keys);
#define MEMBERS_ARE_VALID(object, ...) members_are_valid(object, (const char *const[]){__VA_ARGS__, NULL})
bool member_is_given(const FieldCursor *object, const char *key);

static inline bool member_is_known(const FieldCursor *object, const char *key)
{
    return member_is_given(object, key) && member_is_valid(object, key);
}

/* Looking for what a word was meant to be is slow, so only the first errors get it. */
bool reader_may_suggest(const Reader *reader);
bool reader_has_errors(const Reader *reader);
void reader_report(Reader *reader, Diagnostics *diagnostics);
