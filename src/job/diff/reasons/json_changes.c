#include "job/diff/reasons/json_changes.h"

#include <stdlib.h>
#include <string.h>

#include "base/text/string_map.h"

enum { MAX_VALUE_LENGTH = 80 };

static char *value_text(const cJSON *value)
{
    if (!value) return memory_copy_string("nothing");
    Text text = {0};
    json_write(value, 0, &text);
    if (text.length <= MAX_VALUE_LENGTH && !strchr(text_string(&text), '\n')) return text_take(&text);
    text_free(&text);
    return memory_copy_string(cJSON_IsArray(value) ? "[...]" : cJSON_IsObject(value) ? "{...}" : "\"...\"");
}

static bool is_list_of_items(const cJSON *value)
{
    return cJSON_IsArray(value) && (!value->child || cJSON_IsObject(value->child));
}

/* In the same order too, which spares an index for each of an atlas's thousands of objects. */
static bool have_same_keys(const cJSON *a, const cJSON *b)
{
    for (a = a->child, b = b->child; a && b; a = a->next, b = b->next)
        if (strcmp(a->string, b->string) != 0) return false;
    return !a && !b;
}

static void list_member_changes(const char *kind, const char *path, const char *key, const cJSON *a,
                                const cJSON *b, Arena *lines)
{
    char *inner = string_format("%s%s%s", path, *path ? "." : "", key);
    json_list_changes(kind, inner, a, b, lines);
    free(inner);
}

static StringMap index_members(const cJSON *object)
{
    StringMap members = {0};
    for (cJSON *member = object->child; member; member = member->next)
        if (!string_map_get(&members, member->string)) string_map_put(&members, member->string, member);
    return members;
}

static void list_object_changes(const char *kind, const char *path, const cJSON *a, const cJSON *b,
                                Arena *lines)
{
    if (have_same_keys(a, b)) {
        for (a = a->child, b = b->child; a && b; a = a->next, b = b->next)
            list_member_changes(kind, path, a->string, a, b, lines);
        return;
    }
    StringMap in_a = index_members(a), in_b = index_members(b);
    for (const cJSON *member = a->child; member; member = member->next)
        list_member_changes(kind, path, member->string, member, string_map_get(&in_b, member->string), lines);
    for (const cJSON *member = b->child; member; member = member->next)
        if (!string_map_get(&in_a, member->string))
            list_member_changes(kind, path, member->string, NULL, member, lines);
    string_map_free(&in_a);
    string_map_free(&in_b);
}

void json_list_changes(const char *kind, const char *path, const cJSON *a, const cJSON *b, Arena *lines)
{
    if (a && b && cJSON_IsObject(a) && cJSON_IsObject(b)) {
        list_object_changes(kind, path, a, b, lines);
    } else if (a && b && is_list_of_items(a) && is_list_of_items(b)) {
        a = a->child, b = b->child;
        for (int index = 0; a || b; index++, a = a ? a->next : NULL, b = b ? b->next : NULL) {
            char *key = string_format("%d", index);
            list_member_changes(kind, path, key, a, b, lines);
            free(key);
        }
    } else if ((a || b) && !cJSON_Compare(a, b, true)) {
        char *before = value_text(a), *after = value_text(b);
        arena_adopt(lines, string_format("%s%s changed from %s to %s", kind, path, before, after));
        free(before);
        free(after);
    }
}
