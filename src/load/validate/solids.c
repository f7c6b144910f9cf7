/* Warnings where the level and a liquid do not suit each other. */
#include "load/load_state.h"
#include "load/validate/rules.h"
#include "scene/liquids.h"
#include "scene/shapes/region_shape.h"
#include "scene/shapes/thin_solid.h"
#include "scene/timing.h"

static void warn_of_thin_wall(const FieldCursor *object)
{
    static const Rect EVERYWHERE = {-4 * MAX_LENGTH, -4 * MAX_LENGTH, 8 * MAX_LENGTH, 8 * MAX_LENGTH};
    const Scene *scene = object->reader->scene;
    const Solid *solid = object->data;
    for (const Water *water = scene->water.items; water < scene->water.items + scene->water.count; water++) {
        if (!water_is_particles(water)) continue;
        /* A lining along the rect's own wall has nothing behind it to leak into. */
        Rect area = solid->keyframes.count ? EVERYWHERE : rect_expand(water->rect, -water->cell_size / 2);
        if (rect_overlap(area, solid->region.bounds).width == 0) continue;
        ThinWall wall = region_thinnest_wall(&solid->region, water->cell_size, area);
        if (wall.thickness == INFINITY) continue;
        cursor_warning(
            object,
            "the wall at [%.6g, %.6g] is %.3g thick, less than the %.3g of a cell of \"%s\", so liquid may "
            "leak through it; thicken it, or set \"cells\" to %.0f or more",
            wall.point.x, wall.point.y, wall.thickness, water->cell_size, water->name,
            (double)ceil_count(water->rect.width / wall.thickness));
        return;
    }
}

/* A lower bound on the speed of its fastest point, over a tick or more. */
static double keyframe_speed(const Scene *scene, const Solid *solid)
{
    double arm = max_double(solid->region.bounds.width, solid->region.bounds.height) / 2, speed = 0;
    for (int i = 1; i < solid->keyframes.count; i++) {
        const SolidKeyframe *to = &solid->keyframes.items[i], *from = to - 1;
        double travel = max_double(vector_length(vector_subtract(to->offset, from->offset)),
                                   fabs(to->angle - from->angle) / 360 * TAU * arm);
        speed = max_double(speed, travel / max_double(to->time - from->time, 1 / scene->tick_rate));
    }
    return speed;
}

static void warn_of_speed(const FieldCursor *object)
{
    const Scene *scene = object->reader->scene;
    double speed = keyframe_speed(scene, object->data);
    for (const Water *water = scene->water.items; water < scene->water.items + scene->water.count; water++) {
        double limit = liquid_speed_limit(scene) * water->cell_size;
        if (!water_is_particles(water) || speed <= limit) continue;
        cursor_warning(
            (FieldCursor[]){cursor_member(object, "keyframes")},
            "they move it at %.3g units/s, more than the %.3g that \"%s\" can follow, so a tick takes "
            "up to %d substeps and liquid may pass through it; lower the angle or offset, or allow more time",
            speed, limit, water->name, LIQUID_SUBSTEP_LIMIT);
        return;
    }
}

typedef struct {
    const SolidSet *solids;
    const Region *region; /* NULL for all of `area` */
    Rect area;
    bool any, open; /* whether some point lay in both, and whether one of those lay in no solid */
} Survey;

static void survey_point(Survey *survey, Vector point)
{
    if (survey->open || !rect_contains(survey->area, point.x, point.y) ||
        (survey->region && region_distance(survey->region, point, NULL) >= 0))
        return;
    survey->any = true;
    survey->open = !solid_set_holds(survey->solids, point);
}

/* A grid of points, and for the sake of thin regions one just inside each of some edges. */
static Survey survey_region(const SolidSet *solids, const Region *region, Rect area)
{
    enum { SAMPLES = 16, EDGE_SAMPLES = 256 };
    Survey survey = {.solids = solids, .region = region, .area = area};
    for (int row = 0; row < SAMPLES; row++)
        for (int column = 0; column < SAMPLES; column++)
            survey_point(&survey, (Vector){area.x + area.width * (column + 0.5) / SAMPLES,
                                           area.y + area.height * (row + 0.5) / SAMPLES, 0});
    const RegionShape *shape = region ? region->shape : NULL;
    for (int i = 0; shape && i < shape->count; i += divide_up(shape->count, EDGE_SAMPLES)) {
        Segment side = shape->segments[i];
        double inset = shape->radius > 0 ? 0 : min_double(area.width, area.height) * 1e-3;
        survey_point(&survey, vector_subtract(vector_mix(side.from, side.to, 0.5),
                                              vector_scale(segment_normal(side), inset)));
    }
    return survey;
}

bool rect_is_buried(const FieldCursor *cursor, Rect rect)
{
    return !survey_region(&cursor->reader->load->still_solids, NULL, rect).open;
}

static void warn_of_fill(const FieldCursor *object, const Region *fill, Rect rect)
{
    Rect area = rect_overlap(rect, fill->bounds);
    if (fill->shape->count == 0) return;
    if (area.width == 0) {
        cursor_warning(object, "this lies outside the liquid's rect, so it holds nothing; move it inside");
        return;
    }
    Survey survey = survey_region(&object->reader->load->first_solids, fill, area);
    if (survey.any && !survey.open)
        cursor_warning(object,
                       "this lies wholly inside a solid, so it holds nothing; move it into the open, or "
                       "draw a vessel as a \"line\", which is hollow");
}

static void warn_of_fills(const FieldCursor *object)
{
    const Water *water = object->data;
    if (!water_is_particles(water)) return;
    FieldCursor list = cursor_member(object, "fill");
    const cJSON *node = list.node ? list.node->child : NULL;
    for (int i = 0; i < water->fill.count; i++, node = node ? node->next : NULL) {
        FieldCursor item = node ? cursor_element(&list, node, i) : list;
        warn_of_fill(&item, &water->fill.items[i], water->rect);
    }
}

void solids_check(const FieldCursor *root)
{
    Reader *reader = root->reader;
    const Scene *scene = reader->scene;
    if (reader->discarded || !scene_has_liquid(scene)) return;
    reader->load->still_solids = solid_set_create(scene, SOLIDS_STILL, 0, 0, &reader->scratch);
    reader->load->first_solids =
        solid_set_create(scene, SOLIDS_ALL, scene_beginning(scene), 0, &reader->scratch);
    cursor_each_item(root, "solids", warn_of_thin_wall);
    cursor_each_item(root, "solids", warn_of_speed);
    cursor_each_item(root, "water", warn_of_fills);
}
