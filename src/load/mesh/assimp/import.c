#include "load/mesh/assimp/import.h"

#include "image/refusal.h"

#ifdef HAVE_ASSIMP

#include <assimp/cfileio.h>
#include <assimp/postprocess.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "load/mesh/assimp/materials.h"
#include "load/mesh/assimp/nodes.h"

static SharedLibrary library = {.file = SHARED_LIBRARY_FILE("libassimp", "5"), .version = "Assimp 5.1"};
static Assimp assimp;

static void load(void)
{
#define FIND(call) SHARED_CALL_FIND(library, assimp, call)
    ASSIMP_CALLS(FIND)
}

/* Assimp sees no file but through these. */
typedef struct {
    struct aiFile calls;
    const char *bytes;
    size_t length, at;
} OpenFile;

static size_t file_read_items(struct aiFile *calls, char *into, size_t size, size_t count)
{
    OpenFile *file = (OpenFile *)calls;
    size_t left = size ? (file->length - file->at) / size : 0;
    if (count > left) count = left;
    memcpy(into, file->bytes + file->at, size * count);
    file->at += size * count;
    return count;
}

static size_t file_tell(struct aiFile *calls) { return ((OpenFile *)calls)->at; }
static size_t file_size(struct aiFile *calls) { return ((OpenFile *)calls)->length; }

static enum aiReturn file_seek(struct aiFile *calls, size_t offset, enum aiOrigin origin)
{
    size_t at = offset + (origin == aiOrigin_SET   ? 0
                          : origin == aiOrigin_CUR ? file_tell(calls)
                                                   : file_size(calls));
    if (at > file_size(calls)) return aiReturn_FAILURE;
    ((OpenFile *)calls)->at = at;
    return aiReturn_SUCCESS;
}

static struct aiFile *file_open(struct aiFileIO *files, const char *name, const char *mode)
{
    const Text *contents = mode[0] == 'r' ? references_read((MeshReferences *)files->UserData, name) : NULL;
    if (!contents) return NULL;
    OpenFile *file = NEW(OpenFile);
    *file = (OpenFile){.calls = {.ReadProc = file_read_items,
                                 .TellProc = file_tell,
                                 .FileSizeProc = file_size,
                                 .SeekProc = file_seek},
                       .bytes = text_string(contents),
                       .length = contents->length};
    return &file->calls;
}

static void file_close(struct aiFileIO *files, struct aiFile *file)
{
    (void)files;
    free(file);
}

/* Assimp only parses and cuts polygons into triangles. Its other steps do arithmetic that may vary by CPU. */
static const struct aiScene *parse(MeshReferences *references, Text *problem)
{
    static pthread_mutex_t error_lock = PTHREAD_MUTEX_INITIALIZER; /* its last error is a global */
    struct aiFileIO files = {file_open, file_close, (char *)references};
    pthread_mutex_lock(&error_lock);
    const struct aiScene *source = assimp.aiImportFileEx(
        references->own_name, aiProcess_Triangulate | aiProcess_ValidateDataStructure, &files);
    if (!source && references->missing && references->format != MESH_FORMAT_OBJ)
        text_printf(problem, "needs \"%s\", which is missing; put it there", references->missing);
    else if (!source)
        text_printf(problem, "is damaged (%s); export it again", assimp.aiGetErrorString());
    pthread_mutex_unlock(&error_lock);
    return source;
}

bool mesh_import(MeshReferences *references, Mesh *mesh, Arena *arena, Text *problem)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (library.failure[0])
        return REFUSE(problem, "is a mesh, and this machine lacks %s (%s); install it", library.version,
                      library.failure);
    const struct aiScene *source = parse(references, problem);
    if (!source) return false;
    bool valid = !references->refused && materials_import(&assimp, source, references, mesh, arena) &&
                 nodes_import(&assimp, source, references->format, mesh, arena, problem);
    assimp.aiReleaseImport(source);
    return valid;
}

#else

bool mesh_import(MeshReferences *references, Mesh *mesh, Arena *arena, Text *problem)
{
    (void)references, (void)mesh, (void)arena;
    return REFUSE(problem,
                  "is a mesh, and this build lacks Assimp; install it with \"make setup\" and build again");
}

#endif
