#include "base/os/path.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text/text.h"

char *path_join(const char *folder, const char *name)
{
    if (name[0] == '/' || folder[0] == '\0' || strcmp(folder, ".") == 0) return memory_copy_string(name);
    return string_format("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

char *path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash) return memory_copy_string(".");
    return string_format("%.*s", slash == path ? 1 : (int)(slash - path), path);
}

char *path_stem(const char *path)
{
    char *stem = memory_copy_string(path_name(path));
    char *dot = strrchr(stem + strspn(stem, "."), '.');
    if (dot) *dot = '\0';
    return stem;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
