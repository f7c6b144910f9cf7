#include "base/temporary.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

#define TEMPORARY_PREFIX ".sploosh-"
#define TEMPORARY_SUFFIX ".tmp"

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

void temporaries_remove_own(void)
{
    pthread_mutex_lock(&unfinished_lock);
    for (const Unfinished *file = unfinished_files; file; file = file->next)
        unlink(file->path);
}

/* Returns 0 or errno. */
static int open_unfinished(char *path, int *descriptor)
{
    Unfinished *file = NEW(Unfinished); /* outside the lock, which a lack of memory would need */
    pthread_mutex_lock(&unfinished_lock);
    *descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    int error = *descriptor < 0 ? errno : 0;
    *file = (Unfinished){path, unfinished_files};
    if (!error) unfinished_files = file;
    pthread_mutex_unlock(&unfinished_lock);
    if (error) free(file);
    return error;
}

void temporary_forget(char *path)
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

int temporary_create(const char *target, char **path, int *lock)
{
    static atomic_uint serial;
    int folder_length = (int)(path_name(target) - target);
    for (;;) {
        char *tried = string_format("%.*s" TEMPORARY_PREFIX "%ld-%u" TEMPORARY_SUFFIX, folder_length, target,
                                    (long)getpid(), atomic_fetch_add(&serial, 1));
        int error = open_unfinished(tried, lock);
        if (!error && claim(*lock)) {
            *path = tried;
            return 0;
        }
        temporary_forget(tried);
        if (!error)
            close(*lock);
        else if (error != EEXIST)
            return error;
    }
}

static bool is_temporary(const char *name)
{
    if (strncmp(name, TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) != 0) return false;
    name += strlen(TEMPORARY_PREFIX);
    size_t numbers = strspn(name, "0123456789-");
    return numbers > 0 && strcmp(name + numbers, TEMPORARY_SUFFIX) == 0;
}

void temporaries_remove_stale(const char *folder)
{
    DIR *entries = opendir(folder);
    if (!entries) return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (!is_temporary(entry->d_name)) continue;
        int descriptor = openat(dirfd(entries), entry->d_name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
        if (descriptor < 0) continue;
        if (flock(descriptor, LOCK_SH | LOCK_NB) == 0) unlinkat(dirfd(entries), entry->d_name, 0);
        close(descriptor);
    }
    closedir(entries);
}
