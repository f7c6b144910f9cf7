#include "render/splash/splash.h"

#include "base/math/random.h"

/* With Fr = U^2 / (g D), lengths go as D and times as sqrt(D / g):
 *     crown's height = CROWN_HEIGHT D Fr^(1/4)     the impact's energy against the crater's weight
 *     pinch-off time = PINCH_TIME sqrt(D / g)      the water's pressure closes the cavity, whatever the speed
 *     cavity's depth = CAVITY_DEPTH D Fr^(1/2)     how far the impact has gone by then
 *     jet's height   = JET_HEIGHT D Fr^(1/2)       the head of water that the cavity held back
 * The factors are for the look. */
static const double CROWN_HEIGHT = 1.05, PINCH_TIME = 1.7, CAVITY_DEPTH = 0.72, JET_HEIGHT = 0.92;
static const double CLOUD_LIFE = 13;
static const float FULL_FROUDE = 2.5f; /* below it, all shrinks to nothing at MIN_IMPACT_FROUDE */
static const double MAX_FROUDE = 64;   /* above it, air drag would limit the splash */

SplashLaws splash_laws(const Impact *impact, double gravity, double depth)
{
    double froude = min_double(impact->froude, MAX_FROUDE), unit_time = sqrt(impact->width / gravity);
    double size = impact->width * smoothstep((float)MIN_IMPACT_FROUDE, FULL_FROUDE, (float)froude);
    SplashLaws laws = {.crown_height = CROWN_HEIGHT * size * sqrt(sqrt(froude)),
                       .cavity_depth = min_double(CAVITY_DEPTH * size * sqrt(froude), depth),
                       .pinch_time = PINCH_TIME * unit_time,
                       .life = CLOUD_LIFE * unit_time};
    laws.jet_height = impact->plugged ? 0 : laws.cavity_depth * (JET_HEIGHT / CAVITY_DEPTH);
    laws.crown_speed = sqrt(2 * gravity * laws.crown_height);
    laws.crown_life = 2 * laws.crown_speed / gravity;
    laws.jet_speed = sqrt(2 * gravity * laws.jet_height);
    laws.jet_life = 2 * laws.jet_speed / gravity;
    return laws;
}

static double square(double x) { return x * x; }

/* `radius_at` takes 0 at the bottom and 1 at the top. */
static Lathe lathe_create(const SplashShape *splash, double bottom, double top,
                          double (*radius_at)(const SplashShape *, double))
{
    Lathe lathe = {.bottom = (float)bottom, .top = (float)top};
    if (!(lathe.top - lathe.bottom > 1e-3f * splash->width)) return (Lathe){0};
    for (int i = 0; i <= LATHE_SEGMENTS; i++) {
        lathe.radius[i] = (float)max_double(radius_at(splash, (double)i / LATHE_SEGMENTS), 0);
        lathe.widest = max_float(lathe.widest, lathe.radius[i]);
    }
    float step = (lathe.top - lathe.bottom) / LATHE_SEGMENTS;
    for (int i = 0; i <= LATHE_SEGMENTS; i++) {
        int below = max_int(i - 1, 0), above = min_int(i + 1, LATHE_SEGMENTS);
        lathe.slope[i] = (lathe.radius[above] - lathe.radius[below]) / ((float)(above - below) * step);
    }
    return lathe;
}

static const double FOOT_SPREAD = 0.45; /* widths that the foot moves out during the crown's life */
static const double CROWN_LEAN = 0.24;  /* the rim's outward speed over its upward one */
static const double SKIRT = 0.3;        /* widths by which the foot curves out to meet the water */

double crown_foot(const SplashShape *splash)
{
    return splash->impact->width *
           (0.47 + FOOT_SPREAD * sqrt(min_double(splash->age / splash->laws.crown_life, 2)));
}

double crown_height(const SplashShape *splash)
{
    return (splash->laws.crown_speed - splash->gravity * splash->age / 2) * splash->age;
}

double crown_radius(const SplashShape *splash, double along)
{
    double flown = splash->laws.crown_speed * splash->age;
    return crown_foot(splash) + CROWN_LEAN * splash->impact->flare * flown * along * along +
           SKIRT * min_double(splash->impact->width, flown) * square(square(1 - along)) * (1 - along);
}

/* A column on a broad foot, which frays into a plume. It spreads as it falls. */
static double jet_radius(const SplashShape *splash, double along)
{
    double below = 1 - along, spread = splash->jet_torn;
    double column = 0.13 + 0.12 * spread + 0.1 * below + 0.36 * square(square(square(below)));
    double plume = (0.04 + 0.1 * spread) * max_double(1 - square((along - 0.75) / 0.3), 0);
    return splash->impact->width * (column + plume) * min_double(sqrt(below * 9), 1);
}

static const float CAVITY_FADE = 1.2f; /* pinch-off times: the cavity has then broken into bubbles */

float cavity_openness(const SplashShape *splash)
{
    return 1 - smoothstep(0.9f, CAVITY_FADE, (float)(splash->age / splash->laws.pinch_time));
}

