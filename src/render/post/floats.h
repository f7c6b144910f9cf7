/* Pictures of floats, made from those that are drawn for whole numbers. */
#pragma once

#include "image/image.h"
#include "render/core/pass.h"
#include "scene/scene.h"

/* What a pass's lowest (end 0) and highest (end 1) whole-number samples stand for. */
double pass_range_end(const Export *export, Pass pass, int end);

/* Takes a data pass's floats from the scale on which its range is 0 to 1, to its own units. */
void floats_to_units(const Export *export, Pass pass, Image *image);

/* Replaces an 8-bit sRGB image by its linear, premultiplied floats. */
void floats_from_srgb(Image *image);
