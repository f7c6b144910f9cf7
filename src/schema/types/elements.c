/* Lists whose elements are all values of one other type. */
#include "schema/types/types.h"

bool elements_read(const FieldCursor *cursor, const FieldType *type, void *items, size_t size)
{
    bool valid = true;
    int index = 0;
    for (const cJSON *node = cursor->node->child; node; node = node->next, index++) {
        FieldCursor element = cursor_element(cursor, node, index);
        element.data = (char *)items + (size_t)index * size;
        valid &= type->read(&element);
    }
    return valid;
}

cJSON *elements_write(const Scene *scene, const Field *field, const FieldType *type, const void *items,
                      int count, size_t size)
{
    cJSON *list = count ? cJSON_CreateArray() : NULL;
    for (size_t i = 0; i < (size_t)count; i++)
        cJSON_AddItemToArray(list, type->write(scene, field, (const char *)items + i * size));
    return list;
}
