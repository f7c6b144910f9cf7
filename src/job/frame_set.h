/* Some of a sequence's frames. */
#pragma once

#include <stdbool.h>

#include "base/diagnostics.h"

/* A zeroed FrameSet is empty. */
typedef struct {
    bool *chosen;
    int total; /* frames in the sequence */
    int count; /* chosen ones */
} FrameSet;

/* Every `count`-th item from the `number`-th, which counts from 1. A zeroed Shard is no shard: all items. */
typedef struct {
    int number, count;
} Shard;

static inline bool shard_holds(Shard shard, int position)
{
    return shard.count == 0 || position % shard.count == shard.number - 1;
}

static inline bool frame_set_holds(const FrameSet *set, int frame)
{
    return frame >= 0 && frame < set->total && set->chosen[frame];
}

/* Reads "7", "10:20", "0:90:10" or several with commas; NULL means all. Messages name `option`. */
Status frame_set_parse(const char *list, int total, const char *option, FrameSet *set,
                       Diagnostics *diagnostics);
void frame_set_narrow(FrameSet *set, Shard shard);
/* A list that reads back as the set. Equal sets give the same text. */
void frame_set_write(const FrameSet *set, Text *list);
void frame_set_free(FrameSet *set);

/* Digits in the frame numbers of file names. */
int frame_number_width(int total);
