#include "import/fbx_scan.h"

#include <string.h>

#define TICKS_PER_SECOND 46186158000.0
#define PERCENT 100
#define HIDING_LETTER 'X' /* in place of its first, it makes a record's name unknown to assimp */

#define SHAPE_CLASS "BlendShapeChannel"
#define BINARY_SHAPE "\0\1SubDeformer"
#define BINARY_TAKE "\0\1AnimStack"

/* Takes a string literal, which may hold zeros. */
#define IS_AT(scanner, literal) is_at(scanner, literal, sizeof(literal) - 1)

enum {
    LONGEST_NAME = 255,
    LONGEST_LINE = 512,
    STRINGS_BEFORE_TIME = 4 /* a property's name, its two types and its flags */
};

typedef struct {
    const char *start, *at, *end;
    const char *copied; /* what is before this is in `widened` */
    AbFbxScan found;
} Scanner;

static gsize left_at(const Scanner *scanner, const char *at) {
    return (gsize)(scanner->end - at);
}

static gboolean is_at(const Scanner *scanner, const char *bytes, gsize size) {
    return *scanner->at == *bytes && left_at(scanner, scanner->at) >= size &&
           memcmp(scanner->at, bytes, size) == 0;
}

static guint32 read_length(const char *at) {
    guint32 length = 0;
    memcpy(&length, at, sizeof length);
    return GUINT32_FROM_LE(length);
}

/* A name ends here. Its length is in the four bytes before it, and counts `tail` bytes more. */
static char *read_binary_name(const Scanner *scanner, gsize tail) {
    gsize room = (gsize)(scanner->at - scanner->start);
    for (gsize length = 0; length <= LONGEST_NAME && length + sizeof(guint32) <= room; length++) {
        if (read_length(scanner->at - length - sizeof(guint32)) == length + tail) {
            return g_strndup(scanner->at - length, length);
        }
    }
    return g_strdup("");
}

static char *read_line(const Scanner *scanner) {
    char *line = g_strndup(scanner->at, MIN(left_at(scanner, scanner->at), LONGEST_LINE));
    line[strcspn(line, "\r\n")] = '\0';
    return line;
}

/* From "CLASS::NAME", in quotes. */
static char *read_text_name(const char *line) {
    const char *name = strstr(line, "::") + 2;
    return g_strndup(name, strcspn(name, "\""));
}

/* Takes the name. Maya puts the deformer's name and a dot in front. */
static void add_shape(Scanner *scanner, char *name) {
    const char *dot = strchr(name, '.');
    AbFbxShape shape = {g_strdup(dot ? dot + 1 : name), 0};
    g_array_append_val(scanner->found.shapes, shape);
    g_free(name);
}

static void weigh_shape(const Scanner *scanner, double percent) {
    GArray *shapes = scanner->found.shapes;
    if (shapes->len > 0) {
        g_array_index(shapes, AbFbxShape, shapes->len - 1).weight = (float)(percent / PERCENT);
    }
}

static void add_take(Scanner *scanner, char *name) {
    AbFbxTake take = {.name = name};
    g_array_append_val(scanner->found.takes, take);
}

static void add_layer(Scanner *scanner, const char *name) {
    guint place = scanner->found.widened->len + (guint)(name - scanner->copied);
    g_array_append_val(scanner->found.layers, place);
}

/* Notes one end of the latest take, and returns the time to put in its place. One that comes before
 * any take is the default for all. */
static gint64 widen(const Scanner *scanner, gboolean is_start, gint64 ticks) {
    GArray *takes = scanner->found.takes;
    if (takes->len > 0) {
        AbFbxTake *take = &g_array_index(takes, AbFbxTake, takes->len - 1);
        *(is_start ? &take->start : &take->stop) = (double)ticks / TICKS_PER_SECOND;
    }
    return (gint64)((is_start ? AB_FBX_EARLIEST : AB_FBX_LATEST) * TICKS_PER_SECOND);
}

static void replace(Scanner *scanner, const char *old, gsize old_size, const void *with,
                    gsize size) {
    g_byte_array_append(scanner->found.widened, (const guint8 *)scanner->copied,
                        (guint)(old - scanner->copied));
    g_byte_array_append(scanner->found.widened, with, size);
    scanner->copied = old + old_size;
    scanner->at = scanner->copied - 1;
}

/* assimp makes no use of them, but drops a whole curve if one has its top bit set. */
static void hide_key_flags(Scanner *scanner, const char *name) {
    replace(scanner, name, 1, &(char){HIDING_LETTER}, 1);
}

static void widen_binary(Scanner *scanner, gboolean is_start) {
    const gsize head = 1 + sizeof(guint32);
    const char *at = scanner->at;
    for (int i = 0; i < STRINGS_BEFORE_TIME; i++) {
        if (left_at(scanner, at) < head || *at != 'S' ||
            read_length(at + 1) > left_at(scanner, at + head)) {
            return;
        }
        at += head + read_length(at + 1);
    }
    gint64 ticks = 0;
    if (left_at(scanner, at) > sizeof ticks && *at == 'L') {
        memcpy(&ticks, at + 1, sizeof ticks);
        ticks = widen(scanner, is_start, GINT64_FROM_LE(ticks));
        replace(scanner, at + 1, sizeof ticks, &(gint64){GINT64_TO_LE(ticks)}, sizeof ticks);
    }
}

