#include "render/objects/swimmers.h"

#include "render/objects/skin.h"

/* In pixels, the minimum lengths at which a swimmer is drawn, drawn with limbs, and given a skin. */
static const double MIN_VISIBLE = 0.5, MIN_JOINTED = 10, MIN_SKINNED = 120;

static const LinearColor SKINS[] = {
    {0.80f, 0.50f, 0.36f, 1}, {0.70f, 0.39f, 0.24f, 1}, {0.52f, 0.26f, 0.14f, 1}, {0.24f, 0.11f, 0.06f, 1}};
static const LinearColor COSTUMES[] = {
    {0.85f, 0.03f, 0.03f, 1},  {0.95f, 0.55f, 0.02f, 1}, {0.01f, 0.03f, 0.22f, 1}, {0.9f, 0.08f, 0.32f, 1},
    {0.02f, 0.02f, 0.025f, 1}, {0.95f, 0.2f, 0.02f, 1},  {0.05f, 0.5f, 0.1f, 1},   {0.85f, 0.85f, 0.85f, 1}};
static const LinearColor HAIR[] = {{0.015f, 0.01f, 0.008f, 1},
                                   {0.07f, 0.03f, 0.012f, 1},
                                   {0.42f, 0.26f, 0.08f, 1},
                                   {0.03f, 0.016f, 0.01f, 1}};

static const LinearColor GOGGLES = {0.01f, 0.015f, 0.03f, 1};

/* The swimmer's own axes, each as long as the swimmer. */
typedef struct {
    Primitives *primitives;
    size_t first; /* of its own */
    Vector chest, headward, right, back;
    double length, upright;
    bool has_skin;
} Figure;

/* A joint is given as fractions of the length: toward the head, to the right, and behind the back. */
static Vector joint(const Figure *figure, Vector at)
{
    return vector_add(vector_add(figure->chest, vector_scale(figure->headward, at.x)),
                      vector_add(vector_scale(figure->right, at.y), vector_scale(figure->back, at.z)));
}

static const float WET_SKIN_SPECULAR = 0.13f;

static void limb(const Figure *figure, Vector from, Vector to, double radius, LinearColor color)
{
    primitives_add(figure->primitives, (Primitive){.from = joint(figure, from),
                                                   .to = joint(figure, to),
                                                   .radius = radius * figure->length,
                                                   .albedo = color,
                                                   .specular = WET_SKIN_SPECULAR,
                                                   .joined = figure->primitives->count > figure->first});
}

static void bone(const Figure *figure, Bone kind, Vector from, Vector to, LinearColor color)
{
    limb(figure, from, to, BONE_RADII[kind][0], color);
}

/* The crawl pulls under the body and recovers over the water with a high elbow; treading sculls. */
static void add_arm(const Figure *figure, double side, double stroke, LinearColor skin)
{
    double reach = cos_turns(stroke), pull = max_double(sin_turns(stroke), 0),
           lift = max_double(-sin_turns(stroke), 0);
    Vector shoulder = {0.085, side * 0.098, 0.008 + 0.02 * (lift - pull)};
    Vector elbow = {0.16 * reach, side * (0.015 + 0.07 * pull + 0.085 * lift), 0.1 * lift - 0.11 * pull};
    Vector hand = {0.34 * reach + 0.05 * lift, side * (0.15 * lift - 0.025), 0.045 * lift - 0.26 * pull};
    elbow = vector_mix(elbow, (Vector){-0.075, side * 0.13, -0.03 - 0.03 * reach}, figure->upright);
    hand =
        vector_mix(hand, (Vector){-0.06, side * (0.2 - 0.07 * reach), -0.17 - 0.05 * reach}, figure->upright);
    elbow = vector_add(shoulder, elbow);
    hand = vector_add(shoulder, hand);
    if (!figure->has_skin) {
        limb(figure, shoulder, elbow, 0.026, skin);
        limb(figure, elbow, hand, 0.018, skin);
        return;
    }
    bone(figure, BONE_UPPER_ARM, shoulder, elbow, skin);
    bone(figure, BONE_FOREARM, vector_mix(elbow, hand, 0.1), vector_mix(elbow, hand, 0.75), skin);
    bone(figure, BONE_HAND, vector_mix(elbow, hand, 0.84), vector_mix(elbow, hand, 1.1), skin);
}

static void add_leg(const Figure *figure, double side, double stroke, LinearColor skin)
{
    double beat = 2 * stroke + (side > 0 ? 0 : 0.5), bent = 0.06 * figure->upright;
    Vector hip = {-0.25, side * 0.046, 0},
           knee = {-0.48, side * (0.05 + bent / 2), 0.03 * sin_turns(beat) - bent};
    Vector foot = {-0.72, side * (0.045 + bent / 2), 0.035 + 0.065 * sin_turns(beat - 0.15)};
    if (!figure->has_skin) {
        limb(figure, hip, knee, 0.04, skin);
        limb(figure, knee, foot, 0.023, skin);
        return;
    }
    Vector heel = vector_mix(knee, foot, 0.86);
    bone(figure, BONE_THIGH, (Vector){-0.24, side * 0.04, 0.005}, knee, skin);
    bone(figure, BONE_SHIN, vector_add(vector_mix(knee, foot, 0.13), (Vector){0, 0, 0.004}),
         vector_mix(knee, foot, 0.8), skin);
    bone(figure, BONE_FOOT, heel,
         vector_add(foot, (Vector){-0.025 + 0.4 * bent, side * 0.006, -0.025 - 0.6 * bent}), skin);
}

