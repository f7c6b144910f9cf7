#include "base/math/maths.h"
#include "load/keys/schemas.h"
#include "load/mesh/mesh_type.h"
#include "load/validate/rules.h"
#include "scene/shapes/region_shape.h"

/* A body of density 1 has a mass of 1 for this many square pixels, or in 3D this many litres: a
 * ball as wide as the crater that a mass of 1 digs. */
enum { AREA_PER_MASS = 160, LITRES_PER_MASS = 65 };
enum { RIGID_BODY_3D_LIMIT = 5000 };

static const char *const SHAPES[] = {"ball", "box", "polygon", "mesh", NULL};
static const char *const FINISHES[] = {"smooth", "stone", "wood", "flat", NULL};

static bool read_diameter(const FieldCursor *cursor)
{
    double length = 0;
    bool valid = number_read(cursor, cursor->field->range, &length);
    *(Vector *)cursor->data = (Vector){length, length, length};
    return valid;
}

static cJSON *write_diameter(WRITE_PARAMETERS) { return cJSON_CreateNumber(((const Vector *)data)->x); }

static cJSON *describe_diameter(const Field *field) { return TYPE_NUMBER.schema(field); }

static const FieldType TYPE_DIAMETER = {"number", read_diameter, write_diameter, describe_diameter};

static bool read_lengths(const FieldCursor *cursor)
{
    if (cJSON_IsArray(cursor->node)) return TYPE_VECTOR.read(cursor);
    bool valid = read_diameter(cursor);
    if (scene_axes(cursor->reader->scene) == 2) ((Vector *)cursor->data)->z = 0;
    return valid;
}

static cJSON *write_lengths(WRITE_PARAMETERS) { return TYPE_VECTOR.write(scene, field, data); }

static cJSON *describe_lengths(const Field *field)
{
    return either_schema(TYPE_NUMBER.schema(field), TYPE_VECTOR.schema(field));
}

static const FieldType TYPE_LENGTHS = {"number, [x, y] or [x, y, z]", read_lengths, write_lengths,
                                       describe_lengths};

/* Without its file, a mesh stands in as a cube. */
static Vector mesh_sides(const Body *body, double longest)
{
    return vector_scale(body->mesh.mesh ? body->mesh.mesh->extents : (Vector){1, 1, 1}, longest);
}

static bool read_longest_side(const FieldCursor *cursor)
{
    double length = 0;
    bool valid = number_read(cursor, cursor->field->range, &length);
    *(Vector *)cursor->data = mesh_sides(cursor->parent->data, length);
    return valid;
}

static cJSON *write_longest_side(WRITE_PARAMETERS)
{
    return cJSON_CreateNumber(vector_greatest(*(const Vector *)data));
}

static const FieldType TYPE_LONGEST_SIDE = {"number", read_longest_side, write_longest_side,
                                            describe_diameter};

static void default_mesh_size(const FieldCursor *object)
{
    Body *body = object->data;
    body->size = mesh_sides(body, body->mesh.mesh ? body->mesh.mesh->file_size : 1);
}

static bool is_mesh(CONDITION_PARAMETERS) { return ((const Body *)object)->shape == SHAPE_MESH; }
static bool is_ball(CONDITION_PARAMETERS) { return ((const Body *)object)->shape == SHAPE_BALL; }
static bool is_box(CONDITION_PARAMETERS) { return ((const Body *)object)->shape == SHAPE_BOX; }
static bool is_polygon(CONDITION_PARAMETERS) { return ((const Body *)object)->shape == SHAPE_POLYGON; }
static bool has_path(CONDITION_PARAMETERS) { return ((const Body *)object)->path.count > 0; }
static bool is_free(CONDITION_PARAMETERS) { return !has_path(scene, object); }

static bool has_path_in_3d(CONDITION_PARAMETERS) { return scene_is_3d(scene) && has_path(scene, object); }

static bool has_image(CONDITION_PARAMETERS) { return ((const Body *)object)->image.path != NULL; }

static const Condition WITH_IMAGE = {has_image, "a body with an image"};
static const Condition BALLS = {is_ball, "a ball"}, BOXES = {is_box, "a box"},
                       POLYGONS = {is_polygon, "\"shape\": \"polygon\""};
