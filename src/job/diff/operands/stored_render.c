#include "job/diff/operands/stored_render.h"

#include <stdlib.h>
#include <string.h>

#include "base/math/maths.h"
#include "base/os/path.h"
#include "output/formats/animation.h"
#include "output/frame_name.h"
#include "output/manifest/manifest.h"
#include "output/manifest/manifest_atlas.h"
#include "scene/timing.h"

bool is_early_release(const char *program)
{
    return program && strncmp(program, "sploosh 0.1.", strlen("sploosh 0.1.")) == 0;
}

static int read_pixels(const cJSON *value)
{
    return floor_within(cJSON_GetNumberValue(value), 0, IMAGE_SIDE_LIMIT);
}

/* FORMAT_COUNT for one that this release does not know. */
static Format read_format(const cJSON *value)
{
    const char *name = cJSON_GetStringValue(value);
    int format = 0;
    while (name && format < FORMAT_COUNT && strcmp(name, FORMAT_NAMES[format]) != 0)
        format++;
    return (Format)format;
}

static char *write_on_one_line(const cJSON *object)
{
    Text text = {0}, value = {0};
    JsonWriter document = json_document(&text), line = json_begin_object(&document, NULL, JSON_ONE_LINE);
    for (const cJSON *member = cJSON_IsObject(object) ? object->child : NULL; member; member = member->next) {
        text_clear(&value);
        json_write(member, 0, &value);
        json_put_raw(&line, member->string, text_string(&value));
    }
    json_end(&line);
    text_free(&value);
    return text_take(&text);
}

static void read_head(const ManifestHead *head, Arena *arena, StoredRender *render)
{
    Scene timing = {.duration = cJSON_GetNumberValue(json_member(head->scene, "duration")),
                    .fps = cJSON_GetNumberValue(json_member(head->scene, "fps"))};
    const cJSON *size = json_member(head->options, "size");
    render->sequence = (Sequence){
        .frames.total = scene_frame_count(&timing),
        .fps = timing.fps,
        .width = read_pixels(cJSON_GetArrayItem(size, 0)),
        .height = read_pixels(cJSON_GetArrayItem(size, 1)),
        .format = read_format(json_member(head->options, "format")),
        .sheet = manifest_read_sheet_options(head->options),
        .plays = floor_within(cJSON_GetNumberValue(json_member(head->options, "plays")), 0, PLAYS_LIMIT),
        .loops = cJSON_IsTrue(json_member(head->scene, "loop")),
        .tiles_x = head->tiles_x,
        .tiles_y = head->tiles_y};
    render->sequence.pivot = render->sequence.sheet.pivot;
    if (!render->sequence.pivot.is_set)
        render->sequence.pivot =
            manifest_read_pivot(json_member(json_member(head->scene, "export"), "pivot"));
    render->job_hash = head->job_hash;
    render->is_early = is_early_release(cJSON_GetStringValue(head->program));
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        const cJSON *encoding = json_member(head->encodings, PASS_NAMES[pass]);
        render->has_alpha[pass] = cJSON_GetNumberValue(json_member(encoding, "channels")) == 4;
        if (encoding) render->encodings[pass] = arena_adopt(arena, write_on_one_line(encoding));
    }
}

/* Frees `name`. */
static const char *keep_name(const char *subfolder, char *name, Arena *arena)
{
    const char *kept = arena_adopt(arena, path_join(subfolder, name));
    free(name);
    return kept;
}

static void add_frame(const ManifestFrame *frame, Pass pass, const char *subfolder, Arena *arena,
                      StoredRender *render)
{
    int index = (int)frame->record.index;
    char *name = frame_of_file_name(pass, frame->files[pass]) != NO_INDEX
                     ? memory_copy_string(frame->files[pass])
                     : frame_file_name(render->sequence.format, pass, index, render->sequence.frames.total);
    render->sequence.passes[pass] = true;
    entries_add(&render->frames[pass], (Entry){.kind = ENTRY_HASH,
                                               .name = keep_name(subfolder, name, arena),
                                               .render = render,
                                               .pass = pass,
                                               .index = index,
                                               .pixel_hash = frame->record.pixel_hashes[pass],
                                               .width = render->sequence.width,
                                               .height = render->sequence.height});
}

static void keep_atlas(Atlas atlas, Arena *arena, StoredRender *render)
{
    render->atlas = atlas;
    arena_adopt(arena, atlas.frames);
    arena_adopt(arena, atlas.animations);
    arena_adopt(arena, atlas.pages);
}

/* False unless a container format could have held these frames: the same in every pass, and in order. */
static bool describe_containers(StoredRender *render, Arena *arena)
{
    Sequence *sequence = &render->sequence;
    const Entries *first = &render->frames[first_pass(sequence->passes)];
    if (!first->count || !sequence->width || !sequence->height || !isnormal(sequence->fps) ||
        sequence->fps < 0)
        return false;
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        const Entries *frames = &render->frames[pass];
        if (frames->count && frames->count != first->count) return false;
        for (size_t i = 0; i < frames->count; i++) {
            int index = frames->items[i].index;
            if (index != first->items[i].index || index >= sequence->frames.total ||
                (i && index <= frames->items[i - 1].index))
                return false;
        }
    }
    sequence->frames.total =
        first->items[first->count - 1].index + 1; /* what follows the last is never asked */
    sequence->frames.chosen = ARENA_ARRAY(arena, bool, sequence->frames.total);
    sequence->frames.count = (int)first->count;
    for (size_t i = 0; i < first->count; i++)
        sequence->frames.chosen[first->items[i].index] = true;
    if (sequence->format != FORMAT_SHEET) return true;
    render->layout = sheet_layout(sequence);
    if (render->layout.pages > 0) keep_atlas(sheet_layout_atlas(&render->layout, sequence), arena, render);
    return render->layout.pages > 0;
}

