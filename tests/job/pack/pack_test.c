#include <sys/resource.h>

#include "base/json/json.h"
#include "base/os/file.h"
#include "image/png/png_read.h"
#include "image/png/png_write.h"
#include "support/pictures.h"
#include "support/program.h"

#define RENDER "sploosh render drop.json -q "
#define PASSES "--pass color,normal,height "
#define TRIMMED RENDER "--format sheet --trim "

enum { FRAMES = 8, MAX_PAGES = 16 };

/* A droplet that crosses the picture, with empty frames before and after it. */
static int drop_enter(void **state)
{
    if (folder_enter(state) != 0) return -1;
    write_text("drop.json",
               "{\"size\": [48, 32], \"fps\": 20, \"duration\": 0.4, \"background\": \"transparent\","
               " \"gravity\": 0, \"water\": [{\"model\": \"springs\", \"rect\": [0, 28, 48, 4], \"visible\": "
               "false}], \"emitters\": [{\"position\": [12, 10], \"velocity\": [90, 20], \"burst\": 3, "
               "\"cone\": 60, \"radius\": 4, \"start\": 0.07, \"life\": 0.2}]}");
    return 0;
}

#define DROP_TEST(name) cmocka_unit_test_setup_teardown(name, drop_enter, folder_leave)

/* Frees the path. */
static Image load(char *path)
{
    Text file = {0}, problem = {0};
    Image image;
    assert_int_equal(file_read(path, SIZE_MAX / 2, &file), 0);
    assert_true(png_decode(file.bytes, file.length, PNG_AS_RGBA_16, &image, &problem));
    text_free(&file);
    free(path);
    return image;
}

static int number(const cJSON *object, const char *key) { return (int)json_member(object, key)->valuedouble; }

static PixelBox box_of(const cJSON *frame, const char *key)
{
    const cJSON *box = json_member(frame, key);
    return (PixelBox){number(box, "x"), number(box, "y"), number(box, "w"), number(box, "h")};
}

/* One pass of a sheet, as an engine reads it. */
typedef struct {
    cJSON *atlases[MAX_PAGES];
    Image pages[MAX_PAGES];
    int count;
} Sheet;

static Sheet sheet_load(const char *folder, const char *first)
{
    Sheet sheet = {0};
    for (const char *name = first; name; sheet.count++) {
        assert_true(sheet.count < MAX_PAGES);
        char *path = string_format("%s/%s", folder, name);
        const cJSON *meta =
            json_member(sheet.atlases[sheet.count] = json_parse_fragment(read_text(path)), "meta");
        free(path);
        sheet.pages[sheet.count] =
            load(string_format("%s/%s", folder, json_member(meta, "image")->valuestring));
        const cJSON *related = json_member(json_member(sheet.atlases[0], "meta"), "related_multi_packs");
        name = cJSON_GetStringValue(cJSON_GetArrayItem(related, sheet.count));
    }
    return sheet;
}

static void sheet_free(Sheet *sheet)
{
    for (int i = 0; i < sheet->count; i++) {
        cJSON_Delete(sheet->atlases[i]);
        image_free(&sheet->pages[i]);
    }
}

static const cJSON *find_frame(const Sheet *sheet, const char *key, int *page)
{
    for (*page = 0; *page < sheet->count; ++*page) {
        const cJSON *frame = json_member(json_member(sheet->atlases[*page], "frames"), key);
        if (frame) return frame;
    }
    fail_msg("no page has frame %s", key);
    return NULL;
}

/* The rect holds the original's pixels. If `is_tight`, nothing shows outside it, and something at each side.
 */
