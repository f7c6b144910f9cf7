/* What a render writes, apart from the scene. */
#pragma once

#include "output/sequence.h"
#include "player/quality.h"
#include "player/simulation/cache.h"

typedef enum { PREVIEW_NONE, PREVIEW_ONCE, PREVIEW_LIVE } Preview;

typedef struct {
    const char *folder;
    const char *frames; /* as --frames takes them, or NULL for all */
    int width, height;  /* 0 for the scene's size */
    bool passes[PASS_COUNT];
    Format format;
    PngCompression compression;
    SheetOptions sheet;
    int plays; /* of a GIF or APNG; 0 is for ever */
    Quality quality;
    Preview preview;
    Shard shard;
    bool streamed; /* one pass goes to standard output, and no file is written */
    bool resume;
    bool metrics;              /* also write metrics.csv, from the same simulation */
    const char *stills_folder; /* unless NULL, gets a few frames of the first pass as PNG files */
    SimulationCache *cache;    /* may be NULL; it changes no file */
} RenderOptions;
