#include "render/texture/mip_texture.h"

MipTexture mip_texture_allocate(int finest, Arena *arena)
{
    return (MipTexture){
        arena_adopt(arena, memory_allocate(mip_texture_level_start(finest + 1), sizeof(uint32_t))), finest};
}

void mip_texture_downsample(const MipTexture *texture, int bits)
{
    for (int level = texture->finest; level >= 0; level--) {
        size_t side = (size_t)1 << level;
        for (size_t y = 0; y < side; y++) {
            uint32_t *texels = mip_texture_row(texture, level, y);
            if (level < texture->finest) {
                const uint32_t *upper = mip_texture_row(texture, level + 1, 2 * y),
                               *lower = mip_texture_row(texture, level + 1, 2 * y + 1);
                KERNEL_PICK(texels_halve)(upper, lower, side, bits, texels);
            }
            texels[side] = texels[0];
        }
    }
}