static void assert_frame(const Sheet *sheet, const char *key, const Image *original, bool is_tight)
{
    int page, wrong = 0, sides = 0;
    const cJSON *frame = find_frame(sheet, key, &page);
    PixelBox rect = box_of(frame, "frame"), kept = box_of(frame, "spriteSourceSize");
    assert_int_equal(number(json_member(frame, "sourceSize"), "w"), original->shape.width);
    for (int y = -kept.y; y < original->shape.height - kept.y; y++)
        for (int x = -kept.x; x < original->shape.width - kept.x; x++) {
            bool inside = x >= 0 && y >= 0 && x < rect.width && y < rect.height;
            bool shows = picture_sample(original, kept.x + x, kept.y + y, 3);
            if (shows)
                sides |= (x == 0) | (y == 0) << 1 | (x == rect.width - 1) << 2 | (y == rect.height - 1) << 3;
            wrong += is_tight && shows && !inside;
            for (int channel = 0; inside && channel < 4; channel++)
                wrong += picture_sample(&sheet->pages[page], rect.x + x, rect.y + y, channel) !=
                         picture_sample(original, kept.x + x, kept.y + y, channel);
        }
    assert_int_equal(wrong, 0);
    if (is_tight) assert_true(sides == 15 || rect.width * rect.height == 1);
}

/* Against the PNG frames in `frames`. A NULL name is a render's one animation. */
static void assert_animation(const char *folder, const char *name, const char *frames, bool trimmed)
{
    static const char *const NAMES[][3] = {{"sheet.json", "frame", "color"},
                                           {"normal_sheet.json", "normal", "normal"},
                                           {"height_sheet.json", "height", "height"}};
    for (int pass = 0; pass < 3; pass++) {
        Sheet sheet = sheet_load(folder, NAMES[pass][0]);
        int index = 0;
        for (int page = 0; page < sheet.count; page++) {
            const cJSON *list =
                json_member(json_member(sheet.atlases[page], "animations"), name ? name : NAMES[pass][2]);
            for (const cJSON *key = list ? list->child : NULL; key; key = key->next) {
                Image original = load(string_format("%s/%s_%04d.png", frames, NAMES[pass][1], index++));
                assert_frame(&sheet, key->valuestring, &original, trimmed && !pass);
                image_free(&original);
            }
            if (name) assert_int_equal(index, FRAMES); /* all on the first page */
        }
        assert_int_equal(index, FRAMES);
        sheet_free(&sheet);
    }
}

TEST(a_trimmed_sheet_restores_every_pass_on_any_number_of_pages)
{
    assert_runs(RENDER PASSES "-o frames && " TRIMMED PASSES "--max-size 24 --extrude 1 -o sheet");
    assert_true(path_exists("sheet/normal_sheet_1.png"));
    assert_animation("sheet", NULL, "frames", true);
    assert_runs(TRIMMED PASSES "--resume -o sheet && " TRIMMED PASSES "--threads 1 -o fresh");
    assert_animation("sheet", NULL, "frames", true);
    assert_runs("diff -r sheet fresh"); /* the further pages have gone */
    assert_contains(assert_exits(2, TRIMMED "--max-size 4").errors, "use --max-size");
    assert_contains(assert_runs("sploosh render drop.json --format sheet --trim --set background=red").errors,
                    "--trim cuts nothing");
}

TEST(frames_sheets_and_packs_become_named_animations)
{
    assert_runs(RENDER PASSES "-o small && " RENDER PASSES "--size 60x40 -o big && " RENDER PASSES
                              "--size 60x40 --format sheet --max-size 130 -o grid && " TRIMMED PASSES
                              "-o cut");
    assert_runs("sploosh pack small/ large=grid cut --trim --padding 2 --max-size 40 -o atlas");
    assert_true(path_exists("atlas/sheet_1.png"));
    assert_animation("atlas", "small", "small", true);
    assert_animation("atlas", "large", "big", true);
    assert_animation("atlas", "cut", "small", true);
    assert_runs("sploosh pack old=atlas big -o again");
    assert_animation("again", "old_large", "big", true);
    assert_animation("again", "big", "big", false);
}

TEST(equal_frames_are_stored_once_and_the_bytes_never_change)
{
    assert_runs(RENDER
                "-o a && sploosh pack a --trim -o one && sploosh pack a b=a --trim --threads 1 -o two");
    assert_runs("cmp one/sheet.png two/sheet.png");
    assert_runs(
        "mkdir far && cp -r a far && sploosh pack far/a b=a --trim --threads 3 -o same && diff -r two same");
    assert_runs("sploosh pack a --trim --premultiply -o late && " TRIMMED "--premultiply -o early && "
                "sploosh pack a=early --premultiply -o once && cmp late/sheet.png once/sheet.png");
}

