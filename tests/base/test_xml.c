#include <string.h>

#include "animblend/base/xml.h"
#include "support/data.h"

#define DECLARED(encoding) "<?xml version='1.0' encoding='" encoding "'?>"

static xmlDoc *parse(const char *text, gssize size, GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, size < 0 ? strlen(text) : (gsize)size);
    return ab_xml_parse(bytes, "my file.xml", error);
}

static void assert_reads_accent(const char *text, gssize size) {
    g_autoptr(GError) error = NULL;
    g_autoptr(xmlDoc) document = parse(text, size, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(ab_xml_text(xmlDocGetRootElement(document), "v", NULL), ==, "é&");
}

static void test_encodings(void) {
    assert_reads_accent("<a v='é&amp;'/>", -1);
    assert_reads_accent("\xef\xbb\xbf<?xml version='1.0' encoding='ISO-8859-1'?><a v='é&#38;'/>",
                        -1);
    assert_reads_accent("\n" DECLARED("iso-8859-1") "<a v='\xe9&amp;'/>", -1);
    assert_reads_accent(DECLARED("macintosh") "<a v='\x8e&amp;'/>", -1);
    assert_reads_accent("\r\n \n<?xml version='1.0'?><!DOCTYPE a SYSTEM 'no.dtd'><a v='é&amp;'/>",
                        -1);
    static const char *const WIDE[] = {"UTF-16LE", "UTF-16BE"};
    for (guint i = 0; i < G_N_ELEMENTS(WIDE); i++) {
        gsize size = 0;
        g_autofree char *text = g_convert("\ufeff" DECLARED("UTF-8") "<a v='é&amp;'/>", -1, WIDE[i],
                                          "UTF-8", NULL, &size, NULL);
        assert_reads_accent(text, (gssize)size);
    }
}

static void assert_refused(const char *text, const char *message) {
    g_autoptr(GError) error = NULL;
    g_assert_null(parse(text, -1, &error));
    assert_error_says(error, message);
}

static void test_windows_quotes_in_latin_1(void) {
    g_autoptr(xmlDoc) document = parse(DECLARED("ISO-8859-1") "<a v='l\x92\x9cil'/>", -1, NULL);
    g_assert_cmpstr(ab_xml_text(xmlDocGetRootElement(document), "v", NULL), ==, "l’œil");
}

static void test_nothing_is_guessed(void) {
    static const char *const CASES[][2] = {
        {DECLARED("UTF-8") "\n<a><!-- d\xe9j -->Enchanté</a>", ":2: the byte 0xE9 is not UTF-8"},
        {"<a>\n\n\xcf\xf0\xe8\xe2\xe5\xf2</a>", ":3: the byte 0xCF is not UTF-8"},
        {"<a/>\n<!-- \xe9 -->", "or declare its encoding"},
        {"\xef\xbb\xbf" DECLARED("ISO-8859-1") "\n<a>\xe9</a>", ":2: the byte 0xE9 is not UTF-8"},
        {DECLARED("ISO-8859-1") "\n<a>\né</a>", ":3: declares ISO-8859-1 but holds UTF-8"},
        {DECLARED("ISO-8859-1") "<a>\xe9\né</a>", ":2: declares ISO-8859-1 but holds UTF-8"},
        {DECLARED("ISO-8859-1") "<a>こんにちは</a>", ":1: declares ISO-8859-1 but holds UTF-8"},
        {DECLARED("windows-1251") "<a>Привет</a>", "ambiguous"},
        {DECLARED("US-ASCII") "\n<a>\xe9</a>", ":2: the byte 0xE9 is not US-ASCII"},
        {DECLARED("windows-1252") "<a/>\n\x81", ":2: the byte 0x81 is not windows-1252"},
        {DECLARED("UTF-16") "<a/>", ":1: declares UTF-16 but has no byte order mark"},
        {DECLARED("klingon") "<a/>", ":1: declares the unknown encoding klingon"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        assert_refused(CASES[i][0], CASES[i][1]);
    }
}

static GBytes *repeated(const char *start, const char *piece, int count) {
    GString *text = g_string_new(start);
    for (int i = 0; i < count; i++) {
        g_string_append(text, piece);
    }
    return g_string_free_to_bytes(text);
}

/* Neither document ends, which a parser that read on would say instead. */
static void test_parsing_stops_at_the_first_fault(void) {
    g_autoptr(GBytes) invalid = repeated("<animblend>\n", "<a><b/></a>\n", 100);
    g_autoptr(GError) error = NULL;
    g_assert_null(ab_xml_parse_valid(invalid, "a.xml", "animblend.xsd", &error));
    assert_error_says(error, "a.xml:2: Element 'a': This element is not expected");

    g_autoptr(GBytes) crowded = repeated("<animblend rate='30'>", "<a/>", 40000);
    g_clear_error(&error);
    g_assert_null(ab_xml_parse(crowded, "a.xml", &error));
    assert_error_says(error, "a.xml:1: an element is past the limit of 32768 children");

    g_autoptr(xmlDoc) start = ab_xml_parse_root(crowded, "a.xml", NULL);
    g_assert_cmpstr(ab_xml_text(xmlDocGetRootElement(start), "rate", NULL), ==, "30");
    g_assert_null(xmlDocGetRootElement(start)->children);
}

static void test_valid_document_keeps_comments(void) {
    g_autoptr(GBytes) bytes = repeated("<animblend><!--mine--></animblend>", "", 0);
    g_autoptr(xmlDoc) document = ab_xml_parse_valid(bytes, "a.xml", "animblend.xsd", NULL);
    g_assert_cmpstr((const char *)xmlDocGetRootElement(document)->children->content, ==, "mine");
}

static void test_errors_name_the_line(void) {
    assert_refused("\n\n<?xml version='1.0'?>\n<a>\n<b></a>\n\n\n", "my file.xml:5: ");
    assert_refused("", "my file.xml:1: ");
    assert_refused("<!DOCTYPE a SYSTEM 'no.dtd'>\n<a>&eacute;</a>", "my file.xml:2: Entity");
}

static void test_entities_are_refused(void) {
    assert_refused("<!DOCTYPE a [<!ENTITY e 'text'>]><a>&e;</a>", "entity \"e\"");
    assert_refused("<!DOCTYPE a [<!ENTITY e SYSTEM 'other.txt'>]><a>&e;</a>", "entity \"e\"");
}

static void test_crowded_tag_is_refused(void) {
    g_autoptr(GString) text = g_string_new("\n<a");
    for (int i = 0; i < 1000; i++) {
        g_string_append_printf(text, " a%d='>'", i);
    }
    assert_refused(g_string_append(text, "/>")->str, "my file.xml:2: an element is past the limit");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/xml/encodings", test_encodings);
    g_test_add_func("/xml/windows-quotes-in-latin-1", test_windows_quotes_in_latin_1);
    g_test_add_func("/xml/nothing-is-guessed", test_nothing_is_guessed);
    g_test_add_func("/xml/parsing-stops-at-the-first-fault", test_parsing_stops_at_the_first_fault);
    g_test_add_func("/xml/valid-document-keeps-comments", test_valid_document_keeps_comments);
    g_test_add_func("/xml/errors-name-the-line", test_errors_name_the_line);
    g_test_add_func("/xml/entities-are-refused", test_entities_are_refused);
    g_test_add_func("/xml/crowded-tag-is-refused", test_crowded_tag_is_refused);
    return g_test_run();
}
