/* The page that plays a render's frames. */
#pragma once

#include "job/render_options.h"

/* Writes what the options ask for: index.html, and for PREVIEW_LIVE the preview.js that an
 * open page polls. */
Status preview_write(const Scene *scene, const RenderOptions *options, Diagnostics *diagnostics);
