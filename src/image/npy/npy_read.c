#include "image/npy/npy_read.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "image/image.h"
#include "image/refusal.h"
#include "image/stored_number.h"

static const char SIGNATURE[] = "\x93NUMPY";

enum { SIGNATURE_BYTES = sizeof SIGNATURE - 1, NEWEST_VERSION = 3, HEADER_BYTES_LIMIT = 1 << 16 };
enum { VALUE_LIMIT = IMAGE_SIDE_LIMIT * IMAGE_SIDE_LIMIT };

typedef struct {
    char type; /* 'f', 'i', 'u' or 'b' */
    size_t value_bytes;
    bool big_endian, column_major;
    int columns, rows;
} Layout;

static bool has_signature(const void *bytes, size_t count)
{
    return count >= SIGNATURE_BYTES && memcmp(bytes, SIGNATURE, SIGNATURE_BYTES) == 0;
}

static const char *skip_spaces(const char *text) { return text + strspn(text, " \t\r\n"); }

static bool is_quote(char c) { return c == '\'' || c == '"'; }

/* The header is a Python dictionary. Returns the text from the key's value on, or "". */
static const char *header_value(const char *header, const char *key)
{
    const char *found = strstr(header, key);
    if (!found || !is_quote(found[strlen(key)])) return "";
    found = skip_spaces(found + strlen(key) + 1);
    return *found == ':' ? skip_spaces(found + 1) : "";
}

static bool parse_type(const char *value, Layout *layout, Text *problem)
{
    static const char *const TYPES[] = {"f2", "f4", "f8", "i1", "i2", "i4",
                                        "i8", "u1", "u2", "u4", "u8", "b1"};
    if (*value == '[') return REFUSE(problem, "holds records, not plain numbers; save one of their fields");
    if (!is_quote(*value)) return REFUSE_DAMAGED(problem, "NumPy", "its header gives no type");
    const char *name = value + 1, *type = name + (*name && strchr("<>|=", *name));
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        if (strncmp(type, TYPES[i], 2) != 0 || !is_quote(type[2])) continue;
        layout->type = type[0];
        layout->value_bytes = (size_t)(type[1] - '0');
        layout->big_endian = *name == '>';
        return true;
    }
    return REFUSE(problem, "holds values of type '%.*s'; save floats or integers, as with astype('float32')",
                  (int)strspn(name, "<>|=0123456789bcfimuMOSUV"), name);
}

/* An array of more than two axes drops those of length 1, as numpy.squeeze does, which moves no value. The
 * last go first, so that an image of shape (rows, 1, 1) stays a column. */
static int squeeze(double *lengths, int axes)
{
    for (int axis = axes - 1; axis >= 0 && axes > 2; axis--) {
        if (lengths[axis] != 1) continue;
        axes--;
        memmove(lengths + axis, lengths + axis + 1, (size_t)(axes - axis) * sizeof *lengths);
    }
    return axes;
}

static bool parse_shape(const char *value, Layout *layout, Text *problem)
{
    enum { MAX_AXES = 64 }; /* NumPy's own limit */
    if (*value != '(') return REFUSE_DAMAGED(problem, "NumPy", "its header gives no shape");
    double lengths[MAX_AXES];
    int axes = 0;
    for (value = skip_spaces(value + 1); axes < MAX_AXES && *value >= '0' && *value <= '9'; axes++) {
        char *end = NULL;
        lengths[axes] = (double)strtoull(value, &end, 10);
        value = skip_spaces(end + (*end == 'L')); /* Python 2 marked long integers */
        if (*value == ',') value = skip_spaces(value + 1);
    }
    if (*value != ')') return REFUSE_DAMAGED(problem, "NumPy", "its shape is not a list of lengths");
    int kept = squeeze(lengths, axes);
    if (kept < 1 || kept > 2)
        return REFUSE(problem, "has %d axes; save an array of shape (rows, columns)", axes);
    double rows = kept == 2 ? lengths[0] : 1, columns = lengths[kept - 1];
    if (rows * columns == 0) return REFUSE(problem, "is empty; save an array of shape (rows, columns)");
    if (rows * columns > (double)VALUE_LIMIT)
        return REFUSE(problem, "holds %.0f values, more than the limit of %d; save a smaller array",
                      rows * columns, VALUE_LIMIT);
    layout->rows = (int)rows;
    layout->columns = (int)columns;
    return true;
}

