/* A photographed sky in linear floats, and the light that it gives. Only its upper half counts. */
#pragma once

#include "base/memory.h"
#include "image/image.h"
#include "scene/values.h"

/* Red, green and blue. Irradiance is over pi, so that a uniform sky of radiance L gives L. */
typedef struct {
    float rgb[3];
} SkyLight;

typedef struct {
    Vector direction;    /* the unit vector toward it */
    SkyLight irradiance; /* on a surface that faces it */
    float radius;        /* radians; 0 if the sky has no sun */
} SkySun;

typedef struct {
    /* RGB, less the sun. Rows run evenly from the zenith to the horizon, and columns once round it, from +x
     * toward +y. */
    Image radiance;
    double first_turn; /* the azimuth of the picture's left edge */
    SkySun sun;
    SkyLight ambient;         /* the irradiance of level ground, less the sun */
    SkyLight zenith, horizon; /* the mean radiance high up, and low down */
} HdrSky;

/* The upper half of a latitude-longitude panorama, grey or RGB, as a new RGB picture that is no finer than a
 * view can show. Its samples are finite and not negative. */
Image hdr_sky_crop(const Image *picture);
/* Changes the samples of `cropped`, and keeps them. At an `angle` of 0 degrees its middle lies toward -y. */
HdrSky *hdr_sky_create(Image cropped, double angle, double intensity, Arena *arena);
