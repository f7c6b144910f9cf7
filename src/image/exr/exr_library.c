#include "image/exr/exr_library.h"

#ifdef HAVE_EXR

#include <OpenEXRConfig.h>
#include <pthread.h>
#include <stdio.h>

/* Each minor release has a library of its own, numbered from 30 for 3.1. */
enum { ABI = 29 + OPENEXR_VERSION_MINOR };

static char file[64];
static SharedLibrary library = {.file = file, .version = "OpenEXR " OPENEXR_VERSION_STRING};
ExrCalls openexr;

static void load(void)
{
    snprintf(file, sizeof file, SHARED_LIBRARY_FILE("libOpenEXRCore-3_%d", "%d"), OPENEXR_VERSION_MINOR, ABI);
#define FIND(call) SHARED_CALL_FIND(library, openexr, call)
    EXR_CALLS(FIND)
}

const SharedLibrary *exr_library_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return &library;
}

static void ignore_error(exr_const_context_t context, exr_result_t code, const char *message)
{
    (void)context, (void)code, (void)message;
}

exr_context_initializer_t exr_quiet_settings(void *user_data)
{
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = ignore_error;
    settings.user_data = user_data;
    return settings;
}

#endif
