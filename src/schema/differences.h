/* A scene reduced to the values that differ from their defaults. */
#pragma once

#include "schema/field.h"

/* `resolved` is the scene as object_write wrote it with `schema`, and is deleted. The result has its shape,
 * without annotations and without each member that equals its default. It depends on the values alone, not on
 * which of them the user spelt out, and scenes that differ in any other value give different results.
 *
 * A default is what the row gives. A value that a `check` fills in later counts as a difference. */
cJSON *differences_from_defaults(const Scene *scene, const ObjectSchema *schema, cJSON *resolved);

/* Deletes the members, at any depth, whose rows are `unwanted`. */
void members_remove(cJSON *object, const ObjectSchema *schema, bool (*unwanted)(const Field *field));
