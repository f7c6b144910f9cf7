#include "scene/tables.h"

static void default_start(const Slot *item)
{
    ((WaveMachine *)item->data)->start = scene_beginning(item->reader->scene);
}

static const Field FIELDS[] = {
    {NAME_ROW(WaveMachine)},
    {MEMBER(WaveMachine, rect, KIND_RECT), .unit = UNIT_METRES, .required = true,
     .help = "Where it adds water and takes it back."},
    {MEMBER(WaveMachine, period, KIND_NUMBER), .unit = UNIT_SECONDS, .range = FROM(1e-3, LATEST),
     .required = true, .help = "Time from one wave to the next."},
    {MEMBER(WaveMachine, stroke, KIND_NUMBER), .unit = UNIT_METRES, .range = FROM(0, 1000), .required = true,
     .help = "The greatest depth that it has added or taken."},
    {MEMBER(WaveMachine, phase, KIND_NUMBER), .unit = UNIT_DEGREES, .range = ANY_COORDINATE, .fallback = "0",
     .help = "How far through its period it is at time 0."},
    {MEMBER(WaveMachine, start, KIND_NUMBER), .unit = UNIT_SECONDS, .range = ANY_TIME,
     .compute = default_start, .default_help = "the beginning", .help = "When it begins to ease in."},
    {WATER_ROW(WaveMachine), .default_help = "the one at that place",
     .help = "The pool it drives; needed if the rect reaches several."},
};

static const Water *pool_under(const Slot *item, Rect rect)
{
    const Scene *scene = item->reader->scene;
    const Water *found = NULL;
    bool any_pool = false;
    for (int i = 0; i < scene->water.count; i++) {
        const Water *water = &scene->water.items[i];
        any_pool |= water_is_pool(water);
        if (!water_is_pool(water) || !water_meets_rect(water, rect)) continue;
        if (found) {
            slot_fault(item, "\"%s\" and \"%s\" both lie in its rect; add \"water\" to name one", found->name,
                       water->name);
            return NULL;
        }
        found = water;
    }
    if (!any_pool)
        slot_fault(item, "a wave machine needs a pool; use a water whose model is \"pipes\" or \"shallow\"");
    else if (!found)
        MEMBER_FAULT(item, "rect", "misses the water; move it into a pool");
    return found;
}

static const Water *named_pool(const Slot *item, const WaveMachine *machine)
{
    const Water *water = &item->reader->scene->water.items[machine->water.index];
    if (!water_is_pool(water))
        MEMBER_FAULT(item, "water", "\"%s\" is not a pool; make its model \"pipes\" or \"shallow\"",
                     water->name);
    else if (!water_meets_rect(water, machine->rect))
        MEMBER_FAULT(item, "rect", "misses the water; move it into \"%s\"", water->name);
    else
        return water;
    return NULL;
}

static void check_machine(const Slot *item)
{
    const Scene *scene = item->reader->scene;
    WaveMachine *machine = item->data;
    shores_finish(item->parent->parent);
    if (!member_is_sound(item->parent->parent, "water") || !member_is_sound(item, "water") ||
        !member_is_given(item, "rect") || !member_is_sound(item, "rect"))
        return;
    const Water *water = machine->water.name ? named_pool(item, machine) : pool_under(item, machine->rect);
    if (!water) return;
    machine->water = (Reference){water->name, (int)(water - scene->water.items)};
    double steps = pool_steps_needed(scene, water, machine->stroke);
    if (steps > STEP_LIMIT && pool_steps_needed(scene, water, 0) <= STEP_LIMIT)
        MEMBER_FAULT(item, "stroke",
                     "its waves need a tick split into %.15g steps, more than the limit of %d; lower stroke "
                     "or cells, or raise tick_rate",
                     steps, STEP_LIMIT);
}

const Table WAVE_MACHINE_TABLE = {
    .noun = "wave machine", TABLE_OF(WaveMachine, FIELDS), .check = check_machine};
