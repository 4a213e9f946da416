/* The client library against a listener that the test works by hand, on the same thread: anything
 * that blocked would hang. */
#include <gio/gio.h>
#include <string.h>

#include "animblend/client.h"
#include "animblend/net/osc.h"
#include "animblend/wire/request.h"
#include "animblend/wire/writer.h"

#define PATIENCE_S 60

typedef struct {
    GSocket *listener;
    GSocket *peer;
    AbWireSplitter *splitter;
    AbClient *client;
} Fixture;

static void set_up(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
    g_autoptr(GSocketAddress) any = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    fixture->listener = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
    g_assert_true(g_socket_bind(fixture->listener, any, FALSE, NULL));
    g_assert_true(g_socket_listen(fixture->listener, NULL));
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(fixture->listener, NULL);
    g_autofree char *address = g_socket_connectable_to_string(G_SOCKET_CONNECTABLE(bound));
    fixture->client = ab_client_new(address);
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
    ab_client_free(fixture->client);
    g_clear_pointer(&fixture->splitter, ab_wire_splitter_free);
    g_clear_object(&fixture->peer);
    g_object_unref(fixture->listener);
}

/* Polls the client, as a game loop would, until the socket has something to read. */
static void poll_until_readable(Fixture *fixture, GSocket *socket) {
    gint64 deadline_us = g_get_monotonic_time() + PATIENCE_S * G_USEC_PER_SEC;
    while (!g_socket_condition_timed_wait(socket, G_IO_IN, 1000, NULL, NULL)) {
        g_assert_null(ab_client_poll(fixture->client, 0));
        g_assert_cmpint(g_get_monotonic_time(), <, deadline_us);
    }
}

static const AbClientMessage *expect(Fixture *fixture, AbClientMessageType type) {
    const AbClientMessage *message = ab_client_poll(fixture->client, PATIENCE_S * 1000);
    g_assert_nonnull(message);
    g_assert_cmpint(message->type, ==, type);
    return message;
}

static void accept_and_greet(Fixture *fixture) {
    poll_until_readable(fixture, fixture->listener);
    fixture->peer = g_socket_accept(fixture->listener, NULL, NULL);
    g_clear_pointer(&fixture->splitter, ab_wire_splitter_free);
    fixture->splitter = ab_wire_splitter_new(AB_WIRE_MAX_CLIENT_BYTES);
    g_autoptr(GByteArray) hello = g_byte_array_new();
    ab_wire_write_hello(hello, 60, 0);
    g_socket_send(fixture->peer, (char *)hello->data, hello->len, NULL, NULL);
    expect(fixture, AB_CLIENT_CONNECTED);
}

static AbWireMessage read_request(Fixture *fixture, AbWireType type) {
    AbWireMessage message;
    while (ab_wire_splitter_next(fixture->splitter, &message, NULL) && !message.body) {
        char bytes[65536];
        poll_until_readable(fixture, fixture->peer);
        gssize size = g_socket_receive(fixture->peer, bytes, sizeof bytes, NULL, NULL);
        g_assert_cmpint(size, >, 0);
        ab_wire_splitter_feed(fixture->splitter, bytes, size);
    }
    g_assert_cmpint(message.type, ==, type);
    return message;
}

static void test_commands(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
    g_assert_cmpuint(ab_client_send(fixture->client, "/early", ""), ==, 0);
    accept_and_greet(fixture);
    g_assert_cmpuint(ab_client_send(fixture->client, "/wrong", "d", 1.0), ==, 0);
    guint32 token = ab_client_send(fixture->client, "/abc", "sfi", "wave", 0.25, -3);

    AbWireMessage message = read_request(fixture, AB_WIRE_COMMAND);
    AbWireOsc osc;
    g_assert_true(ab_wire_read_osc(&message, &osc, NULL));
    g_assert_true(token != 0 && osc.token == token);
    g_autoptr(GBytes) expected = ab_osc_message("/abc", "sfi", "wave", 0.25, -3);
    g_assert_cmpmem(osc.packet, osc.size, g_bytes_get_data(expected, NULL),
                    g_bytes_get_size(expected));
}

static void test_unread_commands_are_bounded(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
    accept_and_greet(fixture);
    g_autofree char *packet = g_malloc0(AB_MAX_OSC_BYTES + 1);
    g_assert_cmpuint(ab_client_send_packet(fixture->client, packet, AB_MAX_OSC_BYTES + 1), ==, 0);
    int taken = 0;
    while (ab_client_send_packet(fixture->client, packet, AB_MAX_OSC_BYTES)) {
        g_assert_cmpint(++taken, <, 100);
    }
    g_assert_cmpint(taken, >=, 15);
    while (taken-- > 0) {
        g_assert_cmpuint(read_request(fixture, AB_WIRE_COMMAND).size, >, AB_MAX_OSC_BYTES);
    }
}

static void test_subscription_survives(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
    ab_client_subscribe(fixture->client, (const char *[]){"ann", NULL}, 30, AB_CLIENT_NO_AUDIO);
    for (int connection = 0; connection < 2; connection++) {
        accept_and_greet(fixture);
        AbWireMessage message = read_request(fixture, AB_WIRE_SUBSCRIBE);
        g_auto(AbWireSubscription) asked = {0};
        g_assert_true(ab_wire_read_subscribe(&message, &asked, NULL));
        g_assert_true(asked.rate == 30 && asked.flags == AB_WIRE_NO_AUDIO);
        g_assert_false(ab_wire_subscription_has(&asked, "bob"));
        g_clear_object(&fixture->peer);
        g_assert_nonnull(strstr(expect(fixture, AB_CLIENT_DISCONNECTED)->reason, "closed"));
    }
}

static void test_freed_while_connecting(Fixture *fixture, G_GNUC_UNUSED gconstpointer data) {
    g_assert_null(ab_client_poll(fixture->client, 0));
}

static void test_bad_address(void) {
    AbClient *client = ab_client_new("[::1");
    const AbClientMessage *message = ab_client_poll(client, -1);
    g_assert_cmpint(message->type, ==, AB_CLIENT_DISCONNECTED);
    g_assert_true(g_str_has_prefix(message->reason, "[::1: "));
    ab_client_free(client);
}

static void add(const char *path, void (*test)(Fixture *, gconstpointer)) {
    g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add("/client/commands", test_commands);
    add("/client/unread-commands-are-bounded", test_unread_commands_are_bounded);
    add("/client/subscription-survives-reconnecting", test_subscription_survives);
    add("/client/freed-while-connecting", test_freed_while_connecting);
    g_test_add_func("/client/bad-address", test_bad_address);
    return g_test_run();
}
