#include "animblend/net/access.h"

#include <gio/gnetworking.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/base/warning.h"
#include "animblend/platform/users.h"

#define DATAGRAM_BUFFER_BYTES (4 * AB_MIB)
#define TWIN_KEY "animblend-twin"
#define DEFAULT_PEER_TIMEOUT_SECONDS 90
#define MEMBERSHIP_LASTS_US G_TIME_SPAN_SECOND

typedef struct {
    gint64 user;
    gboolean is_member; /* of the daemon's group */
    gint64 checked_us;
} Membership;

struct AbAccess {
    GInetAddress *address;
    char *host;
    gboolean has_twins;
    _Atomic int peer_timeout;
    _Atomic guint revision;
    GMutex lock;      /* guards the rest */
    GPtrArray *peers; /* GInetAddressMask; never changed, only replaced */
    GArray *users;    /* gint64, likewise */
    GHashTable *memberships;
    guint64 refusals;
    AbWarningLimit warning;
};

/* --- Reading the configuration --- */

static gboolean read_peer(AbAccess *access, const xmlNode *allow, GError **error) {
    const char *peer = ab_xml_text(allow, "peer", NULL);
    GInetAddressMask *mask = peer ? g_inet_address_mask_new_from_string(peer, NULL) : NULL;
    if (mask) {
        g_ptr_array_add(access->peers, mask);
    }
    return mask || !peer ||
           ab_xml_fail(error, allow,
                       "peer \"%s\": expected an address such as 192.168.1.20 or a network such as "
                       "192.168.1.0/24",
                       peer);
}

static gboolean read_user(AbAccess *access, const xmlNode *allow, GError **error) {
    const char *name = ab_xml_text(allow, "user", NULL);
    gint64 user = name ? ab_user_find(name) : -1;
    if (user >= 0) {
        g_array_append_val(access->users, user);
    }
    return user >= 0 || !name ||
           ab_xml_fail(error, allow, "user \"%s\": this machine has no such user", name);
}

static gboolean read_allowed(AbAccess *access, const xmlNode *root, GError **error) {
    AB_XML_FOR_EACH (child, root) {
        if (ab_xml_is(child, "allow") &&
            !(read_peer(access, child, error) && read_user(access, child, error))) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean read_bind(AbAccess *access, const xmlNode *root, GError **error) {
    const char *bind = ab_xml_text(root, "bind", "localhost");
    access->has_twins = g_str_equal(bind, "localhost");
    access->address = g_inet_address_new_from_string(access->has_twins ? AB_LOOPBACK : bind);
    if (!access->address) {
        return ab_xml_fail(error, root, "bind \"%s\": expected an IP address", bind);
    }
    access->host = g_inet_address_to_string(access->address);
    if (!g_inet_address_get_is_loopback(access->address) && access->peers->len == 0) {
        return ab_xml_fail(error, root,
                           "bind \"%s\" opens every port to other machines: list the allowed "
                           "peers, as in <allow peer=\"192.168.1.20\"/>",
                           bind);
    }
    return TRUE;
}

AbAccess *ab_access_new(const xmlNode *root, GError **error) {
    g_autoptr(AbAccess) access = g_new0(AbAccess, 1);
    g_mutex_init(&access->lock);
    access->peers = g_ptr_array_new_with_free_func(g_object_unref);
    access->users = g_array_new(FALSE, FALSE, sizeof(gint64));
    access->memberships = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    access->peer_timeout = (int)ab_xml_number(root, "peer-timeout", DEFAULT_PEER_TIMEOUT_SECONDS);
    if (!read_allowed(access, root, error) || !read_bind(access, root, error)) {
        return NULL;
    }
    return g_steal_pointer(&access);
}

void ab_access_free(AbAccess *access) {
    g_clear_object(&access->address);
    g_free(access->host);
    g_ptr_array_unref(access->peers);
    g_array_unref(access->users);
    g_hash_table_unref(access->memberships);
    g_mutex_clear(&access->lock);
    g_free(access);
}

void ab_access_update(AbAccess *access, const AbAccess *source) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&access->lock);
    g_ptr_array_unref(access->peers);
    access->peers = g_ptr_array_ref(source->peers);
    g_array_unref(access->users);
    access->users = g_array_ref(source->users);
    access->peer_timeout = source->peer_timeout;
    access->revision++;
}