/* CPU time, which load on the machine does not change. */
static double seconds_to_pack(int max_size)
{
    struct rusage before, after;
    getrusage(RUSAGE_CHILDREN, &before);
    assert_runs("sploosh pack large --max-size %d --threads 1 -o atlas", max_size);
    getrusage(RUSAGE_CHILDREN, &after);
    return (double)(after.ru_utime.tv_sec - before.ru_utime.tv_sec) +
           1e-6 * (double)(after.ru_utime.tv_usec - before.ru_utime.tv_usec);
}

TEST(a_large_page_is_not_read_again_for_each_small_one)
{
    assert_runs(RENDER "--size 96x96 --set fps=1000 --format sheet -o large");
    double one_page = seconds_to_pack(4096);
    assert_between(seconds_to_pack(96), 0, 5 * one_page + 0.2);
    assert_true(path_exists("atlas/sheet_150.png"));
}

TEST(each_animation_has_its_own_rate_and_pivot)
{
    assert_runs(RENDER "--frames 0:6:2 --set 'export.pivot=[0.5,1]' -o slow && " RENDER
                       "-o plain && sploosh pack slow plain -o atlas");
    const char *atlas = read_text("atlas/sheet.json");
    assert_contains(atlas,
                    "\"name\": \"slow\", \"from\": 0, \"to\": 3, \"direction\": \"forward\", \"fps\": 10,");
    assert_contains(atlas,
                    "\"name\": \"plain\", \"from\": 4, \"to\": 11, \"direction\": \"forward\", \"fps\": 20,");
    assert_contains(
        atlas, "\"anchor\": {\"x\": 0.5, \"y\": 1}, \"pivot\": {\"x\": 0.5, \"y\": 1}, \"duration\": 100}");
    assert_contains(atlas, "\"h\": 32}, \"duration\": 50}");
    assert_runs("sploosh pack slow plain --pivot 0,0.25 -o atlas");
    assert_string_equal(assert_runs("grep -c '\"anchor\": {\"x\": 0, \"y\": 0.25}' atlas/sheet.json").output,
                        "12\n");
    assert_contains(assert_exits(2, "sploosh pack slow --pivot 0.5").errors, "--pivot takes X,Y");
}

TEST(a_tile_is_extruded_from_its_opposite_edge)
{
    assert_runs(
        "sploosh init rain_tile > tile.json && "
        "sploosh render tile.json --set loop=false --set warmup=0 --size 16x16 --frames 0 -o tile && "
        "sploosh render tile.json --set loop=false --set warmup=0 --size 16x16 --frames 0 --format sheet "
        "--extrude 2 -o grid && sploosh pack tile --extrude 2 -o atlas && cmp grid/sheet.png "
        "atlas/sheet.png");
}

#define SWEEP "sploosh sweep drop.json -q --vary seed=1,2 " PASSES

TEST(a_sweep_gives_an_animation_for_each_of_its_runs)
{
    assert_runs("sploosh sweep drop.json -q --vary seed=1,2,3 -o runs && " SWEEP "-o runs");
    assert_runs(SWEEP "--format sheet --trim --shard 1/2 -o shards");
    assert_contains(assert_exits(2, "sploosh pack shards").errors, "unfinished sweep");
    assert_runs(SWEEP "--format sheet --trim --resume --shard 2/2 -o shards && " SWEEP
                      "--format sheet --trim --collect -o shards");
    assert_runs("sploosh pack runs cut=shards --trim -o atlas && ! grep run_0002 atlas/sheet.json");
    assert_animation("atlas", "run_0001", "runs/run_0001", true);
    assert_animation("atlas", "cut_0000", "runs/run_0000", true);
    assert_exits(1, "sploosh sweep drop.json -q --vary fps=20,-1 -o runs");
    assert_contains(assert_exits(2, "sploosh pack runs").errors, "runs/run_0001 failed");
}

