#include "render/common3d/scene_resources.h"

SceneResources scene_resources_create(const Scene *scene, bool for_color, ThreadPool *pool, Arena *arena)
{
    return (SceneResources){scene,
                            pool,
                            water_set_create(scene, for_color, pool, arena),
                            liquids_create(scene, arena),
                            flipbooks_of_bodies(scene, arena),
                            traced_meshes_create(scene, pool, arena),
                            textures_of_emitters(scene, arena)};
}
