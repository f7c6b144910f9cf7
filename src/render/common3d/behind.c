#include "render/common3d/behind.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static const float REACH_PER_ROW = 0.025f;

Behind behind_create(const Film *film)
{
    return (Behind){.film = film, .reach = REACH_PER_ROW * (float)film->shape.height};
}

void behind_keep(Behind *behind, Bounds bounds)
{
    const Film *film = behind->film;
    if (!behind->kept) {
        behind->copy = film_create(film->shape.width, film->shape.height, film->shape.channels, film->gain);
        behind->kept = NEW_ARRAY(bool, (size_t)film->columns *(size_t)film->rows);
    }
    float margin = behind->reach + 2;
    int left = floor_within((bounds.left - margin) / TILE_WIDTH - 1, 0, film->columns - 1),
        right = floor_within((bounds.right + margin) / TILE_WIDTH + 1, 0, film->columns - 1),
        top = floor_within((bounds.top - margin) / TILE_HEIGHT - 1, 0, film->rows - 1),
        bottom = floor_within((bounds.bottom + margin) / TILE_HEIGHT + 1, 0, film->rows - 1);
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++) {
            size_t tile = film_tile_index(film, column * TILE_WIDTH, row * TILE_HEIGHT);
            if (behind->kept[tile]) continue;
            behind->kept[tile] = true;
            for (int i = 0; i < film->shape.channels; i++)
                memcpy(behind->copy.planes[i] + tile * TILE_PIXELS, film->planes[i] + tile * TILE_PIXELS,
                       TILE_PIXELS * sizeof(float));
        }
}

void behind_free(Behind *behind)
{
    if (behind->kept) film_free(&behind->copy);
    free(behind->kept);
}
