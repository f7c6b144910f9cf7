/* A pass's frames as a grid on one or more pages, of which one is in memory at a time. */
#pragma once

#include "job/formats/sequence_format.h"

extern const SequenceFormat SHEET_FORMAT;