static const Condition MESHES = {is_mesh, "\"shape\": \"mesh\""};
static const Condition WITH_PATH_3D = {has_path_in_3d,
                                       "a body with a path, in the top and perspective views"};
static const Condition WITH_PATH = {has_path, "a body with a path"},
                       FREE = {is_free, "a body without a path"};

static void default_position(const FieldCursor *object)
{
    Body *body = object->data;
    body->position = body->path.items[0].position;
}

static void default_frames(const FieldCursor *object)
{
    Body *body = object->data;
    body->frames = min_int(body->flipbook[0] * body->flipbook[1], FLIPBOOK_LIMIT);
}

static int count_liquids(const Scene *scene)
{
    int count = 0;
    for (int i = 0; i < scene->water.count; i++)
        count += water_is_particles(&scene->water.items[i]);
    return count;
}

static void default_rigid(const FieldCursor *object)
{
    Body *body = object->data;
    const Scene *scene = object->reader->scene;
    body->rigid = body->shape == SHAPE_POLYGON || body->shape == SHAPE_MESH || body->steered ||
                  scene->solids.count > 0 || count_liquids(scene) > 0;
    for (int i = 0; i < scene->water.count; i++)
        body->rigid = body->rigid || scene->water.items[i].has.disperses;
}

static const char *choose_color(const void *object)
{
    const Body *body = object;
    return body->rigid && body->finish == FINISH_WOOD ? "\"#a9743f\"" : "\"#8a8178\"";
}

/* By the shoelace formula. */
static double points_area(const Polygon *points)
{
    double twice = 0;
    for (int i = 0; i < points->count; i++)
        twice += vector_cross(points->items[i], points->items[(i + 1) % points->count]).z;
    return fabs(twice) / 2;
}

/* In square pixels, or in 3D in litres. */
static double body_area_or_volume(const Scene *scene, const Body *body)
{
    if (body->shape == SHAPE_POLYGON)
        return points_area(&body->points) * scene->pixels_per_unit * scene->pixels_per_unit;
    if (body->mesh.mesh && body->mesh.mesh->closed) {
        double side = vector_greatest(body->size);
        return body->mesh.mesh->volume * side * side * side * 1000;
    }
    bool ball = body->shape != SHAPE_BOX;
    Vector size = vector_scale(body->size, scene->pixels_per_unit);
    if (scene_axes(scene) == 2) return size.x * size.y * (ball ? PI / 4 : 1);
    return size.x * size.y * size.z * (ball ? PI / 6 : 1) * 1000;
}

static double natural_mass(const Scene *scene, const Body *body)
{
    double per_mass = scene_axes(scene) == 2 ? AREA_PER_MASS : LITRES_PER_MASS;
    return min_double(body->density * body_area_or_volume(scene, body) / per_mass, MAX_MASS);
}

static void default_mass(const FieldCursor *object)
{
    Body *body = object->data;
    body->mass = natural_mass(object->reader->scene, body);
}

#define SIZE_ROW(its_type)                                                                                   \
    MEMBER(Body, size, its_type), .unit = UNIT_LENGTH, .range = ANY_SIZE, .default_json = "48",              \
                                  .default_json_3d = "0.5"
#define POSITION_ROW                                                                                         \
    MEMBER(Body, position, TYPE_VECTOR), .position = POSITION_VECTOR, .unit = UNIT_LENGTH,                   \
                                         .range = ANY_COORDINATE
#define ABOUT_Z(member)                                                                                      \
    .key = #member, .type = &TYPE_NUMBER, .offset = offsetof(Body, member) + offsetof(Vector, z)

