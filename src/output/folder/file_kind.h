/* Tells a file that some release of sploosh wrote from another file of the same name, by its contents. */
#pragma once

#include <stdbool.h>

typedef enum {
    FILE_ANY,  /* whatever is there: the user asked for it to be replaced, or a list vouches for it */
    FILE_NONE, /* nothing that is there */
    FILE_PAGE,
    FILE_PREVIEW_SCRIPT,
    FILE_JUNIT,
    FILE_MANIFEST,
    FILE_ATLAS,
    FILE_GODOT,
    FILE_METRICS,
    FILE_RUNS_TABLE,
    FILE_RUN_RECORD,
    FILE_DUMP,
    FILE_PNG,
    FILE_APNG,
    FILE_GIF,
    FILE_Y4M,
    FILE_EXR,
    FILE_ANY_PNG, /* by any encoder: a picture that a list vouches for may have been recompressed */
    FILE_PICTURE, /* the same for a PNG, GIF, Y4M or OpenEXR file */
} FileKind;

/* False for a file that is missing, unreadable or not regular. */
bool file_is_kind(const char *path, FileKind kind);
bool file_in_folder_is_kind(const char *folder, const char *name, FileKind kind);
/* Also true where writing loses nothing: a missing or empty file, a device, a pipe or an open stream. */
bool file_may_be_replaced(const char *path, FileKind kind);