static bool parse_header(const char *header, Layout *layout, Text *problem)
{
    const char *order = header_value(header, "fortran_order");
    layout->column_major = strncmp(order, "True", strlen("True")) == 0;
    if (!layout->column_major && strncmp(order, "False", strlen("False")) != 0)
        return REFUSE_DAMAGED(problem, "NumPy", "its header gives no axis order");
    return parse_type(header_value(header, "descr"), layout, problem) &&
           parse_shape(header_value(header, "shape"), layout, problem);
}

/* `start` is where the values begin. */
static bool read_layout(const uint8_t *bytes, size_t count, Layout *layout, size_t *start, Text *problem)
{
    enum { LENGTH_AT = SIGNATURE_BYTES + 2 };
    if (!has_signature(bytes, count)) return REFUSE(problem, "is not a NumPy file; save it with numpy.save");
    if (count < LENGTH_AT + 4) return REFUSE_DAMAGED(problem, "NumPy", "it is cut short");
    int version = bytes[SIGNATURE_BYTES];
    if (version < 1 || version > NEWEST_VERSION)
        return REFUSE(problem, "has NumPy format version %d; save it as version 1 to %d", version,
                      NEWEST_VERSION);
    size_t length_bytes = version == 1 ? 2 : 4, header_at = LENGTH_AT + length_bytes;
    size_t length = (size_t)stored_bits(bytes + LENGTH_AT, length_bytes, false);
    if (length > count - header_at) return REFUSE_DAMAGED(problem, "NumPy", "it is cut short");
    if (length > HEADER_BYTES_LIMIT) return REFUSE_DAMAGED(problem, "NumPy", "its header is too long");
    char *header = string_format("%.*s", (int)length, (const char *)bytes + header_at);
    bool parsed = parse_header(header, layout, problem);
    free(header);
    *start = header_at + length;
    return parsed;
}

static double read_value(const uint8_t *bytes, const Layout *layout)
{
    uint64_t bits = stored_bits(bytes, layout->value_bytes, layout->big_endian);
    if (layout->type == 'b') return bits != 0;
    if (layout->type == 'u') return (double)bits;
    if (layout->type == 'i') {
        uint64_t sign = (uint64_t)1 << (8 * layout->value_bytes - 1);
        return (double)(int64_t)((bits ^ sign) - sign);
    }
    return stored_float(bits, layout->value_bytes);
}

static void read_values(const uint8_t *bytes, const Layout *layout, float *values)
{
    size_t columns = (size_t)layout->columns, rows = (size_t)layout->rows;
    for (size_t y = 0; y < rows; y++) {
        for (size_t x = 0; x < columns; x++) {
            size_t index = layout->column_major ? x * rows + y : y * columns + x;
            *values++ = narrow_to_float(read_value(bytes + index * layout->value_bytes, layout));
        }
    }
}

bool npy_decode(const void *bytes, size_t count, ValueGrid *grid, Text *problem)
{
    *grid = (ValueGrid){0};
    Layout layout = {0};
    size_t start = 0;
    if (!read_layout(bytes, count, &layout, &start, problem)) return false;
    ValueGrid decoded = {layout.columns, layout.rows, NULL};
    if (count - start < value_grid_count(decoded) * layout.value_bytes)
        return REFUSE_DAMAGED(problem, "NumPy", "it is cut short");
    decoded.values = memory_allocate(value_grid_count(decoded), sizeof(float));
    read_values((const uint8_t *)bytes + start, &layout, decoded.values);
    *grid = decoded;
    return true;
}
