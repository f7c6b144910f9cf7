/* Screen-space refraction: a copy of the film's tiles around clear water that is drawn over it. Tiles are
 * finished in any order, so none may read its neighbours from the film itself. */
#pragma once

#include "render/film/film.h"

typedef struct {
    const Film *film;
    Film copy;
    bool *kept;  /* for each tile; NULL until any is */
    float reach; /* the farthest, in pixels, that a ray is bent */
} Behind;

Behind behind_create(const Film *film);
/* Keeps all that the tiles which these bounds touch may look at. */
void behind_keep(Behind *behind, Bounds bounds);
void behind_free(Behind *behind);
