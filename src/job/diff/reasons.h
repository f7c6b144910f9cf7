/* Works out from two manifests why their frames differ. */
#pragma once

#include "base/diagnostics.h"
#include "base/memory.h"
#include "job/diff/result.h"

/* Fills in the result's reasons, which live in `arena`. An unreadable manifest gets a warning. */
void reasons_find(const char *expected_manifest, const char *actual_manifest, Arena *arena,
                  DiffResult *result, Diagnostics *diagnostics);
