/* Readies an 8-bit RGBA picture for a GPU's filtering. Pictures without alpha are left alone. */
#pragma once

#include "image/image.h"

/* Gives each fully clear pixel the colour of the nearest one that shows, so that filters mix in no black. */
void alpha_bleed(Image *image);
void alpha_premultiply(Image *image);
