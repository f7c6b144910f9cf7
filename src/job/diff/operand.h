/* One operand of a comparison, listed as the pictures that it stands for. */
#pragma once

#include "base/diagnostics.h"
#include "base/memory.h"
#include "job/manifest.h"

/* A report keeps its pictures in a folder of this name, which no listing enters. */
#define REPORT_PICTURES "sploosh-diff"

typedef enum { OPERAND_FILE, OPERAND_FOLDER, OPERAND_MANIFEST } OperandKind;

typedef struct {
    const char *name; /* relative to the side */
    const char *path; /* NULL for an entry of a manifest, which has the rest instead */
    uint64_t pixel_hash;
    int width, height;
} Entry;

typedef struct {
    Entry *items;
    size_t count, capacity;
} Entries;

typedef struct {
    const char *path;
    OperandKind kind;
    bool exists;
    const char *manifest; /* the side itself, or the one in its folder, or NULL */
    Entries pictures;     /* in natural order */
    Entries manifests;    /* in the folder and its subfolders */
} Operand;

/* Lists both operands, with strings in `arena`. When `updating`, `expected` need not exist. Call operand_free
 * on both either way. */
Status operands_list(Operand *expected, Operand *actual, bool updating, Arena *arena,
                     Diagnostics *diagnostics);
void operand_free(Operand *side);

/* Whether it is a folder with a manifest of its own, no other, and no PNG file. */
bool operand_is_lone_manifest(const Operand *side);

/* Whether it is a folder with PNG frames, though the render that its manifest tells of wrote no PNG file. */
bool operand_has_leftovers(const Operand *side);

/* Like strcmp, but frame_9 comes before frame_10. */
int natural_order(const char *a, const char *b);
