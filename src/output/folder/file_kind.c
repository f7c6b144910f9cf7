#include "output/folder/file_kind.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/file.h"
#include "base/os/path.h"
#include "image/exr/exr_read.h"
#include "image/exr/exr_write.h"
#include "output/atlas/atlas_godot.h"
#include "output/manifest/manifest.h"

enum { EXCERPT_BYTES = 1 << 14 };

/* One end of a file, with a NUL after it. */
typedef struct {
    char bytes[EXCERPT_BYTES + 1];
    size_t length;
} Excerpt;

static bool read_excerpt(const char *path, bool from_end, Excerpt *excerpt)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return false;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    off_t offset = from_end && status.st_size > EXCERPT_BYTES ? status.st_size - EXCERPT_BYTES : 0;
    ssize_t count = pread(descriptor, excerpt->bytes, EXCERPT_BYTES, offset);
    close(descriptor);
    if (count < 0) return false;
    excerpt->length = (size_t)count;
    excerpt->bytes[count] = '\0';
    return true;
}

static bool matches_at(const Excerpt *excerpt, size_t offset, const char *mark, size_t length)
{
    return offset + length <= excerpt->length && memcmp(excerpt->bytes + offset, mark, length) == 0;
}

/* `literal` may hold NULs. */
#define MATCHES_AT(excerpt, offset, literal) matches_at(excerpt, offset, literal, sizeof(literal) - 1)

static bool contains(const Excerpt *excerpt, const char *mark) { return strstr(excerpt->bytes, mark); }

/* With any spacing, since a formatter may have been over the JSON. */
static bool names_sploosh(const Excerpt *excerpt, const char *key)
{
    for (const char *at = excerpt->bytes; (at = strstr(at, key));) {
        at += strlen(key);
        at += strspn(at, ": \t\r\n");
        if (strncmp(at, "\"sploosh ", strlen("\"sploosh ")) == 0) return true;
    }
    return false;
}

static bool is_page(const Excerpt *head)
{
    return contains(head, "<title>sploosh preview</title>") ||
           contains(head, "<title>sploosh diff</title>") || contains(head, "<title>sploosh sweep</title>");
}

static bool is_manifest(const char *path, const Excerpt *head)
{
    if (names_sploosh(head, "\"program\"")) return true;
    ManifestReader *reader = manifest_open(path); /* its keys may have been sorted */
    bool readable = manifest_head(reader);
    manifest_close(reader);
    return readable;
}

/* Pictures carry no name, but each encoder has its habits. Ours (image/png/png_write.c) puts at most an sRGB
 * chunk after the header, and ends its zlib stream with an empty block. */
static bool is_png(const char *path, const Excerpt *head, bool animated)
{
    enum { HEADER_END = 33, SRGB_BYTES = 13, CONTROL_BYTES = 20 + 38, LAST_BLOCK_FROM_END = 22 };
    size_t type = HEADER_END + sizeof(uint32_t);
    if (MATCHES_AT(head, type, "sRGB\0")) type += SRGB_BYTES;
    if (animated && !MATCHES_AT(head, type, "acTL")) return false;
    if (animated) type += CONTROL_BYTES;
    Excerpt tail;
    return MATCHES_AT(head, 0, "\x89PNG") && MATCHES_AT(head, type, "IDAT\x78\x01") &&
           read_excerpt(path, true, &tail) && tail.length > LAST_BLOCK_FROM_END &&
           MATCHES_AT(&tail, tail.length - LAST_BLOCK_FROM_END, "\3\0");
}

/* As cgif writes ours: a global palette, a loop count or none, then a first frame that fills the canvas, has
 * a disposal method, and has LZW codes no wider than the palette needs. */
