/* Marches rays to the smooth union of a swimmer's bones, and paints what they hit. */
#include "render/objects/lanes_skin.h"

/* `field` is the first of three. */
LANES_INLINE Vectors capsule_vector(const Primitives *primitives, int field, size_t part)
{
    float *const *columns = primitives->capsules + field;
    return vectors_of(columns[0][part], columns[1][part], columns[2][part]);
}

LANES_INLINE Floats half_span(Vectors low, Vectors high)
{
    return 0.5f * vectors_length(vectors_subtract(high, low));
}

uint32_t KERNEL(bones_near)(const Primitives *primitives, size_t first, uint32_t among,
                            const Envelope *envelope)
{
    Vectors origin = vectors_scale(vectors_add(envelope->low, envelope->high), splat(0.5f)),
            direction = vectors_normalize(vectors_add(envelope->low_rate, envelope->high_rate));
    Floats width = half_span(envelope->low, envelope->high),
           growth = half_span(envelope->low_rate, envelope->high_rate);
    uint32_t near = 0;
    for (; among; among &= among - 1) {
        int bone = __builtin_ctz(among);
        size_t part = first + (size_t)bone;
        Vectors start = vectors_subtract(capsule_vector(primitives, CAPSULE_FROM, part), origin);
        float length = primitives->capsules[CAPSULE_LENGTH][part];
        Vectors miss = closest_approach(start, capsule_vector(primitives, CAPSULE_LINE, part),
                                        splat(length * length + 1e-9f), direction)
                           .miss;
        Floats reach = width + (1 + SKIN_BLEND) * primitives->capsules[CAPSULE_RADIUS][part];
        reach += growth * (vectors_length(start) + length + reach);
        if (lanes_any((envelope->limit >= 0.0f) & ~(vectors_dot(miss, miss) > reach * reach)))
            near |= 1u << bone;
    }
    return near;
}

/* A bone that some lanes pass near. The others must not feel it, or they would depend on their neighbours. */
typedef struct {
    Vectors start, line; /* `start` is from the rays' origins */
    Ints felt;
    float per_square, radius, taper, blend, per_blend, is_arm;
} NearBone;

typedef struct {
    NearBone bones[SKIN_BONES];
    int count;
    Floats enter, leave; /* the skin lies between these distances */
} Passage;

static const float SKIN_SWELL = 1.2f; /* in a bone's radii: the blend swells it no further */

LANES_INLINE void find_passage(const Primitives *primitives, size_t first, uint32_t bones, const Rays *rays,
                               Ints wanted, Passage *passage)
{
    passage->count = 0;
    passage->enter = splat(INFINITY);
    passage->leave = splat(-1);
    for (; bones; bones &= bones - 1) {
        int index = __builtin_ctz(bones);
        size_t part = first + (size_t)index;
        float *const *fields = primitives->capsules;
        Vectors start = vectors_subtract(capsule_vector(primitives, CAPSULE_FROM, part), rays->origin),
                line = capsule_vector(primitives, CAPSULE_LINE, part);
        float radius = fields[CAPSULE_RADIUS][part], blend = SKIN_BLEND * radius;
        float square = fields[CAPSULE_LENGTH][part] * fields[CAPSULE_LENGTH][part] * 1.0001f + 1e-12f;
        Approach approach = closest_approach(start, line, splat(square), rays->direction);
        Floats miss = vectors_dot(approach.miss, approach.miss),
               edge = 0.5f * pixel_at(rays, lanes_min(approach.distance, rays->limit));
        Floats felt_within = lanes_square(edge + (radius + blend));
        Ints felt = (miss < felt_within) & wanted;
        if (!lanes_any(felt)) continue;
        Floats nearest = lanes_positive(lanes_min(approach.distance, rays->limit));
        Ints cut_short = felt & (nearest != approach.distance);
        float per_square = 1 / square;
        if (lanes_any(cut_short)) { /* then its end is nearest */
            Vectors offset = vectors_subtract(vectors_scale(rays->direction, nearest), start);
            offset = vectors_subtract(
                offset, vectors_scale(line, lanes_saturate(vectors_dot(offset, line) * per_square)));
            felt &= ~cut_short | (vectors_dot(offset, offset) < felt_within);
        }
        if (!lanes_any(felt)) continue;

        Bone kind = bone_kind(index);
        float taper = radius * (BONE_RADII[kind][1] / BONE_RADII[kind][0] - 1);
        passage->bones[passage->count++] = (NearBone){
            start, line, felt, per_square, radius, taper, blend, 1 / blend, kind >= BONE_UPPER_ARM ? 1 : 0};

        /* The chord through a cylinder, cut off past its ends. That is as wide as the bone is anywhere that
         * the ray comes within its widest. */
        Floats slant = vectors_dot(line, rays->direction), ahead = vectors_dot(start, rays->direction);
        Floats per_sine = 1.0f / lanes_sqrt(1.0f - slant * slant * per_square),
               widest = edge + SKIN_SWELL * radius;
        Floats reach = widest + taper * lanes_positive(approach.along -
                                                       widest * per_sine * lanes_abs(slant) * per_square);
        Floats room = reach * reach - miss, chord = lanes_sqrt(lanes_positive(room)) * per_sine;
        Floats enter = lanes_max(approach.distance - chord, ahead - lanes_positive(-slant) - widest),
               leave = lanes_min(approach.distance + chord, ahead + lanes_positive(slant) + widest);
        felt &= room > 0.0f;
        passage->enter = lanes_select(felt, lanes_min(enter, passage->enter), passage->enter);
        passage->leave = lanes_select(felt, lanes_max(leave, passage->leave), passage->leave);
    }
}

