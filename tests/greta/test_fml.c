#include <string.h>

#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "animblend/base/xml.h"
#include "animblend/greta/fml.h"
#include "support/data.h"

#define SPEECH(text) "<speech id='s1'><tm id='tm1'/>" text "<tm id='tm2'/></speech>"
#define APML(bml, fml) "<fml-apml><bml>" bml "</bml>\n<fml>" fml "</fml></fml-apml>"
#define ACCENTED APML(SPEECH("D\u00e9j\u00e0 vu"), "")

static AbFml *read_bytes(const char *data, gsize size, GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    return ab_fml_read(bytes, "a.xml", error);
}

static AbFml *read_text(const char *text) {
    g_autoptr(GError) error = NULL;
    AbFml *fml = read_bytes(text, strlen(text), &error);
    g_assert_no_error(error);
    return fml;
}

/* The text of a document, read as strictly as GRETA reads it. */
static char *words_of_copy(const AbFml *fml) {
    const char *text = g_bytes_get_data(fml->text, NULL);
    g_assert_true(g_utf8_validate(text, -1, NULL));
    g_assert_true(g_str_has_prefix(text, "<?xml version=\"1.0\" encoding=\"UTF-8\""));
    g_assert_null(strstr(text, "<!DOCTYPE"));
    g_autoptr(xmlDoc) document = xmlReadDoc((const xmlChar *)text, NULL, NULL, XML_PARSE_NONET);
    g_assert_nonnull(document);
    xmlChar *content = xmlNodeGetContent(xmlDocGetRootElement(document));
    char *words = g_strdup((const char *)content);
    xmlFree(content);
    return words;
}

