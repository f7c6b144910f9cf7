/* The way that a body with `faces_motion` points. Only the picture depends on it. */
#pragma once

#include "sim/bodies/motion.h"

/* Points each body that has just started the way that it will go, and turns the rest by one tick. */
void bodies_face_motion(Bodies *bodies);
/* The way that it will first go, in turns from +x. */
double body_first_heading(const Scene *scene, const Body *body);
/* Whether a loop has started it afresh just where its path ended. */
bool body_carries_on(const BodyMotion *motion);
