#include "job/diff/operands/entry.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "output/frame_name.h"

int natural_order(const char *a, const char *b)
{
    const char *p = a, *q = b;
    while (*p && *q) {
        if (isdigit((unsigned char)*p) && isdigit((unsigned char)*q)) {
            p += strspn(p, "0");
            q += strspn(q, "0");
            size_t digits = strspn(p, "0123456789"), other_digits = strspn(q, "0123456789");
            if (digits != other_digits) return digits < other_digits ? -1 : 1;
            int order = strncmp(p, q, digits);
            if (order) return order;
            p += digits, q += digits;
        } else if (*p == *q) {
            p++, q++;
        } else {
            break;
        }
    }
    return *p != *q ? (unsigned char)*p - (unsigned char)*q : strcmp(a, b);
}

static int compare_entries(const void *a, const void *b)
{
    return natural_order(((const Entry *)a)->name, ((const Entry *)b)->name);
}

void entries_add(Entries *entries, Entry entry)
{
    entries->items = memory_reserve(entries->items, &entries->capacity, entries->count + 1, sizeof entry);
    entries->items[entries->count++] = entry;
}

void entries_sort(Entries *entries)
{
    if (entries->count) qsort(entries->items, entries->count, sizeof(Entry), compare_entries);
}

Entry *entries_find(const Entries *entries, const char *name)
{
    if (!entries->count) return NULL;
    return bsearch(&(Entry){.name = name}, entries->items, entries->count, sizeof(Entry), compare_entries);
}

void entries_free(Entries *entries)
{
    free(entries->items);
    *entries = (Entries){0};
}

bool is_frame_name(const char *name)
{
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (frame_of_file_name((Pass)pass, name) != NO_INDEX) return true;
    return false;
}
