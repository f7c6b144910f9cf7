#include "image/input/input_format.h"

#include <stdbool.h>
#include <string.h>

#include "base/memory.h"
#include "base/os/path.h"
#include "image/exr/exr_read.h"
#include "image/raw/raw_read.h"

#define AT(offset, signature) offset, signature, sizeof(signature) - 1

static const struct {
    size_t offset;
    const char *signature;
    size_t length;
    InputKind kind;
} SIGNATURES[] = {
    {AT(0, "\x89PNG"), {INPUT_PNG, "a PNG file"}},
    {AT(0, "\xFF\xD8\xFF"), {INPUT_JPEG, "a JPEG file"}},
    {AT(8, "WEBP"), {INPUT_WEBP, "a WebP file"}},
    {AT(0, "II*\0"), {INPUT_TIFF, "a TIFF file"}},
    {AT(0, "MM\0*"), {INPUT_TIFF, "a TIFF file"}},
    {AT(0, "II+\0"), {INPUT_TIFF, "a TIFF file"}},
    {AT(0, "MM\0+"), {INPUT_TIFF, "a TIFF file"}},
    {AT(0, "\x93NUMPY"), {INPUT_NPY, "a NumPy file"}},
    {AT(0, EXR_SIGNATURE), {INPUT_EXR, "an OpenEXR file"}},
    {AT(0, "#?R"), {INPUT_RADIANCE, "a Radiance HDR file"}},
    {AT(0, "GIF8"), {INPUT_OTHER, "a GIF file"}},
    {AT(0, "BM"), {INPUT_OTHER, "a BMP file"}},
    {AT(0, "8BPS"), {INPUT_OTHER, "a Photoshop file"}},
    {AT(0, "gimp xcf"), {INPUT_OTHER, "a GIMP file"}},
    {AT(0, "DDS "), {INPUT_OTHER, "a DDS file"}},
    {AT(0, "\xABKTX"), {INPUT_OTHER, "a KTX file"}},
    {AT(0, "qoif"), {INPUT_OTHER, "a QOI file"}},
    {AT(4, "ftypavi"), {INPUT_OTHER, "an AVIF file"}},
    {AT(4, "ftyphei"), {INPUT_OTHER, "a HEIC file"}},
    {AT(4, "JXL "), {INPUT_OTHER, "a JPEG XL file"}},
    {AT(0, "\xFF\x0A"), {INPUT_OTHER, "a JPEG XL file"}},
    {AT(4, "jP  "), {INPUT_OTHER, "a JPEG 2000 file"}},
    {AT(0, "%PDF"), {INPUT_OTHER, "a PDF file"}},
    {AT(0, "<svg"), {INPUT_OTHER, "an SVG file"}},
    {AT(0, "<?xml"), {INPUT_OTHER, "an SVG or other XML file"}},
    {AT(0, "PK\x03\x04"), {INPUT_OTHER, "a ZIP archive, such as a Krita or .npz file"}},
    {AT(0, "version https://git-lfs"),
     {INPUT_OTHER, "a Git LFS pointer that \"git lfs pull\" has yet to replace"}},
    {AT(4, "\xE0\xA5"), {INPUT_OTHER, "an Aseprite file"}},
};

static InputKind kind_by_signature(const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < COUNT_OF(SIGNATURES); i++)
        if (count >= SIGNATURES[i].offset + SIGNATURES[i].length &&
            memcmp(bytes + SIGNATURES[i].offset, SIGNATURES[i].signature, SIGNATURES[i].length) == 0)
            return SIGNATURES[i].kind;
    return (InputKind){INPUT_OTHER, count ? NULL : "empty"};
}

InputKind input_kind(const char *name, const uint8_t *bytes, size_t count)
{
    InputKind kind = kind_by_signature(bytes, count);
    /* A raw file's first heights may spell a short signature by chance. */
    bool may_be_chance = raw_side(count) && (kind.format == INPUT_OTHER || kind.format == INPUT_JPEG ||
                                             kind.format == INPUT_RADIANCE);
    bool named_raw = path_has_extension(name, ".r16") || path_has_extension(name, ".raw");
    if (named_raw && (!kind.noun || may_be_chance)) return (InputKind){INPUT_RAW, "a raw file"};
    return kind;
}