typedef struct {
    Floats distance; /* to the skin */
    Vectors gradient;
    Floats radius, is_arm; /* of the bones there */
} SkinSample;

/* The quadratic smooth minimum (Quilez, "Smooth Minimum", 2013), whose gradient is the same mix of the
 * bones'. `point` is from the rays' origins. */
LANES_INLINE SkinSample sample_skin(const Passage *passage, Vectors point)
{
    SkinSample skin = {splat(1e9f), vectors_of(0, 0, 1), splat(0), splat(0)};
    for (const NearBone *bone = passage->bones; bone < passage->bones + passage->count; bone++) {
        Vectors offset = vectors_subtract(point, bone->start);
        Floats along = lanes_saturate(vectors_dot(offset, bone->line) * bone->per_square);
        offset = vectors_subtract(offset, vectors_scale(bone->line, along));
        Floats length = lanes_sqrt(vectors_dot(offset, offset) + 1e-18f),
               radius = bone->radius + bone->taper * along;
        Floats distance = length - radius;
        Floats share = lanes_keep(
                   bone->felt, lanes_saturate(0.5f + (skin.distance - distance) * (0.5f * bone->per_blend))),
               rest = 1.0f - share;
        skin = (SkinSample){
            skin.distance * rest + (distance - bone->blend * rest) * share,
            vectors_add(vectors_scale(skin.gradient, rest), vectors_scale(offset, share / length)),
            skin.radius * rest + radius * share, skin.is_arm * rest + bone->is_arm * share};
    }
    return skin;
}

/* Paints where `inside` is positive, with an edge one pixel wide. */
LANES_INLINE Rgb paint(Rgb under, const Primitive *bone, Floats inside, Floats sharpness, Floats amount)
{
    return rgb_mix(under, rgb_splat(bone->albedo), lanes_saturate(inside * sharpness + 0.5f) * amount);
}

/* Lengths here are fractions of the swimmer's, from the middle of the skull: up the body, to either side and
 * behind. Each garment has the colour of a bone under it. */
LANES_INLINE Rgb skin_albedo(const Primitive *bones, Vectors position, Floats pixel, Floats is_arm,
                             Floats facing)
{
    float length = (float)bones->radius / BONE_RADII[BONE_SKULL][0];
    Vectors at = vectors_scale(to_local(bones, vectors_subtract(position, vectors_splat(bones->from))),
                               splat(1 / length));
    Floats up = at.x, side = lanes_abs(at.y), back = at.z, sharpness = length / pixel;
    Floats amount = lanes_saturate(2.0f - 4.0f * is_arm), rim = lanes_square(1.0f - facing);
    Rgb color = rgb_splat(bones[BONE_NECK].albedo);

    Floats over_legs = up + 0.525f - 0.75f * lanes_min(side, splat(0.075f));
    Floats neckline = lanes_select(back > -0.015f, splat(-0.27f), splat(-0.165f)) + 45.0f * side * side;
    Floats armhole = 0.066f + 0.6f * lanes_positive(-0.17f - up) - side;
    color = paint(color, &bones[BONE_CHEST], lanes_min(over_legs, lanes_min(0.4f * (neckline - up), armhole)),
                  sharpness, amount);
    color = paint(color, &bones[BONE_PELVIS], lanes_min(over_legs, -0.405f - up), sharpness, amount);
    color = paint(color, &bones[BONE_SKULL], lanes_min(0.8f * up + 0.6f * back + 0.016f, up + 0.045f),
                  sharpness, amount);
    Floats strap = 0.0035f - lanes_abs(up + 0.008f - 0.15f * back);
    Floats lens = 0.013f - lanes_sqrt(lanes_square(up + 0.014f) + 0.55f * lanes_square(side - 0.021f));
    color = paint(color, &bones[BONE_LENS], lanes_max(strap, lanes_min(lens, -back)), sharpness, amount);
    /* Light that has passed through skin comes out redder, most of all at the rim. */
    return rgb_multiply(color, (Rgb){splat(1), 1.0f - 0.2f * rim, 1.0f - 0.26f * rim});
}

