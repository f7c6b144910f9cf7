#include "player/simulation/timeline.h"

#include <stdlib.h>
#include <string.h>

static size_t count_before(const Timeline *timeline, double time)
{
    size_t low = 0, high = timeline->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (timeline->instants[middle]->time < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Instant *timeline_find(const Timeline *timeline, double time)
{
    size_t index = count_before(timeline, time);
    bool found = index < timeline->count && timeline->instants[index]->time == time;
    return found ? instant_share(timeline->instants[index]) : NULL;
}

static void drop(Timeline *timeline, size_t index)
{
    Instant **place = &timeline->instants[index];
    timeline->budget->used -= instant_bytes(*place);
    instant_release(*place);
    memmove((void *)place, (void *)(place + 1), (--timeline->count - index) * sizeof(Instant *));
}

/* The earliest go first. A world can start only from the beginning, so a kept end spares a later reader
 * ticks, and a kept beginning would spare none. But rather than one that is awaited, the first of that end
 * goes. */
void timeline_add(Timeline *timeline, Instant *instant, double awaited)
{
    size_t index = count_before(timeline, instant->time);
    timeline->instants = (Instant **)memory_reserve((void *)timeline->instants, &timeline->capacity,
                                                    timeline->count + 1, sizeof(Instant *));
    Instant **place = &timeline->instants[index];
    memmove((void *)(place + 1), (void *)place, (timeline->count++ - index) * sizeof(Instant *));
    *place = instant_share(instant);
    timeline->budget->used += instant_bytes(instant);

    size_t later = timeline->count - index - 1;
    while (timeline->count > 0 && timeline->budget->used > timeline->budget->limit) {
        bool from_end = later > 0 && (later == timeline->count || timeline->instants[0]->time >= awaited);
        drop(timeline, from_end ? timeline->count - later-- : 0);
    }
}

void timeline_clear(Timeline *timeline)
{
    while (timeline->count > 0)
        drop(timeline, timeline->count - 1);
    free((void *)timeline->instants);
    *timeline = (Timeline){.budget = timeline->budget};
}
