/* The meshes inside the program, which a scene names as "builtin:NAME", so that an example is one file. */
#pragma once

#include <stdbool.h>

#include "base/text/text.h"

bool builtin_mesh_is_meant(const char *written);
/* Appends its OBJ text, and returns its file's name. If there is no such mesh, it returns NULL, and `problem`
 * has a phrase that can follow what was written. */
const char *builtin_mesh_read(const char *written, Text *contents, Text *problem);
