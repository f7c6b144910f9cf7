/* Plain drawing on an 8-bit RGB image. */
#pragma once

#include "image/color.h"
#include "image/image.h"

/* Lays `color` over one pixel, covering 0 to 1 of it. The pixel, and each box below, must be inside the
 * image. */
void draw_pixel(Image *image, int x, int y, Color color, float coverage);
void draw_box(Image *image, PixelBox box, Color color);
/* Lays an 8-bit RGBA picture over `box`. Each pixel is the mean light of the area that it covers. */
void draw_picture(Image *image, PixelBox box, const Image *picture);
