/* Any bytes as each kind of mesh file, up to where the library would take over: a pass, or a reason. */
#include "fuzz/fuzz.h"
#include "load/mesh/inspect.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    for (MeshFormat format = MESH_FORMAT_OBJ; format <= MESH_FORMAT_GLB; format++) {
        Text contents = {fuzz_copy(bytes, count), count, count + 1}, problem = {0};
        if (format != MESH_FORMAT_GLB) mesh_text_tidy(&contents);
        bool passed = mesh_inspect(format, &contents, &problem);
        REQUIRE(passed == (problem.length == 0));
        text_free(&contents);
        text_free(&problem);
    }
    return 0;
}
