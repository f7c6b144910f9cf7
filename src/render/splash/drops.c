#include "render/splash/drops.h"

#include "base/math/random.h"

enum { BEADS_PER_FINGER = 12, CROWN_DROPS = 3000, JET_DROPS = 2400 };
enum { DRAW_BEARING, DRAW_SPEED, DRAW_LEAN, DRAW_START, DRAW_SIZE };

/* Radii, in widths of the impact. */
static const double FINGER_RADIUS = 0.011, LARGEST_DROP = 0.034;

/* Around the splash's axis, from the water under it. */
typedef struct {
    double bearing; /* turns */
    double out, up, speed_out, speed_up;
} Course;

static void drops_add(Drops *drops, const SplashShape *splash, Course course, double radius, int id)
{
    if (course.up < 0) return;
    double x = cos_turns(course.bearing), y = sin_turns(course.bearing);
    drops->items = memory_reserve(drops->items, &drops->capacity, drops->count + 1, sizeof *drops->items);
    drops->items[drops->count++] =
        (Drop){{splash->x + x * course.out, splash->y + y * course.out, splash->z + course.up},
               {x * course.speed_out, y * course.speed_out, course.speed_up},
               radius,
               splash->impact->water,
               id};
}

/* Each bead is a little faster than the one below it, so a finger stretches and parts from its tip down. */
static void add_finger(Drops *drops, const SplashShape *splash, int finger, RandomKey key, double smallest)
{
    double along = splash->rim[finger], speed = splash->laws.crown_speed, flown = speed * splash->age;
    double reach = random_between(key, DRAW_SPEED, 0.03, 0.2),
           stray = random_between(key, DRAW_BEARING, -0.05, 0.05);
    double lean = random_between(key, DRAW_LEAN, 0.15, 0.65) * splash->impact->flare;
    double thickness = FINGER_RADIUS * splash->width * random_between(key, DRAW_SIZE, 0.6, 1.15) *
                       min_double(0.4 + 4 * splash->torn, 1);
    if (thickness < smallest) return;
    double rim_out = crown_radius(splash, along), rim_up = along * crown_height(splash);
    for (int i = 0; i < BEADS_PER_FINGER; i++) {
        RandomKey bead = random_branch(key, (uint64_t)i + DRAW_SIZE + 1);
        double rank = (i + random_between(bead, DRAW_SPEED, -0.4, 0.4)) / BEADS_PER_FINGER;
        double gain = reach * rank * (0.35 + 0.65 * rank);
        double scatter = random_between(bead, DRAW_LEAN, -0.2, 0.2) * splash->torn;
        Course course = {(double)finger / FINGERS + (stray + 0.1 * scatter) * gain * splash->torn * 4,
                         rim_out + gain * flown * (lean + scatter), rim_up + gain * flown,
                         speed * (0.15 + gain * lean),
                         along * (speed - splash->gravity * splash->age) + gain * speed};
        drops_add(drops, splash, course, thickness * random_between(bead, DRAW_SIZE, 0.55, 1.15),
                  finger * BEADS_PER_FINGER + i);
    }
}

/* Where and when drops are shed. The later that one leaves, the slower it is. */
typedef struct {
    int count;
    double start, duration, radius, speed;
    double slowing; /* the fraction of that speed which the last to leave has lost */
    double least_lean, most_lean;
} Shedding;

/* The number of drops larger than r goes as r^-3, so most of them are fine spray. */
static void add_shed(Drops *drops, const SplashShape *splash, Shedding shed, RandomKey key, double smallest)
{
    if (splash->age < shed.start ||
        splash->age > shed.start + shed.duration + 3 * shed.speed / splash->gravity)
        return;
    for (int i = 0; i < shed.count; i++) {
        double radius = LARGEST_DROP * splash->width * portable_pow(i + 2, -1.0 / 3);
        if (radius < smallest) return;
        RandomKey own = random_branch(key, (uint64_t)i);
        /* They leave in strings, which are what is left of ligaments. */
        RandomKey string = random_branch(key, (uint64_t)shed.count + random_branch(own, DRAW_SIZE) % 90);
        double late = random_unit(own, DRAW_START), flight = splash->age - shed.start - late * shed.duration;
        if (flight <= 0) continue;
        double up = shed.speed * random_between(string, DRAW_SPEED, 0.8, 1.25) * (1 - shed.slowing * late) *
                    random_between(own, DRAW_SPEED, 0.92, 1.08);
        double lean = 0.75 * random_unit(string, DRAW_LEAN) + 0.25 * random_unit(own, DRAW_LEAN);
        double out = up * mix_double(shed.least_lean, shed.most_lean, lean);
        Course course = {random_unit(string, DRAW_BEARING) + random_between(own, DRAW_BEARING, 0, 0.02),
                         shed.radius + out * flight, (up - splash->gravity * flight / 2) * flight, out,
                         up - splash->gravity * flight};
        drops_add(drops, splash, course, radius * min_double(0.3 + 8 * flight / splash->laws.crown_life, 1),
                  i);
    }
}

void drops_add_splash(Drops *drops, const SplashShape *splash, double smallest)
{
    const SplashLaws *laws = &splash->laws;
    RandomKey key = random_key(splash->impact->key, "drops");
    if (splash->age < 2 * laws->crown_life)
        for (int i = 0; i < FINGERS; i++)
            add_finger(drops, splash, i, random_branch(key, (uint64_t)i), smallest);
    double flare = splash->impact->flare;
    Shedding crown = {
        CROWN_DROPS,  0,          0.12 * laws->crown_life, 0.55 * splash->width, laws->crown_speed, 0.45,
        0.12 * flare, 0.5 * flare};
    Shedding jet = {JET_DROPS,
                    laws->pinch_time,
                    0.2 * laws->jet_life,
                    0.13 * splash->width,
                    laws->jet_speed * 0.88,
                    0.5,
                    -0.01,
                    0.085};
    add_shed(drops, splash, crown, random_branch(key, FINGERS), smallest);
    add_shed(drops, splash, jet, random_branch(key, FINGERS + 1), smallest);
}