static const Field FIELDS[] = {
    {NAME_ROW(Body)},
    {MEMBER(Body, shape, TYPE_CHOICE), .choices = SHAPES, .default_json = "\"ball\"",
     .help = "Its outline. Only the side view has polygons, and only the others have meshes."},
    {SIZE_ROW(TYPE_DIAMETER), .only = &BALLS, .help = "Its diameter."},
    {SIZE_ROW(TYPE_LENGTHS), .only = &BOXES, .help = "Its length on every axis, or on each."},
    {MEMBER(Body, mesh, TYPE_MESH), .only = &MESHES, .required = true,
     .help = "Its shape and colors. The file's y is up, and its +x leads."},
    {MEMBER(Body, size, TYPE_LONGEST_SIDE), .only = &MESHES, .unit = UNIT_LENGTH, .range = ANY_SIZE,
     .compute = default_mesh_size, .default_help = "the file's", .help = "Its longest side."},
    {MEMBER(Body, points, TYPE_POLYGON), .only = &POLYGONS, .required = true, .unit = UNIT_LENGTH,
     .range = ANY_COORDINATE,
     .help = "Its corners in order, relative to its position. It need not be convex."},
    {MEMBER(Body, path, TYPE_PATH), .position = POSITION_PATH, .range = ANY_COORDINATE,
     .help = "Points, in order of time, between which it follows straight lines instead of falling."},
    {POSITION_ROW, .only = &FREE, .required = true, .help = "Where its centre starts."},
    {POSITION_ROW, .only = &WITH_PATH, .compute = default_position, .default_help = "the path's first point",
     .help = "The path overrides it."},
    {MEMBER(Body, velocity, TYPE_VECTOR), .unit = UNIT_SPEED, .range = ANY_COORDINATE, .default_help = "zero",
     .help = "Velocity at the start."},
    {MEMBER(Body, density, TYPE_NUMBER), .range = FROM(1e-6, 1e6), .default_json = "2.5",
     .help = "Relative to the liquid, so below 1 it floats."},
    {MEMBER(Body, mass, TYPE_NUMBER), .range = ANY_MASS, .compute = default_mass,
     .default_help = "density * area in px / 160; density * litres / 65 in 3D",
     .help = "Mass of the splash that it makes."},
    {START_ROW(Body), .help = "When it enters the scene."},
    {DROPLETS_ROW(Body)},
    {MEMBER(Body, finish, TYPE_CHOICE), .look = true, .choices = FINISHES, .default_json = "\"smooth\"",
     .help = "Its surface appearance. Flat is its color alone, unlit."},
    {MEMBER(Body, glow, TYPE_NUMBER), .look = true, .only = &VIEWS_3D, .range = FROM(0, 1000),
     .default_json = "0",
     .help = "Makes it a lamp, this many times as bright as its color, that lights what is round it."},
    {MEMBER(Body, image, TYPE_IMAGE), .look = true, .help = "A picture drawn in place of the shape."},
    {MEMBER(Body, flipbook, TYPE_INTEGER_PAIR), .look = true, .only = &WITH_IMAGE,
     .range = FROM(1, FLIPBOOK_LIMIT), .default_json = "[1, 1]",
     .help = "Columns and rows of frames in the image, played row by row."},
    {MEMBER(Body, frames, TYPE_INTEGER), .look = true, .only = &WITH_IMAGE, .range = FROM(1, FLIPBOOK_LIMIT),
     .compute = default_frames, .default_help = "columns * rows",
     .help = "How many of those play, for a grid whose last row is not full."},
    {MEMBER(Body, fps, TYPE_NUMBER), .look = true, .only = &WITH_IMAGE, .unit = UNIT_PER_SECOND,
     .range = FROM(0, 1e6), .default_json = "12", .help = "Frame rate of the flipbook."},
    {MEMBER(Body, faces_motion, TYPE_BOOLEAN), .only = &WITH_IMAGE, .default_json = "false",
     .help =
         "Its image, drawn facing right, flips in the side view and turns in 3D to face the way it moves."},
    {ANY_WATER_ROW(Body), .help = "The only water that it interacts with."},
    {MEMBER(Body, steered, TYPE_BOOLEAN), .only = &WITH_PATH_3D, .default_json = "false",
     .help = "Its path sets only its x, y and heading, so that it floats, pitches and rolls as a boat does."},
    {MEMBER(Body, rigid, TYPE_BOOLEAN), .compute = default_rigid,
     .default_help = "true for a polygon, a mesh or a steered body, or with solids, a liquid or deep water",
     .help = "It turns, and collides with other rigid bodies, solids, props and walls."},
    {MEMBER(Body, color, TYPE_COLOR), .look = true, .choose = choose_color,
     .default_help = "grey; brown if rigid and of wood", .help = "Its color, when it has no image."},
    {ABOUT_Z(angle), .only = &SIDE_VIEW, .unit = UNIT_DEGREES, .range = FROM(-1e6, 1e6), .default_json = "0",
     .help = "How far a rigid body is turned at the start, clockwise."},
    {ABOUT_Z(spin), .only = &SIDE_VIEW, .range = FROM(-1e6, 1e6), .default_json = "0",
     .help = "Degrees a second at which a rigid body turns at the start, clockwise. On a path it keeps that "
             "rate."},
    {MEMBER(Body, angle, TYPE_VECTOR), .only = &VIEWS_3D, .unit = UNIT_DEGREES, .range = FROM(-1e6, 1e6),
     .default_json = "[0, 0, 0]",
     .help = "How far a rigid body is turned at the start: about the world's x, then y, then z."},
    {MEMBER(Body, spin, TYPE_VECTOR), .only = &VIEWS_3D, .range = FROM(-1e6, 1e6),
     .default_json = "[0, 0, 0]",
     .help = "Degrees a second at which a rigid body turns at the start, about x, y and z. On a path it "
             "keeps that rate, unless it is steered."},
    {MEMBER(Body, center_of_mass_offset, TYPE_VECTOR), .only = &VIEWS_3D, .unit = UNIT_LENGTH,
     .range = ANY_COORDINATE, .default_json = "[0, 0, 0]",
     .help = "Moves a rigid body's weight from its centroid, along its own axes. Lower it as ballast would, "
             "to keep a tall boat upright."},
    {MEMBER(Body, friction, TYPE_NUMBER), .range = FROM(0, 100), .default_json = "0.5",
     .help = "Coulomb friction of a rigid body. A contact has the geometric mean of its two sides'."},
    {MEMBER(Body, bounce, TYPE_NUMBER), .range = FROM(0, 1), .default_json = "0.1",
     .help = "The fraction of its speed with which a rigid body rebounds. A contact has the greater of its "
             "two sides'."},
    {MEMBER(Body, stirs, TYPE_BOOLEAN), .only = &SIDE_VIEW, .default_json = "false",
     .help = "It makes a bow wave and a wake in a spring row, and lifts the water when it leaps out."},
};