double cavity_reach(const SplashShape *splash)
{
    double progress = splash->age / splash->laws.pinch_time;
    return splash->laws.cavity_depth * progress * (1.4 - 0.4 * progress);
}

/* A bullet's nose, which narrows half way up until it pinches off. */
static double cavity_radius(const SplashShape *splash, double along)
{
    double progress = splash->age / splash->laws.pinch_time;
    double open = mix_double(0.5 * splash->impact->width, crown_foot(splash), along * along);
    double neck = square(max_double(1 - square((along - 0.55) / 0.45), 0));
    return open * min_double(sqrt(along * 4), 1) * (1 - square(progress) * progress * neck);
}

static const double RISE_SPEED = 0.13; /* of bubbles, in widths for each unit of time */

static BubbleCloud cloud_of(const SplashShape *splash)
{
    const SplashLaws *laws = &splash->laws;
    double grown = min_double(splash->age / laws->pinch_time, 1), spent = splash->age / laws->life;
    double rise = RISE_SPEED * CLOUD_LIFE * spent, width = splash->impact->width;
    double half_height = 0.62 * laws->cavity_depth * sqrt(grown) * (1 - 0.5 * spent) + 0.1 * width;
    return (BubbleCloud){
        .z = (float)(splash->z - half_height * (0.75 - 1.1 * spent)),
        .radius = (float)(width * (0.65 + 0.9 * sqrt(spent))),
        .half_height = (float)half_height,
        .density = (float)(square(grown) * square(1 - spent) * min_double(laws->cavity_depth / width, 1)),
        .rise = (float)rise};
}

static void rim_draw(SplashShape *splash)
{
    RandomKey key = random_key(splash->impact->key, "rim");
    for (int i = 0; i < FINGERS; i++) {
        double turn = (double)i / FINGERS;
        double lobes = sin_turns(2 * turn + random_unit(key, FINGERS)) +
                       sin_turns(5 * turn + random_unit(key, FINGERS + 1)) +
                       sin_turns(9 * turn + random_unit(key, FINGERS + 2));
        splash->rim[i] = (float)(0.68 + 0.055 * lobes + 0.15 * square(random_unit(key, (uint64_t)i)));
    }
    splash->rim[FINGERS] = splash->rim[0];
}

static const double JET_BOUND = 1.07; /* its lathe is this much taller than what is left of a frayed jet */
static const double ROOT = 0.04;      /* widths by which a sheet reaches under the lowest water */

static void bound_splash(SplashShape *splash)
{
    const BubbleCloud *cloud = &splash->cloud;
    float bottom = cloud->z - cloud->half_height, top = cloud->z + cloud->half_height, radius = cloud->radius;
    const Lathe *lathes[] = {&splash->crown, &splash->jet, &splash->cavity};
    for (size_t i = 0; i < COUNT_OF(lathes); i++) {
        if (!(lathes[i]->top > lathes[i]->bottom)) continue;
        bottom = min_float(bottom, lathes[i]->bottom);
        top = max_float(top, lathes[i]->top);
        radius = max_float(radius, lathe_reach(lathes[i]));
    }
    splash->middle = (bottom + top) / 2;
    splash->reach = sqrtf(radius * radius + (top - bottom) * (top - bottom) / 4);
}

void splash_shape(SplashShape *splash, double surface, double trough, double hollow)
{
    const Impact *impact = splash->impact;
    const SplashLaws *laws = &splash->laws;
    splash->x = (float)impact->x;
    splash->y = (float)impact->y;
    splash->z = (float)surface;
    splash->width = (float)impact->width;
    splash->seed = (uint32_t)(impact->key >> 40);
    splash->torn = (float)min_double(splash->age / laws->crown_life, 1);
    rim_draw(splash);
    double root = trough - ROOT * impact->width, jet_age = splash->age - laws->pinch_time;
    if (splash->age < laws->crown_life)
        splash->crown = lathe_create(splash, root, surface + crown_height(splash), crown_radius);
    if (jet_age > 0 && jet_age < laws->jet_life) {
        double height = (laws->jet_speed - splash->gravity * jet_age / 2) * jet_age;
        splash->jet_torn = (float)(jet_age / laws->jet_life);
        splash->jet = lathe_create(splash, hollow - ROOT * impact->width,
                                   hollow - ROOT * impact->width + JET_BOUND * height, jet_radius);
        splash->jet.lumps = 0.4f;
        splash->jet.rise = (float)(0.8 * height / impact->width);
    }
    if (cavity_openness(splash) > 0) {
        splash->cavity = lathe_create(splash, surface - cavity_reach(splash), surface, cavity_radius);
        splash->cavity.lumps = (float)(0.06 + 0.14 * splash->age / laws->pinch_time);
        if (splash->cavity.widest > 0) splash->open = cavity_openness(splash);
    }
    splash->cloud = cloud_of(splash);
    bound_splash(splash);
}
