#include "render/lighting/optics.h"

static const double MIN_TRANSMITTANCE = 0.002; /* keeps the logarithm of a black channel finite */

/* The Beer-Lambert law solved for the coefficient: sigma_a = -ln(T) / distance. The material's top colour
 * is the transmittance of `clarity` metres. */
static float absorption_of(float transmittance, double clarity)
{
    return (float)(-portable_log(max_double(transmittance, MIN_TRANSMITTANCE)) / clarity);
}

/* The optical depth of `clarity` metres, by scattering alone. */
static const double SCATTERING_DEPTH = 0.9;
static const float WATER_REFRACTIVITY = 0.333f; /* WATER_IOR - 1, which `refraction` scales */
/* Metres; the foam of a murkier liquid keeps more of its colour. */
static const double HALF_WHITE_CLARITY = 0.3;

static const float SHALLOW_WEIGHT = 0.22f; /* of the top colour in the albedo */

Optics optics_of(const Material *material)
{
    LinearColor shallow = linear_from_color(material->top_color),
                deep = linear_from_color(material->bottom_color);
    return (Optics){.absorption = {absorption_of(shallow.red, material->clarity),
                                   absorption_of(shallow.green, material->clarity),
                                   absorption_of(shallow.blue, material->clarity), 0},
                    .scattering = (float)(SCATTERING_DEPTH / material->clarity),
                    .shallow = shallow,
                    .deep = deep,
                    .albedo = linear_mix(deep, shallow, SHALLOW_WEIGHT),
                    .ior = 1 + WATER_REFRACTIVITY * (float)material->refraction,
                    .gloss = (float)material->gloss,
                    .glow = (float)material->glow,
                    .whiteness = (float)(material->clarity / (material->clarity + HALF_WHITE_CLARITY))};
}

static const float SEA_SHALLOW_WEIGHT = 0.1f, SEA_DARKENING = 0.3f;

void optics_make_sea(Optics *optics)
{
    optics->albedo =
        linear_scale(linear_mix(optics->deep, optics->shallow, SEA_SHALLOW_WEIGHT), SEA_DARKENING);
}
