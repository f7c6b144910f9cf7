#include "load/keys/schemas.h"
#include "load/validate/rules.h"
#include "load/view.h"
#include "scene/default_rect.h"
#include "scene/framing.h"
#include "scene/motion.h"
#include "scene/timing.h"

static void default_view(const FieldCursor *object)
{
    ((Camera *)object->data)->view = infer_view(object->reader->json->root);
}

static bool read_view(const FieldCursor *cursor)
{
    View inferred = infer_view(cursor->reader->json->root);
    if (!TYPE_CHOICE.read(cursor)) return false;
    if (*(View *)cursor->data == VIEW_PERSPECTIVE && !water_is_given(cursor->reader->json->root))
        return cursor_error(cursor,
                            "\"perspective\" needs flat water to look at; add some, with \"visible\": false "
                            "if it is not to be seen, or make it \"top\"");
    if (*(View *)cursor->data == inferred) return true;
    return cursor_error(cursor, "\"%s\" cannot show %s; make it \"%s\"", cursor->node->valuestring,
                        inferred == VIEW_SIDE ? "a spring row" : "flat water", VIEW_NAMES[inferred]);
}

static cJSON *write_view(WRITE_PARAMETERS) { return TYPE_CHOICE.write(scene, field, data); }

static cJSON *describe_view(const Field *field) { return TYPE_CHOICE.schema(field); }

static const FieldType TYPE_VIEW = {"choice", read_view, write_view, describe_view};

static void default_rect(const FieldCursor *object)
{
    const Scene *scene = object->reader->scene;
    Rect rect = scene_default_rect(scene);
    if (!scene_is_3d(scene) || scene->water.count == 0) { /* it follows no water, so it is the user's */
        rect.x -= scene->origin.x;
        rect.y -= scene->origin.y;
    }
    ((Camera *)object->data)->rect = rect;
}

static void default_keyframe_rect(const FieldCursor *object)
{
    ((CameraKey *)object->data)->rect = object->reader->scene->camera.rect;
}

static void default_target(const FieldCursor *object)
{
    Camera *camera = object->data;
    const Scene *scene = object->reader->scene;
    camera->pose.target = member_is_given(object, "position")
                              ? framing_center(scene, camera->rect)
                              : framing_target(scene, camera->rect, camera->pose.fov);
}

static void default_position(const FieldCursor *object)
{
    Camera *camera = object->data;
    camera->pose.position =
        framing_position(object->reader->scene, camera->rect, camera->pose.target, camera->pose.fov);
}

static Pose pose_before(const FieldCursor *object)
{
    return object->index ? ((const CameraKey *)object->data)[-1].pose : object->reader->scene->camera.pose;
}

static void default_keyframe_fov(const FieldCursor *object)
{
    ((CameraKey *)object->data)->pose.fov = pose_before(object).fov;
}

static bool frames_its_rect(const FieldCursor *object)
{
    return member_is_given(object, "rect") && !member_is_given(object, "position");
}

static void default_keyframe_target(const FieldCursor *object)
{
    CameraKey *key = object->data;
    key->pose.target = frames_its_rect(object)
                           ? framing_target(object->reader->scene, key->rect, key->pose.fov)
                           : pose_before(object).target;
}

static void default_keyframe_position(const FieldCursor *object)
{
    CameraKey *key = object->data;
    key->pose.position = frames_its_rect(object) ? framing_position(object->reader->scene, key->rect,
                                                                    key->pose.target, key->pose.fov)
                                                 : pose_before(object).position;
}

static void check_direction(const FieldCursor *object, Pose pose)
{
    const char *key = member_is_given(object, "position") ? "position" : "target";
    if (!member_is_given(object, key) || !MEMBERS_ARE_VALID(object, "position", "target")) return;
    if (vector_length(vector_subtract(pose.target, pose.position)) == 0)
        MEMBER_ERROR(
            object, key,
            "position and target are the same point, so the camera has no direction; move one of them");
}

/* The top view takes these too, so that one key switches a scene between the two views. */
#define POSE_ROW(Type, member, its_type)                                                                     \
    .key = #member, .type = &(its_type), .offset = offsetof(Type, pose.member), .only = &VIEWS_3D
#define FOV_ROW(Type) POSE_ROW(Type, fov, TYPE_NUMBER), .unit = UNIT_DEGREES, .range = FROM(1, 170)
#define POINT_ROW(Type, member)                                                                              \
    POSE_ROW(Type, member, TYPE_VECTOR), .position = POSITION_VECTOR, .unit = UNIT_METRES,                   \
                                         .range = ANY_COORDINATE

static const Field KEYFRAME_FIELDS[] = {
    {MEMBER(CameraKey, time, TYPE_NUMBER), .unit = UNIT_SECONDS, .range = ANY_TIME, .required = true,
     .help = "When the camera is there."},
    {MEMBER(CameraKey, rect, TYPE_OPTIONAL_RECT), .position = POSITION_XY, .unit = UNIT_LENGTH,
     .compute = default_keyframe_rect, .default_help = "the camera's",
     .help = "The part of the world shown then."},
    {FOV_ROW(CameraKey), .compute = default_keyframe_fov, .default_help = "the previous keyframe's",
     .help = "The perspective camera's field of view then."},
    {POINT_ROW(CameraKey, target), .compute = default_keyframe_target,
     .default_help = "the previous keyframe's, or to frame this one's rect",
     .help = "What it looks at then."},
    {POINT_ROW(CameraKey, position), .compute = default_keyframe_position,
     .default_help = "the previous keyframe's, or to frame this one's rect", .help = "Where it is then."},
};

