#include "animblend/platform/sockets.h"

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>

#define LOOPBACK_INTERFACE 1
#define ANSWER_BYTES 1024

/* The kernel has answered by the time that send() returns. FALSE if it has no such service. */
static gboolean ask_kernel(const void *request, gsize size, void *answer, gsize room) {
    static int diagnostics = -1;
    static GMutex lock;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    if (diagnostics < 0) {
        diagnostics = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
    }
    return diagnostics >= 0 && send(diagnostics, request, size, 0) >= 0 &&
           recv(diagnostics, answer, room, MSG_DONTWAIT) > 0;
}

static void put_address(GInetSocketAddress *address, void *host, __be16 *port) {
    GInetAddress *inet = g_inet_socket_address_get_address(address);
    memcpy(host, g_inet_address_to_bytes(inet), g_inet_address_get_native_size(inet));
    *port = g_htons(g_inet_socket_address_get_port(address));
}

static struct inet_diag_req_v2 describe_socket(GSocketType type, GInetSocketAddress *own,
                                               GInetSocketAddress *peer) {
    gboolean is_tcp = type == G_SOCKET_TYPE_STREAM;
    struct inet_diag_req_v2 wanted = {
        .sdiag_family = g_socket_address_get_family(G_SOCKET_ADDRESS(peer)),
        .sdiag_protocol = is_tcp ? IPPROTO_TCP : IPPROTO_UDP,
        .id = {.idiag_if = LOOPBACK_INTERFACE,
               .idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}},
    };
    /* TCP wants the socket's own address as the source, and UDP that of a packet sent to it. */
    put_address(is_tcp ? peer : own, wanted.id.idiag_src, &wanted.id.idiag_sport);
    put_address(is_tcp ? own : peer, wanted.id.idiag_dst, &wanted.id.idiag_dport);
    return wanted;
}

gint64 ab_socket_find_owner(GSocketType type, GInetSocketAddress *own, GInetSocketAddress *peer) {
    const struct {
        struct nlmsghdr head;
        struct inet_diag_req_v2 wanted;
    } request = {{sizeof request, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST, 0, 0},
                 describe_socket(type, own, peer)};
    struct {
        struct nlmsghdr head;
        struct inet_diag_msg found;
        char attributes[ANSWER_BYTES];
    } answer = {0};
    if (!ask_kernel(&request, sizeof request, &answer, sizeof answer) ||
        answer.head.nlmsg_type != SOCK_DIAG_BY_FAMILY) {
        return AB_OWNER_UNKNOWN;
    }
    /* Failing an exact match, TCP gives a listener on that port. A closed socket may read as 0. */
    gboolean is_listener = answer.found.idiag_state == TCP_LISTEN;
    gboolean is_nobodys = answer.found.idiag_inode == 0 && answer.found.idiag_uid == 0;
    return is_listener || is_nobodys ? AB_OWNER_UNKNOWN : (gint64)answer.found.idiag_uid;
}

guint ab_socket_count_drops(GSocket *socket) {
    guint32 info[SK_MEMINFO_VARS] = {0};
    getsockopt(g_socket_get_fd(socket), SOL_SOCKET, SO_MEMINFO, info, &(socklen_t){sizeof info});
    return info[SK_MEMINFO_DROPS];
}

void ab_socket_limit_unsent(GSocket *socket, int bytes) {
    if (g_socket_get_family(socket) == G_SOCKET_FAMILY_UNIX) {
        g_socket_set_option(socket, SOL_SOCKET, SO_SNDBUF, bytes, NULL);
    } else {
        /* Unlike SO_SNDBUF, this leaves the kernel free to grow the buffer for a large tick. */
        g_socket_set_option(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, bytes, NULL);
    }
}
