/* A frame's datagrams are encoded once; each tick overwrites the floats in them. */
#include "animblend/stream/vmc.h"

#include <gio/gio.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/net/osc.h"
#include "animblend/scene/scene.h"
#include "stream/vmc_body.h"
#include "stream/vmc_face.h"

#define DEFAULT_PORT 39539
#define MAX_DATAGRAM_BYTES 1200
#define RETRY_US (G_USEC_PER_SEC / 4)
#define PLACEMENT_FLOATS 7
#define CALIBRATED 3

/* Where a message's float arguments are. */
typedef struct {
    GByteArray *datagram; /* NULL if there is no such message */
    guint offset;
} Slot;

struct AbVmcSender {
    AbRig *rig;
    AbVmcBody body;
    AbVmcFace *face;
    double rate; /* 0 for every tick */

    GPtrArray *datagrams;
    Slot root;
    Slot bones[AB_ROLE_COUNT];
    Slot *weights;
    Slot time;

    GSocket *socket; /* NULL if the port is off */
    gint64 due_us;
};

/* Takes the message, which ends in `floats` floats. */
static Slot add_message(AbVmcSender *sender, GBytes *message, int floats) {
    GPtrArray *datagrams = sender->datagrams;
    GByteArray *last = datagrams->len > 0 ? datagrams->pdata[datagrams->len - 1] : NULL;
    if (!last || last->len + sizeof(guint32) + g_bytes_get_size(message) > MAX_DATAGRAM_BYTES) {
        last = g_byte_array_new();
        ab_osc_bundle_begin(last);
        g_ptr_array_add(datagrams, last);
    }
    ab_osc_bundle_add(last, message);
    g_bytes_unref(message);
    return (Slot){last, last->len - floats * sizeof(float)};
}

static Slot add_placement(AbVmcSender *sender, const char *address, const char *name) {
    GBytes *message = ab_osc_message(address, "sfffffff", name, 0., 0., 0., 0., 0., 0., 1.);
    return add_message(sender, message, PLACEMENT_FLOATS);
}

static void lay_out_datagrams(AbVmcSender *sender) {
    sender->datagrams = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
    sender->root = add_placement(sender, "/VMC/Ext/Root/Pos", "root");
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (sender->rig->role_joints[role] >= 0) {
            g_autofree char *name = ab_vmc_bone_name(role);
            sender->bones[role] = add_placement(sender, "/VMC/Ext/Bone/Pos", name);
        }
    }
    sender->weights = g_new0(Slot, ab_vmc_face_count(sender->face));
    for (int i = 0; i < ab_vmc_face_count(sender->face); i++) {
        const char *name = ab_vmc_face_name(sender->face, i);
        if (strlen(name) <= AB_MAX_NAME_BYTES) {
            sender->weights[i] =
                add_message(sender, ab_osc_message("/VMC/Ext/Blend/Val", "sf", name, 0.), 1);
        }
    }
    add_message(sender, ab_osc_message("/VMC/Ext/Blend/Apply", ""), 0);
    add_message(sender, ab_osc_message("/VMC/Ext/OK", "iiii", 1, CALIBRATED, 0, 1), 0);
    sender->time = add_message(sender, ab_osc_message("/VMC/Ext/T", "f", 0.), 1);
}

/* IPv4 where the name has it, as most receivers listen on nothing else. */
static GSocketAddress *look_up(const char *host, int port, GError **error) {
    g_autoptr(GResolver) resolver = g_resolver_get_default();
    GList *addresses = g_resolver_lookup_by_name(resolver, host, NULL, error);
    const GList *chosen = addresses;
    while (chosen && chosen->next &&
           g_inet_address_get_family(chosen->data) != G_SOCKET_FAMILY_IPV4) {
        chosen = chosen->next;
    }
    GSocketAddress *address = chosen ? g_inet_socket_address_new(chosen->data, port) : NULL;
    g_resolver_free_addresses(addresses);
    return address;
}

/* Connected, so that the system reports a receiver's absence. */
static GSocket *open_socket(const char *host, int port, GError **error) {
    g_autoptr(GSocketAddress) address = look_up(host, port, error);
    g_autoptr(GSocket) socket =
        address ? g_socket_new(g_socket_address_get_family(address), G_SOCKET_TYPE_DATAGRAM,
                               G_SOCKET_PROTOCOL_UDP, error)
                : NULL;
    if (!socket || !g_socket_connect(socket, address, NULL, error)) {
        return NULL;
    }
    g_socket_set_blocking(socket, FALSE);
    return g_steal_pointer(&socket);
}

