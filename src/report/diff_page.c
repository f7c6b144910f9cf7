#include "report/diff_page.h"

#include <stdlib.h>
#include <string.h>

#include "base/math/maths.h"
#include "report/diff_summary.h"
#include "report/diff_tally.h"
#include "report/page.h"

static void put_picture(JsonWriter *frame, const char *key, const DiffPicture *picture)
{
    JsonWriter object = json_begin_object(frame, key, JSON_ONE_LINE);
    page_put_url(&object, "url", picture->copy);
    json_put_integer(&object, "width", picture->width);
    json_put_integer(&object, "height", picture->height);
    json_end(&object);
}

static void put_frame(JsonWriter *frames, const DiffFrame *frame, const DiffTolerance *tolerance)
{
    JsonWriter object = json_begin_object(frames, NULL, JSON_ONE_LINE);
    diff_put_frame_members(&object, frame);
    put_picture(&object, "expected", &frame->expected);
    put_picture(&object, "actual", &frame->actual);
    page_put_url(&object, "heat_map", frame->heat_map);
    double area = (double)frame->actual.width * frame->actual.height;
    json_put_integer(&object, "allowed", floor_count(tolerance->pixels + tolerance->percent * area / 100));
    json_end(&object);
}

/* Frees `rule`. */
static void put_rule(JsonWriter *list, char *rule)
{
    json_put_string(list, NULL, rule);
    free(rule);
}

/* What the comparison lets pass, a phrase each. */
static void put_rules(JsonWriter *root, const DiffTolerance *tolerance)
{
    const CompareRules *rules = &tolerance->rules;
    JsonWriter list = json_begin_array(root, "rules", JSON_ONE_LINE);
    if (tolerance->pixels > 0)
        put_rule(&list, string_format("%.15g differing pixel%s in each frame (--max-pixels)",
                                      tolerance->pixels, tolerance->pixels == 1 ? "" : "s"));
    if (tolerance->percent > 0)
        put_rule(&list, string_format("%g%% of each frame's pixels (--max-pixels)", tolerance->percent));
    if (rules->tolerance > 0) put_rule(&list, string_format("errors up to %g of 255", rules->tolerance));
    if (rules->use_threshold)
        put_rule(&list, string_format("a perceptual threshold of %g", rules->threshold));
    if (rules->ignore_antialiasing) json_put_string(&list, NULL, "anti-aliasing");
    if (rules->ignored_count)
        put_rule(&list, string_format("%zu ignored region%s", rules->ignored_count,
                                      rules->ignored_count == 1 ? "" : "s"));
    json_end(&list);
}

/* The page lists the notes with the reasons. */
static void put_reasons(JsonWriter *root, const DiffResult *result)
{
    JsonWriter list = json_begin_array(root, "reasons", JSON_ONE_LINE);
    for (size_t i = 0; i < result->reason_count; i++)
        json_put_string(&list, NULL, result->reasons[i]);
    for (size_t i = 0; i < result->note_count; i++)
        json_put_string(&list, NULL, result->notes[i]);
    json_end(&list);
}

Status diff_page_write(const DiffResult *result, const char *folder, Diagnostics *diagnostics)
{
    Text json = {0};
    JsonWriter document = json_document(&json), root = json_begin_object(&document, NULL, JSON_ONE_LINE);
    json_put_string(&root, "expected", result->expected);
    json_put_string(&root, "actual", result->actual);
    char *tally = diff_tally(result);
    json_put_string(&root, "verdict", tally);
    free(tally);
    put_rules(&root, &result->tolerance);
    put_reasons(&root, result);
    JsonWriter frames = json_begin_array(&root, "frames", JSON_LINE_PER_ITEM);
    for (size_t i = 0; i < result->frame_count; i++)
        put_frame(&frames, &result->frames[i], &result->tolerance);
    json_end(&frames);
    json_end(&root);
    Status status = page_write("diff.html", &json, folder, diagnostics);
    text_free(&json);
    return status;
}

/* Steps to the first item of the root's "frames". */
static bool enter_frames(JsonReader *reader)
{
    if (!json_reader_accept(reader, '{')) return false;
    do {
        cJSON *key = json_reader_value(reader, NULL);
        bool found = cJSON_IsString(key) && strcmp(key->valuestring, "frames") == 0;
        cJSON_Delete(key);
        if (!json_reader_accept(reader, ':')) return false;
        if (found) return json_reader_accept(reader, '[');
    } while (json_reader_skip(reader) && json_reader_accept(reader, ','));
    return false;
}

bool diff_page_visit_pictures(const char *path, void (*visit)(void *context, const char *url), void *context)
{
    JsonReader *reader = page_open_data(path, "sploosh diff");
    if (!reader) return false;
    for (bool more = enter_frames(reader); more; more = json_reader_accept(reader, ',')) {
        cJSON *frame = json_reader_value(reader, NULL);
        const cJSON *urls[] = {json_member(json_member(frame, "expected"), "url"),
                               json_member(json_member(frame, "actual"), "url"),
                               json_member(frame, "heat_map")};
        for (size_t i = 0; i < COUNT_OF(urls); i++) {
            const char *url = cJSON_GetStringValue(urls[i]);
            if (url) visit(context, url);
        }
        cJSON_Delete(frame);
    }
    json_reader_close(reader);
    return true;
}
