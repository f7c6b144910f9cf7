/* Where a water's mask would be just one layer's coverage, the colour pass stores that on its way. */
#pragma once

#include "render/side/frame.h"
#include "render/side/side_view.h"

/* If so, it creates the mask's image, and gives it to that layer. */
void shared_mask_attach(const SideView *side, const RenderRequest *request, const SideFrame *frame,
                        WaterMask *mask);
