/* Stepping from one value of a scene to those inside it. */
#include <string.h>

#include "scene/reader.h"

Slot slot_member(const Slot *object, const char *key)
{
    return (Slot){object->reader, object,      key, 0, json_member(object->node, key),
                  object->field,  object->data};
}

Slot slot_element(const Slot *array, const cJSON *node, int index)
{
    return (Slot){array->reader, array, NULL, index, node, array->field, array->data};
}

Slot slot_field(const Slot *object, const char *key)
{
    Slot member = slot_member(object, key);
    member.field = table_find(object->field->table, key);
    member.data = (char *)object->data + member.field->offset;
    return member;
}

void slot_each_item(const Slot *object, const char *key, void (*visit)(const Slot *item))
{
    Slot list = slot_field(object, key);
    AnyList items;
    memcpy(&items, list.data, sizeof items);
    const cJSON *node = cJSON_IsArray(list.node) ? cJSON_GetArrayItem(list.node, 0) : NULL;
    for (int i = 0; i < items.count; i++, node = node ? node->next : NULL) {
        Slot item = slot_element(&list, node, i);
        item.data = items.items + (size_t)i * list.field->table->size;
        visit(&item);
    }
}

bool member_is_given(const Slot *object, const char *key) { return json_member(object->node, key) != NULL; }
