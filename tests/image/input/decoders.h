/* NEEDS(JPEG) skips a test in a build without that format's library. */
#pragma once

#include "support/testing.h"

#ifndef HAVE_JPEG
#define HAVE_JPEG 0
#endif
#ifndef HAVE_WEBP
#define HAVE_WEBP 0
#endif
#ifndef HAVE_EXR
#define HAVE_EXR 0
#endif
#ifndef HAVE_HDR
#define HAVE_HDR 0
#endif
#ifndef HAVE_TIFF
#define HAVE_TIFF 0
#endif

#define NEEDS(format)                                                                                        \
    if (!HAVE_##format) skip()