static bool is_gif(const Excerpt *head)
{
    enum { SIZE_AT = 6, FLAGS_AT = 10, PALETTE_AT = 13, LOOP_BYTES = 19, CONTROL_BYTES = 8 };
    const unsigned char *bytes = (const unsigned char *)head->bytes;
    if (!MATCHES_AT(head, 0, "GIF89a") || !MATCHES_AT(head, FLAGS_AT + 1, "\0\0") ||
        (bytes[FLAGS_AT] & 0xf8) != 0x80)
        return false;
    int bits = (bytes[FLAGS_AT] & 7) + 1;
    size_t control = PALETTE_AT + ((size_t)3 << bits);
    if (MATCHES_AT(head, control, "!\xff\x0bNETSCAPE2.0\3\1")) control += LOOP_BYTES;
    size_t frame = control + CONTROL_BYTES;
    return head->length > frame + 10 && MATCHES_AT(head, control, "!\xf9\4") && (bytes[control + 3] & 0x1c) &&
           MATCHES_AT(head, frame, ",\0\0\0\0") && matches_at(head, frame + 5, head->bytes + SIZE_AT, 4) &&
           bytes[frame + 9] == 0 && bytes[frame + 10] <= bits + 1;
}

/* Other programs write other fields, such as ffmpeg's XYSCSS. */
static bool is_y4m(const Excerpt *head)
{
    char end = 0;
    return sscanf(head->bytes, "YUV4MPEG2 W%*[0-9] H%*[0-9] F%*[0-9:] Ip A1:1 C%*s XCOLORRANGE=%*[A-Z]%c",
                  &end) == 1 &&
           end == '\n';
}

static bool is_exr(const Excerpt *head)
{
    for (size_t at = 0; MATCHES_AT(head, 0, EXR_SIGNATURE) && at < head->length; at++)
        if (MATCHES_AT(head, at, EXR_WRITER_MARK)) return true;
    return false;
}

bool file_is_kind(const char *path, FileKind kind)
{
    Excerpt excerpt;
    const Excerpt *text = &excerpt;
    if (!read_excerpt(path, kind == FILE_ATLAS, &excerpt)) return false;
    switch (kind) {
    case FILE_ANY: return true;
    case FILE_NONE: return false;
    case FILE_PAGE: return is_page(text);
    case FILE_PREVIEW_SCRIPT: return MATCHES_AT(text, 0, "document.currentScript.dataset.");
    case FILE_JUNIT: return contains(text, "<testsuite name=\"sploosh diff\"");
    case FILE_MANIFEST: return is_manifest(path, text);
    case FILE_ATLAS: return names_sploosh(text, "\"app\"");
    case FILE_GODOT: return MATCHES_AT(text, 0, "[gd_resource ") && contains(text, "\n" GODOT_MARK);
    case FILE_METRICS:
        return MATCHES_AT(text, 0, "frame,time,particles,") || MATCHES_AT(text, 0, "frame,time,particles\n");
    case FILE_RUNS_TABLE:
        return MATCHES_AT(text, 0, "run,") && contains(text, ",status,message,peak_height,");
    case FILE_RUN_RECORD: return MATCHES_AT(text, 0, "{\"version\": ") && contains(text, "\"job_hash\": ");
    case FILE_DUMP:
        return MATCHES_AT(text, 0, "\x93NUMPY\1\0") &&
               MATCHES_AT(text, 10, "{'descr': '<f4', 'fortran_order': False, ");
    case FILE_PNG:
    case FILE_APNG: return is_png(path, text, kind == FILE_APNG);
    case FILE_GIF: return is_gif(text);
    case FILE_Y4M: return is_y4m(text);
    case FILE_EXR: return is_exr(text);
    case FILE_PICTURE:
        return MATCHES_AT(text, 0, "\x89PNG") || MATCHES_AT(text, 0, "GIF8") ||
               MATCHES_AT(text, 0, "YUV4MPEG2") || MATCHES_AT(text, 0, EXR_SIGNATURE);
    case FILE_ANY_PNG: return MATCHES_AT(text, 0, "\x89PNG");
    }
    return false;
}

bool file_in_folder_is_kind(const char *folder, const char *name, FileKind kind)
{
    char *given = path_join(folder, name), *path = folder_predict_path(given);
    free(given);
    bool is_kind = file_is_kind(path, kind);
    free(path);
    return is_kind;
}

bool file_may_be_replaced(const char *path, FileKind kind)
{
    struct stat status;
    return kind == FILE_ANY || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 ||
           file_is_kind(path, kind) || file_is_stream(path);
}
