/* Reads the values of options that several commands take. A bad one adds an error to `diagnostics`. */
#pragma once

#include "cli/arguments.h"
#include "job/render/render_options.h"

void read_threads(const Arguments *arguments, int *threads, Diagnostics *diagnostics);
size_t read_cache_bytes(const Arguments *arguments, Diagnostics *diagnostics);
/* Puts --simd into effect. */
void choose_simd(const Arguments *arguments, Diagnostics *diagnostics);
void read_sheet_options(const Arguments *arguments, SheetOptions *sheet, Diagnostics *diagnostics);
/* `list` is the value of --pass, or NULL for the colour alone. */
void read_pass_list(const char *list, bool passes[PASS_COUNT], Diagnostics *diagnostics);
/* All but where the output goes. */
RenderOptions read_render_options(const Arguments *arguments, Diagnostics *diagnostics);

/* -o, or its default, for the caller to free(). */
char *read_output_folder(const Arguments *arguments);
/* Whether -o is "-". */
bool output_is_standard(const Arguments *arguments);
void require_output_folder(const Arguments *arguments, Diagnostics *diagnostics);

/* Leaves `count` as it is when the option is not given. */
void read_count(const Arguments *arguments, OptionId option, int min, int max, int *count,
                Diagnostics *diagnostics);
