/* What the host is given: settings, names, and notices as they are recorded. */
#include <string.h>

#include "animblend/greta/name.h"
#include "animblend/greta/notice.h"
#include "animblend/greta/settings.h"
#include "support/data.h"

static AbGretaSettings *read_settings(const char *text, GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(xmlDoc) document = ab_xml_parse(bytes, "a.xml", NULL);
    return ab_greta_settings_read(xmlDocGetRootElement(document), "/lab", error);
}

static void test_defaults(void) {
    g_autoptr(AbGretaSettings) settings = ab_greta_settings_read(NULL, "/lab", NULL);
    g_assert_cmpstr(settings->host, ==, "127.0.0.1");
    g_assert_cmpint(settings->stream_ports[AB_GRETA_FAP], ==, 9700);
    g_assert_cmpint(settings->stream_ports[AB_GRETA_BAP], ==, 9070);
    g_assert_cmpint(settings->stream_ports[AB_GRETA_AUDIO], ==, 9007);
    g_assert_cmpint(settings->command_port, ==, 9912);
    g_assert_cmpint(settings->fml_port, ==, AB_PORT_OFF);
    g_assert_cmpint(settings->timing.delay_us, ==, AB_DELAY_ADAPTS);
    g_assert_false(settings->pull || settings->has_attitude);
    g_assert_null(settings->fml_folders);
    g_autofree char *path = ab_greta_settings_remote_path(settings, "/spool", "a");
    g_assert_cmpstr(path, ==, "/spool/a.xml");
}

static void test_attributes(void) {
    g_autoptr(AbGretaSettings) settings = read_settings(
        "<greta mode='pull' audio='off' fml='9' delay='0.3' spool='out' remote-spool='C:\\out\\' "
        "dominance='0.5' liking='-1'><fml-folder path='../fml'/></greta>",
        NULL);
    g_assert_true(settings->pull && settings->has_attitude);
    g_assert_cmpint(settings->stream_ports[AB_GRETA_AUDIO], ==, AB_PORT_OFF);
    g_assert_cmpint(settings->fml_port, ==, 9);
    g_assert_cmpint(settings->timing.delay_us, ==, 300000);
    g_assert_cmpfloat(settings->liking, ==, -1);
    g_assert_cmpstr(settings->spool, ==, G_DIR_SEPARATOR_S "lab" G_DIR_SEPARATOR_S "out");
    g_assert_cmpstrv(settings->fml_folders, ((const char *[]){G_DIR_SEPARATOR_S "fml", NULL}));
    g_autofree char *path = ab_greta_settings_remote_path(settings, settings->spool, "a");
    g_assert_cmpstr(path, ==, "C:\\out\\a.xml");
}

static void test_refusals(void) {
    static const char *const CASES[][2] = {
        {"<greta bap='70000'/>", "a.xml:1: bap=\"70000\": expected a port"},
        {"<greta liking='1'/>", "both dominance and liking"},
        {"<greta remote-spool='C:/x'/>", "remote-spool needs spool"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(read_settings(CASES[i][0], &error));
        assert_error_says(error, CASES[i][1]);
    }
}

static void test_names(void) {
    g_autofree char *first = ab_greta_name_new();
    g_autofree char *second = ab_greta_name_new();
    g_autofree char *hush = ab_greta_hush_name_new();
    g_assert_cmpstr(first, !=, second);
    g_assert_false(ab_greta_name_is_hush(first));
    g_assert_true(ab_greta_name_is_hush(hush));
    static const char *const PATHS[][2] = {
        {"./in/a b.xml", "a b"}, {"C:\\fml\\a.bml", "a.bml"}, {"a.xml.xml", "a.xml"}};
    for (gsize i = 0; i < G_N_ELEMENTS(PATHS); i++) {
        g_autofree char *name = ab_greta_name_of_path(PATHS[i][0]);
        g_assert_cmpstr(name, ==, PATHS[i][1]);
    }
}

static void test_notices(void) {
    const char *recorded =
        "{\"greta\":\"submitted\",\"id\":\"a\",\"name\":\"b\",\"composition\":\"append\","
        "\"content\":\"face\",\"first_ms\":1,\"last_ms\":2,\"stopped\":true}";
    g_autoptr(JsonNode) node = json_from_string(recorded, NULL);
    AbGretaNotice notice = {0};
    g_assert_true(ab_greta_notice_read(json_node_get_object(node), &notice));
    g_assert_cmpint(notice.kind, ==, AB_NOTICE_SUBMITTED);
    g_assert_cmpint(notice.outline.content, ==, AB_CONTENT_FACE);

    g_autoptr(JsonBuilder) json = json_builder_new();
    ab_greta_notice_write(&notice, json_builder_begin_object(json));
    g_autoptr(JsonNode) written = json_builder_get_root(json_builder_end_object(json));
    g_autofree char *text = json_to_string(written, FALSE);
    g_assert_cmpstr(text, ==, recorded);

    static const char *const UNKNOWN[] = {"{}", "{\"greta\":\"later\"}", "{\"greta\":[]}",
                                          "{\"greta\":\"submitted\",\"name\":1}"};
    for (gsize i = 0; i < G_N_ELEMENTS(UNKNOWN); i++) {
        g_autoptr(JsonNode) other = json_from_string(UNKNOWN[i], NULL);
        g_assert_false(ab_greta_notice_read(json_node_get_object(other), &notice));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/settings/defaults", test_defaults);
    g_test_add_func("/settings/attributes", test_attributes);
    g_test_add_func("/settings/refusals", test_refusals);
    g_test_add_func("/settings/names", test_names);
    g_test_add_func("/settings/notices", test_notices);
    return g_test_run();
}
