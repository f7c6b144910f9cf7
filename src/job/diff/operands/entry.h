/* One thing to compare, under the name by which it meets its counterpart. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/os/path.h"
#include "render/core/pass.h"

typedef struct StoredRender StoredRender;

typedef enum {
    ENTRY_PNG, /* still or animated; or an OpenEXR picture */
    ENTRY_GIF,
    ENTRY_Y4M,
    ENTRY_ATLAS, /* JSON or a Godot resource. With no path, it stands for the one that `render` wrote */
    ENTRY_MANIFEST,
    ENTRY_HASH,      /* a frame in a manifest */
    ENTRY_CONTAINER, /* a sheet's page or an animation, whose frames are checked against a manifest */
    ENTRY_CONTAINED, /* one of those frames */
    ENTRY_ABSENT,    /* a file that the folder's manifest lists, and the folder lacks */
    ENTRY_LOST_RUN,  /* a run that a sweep's records list, and its folder lacks */
} EntryKind;

typedef struct {
    EntryKind kind;
    const char *name;           /* relative to the side */
    const char *path;           /* NULL unless it is a file */
    const StoredRender *render; /* the one that lists it, or NULL. The members below go with it */
    Pass pass;
    int index; /* of a frame in the whole sequence, or of a sheet's page */
    uint64_t pixel_hash;
    int width, height; /* of what the hash covers */
} Entry;

/* A zeroed Entries is empty. */
typedef struct {
    Entry *items;
    size_t count, capacity;
} Entries;

void entries_add(Entries *entries, Entry entry);
/* Into natural order. */
void entries_sort(Entries *entries);
/* In sorted entries. NULL if none has that name. */
Entry *entries_find(const Entries *entries, const char *name);
void entries_free(Entries *entries);

/* Like strcmp, but frame_9 comes before frame_10. */
int natural_order(const char *a, const char *b);
static inline bool is_godot_name(const char *name) { return path_has_extension(name, ".tres"); }
/* Whether it is a numbered frame's name, of any pass. */
bool is_frame_name(const char *name);
