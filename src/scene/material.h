/* How a liquid and its floor look. */
#pragma once

#include "scene/style.h"

typedef enum { PRESET_WATER, PRESET_ACID, PRESET_LAVA, PRESET_OIL, PRESET_JELLO } Preset;
typedef enum { SHADING_LIT, SHADING_BEVEL, SHADING_FLAT, SHADING_TOON } Shading;

/* Which of a normal map's channels hold x, y and z. */
typedef enum { NORMAL_MAP_RGB, NORMAL_MAP_RG, NORMAL_MAP_RA, NORMAL_MAP_AG } NormalMapChannels;

/* Fine ripples that only the picture has. */
typedef struct {
    double strength; /* 0: none */
    double scale;    /* units across one repeat */
    Vector pan;      /* units a second */
    ImageFile image; /* an OpenGL normal map; none for the built-in wavelets */
    NormalMapChannels channels;
} Detail;

typedef struct {
    Preset preset;
    Color top_color, bottom_color;
    Shading shading;
    double refraction; /* 0 bends no light, 1 bends it as water does */
    double gloss;      /* strength of highlights and reflections */
    double glow;       /* light that the liquid gives off itself */
    double clarity;    /* in 3D: the metres of liquid that turn white light to `top_color` */
    Detail detail;
    Colors tones;      /* of toon shading, from dark to light */
    double band_width; /* of its light and shadow along an edge */
    Stroke outline;
} Material;

typedef enum { FLOOR_TILES, FLOOR_SAND, FLOOR_PEBBLES, FLOOR_PLAIN, FLOOR_PAVING, FLOOR_LAWN } FloorPattern;

/* What covers a bed, the deck or the ground. */
typedef struct {
    FloorPattern pattern;
    Color color;
    double scale;    /* metres across one repeat */
    ImageFile image; /* replaces the pattern */
} Floor;