static bool check_polygon(const FieldCursor *object)
{
    Body *body = object->data;
    if (scene_is_3d(object->reader->scene))
        return MEMBER_ERROR(object, "shape", "only the side view has polygons; use \"ball\" or \"box\"");
    if (!member_is_known(object, "points")) return false;
    if (body->points.count > BODY_CORNER_LIMIT)
        return MEMBER_ERROR(object, "points", "%d corners pass a body's limit of %d; simplify its outline",
                            body->points.count, BODY_CORNER_LIMIT);
    if (!polygon_check(object, "points", body->points)) return false;
    if (points_area(&body->points) < MIN_LENGTH * MIN_LENGTH)
        return MEMBER_ERROR(object, "points",
                            "they enclose no area; list the corners in order round the outline");
    /* Its size is that of the least box about its position that holds it. */
    for (int i = 0; i < body->points.count; i++) {
        body->size.x = max_double(body->size.x, 2 * fabs(body->points.items[i].x));
        body->size.y = max_double(body->size.y, 2 * fabs(body->points.items[i].y));
    }
    return true;
}

static bool check_mesh(const FieldCursor *object)
{
    const Body *body = object->data;
    if (!scene_is_3d(object->reader->scene))
        return MEMBER_ERROR(object, "shape", "the side view has no meshes; use \"polygon\"");
    if (body->image.path)
        return MEMBER_ERROR(object, "image", "a mesh takes its textures from its file; remove this");
    if (body->mesh.mesh && !body->mesh.mesh->closed)
        cursor_warning(
            (FieldCursor[]){cursor_member(object, "mesh")},
            "\"%s\" is not closed, so it floats as its convex hull would; for its own shape, fill its "
            "holes and turn its faces outward",
            body->mesh.path);
    return true;
}

static void prepare_region(Body *body, Arena *arena)
{
    Region *region = &body->region;
    region->rect = (Rect){-body->size.x / 2, -body->size.y / 2, body->size.x, body->size.y};
    if (body->shape == SHAPE_BALL) region->outline.circle[2] = body->size.x / 2;
    region->outline.polygon = body->points;
    region_prepare(region, arena);
}

