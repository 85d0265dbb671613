/* The table of the kinds of file, and the one place where a file's kind is recognised. */
#include "acc/art/import/kinds.h"

#include "acc/art/import/animation.h"
#include "acc/pack/pack.h"
#include "base/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define EXPORT "export it as PNG"
#define EXPORT_FRAMES "export it as PNG, or if it is animated as GIF"
#define EXPORT_AT_SIZE "export it as PNG, at the size that you need"
#define CONVERT "convert it to PNG"

enum { ZIP_FIRST_NAME = 30 };

static bool is_tiff(const uint8_t *start, size_t size) {
    return size >= 4 && (memcmp(start, "II*", 3) == 0 || memcmp(start, "MM\0*", 4) == 0);
}

static bool is_svg(const uint8_t *start, size_t size) {
    char text[FILE_START_SIZE];
    snprintf(text, sizeof text, "%.*s", (int)MIN(size, sizeof text), (const char *)start);
    return *text == '<' && strstr(text, "<svg") && !strstr(text, "<html");
}

/* A file is of the first kind whose signature it has, so the short signatures come last. For a
 * rebuild to notice a new file in a folder, base/inputs.c must know its extension too. */
static const FileKind kinds[] = {
    {"a PNG", ".png .apng ", "\x89PNG", .measure = measure_png, .decode = decode_png,
     .open = open_apng, .is_still = is_still_png, .in_folders = true},
    {"a JPEG", ".jpg .jpeg .jfif ", "\xff\xd8\xff", .measure = measure_jpeg, .decode = decode_jpeg},
    {"a GIF", ".gif ", "GIF8", .open = open_gif},
    {"a WebP image", ".webp ", "WEBP", 8, .open = open_webp, .is_still = is_still_webp},
    {"a QOI image", ".qoi ", "qoif", .measure = measure_qoi, .decode = decode_qoi},
    {"an Aseprite file", ".aseprite .ase ", "\xe0\xa5", 4, .open = open_aseprite},
    {"an Aseprite export or an atlas", ".json ", .import = import_json, .source = SOURCE_ANIMATION},
    {"an atlas or a BMFont file", ".xml .fnt ", .import = import_elements,
     .source = SOURCE_ANIMATION},
    {"a libGDX atlas", ".atlas ", .import = import_libgdx, .source = SOURCE_ANIMATION},
    {"a font", ".ttf .otf .ttc .otc .otb .woff .woff2 .bdf .pcf .fon ", .import = import_truetype,
     .source = SOURCE_TRUETYPE},

    {"a Git LFS pointer", .signature = "version https://git-lfs", .advice = "run 'git lfs pull'"},
    {"a Photoshop file", ".psd .psb ", "8BPS", .advice = EXPORT},
    {"a GIMP file", ".xcf ", "gimp xcf", .advice = EXPORT},
    {"a Krita file", ".kra .krz ", "mimetypeapplication/x-krita", ZIP_FIRST_NAME, .advice = EXPORT},
    {"an OpenRaster file", ".ora ", "mimetypeimage/openraster", ZIP_FIRST_NAME, .advice = EXPORT},
    {"a Clip Studio file", ".clip ", "CSFCHUNK", .advice = EXPORT},
    {"a Paint.NET file", ".pdn ", "PDN3", .advice = EXPORT},
    {"an Affinity file", ".af .afphoto .afdesign ", .advice = EXPORT},
    {"a Procreate file", ".procreate ", .advice = EXPORT},
    {"a Pixelorama project", ".pxo ", .advice = EXPORT_FRAMES},
    {"a Piskel project", ".piskel ", "{\"modelVersion\"", .advice = EXPORT_FRAMES},
    {"a Pyxel Edit project", ".pyxel ", .advice = EXPORT_FRAMES},
    {"a GraphicsGale file", ".gal ", "Gale", .advice = EXPORT_FRAMES},
    {"a Blender file", ".blend ", "BLENDER", .advice = "render it to PNG files"},
    {"an Adobe palette", .signature = "ASEF", .advice = "it holds colours, and no picture"},
    {"a PDF or Illustrator file", ".pdf .ai ", "%PDF", .advice = EXPORT_AT_SIZE},
    {"a video", ".mp4 .m4v .mov .webm .mkv .avi ", .advice = "save its frames as PNG files"},
    {"an AVIF or HEIF image", ".avif .heic .heif ", "ftyp", 4, .advice = CONVERT},
    {"a JPEG XL image", ".jxl ", "JXL ", 4, .advice = CONVERT},
    {"a JPEG 2000 image", ".jp2 .j2k ", "jP  ", 4, .advice = CONVERT},
    {"an OpenEXR image", ".exr ", "v/1\x01", .advice = CONVERT},
    {"a DDS texture", ".dds ", "DDS ", .advice = CONVERT},
    {"a KTX texture", ".ktx .ktx2 ", "\xabKTX", .advice = CONVERT},
    {"a Windows icon", ".ico .cur ", .advice = CONVERT},
    {"a PCX image", ".pcx ", .advice = CONVERT},
    {"a Netpbm image", ".pbm .pgm .ppm .pam ", .advice = CONVERT},
    {"a TIFF", ".tif .tiff ", .recognize = is_tiff, .advice = CONVERT},
    {"an SVG drawing", ".svg .svgz ", .recognize = is_svg, .advice = EXPORT_AT_SIZE},
    {"a ZIP archive", ".zip ", "PK\x03\x04", .advice = "unpack it"},
    {"a BMP", ".bmp ", .recognize = is_bmp, .measure = measure_bmp, .decode = decode_bmp},
    {"a TGA image", ".tga ", .recognize = is_tga, .measure = measure_tga, .decode = decode_tga},
    {"HTML or XML", .signature = "<", .advice = "if it was downloaded, get the image itself"},
};

