/* Whole files: each is read at once, and appears under its name complete or not at all. */
#pragma once

#include <stddef.h>

#include "base/text.h"

/* These return 0 or an errno value, so that the caller can say what the file was for. */

/* Appends the file to `contents`. A NULL path is standard input. EFBIG past `limit` bytes. */
int file_read(const char *path, size_t limit, Text *contents);
int file_write(const char *path, const void *bytes, size_t count);
