/* The rigid bodies and props of a 3D world. */
#pragma once

#include "sim/bodies/motion.h"
#include "sim/particles/particles.h"

typedef struct Rigid3d Rigid3d;

/* NULL if the scene has none. The rest then do nothing. */
Rigid3d *rigid_3d_create(Bodies *bodies);
void rigid_3d_free(Rigid3d *rigid);
/* After bodies_start: brings in those that it started. */
void rigid_3d_start(Rigid3d *rigid);
/* Moves them by a tick, gives each its BodyState, and has them act on the waters and throw spray. */
void rigid_3d_step(Rigid3d *rigid, ParticleSystem *particles);