enum { MAX_SKIN_STEPS = 24 };
static const float SKIN_TOLERANCE = 0.4f; /* pixels */

/* Each step goes to where the ray meets, or passes, the ball that fits the skin nearest it. The skin is
 * thinned by half a pixel, and a ray that misses that by under a pixel is partly covered. */
bool KERNEL(skin_march)(const Primitives *primitives, size_t first, uint32_t bones, const Rays *rays,
                        Ints wanted, SkinHit *hit)
{
    hit->coverage = splat(0);
    wanted &= rays->limit >= 0.0f;
    Passage passage;
    find_passage(primitives, first, bones, rays, wanted, &passage);
    Floats leave = lanes_min(passage.leave, rays->limit + pixel_at(rays, passage.leave));
    Ints marching = (lanes_positive(passage.enter) < leave) & wanted;
    if (!lanes_any(marching)) return false;

    Floats at = lanes_keep(marching, lanes_positive(passage.enter)), pixel = pixel_at(rays, at);
    Floats gap = pixel, distance = at, is_arm = splat(0);
    Vectors normal = vectors_of(0, 0, 1);
    for (int step = 0; step < MAX_SKIN_STEPS && lanes_any(marching); step++) {
        SkinSample skin = sample_skin(&passage, vectors_scale(rays->direction, at));
        Floats clear = skin.distance + 0.5f * pixel, center = clear + skin.radius;
        Floats passing = -vectors_dot(skin.gradient, rays->direction) * center;
        Floats room = lanes_square(skin.radius) - center * center + passing * passing;
        Floats stride = lanes_select(room > 0.0f, passing - lanes_sqrt(lanes_positive(room)), passing);
        Ints is_past = (room <= 0.0f) & (passing * lanes_abs(passing) < 0.1f * pixel * skin.radius);
        Floats least = clear + lanes_keep(is_past, 0.5f * skin.radius);
        stride = lanes_select(clear > 0.0f, lanes_max(lanes_min(stride, center), least), stride);
        Ints landed = (lanes_abs(clear) < SKIN_TOLERANCE * pixel) | ((clear < 0.0f) & (at <= 0.0f));
        Floats missed_by = lanes_keep(~landed, lanes_positive(clear));
        Ints closest = marching & (missed_by <= gap);
        gap = lanes_select(closest, missed_by, gap);
        distance = lanes_select(closest, at, distance);
        is_arm = lanes_select(closest, skin.is_arm, is_arm);
        normal = vectors_select(closest, skin.gradient, normal);
        at = lanes_select(marching, lanes_positive(at + stride), at);
        marching &= ~landed & (at < leave);
    }
    Floats coverage = (1.0f - gap / pixel) * lanes_saturate((rays->limit - distance) / pixel + 0.5f);
    *hit = (SkinHit){coverage, distance, normal, is_arm};
    return lanes_any(coverage > 0.0f);
}

void KERNEL(skin_paint)(const Primitive *bones, const Rays *rays, const SkinHit *hit, Fragment *fragment)
{
    Vectors normal = vectors_normalize(hit->normal);
    Rgb albedo = skin_albedo(bones, ray_at(rays, hit->distance), pixel_at(rays, hit->distance), hit->is_arm,
                             lanes_abs(vectors_dot(normal, rays->direction)));
    *fragment = (Fragment){rgba_premultiply(albedo, hit->coverage), normal, hit->distance, splat_int(0)};
}
