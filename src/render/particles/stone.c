#include "render/particles/stone.h"

#include <stdbool.h>

#include "base/math/maths.h"
#include "base/math/random.h"

const Stone *stone_cut(uint32_t seed, Arena *arena)
{
    Stone *stone = ARENA_ARRAY(arena, Stone, 1);
    for (int i = 0; i < STONE_FACETS; i++) {
        RandomKey key = random_branch(seed, (uint64_t)i);
        bool is_side = i < STONE_SIDES;
        double turn =
            is_side ? (i + random_between(key, 0, -0.3, 0.3)) / (double)STONE_SIDES : i * GOLDEN_TURN;
        double z =
            is_side ? 0 : 0.3 + 0.68 * (i - STONE_SIDES + random_unit(key, 0)) / (STONE_FACETS - STONE_SIDES);
        double level = sqrt(1 - z * z);
        stone->facets[i] = (StoneFacet){(float)(cos_turns(turn) * level), (float)(sin_turns(turn) * level),
                                        (float)z, (float)random_between(key, 1, 0.88, 1)};
    }
    return stone;
}
