/* Balls and boxes that fall, splash, float and sink, or follow a path. */
#pragma once

#include "sim/bodies/buoyancy.h"
#include "sim/bodies/motion.h"
#include "sim/core/splash_event.h"

Bodies bodies_create(const TickClock *clock, const Ground *ground);
void bodies_free(Bodies *bodies);
/* Brings in those whose start has come. */
void bodies_start(Bodies *bodies);
/* A loop's clock has gone back by one period. */
void bodies_begin_period(Bodies *bodies);

/* Puts `state` where a body on a path is `ahead` ticks from now. */
void body_follow_path(const TickClock *clock, const BodyMotion *motion, double ahead, BodyState *state);

/* A body's tick has two halves. The first finds whether it is about to enter water, and hands back the splash
 * if that makes one. The caller applies it, so that in the second the body moves through its own crater. */
bool body_enter_water(Bodies *bodies, int index, SplashEvent *splash);
void body_move(Bodies *bodies, int index);

/* A rigid body is moved elsewhere, with these in place of body_move. It never has a liquid as its `water`. */
void body_start_in_water(const Bodies *bodies, BodyMotion *motion, bool in_liquid);
/* Once a tick, for a body that has a water. `slope` gets the surface's. */
Surroundings body_surroundings(const Bodies *bodies, BodyMotion *motion, double *slope);
/* For one that has moved from `start`: it may have left its water, or crossed a wrapped edge. */
void body_end_rigid_move(const Bodies *bodies, BodyMotion *motion, Vector start);

/* In world coordinates. If `for_blend`, as though no edge had wrapped it in the last tick. */
BodyState body_snapshot(const Bodies *bodies, int index, bool for_blend);
