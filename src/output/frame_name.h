/* The names of numbered frames' files. `total` is the number of frames in the whole sequence. */
#pragma once

#include "output/sequence.h"

/* Digits in each number. */
int frame_number_width(int total);
/* "frame" for the colour pass, else the pass's name. */
const char *pass_file_prefix(Pass pass);
/* ".exr" for that format, else ".png". */
const char *frame_extension(Format format);
/* "frame_0007.png", for the caller to free(). */
char *frame_file_name(Format format, Pass pass, int frame, int total);
/* The frame that a name of this pass is for, with either extension and any width of number, or NO_INDEX for
 * any other name. */
int frame_of_file_name(Pass pass, const char *name);
/* The same for a sheet's pages after the first: 2 for "normal_sheet_2.png". */
int page_of_file_name(Pass pass, const char *name);
/* "sheet.png" or "normal_sheet_2.json", for the caller to free(). */
char *sheet_page_name(Pass pass, int page, const char *extension);
