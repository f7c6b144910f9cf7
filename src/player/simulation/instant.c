#include "player/simulation/instant.h"

#include <stdlib.h>
#include <string.h>

Instant *instant_share(Instant *instant)
{
    instant->shares++;
    return instant;
}

void instant_release(Instant *instant)
{
    if (!instant || instant->shares-- > 0) return;
    snapshot_free(instant->snapshot);
    free(instant->lens);
    diagnostics_free(&instant->warnings);
    free(instant);
}

size_t instant_bytes(const Instant *instant)
{
    size_t bytes = sizeof *instant + snapshot_bytes(instant->snapshot) +
                   (instant->lens ? sizeof(WetLens) : 0) + instant->warnings.capacity * sizeof(Diagnostic);
    for (size_t i = 0; i < instant->warnings.count; i++)
        bytes += strlen(instant->warnings.items[i].message);
    return bytes;
}
