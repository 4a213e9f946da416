/* Runs OSC commands, does what the scene leaves to its host, and answers. */
#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "service/service_internal.h"

/* Finding out what a mistake was meant to be is slow enough for a bundle of them to stall ticks. */
#define MAX_EXPLAINED_REFUSALS 64

/* One packet being run. */
typedef struct {
    AbService *service;
    AbPeer *sender;
    gint64 time_us;
    int refusals;
    GBytes *status; /* made at most once, however often a bundle asks for it */
} Batch;

/* An answer that is owed. */
typedef struct {
    AbService *service;
    AbPeer *sender;
    char *address;
} Debt;

void ab_service_answer(AbService *service, AbPeer *sender, const char *address, const char *id,
                       const GError *error) {
    service->commands++;
    if (error) {
        service->commands_refused++;
        g_info("refused %.255s: %s", address, error->message);
        ab_peer_send_error(sender, address, error->message);
        return;
    }
    g_autoptr(GBytes) answer = ab_osc_message("/ok", id ? "ss" : "s", address, id);
    ab_peer_send(sender, answer);
}

static void on_fml_answer(const char *id, const GError *error, gpointer data) {
    Debt *debt = data;
    ab_service_answer(debt->service, debt->sender, debt->address, id, error);
    ab_peer_unref(debt->sender);
    g_free(debt->address);
    g_free(debt);
}

static void run_fml(const Batch *batch, const AbCommand *command, const AbOutcome *outcome) {
    Debt *debt = g_new(Debt, 1);
    *debt = (Debt){batch->service, ab_peer_ref(batch->sender), g_strdup(command->address)};
    ab_greta_link_fml(batch->service->greta, command, outcome, !ab_peer_is_local(batch->sender),
                      on_fml_answer, debt);
}

static void send_status(Batch *batch) {
    if (!batch->status) {
        gboolean is_datagram = ab_peer_is_datagram(batch->sender);
        batch->status =
            ab_service_status_message(batch->service, batch->time_us,
                                      is_datagram ? AB_OSC_MAX_DATAGRAM_BYTES : AB_MAX_OSC_BYTES);
    }
    batch->service->commands++;
    ab_peer_send(batch->sender, batch->status);
}

static void finish_command(Batch *batch, const AbCommand *command, const AbOutcome *outcome) {
    AbService *service = batch->service;
    g_autoptr(GError) error = NULL;
    switch (outcome->action) {
    case AB_ACTION_SILENT:
        return;
    case AB_ACTION_FML:
        run_fml(batch, command, outcome);
        return;
    case AB_ACTION_RELOAD:
        ab_service_reload(service, batch->sender);
        return;
    case AB_ACTION_STATUS:
        send_status(batch);
        return;
    case AB_ACTION_OBJECT:
        ab_greta_link_object(service->greta, outcome);
        break;
    case AB_ACTION_SUBSCRIBE:
        ab_subscribers_add(&service->subscribers, batch->sender, &error);
        break;
    case AB_ACTION_UNSUBSCRIBE:
        ab_subscribers_remove(&service->subscribers, batch->sender);
        break;
    case AB_ACTION_NONE:
        break;
    }
    ab_service_answer(service, batch->sender, command->address, NULL, error);
}

/* Refusing a peer's own /error would start an exchange without end. */
static gboolean is_never_answered(const char *address) {
    return ab_osc_is_face_address(address) || g_str_equal(address, "/error");
}

static void run_command(Batch *batch, const AbCommand *command) {
    AbOutcome outcome = {0};
    g_autoptr(GError) error = NULL;
    GError **reason = batch->refusals < MAX_EXPLAINED_REFUSALS ? &error : NULL;
    if (ab_scene_command(batch->service->scene, batch->time_us, command, &outcome, reason)) {
        finish_command(batch, command, &outcome);
        return;
    }
    batch->refusals++;
    if (!reason) {
        ab_error_set(&error, AB_ERROR_INVALID,
                     "refused, like %d before it in this bundle; send it alone to hear why",
                     batch->refusals - 1);
    }
    if (!is_never_answered(command->address)) {
        ab_service_answer(batch->service, batch->sender, command->address, NULL, error);
    }
}

static void record(const AbService *service, GBytes *packet, gint64 time_us) {
    ab_recorder_add(service->recorder, time_us, AB_RECORD_OSC, 0, g_bytes_get_data(packet, NULL),
                    g_bytes_get_size(packet));
}

static void run_packet(const AbOscPacket *packet, AbPeer *sender, gint64 time_us, gpointer data) {
    Batch batch = {.service = data, .sender = sender, .time_us = time_us};
    record(batch.service, packet->bytes, time_us);
    for (int i = 0; i < packet->count; i++) {
        run_command(&batch, &packet->commands[i]);
    }
    g_clear_pointer(&batch.status, g_bytes_unref);
}

static void forget_sender(const AbPeer *sender, gpointer service) {
    ab_subscribers_remove(&((AbService *)service)->subscribers, sender);
}

AbIntakeHandler ab_service_intake_handler(AbService *service) {
    return (AbIntakeHandler){run_packet, forget_sender, service};
}

gboolean ab_service_command(AbService *service, GBytes *message, GError **error) {
    g_autoptr(AbOscPacket) packet = ab_osc_decode(message, error);
    if (!packet) {
        return FALSE;
    }
    record(service, message, service->ready_us);
    return ab_scene_command(service->scene, service->ready_us, packet->commands, &(AbOutcome){0},
                            error);
}
