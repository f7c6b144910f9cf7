/* Paths as text. Nothing here looks at the disk. */
#pragma once

#include <stdbool.h>

/* These return a new string, for the caller to free(). */

/* An absolute `name`, or a folder of "" or ".", gives `name` as it is. */
char *path_join(const char *folder, const char *name);
/* "a/b.json" gives "a"; "b.json" gives ".". */
char *path_folder(const char *path);
/* "a/b.json" gives "b". */
char *path_stem(const char *path);

/* Points into `path`, past its last slash. */
const char *path_name(const char *path);
/* In upper or lower case. `extension` has its dot. */
bool path_has_extension(const char *path, const char *extension);
