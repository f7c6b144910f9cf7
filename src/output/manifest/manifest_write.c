#include "output/manifest/manifest_write.h"

#include <stdlib.h>
#include <string.h>

#include "base/os/path.h"
#include "output/formats/container_writers.h"
#include "output/frame_name.h"
#include "output/manifest/manifest.h"
#include "output/manifest/manifest_atlas.h"
#include "output/write.h"
#include "render/post/floats.h"
#include "scene/timing.h"

static Status flush(ManifestWriter *writer, Diagnostics *diagnostics)
{
    int error = file_writer_add(&writer->file, writer->pending.bytes, writer->pending.length);
    text_clear(&writer->pending);
    return output_check_write(error, writer->sequence->folder, writer->name, diagnostics);
}

/* What a reader needs to turn each pass's samples back into numbers. */
static void put_encodings(JsonWriter *root, const Sequence *sequence, const Export *export)
{
    JsonWriter encodings = json_begin_object(root, "encodings", JSON_LINE_PER_ITEM);
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        if (!sequence->passes[pass]) continue;
        double range[] = {pass_range_end(export, (Pass)pass, 0), pass_range_end(export, (Pass)pass, 1)};
        JsonWriter encoding = json_begin_object(&encodings, PASS_NAMES[pass], JSON_ONE_LINE);
        json_put_integer(&encoding, "channels", sequence->shapes[pass].channels);
        json_put_integer(&encoding, "bits", sequence->shapes[pass].depth);
        bool floats = image_holds_floats(sequence->shapes[pass]);
        json_put_string(&encoding, "transfer", pass == PASS_COLOR && !floats ? "srgb" : "linear");
        if (!floats) json_put_numbers(&encoding, "range", range, COUNT_OF(range));
        if (pass == PASS_NORMAL)
            json_put_string(&encoding, "convention", NORMAL_CONVENTION_NAMES[export->normals]);
        json_end(&encoding);
    }
    json_end(&encodings);
}

/* An earlier release's shards are collected into the manifest that it would have written. */
static void put_inputs(JsonWriter *root, const ManifestJob *job)
{
    const Scene *scene = job->scene;
    if (scene->files.count == 0 || job->identity->is_early) return;
    JsonWriter inputs = json_begin_object(root, "inputs", JSON_LINE_PER_ITEM);
    for (int i = 0; i < scene->files.count; i++)
        json_put_hash(&inputs, scene->files.items[i].name, scene->files.items[i].hash);
    json_end(&inputs);
}

Status manifest_writer_open(ManifestWriter *writer, const Sequence *sequence, const ManifestJob *job,
                            Diagnostics *diagnostics)
{
    *writer = (ManifestWriter){.sequence = sequence, .scene = job->scene, .name = manifest_name(job->shard)};
    char *path = path_join(sequence->folder, writer->name);
    int error = file_writer_open(&writer->file, path);
    free(path);
    if (error) return output_check_write(error, sequence->folder, writer->name, diagnostics);

    JsonWriter document = json_document(&writer->pending), *root = &writer->root;
    *root = json_begin_object(&document, NULL, JSON_LINE_PER_ITEM);
    json_put_integer(root, "version", MANIFEST_VERSION);
    json_put_string(root, "program", job->identity->program);
    json_put_raw(root, "scene", text_string(&job->identity->scene_json));
    json_put_raw(root, "options", job->options_json);
    put_inputs(root, job);
    put_encodings(root, sequence, &job->scene->export);
    if (sequence->tiles_x && !job->identity->is_early) json_put_bool(root, "tiles_x", true);
    if (sequence->tiles_y && !job->identity->is_early) json_put_bool(root, "tiles_y", true);
    json_put_hash(root, "job_hash", job->job_hash);
    writer->frames = json_begin_array(root, "frames", JSON_LINE_PER_ITEM);
    return flush(writer, diagnostics);
}

Status manifest_writer_add(ManifestWriter *writer, const FrameRecord *record, Diagnostics *diagnostics)
{
    int index = (int)record->index, position = writer->frame_count++;
    JsonWriter frame = json_begin_object(&writer->frames, NULL, JSON_ONE_LINE);
    json_put_integer(&frame, "index", index);
    json_put_number(&frame, "time", scene_frame_time(writer->scene, index));
    json_put_hash(&frame, "state_hash", record->state_hash);
    if (writer->scene->camera.view == VIEW_PERSPECTIVE)
        json_put_integer(&frame, "triangles", record->triangles);
    const AtlasFrame *place = writer->atlas ? &writer->atlas->frames[position] : NULL;
    if (place) manifest_put_place(&frame, place);
    JsonWriter passes = json_begin_object(&frame, "passes", JSON_ONE_LINE);
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        if (!writer->sequence->passes[pass]) continue;
        char *file = place ? sheet_page_name((Pass)pass, place->page, "png")
                           : sequence_file_name(writer->sequence, (Pass)pass, index, position);
        JsonWriter picture = json_begin_object(&passes, PASS_NAMES[pass], JSON_ONE_LINE);
        json_put_string(&picture, "file", file);
        json_put_hash(&picture, "pixel_hash", record->pixel_hashes[pass]);
        json_end(&picture);
        free(file);
    }
    json_end(&passes);
    json_end(&frame);
    return flush(writer, diagnostics);
}

static void put_four_digits(JsonWriter *parent, const char *key, double number)
{
    char *digits = string_format("%.4g", number);
    json_put_raw(parent, key, digits);
    free(digits);
}

static Status commit(ManifestWriter *writer, Diagnostics *diagnostics)
{
    json_end(&writer->frames);
    if (writer->atlas) manifest_put_atlas(&writer->root, writer->atlas);
    if (writer->scene->loop) {
        JsonWriter seam = json_begin_object(&writer->root, "seam", JSON_ONE_LINE);
        json_put_integer(&seam, "periods", writer->seam.periods);
        put_four_digits(&seam, "step", writer->seam.step);
        put_four_digits(&seam, "remainder", writer->seam.remainder);
        json_end(&seam);
    }
    json_end(&writer->root);
    text_append(&writer->pending, "\n");
    Status status = flush(writer, diagnostics);
    if (status != STATUS_OK) return status;
    return output_check_write(file_writer_commit(&writer->file), writer->sequence->folder, writer->name,
                              diagnostics);
}

Status manifest_writer_close(ManifestWriter *writer, Status status, Diagnostics *diagnostics)
{
    if (status == STATUS_OK) status = commit(writer, diagnostics);
    if (status != STATUS_OK) file_writer_discard(&writer->file);
    text_free(&writer->pending);
    free(writer->name);
    return status;
}
