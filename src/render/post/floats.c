#include "render/post/floats.h"

#include "render/core/color.h"

double pass_range_end(const Export *export, Pass pass, int end)
{
    switch (pass) {
    case PASS_HEIGHT: return export->height_range[end];
    case PASS_DISPLACEMENT: return export->displacement_range[end];
    case PASS_Z_DEPTH: return export->z_depth_range[end];
    case PASS_MOTION: return export->motion_range[end];
    case PASS_NORMAL: return end ? 1 : -1;
    case PASS_FLOW: return end ? export->flow_range : -export->flow_range;
    case PASS_CAUSTICS: return end * 255.0 / (double)CAUSTICS_LEVEL;
    default: return end;
    }
}

void floats_to_units(const Export *export, Pass pass, Image *image)
{
    double low = pass_range_end(export, pass, 0), span = pass_range_end(export, pass, 1) - low;
    size_t channels = (size_t)image->shape.channels,
           used = pass == PASS_FLOW || pass == PASS_MOTION ? 2 : channels;
    float *pixel = image_float_row(image, 0);
    for (size_t left = (size_t)image->shape.width * (size_t)image->shape.height; left;
         left--, pixel += channels)
        for (size_t channel = 0; channel < used; channel++)
            pixel[channel] = (float)(low + span * pixel[channel]);
}

void floats_from_srgb(Image *image)
{
    float linear[256];
    for (int level = 0; level < 256; level++)
        linear[level] = linear_from_color((Color){.red = (uint8_t)level}).red;
    ImageShape shape = image->shape;
    shape.depth = IMAGE_FLOAT_DEPTH;
    Image floats = image_create(shape);
    const uint8_t *source = image->samples;
    float *target = image_float_row(&floats, 0);
    for (size_t left = (size_t)shape.width * (size_t)shape.height; left; left--) {
        float alpha = shape.channels == 4 ? (float)source[3] / 255 : 1;
        for (int channel = 0; channel < shape.channels; channel++, source++)
            *target++ = channel < 3 ? linear[*source] * alpha : alpha;
    }
    image_free(image);
    *image = floats;
}
