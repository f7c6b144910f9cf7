/* A sequence of frames as it is stored: all that the formats and the manifest need to know of a render. */
#pragma once

#include "image/png/png_write.h"
#include "output/frame_set.h"
#include "render/core/pass.h"
#include "scene/scene.h"

typedef enum {
    FORMAT_PNG,
    FORMAT_SHEET,
    FORMAT_APNG,
    FORMAT_GIF,
    FORMAT_Y4M,
    FORMAT_EXR,
    FORMAT_NONE,
    FORMAT_COUNT
} Format;

/* Whether it writes a file for each frame. */
static inline bool format_is_numbered(Format format) { return format == FORMAT_PNG || format == FORMAT_EXR; }

enum { PLAYS_LIMIT = 65535 }; /* a GIF counts in 16 bits */

/* Each list follows its enum and ends with NULL. */
extern const char *const FORMAT_NAMES[];
extern const char *const COMPRESSION_NAMES[];
extern const char *const PASS_NAMES[];

static inline PngContent pass_content(Pass pass)
{
    return pass == PASS_COLOR ? PNG_HOLDS_COLOR : PNG_HOLDS_DATA;
}

typedef struct {
    int columns;          /* 0 for a near-square grid */
    int padding, extrude; /* pixels between cells, and around each frame within its cell */
    int max_size;         /* pixels a side of a page */
    bool power_of_two, premultiply, trim, godot;
    Pivot pivot; /* if set, it overrides each scene's */
} SheetOptions;

typedef struct {
    const char *folder;
    bool streamed;   /* one pass goes to standard output, and no file is written */
    FrameSet frames; /* borrowed */
    double fps;
    int width, height;
    bool passes[PASS_COUNT];
    Format format;
    PngCompression compression;
    SheetOptions sheet;
    int plays;   /* of a GIF or APNG; 0 is for ever */
    Pivot pivot; /* the option's, or else the scene's */
    bool loops;
    /* Only the writing of pictures and manifests needs the rest. */
    ImageShape shapes[PASS_COUNT];
    bool tiles_x, tiles_y; /* the picture meets itself seamlessly along that axis */
} Sequence;

/* The pass that stands for the rest. */
static inline Pass first_pass(const bool passes[PASS_COUNT])
{
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (passes[pass]) return (Pass)pass;
    return PASS_COLOR;
}
