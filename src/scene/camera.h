/* What the picture shows, and from where. */
#pragma once

#include "base/math/keyframes.h"
#include "base/math/maths.h"
#include "scene/values.h"

typedef enum { VIEW_SIDE, VIEW_TOP, VIEW_PERSPECTIVE } View;

/* Of the perspective camera. */
typedef struct {
    Vector position, target;
    double fov; /* vertical, in degrees */
} Pose;

typedef struct {
    double time;
    Rect rect;
    Pose pose;
} CameraKey;

typedef struct {
    View view;
    Rect rect;
    Pose pose;
    double exposure; /* in stops */
    double bloom;
    double aperture, focus_distance; /* in metres; a distance of 0 is the target's */
    bool wireframe, lens_drops;
    LIST_OF(CameraKey) keyframes; /* times rise strictly */
    Keyframes track, pose_track;  /* the same, as camera_rect_at and camera_pose_at read them */
} Camera;

/* What the exposure multiplies light by. Whole stops are exact. */
static inline float camera_gain(const Camera *camera)
{
    double whole = floor(camera->exposure), part = camera->exposure - whole;
    double gain = part > 0 ? portable_pow(2, part) : 1;
    return (float)(whole < 0 ? gain / (1 << (int)-whole) : gain * (1 << (int)whole));
}
