#include <string.h>

#include "animblend/base/xml.h"
#include "support/data.h"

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
    assert_reads_accent("<?xml version='1.0' encoding='UTF-16'?><a v='é&amp;'/>", -1);
    assert_reads_accent("<?xml version='1.0' encoding='UTF-8'?><a v='\xe9&amp;'/>", -1);
    assert_reads_accent("\r\n \n<?xml version='1.0'?><!DOCTYPE a SYSTEM 'no.dtd'><a v='é&amp;'/>",
                        -1);
    static const char *const WIDE[] = {"UTF-16", "UTF-16LE", "UTF-16BE"};
    for (guint i = 0; i < G_N_ELEMENTS(WIDE); i++) {
        gsize size = 0;
        g_autofree char *text =
            g_convert("<a v='é&amp;'/>", -1, WIDE[i], "UTF-8", NULL, &size, NULL);
        assert_reads_accent(text, (gssize)size);
    }
}

static void assert_refused(const char *text, const char *message) {
    g_autoptr(GError) error = NULL;
    g_assert_null(parse(text, -1, &error));
    assert_error_says(error, message);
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
    g_test_add_func("/xml/errors-name-the-line", test_errors_name_the_line);
    g_test_add_func("/xml/entities-are-refused", test_entities_are_refused);
    g_test_add_func("/xml/crowded-tag-is-refused", test_crowded_tag_is_refused);
    return g_test_run();
}