guint ab_access_revision(const AbAccess *access) {
    return access->revision;
}

const char *ab_access_host(const AbAccess *access) {
    return access->host;
}

int ab_access_peer_timeout(const AbAccess *access) {
    return access->peer_timeout;
}

/* --- Listening --- */

static GSocket *open_socket(GInetAddress *host, GSocketType type, int port, GError **error) {
    g_autoptr(GSocket) socket =
        g_socket_new(g_inet_address_get_family(host), type, G_SOCKET_PROTOCOL_DEFAULT, error);
    g_autoptr(GSocketAddress) address = g_inet_socket_address_new(host, port);
    gboolean is_stream = type == G_SOCKET_TYPE_STREAM;
    /* With reuse, a second daemon would share a UDP port without an error. */
    if (!socket || !g_socket_bind(socket, address, is_stream, error)) {
        return NULL;
    }
    g_socket_set_blocking(socket, FALSE);
    if (!is_stream) {
        g_socket_set_option(socket, SOL_SOCKET, SO_RCVBUF, DATAGRAM_BUFFER_BYTES, NULL);
        return g_steal_pointer(&socket);
    }
    g_socket_set_listen_backlog(socket, 2 * AB_MAX_CLIENTS);
    return g_socket_listen(socket, error) ? g_steal_pointer(&socket) : NULL;
}

GSocket *ab_access_listen(const AbAccess *access, GSocketType type, int port, const char *purpose,
                          GError **error) {
    g_autoptr(GError) cause = NULL;
    GSocket *socket = open_socket(access->address, type, port, &cause);
    const char *protocol = type == G_SOCKET_TYPE_STREAM ? "TCP" : "UDP";
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE)) {
        ab_error_set(error, AB_ERROR_IO,
                     "%s port %d (%s) is already in use on %s; is another animblend running?",
                     protocol, port, purpose, access->host);
    } else if (cause) {
        ab_error_set(error, AB_ERROR_IO, "%s port %d (%s): %s", protocol, port, purpose,
                     cause->message);
    }
    return socket;
}

GSocket *ab_socket_twin(GSocket *socket) {
    return g_object_get_data(G_OBJECT(socket), TWIN_KEY);
}

GSocket *ab_access_add_twin(const AbAccess *access, GSocket *socket) {
    GSocket *twin = ab_socket_twin(socket);
    if (twin || !access->has_twins || g_socket_get_family(socket) != G_SOCKET_FAMILY_IPV4) {
        return twin;
    }
    g_autoptr(GInetAddress) host = g_inet_address_new_loopback(G_SOCKET_FAMILY_IPV6);
    g_autoptr(GError) error = NULL;
    int port = ab_socket_port(socket);
    twin = open_socket(host, g_socket_get_socket_type(socket), port, &error);
    if (twin) {
        g_object_set_data_full(G_OBJECT(socket), TWIN_KEY, twin, g_object_unref);
    } else if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE)) {
        g_warning("another program has port %d on ::1, so call " AB_LOOPBACK ", not localhost",
                  port);
    }
    return twin;
}

/* --- Admitting --- */

static void count_refusal(AbAccess *access, const char *reason) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&access->lock);
    access->refusals++;
    ab_warn_limited(&access->warning, g_get_monotonic_time(), "%s", reason);
}

