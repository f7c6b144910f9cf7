/* One member of a crowd: what it chooses to do, and the pose that it takes. */
#pragma once

#include "base/random.h"
#include "sim/crowd/room.h"
#include "sim/water.h"
#include "snapshot/snapshot.h"

typedef enum { PASTIME_SWIM, PASTIME_REST, PASTIME_DIVE, PASTIME_SPLASH } Pastime;

typedef struct {
    float x, y;
} Pair;

static inline float pair_length(Pair pair) { return sqrtf(pair.x * pair.x + pair.y * pair.y); }

typedef struct {
    Swimmer pose;
    RandomKey key;
    int lane;
    double stroke;        /* the pose's, which as a float would stop counting */
    float speed, turning; /* through the water in m/s; radians a second */
    float sunk;           /* metres of the chest below the surface */
    Pair wrapped;         /* how far wrapping edges moved it in the last tick */
    bool reached;         /* a hand entered the water in the last tick */

    /* What it last decided. */
    Pastime pastime;
    float wanted_speed, wanted_turning, wanted_upright, wanted_sunk;
    float stroke_rate; /* turns a second */
    Pair drift;        /* m/s, from the flow and from jostling */
} Bather;

/* What the members of a crowd share. */
typedef struct {
    const Crowd *settings;
    WaterState *water;
    Room room;
    double time, tick_seconds;
} Venue;

/* What a bather sees of the others. */
typedef struct {
    Pair repulsion; /* away from those too near: 1 for one at the same place */
    Pair nearest;   /* the way to the nearest, in metres; zero if none is in sight */
} Company;

Bather bather_create(const Venue *venue, RandomKey key, int index, Vector place);
void bather_decide(Bather *bather, const Venue *venue, Company company);
/* Takes up at once the pose and pace that it decided on. */
void bather_settle(Bather *bather, const Venue *venue);
/* Takes up at once the pose of its pastime at that speed, at the surface. */
void bather_keep_pace(Bather *bather, const Venue *venue, float speed);
/* Sets its height from the water's. */
void bather_float(Bather *bather, const Venue *venue);
/* Its own speed in open water, and the metres to which it would dive where it is. */
float bather_pace(const Bather *bather, const Venue *venue);
float bather_dive_depth(const Bather *bather, const Venue *venue);

bool laps_run_along_x(Rect rect);
/* The y, or the x, of the line followed in one `way`, 1 or -1. Each keeps to its own side of the lane. */
double lane_line(const Venue *venue, int lane, double way);

/* A place on the resting surface, in body lengths ahead of the chest and to its right. */
static inline Vector swimmer_place(const Swimmer *pose, double ahead, double right)
{
    return (Vector){pose->x + (ahead * pose->heading_x - right * pose->heading_y) * pose->length,
                    pose->y + (ahead * pose->heading_y + right * pose->heading_x) * pose->length, 0};
}