static const FileKind *const png_kind = &kinds[0];

const FileKind *file_kind_by_name(const char *path) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].extensions && path_has_extension(path, kinds[i].extensions))
            return &kinds[i];
    return NULL;
}

bool is_image_kind(const FileKind *kind) {
    return kind && (kind->decode || kind->open);
}

static const FileKind *kind_by_content(const uint8_t *bytes, size_t size) {
    for (const FileKind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        size_t length = kind->signature ? strlen(kind->signature) : 0;
        if (kind->recognize
                ? kind->recognize(bytes, size)
                : length && size >= kind->signature_offset + length &&
                      memcmp(bytes + kind->signature_offset, kind->signature, length) == 0)
            return kind;
    }
    return NULL;
}

AnimationReader *animation_reader_for(const uint8_t *start, size_t size) {
    const FileKind *kind = kind_by_content(start, size);
    return kind && !(kind->is_still && kind->is_still(start, size)) ? kind->open : NULL;
}

static bool refuse_kind(const FileKind *kind, ImageProblem *problem) {
    return image_refuse(problem, "this is %s, not an image that acc reads%s%s", kind->noun,
                        kind->advice ? "; " : "", kind->advice ? kind->advice : "");
}

static bool read_only_frame(AnimationReader *open, const void *bytes, size_t size,
                            bool wants_pixels, acc_image *image, ImageProblem *problem) {
    Animation animation = {.bytes = bytes, .size = size};
    bool fine = open(&animation, problem) && animation_check_one_frame(&animation, problem);
    if (fine && wants_pixels)
        fine = animation_paint(&animation, 0, image, problem);
    else if (fine)
        *image = animation.sheets.items[0];
    animation_free(&animation);
    return fine;
}

/* Bytes of no known kind go to the PNG reader, which tells an empty or cut file from the rest. */
static bool read_image(const void *bytes, size_t size, bool wants_pixels, acc_image *image,
                       ImageProblem *problem) {
    const FileKind *kind = kind_by_content(bytes, size);
    kind = kind ? kind : png_kind;
    *image = (acc_image){0};
    if (kind->decode && !animation_reader_for(bytes, size))
        return (wants_pixels ? kind->decode : kind->measure)(bytes, size, image, problem);
    return kind->open ? read_only_frame(kind->open, bytes, size, wants_pixels, image, problem)
                      : refuse_kind(kind, problem);
}

bool image_measure(const void *bytes, size_t size, acc_image *image, ImageProblem *problem) {
    return read_image(bytes, size, false, image, problem);
}

bool image_decode(const void *bytes, size_t size, acc_image *image, ImageProblem *problem) {
    return read_image(bytes, size, true, image, problem);
}

bool png_only_measure(const void *bytes, size_t size, acc_image *image, ImageProblem *problem) {
    const FileKind *kind = kind_by_content(bytes, size);
    if (!kind || kind == png_kind)
        return measure_png(bytes, size, image, problem);
    *image = (acc_image){0};
    return is_image_kind(kind) ? image_refuse(problem,
                                              "this is %s, not a PNG; convert it, or list it in "
                                              "sprites.txt to have it packed",
                                              kind->noun)
                               : refuse_kind(kind, problem);
}

/* Many programs keep their projects in ZIP archives, and videos begin as AVIF images do. So among
 * the kinds that acc does not read, a name is believed before a signature that others share. */
void image_explain(const char *path, const void *bytes, size_t size, ImageProblem *problem) {
    const FileKind *found = kind_by_content(bytes, size), *named = file_kind_by_name(path);
    if (size == 0 || is_image_kind(found) || named == png_kind)
        return;
    if (named && named->advice && (!found || found->extensions))
        refuse_kind(named, problem);
    else if (!found && is_image_kind(named))
        image_refuse(problem, "this is not %s, nor any other image that acc reads", named->noun);
    else if (!found)
        image_refuse(problem, "this is not an image that acc reads: a PNG, JPEG, WebP, GIF, BMP, "
                              "TGA, QOI or Aseprite file");
}

/* What a viewer that cannot animate shows of a sound APNG. */
static bool decode_default_image(const void *bytes, size_t size, acc_image *image) {
    if (animation_reader_for(bytes, size) != open_apng)
        return false;
    Animation animation = {.bytes = bytes, .size = size};
    ImageProblem problem;
    bool fine = open_apng(&animation, &problem) && !animation.is_still &&
                decode_png(bytes, size, image, &problem);
    animation_free(&animation);
    return fine;
}

char *image_load(const PackImage *file, acc_image *image, const char **warning) {
    const char *path = file->path;
    size_t size = 0;
    void *bytes = acc_file_read(path, ACC_PNG_MAX_FILE, &size);
    if (!bytes)
        return text_format("%s", strerror(errno));
    ImageProblem problem;
    bool decoded = image_decode(bytes, size, image, &problem);
    if (!decoded && file->may_be_apng && decode_default_image(bytes, size, image)) {
        decoded = true;
        *warning = "only the first picture of this animation is packed; to get all its frames, "
                   "give it the extension .apng and name it on the command line";
    }
    if (!decoded)
        image_explain(path, bytes, size, &problem);
    free(bytes);
    return decoded ? NULL : text_format("%s", problem.text);
}
