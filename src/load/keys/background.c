#include <string.h>

#include "load/keys/schemas.h"

static bool read_gradient(const FieldCursor *cursor)
{
    return tuple_check(cursor, 2, "[top color, bottom color]") &&
           elements_read(cursor, &TYPE_COLOR, cursor->data, sizeof(Color));
}

static cJSON *write_gradient(WRITE_PARAMETERS)
{
    if (scene->background.kind != BACKGROUND_GRADIENT) return NULL;
    return elements_write(scene, field, &TYPE_COLOR, data, 2, sizeof(Color));
}

static cJSON *describe_gradient(const Field *field) { return array_schema(TYPE_COLOR.schema(field), 2, 2); }

static const FieldType TYPE_GRADIENT = {"two colors", read_gradient, write_gradient, describe_gradient};

/* A stored scene is read without its files. */
static bool has_hdr_sky(CONDITION_PARAMETERS)
{
    const ImageFile *file = &((const Background *)object)->image;
    return file->path && (!file->image.samples || image_holds_floats(file->image.shape));
}

static const Condition HDR_SKY = {has_hdr_sky, "a Radiance HDR or OpenEXR image"};

static const Field FIELDS[] = {
    {.key = "gradient",
     .type = &TYPE_GRADIENT,
     .offset = offsetof(Background, colors),
     .help = "The colors at the top and at the bottom."},
    {MEMBER(Background, image, TYPE_BACKGROUND_IMAGE),
     .help = "A picture that covers the default camera rect and stays fixed to the world. A Radiance HDR or "
             "OpenEXR panorama is a sky that lights the scene."},
    {MEMBER(Background, angle, TYPE_NUMBER), .only = &HDR_SKY, .unit = UNIT_DEGREES, .range = ANY_COORDINATE,
     .default_json = "0",
     .help =
         "Turns the sky and its sun about the z axis, from +x toward +y. At 0 its middle lies toward -y."},
    {MEMBER(Background, intensity, TYPE_NUMBER), .only = &HDR_SKY, .range = FROM(0, 1000),
     .default_json = "1", .help = "Multiplies the sky's light and its sun's."},
};

static void check_background(const FieldCursor *object)
{
    bool gradient = member_is_given(object, "gradient");
    ((Background *)object->data)->kind = gradient ? BACKGROUND_GRADIENT : BACKGROUND_IMAGE;
    if (gradient == member_is_given(object, "image"))
        cursor_error(object, "give one of \"gradient\" and \"image\"");
}

void background_finish(const FieldCursor *root)
{
    Scene *scene = root->data;
    Background *background = &scene->background;
    if (!image_holds_floats(background->image.image.shape)) return;
    FieldCursor object = cursor_member(root, "background"), image = cursor_member(&object, "image");
    if (!scene_is_3d(scene)) {
        cursor_error(&image,
                     "\"%s\" is an HDR sky, which only the top and perspective views take; give the side "
                     "view a " PICTURE_FORMATS " file",
                     background->image.path);
        return;
    }
    background->kind = BACKGROUND_SKY;
    background->hdr =
        hdr_sky_create(background->image.image, background->angle, background->intensity, &scene->arena);
    if (!member_is_given(root, "lights"))
        scene->lights.count = 0; /* the sky's own sun takes the default's place */
}

const ObjectSchema BACKGROUND_SCHEMA = {
    .noun = "background", SCHEMA_OF(Background, FIELDS), .check = check_background, .exclusive = true};

static bool read_background(const FieldCursor *cursor)
{
    if (cJSON_IsObject(cursor->node)) return TYPE_OBJECT.read(cursor);
    const char *word = cJSON_IsString(cursor->node) ? cursor->node->valuestring : "";
    bool sky = strcmp(word, "sky") == 0;
    Color color = {0};
    if (!sky && !color_parse(word, &color))
        return color_error(cursor, "\"sky\", \"transparent\", a color like \"#rrggbb\", "
                                   "{\"gradient\": [TOP, BOTTOM]} or {\"image\": FILE}");
    *(Background *)cursor->data =
        (Background){.kind = sky ? BACKGROUND_SKY : BACKGROUND_COLOR, .colors = {color, color}};
    return true;
}

static cJSON *write_background(WRITE_PARAMETERS)
{
    const Background *background = data;
    if (background->kind == BACKGROUND_SKY && !background->hdr) return cJSON_CreateString("sky");
    if (background->kind != BACKGROUND_COLOR) return TYPE_OBJECT.write(scene, field, data);
    Color color = background->colors[0];
    bool transparent = !(color.red | color.green | color.blue | color.alpha);
    return transparent ? cJSON_CreateString("transparent") : TYPE_COLOR.write(scene, field, &color);
}

static cJSON *describe_background(const Field *field)
{
    cJSON *words = json_parse_fragment("{\"enum\": [\"sky\", \"transparent\"]}");
    return either_schema(either_schema(words, TYPE_COLOR.schema(field)), TYPE_OBJECT.schema(field));
}

const FieldType TYPE_BACKGROUND = {"\"sky\", \"transparent\", color or object", read_background,
                                   write_background, describe_background};