static void widen_text(Scanner *scanner, gboolean is_start) {
    g_autofree char *line = read_line(scanner);
    const char *comma = strrchr(line, ',');
    if (comma && strstr(line, "\"KTime\"")) {
        char *end = NULL;
        gint64 ticks = g_ascii_strtoll(comma + 1, &end, 10);
        g_autofree char *wide =
            g_strdup_printf("%" G_GINT64_FORMAT, widen(scanner, is_start, ticks));
        replace(scanner, scanner->at + (comma + 1 - line), (gsize)(end - comma - 1), wide,
                strlen(wide));
    }
}

static void scan_binary(Scanner *scanner) {
    static const char WEIGHT[] = "\15DeformPercentD";
    double percent = 0;
    if (IS_AT(scanner, BINARY_SHAPE "S\21\0\0\0" SHAPE_CLASS)) {
        add_shape(scanner, read_binary_name(scanner, sizeof BINARY_SHAPE - 1));
    } else if (IS_AT(scanner, WEIGHT) &&
               left_at(scanner, scanner->at) >= strlen(WEIGHT) + sizeof percent) {
        memcpy(&percent, scanner->at + strlen(WEIGHT), sizeof percent);
        weigh_shape(scanner, percent);
    } else if (IS_AT(scanner, BINARY_TAKE)) {
        add_take(scanner, read_binary_name(scanner, sizeof BINARY_TAKE - 1));
    } else if (IS_AT(scanner, "\14KeyAttrFlagsi")) {
        hide_key_flags(scanner, scanner->at + 1);
    } else if (IS_AT(scanner, "\16AnimationLayerL")) {
        add_layer(scanner, scanner->at + 1);
    } else if (IS_AT(scanner, "S\12\0\0\0LocalStart")) {
        widen_binary(scanner, TRUE);
    } else if (IS_AT(scanner, "S\11\0\0\0LocalStop")) {
        widen_binary(scanner, FALSE);
    }
}

static void scan_text(Scanner *scanner) {
    static const char WEIGHT[] = "DeformPercent:";
    g_autofree char *line = NULL;
    if (IS_AT(scanner, "\"SubDeformer::")) {
        if (strstr(line = read_line(scanner), "\"" SHAPE_CLASS "\"")) {
            add_shape(scanner, read_text_name(line));
        }
    } else if (IS_AT(scanner, WEIGHT)) {
        weigh_shape(scanner, g_ascii_strtod((line = read_line(scanner)) + strlen(WEIGHT), NULL));
    } else if (IS_AT(scanner, "\"AnimStack::")) {
        add_take(scanner, read_text_name(line = read_line(scanner)));
    } else if (IS_AT(scanner, "KeyAttrFlags:")) {
        hide_key_flags(scanner, scanner->at);
    } else if (IS_AT(scanner, "AnimationLayer: ")) {
        add_layer(scanner, scanner->at);
    } else if (IS_AT(scanner, "\"LocalStart\"")) {
        widen_text(scanner, TRUE);
    } else if (IS_AT(scanner, "\"LocalStop\"")) {
        widen_text(scanner, FALSE);
    }
}

/* Both kinds of item start with their name. */
static void clear_named(gpointer item) {
    g_free(*(char **)item);
}

AbFbxScan ab_fbx_scan(const char *data, gsize size) {
    Scanner scanner = {data,
                       data,
                       data + size,
                       data,
                       {g_byte_array_sized_new(size), g_array_new(FALSE, FALSE, sizeof(AbFbxTake)),
                        g_array_new(FALSE, FALSE, sizeof(AbFbxShape)),
                        g_array_new(FALSE, FALSE, sizeof(guint))}};
    g_array_set_clear_func(scanner.found.takes, clear_named);
    g_array_set_clear_func(scanner.found.shapes, clear_named);
    gboolean is_binary = size > 0 && IS_AT(&scanner, "Kaydara");
    for (; scanner.at < scanner.end; scanner.at++) {
        if (is_binary) {
            scan_binary(&scanner);
        } else {
            scan_text(&scanner);
        }
    }
    g_byte_array_append(scanner.found.widened, (const guint8 *)scanner.copied,
                        left_at(&scanner, scanner.copied));
    return scanner.found;
}

gboolean ab_fbx_hide_layers(AbFbxScan *scan) {
    gboolean can = scan->takes->len == 1 && scan->layers->len > 1;
    for (guint i = 1; can && i < scan->layers->len; i++) {
        scan->widened->data[g_array_index(scan->layers, guint, i)] = HIDING_LETTER;
    }
    return can;
}

void ab_fbx_scan_clear(AbFbxScan *scan) {
    g_array_unref(scan->layers);
    g_byte_array_unref(scan->widened);
    g_array_unref(scan->takes);
    g_array_unref(scan->shapes);
}
