/* Lines of text in a fixed-width stroke font that covers ASCII. Any other character is a box. */
#pragma once

#include "image/draw.h"

/* A character's cell, in pixels at scale 1. */
enum { LABEL_WIDTH = 8, LABEL_HEIGHT = 18, LABEL_GLYPHS = 96 };

typedef struct {
    int scale;
    float *coverage; /* each glyph's cell in turn */
} LabelFont;

LabelFont label_font_create(int scale);
void label_font_free(LabelFont *font);

/* Draws from the top left of `box`, which must be a line high. Text that is too wide loses its middle. */
void label_draw(Image *image, const LabelFont *font, PixelBox box, Color color, const char *string);
