/* Prepares an 8-bit RGBA image for texture filtering. Images without alpha are left alone. */
#pragma once

#include "base/simd/simd.h"
#include "image/image.h"

/* Gives each transparent pixel the colour of the nearest visible one, so that filters mix in no black. */
void alpha_bleed(Image *image);
void alpha_premultiply(Image *image);

KERNEL_DECLARE(void, alpha_bleed_rows, (Image * image));
