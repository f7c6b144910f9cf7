#include "image/refusal.h"

#ifdef HAVE_TIFF

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "image/tiff/tiff_file.h"

#if TIFFLIB_VERSION >= 20221213 /* 4.5.0 */
#define ABI "6"
#else
#define ABI "5"
#endif

/* libtiff starts some messages with the file's name. */
#define NAME "TIFF"

LibTiff libtiff;
static SharedLibrary library = {.file = SHARED_LIBRARY_FILE("libtiff", ABI), .version = "libtiff 4.1"};
/* Before 4.5, libtiff has one error handler for all files. */
static _Thread_local TiffFile *open_file;

PRINTF_LIKE(2, 0) static void on_error(const char *module, const char *format, va_list values)
{
    (void)module;
    if (!open_file || open_file->damage[0]) return;
    char message[sizeof open_file->damage];
    vsnprintf(message, sizeof message, format, values);
    size_t skipped = strncmp(message, NAME ": ", strlen(NAME ": ")) == 0 ? strlen(NAME ": ") : 0;
    snprintf(open_file->damage, sizeof open_file->damage, "%s", string_make_printable(message + skipped));
}

/* Most warnings are of tags that libtiff does not know, such as GeoTIFF's. These are of lost data. */
PRINTF_LIKE(2, 0) static void on_warning(const char *module, const char *format, va_list values)
{
    if ((module && strcmp(module, "JPEGLib") == 0) || strstr(format, "IO error"))
        on_error(module, format, values);
}

static void load(void)
{
#define FIND(call) SHARED_CALL_FIND(library, libtiff, call)
    TIFF_CALLS(FIND)
    if (library.failure[0]) return;
    libtiff.TIFFSetErrorHandler(on_error);
    libtiff.TIFFSetWarningHandler(on_warning);
}

static tmsize_t read_bytes(thandle_t handle, void *target, tmsize_t wanted)
{
    TiffFile *file = handle;
    if (wanted < 0 || file->position >= file->count) return 0;
    uint64_t left = file->count - file->position, count = (uint64_t)wanted < left ? (uint64_t)wanted : left;
    memcpy(target, file->bytes + file->position, (size_t)count);
    file->position += count;
    return (tmsize_t)count;
}

static tmsize_t write_nothing(thandle_t handle, void *source, tmsize_t count)
{
    (void)handle, (void)source, (void)count;
    return 0;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence)
{
    TiffFile *file = handle;
    file->position = offset + (whence == SEEK_CUR ? file->position : whence == SEEK_END ? file->count : 0);
    return file->position;
}

static int close_nothing(thandle_t handle) { return (void)handle, 0; }

static toff_t size_of(thandle_t handle) { return ((const TiffFile *)handle)->count; }

bool tiff_file_open(TiffFile *file, const uint8_t *bytes, size_t count, Text *problem)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    *file = (TiffFile){.bytes = bytes, .count = count};
    if (!require_library(&library, "a TIFF", problem)) return false;
    open_file = file;
    file->handle = libtiff.TIFFClientOpen(NAME, "rm", file, read_bytes, write_nothing, seek, close_nothing,
                                          size_of, NULL, NULL);
    return (file->handle && !file->damage[0]) ||
           REFUSE_DAMAGED(problem, "TIFF", file->damage[0] ? file->damage : "it has no picture");
}

void tiff_file_close(TiffFile *file)
{
    if (file->handle) libtiff.TIFFClose(file->handle);
    open_file = NULL;
}

#endif
