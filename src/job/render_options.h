/* What a render writes, apart from the scene. */
#pragma once

typedef enum { FORMAT_PNG, FORMAT_NONE } Format;

/* Each list follows its enum and ends with NULL. */
extern const char *const FORMAT_NAMES[];
extern const char *const COMPRESSION_NAMES[];