TEST(bad_input_is_refused_before_anything_is_written)
{
    assert_runs("mkdir empty other && " RENDER "-o a && " RENDER PASSES "-o lit && " RENDER PASSES
                "--set export.normals=directx -o down && " RENDER "--format apng -o web && " RENDER
                "--shard 1/2 -o half && " TRIMMED "--premultiply -o dark && "
                "for f in other/a gap torn odd; do cp -r a $f; done && rm gap/frame_0003.png && "
                "echo no > torn/frame_0005.png && cp dark/sheet.png odd/frame_0001.png");
    static const char *const CASES[][2] = {
        {"nowhere", "no such folder"},
        {"empty", "has no frames"},
        {"half", "--collect"},
        {"web", "--format apng"},
        {"gap", "lacks frame_0003.png"},
        {"torn", "torn/frame_0005.png"},
        {"odd", "its manifest says 48x32"},
        {"a other/a", "both be the animation \"a\""},
        {"=a", "cannot name an animation"},
        {"a lit", "lit has a normal pass, and a has none"},
        {"a lit --pass normal", "a has no normal pass"},
        {"lit down", "encode the normal pass differently"},
        {"dark", "add --premultiply"},
        {"a --max-size 40", "frame 0 of a needs a cell of 48x32"},
        {"a --max-size 100 --columns 3", "--columns 3 does not fit"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        assert_contains(assert_exits(2, "sploosh pack %s -o atlas", CASES[i][0]).errors, CASES[i][1]);
    assert_false(path_exists("atlas"));
    assert_runs("sploosh pack a lit --pass color -o atlas");
}

TEST(no_input_and_no_file_of_the_users_is_lost)
{
    assert_runs(RENDER "-o a && mkdir mine && cp a/frame_0003.png mine/sheet_1.png");
    assert_contains(assert_exits(2, "sploosh pack a -o a").errors, "it is an input");
    assert_contains(assert_exits(2, "sploosh pack a --max-size 64 -o mine").errors, "did not write it");
    assert_contains(assert_exits(2, TRIMMED "--max-size 22 -o mine").errors, "did not write it");
    assert_string_equal(assert_runs("cmp a/frame_0003.png mine/sheet_1.png && ls -A mine").output,
                        "sheet_1.png\n");
    assert_runs(
        "sploosh pack a --max-size 64 -o atlas && test -f atlas/sheet_1.json && sploosh pack a -o atlas");
    assert_string_equal(assert_runs("ls -A atlas").output, "manifest.json\nsheet.json\nsheet.png\n");
}

/* Makes the pixel `shift` to the right of frame 3's corner opaque red. */
static void paint_pixel(const char *folder, int shift)
{
    Sheet sheet = sheet_load(folder, "sheet.json");
    PixelBox rect = box_of(find_frame(&sheet, "3", &(int){0}), "frame");
    memcpy(image_row(sheet.pages, rect.y) + (ptrdiff_t)(rect.x + shift) * 8,
           (uint8_t[]){255, 255, 0, 0, 0, 0, 255, 255}, 8);
    Text file = {0};
    png_encode(sheet.pages, PNG_HOLDS_COLOR, PNG_COMPRESS_FAST, NULL, &file);
    char *path = string_format("%s/sheet.png", folder);
    assert_int_equal(file_write(path, file.bytes, file.length), 0);
    free(path);
    text_free(&file);
    sheet_free(&sheet);
}

static void assert_differs(const char *from_manifest)
{
    assert_exits(1, "sploosh diff golden new");
    assert_contains(assert_exits(1, "sploosh diff golden.json new").output, from_manifest);
}

/* `make` writes the folder `new`. */
static void assert_guarded(const char *make)
{
    assert_runs("%s && sploosh diff golden new --update && sploosh diff golden.json new --update", make);
    assert_runs("sploosh diff golden new && sploosh diff golden.json new && sploosh diff golden.json "
                "new/manifest.json");
    paint_pixel("new", 0);
    assert_differs("frame_0003.png");
    assert_runs("cp golden/sheet.png new");
    paint_pixel("new", -1);
    assert_differs("outside the frames");
    static const char *const EDITS[][2] = {
        {"s/\"spriteSourceSize\": {\"x\": 0/\"spriteSourceSize\": {\"x\": 1/", "spriteSourceSize.x"},
        {"s/\"frame\": {\"x\": /&1/", "frame.x"},
        {"s/\"2\", \"3\"/\"3\", \"2\"/", "animations."},
    };
    for (size_t i = 0; i < sizeof EDITS / sizeof *EDITS; i++) {
        assert_runs("cp golden/sheet.png new && sed '%s' golden/sheet.json > new/sheet.json", EDITS[i][0]);
        assert_differs(EDITS[i][1]);
    }
    assert_runs("%s --pivot 0.5,1", make);
    assert_differs("anchor");
    assert_exits(1, "sploosh diff golden.json new/manifest.json");
    assert_runs("sploosh diff golden.json new --update && rm new/sheet.json");
    assert_exits(1, "sploosh diff golden.json new");
}

TEST(diff_guards_a_trimmed_sheet) { assert_guarded(TRIMMED "--extrude 1 -o new"); }

TEST(diff_guards_a_pack)
{
    assert_runs(RENDER "-o a && " RENDER "--set seed=2 -o b");
    assert_guarded("sploosh pack a b --trim --extrude 1 -o new");
    assert_runs("sploosh pack a c=b --trim --extrude 1 --pivot 0.5,1 -o new");
    assert_contains(assert_exits(1, "sploosh diff golden.json new -o report").output, "b#frame_0000.png");
    assert_runs("sed -i 's/\"rect\": \\[/&9/' golden.json");
    assert_contains(assert_exits(2, "sploosh diff golden.json new").errors, "is damaged");
}

TEST(diff_counts_sheets_and_names_the_animation_that_changed)
{
    assert_runs(RENDER "--frames 0:3 -o a && " RENDER "--frames 0:3 --size 24x16 -o b");
    assert_runs("sploosh pack a b old=a -o one && sploosh pack a b=a new=a -o two");
    assert_string_equal(assert_runs("sploosh diff one one").output, "Same: 1 sheet\n");
    assert_contains(assert_exits(1, "sploosh diff one two").output, "Different: 1 sheet, 1 atlas, first");
    const char *output = assert_exits(1, "sploosh diff one/manifest.json two").output;
    assert_contains(output, "Different: 12 of 16 frames, 1 atlas, first");
    assert_contains(output, "Why:\n  the animation b is from a changed render");
    assert_contains(output, "the animation old is no longer packed\n  the animation new is new\n");
    assert_contains(assert_exits(2, "sploosh diff none.json one").errors, "--update creates it");
}

TEST(diff_guards_the_pivot_of_a_grid)
{
    assert_runs(RENDER "--format sheet --set 'export.pivot=[0,1]' -o a && " RENDER
                       "--format sheet --pivot 0,1 -o b");
    assert_runs("sploosh diff a/manifest.json b && " RENDER "--format sheet -o b");
    assert_contains(assert_exits(1, "sploosh diff a/manifest.json b").output, "anchor");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DROP_TEST(a_trimmed_sheet_restores_every_pass_on_any_number_of_pages),
        DROP_TEST(frames_sheets_and_packs_become_named_animations),
        DROP_TEST(equal_frames_are_stored_once_and_the_bytes_never_change),
        DROP_TEST(a_large_page_is_not_read_again_for_each_small_one),
        DROP_TEST(each_animation_has_its_own_rate_and_pivot),
        DROP_TEST(a_tile_is_extruded_from_its_opposite_edge),
        DROP_TEST(a_sweep_gives_an_animation_for_each_of_its_runs),
        DROP_TEST(bad_input_is_refused_before_anything_is_written),
        DROP_TEST(no_input_and_no_file_of_the_users_is_lost),
        DROP_TEST(diff_guards_a_trimmed_sheet),
        DROP_TEST(diff_guards_a_pack),
        DROP_TEST(diff_counts_sheets_and_names_the_animation_that_changed),
        DROP_TEST(diff_guards_the_pivot_of_a_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
