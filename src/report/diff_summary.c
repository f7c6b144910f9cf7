#include "report/diff_summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/text/escape.h"
#include "report/diff_tally.h"

enum { MAX_FRAMES_LISTED = 10 };

static const char *const STATUS_NAMES[DIFF_STATUS_COUNT] = {"same", "different", "size", "missing", "extra"};
static const char *const BASIS_NAMES[BASIS_COUNT] = {NULL, "pixels", "hashes", "bytes", "values"};

/* NULL where pixels were read, or there were none to read. */
static const char *const BASIS_NOTES[BASIS_COUNT] = {
    [BASIS_HASHES] = "only the hashes in the manifests were compared",
    [BASIS_BYTES] = "GIF and Y4M files are compared byte by byte"};

static const char NUMBERS_NOTE[] = "CSV files and dumps were not compared";

static bool has_numeric_files(const DiffResult *result)
{
    return result->expected_numeric_files || result->actual_numeric_files;
}

void diff_add_notes(DiffResult *result, Arena *arena)
{
    size_t counts[BASIS_COUNT] = {0};
    for (size_t i = 0; i < result->frame_count; i++)
        counts[result->frames[i].basis]++;
    for (int basis = 0; basis < BASIS_COUNT; basis++) {
        if (!counts[basis] || !BASIS_NOTES[basis]) continue;
        result->notes[result->note_count++] =
            arena_adopt(arena, string_format("no pixels were read for %zu %s%s: %s", counts[basis],
                                             basis == BASIS_BYTES ? "file" : "frame",
                                             counts[basis] == 1 ? "" : "s", BASIS_NOTES[basis]));
    }
    if (has_numeric_files(result))
        result->notes[result->note_count++] =
            arena_adopt(arena, string_format("%s: EXPECTED holds %zu, and ACTUAL %zu", NUMBERS_NOTE,
                                             result->expected_numeric_files, result->actual_numeric_files));
}

static char *describe(const DiffFrame *frame)
{
    if (frame->detail) return memory_copy_string(frame->detail);
    if (frame->status == DIFF_MISSING) return string_format("missing");
    if (frame->status == DIFF_EXTRA) return string_format("extra");
    if (frame->status == DIFF_SIZE)
        return string_format("size %dx%d, expected %dx%d", frame->actual.width, frame->actual.height,
                             frame->expected.width, frame->expected.height);
    if (!frame->measured) return string_format("another pixel hash");
    return string_format("%" PRIu64 " %s, by up to %.3g of 255; PSNR %.1f dB", frame->pixels,
                         frame->pixels == 1 ? "pixel differs" : "pixels differ", frame->max_error,
                         frame->psnr);
}

/* Frees `line`. A file's name must not split it or drive the terminal. */
static void append_line(Text *text, char *line)
{
    text_printf(text, "%s\n", string_make_printable(line));
    free(line);
}

static void write_differences(const DiffResult *result, const char *tally, Text *text)
{
    append_line(text, string_format("%s, first %s", tally, result->first_different->file));
    for (size_t i = 0, listed = 0; i < result->frame_count && listed < MAX_FRAMES_LISTED; i++) {
        if (result->frames[i].status == DIFF_SAME) continue;
        char *description = describe(&result->frames[i]);
        append_line(text, string_format("  %s: %s", result->frames[i].file, description));
        free(description);
        listed++;
    }
    if (result->different_count > MAX_FRAMES_LISTED)
        text_printf(text, "  and %zu more; --json lists them all\n",
                    result->different_count - MAX_FRAMES_LISTED);
    if (result->reason_count) text_append(text, "Why:\n");
    for (size_t i = 0; i < result->reason_count; i++)
        append_line(text, string_format("  %s", result->reasons[i]));
}

void diff_write_text(const DiffResult *result, Text *text)
{
    char *tally = diff_tally(result);
    if (result->first_different)
        write_differences(result, tally, text);
    else
        text_printf(text, "%s\n", tally);
    free(tally);
    for (size_t i = 0; i < result->note_count; i++)
        text_printf(text, "Note: %s\n", result->notes[i]);
}

void diff_put_frame_members(JsonWriter *object, const DiffFrame *frame)
{
    json_put_string(object, "file", frame->file);
    json_put_string(object, "status", STATUS_NAMES[frame->status]);
    json_put_number(object, "pixels", frame->measured ? (double)frame->pixels : NAN);
    json_put_number(object, "max_error", frame->measured ? frame->max_error : NAN);
    json_put_number(object, "psnr", frame->measured ? frame->psnr : NAN);
    json_put_string(object, "compared", BASIS_NAMES[frame->basis]);
    json_put_string(object, "detail", frame->detail);
}

void diff_write_json(const DiffResult *result, Text *json)
{
    const DiffFrame *first = result->first_different;
    JsonWriter document = json_document(json), root = json_begin_object(&document, NULL, JSON_LINE_PER_ITEM);
    json_put_bool(&root, "same", !first);
    json_put_string(&root, "first_different", first ? first->file : NULL);
    json_put_strings(&root, "why", result->reasons, result->reason_count);
    json_put_strings(&root, "notes", result->notes, result->note_count);
    JsonWriter frames = json_begin_array(&root, "frames", JSON_LINE_PER_ITEM);
    for (size_t i = 0; i < result->frame_count; i++) {
        JsonWriter frame = json_begin_object(&frames, NULL, JSON_ONE_LINE);
        diff_put_frame_members(&frame, &result->frames[i]);
        json_end(&frame);
    }
    json_end(&frames);
    json_end(&root);
    text_append(json, "\n");
}

/* Some CI systems show only the message, and GitLab only the body. */
static void append_failure(const DiffResult *result, const DiffFrame *frame, Text *xml)
{
    char *description = describe(frame);
    text_printf(xml, "<failure type=\"%s\" message=\"", STATUS_NAMES[frame->status]);
    escape_markup(xml, description);
    text_append(xml, "\">");
    escape_markup(xml, description);
    text_append(xml, "\n");
    free(description);
    for (size_t i = 0; frame == result->first_different && i < result->reason_count; i++) {
        escape_markup(xml, result->reasons[i]);
        text_append(xml, "\n");
    }
    text_append(xml, "</failure>");
}

void diff_write_junit(const DiffResult *result, Text *xml)
{
    text_printf(xml,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                "  <testsuite name=\"sploosh diff\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
                result->frame_count, result->different_count);
    for (size_t i = 0; i < result->frame_count; i++) {
        text_append(xml, "    <testcase classname=\"");
        escape_markup(xml, result->expected);
        text_append(xml, "\" name=\"");
        escape_markup(xml, result->frames[i].file);
        text_append(xml, "\">");
        if (result->frames[i].status != DIFF_SAME) append_failure(result, &result->frames[i], xml);
        const char *note = BASIS_NOTES[result->frames[i].basis];
        if (note) text_printf(xml, "<system-out>no pixels were read: %s</system-out>", note);
        text_append(xml, "</testcase>\n");
    }
    if (has_numeric_files(result)) text_printf(xml, "    <system-out>%s</system-out>\n", NUMBERS_NOTE);
    text_append(xml, "  </testsuite>\n</testsuites>\n");
}
