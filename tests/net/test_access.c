/* Who may use the ports. The addresses here are only compared; nothing is sent to them. */
#include "animblend/net/access.h"
#include "stream/web_guard.h"
#include "support/data.h"

static xmlDoc *parse(const char *text) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return ab_xml_parse(bytes, "lab.xml", NULL);
}

static AbAccess *read_access(const char *text, GError **error) {
    g_autoptr(xmlDoc) document = parse(text);
    return ab_access_new(xmlDocGetRootElement(document), error);
}

static gboolean admits(AbAccess *access, const char *host) {
    g_autoptr(GSocketAddress) peer = g_inet_socket_address_new_from_string(host, 1);
    return ab_access_admits(access, peer);
}

static void assert_refused(const char *text, const char *reason) {
    g_autoptr(GError) error = NULL;
    g_assert_null(read_access(text, &error));
    assert_error_says(error, reason);
}

static void test_bad_settings_are_located(void) {
    assert_refused("<a bind='0.0.0.0'/>", "lab.xml:1: bind \"0.0.0.0\" opens every port");
    assert_refused("<a bind='::'><allow host='x'/></a>", "list the allowed peers");
    assert_refused("<a bind='lab'/>", "expected an IP address");
    assert_refused("<a>\n<allow peer='192.0.2.0/33'/></a>", "lab.xml:2: peer");
}

static void test_only_listed_peers_are_admitted(void) {
    g_autoptr(AbAccess) access = read_access(
        "<a bind='::'><allow peer='192.0.2.0/25'/><allow peer='2001:db8::1'/></a>", NULL);
    g_assert_true(admits(access, "127.0.0.1") && admits(access, "::1"));
    g_assert_true(admits(access, "192.0.2.127") && admits(access, "::ffff:192.0.2.5"));
    g_assert_true(admits(access, "2001:db8::1"));
    g_test_expect_message(G_LOG_DOMAIN, G_LOG_LEVEL_WARNING, "refused 192.0.2.128*");
    g_assert_false(admits(access, "192.0.2.128") || admits(access, "2001:db8::2"));
    g_test_assert_expected_messages();

    g_autoptr(AbAccess) reloaded = read_access("<a><allow peer='192.0.2.128'/></a>", NULL);
    ab_access_update(access, reloaded);
    g_assert_true(admits(access, "192.0.2.128"));
    g_assert_false(admits(access, "192.0.2.5"));
    g_assert_cmpuint(ab_access_refusals(access), ==, 3);
}

static void test_a_port_in_use_is_named(gconstpointer type) {
    g_autoptr(AbAccess) access = ab_access_new(NULL, NULL);
    g_autoptr(GSocket) first = ab_access_listen(access, GPOINTER_TO_INT(type), 0, "first", NULL);
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(first, NULL);
    g_assert_true(ab_address_is_local(bound));
    int port = ab_socket_port(first);
    g_autoptr(GError) error = NULL;
    g_assert_null(ab_access_listen(access, GPOINTER_TO_INT(type), port, "second", &error));
    g_autofree char *expected = g_strdup_printf("port %d (second) is already in use", port);
    assert_error_says(error, expected);
}

static void test_hosts_and_origins(void) {
    static const struct {
        const char *host, *origin;
        gboolean passes;
    } CASES[] = {
        {"127.0.0.1:9402", NULL, TRUE},
        {"[::1]:9402", "http://[::1]:9402", TRUE},
        {"LocalHost:8000", "http://localhost:8000", TRUE},
        {"127.0.0.1:9402", "http://localhost:9402", TRUE},
        {"lab.example", "https://lab.example", TRUE},
        {"localhost:9402", "https://study.example", TRUE},
        {NULL, NULL, TRUE},
        {"other.example:9402", NULL, FALSE},
        {"other.example:9402", "http://other.example:9402", FALSE},
        {"localhost.other.example", NULL, FALSE},
        {"other.example@localhost", NULL, FALSE},
        {"localhost:9402", "http://localhost:3000", FALSE},
        {"localhost:9402", "http://192.0.2.1:9402", FALSE},
        {"localhost:9402", "https://study.example.other.example", FALSE},
        {"localhost:9402", "null", FALSE},
        {"localhost:9402", "", FALSE},
        {NULL, "http://localhost:9402", FALSE},
    };
    g_autoptr(xmlDoc) document =
        parse("<a><allow host='lab.example'/><allow origin='https://study.example'/></a>");
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_test_message("case %zu", i);
        gboolean passes = ab_web_guard_check(xmlDocGetRootElement(document), CASES[i].host,
                                             CASES[i].origin, NULL);
        g_assert_cmpint(passes, ==, CASES[i].passes);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/access/bad-settings", test_bad_settings_are_located);
    g_test_add_func("/access/peers", test_only_listed_peers_are_admitted);
    g_test_add_data_func("/access/in-use/tcp", GINT_TO_POINTER(G_SOCKET_TYPE_STREAM),
                         test_a_port_in_use_is_named);
    g_test_add_data_func("/access/in-use/udp", GINT_TO_POINTER(G_SOCKET_TYPE_DATAGRAM),
                         test_a_port_in_use_is_named);
    g_test_add_func("/access/hosts-and-origins", test_hosts_and_origins);
    return g_test_run();
}
