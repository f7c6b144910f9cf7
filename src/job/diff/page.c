#include "job/diff/page.h"

#include "job/diff/summary.h"
#include "job/json_add.h"
#include "job/page.h"

static void add_picture(Text *json, const char *before, const DiffPicture *picture)
{
    text_append(json, before);
    json_add_url(json, "{\"url\":", picture->copy);
    text_printf(json, ",\"width\":%d,\"height\":%d}", picture->width, picture->height);
}

static void add_frame(Text *json, const DiffFrame *frame)
{
    text_append(json, "\n{");
    diff_write_frame_members(frame, json);
    add_picture(json, ",\"expected\":", &frame->expected);
    add_picture(json, ",\"actual\":", &frame->actual);
    json_add_url(json, ",\"heat_map\":", frame->heat_map);
    text_append(json, "}");
}

Status diff_page_write(const DiffResult *result, const char *folder, Diagnostics *diagnostics)
{
    Text json = {0};
    json_add_string(&json, "{\"expected\":", result->expected);
    json_add_string(&json, ",\"actual\":", result->actual);
    text_append(&json, ",\"reasons\":[");
    for (size_t i = 0; i < result->reason_count; i++)
        json_add_string(&json, i ? "," : "", result->reasons[i]);
    text_append(&json, "],\"frames\":[");
    for (size_t i = 0; i < result->frame_count; i++) {
        if (i) text_append(&json, ",");
        add_frame(&json, &result->frames[i]);
    }
    text_append(&json, "]}");
    Status status = page_write("diff.html", &json, folder, diagnostics);
    text_free(&json);
    return status;
}