static gboolean open_output(const xmlNode *element, GSocket **socket, GError **error) {
    int port = DEFAULT_PORT;
    if (!ab_xml_port(element, "port", &port, error)) {
        return FALSE;
    }
    if (port == 0) {
        return ab_xml_fail(error, element, "VMC needs its receiver's port, 1 to 65535, not 0");
    }
    const char *host = ab_xml_text(element, "host", "127.0.0.1");
    *socket = port == AB_PORT_OFF ? NULL : open_socket(host, port, error);
    if (port != AB_PORT_OFF && !*socket) {
        g_prefix_error(error, "VMC receiver %s: ", host);
        ab_xml_locate_error(error, element);
        return FALSE;
    }
    return TRUE;
}

AbVmcSender *ab_vmc_sender_new(const AbCharacterInfo *info, GError **error) {
    const xmlNode *element = ab_xml_child(info->element, "vmc");
    GSocket *socket;
    if (!open_output(element, &socket, error)) {
        return NULL;
    }
    AbVmcSender *sender = g_new0(AbVmcSender, 1);
    sender->socket = socket;
    sender->rig = ab_rig_ref(info->rig);
    sender->rate = ab_xml_number(element, "rate", 0);
    ab_vmc_body_init(&sender->body, info, element);
    sender->face = ab_vmc_face_new(sender->rig, element);
    lay_out_datagrams(sender);
    return sender;
}

void ab_vmc_sender_free(AbVmcSender *sender) {
    g_clear_object(&sender->socket);
    g_ptr_array_unref(sender->datagrams);
    g_free(sender->weights);
    ab_vmc_face_free(sender->face);
    ab_vmc_body_clear(&sender->body);
    ab_rig_unref(sender->rig);
    g_free(sender);
}

static void set_floats(Slot slot, const float *values, int count) {
    for (int i = 0; slot.datagram && i < count; i++) {
        guint32 word;
        memcpy(&word, &values[i], sizeof word);
        word = GUINT32_TO_BE(word);
        memcpy(slot.datagram->data + slot.offset + i * sizeof word, &word, sizeof word);
    }
}

/* VMC has Unity's left-handed axes, which are ours mirrored in X. */
static void set_placement(Slot slot, const AbTransform *placement) {
    AbVec3 t = placement->t;
    AbQuat r = placement->r;
    set_floats(slot, (float[]){-t.x, t.y, t.z, r.x, -r.y, -r.z, r.w}, PLACEMENT_FLOATS);
}

static void fill(AbVmcSender *sender, const AbCharacterView *character, gint64 time_us) {
    AbTransform bones[AB_ROLE_COUNT];
    AbTransform root = ab_vmc_body_solve(&sender->body, character, bones);
    set_placement(sender->root, &root);
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (sender->bones[role].datagram) {
            set_placement(sender->bones[role], &bones[role]);
        }
    }
    const float *weights =
        ab_vmc_face_solve(sender->face, character->pose + character->layout->scalar_offset);
    for (int i = 0; i < ab_vmc_face_count(sender->face); i++) {
        set_floats(sender->weights[i], &weights[i], 1);
    }
    set_floats(sender->time, &(float){(float)((double)time_us / G_USEC_PER_SEC)}, 1);
}

static gboolean transmit(AbVmcSender *sender) {
    for (guint i = 0; i < sender->datagrams->len; i++) {
        const GByteArray *datagram = sender->datagrams->pdata[i];
        if (g_socket_send(sender->socket, (char *)datagram->data, datagram->len, NULL, NULL) < 0) {
            return FALSE;
        }
    }
    return TRUE;
}

/* The start of the next period. Tick times are rounded to a microsecond, hence the slack. */
static gint64 next_due_us(const AbVmcSender *sender, gint64 time_us) {
    static const double SLACK_US = 1;
    if (sender->rate == 0) {
        return time_us;
    }
    double period_us = MIN(G_USEC_PER_SEC / sender->rate, G_MAXINT32);
    return (gint64)((floor(((double)time_us + 2 * SLACK_US) / period_us) + 1) * period_us -
                    SLACK_US);
}

void ab_vmc_sender_send(AbVmcSender *sender, const AbCharacterView *character, gint64 time_us) {
    if (!sender->socket || time_us < sender->due_us || character->layout->rig != sender->rig) {
        return;
    }
    ab_scene_recall_pose(character);
    fill(sender, character, time_us);
    sender->due_us = transmit(sender) ? next_due_us(sender, time_us) : time_us + RETRY_US;
}
