/* Names, and references by name. */
#include <string.h>

#include "base/spelling.h"
#include "scene/tables.h"

#define NAME_START "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"

/* These head columns and files of their own. */
static const char *const RESERVED_NAMES[] = {"frame", "time", "particles", "bodies"};

typedef struct {
    const Field *list;
    int index;
} Named;

/* Returns the item that already has the name, if any. */
static const Named *claim_name(const Slot *item, const char *name)
{
    Reader *reader = item->reader;
    const Named *owner = string_map_get(&reader->names, name);
    if (owner) return owner;
    Named *named = ARENA_ARRAY(&reader->scratch, Named, 1);
    *named = (Named){item->field, item->index};
    string_map_put(&reader->names, name, named);
    return NULL;
}

static bool accept_name(const Slot *slot)
{
    const char *word = cJSON_GetStringValue(slot->node);
    if (!word || !strspn(word, NAME_START) || word[strspn(word, NAME_START "0123456789-")])
        return slot_expected(
            slot,
            "a name of letters (A to Z, in either case), digits, _ and - that starts with a letter or _");
    for (size_t i = 0; i < COUNT_OF(RESERVED_NAMES); i++)
        if (strcmp(word, RESERVED_NAMES[i]) == 0)
            return slot_fault(slot, "the name \"%s\" is reserved; choose another", word);

    const char *name = slot_copy_string(slot);
    const Named *owner = claim_name(slot->parent, name);
    if (owner)
        return slot_fault(slot, "%s.%d already has the name \"%s\"; choose another", owner->list->key,
                          owner->index, name);
    *(const char **)slot->data = name;
    return true;
}

static bool read_name(const Slot *slot)
{
    bool sound = accept_name(slot);
    slot->reader->names_unknown |= !sound;
    return sound;
}

void name_by_number(const Slot *item)
{
    const Table *table = item->field->table;
    const char *name =
        arena_adopt(&item->reader->scene->arena, string_format("%s%d", table->noun, item->index));
    *(const char **)slot_field(item, "name").data = name;
    const Named *owner = claim_name(item, name);
    if (owner)
        slot_fault(item, "%s.%d already has this item's default name, \"%s\"; give it a \"name\"",
                   owner->list->key, owner->index, name);
}

static cJSON *describe_name(SCHEMA_PARAMETERS)
{
    cJSON *schema = json_parse_fragment("{\"type\": \"string\", \"pattern\": \"^[A-Za-z_][A-Za-z0-9_-]*$\"}");
    cJSON_AddItemToObject(cJSON_AddObjectToObject(schema, "not"), "enum",
                          cJSON_CreateStringArray(RESERVED_NAMES, COUNT_OF(RESERVED_NAMES)));
    return schema;
}

const Kind KIND_NAME = {"name", read_name, string_write, describe_name};

static const char *nearest_name(const Reader *reader, const Table *table, const char *word)
{
    Suggestion suggestion = suggestion_for(word);
    for (size_t i = 0; reader_may_suggest(reader) && i < reader->names.capacity; i++) {
        const StringMapEntry *entry = &reader->names.entries[i];
        if (entry->key && ((const Named *)entry->value)->list->table == table)
            suggestion_offer(&suggestion, entry->key);
    }
    return suggestion.best;
}

bool reference_read(const Slot *slot, const Table *table, Reference *reference)
{
    const char *word = cJSON_GetStringValue(slot->node);
    if (!word) return slot_expected(slot, "the name of one %s", table->noun);
    const Named *named = string_map_get(&slot->reader->names, word);
    if (named && named->list->table == table) {
        *reference = (Reference){slot_copy_string(slot), named->index};
        return true;
    }
    if (slot->reader->names_unknown) return slot_spoil(slot);
    const char *nearest = nearest_name(slot->reader, table, word);
    if (nearest)
        return slot_fault(slot, "no %s is named \"%s\"; did you mean \"%s\"?", table->noun, word, nearest);
    return slot_fault(slot, "no %s is named \"%.60s\"; add this \"name\" to one", table->noun, word);
}

static bool read_reference(const Slot *slot) { return reference_read(slot, slot->field->table, slot->data); }

const Kind KIND_REFERENCE = {"name", read_reference, string_write, describe_name};