static gboolean is_listed_peer(AbAccess *access, GInetAddress *host) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&access->lock);
    for (guint i = 0; i < access->peers->len; i++) {
        if (g_inet_address_mask_matches(access->peers->pdata[i], host)) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean ab_access_admits(AbAccess *access, GSocketAddress *peer) {
    if (ab_address_is_local(peer)) {
        return TRUE;
    }
    g_autoptr(GInetAddress) host = ab_address_host(peer);
    if (g_inet_address_equal(host, access->address) || is_listed_peer(access, host)) {
        return TRUE;
    }
    g_autofree char *name = g_inet_address_to_string(host);
    g_autofree char *reason =
        g_strdup_printf("refused %s, which no <allow peer=\"...\"/> covers", name);
    count_refusal(access, reason);
    return FALSE;
}

static gboolean is_listed_user(AbAccess *access, gint64 user) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&access->lock);
    for (guint i = 0; i < access->users->len; i++) {
        if (g_array_index(access->users, gint64, i) == user) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Asks again if the last answer is older than `max_age_us`, so that usermod needs no restart. */
static gboolean is_member(AbAccess *access, gint64 user, gint64 max_age_us) {
    Membership membership = {user, FALSE, g_get_monotonic_time()};
    g_mutex_lock(&access->lock);
    const Membership *known = g_hash_table_lookup(access->memberships, &user);
    gboolean is_known = known && membership.checked_us - known->checked_us < max_age_us;
    membership.is_member = is_known && known->is_member;
    g_mutex_unlock(&access->lock);
    if (!is_known) {
        membership.is_member = ab_user_is_in_our_group(user);
        g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&access->lock);
        g_hash_table_add(access->memberships, g_memdup2(&membership, sizeof membership));
    }
    return membership.is_member;
}

static gboolean is_trusted(AbAccess *access, gint64 user, gint64 max_age_us) {
    return ab_user_is_us(user) || is_listed_user(access, user) ||
           is_member(access, user, max_age_us);
}

static char *word_refusal(gint64 user) {
    g_autofree char *name = ab_user_name(user);
    g_autofree char *group = ab_user_our_group_name();
    if (!name) {
        return g_strdup("refused a program of another user; run it and the daemon as one user, or "
                        "the daemon as an administrator and with <allow user=\"NAME\"/>");
    }
    g_autofree char *nor =
        group ? g_strdup_printf("neither in the daemon's group, %s, nor", group) : g_strdup("not");
    return g_strdup_printf(
        "refused the user %s, who is %s named in %s configuration by <allow user=\"%s\"/>", name,
        nor, group ? "its" : "the daemon's", name);
}

/* A peer on this machine goes by its user, whichever of the machine's addresses it has. */
static gboolean admits_peer(AbAccess *access, GSocket *socket, GSocketAddress *peer,
                            GError **error) {
    gint64 user = ab_address_find_owner(peer, socket);
    if (user < 0) {
        return ab_access_admits(access, peer);
    }
    if (is_trusted(access, user, MEMBERSHIP_LASTS_US)) {
        return TRUE;
    }
    g_autofree char *reason = word_refusal(user);
    count_refusal(access, reason);
    return ab_fail(error, AB_ERROR_INVALID, "%s", reason);
}

gboolean ab_access_admits_connection(AbAccess *access, GSocket *connection, GError **error) {
    g_autoptr(GSocketAddress) peer = g_socket_get_remote_address(connection, NULL);
    return peer && admits_peer(access, connection, peer, error);
}

gboolean ab_access_admits_datagram(AbAccess *access, GSocket *socket, GSocketAddress *peer,
                                   GError **error) {
    g_assert(g_socket_get_socket_type(socket) == G_SOCKET_TYPE_DATAGRAM);
    return admits_peer(access, socket, peer, error);
}

gboolean ab_access_admits_recipient(AbAccess *access, GSocket *socket, GSocketAddress *peer) {
    gint64 user = ab_address_find_owner(peer, socket);
    return user < 0 ? ab_access_admits(access, peer) : is_trusted(access, user, G_MAXINT64);
}

guint64 ab_access_refusals(AbAccess *access) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&access->lock);
    return access->refusals;
}
