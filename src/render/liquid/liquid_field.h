/* A water made of particles, as smooth fields that a picture can sample. */
#pragma once

#include "render/core/request.h"
#include "render/liquid/lattice.h"

/* A field that the pass does not need is NULL. */
typedef struct {
    Bounds extent; /* `bounds`, and as far as the halo goes; first, for Bins */
    LatticeView view;
    Bounds bounds;    /* outside these it shows nothing */
    float full_depth; /* in pixels of the scene: where it has the bottom colour */
    float reach;      /* the same: how far outside the surface `distance` can tell */

    float *distance;     /* inside the surface, in pixels of the scene; true only near it */
    float *cut;          /* nodes from the glass and the bodies that it ends at; below zero in them */
    float *depth;        /* in pixels of the scene */
    float *foam, *cloud; /* the density of whitewater; both NULL if there is none */
    float *pocket;       /* how far the air is enclosed, so that liquid shows behind it */
    float *mist;         /* its opacity */
    float *flow[2];      /* units a second */
    float *halo;
} LiquidField;

/* Returns false if there is nothing to draw. */
bool liquid_field_create(const Scene *scene, int water, const RenderRequest *request, bool has_halo,
                         LiquidField *field, Arena *arena);