bool stored_render_describe_frames(StoredRender *render, Arena *arena)
{
    if (!describe_containers(render, arena)) return false;
    keep_atlas(atlas_of_sequence(&render->sequence), arena, render);
    return true;
}

/* A hash covers its frame's rect, and a pack's frames count from 0 in each animation. */
static void describe_packed_frame(const Atlas *atlas, int position, const char *subfolder, Arena *arena,
                                  Entry *entry)
{
    const AtlasFrame *frame = &atlas->frames[position];
    const AtlasAnimation *animation = &atlas->animations[frame->animation];
    entry->width = frame->rect.width;
    entry->height = frame->rect.height;
    if (!animation->name) return;
    char *name = frame_file_name(FORMAT_PNG, entry->pass, position - animation->first, animation->count);
    entry->name = keep_name(subfolder, string_format("%s#%s", animation->name, name), arena);
    free(name);
}

static bool describe_packed(const cJSON *stored, const char *subfolder, Arena *arena, StoredRender *render)
{
    Atlas *atlas = &render->atlas;
    atlas->options = render->sequence.sheet;
    memcpy(atlas->passes, render->sequence.passes, sizeof atlas->passes);
    if (render->sequence.format != FORMAT_SHEET || !manifest_read_atlas(stored, atlas, arena)) return false;
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        const Entries *frames = &render->frames[pass];
        if (frames->count && frames->count != (size_t)atlas->frame_count) return false;
        for (size_t i = 0; i < frames->count; i++)
            describe_packed_frame(atlas, (int)i, subfolder, arena, &frames->items[i]);
    }
    return render->frames[first_pass(atlas->passes)].count;
}

static void list_outputs(StoredRender *render, Pass pass, const char *subfolder, Arena *arena)
{
    Format format = render->sequence.format;
    Entry output = {.kind = ENTRY_PNG, .render = render, .pass = pass};
    if (format_is_numbered(format)) {
        for (size_t i = 0; i < render->frames[pass].count; i++) {
            output.name = render->frames[pass].items[i].name;
            entries_add(&render->outputs, output);
        }
    } else if (format == FORMAT_SHEET) {
        for (int i = 0; i < 2 * render->atlas.page_count; i++) {
            output.index = i / 2;
            output.kind = i % 2 ? ENTRY_ATLAS : ENTRY_PNG;
            output.name = keep_name(subfolder, sheet_page_name(pass, i / 2, i % 2 ? "json" : "png"), arena);
            entries_add(&render->outputs, output);
        }
        if (!render->sequence.sheet.godot) return;
        output.kind = ENTRY_ATLAS;
        output.name = keep_name(subfolder, sheet_page_name(pass, 0, "tres"), arena);
        entries_add(&render->outputs, output);
    } else if (format != FORMAT_NONE) {
        if (format != FORMAT_APNG) output.kind = format == FORMAT_GIF ? ENTRY_GIF : ENTRY_Y4M;
        output.name = keep_name(subfolder, animation_file_name(&render->sequence, pass, 0), arena);
        entries_add(&render->outputs, output);
    }
}

static const char *read_frames(ManifestReader *reader, const char *subfolder, Arena *arena,
                               StoredRender *render)
{
    if (manifest_problem(reader)) return manifest_problem(reader);
    const ManifestHead *head = manifest_head(reader);
    read_head(head, arena, render);
    Atlas *atlas = &render->atlas;
    size_t capacity = 0;
    for (const ManifestFrame *frame; (frame = manifest_next(reader));) {
        for (int pass = 0; pass < PASS_COUNT; pass++)
            if (frame->files[pass]) add_frame(frame, (Pass)pass, subfolder, arena, render);
        if (!head->atlas) continue;
        atlas->frames =
            memory_reserve(atlas->frames, &capacity, (size_t)atlas->frame_count + 1, sizeof(AtlasFrame));
        atlas->frames[atlas->frame_count++] = frame->place;
    }
    arena_adopt(arena, atlas->frames);
    if (manifest_problem(reader)) return manifest_problem(reader);
    Format format = render->sequence.format;
    if (format == FORMAT_COUNT) return "has a format from a newer sploosh; upgrade to read it";
    if (head->atlas
            ? !describe_packed(head->atlas, subfolder, arena, render)
            : !format_is_numbered(format) && format != FORMAT_NONE && !describe_containers(render, arena))
        return "is damaged: its frames do not fit its options";
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (render->frames[pass].count) list_outputs(render, (Pass)pass, subfolder, arena);
    return NULL;
}

StoredRender *stored_render_read(const char *manifest, const char *subfolder, Arena *arena,
                                 const char **problem)
{
    StoredRender *render = ARENA_ARRAY(arena, StoredRender, 1);
    render->manifest = manifest;
    ManifestReader *reader = manifest_open(manifest);
    const char *found = read_frames(reader, subfolder, arena, render);
    *problem = found ? arena_adopt(arena, memory_copy_string(found)) : NULL;
    manifest_close(reader);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        arena_adopt(arena, render->frames[pass].items);
    arena_adopt(arena, render->outputs.items);
    return *problem ? NULL : render;
}
