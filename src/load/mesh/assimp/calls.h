/* The calls into Assimp, which is loaded on first use. */
#pragma once

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>

#include "base/os/shared_library.h"

#define ASSIMP_CALLS(CALL)                                                                                   \
    CALL(aiImportFileEx)                                                                                     \
    CALL(aiReleaseImport)                                                                                    \
    CALL(aiGetErrorString)                                                                                   \
    CALL(aiGetMaterialColor) CALL(aiGetMaterialString) CALL(aiGetMaterialIntegerArray)

typedef struct {
    ASSIMP_CALLS(SHARED_CALL_POINTER)
} Assimp;
