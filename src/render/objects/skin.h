/* A near swimmer is one smooth skin over tapered capsules, its bones. */
#pragma once

#include "render/objects/primitives.h"

/* In the order of a swimmer's primitives. The skull has the figure's axes. Those from BONE_CHEST on come
 * twice, for the left and then the right. */
typedef enum {
    BONE_SKULL,
    BONE_JAW,
    BONE_NOSE,
    BONE_NECK,
    BONE_PELVIS,
    BONE_CHEST,
    BONE_COLLAR,
    BONE_LENS,
    BONE_THIGH,
    BONE_SHIN,
    BONE_FOOT,
    BONE_UPPER_ARM,
    BONE_FOREARM,
    BONE_HAND,
    BONE_KINDS,
    SKIN_BONES = 2 * BONE_KINDS - BONE_CHEST
} Bone;

/* At each end, as fractions of the swimmer's length. The first is the larger, and is its capsule's. */
static const float BONE_RADII[BONE_KINDS][2] = {
    [BONE_SKULL] = {0.053f, 0.049f},   [BONE_JAW] = {0.039f, 0.021f},   [BONE_NOSE] = {0.008f, 0.004f},
    [BONE_NECK] = {0.029f, 0.026f},    [BONE_PELVIS] = {0.05f, 0.044f}, [BONE_CHEST] = {0.057f, 0.041f},
    [BONE_COLLAR] = {0.03f, 0.023f},   [BONE_LENS] = {0.012f, 0.011f},  [BONE_THIGH] = {0.054f, 0.029f},
    [BONE_SHIN] = {0.031f, 0.015f},    [BONE_FOOT] = {0.019f, 0.011f},  [BONE_UPPER_ARM] = {0.031f, 0.019f},
    [BONE_FOREARM] = {0.022f, 0.012f}, [BONE_HAND] = {0.016f, 0.009f}};

/* The gap that the skin bridges between a bone and those before it, in that bone's radii. */
static const float SKIN_BLEND = 0.6f;

static inline Bone bone_kind(int index)
{
    return (Bone)(index < BONE_KINDS ? index : index - BONE_KINDS + BONE_CHEST);
}
static inline bool object_has_skin(Object object) { return object.count == SKIN_BONES; }
