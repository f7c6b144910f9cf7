#include "job/diff/page.h"

#include <math.h>

#include "job/page.h"

static void add_picture(Text *json, const char *before, const DiffPicture *picture)
{
    text_append(json, before);
    page_add_url(json, "{\"url\":", picture->copy);
    text_printf(json, ",\"width\":%d,\"height\":%d}", picture->width, picture->height);
}

static void add_frame(Text *json, const DiffFrame *frame)
{
    page_add_string(json, "\n{\"file\":", frame->file);
    page_add_string(json, ",\"status\":", diff_status_name(frame->status));
    page_add_number(json, ",\"pixels\":", frame->measured ? (double)frame->pixels : NAN);
    page_add_number(json, ",\"max_error\":", frame->measured ? frame->max_error : NAN);
    page_add_number(json, ",\"psnr\":", frame->measured ? frame->psnr : NAN);
    add_picture(json, ",\"expected\":", &frame->expected);
    add_picture(json, ",\"actual\":", &frame->actual);
    page_add_url(json, ",\"heat_map\":", frame->heat_map);
    text_append(json, "}");
}

Status diff_page_write(const DiffResult *result, const char *folder, Diagnostics *diagnostics)
{
    Text json = {0};
    page_add_string(&json, "{\"expected\":", result->expected);
    page_add_string(&json, ",\"actual\":", result->actual);
    text_append(&json, ",\"reasons\":[");
    for (size_t i = 0; i < result->reason_count; i++)
        page_add_string(&json, i ? "," : "", result->reasons[i]);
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
