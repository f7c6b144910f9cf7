#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/stats.h"

#define TEMPORARY_PREFIX ".sploosh-"
#define TEMPORARY_SUFFIX ".tmp"

static int last_error(void) { return errno ? errno : EIO; }

static int read_stream(FILE *stream, size_t limit, Text *contents)
{
    struct stat status;
    if (fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) && (size_t)status.st_size > limit)
        return EFBIG;
    char chunk[1 << 16];
    size_t total = 0, count;
    do {
        count = fread(chunk, 1, sizeof chunk, stream);
        if (ferror(stream)) return last_error();
        total += count;
        if (total > limit) return EFBIG;
        text_append_bytes(contents, chunk, count);
    } while (count == sizeof chunk);
    return 0;
}

int file_read(const char *path, size_t limit, Text *contents)
{
    if (!path) return read_stream(stdin, limit, contents);
    FILE *stream = fopen(path, "rb");
    if (!stream) return last_error();
    int error = read_stream(stream, limit, contents);
    (void)fclose(stream);
    return error;
}

int file_write(const char *path, const void *bytes, size_t count)
{
    FileWriter writer;
    file_writer_open(&writer, path);
    file_writer_add(&writer, bytes, count);
    return file_writer_commit(&writer);
}

/* The lock marks a temporary file as in use, and ends with its process. False if a tidier came first. */
static bool claim(int descriptor)
{
    struct stat status;
    return flock(descriptor, LOCK_EX) != 0 || fstat(descriptor, &status) != 0 || status.st_nlink > 0;
}

/* The temporary files that this process has made and not yet renamed or removed. */
typedef struct Unfinished {
    char *path;
    struct Unfinished *next;
} Unfinished;

static Unfinished *unfinished_files;
static pthread_mutex_t unfinished_lock = PTHREAD_MUTEX_INITIALIZER;

/* Keeps the lock, so that no other thread makes a file before the process ends. */
static void remove_unfinished(void)
{
    pthread_mutex_lock(&unfinished_lock);
    for (const Unfinished *file = unfinished_files; file; file = file->next)
        unlink(file->path);
}

static void remove_at_quick_exit(void) { (void)at_quick_exit(remove_unfinished); }

/* Makes a file that quick_exit removes, until `path` is given to forget_unfinished. Returns 0 or errno. */
static int open_unfinished(char *path, int *descriptor)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, remove_at_quick_exit);
    Unfinished *file = NEW(Unfinished); /* outside the lock, since a lack of memory leads to quick_exit */
    pthread_mutex_lock(&unfinished_lock);
    *descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    int error = *descriptor < 0 ? last_error() : 0;
    *file = (Unfinished){path, unfinished_files};
    if (!error) unfinished_files = file;
    pthread_mutex_unlock(&unfinished_lock);
    if (error) free(file);
    return error;
}

/* Frees `path`. */
static void forget_unfinished(char *path)
{
    pthread_mutex_lock(&unfinished_lock);
    Unfinished **link = &unfinished_files;
    while (*link && (*link)->path != path)
        link = &(*link)->next;
    Unfinished *file = *link;
    if (file) *link = file->next;
    pthread_mutex_unlock(&unfinished_lock);
    free(file);
    free(path);
}

static int create_temporary(FileWriter *writer)
{
    static atomic_uint serial;
    int folder_length = (int)(path_name(writer->path) - writer->path);
    for (;;) {
        char *path = string_format("%.*s" TEMPORARY_PREFIX "%ld-%u" TEMPORARY_SUFFIX, folder_length,
                                   writer->path, (long)getpid(), atomic_fetch_add(&serial, 1));
        int descriptor, error = open_unfinished(path, &descriptor);
        if (!error && claim(descriptor)) {
            writer->temporary_path = path;
            writer->lock = descriptor;
            return 0;
        }
        forget_unfinished(path);
        if (!error)
            close(descriptor);
        else if (error != EEXIST)
            return error;
    }
}

/* The stream has its own descriptor, so that the given one outlasts the checked close. */
static int open_copy(FileWriter *writer, int original)
{
    int descriptor = dup(original);
    if (descriptor < 0) return last_error();
    writer->stream = fdopen(descriptor, "wb");
    if (writer->stream) return 0;
    int error = last_error();
    close(descriptor);
    return error;
}

static int open_stream(FileWriter *writer)
{
    /* A device or a pipe, such as /dev/null, must not be replaced by a file. */
    struct stat status;
    if (stat(writer->path, &status) == 0 && !S_ISREG(status.st_mode)) {
        writer->stream = fopen(writer->path, "wb");
        return writer->stream ? 0 : last_error();
    }
    int error = create_temporary(writer);
    return error ? error : open_copy(writer, writer->lock);
}

int file_writer_open(FileWriter *writer, const char *path)
{
    *writer = (FileWriter){.path = path ? memory_copy_string(path) : NULL};
    writer->error = path ? open_stream(writer) : open_copy(writer, STDOUT_FILENO);
    if (writer->error) file_writer_discard(writer);
    return writer->error;
}

int file_writer_add(FileWriter *writer, const void *bytes, size_t count)
{
    Phase outer = stats_enter(PHASE_WRITING);
    if (!writer->error && count && fwrite(bytes, 1, count, writer->stream) != count)
        writer->error = last_error();
    stats_enter(outer);
    return writer->error;
}

static void release(FileWriter *writer, bool keep)
{
    if (writer->stream && fclose(writer->stream) != 0 && !writer->error) writer->error = last_error();
    if (writer->temporary_path) {
        if (keep && !writer->error && rename(writer->temporary_path, writer->path) != 0)
            writer->error = last_error();
        if (!keep || writer->error) unlink(writer->temporary_path);
        close(writer->lock);
        forget_unfinished(writer->temporary_path);
    }
    free(writer->path);
    *writer = (FileWriter){.error = writer->error};
}

int file_writer_commit(FileWriter *writer)
{
    Phase outer = stats_enter(PHASE_WRITING);
    release(writer, true);
    stats_enter(outer);
    return writer->error;
}

void file_writer_discard(FileWriter *writer) { release(writer, false); }

static bool file_name_is_temporary(const char *name)
{
    if (strncmp(name, TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) != 0) return false;
    name += strlen(TEMPORARY_PREFIX);
    size_t numbers = strspn(name, "0123456789-");
    return numbers > 0 && strcmp(name + numbers, TEMPORARY_SUFFIX) == 0;
}

void folder_remove_stale_temporaries(const char *folder)
{
    DIR *entries = opendir(folder);
    if (!entries) return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (!file_name_is_temporary(entry->d_name)) continue;
        int descriptor = openat(dirfd(entries), entry->d_name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
        if (descriptor < 0) continue;
        if (flock(descriptor, LOCK_SH | LOCK_NB) == 0) unlinkat(dirfd(entries), entry->d_name, 0);
        close(descriptor);
    }
    closedir(entries);
}

static int make_one_folder(const char *path)
{
    if (mkdir(path, 0777) == 0) return 0;
    int error = last_error();
    struct stat status;
    if (stat(path, &status) != 0) return error;
    return S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
}

int folder_make(const char *path)
{
    char *parent = memory_copy_string(path);
    int error = 0;
    for (char *end = parent; *end && !error; end++) {
        if (*end != '/' || end == parent) continue;
        *end = '\0';
        error = make_one_folder(parent);
        *end = '/';
    }
    free(parent);
    return error ? error : make_one_folder(path);
}
