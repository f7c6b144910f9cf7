#include "load/keys/schemas.h"
#include "load/mesh/mesh_type.h"

static void default_size(const FieldCursor *object)
{
    Prop *prop = object->data;
    prop->size = prop->mesh.mesh ? prop->mesh.mesh->file_size : 1;
}

static void default_position(const FieldCursor *object)
{
    Prop *prop = object->data;
    const Mesh *mesh = prop->mesh.mesh;
    if (mesh) prop->position = vector_scale(mesh->file_center, prop->size / mesh->file_size);
}

static const Field FIELDS[] = {
    {NAME_ROW(Prop)},
    {MEMBER(Prop, mesh, TYPE_MESH), .required = true, .help = "Its shape and colors. The file's y is up."},
    {MEMBER(Prop, size, TYPE_NUMBER), .unit = UNIT_LENGTH, .range = ANY_SIZE, .compute = default_size,
     .default_help = "the file's", .help = "Its longest side."},
    {MEMBER(Prop, position, TYPE_VECTOR_3), .position = POSITION_VECTOR, .unit = UNIT_LENGTH,
     .range = ANY_COORDINATE, .compute = default_position, .default_help = "the file's, scaled with size",
     .help = "The centre of its bounds."},
    {MEMBER(Prop, angle, TYPE_VECTOR_3), .unit = UNIT_DEGREES, .range = FROM(-1e6, 1e6),
     .default_json = "[0, 0, 0]", .help = "How far it is turned about the world's x, then y, then z."},
    {MEMBER(Prop, color, TYPE_COLOR), .look = true, .default_json = "\"#8a8178\"",
     .help = "The color of the parts to which its file gives none."},
    {MEMBER(Prop, solid, TYPE_BOOLEAN), .default_json = "true",
     .help = "Rigid bodies, waves and a pool's flow meet it. False only draws it."},
};

const ObjectSchema PROP_SCHEMA = {.noun = "prop", SCHEMA_OF(Prop, FIELDS)};
