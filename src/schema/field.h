/* Each scene key is declared once, as a Field in the ObjectSchema of its object. Walkers over the tables
 * read, override, write and document a scene, so a new key is a row, and a new shape of value is a FieldType.
 */
#pragma once

#include <stddef.h>

#include "base/json/json.h"
#include "scene/limits.h"
#include "scene/scene.h"

typedef struct Field Field;
typedef struct FieldCursor FieldCursor;
typedef struct ObjectSchema ObjectSchema;

/* Every LIST_OF has this layout. */
typedef LIST_OF(char) AnyList;

/* How one shape of value is read, written and described. */
typedef struct {
    const char *label; /* for the reference page */
    /* Fills cursor->data from cursor->node, or reports why not and returns false. */
    bool (*read)(const FieldCursor *cursor);
    /* NULL leaves the key out. */
    cJSON *(*write)(const Scene *scene, const Field *field, const void *data);
    cJSON *(*schema)(const Field *field);
} FieldType;

/* In the side view, the default of a key whose unit has a length in it is declared in pixels. */
typedef enum {
    UNIT_NONE,
    UNIT_PIXELS,
    UNIT_SECONDS,
    UNIT_PER_SECOND,
    UNIT_PER_TICK,
    UNIT_DEGREES,
    UNIT_PER_SECOND_SQUARED,
    UNIT_METRES,
    UNIT_METRES_PER_SECOND,
    UNIT_SQUARE_METRES_PER_SECOND,
    UNIT_CUBIC_METRES_PER_SECOND,
    UNIT_AREA_PER_SECOND, /* these two have no default in pixels */
    UNIT_VOLUME_PER_SECOND_SQUARED,
    UNIT_LENGTH,
    UNIT_SPEED,
    UNIT_ACCELERATION,
} Unit;

const char *unit_name(Unit unit);
static inline bool unit_has_length(Unit unit) { return unit >= UNIT_LENGTH; }

typedef struct {
    double low, high;
    bool above; /* `low` itself is refused */
} Range;

/* clang-format off */
#define ANY_COORDINATE {-MAX_LENGTH, MAX_LENGTH, false}
#define ANY_EXTENT {0, MAX_LENGTH, false}
#define ANY_SIZE {MIN_LENGTH, MAX_LENGTH, false}
#define ANY_TIME {-MAX_SECONDS, MAX_SECONDS, false}
#define ANY_MASS {0, MAX_MASS, false}
#define FROM(low, high) {low, high, false}
#define ABOVE(low, high) {low, high, true}
/* clang-format on */

/* Which of a member's numbers are coordinates in the world, and so move with the scene's origin. */
typedef enum {
    POSITION_NONE,
    POSITION_X,
    POSITION_Y,
    POSITION_Z,
    POSITION_XY,        /* the first two of a rect, a circle or a point with no z */
    POSITION_VECTOR,    /* a Vector */
    POSITION_PATH,      /* each point of a Path */
    POSITION_POLYGON,   /* each corner of a Polygon */
    POSITION_Z_MAP,     /* a Map of z */
    POSITION_MAP_VALUE, /* a value of a map, which is a z in a POSITION_Z_MAP */
    POSITION_MAP_RANGE, /* two of those */
} PositionKind;

/* When a row applies. Both a Condition and a default may look only at keys that come earlier in the tables.
 */
typedef struct {
    bool (*holds)(const Scene *scene, const void *object);
    const char *phrase; /* follows "applies only to" */
} Condition;

/* The parameters of `holds`, which seldom needs both. */
#define CONDITION_PARAMETERS                                                                                 \
    const Scene *scene __attribute__((unused)), const void *object __attribute__((unused))

extern const Condition SIDE_VIEW, VIEWS_3D;

/* Rows may share a key if their conditions exclude each other: that is how a key's type, member or
 * default comes to depend on the model or view. A key with no default stays zero. */
struct Field {
    const char *key;
    const FieldType *type;
    size_t offset;
    const char *help;
    Unit unit;
    Range range; /* of each number */
    PositionKind position;
    const Condition *only;      /* NULL if the row always applies */
    const char *const *choices; /* in the order of the enum; NULL last */
    const ObjectSchema *table;  /* of an object, of a list's items, or of what a reference names */

    bool annotation; /* it cannot affect the output, so it is no part of a job's identity */
    bool look;       /* the simulation reads neither it nor any key within it */
    bool required;
    const char *default_json;                   /* the default, as JSON */
    const char *default_json_3d;                /* what 3D views have instead, if it differs */
    const char *(*choose)(const void *object);  /* or a function that picks such a constant */
    void (*compute)(const FieldCursor *object); /* or one that sets the member */
    const char *default_help;                   /* words for a default that is not `default_json` */
};

/* The start of a row: its key is the member's name. */
#define MEMBER(Type, member, its_type) .key = #member, .type = &(its_type), .offset = offsetof(Type, member)

enum { MAX_FIELDS = 96 };

struct ObjectSchema {
    const char *noun;
    size_t size;
    const Field *fields; /* in the order of reading and writing */
    size_t count;
    void (*check)(const FieldCursor *object); /* rules that span keys */
    double pixels_per_metre;                  /* if not 0, 3D views divide the default lengths by it */
    bool numbered;                            /* unnamed items are called by the noun and their index */
    bool exclusive;                           /* holds exactly one of its keys that have no condition */
};

#define SCHEMA_OF(Type, rows) .size = sizeof(Type), .fields = (rows), .count = COUNT_OF(rows)

static inline bool field_applies(const Field *field, const Scene *scene, const void *object)
{
    return !field->only || field->only->holds(scene, object);
}

/* A word that is not a key, and the key that is meant by it wherever that exists. */
typedef struct {
    const char *word, *key; /* NULL ends a list */
} Synonym;

/* The first row with that key, or NULL. */
const Field *schema_find_field(const ObjectSchema *schema, const char *key);
/* "from 0 to 1" */
void range_describe(Range range, Text *text);
/* "\"a\", \"b\" or \"c\"" */
void choices_describe(const char *const *choices, Text *text);
