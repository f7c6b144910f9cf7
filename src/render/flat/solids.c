#include "render/flat/solids.h"

static Solid solid_of_body(const Body *body, const BodyState *state, const Texture *image)
{
    bool is_box = body->shape == SHAPE_BOX;
    return (Solid){.is_box = is_box,
                   .from = state->position,
                   .to = state->position,
                   .radius = is_box ? 0 : body->size.x / 2,
                   .half = vector_scale(body->size, is_box ? 0.5 : 0),
                   .cosine = 1,
                   .color = paint_linear(body->color),
                   .finish = body->finish,
                   .image = image->level_count ? image : NULL};
}

Solids solids_create(const Scene *scene, const Snapshot *snapshot, const Texture *images, Arena *arena)
{
    Solids solids = {ARENA_ARRAY(arena, Solid, snapshot->body_count), 0};
    for (int i = 0; i < snapshot->body_count; i++)
        if (snapshot->bodies[i].present)
            solids.items[solids.count++] =
                solid_of_body(&scene->bodies.items[i], &snapshot->bodies[i], &images[i]);
    return solids;
}

bool solids_touch(const SolidIndex *index, const Tile *tile)
{
    int band = tile->y / BAND_HEIGHT;
    for (size_t i = index->bins.starts[band]; i < index->bins.starts[band + 1]; i++)
        if (tile_touches(tile, index->bounds[index->bins.items[i]])) return true;
    return false;
}
