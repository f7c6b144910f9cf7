/* Writes index.html from the files in job/pages, as one file that needs no network. */
#pragma once

#include "base/diagnostics.h"

/* `name` is one of those files, and `json` is what its script reads. */
Status page_write(const char *name, const Text *json, const char *folder, Diagnostics *diagnostics);

/* These append `before` as it is, then a JSON value: null for NULL, or for a number that is not finite. */
void page_add_string(Text *json, const char *before, const char *string);
void page_add_number(Text *json, const char *before, double number);
void page_add_url(Text *json, const char *before, const char *path);
