/* The shape of a 3D splash at one instant: a crown, a cavity, a jet and a cloud of bubbles. A height field
 * can hold none of these, so they follow from the impact's width D, its Froude number Fr and its age alone.
 * Lengths are metres. */
#pragma once

#include "render/lighting/optics.h"
#include "snapshot/snapshot.h"

enum { LATHE_SEGMENTS = 14, FINGERS = 44 };

/* A surface of revolution about the splash's axis, with evenly spaced rings. It is absent unless top >
 * bottom. */
typedef struct {
    float bottom, top;
    float radius[LATHE_SEGMENTS + 1], widest;
    float slope[LATHE_SEGMENTS + 1]; /* d radius / d z */
    float lumps;                     /* the fraction by which its outline swells and shrinks */
    float rise;                      /* how far its ripples have been carried up, in widths */
} Lathe;

/* An ellipsoid on the axis, densest in the middle. */
typedef struct {
    float z, radius, half_height;
    float density; /* from 0 to 1 */
    float rise;    /* of its bubbles so far, in widths */
} BubbleCloud;

/* What does not change with age. Times are seconds from the impact. */
typedef struct {
    double crown_height, crown_speed, crown_life;
    double cavity_depth, pinch_time;
    double jet_height, jet_speed, jet_life; /* it starts at `pinch_time` */
    double life;
} SplashLaws;

typedef struct {
    const Impact *impact;
    SplashLaws laws;
    const Optics *optics;
    double age, gravity; /* in seconds */
    float x, y, z, width;
    uint32_t seed;
    Lathe crown, jet, cavity;
    float rim[FINGERS + 1]; /* the crown's height at each finger, as a fraction; the last repeats the first */
    float torn;             /* 0 as the crown starts, and 1 as it lands */
    float jet_torn;         /* the same for the jet */
    float open;             /* cavity_openness, or 0 if it has no cavity */
    BubbleCloud cloud;
    float middle, reach; /* the z and the radius of a ball on its axis that holds it all */
} SplashShape;

typedef struct {
    SplashShape *items;
    int count;
} SplashShapes;

static inline float lathe_reach(const Lathe *lathe) { return lathe->widest * (1 + 1.5f * lathe->lumps); }

/* `depth` is the water's. */
SplashLaws splash_laws(const Impact *impact, double gravity, double depth);
/* The radius at which the crown stands on the water. */
double crown_foot(const SplashShape *splash);
/* A point of the crown: `along` is 0 at its foot and 1 at its top. */
double crown_radius(const SplashShape *splash, double along);
/* Of its top above the water; below 0 once that has landed. */
double crown_height(const SplashShape *splash);
/* 1 until the cavity pinches off, and 0 soon after. */
float cavity_openness(const SplashShape *splash);
/* The depth of its tip, while it is open. */
double cavity_reach(const SplashShape *splash);
/* Completes a splash that has all up to `gravity`. The water lies about `surface` around the crown's foot,
 * and nowhere there below `trough`, nor below `hollow` within it. */
void splash_shape(SplashShape *splash, double surface, double trough, double hollow);
