/* What a render writes, apart from the scene. */
#pragma once

#include "image/png_write.h"
#include "job/frame_set.h"
#include "render/renderer.h"

typedef enum { FORMAT_PNG, FORMAT_NONE } Format;

/* Each list follows its enum and ends with NULL. */
extern const char *const FORMAT_NAMES[];
extern const char *const COMPRESSION_NAMES[];
extern const char *const PASS_NAMES[];

typedef struct {
    const char *folder;
    const char *frames; /* as --frames takes them, or NULL for all */
    int width, height;  /* 0 for the scene's size */
    bool passes[PASS_COUNT];
    Format format;
    PngCompression compression;
    Shard shard;
    bool resume;
    bool metrics; /* also write metrics.csv, from the same simulation */
} RenderOptions;
