#include "base/diagnostics.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* A loop runs its world twice, and each run gives the same warnings. */
static bool repeats_recent_warning(const Diagnostics *diagnostics, Diagnostic item)
{
    enum { RECENT = 8 };
    for (size_t age = 1; item.severity == SEVERITY_WARNING && age <= RECENT && age <= diagnostics->count;
         age++) {
        const Diagnostic *old = &diagnostics->items[diagnostics->count - age];
        if (strcmp(old->location, item.location) == 0 && strcmp(old->message, item.message) == 0) return true;
    }
    return false;
}

static void append(Diagnostics *diagnostics, Diagnostic item)
{
    if (repeats_recent_warning(diagnostics, item)) {
        free(item.location);
        free(item.message);
        return;
    }
    diagnostics->items =
        memory_reserve(diagnostics->items, &diagnostics->capacity, diagnostics->count + 1, sizeof item);
    diagnostics->items[diagnostics->count++] = item;
    if (item.severity == SEVERITY_ERROR) diagnostics->errors++;
}

PRINTF_LIKE(4, 0)
static void add(Diagnostics *diagnostics, Severity severity, TextLocation location, const char *format,
                va_list values)
{
    Text where = {0}, message = {0};
    text_append(&where, location.file ? location.file : "sploosh");
    if (location.line) text_printf(&where, ":%d:%d", location.line, location.column);
    text_vprintf(&message, format, values);
    append(diagnostics, (Diagnostic){severity, string_make_printable(text_take(&where)),
                                     string_make_printable(text_take(&message))});
}

void diagnostics_add(Diagnostics *diagnostics, Severity severity, TextLocation location, const char *format,
                     ...)
{
    va_list values;
    va_start(values, format);
    add(diagnostics, severity, location, format, values);
    va_end(values);
}

Status diagnostics_fail(Diagnostics *diagnostics, Status status, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    add(diagnostics, SEVERITY_ERROR, (TextLocation){0}, format, values);
    va_end(values);
    return status;
}

void diagnostics_move(Diagnostics *diagnostics, Diagnostics *source)
{
    for (size_t i = 0; i < source->count; i++)
        append(diagnostics, source->items[i]);
    free(source->items);
    *source = (Diagnostics){0};
}

void diagnostics_copy(Diagnostics *diagnostics, const Diagnostics *source, size_t first)
{
    for (size_t i = first; i < source->count; i++) {
        const Diagnostic *item = &source->items[i];
        append(diagnostics, (Diagnostic){item->severity, memory_copy_string(item->location),
                                         memory_copy_string(item->message)});
    }
}

void diagnostics_format(const Diagnostics *diagnostics, Severity min_severity, Text *text)
{
    for (size_t i = 0; i < diagnostics->count; i++) {
        const Diagnostic *item = &diagnostics->items[i];
        if (item->severity < min_severity) continue;
        text_printf(text, "%s: %s: %s\n", item->location,
                    item->severity == SEVERITY_ERROR ? "error" : "warning", item->message);
    }
}

void diagnostics_free(Diagnostics *diagnostics)
{
    for (size_t i = 0; i < diagnostics->count; i++) {
        free(diagnostics->items[i].location);
        free(diagnostics->items[i].message);
    }
    free(diagnostics->items);
    *diagnostics = (Diagnostics){0};
}
