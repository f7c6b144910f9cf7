/* Lets the rules for whole numbers compare pictures of floats. */
#pragma once

#include "image/image.h"

/* Makes two 16-bit RGBA pictures whose samples differ by |a - b| / max(1, |a|, |b|) of their range: the
 * absolute error up to 1, and the relative error above it. Samples that differ at all are at least one level
 * apart. */
void float_levels_create(const Image *a, const Image *b, Image levels[2]);
