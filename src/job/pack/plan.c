#include "job/pack/plan.h"

#include <string.h>

#include "base/text/string_map.h"

static const PackSource *first_with_pass(const Pack *pack, Pass pass, bool has)
{
    for (size_t i = 0; i < pack->source_count; i++)
        if (pack->sources[i].render->atlas.passes[pass] == has) return &pack->sources[i];
    return NULL;
}

static Status choose_passes(Pack *pack, Diagnostics *diagnostics)
{
    const bool *asked = pack->options->passes;
    bool any_asked = asked[first_pass(asked)];
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        const PackSource *with = first_with_pass(pack, (Pass)pass, true);
        const PackSource *without = first_with_pass(pack, (Pass)pass, false);
        pack->atlas.passes[pass] = any_asked ? asked[pass] : with != NULL;
        if (!pack->atlas.passes[pass] || !without) continue;
        if (any_asked)
            return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                                    "%s has no %s pass; render it with that pass, or leave it out of --pass",
                                    without->folder, PASS_NAMES[pass]);
        return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                                "%s has a %s pass, and %s has none; render them with the same passes, or "
                                "name those that they share with --pass",
                                with->folder, PASS_NAMES[pass], without->folder);
    }
    return STATUS_OK;
}

static Status shape_color(Pack *pack, Diagnostics *diagnostics)
{
    pack->shapes[PASS_COLOR] = (ImageShape){.channels = 3, .depth = 8};
    for (const PackSource *source = pack->sources; source < pack->sources + pack->source_count; source++) {
        if (!pack_source_may_have_alpha(source)) continue;
        pack->shapes[PASS_COLOR].channels = 4;
        if (source->render->atlas.options.premultiply && !pack->options->sheet.premultiply)
            return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                                    "%s is premultiplied; add --premultiply, or render it again without",
                                    source->folder);
    }
    return STATUS_OK;
}

/* One page must not mix two ranges or conventions. */
static Status shape_data(Pack *pack, Pass pass, Diagnostics *diagnostics)
{
    pack->shapes[pass] = (ImageShape){.channels = pass_channels(pass), .depth = pass_bits(pass)};
    const char *first = pack->sources->render->encodings[pass];
    for (const PackSource *source = pack->sources; source < pack->sources + pack->source_count; source++) {
        const char *encoding = source->render->encodings[pass];
        if (first && encoding && strcmp(first, encoding) != 0)
            return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                                    "%s and %s encode the %s pass differently; render them with the same "
                                    "\"export\" keys, or leave that pass out with --pass",
                                    pack->sources->folder, source->folder, PASS_NAMES[pass]);
    }
    return STATUS_OK;
}

/* A render of every second frame becomes an animation at half the rate. */
static void reduce_rate(AtlasAnimation *animation, AtlasFrame *frames)
{
    int step = frames[0].duration;
    for (int i = 1; i < animation->count; i++)
        for (int rest = frames[i].duration; rest;) { /* Euclid's algorithm */
            int remainder = step % rest;
            step = rest;
            rest = remainder;
        }
    animation->fps /= step;
    for (int i = 0; i < animation->count; i++)
        frames[i].duration /= step;
}

static void add_animation(Pack *pack, const PackSource *source, const AtlasAnimation *stored, int index)
{
    AtlasAnimation *animation = &pack->atlas.animations[index];
    *animation = *stored;
    animation->first += source->first;
    if (source->name)
        animation->name = stored->name
                              ? arena_adopt(&pack->arena, string_format("%s_%s", source->name, stored->name))
                              : source->name;
    if (pack->options->sheet.pivot.is_set) animation->pivot = pack->options->sheet.pivot;
    AtlasFrame *frames = pack->atlas.frames + animation->first;
    for (int i = 0; i < animation->count; i++) {
        frames[i] = source->render->atlas.frames[stored->first + i];
        frames[i].animation = index;
        frames[i].rect.x = frames[i].rect.y = 0;
    }
    reduce_rate(animation, frames);
}

/* `owners` has the source of each name so far. */
static Status claim_name(StringMap *owners, const char *name, PackSource *source, Diagnostics *diagnostics)
{
    const PackSource *owner = string_map_get(owners, name);
    if (owner)
        return diagnostics_fail(
            diagnostics, STATUS_BAD_INPUT,
            "%s and %s would both be the animation \"%s\"; name one of them, as in NAME=DIR", owner->folder,
            source->folder, name);
    if (!atlas_name_is_valid(name))
        return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                                "the name \"%s\" is past the limit of %d bytes; give a shorter NAME=DIR",
                                name, ANIMATION_NAME_LIMIT);
    string_map_put(owners, name, source);
    return STATUS_OK;
}

static Status join_animations(Pack *pack, Diagnostics *diagnostics)
{
    Atlas *atlas = &pack->atlas;
    atlas->frames = NEW_ARRAY(AtlasFrame, atlas->frame_count);
    atlas->animations = NEW_ARRAY(AtlasAnimation, atlas->animation_count);
    StringMap owners = {0};
    Status status = STATUS_OK;
    int index = 0;
    for (PackSource *source = pack->sources; source < pack->sources + pack->source_count; source++)
        for (int i = 0; status == STATUS_OK && i < source->render->atlas.animation_count; i++, index++) {
            add_animation(pack, source, &source->render->atlas.animations[i], index);
            status = claim_name(&owners, atlas->animations[index].name, source, diagnostics);
        }
    string_map_free(&owners);
    return status;
}

Status pack_plan(Pack *pack, Diagnostics *diagnostics)
{
    pack->atlas.options = pack->options->sheet;
    Status status = choose_passes(pack, diagnostics);
    for (int pass = 0; status == STATUS_OK && pass < PASS_COUNT; pass++)
        if (pack->atlas.passes[pass])
            status = pass == PASS_COLOR ? shape_color(pack, diagnostics)
                                        : shape_data(pack, (Pass)pass, diagnostics);
    return status == STATUS_OK ? join_animations(pack, diagnostics) : status;
}
