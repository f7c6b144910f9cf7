#include "render/perspective/dome.h"

struct Dome {
    Skyline skyline;
};

Dome *dome_create(const Scene *scene, Skyline skyline, double focal, ThreadPool *pool, Arena *arena)
{
    (void)scene, (void)focal, (void)pool;
    Dome *dome = ARENA_ARRAY(arena, Dome, 1);
    dome->skyline = skyline;
    return dome;
}