static Figure figure_of(Primitives *primitives, const SwimmerPose *swimmer, bool has_skin)
{
    double pitch =
        0.25 * swimmer->upright + 0.018 * (1 - fabsf(swimmer->upright)); /* the legs trail a little low */
    double length = swimmer->length, level = cos_turns(pitch) * length, rise = sin_turns(pitch) * length;
    double x = swimmer->heading_x, y = swimmer->heading_y;
    return (Figure){primitives,
                    primitives->count,
                    {swimmer->x, swimmer->y, swimmer->z},
                    {x * level, y * level, rise},
                    {-y * length, x * length, 0},
                    {-x * rise, -y * rise, level},
                    length,
                    max_double(swimmer->upright, 0),
                    has_skin};
}

static void add_head_bones(const Figure *figure, LinearColor hair, LinearColor skin)
{
    bone(figure, BONE_SKULL, (Vector){0.212, 0, 0.018}, (Vector){0.212, 0, 0.006}, hair);
    Primitive *skull = &figure->primitives->items[figure->first];
    skull->turned = true;
    skull->axes[0] = vector_normalize(figure->headward);
    skull->axes[1] = vector_normalize(figure->right);
    skull->axes[2] = vector_normalize(figure->back);
    bone(figure, BONE_JAW, (Vector){0.186, 0, 0}, (Vector){0.152, 0, -0.02}, skin);
    bone(figure, BONE_NOSE, (Vector){0.178, 0, -0.047}, (Vector){0.196, 0, -0.043}, skin);
    bone(figure, BONE_NECK, (Vector){0.1, 0, 0.014}, (Vector){0.17, 0, 0.018}, skin);
}

void swimmer_add(Primitives *primitives, const SwimmerPose *swimmer, double pixels)
{
    if (pixels < MIN_VISIBLE) return;
    Figure figure = figure_of(primitives, swimmer, pixels >= MIN_SKINNED);
    uint32_t appearance_seed = swimmer->appearance_seed;
    LinearColor skin = SKINS[appearance_seed & 3], costume = COSTUMES[appearance_seed >> 2 & 7];
    LinearColor hair =
        appearance_seed >> 5 & 1 ? HAIR[appearance_seed >> 6 & 3] : COSTUMES[appearance_seed >> 8 & 7];
    bool one_piece = appearance_seed >> 11 & 1;
    if (figure.has_skin) {
        add_head_bones(&figure, hair, skin);
        bone(&figure, BONE_PELVIS, (Vector){-0.235, 0, 0}, (Vector){-0.13, 0, -0.004}, costume);
        for (int side = -1; side <= 1; side += 2) {
            bone(&figure, BONE_CHEST, (Vector){0.035, side * 0.035, -0.002},
                 (Vector){-0.15, side * 0.02, -0.002}, one_piece ? costume : skin);
            bone(&figure, BONE_COLLAR, (Vector){0.103, side * 0.02, 0.016},
                 (Vector){0.084, side * 0.085, 0.008}, skin);
            bone(&figure, BONE_LENS, (Vector){0.198, side * 0.017, -0.037},
                 (Vector){0.198, side * 0.026, -0.033}, GOGGLES);
            add_leg(&figure, side, swimmer->stroke, skin);
            add_arm(&figure, side, swimmer->stroke + (side > 0 ? 0 : 0.5), skin);
        }
        return;
    }
    Vector crown = {0.212, 0, 0.022}, face = {0.192, 0, 0.004};
    limb(&figure, crown, crown, 0.058, hair);
    if (pixels < MIN_JOINTED) {
        limb(&figure, (Vector){0.04, 0, 0}, (Vector){-0.55, 0, 0}, 0.085, one_piece ? costume : skin);
        return;
    }
    limb(&figure, face, (Vector){0.172, 0, -0.004}, 0.049, skin);
    limb(&figure, (Vector){0.198, -0.024, -0.036}, (Vector){0.198, 0.024, -0.036}, 0.014, GOGGLES);
    limb(&figure, (Vector){0.17, 0, 0.012}, (Vector){0.09, 0, 0.01}, 0.03, skin);
    limb(&figure, (Vector){0.082, -0.085, 0.006}, (Vector){0.082, 0.085, 0.006}, 0.039, skin);
    limb(&figure, (Vector){-0.235, -0.026, 0.004}, (Vector){-0.235, 0.026, 0.004}, 0.063, costume);
    for (int side = -1; side <= 1; side += 2) {
        limb(&figure, (Vector){0.03, side * 0.032, 0}, (Vector){-0.18, side * 0.012, 0}, 0.058,
             one_piece ? costume : skin);
        add_arm(&figure, side, swimmer->stroke + (side > 0 ? 0 : 0.5), skin);
        add_leg(&figure, side, swimmer->stroke, skin);
    }
}