static void test_encodings(void) {
    static const struct {
        const char *prologue, *encoding;
    } CASES[] = {
        {"", "UTF-8"},
        {"\ufeff", "UTF-8"},
        {"\n\n  <?xml version='1.0'?>", "UTF-8"},
        {"<?xml version='1.0' encoding='ISO-8859-1'?>", "ISO-8859-1"},
        {"\ufeff<?xml version='1.0' encoding='ISO-8859-1'?>", "UTF-8"},
        {"\ufeff<?xml version='1.0' encoding='UTF-16'?>", "UTF-16LE"},
        {"\ufeff<?xml version='1.0' encoding='UTF-8'?>", "UTF-16BE"},
        {"<!DOCTYPE fml-apml SYSTEM 'missing.dtd' []>", "UTF-8"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text = g_strconcat(CASES[i].prologue, ACCENTED, NULL);
        gsize size = 0;
        g_autofree char *data = g_convert(text, -1, CASES[i].encoding, "UTF-8", NULL, &size, NULL);
        g_assert_true(ab_fml_is_document(data, size));
        g_autoptr(AbFml) fml = read_bytes(data, size, NULL);
        g_assert_nonnull(fml);
        g_autofree char *words = words_of_copy(fml);
        g_assert_cmpstr(words, ==, "D\u00e9j\u00e0 vu\n");
        g_assert_cmpuint(fml->warnings->len, ==, 0);
    }
    g_assert_false(ab_fml_is_document("a/<b>.xml", strlen("a/<b>.xml")));
    g_assert_false(ab_fml_is_document("", 0));
}

static void test_refusals(void) {
    static const char *const CASES[][2] = {
        {"", "a.xml:1: not an FML or BML document"},
        {"\n<secret/>", "a.xml:2: not an FML or BML document"},
        {"<!-- <bml> --><secret><a></secret>", "a.xml:1: not an FML or BML document"},
        {"<!-- <a> -->\n<bml>\n<head></bml>", "a.xml:3: Opening and ending tag mismatch"},
        {"<!DOCTYPE bml [<!ENTITY e SYSTEM 'other.xml'>]><bml>&e;</bml>", "not expanded"},
        {"<bml>\n<!-- d\xe9j -->Enchant\u00e9</bml>", "a.xml:2: the byte 0xE9 is not UTF-8"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(read_bytes(CASES[i][0], strlen(CASES[i][0]), &error));
        assert_error_says(error, CASES[i][1]);
        g_assert_null(strstr(error->message, "secret"));
    }
    g_autofree char *large = g_strnfill(AB_MAX_FML_BYTES + 1, ' ');
    g_autoptr(GError) error = NULL;
    g_assert_null(read_bytes(large, AB_MAX_FML_BYTES + 1, &error));
    assert_error_says(error, "limit of 1 MiB");
}

static void test_warnings(void) {
    static const char *const CASES[][2] = {
        {APML(SPEECH("a"), "<beat/>"), "a.xml:2: <beat> has no id"},
        {APML(SPEECH("a"), "<performative id='p'/>"), "a.xml:2: <performative> has no type"},
        {APML(SPEECH("a"), "<beat id='b' end='s1:tm3+0.5'/>"), "no time marker s1:tm3"},
        {APML(SPEECH("a"), "<beat id='b' start='s2:tm1'/>"), "no time marker s2:tm1"},
        {APML(SPEECH("a"), "<beat id='b' start='0,5'/>"), "expected seconds"},
        {APML(SPEECH("<boundary id='b' start='s1:x'/>"), ""), "no time marker s1:x"},
        {APML(SPEECH("a") "<head id='h'/>", ""), "a.xml:1: GRETA ignores <head> inside"},
        {APML("", ""), "nothing here that GRETA will play"},
        {"<bml composition='Replace'><head id='h'/></bml>", "unknown composition \"Replace\""},
        {"<bml><head id='h'/><lips/></bml>", "<lips> is not a behaviour"},
        {"<bml><head id='h'/>\n<gaze id='h'/></bml>", "a.xml:2: duplicate id \"h\": line 1 has"},
        {APML(SPEECH("<tm id='tm1'/>a"), ""), "duplicate id \"tm1\""},
        {APML(SPEECH("a"), "<beat id='b'/><ideationalunit id='u' main='c'/>"),
         "main=\"c\", which names nothing"},
        {"<bml><pointing id='p' target='cup'/></bml>", "does not play <pointing>"},
        {APML(SPEECH("a"), "<world id='w' target='cup'/>"), "<world> can make GRETA"},
        {"<bml><head/></bml>", "<head> has no id"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(AbFml) fml = read_text(CASES[i][0]);
        g_test_message("%s", CASES[i][0]);
        g_assert_cmpuint(fml->warnings->len, ==, 1);
        g_assert_nonnull(strstr(fml->warnings->pdata[0], CASES[i][1]));
    }
    g_autoptr(AbFml) sound =
        read_text(APML(SPEECH("a"), "<beat id='b' start='s1:tm1 - 0.2' end='s1:end'/><deictic "
                                    "id='c' target='cup' end='b:end+1'/><fml/>"
                                    "<ideationalunit id='u' main='b'/>"));
    g_assert_cmpuint(sound->warnings->len, ==, 0);
}

static void test_outlines(void) {
    static const struct {
        const char *text;
        AbFmlKind kind;
        AbFmlOutline outline;
    } CASES[] = {
        {ACCENTED, AB_FML_APML, {AB_COMPOSITION_BLEND, AB_CONTENT_SPEECH, .first_ms = 0, 0}},
        {APML("<head id='h'/>", ""),
         AB_FML_APML,
         {AB_COMPOSITION_BLEND, AB_CONTENT_NOTHING, .first_ms = 0, 0}},
        {APML("", "<emotion id='a' start='2.5'/><emotion id='b' start='0.5' end='500'/>"),
         AB_FML_APML,
         {AB_COMPOSITION_BLEND, AB_CONTENT_FACE, .first_ms = 500, 2500}},
        {"<bml xmlns='urn:bml' composition='append'><face id='f'/><head id='h'/></bml>",
         AB_FML_BML,
         {AB_COMPOSITION_APPEND, AB_CONTENT_MOTION, .first_ms = 0, 0}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(AbFml) fml = read_text(CASES[i].text);
        g_assert_cmpint(fml->kind, ==, CASES[i].kind);
        gsize compared = offsetof(AbFmlOutline, only_speaks);
        g_assert_cmpmem(&fml->outline, compared, &CASES[i].outline, compared);
    }
    g_autoptr(AbFml) hush = read_text(ab_fml_hush());
    g_assert_cmpint(hush->outline.composition, ==, AB_COMPOSITION_REPLACE);
    g_assert_cmpuint(hush->warnings->len, ==, 0);
}

static void test_from_text(void) {
    const char *said = "1 < 2 & \"\u65e5\u672c\" ]]> </speech>";
    g_autofree char *document = ab_fml_from_text(said, "fr\"", AB_COMPOSITION_BLEND, NULL);
    g_autoptr(AbFml) fml = read_text(document);
    g_autofree char *words = words_of_copy(fml);
    g_assert_cmpstr(g_strstrip(words), ==, said);
    g_assert_cmpint(fml->outline.content, ==, AB_CONTENT_SPEECH);
    g_assert_cmpuint(fml->warnings->len, ==, 0);
    g_assert_cmpstr(fml->words, ==, said);
    g_assert_true(fml->outline.only_speaks);

    g_autoptr(AbFml) marked = read_text(
        "<bml><speech id='s'>\n Look<tm id='a'/>there,\t now <description>no</description></speech>"
        "<gazeShift id='g'/></bml>");
    g_assert_cmpstr(marked->words, ==, "Look there, now");
    g_assert_true(marked->outline.shifts && !marked->outline.only_speaks);

    static const char *const REFUSED[][2] = {
        {" ", "empty"}, {"a\x01", "U+0001"}, {"\xe9", "UTF-8"}};
    for (gsize i = 0; i < G_N_ELEMENTS(REFUSED); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(ab_fml_from_text(REFUSED[i][0], NULL, AB_COMPOSITION_BLEND, &error));
        assert_error_says(error, REFUSED[i][1]);
    }
}

static void check_real_file(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = ab_file_load(path, AB_MAX_FML_BYTES, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(AbFml) fml = ab_fml_read(bytes, name, &error);
    if (strcmp(name, "B0.xml") == 0) {
        assert_error_says(error, "B0.xml:39: Attribute id redefined");
    } else if (strcmp(name, "test_bml_gaze_attributes.xml") == 0) {
        assert_error_says(error, ".xml:30: Opening and ending tag mismatch");
    } else if (strcmp(name, "step1_4.xml") == 0) {
        assert_error_says(error, "step1_4.xml:11: declares ISO-8859-1 but holds UTF-8");
    } else {
        g_assert_no_error(error);
        g_autofree char *words = words_of_copy(fml);
        g_assert_null(strstr(words, "\u00c3")); /* UTF-8 taken for Latin-1 */
        g_assert_true(!g_str_has_prefix(name, "1-Welcome_FR") || strstr(words, "\u00e9"));
    }
}

static void test_real_files(void) {
    g_autofree char *folder = test_data_path("fml");
    if (!folder) {
        return;
    }
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    int count = 0;
    for (const char *name = NULL; (name = g_dir_read_name(files));) {
        if (!g_str_has_suffix(name, ".dtd")) {
            check_real_file(folder, name);
            count++;
        }
    }
    g_assert_cmpint(count, >=, 31);

    g_autofree char *stray = test_data_path("cases/20-one-stray-byte.xml");
    g_autoptr(GBytes) bytes = ab_file_load(stray, AB_MAX_FML_BYTES, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(ab_fml_read(bytes, "20.xml", &error));
    assert_error_says(error, "20.xml:1: the byte 0xE9 is not UTF-8");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fml/encodings", test_encodings);
    g_test_add_func("/fml/refusals", test_refusals);
    g_test_add_func("/fml/warnings", test_warnings);
    g_test_add_func("/fml/outlines", test_outlines);
    g_test_add_func("/fml/from-text", test_from_text);
    g_test_add_func("/fml/real-files", test_real_files);
    return g_test_run();
}
