/* Any bytes as a scene file. */
#include "fuzz/fuzz.h"
#include "fuzz/scene_trial.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    Text text = {fuzz_copy(bytes, count), count, count + 1};
    scene_trial_run(text, (Overrides){0});
    text_free(&text);
    return 0;
}
