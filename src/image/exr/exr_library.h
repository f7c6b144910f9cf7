/* OpenEXR's C core, loaded on first use. */
#pragma once

#include "image/refusal.h"

#ifdef HAVE_EXR

#include <openexr.h>

#define EXR_CALLS(CALL)                                                                                      \
    CALL(exr_start_read)                                                                                     \
    CALL(exr_start_write)                                                                                    \
    CALL(exr_finish)                                                                                         \
    CALL(exr_get_storage)                                                                                    \
    CALL(exr_get_compression)                                                                                \
    CALL(exr_get_channels)                                                                                   \
    CALL(exr_get_data_window)                                                                                \
    CALL(exr_get_scanlines_per_chunk)                                                                        \
    CALL(exr_get_tile_sizes)                                                                                 \
    CALL(exr_read_scanline_chunk_info)                                                                       \
    CALL(exr_read_tile_chunk_info)                                                                           \
    CALL(exr_decoding_initialize)                                                                            \
    CALL(exr_decoding_update)                                                                                \
    CALL(exr_decoding_choose_default_routines)                                                               \
    CALL(exr_decoding_run)                                                                                   \
    CALL(exr_decoding_destroy)                                                                               \
    CALL(exr_add_part)                                                                                       \
    CALL(exr_initialize_required_attr_simple)                                                                \
    CALL(exr_add_channel)                                                                                    \
    CALL(exr_attr_set_string)                                                                                \
    CALL(exr_set_zip_compression_level)                                                                      \
    CALL(exr_write_header)                                                                                   \
    CALL(exr_write_scanline_chunk_info)                                                                      \
    CALL(exr_encoding_initialize)                                                                            \
    CALL(exr_encoding_update)                                                                                \
    CALL(exr_encoding_choose_default_routines)                                                               \
    CALL(exr_encoding_run)                                                                                   \
    CALL(exr_encoding_destroy)

typedef struct {
    EXR_CALLS(SHARED_CALL_POINTER)
} ExrCalls;

/* Filled in by exr_library_load. */
extern ExrCalls openexr;

const SharedLibrary *exr_library_load(void);

/* With no messages on standard error. */
exr_context_initializer_t exr_quiet_settings(void *user_data);

#endif
