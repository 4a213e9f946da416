#include "animblend/platform/sockets.h"

#include <gio/gnetworking.h>
#include <string.h>

#include "platform/windows/win32.h"

#include <iphlpapi.h>

#define FIRST_TABLE_BYTES 16384

/* One socket of the machine's tables, which have a struct for each protocol and family. */
typedef struct {
    const void *host;
    DWORD port;
    const void *remote_host; /* NULL for UDP */
    DWORD remote_port;
    DWORD process_id;
} Row;

static Row row_at(const void *table, DWORD index, gboolean is_tcp, int family) {
    if (is_tcp && family == AF_INET) {
        const MIB_TCPROW_OWNER_PID *row = ((const MIB_TCPTABLE_OWNER_PID *)table)->table + index;
        return (Row){&row->dwLocalAddr, row->dwLocalPort, &row->dwRemoteAddr, row->dwRemotePort,
                     row->dwOwningPid};
    }
    if (is_tcp) {
        const MIB_TCP6ROW_OWNER_PID *row = ((const MIB_TCP6TABLE_OWNER_PID *)table)->table + index;
        return (Row){row->ucLocalAddr, row->dwLocalPort, row->ucRemoteAddr, row->dwRemotePort,
                     row->dwOwningPid};
    }
    if (family == AF_INET) {
        const MIB_UDPROW_OWNER_PID *row = ((const MIB_UDPTABLE_OWNER_PID *)table)->table + index;
        return (Row){&row->dwLocalAddr, row->dwLocalPort, .process_id = row->dwOwningPid};
    }
    const MIB_UDP6ROW_OWNER_PID *row = ((const MIB_UDP6TABLE_OWNER_PID *)table)->table + index;
    return (Row){row->ucLocalAddr, row->dwLocalPort, .process_id = row->dwOwningPid};
}

/* Each kind of table begins with its number of rows. NULL if Windows does not give it. */
static DWORD *read_table(gboolean is_tcp, int family) {
    for (DWORD size = FIRST_TABLE_BYTES;;) {
        g_autofree DWORD *table = g_malloc(size);
        DWORD status =
            is_tcp ? GetExtendedTcpTable(table, &size, FALSE, family,
                                         TCP_TABLE_OWNER_PID_CONNECTIONS, 0)
                   : GetExtendedUdpTable(table, &size, FALSE, family, UDP_TABLE_OWNER_PID, 0);
        if (status != ERROR_INSUFFICIENT_BUFFER) {
            return status == NO_ERROR ? g_steal_pointer(&table) : NULL;
        }
    }
}

static gboolean is_at(const void *host, DWORD port, GInetSocketAddress *address) {
    static const guint8 ANY[sizeof(IN6_ADDR)];
    GInetAddress *wanted = g_inet_socket_address_get_address(address);
    gsize size = g_inet_address_get_native_size(wanted);
    return g_ntohs((guint16)port) == g_inet_socket_address_get_port(address) &&
           (memcmp(host, g_inet_address_to_bytes(wanted), size) == 0 ||
            memcmp(host, ANY, size) == 0);
}

gint64 ab_socket_find_owner(GSocketType type, GInetSocketAddress *own, GInetSocketAddress *peer) {
    gboolean is_tcp = type == G_SOCKET_TYPE_STREAM;
    int family = g_socket_address_get_family(G_SOCKET_ADDRESS(peer));
    g_autofree DWORD *table = read_table(is_tcp, family);
    for (DWORD i = 0; table && i < *table; i++) {
        Row row = row_at(table, i, is_tcp, family);
        /* A socket that has been closed is listed under process 0. */
        if (row.process_id != 0 && is_at(row.host, row.port, peer) &&
            (!is_tcp || is_at(row.remote_host, row.remote_port, own))) {
            return ab_win32_user_of_process(row.process_id);
        }
    }
    return AB_OWNER_UNKNOWN;
}

guint ab_socket_count_drops(G_GNUC_UNUSED GSocket *socket) {
    return 0;
}

void ab_socket_limit_unsent(GSocket *socket, int bytes) {
    g_socket_set_option(socket, SOL_SOCKET, SO_SNDBUF, bytes, NULL);
}
