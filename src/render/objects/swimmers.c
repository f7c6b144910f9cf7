#include "render/objects/swimmers.h"

/* In pixels, the minimum lengths at which a swimmer is drawn, and drawn with limbs. */
static const double MIN_VISIBLE = 0.5, MIN_JOINTED = 10;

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
    limb(figure, shoulder, vector_add(shoulder, elbow), 0.027, skin);
    limb(figure, vector_add(shoulder, elbow), vector_add(shoulder, hand), 0.021, skin);
}

static void add_leg(const Figure *figure, double side, double stroke, LinearColor skin)
{
    double beat = 2 * stroke + (side > 0 ? 0 : 0.5), bent = 0.06 * figure->upright;
    Vector hip = {-0.25, side * 0.046, 0},
           knee = {-0.48, side * (0.05 + bent / 2), 0.03 * sin_turns(beat) - bent};
    limb(figure, hip, knee, 0.04, skin);
    limb(figure, knee, (Vector){-0.72, side * (0.045 + bent / 2), 0.035 + 0.065 * sin_turns(beat - 0.15)},
         0.027, skin);
}

static Figure figure_of(Primitives *primitives, const SwimmerPose *swimmer)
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
                    max_double(swimmer->upright, 0)};
}

void swimmer_add(Primitives *primitives, const SwimmerPose *swimmer, double pixels)
{
    if (pixels < MIN_VISIBLE) return;
    Figure figure = figure_of(primitives, swimmer);
    uint32_t appearance_seed = swimmer->appearance_seed;
    LinearColor skin = SKINS[appearance_seed & 3], costume = COSTUMES[appearance_seed >> 2 & 7];
    LinearColor hair =
        appearance_seed >> 5 & 1 ? HAIR[appearance_seed >> 6 & 3] : COSTUMES[appearance_seed >> 8 & 7];
    bool one_piece = appearance_seed >> 11 & 1;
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
    limb(&figure, (Vector){-0.235, -0.026, 0.004}, (Vector){-0.235, 0.026, 0.004}, 0.069, costume);
    for (int side = -1; side <= 1; side += 2) {
        limb(&figure, (Vector){0.03, side * 0.032, 0}, (Vector){-0.18, side * 0.012, 0}, 0.065,
             one_piece ? costume : skin);
        add_arm(&figure, side, swimmer->stroke + (side > 0 ? 0 : 0.5), skin);
        add_leg(&figure, side, swimmer->stroke, skin);
    }
}
