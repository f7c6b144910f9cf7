#include "cli/options.h"

#include <string.h>

#include "output/sequence.h"
#include "scene/scene.h"

/* After "auto", in the order of SimdLevel. */
static const char *const SIMD_NAMES[] = {"auto", "scalar", "baseline", "avx2", "avx512", NULL};
static const char *const DEVICE_NAMES[] = {"cpu", "gpu", NULL};

const Option OPTIONS[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"output", 'o', VALUE_FOLDER, "DIR",
                       "Output folder, made if missing (default: out/ plus the scene's name)", NULL},
    [OPTION_SET] = {"set", 0, VALUE_TEXT, "PATH=VALUE",
                    "Override a scene value, such as water.0.tension=0.01; repeatable", NULL},
    [OPTION_FRAMES] = {"frames", 0, VALUE_TEXT, "LIST",
                       "Only these frames, from 0: 7, 10:20 (both included), 0:90:10, or several with commas",
                       NULL},
    [OPTION_SIZE] = {"size", 0, VALUE_TEXT, "WxH", "Output resolution; the simulation stays the same", NULL},
    [OPTION_PASS] = {"pass", 0, VALUE_TEXT, "LIST", "The pictures to write, with commas", PASS_NAMES},
    [OPTION_FORMAT] = {"format", 0, VALUE_CHOICE, "NAME", "What to write beside the manifest", FORMAT_NAMES},
    [OPTION_COMPRESS] = {"compress", 0, VALUE_CHOICE, "NAME", "PNG and EXR compression, with the same pixels",
                         COMPRESSION_NAMES},
    [OPTION_PLAYS] = {"plays", 0, VALUE_TEXT, "N", "GIF and APNG: times to play (default: 0, for ever)",
                      NULL},
    [OPTION_COLUMNS] = {"columns", 0, VALUE_TEXT, "N", "Sheet: frames in a row (default: a near-square grid)",
                        NULL},
    [OPTION_PADDING] = {"padding", 0, VALUE_TEXT, "N", "Sheet: pixels between cells (default: 0)", NULL},
    [OPTION_EXTRUDE] = {"extrude", 0, VALUE_TEXT, "N",
                        "Sheet: pixels by which each frame's edges go on (default: 0)", NULL},
    [OPTION_POWER_OF_TWO] = {"power-of-two", 0, VALUE_NONE, NULL,
                             "Sheet: round each page's sides up to powers of two", NULL},
    [OPTION_MAX_SIZE] = {"max-size", 0, VALUE_TEXT, "N",
                         "Sheet: start another page past N pixels a side (default: 16384)", NULL},
    [OPTION_PREMULTIPLY] = {"premultiply", 0, VALUE_NONE, NULL, "Sheet: multiply colour by alpha", NULL},
    [OPTION_TRIM] = {"trim", 0, VALUE_NONE, NULL,
                     "Sheet: cut each frame to what shows, and pack them tightly", NULL},
    [OPTION_PIVOT] = {"pivot", 0, VALUE_TEXT, "X,Y",
                      "Sheet: the point that a game places frames by; 0.5,1 is the bottom centre", NULL},
    [OPTION_PACK_OUTPUT] = {"output", 'o', VALUE_FOLDER, "DIR",
                            "Output folder, made if missing (default: out/atlas)", NULL},
    [OPTION_PACK_PASS] = {"pass", 0, VALUE_TEXT, "LIST",
                          "Only these passes, with commas (default: all that were rendered)", NULL},
    [OPTION_GODOT] = {"godot", 0, VALUE_NONE, NULL,
                      "Sheet: also write sheet.tres, a Godot 4 SpriteFrames resource", NULL},
    [OPTION_SUPERSAMPLE] = {"supersample", 0, VALUE_TEXT, "N",
                            "Average N by N samples in each pixel, up to 4", NULL},
    [OPTION_MOTION_BLUR] = {"motion-blur", 0, VALUE_TEXT, "N",
                            "Average N instants in each frame's color and mask, up to 64", NULL},
    [OPTION_SHUTTER] = {"shutter", 0, VALUE_TEXT, "DEGREES",
                        "How long the blur lasts; 360 is a whole frame (default: 180)", NULL},
    [OPTION_WATCH] = {"watch", 0, VALUE_NONE, NULL,
                      "Render again whenever the scene or one of its files is saved", NULL},
    [OPTION_PREVIEW] = {"preview", 0, VALUE_NONE, NULL, "Also write an index.html that plays the frames",
                        NULL},
    [OPTION_DUMP] =
        {"dump", 0, VALUE_TEXT, "LIST",
         "Also write the state as NumPy files: quantities "
         "(height,depth,flow_x,flow_y,foam,liquid,particles,bodies,poses), frames (0:90:10) or both",
         NULL},
    [OPTION_VARY] =
        {"vary", 0, VALUE_TEXT, "PATH=VALUES",
         "Values to try: a list, 0.01,0.02, or a range, START:STOP:STEP or log:START:STOP:COUNT; repeatable",
         NULL},
    [OPTION_ZIP] = {"zip", 0, VALUE_NONE, NULL, "Pair the values in order instead of combining them", NULL},
    [OPTION_SAMPLE] = {"sample", 0, VALUE_TEXT, "N",
                       "Make N runs, spread over the ranges as a Latin hypercube", NULL},
    [OPTION_SEED] = {"seed", 0, VALUE_TEXT, "N", "Which sample to draw (default: 0)", NULL},
    [OPTION_SIM_ONLY] = {"sim-only", 0, VALUE_NONE, NULL, "Draw nothing; write only the numbers", NULL},
    [OPTION_FAIL_FAST] = {"fail-fast", 0, VALUE_NONE, NULL, "Start no more runs once one has failed", NULL},
    [OPTION_LIST] = {"list", 0, VALUE_NONE, NULL,
                     "Run nothing; print one shell command a run, for GNU parallel", NULL},
    [OPTION_SLURM] = {"slurm", 0, VALUE_NONE, NULL, "Run nothing; print a job-array script for sbatch", NULL},
    [OPTION_SHARD] = {"shard", 0, VALUE_TEXT, "I/N",
                      "Only every N-th frame or run, from the I-th; I counts from 1", NULL},
    [OPTION_COLLECT] = {"collect", 0, VALUE_NONE, NULL,
                        "Merge what the shards left in the folder; give the options that they had", NULL},
    [OPTION_RESUME] = {"resume", 0, VALUE_NONE, NULL,
                       "Keep the frames or runs that the same job already finished", NULL},
    [OPTION_RESOLVED] = {"resolved", 0, VALUE_NONE, NULL,
                         "Print the scene as JSON with every default filled in", NULL},
    [OPTION_TOLERANCE] = {"tolerance", 0, VALUE_TEXT, "N",
                          "A pixel differs only if a sample is off by more than N of 255", NULL},
    [OPTION_THRESHOLD] =
        {"threshold", 0, VALUE_TEXT, "T",
         "A pixel differs only if it looks different by the YIQ measure, from 0 to 1; try 0.1", NULL},
    [OPTION_IGNORE_AA] = {"ignore-aa", 0, VALUE_NONE, NULL, "Leave out anti-aliased edge pixels", NULL},
    [OPTION_IGNORE] = {"ignore", 0, VALUE_TEXT, "X,Y,W,H", "Leave out a region; repeatable", NULL},
    [OPTION_MAX_PIXELS] = {"max-pixels", 0, VALUE_TEXT, "N[%]", "Differing pixels allowed in each frame",
                           NULL},
    [OPTION_JSON] = {"json", 0, VALUE_NONE, NULL, "Print the result as JSON", NULL},
    [OPTION_REPORT] = {"output", 'o', VALUE_FOLDER, "DIR", "Write heat maps and index.html to this folder",
                       NULL},
    [OPTION_JUNIT] = {"junit", 0, VALUE_FILE, "FILE", "Write a JUnit report", NULL},
    [OPTION_UPDATE] = {"update", 0, VALUE_NONE, NULL, "Make EXPECTED equal to ACTUAL", NULL},
    [OPTION_MARKDOWN] = {"markdown", 0, VALUE_NONE, NULL, "Print a reference page of every key instead",
                         NULL},
    [OPTION_CACHE] = {"cache", 0, VALUE_TEXT, "MB",
                      "Memory for the simulation that a sweep or --watch shares among looks (default: 512)",
                      NULL},
    [OPTION_THREADS] = {"threads", 0, VALUE_TEXT, "N",
                        "Threads to use (default: the CPUs this process may use)", NULL},
    [OPTION_SIMD] = {"simd", 0, VALUE_CHOICE, "NAME", "Vector instructions, with the same results",
                     SIMD_NAMES},
    [OPTION_DEVICE] = {"device", 0, VALUE_TEXT, "NAME",
                       "Where to simulate pools, with the same results. Give a number or name from sploosh "
                       "devices, or one of these",
                       DEVICE_NAMES},
    [OPTION_STATS] = {"stats", 0, VALUE_NONE, NULL, "Print where the time went, and the peak memory", NULL},
    [OPTION_QUIET] = {"quiet", 'q', VALUE_NONE, NULL, "Print errors only", NULL},
    [OPTION_HELP] = {"help", 'h', VALUE_NONE, NULL, "Print this help", NULL},
};

int option_choice_index(const Option *option, const char *value)
{
    for (int i = 0; option->choices[i]; i++)
        if (strcmp(option->choices[i], value) == 0) return i;
    return NO_INDEX;
}

void option_list_choices(const Option *option, bool mark_default, Text *text)
{
    for (const char *const *choice = option->choices; *choice; choice++) {
        bool first = choice == option->choices;
        if (!first) text_append(text, choice[1] ? ", " : " or ");
        text_append(text, *choice);
        if (first && mark_default) text_append(text, " (default)");
    }
}

void option_explain(const Option *option, Text *text)
{
    text_append(text, option->help);
    if (!option->choices) return;
    text_append(text, ": ");
    option_list_choices(option, true, text);
}
