/* The shapes of value that several tables share, and the pieces from which other types are made. */
#pragma once

#include "image/input/input_file.h"
#include "schema/json_schema.h"
#include "schema/reader.h"

extern const FieldType TYPE_NUMBER; /* double */
extern const FieldType
    TYPE_OPTIONAL_NUMBER;            /* double; what stands for "none" is out of range, and not written */
extern const FieldType TYPE_INTEGER; /* int */
extern const FieldType TYPE_LONG_INTEGER;     /* int64_t */
extern const FieldType TYPE_INTEGER_PAIR;     /* int[2] */
extern const FieldType TYPE_VECTOR;           /* Vector, with a number for each of the scene's axes */
extern const FieldType TYPE_VECTOR_2;         /* Vector, with two in any view */
extern const FieldType TYPE_VECTOR_3;         /* Vector, with three in any view */
extern const FieldType TYPE_PATH;             /* Path, through points with the scene's axes */
extern const FieldType TYPE_PATH_3;           /* Path, with three in any view */
extern const FieldType TYPE_PAIR;             /* double[2] */
extern const FieldType TYPE_PER_AXIS;         /* double[2]; one number stands for both */
extern const FieldType TYPE_RISING_PAIR;      /* double[2] */
extern const FieldType TYPE_RECT;             /* Rect */
extern const FieldType TYPE_OPTIONAL_RECT;    /* Rect; zero for none. One out of range is not written */
extern const FieldType TYPE_BOOLEAN;          /* bool */
extern const FieldType TYPE_TEXT;             /* const char * */
extern const FieldType TYPE_CHOICE;           /* an enum */
extern const FieldType TYPE_COLOR;            /* Color */
extern const FieldType TYPE_BACKGROUND_IMAGE; /* ImageFile, which may be an hdr_sky_crop */
extern const FieldType TYPE_IMAGE;            /* ImageFile */
extern const FieldType TYPE_NAME;             /* const char *, unique in the scene */
extern const FieldType TYPE_REFERENCE;        /* Reference, to an item of a list read earlier */
extern const FieldType TYPE_OBJECT;           /* the struct of field->table */
extern const FieldType TYPE_LIST;             /* LIST_OF that struct */

/* The row of a list item's name, which is the first in its table. */
#define NAME_ROW(Type) MEMBER(Type, name, TYPE_NAME), .help = "Its name in references, output and --set."
/* Computes the default name in a table that is `numbered`. */
void name_by_number(const FieldCursor *item);

/* The coordinates of a position. Every view has from MIN_AXES to MAX_AXES. */
enum { MIN_AXES = 2, MAX_AXES = 3 };
static inline int scene_axes(const Scene *scene) { return scene->camera.view == VIEW_SIDE ? 2 : 3; }
static inline const char *axes_form(int axes) { return axes == 2 ? "[x, y]" : "[x, y, z]"; }

bool number_read(const FieldCursor *cursor, Range range, double *number);
/* Checks that the cursor holds a list of `count`. `form` shows it, as "[x, y]". */
bool tuple_check(const FieldCursor *cursor, int count, const char *form);
/* `count` numbers in the field's range. */
bool numbers_read(const FieldCursor *cursor, int count, const char *form, double *numbers);
/* Each element of the list at the cursor, as a value of `type`, into `items` of `size` bytes each. */
bool elements_read(const FieldCursor *cursor, const FieldType *type, void *items, size_t size);
/* The list of `count` such items; NULL if there are none. */
cJSON *elements_write(const Scene *scene, const Field *field, const FieldType *type, const void *items,
                      int count, size_t size);
/* A reference to an item of `schema`, by the string at the cursor. */
bool reference_read(const FieldCursor *cursor, const ObjectSchema *schema, Reference *reference);
const char *cursor_copy_string(const FieldCursor *cursor);
/* Of the file that the cursor's string names, in bytes; below zero if there is none. */
double cursor_file_size(const FieldCursor *cursor);
/* Reads the file that the cursor's string names, and lists it in the scene's `files`. */
bool cursor_read_file(const FieldCursor *cursor, Text *contents);
/* The same for a picture or a map, which it also inspects. `file` points into `contents`. */
bool cursor_read_input(const FieldCursor *cursor, InputUse use, Text *contents, InputFile *file);
/* Marks a file that is listed already as simulated, unless the cursor is within a key of the look. */
void cursor_note_file_use(const FieldCursor *cursor);
/* False for NULL too. */
bool color_parse(const char *text, Color *color);
/* Refuses what color_parse has refused, as cursor_expected does, with a hint where it has one. */
bool color_error(const FieldCursor *cursor, const char *expectation);
/* Writes a `const char *` member, or a struct that starts with one, unless it is NULL. */
cJSON *string_write(const Scene *scene, const Field *field, const void *data);

/* The walkers behind TYPE_OBJECT and TYPE_LIST. */
bool object_read(const FieldCursor *cursor, const ObjectSchema *schema);
cJSON *object_write(const Scene *scene, const ObjectSchema *schema, const void *object);

/* The parameters of a FieldType's `write` and `schema`, few of which need them all. */
#define WRITE_PARAMETERS                                                                                     \
    const Scene *scene __attribute__((unused)), const Field *field __attribute__((unused)), const void *data
#define SCHEMA_PARAMETERS const Field *field __attribute__((unused))
