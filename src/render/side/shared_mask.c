#include "render/side/shared_mask.h"

/* Whether the layer holds all of the water and its droplets, and nothing else. */
static bool is_alone_in_layer(const SideView *side, const Particles *particles, int water)
{
    const Liquids *liquids = &side->liquids;
    int layer = liquids->of_water[water];
    for (int i = 0; i < side->scene->water.count; i++)
        if (i != water && liquids->of_water[i] == layer) return false;
    for (size_t i = 0; i < particles->count; i++) {
        int material_id = particles->material_id[i];
        bool in_layer =
            !is_sprite(side->scene, material_id) && liquid_of_material(liquids, material_id) == layer;
        if (in_layer != (water_of_material(liquids, material_id) == water)) return false;
    }
    return true;
}

void shared_mask_attach(const SideView *side, const RenderRequest *request, const SideFrame *frame,
                        WaterMask *mask)
{
    const Scene *scene = side->scene;
    Layer *layer = &frame->layers[side->liquids.of_water[mask->water]];
    bool is_hidden = scene->solids.count || frame->stencil.active || frame->waterline < request->view.height;
    bool is_plain = !water_is_particles(&scene->water.items[mask->water]) && !layer->droplets.tints &&
                    layer->material->shading != SHADING_TOON;
    if (is_hidden || !is_plain || !is_alone_in_layer(side, &request->snapshot->particles, mask->water))
        return;
    mask->image = image_create((ImageShape){request->view.width, request->view.height, 1, 8});
    layer->mask = &mask->image;
}
