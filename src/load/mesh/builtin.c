#include "load/mesh/builtin.h"

#include <string.h>

#include "base/memory.h"

static const char PREFIX[] = "builtin:";

static const struct {
    const char *file;
    const unsigned char *text;
    size_t length;
} MESHES[] = {
#include "meshes.inc"
};

bool builtin_mesh_is_meant(const char *written) { return strncmp(written, PREFIX, strlen(PREFIX)) == 0; }

const char *builtin_mesh_read(const char *written, Text *contents, Text *problem)
{
    const char *name = written + strlen(PREFIX);
    for (size_t i = 0; i < COUNT_OF(MESHES); i++) {
        size_t stem = strcspn(MESHES[i].file, ".");
        if (strlen(name) != stem || strncmp(name, MESHES[i].file, stem) != 0) continue;
        text_append_bytes(contents, MESHES[i].text, MESHES[i].length);
        return MESHES[i].file;
    }
    text_append(problem, "is not built in; choose from");
    for (size_t i = 0; i < COUNT_OF(MESHES); i++)
        text_printf(problem, "%s \"%s%.*s\"", i ? "," : "", PREFIX, (int)strcspn(MESHES[i].file, "."),
                    MESHES[i].file);
    return NULL;
}
