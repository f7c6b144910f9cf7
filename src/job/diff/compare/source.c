#include "job/diff/compare/source.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/file.h"
#include "image/frame_decode.h"

static const size_t PNG_FILE_LIMIT = (size_t)9 * IMAGE_SIDE_LIMIT * IMAGE_SIDE_LIMIT;

/* 0 or an errno value. */
static int map_file(Source *source, size_t size)
{
    int descriptor = open(source->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return errno;
    char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    int error = bytes == MAP_FAILED ? errno : 0;
    close(descriptor);
    source->is_mapped = !error;
    if (!error) source->bytes = (Text){.bytes = bytes, .length = size};
    return error;
}

bool source_read(Source *source, const char *path, bool may_be_huge)
{
    *source = (Source){.path = path};
    if (!path) return false;
    struct stat status;
    bool maps = may_be_huge && stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
    int error =
        maps ? map_file(source, (size_t)status.st_size) : file_read(path, PNG_FILE_LIMIT, &source->bytes);
    if (error) text_printf(&source->problem, "cannot be read: %s", strerror(error));
    return !error;
}

bool source_read_png(Source *source, const char *path, bool may_be_huge)
{
    return source_read(source, path, may_be_huge) &&
           frame_inspect(&source->bytes, &source->info, &source->problem);
}

bool sources_are_identical(const Source *a, const Source *b)
{
    return a->bytes.length && a->bytes.length == b->bytes.length &&
           memcmp(a->bytes.bytes, b->bytes.bytes, a->bytes.length) == 0;
}

void source_free(Source *source)
{
    if (source->is_mapped)
        munmap(source->bytes.bytes, source->bytes.length);
    else
        text_free(&source->bytes);
    text_free(&source->problem);
}
