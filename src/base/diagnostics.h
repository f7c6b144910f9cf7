/* Messages for the user, gathered where an error is found and printed by the command line. */
#pragma once

#include "base/text/text.h"

/* The values are the program's exit codes. */
typedef enum { STATUS_OK, STATUS_DIFFERENT, STATUS_BAD_INPUT, STATUS_FAILED } Status;

typedef enum { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

/* A NULL file means no location; line 0 means the whole file. Lines and columns count from 1. */
typedef struct {
    const char *file;
    int line, column;
} TextLocation;

typedef struct {
    Severity severity;
    char *location; /* "pond.json:7:17", or "sploosh" */
    char *message;  /* says what is wrong and how to fix it */
} Diagnostic;

/* A zeroed Diagnostics is empty. One thread uses it at a time. */
typedef struct {
    Diagnostic *items;
    size_t count, capacity;
    size_t errors;
} Diagnostics;

void diagnostics_add(Diagnostics *diagnostics, Severity severity, TextLocation location, const char *format,
                     ...) PRINTF_LIKE(4, 5);
/* Adds an error that has no location, and returns `status`. */
Status diagnostics_fail(Diagnostics *diagnostics, Status status, const char *format, ...) PRINTF_LIKE(3, 4);
/* Appends all of `source` and leaves it empty. */
void diagnostics_move(Diagnostics *diagnostics, Diagnostics *source);
/* Appends the items of `source` from the one at `first`. */
void diagnostics_copy(Diagnostics *diagnostics, const Diagnostics *source, size_t first);
/* A line each, "LOCATION: error: MESSAGE", for those of `min_severity` or worse. */
void diagnostics_format(const Diagnostics *diagnostics, Severity min_severity, Text *text);
void diagnostics_free(Diagnostics *diagnostics);