static void check_keyframe(const FieldCursor *object)
{
    const CameraKey *key = object->data;
    check_direction(object, key->pose);
    if (object->index > 0) keyframe_check_order(object, key[-1].time, key->time);
}

static const ObjectSchema KEYFRAME_SCHEMA = {
    .noun = "keyframe", SCHEMA_OF(CameraKey, KEYFRAME_FIELDS), .check = check_keyframe};

static const double PERSPECTIVE_BLOOM = 0.25;

/* A top view is often a texture, which must tile and which an engine will bloom itself. */
static void default_bloom(const FieldCursor *object)
{
    Camera *camera = object->data;
    camera->bloom = camera->view == VIEW_PERSPECTIVE ? PERSPECTIVE_BLOOM : 0;
}

static const Field FIELDS[] = {
    {MEMBER(Camera, view, TYPE_VIEW), .choices = VIEW_NAMES, .compute = default_view,
     .default_help = "top with flat water, otherwise side",
     .help = "Where the world is seen from. The side view is 2D; the top and perspective views are 3D, in "
             "metres."},
    {MEMBER(Camera, rect, TYPE_OPTIONAL_RECT), .position = POSITION_XY, .unit = UNIT_LENGTH,
     .compute = default_rect, .default_help = "the whole picture, or from the top all the water",
     .help = "The part of the world shown. It is scaled uniformly to cover the picture, and centred. The "
             "perspective view's defaults frame the water in it."},
    {FOV_ROW(Camera), .default_json = "40",
     .help = "The perspective camera's field of view, from the top of the picture to the bottom."},
    {POINT_ROW(Camera, target), .compute = default_target, .default_help = "near the middle of the water",
     .help = "What the perspective camera looks at."},
    {POINT_ROW(Camera, position), .compute = default_position,
     .default_help = "above the +y side, with all the water in view",
     .help = "Where the perspective camera is."},
    {MEMBER(Camera, exposure, TYPE_NUMBER), .only = &VIEWS_3D, .range = FROM(-16, 16), .default_json = "0",
     .help = "In stops: each one doubles the light."},
    {MEMBER(Camera, bloom, TYPE_NUMBER), .only = &VIEWS_3D, .range = FROM(0, 1), .compute = default_bloom,
     .default_help = "0.25 in perspective, otherwise 0",
     .help = "The fraction of the light above white that spreads into a glow. A top view with toon shading "
             "or outlines has none."},
    {MEMBER(Camera, aperture, TYPE_NUMBER), .only = &VIEWS_3D, .unit = UNIT_METRES, .range = FROM(0, 100),
     .default_json = "0",
     .help = "The diameter of the perspective camera's lens, for depth of field. 0 keeps everything sharp."},
    {MEMBER(Camera, focus_distance, TYPE_NUMBER), .only = &VIEWS_3D, .unit = UNIT_METRES,
     .range = FROM(0, 1e6), .default_json = "0",
     .help = "The depth that is sharp with an aperture. 0 follows the target."},
    {MEMBER(Camera, wireframe, TYPE_BOOLEAN), .only = &VIEWS_3D, .default_json = "false",
     .help = "Whether the perspective view shows the edges of its triangles."},
    {MEMBER(Camera, lens_drops, TYPE_BOOLEAN), .only = &VIEWS_3D, .default_json = "true",
     .help = "Whether the perspective camera has drops on its lens after leaving the water, and bubbles on "
             "entering it."},
    {MEMBER(Camera, keyframes, TYPE_LIST), .table = &KEYFRAME_SCHEMA, .default_json = "[]",
     .help = "Rects or poses, in order of time, through which the camera moves smoothly."},
};

static void finish_camera(const FieldCursor *object)
{
    Camera *camera = object->data;
    check_direction(object, camera->pose);
    if (camera->view == VIEW_TOP && camera->aperture > 0)
        cursor_warning((FieldCursor[]){cursor_member(object, "aperture")},
                       "the top view has no lens, so all of it is sharp; set \"view\" to \"perspective\", or "
                       "leave it out");
    Scene *scene = object->reader->scene;
    const CameraKey *keys = camera->keyframes.items;
    int last = camera->keyframes.count - 1;
    /* Keys take what they leave out from the camera. */
    if (last > 0 && MEMBERS_ARE_VALID(object, "rect", "fov", "target", "position"))
        loop_check_closes(object, "keyframes", &keys[0].time, &keys[last].time,
                          sizeof *keys / sizeof(double));
    camera_build_tracks(camera, scene_loop_period(scene), &scene->arena);
}

const ObjectSchema CAMERA_SCHEMA = {.noun = "camera", SCHEMA_OF(Camera, FIELDS), .check = finish_camera};