static void warn_if_not_rigid(const FieldCursor *object)
{
    const Body *body = object->data;
    const char *name = body->steered                                     ? "steered"
                       : vector_length(body->angle) != 0                 ? "angle"
                       : vector_length(body->spin) != 0                  ? "spin"
                       : vector_length(body->center_of_mass_offset) != 0 ? "center_of_mass_offset"
                                                                         : NULL;
    if (!name) return;
    FieldCursor key = cursor_member(object, name);
    cursor_warning(&key, "only a rigid body takes it; set \"rigid\" to true");
}

static bool meets_only_liquid(const Scene *scene, const Body *body)
{
    if (body->water.index != NO_INDEX) return water_is_particles(&scene->water.items[body->water.index]);
    return scene->water.count > 0 && count_liquids(scene) == scene->water.count;
}

/* It goes by their values, since a resolved scene gives every key. */
static void warn_of_splash_keys(const FieldCursor *object)
{
    const Body *body = object->data;
    const Scene *scene = object->reader->scene;
    if (!cursor_is_valid(object) || !meets_only_liquid(scene, body)) return;
    if (fabs(body->mass - natural_mass(scene, body)) > 1e-6 * body->mass)
        cursor_warning(
            (FieldCursor[]){cursor_member(object, "mass")},
            "a rigid body in a liquid ignores it; set \"density\" or \"size\" for a bigger splash");
    if (!body->droplets.thrown || body->droplets.emitter.index != NO_INDEX)
        cursor_warning(
            (FieldCursor[]){cursor_member(object, "droplets")},
            "a rigid body in a liquid ignores it; set the liquid's \"whitewater\" for more or less spray");
}

static void check_flipbook(const FieldCursor *object)
{
    const Body *body = object->data;
    if (!body->image.path || !MEMBERS_ARE_VALID(object, "flipbook", "frames")) return;
    ImageShape shape = body->image.image.shape;
    int columns = body->flipbook[0], rows = body->flipbook[1];
    if (columns * rows > FLIPBOOK_LIMIT)
        MEMBER_ERROR(object, "flipbook", "%d frames pass the limit of %d; give fewer columns or rows",
                     columns * rows, FLIPBOOK_LIMIT);
    else if (shape.width % columns || shape.height % rows)
        MEMBER_ERROR(object, "flipbook",
                     "%d by %d pixels do not divide into %d by %d equal frames; give the image's [columns, "
                     "rows], and crop any margin from it",
                     shape.width, shape.height, columns, rows);
    else if (body->frames > columns * rows)
        MEMBER_ERROR(object, "frames", "the flipbook has only %d; give at most that, or enlarge \"flipbook\"",
                     columns * rows);
}

static void check_body(const FieldCursor *object)
{
    Body *body = object->data;
    check_flipbook(object);
    bool is_valid = body->shape == SHAPE_MESH ? check_mesh(object)
                                              : body->shape != SHAPE_POLYGON || check_polygon(object);
    bool is_3d = scene_is_3d(object->reader->scene);
    if (is_valid && !is_3d && (body->rigid || body->shape == SHAPE_POLYGON))
        prepare_region(body, &object->reader->scene->arena);
    (body->rigid ? warn_of_splash_keys : warn_if_not_rigid)(object);
    if (cursor_is_valid(object) && vector_length(body->center_of_mass_offset) > vector_greatest(body->size))
        MEMBER_ERROR(object, "center_of_mass_offset", "it is longer than the body; give at most %g",
                     vector_greatest(body->size));
    int limit = is_3d ? RIGID_BODY_3D_LIMIT : RIGID_BODY_LIMIT;
    if (total_passes_limit(&object->reader->rigid_bodies, body->rigid, limit))
        cursor_error(object,
                     "this passes the limit of %d rigid bodies; remove some, or set \"rigid\" to false",
                     limit);
    if (!member_is_given(object, "path"))
        warn_if_before_world(object, "start", body->start, "it only begins to move then");
}

const ObjectSchema BODY_SCHEMA = {.noun = "body", SCHEMA_OF(Body, FIELDS), .check = check_body};
