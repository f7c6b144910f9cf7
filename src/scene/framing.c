#include "scene/framing.h"

#include "base/math/maths.h"
#include "scene/default_rect.h"
#include "scene/limits.h"

#define ELEVATION (28.0 / 360) /* turns */
#define MAX_HIDDEN (1.0 / 3)   /* of the water, behind its near wall */
#define MAX_ELEVATION (80.0 / 360)
#define TANK_MARGIN 0.15 /* of its depth, for its walls and base */
#define FILL 0.94        /* of the picture's width or height */

enum { BALANCING_ITERATIONS = 8 };

/* A rect that misses the water is framed whole. */
static Rect water_within(const Scene *scene, Rect rect)
{
    Rect box = scene_water_box(scene);
    double left = max_double(rect.x, box.x), top = max_double(rect.y, box.y);
    double width = min_double(rect.x + rect.width, box.x + box.width) - left;
    double height = min_double(rect.y + rect.height, box.y + box.height) - top;
    return width > 0 && height > 0 ? (Rect){left, top, width, height} : rect;
}

static double highest_level(const Scene *scene)
{
    double level = scene->water.count ? scene->water.items[0].level : 0;
    for (int i = 1; i < scene->water.count; i++)
        level = max_double(level, scene->water.items[i].level);
    return level;
}

/* How far under the level the picture must reach. */
static double tank_depth(const Scene *scene)
{
    if (scene_setting(scene) != SETTING_TANK) return 0;
    double level = highest_level(scene), lowest = level;
    for (int i = 0; i < scene->water.count; i++)
        lowest = min_double(lowest, scene->water.items[i].bed.lowest);
    return level - lowest;
}

static Vector clamp_to_limits(Vector point)
{
    return (Vector){clamp_double(point.x, -MAX_LENGTH, MAX_LENGTH),
                    clamp_double(point.y, -MAX_LENGTH, MAX_LENGTH),
                    clamp_double(point.z, -MAX_LENGTH, MAX_LENGTH)};
}

/* The camera rises to see into a small water. The top view keeps its pose only to switch views. */
static Vector toward_camera(const Scene *scene)
{
    double elevation = ELEVATION;
    if (scene->camera.view == VIEW_PERSPECTIVE && scene->setting < SETTING_TANK && scene->water.count == 1 &&
        scene->water.items[0].edges[SIDE_BOTTOM] == EDGE_WALL) {
        const Water *water = &scene->water.items[0];
        double wall = water->freeboard < 0 ? CALM_FREEBOARD : water->freeboard;
        elevation =
            clamp_double(atan2_turns(wall, MAX_HIDDEN * water->rect.height), ELEVATION, MAX_ELEVATION);
    }
    return (Vector){0, cos_turns(elevation), sin_turns(elevation)};
}

/* A point at (x, y) across the view is in the frustum from a depth of max(|x| / tan(fov_x/2), |y| /
 * tan(fov_y/2)). */
static double distance_needed(const Scene *scene, Rect box, Vector target, double fov)
{
    Vector back = toward_camera(scene), up = {0, -back.z, back.y};
    double tan_half_fov_y = FILL * sin_turns(fov / 720) / cos_turns(fov / 720);
    double tan_half_fov_x = tan_half_fov_y * scene->size[0] / scene->size[1];
    double level = highest_level(scene), distance = MIN_LENGTH;
    double depth_shown = tank_depth(scene), margin = TANK_MARGIN * depth_shown;
    box = (Rect){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
    for (int i = 0; i < 8; i++) {
        Vector corner = {box.x + (i & 1) * box.width, box.y + (i >> 1 & 1) * box.height,
                         i < 4 ? level + margin : level - depth_shown - margin};
        Vector offset = vector_subtract(corner, target);
        double depth =
            max_double(fabs(offset.x) / tan_half_fov_x, fabs(vector_dot(offset, up)) / tan_half_fov_y);
        distance = max_double(distance, depth + vector_dot(offset, back));
    }
    return distance;
}

Vector framing_center(const Scene *scene, Rect rect)
{
    Rect box = water_within(scene, rect);
    return clamp_to_limits((Vector){box.x + box.width / 2, box.y + box.height / 2,
                                    highest_level(scene) - tank_depth(scene) / 2});
}

Vector framing_target(const Scene *scene, Rect rect, double fov)
{
    Rect box = water_within(scene, rect);
    Vector target = framing_center(scene, rect);
    for (int iteration = 0; iteration < BALANCING_ITERATIONS; iteration++) {
        /* The near and far edges are equally far from the picture's centre when the target divides the water
         * in the ratio of their depths. The depths depend on the target, so this is a fixed-point iteration.
         */
        double distance = distance_needed(scene, box, target, fov), cos_elevation = toward_camera(scene).y;
        double far = distance + (target.y - box.y) * cos_elevation, near = far - box.height * cos_elevation;
        target.y = box.y + box.height * clamp_double(far / (near + far), 0.5, 1);
    }
    return clamp_to_limits(target);
}

Vector framing_position(const Scene *scene, Rect rect, Vector target, double fov)
{
    double distance = distance_needed(scene, water_within(scene, rect), target, fov);
    return clamp_to_limits(vector_add(target, vector_scale(toward_camera(scene), distance)));
}
