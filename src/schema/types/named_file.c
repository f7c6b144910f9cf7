/* Finds and reads a file that a scene names. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/file.h"
#include "base/os/path.h"
#include "schema/types/types.h"

/* Room for the largest picture at 16 bits, stored without compression. */
#define FILE_BYTES_LIMIT ((size_t)IMAGE_SIDE_LIMIT * IMAGE_SIDE_LIMIT * 9)
#define LARGE_FILE_BYTES (16 << 20)

/* Scenes written on Windows separate folders with backslashes. */
static char *locate(const Reader *reader, const char *written)
{
    char *name = memory_copy_string(written);
    for (char *c = name; *c; c++)
        if (*c == '\\') *c = '/';
    char *path = path_join(reader->folder, name);
    free(name);
    return path;
}

/* Skips a file that is too large for a first reading. The caller treats it as refused. */
static bool defer_if_over_budget(const FieldCursor *cursor, double bytes)
{
    Reader *reader = cursor->reader;
    reader->file_budget -= bytes;
    if (reader->file_budget >= 0) return false;
    reader->discarded = reader->water_unknown = true;
    cursor_mark_invalid(cursor);
    return true;
}

static bool inspect(const FieldCursor *cursor, const void *bytes, size_t count, InputUse use, InputFile *file)
{
    const char *name = cursor->node->valuestring;
    Text problem = {0};
    bool valid = input_inspect(name, bytes, count, use, file, &problem);
    if (!valid) cursor_error(cursor, "\"%s\" %s", name, text_string(&problem));
    text_free(&problem);
    return valid;
}

/* Refuses a large file by its header, before it is read into memory. If it cannot be mapped, it is left for
 * the reading to judge. */
static bool inspect_in_place(const FieldCursor *cursor, const char *path, size_t count, InputUse use)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return true;
    void *bytes = mmap(NULL, count, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (bytes == MAP_FAILED) return true;
    bool valid = inspect(cursor, bytes, count, use, &(InputFile){0});
    munmap(bytes, count);
    return valid;
}

/* `use` is NULL unless the file is a picture or a map. */
static bool read_plain_file(const FieldCursor *cursor, const char *path, const InputUse *use, Text *contents)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        /* A pipe or device may never end. */
        if (!S_ISREG(status.st_mode))
            return cursor_error(cursor, "\"%s\" is not a plain file; name one", path);
        if (defer_if_over_budget(cursor, (double)status.st_size)) return false;
        if (use && status.st_size > LARGE_FILE_BYTES &&
            !inspect_in_place(cursor, path, (size_t)status.st_size, *use))
            return false;
    }
    int error = file_read(path, FILE_BYTES_LIMIT, contents);
    if (error == ENOENT && strpbrk(cursor->node->valuestring, "\b\f\n\r\t"))
        return cursor_error(cursor, "cannot read \"%s\": a backslash in it starts an escape; write \\\\ or /",
                            path);
    if (error == EFBIG)
        return cursor_error(cursor, "\"%s\" is larger than the limit of %zu MiB; compress it or simplify it",
                            path, FILE_BYTES_LIMIT >> 20);
    if (error)
        return cursor_error(cursor, "cannot read \"%s\": %s%s", path, strerror(error),
                            error == ENOENT ? "; paths start from the scene's folder" : "");
    return true;
}

void cursor_note_file_use(const FieldCursor *cursor)
{
    for (const FieldCursor *outer = cursor; outer; outer = outer->parent)
        if (outer->field && outer->field->look) return;
    const int *index = string_map_get(&cursor->reader->file_names, cursor->node->valuestring);
    cursor->reader->scene->files.items[*index].look = false;
}

static void list_file(const FieldCursor *cursor, const char *path, uint64_t hash)
{
    Reader *reader = cursor->reader;
    Scene *scene = reader->scene;
    NamedFile file = {cursor_copy_string(cursor), arena_adopt(&scene->arena, memory_copy_string(path)), hash,
                      .look = true};
    string_map_put(&reader->file_names, file.name,
                   arena_adopt(&reader->scratch, memory_copy(&scene->files.count, 1, sizeof(int))));
    scene->files.items = memory_reserve(scene->files.items, &reader->file_capacity,
                                        (size_t)scene->files.count + 1, sizeof file);
    scene->files.items[scene->files.count++] = file;
}

static void record_file(const FieldCursor *cursor, const char *path, uint64_t hash)
{
    hasher_add_u64(cursor->reader->files, hash);
    if (!string_map_get(&cursor->reader->file_names, cursor->node->valuestring))
        list_file(cursor, path, hash);
    cursor_note_file_use(cursor);
}

static bool read_named_file(const FieldCursor *cursor, const InputUse *use, Text *contents)
{
    Reader *reader = cursor->reader;
    char *path = locate(reader, cursor->node->valuestring);
    if (reader->watch) file_watch_add(reader->watch, path);
    bool valid = read_plain_file(cursor, path, use, contents);
    if (valid) record_file(cursor, path, hash_bytes(contents->bytes, contents->length));
    free(path);
    return valid;
}

double cursor_file_size(const FieldCursor *cursor)
{
    char *path = locate(cursor->reader, cursor->node->valuestring);
    struct stat status;
    double size = stat(path, &status) == 0 ? (double)status.st_size : -1;
    free(path);
    return size;
}

bool cursor_read_file(const FieldCursor *cursor, Text *contents)
{
    return read_named_file(cursor, NULL, contents);
}

bool cursor_read_input(const FieldCursor *cursor, InputUse use, Text *contents, InputFile *file)
{
    return read_named_file(cursor, &use, contents) &&
           inspect(cursor, text_string(contents), contents->length, use, file) &&
           !defer_if_over_budget(cursor, 4.0 * (double)file->pixels);
}
