#include "animblend/replay/command_log.h"

#include "animblend/base/error.h"
#include "animblend/import/json.h"
#include "animblend/net/osc.h"
#include "replay/log_table.h"

#define EVENT_ADDRESS "/event/"
#define LATEST_SECONDS 4e8 /* past any recording's limit */

enum {
    EVENT_CHARACTER,
    EVENT_ID,
    EVENT_STATE,
    EVENT_DETAIL,
    EVENT_TIME
};

/* --- From the recording --- */

gboolean ab_command_log_is_recorded(const char *path) {
    g_autoptr(AbRecording) recording = ab_recording_open(path, NULL);
    const AbRecord *first = recording ? ab_recording_next(recording, NULL) : NULL;
    g_autoptr(AbRecordedScene) scene =
        first ? ab_recorded_scene_read(first, AB_RECORDED_START) : NULL;
    return scene != NULL;
}

static void read_wall_clock(AbLogTable *table, const AbRecord *record) {
    g_autoptr(JsonNode) root = ab_record_json(record, NULL);
    JsonNode *wall = ab_json_get(root, "wall_us");
    if (wall && JSON_NODE_HOLDS_VALUE(wall)) {
        ab_log_table_set_wall_us(table, json_node_get_int(wall));
    }
}

static void read_event(AbLogTable *table, const AbCommand *message) {
    double seconds =
        message->argument_count > EVENT_TIME ? message->arguments[EVENT_TIME].number : 0;
    const AbEvent event = {
        .character = &(AbCharacterView){.name = ab_osc_text(message, EVENT_CHARACTER)},
        .name = message->address + strlen(EVENT_ADDRESS),
        .id = ab_osc_text(message, EVENT_ID),
        .state = ab_osc_text(message, EVENT_STATE),
        .detail = ab_osc_text(message, EVENT_DETAIL),
        .time_us = seconds > 0 ? llround(MIN(seconds, LATEST_SECONDS) * G_USEC_PER_SEC) : 0,
    };
    ab_log_table_add_event(table, &event);
}

static void read_answer(AbLogTable *table, const AbCommand *message) {
    if (g_str_has_prefix(message->address, EVENT_ADDRESS)) {
        read_event(table, message);
        return;
    }
    gboolean is_refusal = g_str_equal(message->address, "/error");
    const char *said = ab_osc_text(message, 1);
    ab_log_table_add_answer(table, ab_osc_text(message, 0), is_refusal ? NULL : said,
                            is_refusal ? said : NULL);
}

static gboolean read_packet(AbLogTable *table, const AbRecord *record, const char *sender,
                            GError **error) {
    g_autoptr(AbOscPacket) packet = ab_osc_decode(record->bytes, error);
    for (int i = 0; packet && i < packet->count; i++) {
        const AbCommand *message = &packet->commands[i];
        if (record->channel == AB_RECORD_ANSWER) {
            read_answer(table, message);
        } else if (!ab_osc_is_face_address(message->address)) {
            ab_log_table_add_command(table, record->time_us, message, sender,
                                     record->channel == AB_RECORD_OSC &&
                                         !g_str_equal(message->address, "/status"));
        }
    }
    return packet != NULL;
}

gboolean ab_command_log_read(AbRecording *recording, AbOutputFile *file, char **loss,
                             GError **error) {
    g_autoptr(AbLogTable) table = ab_log_table_new(error);
    g_autofree char *sender = NULL;
    GError *fault = NULL;
    for (const AbRecord *record = NULL; table && (record = ab_recording_next(recording, &fault));) {
        if (record->channel == AB_RECORD_JSON) {
            read_wall_clock(table, record);
        } else if (record->channel == AB_RECORD_SENDER) {
            g_free(sender);
            sender = ab_record_text(record);
        } else if ((record->channel == AB_RECORD_OSC || record->channel == AB_RECORD_ANSWER ||
                    record->channel == AB_RECORD_CUED) &&
                   !read_packet(table, record, sender, &fault)) {
            g_prefix_error(&fault, "at %.3f s: ", (double)record->time_us / G_USEC_PER_SEC);
            break;
        }
    }
    if (fault) {
        g_propagate_error(error, fault);
        return FALSE;
    }
    *loss = ab_recording_describe_loss(recording, TRUE);
    return table && ab_log_table_write(table, file, error);
}

/* --- From the engine --- */

static void on_event(const AbEvent *event, gpointer table) {
    ab_log_table_add_event(table, event);
}

static void on_command(gint64 time_us, const AbCommand *command, const char *sender,
                       const GError *refusal, gpointer table) {
    ab_log_table_add_command(table, time_us, command, sender, refusal != NULL);
    if (refusal) {
        ab_log_table_add_answer(table, command->address, NULL, refusal->message);
    }
}

gboolean ab_command_log_rerun(AbRerun *rerun, AbOutputFile *file,
                              const volatile sig_atomic_t *interrupted, GError **error) {
    g_autoptr(AbLogTable) table = ab_log_table_new(error);
    const AbRerunObserver observer = {{.event = on_event, .data = table}, on_command};
    gboolean runs = table && ab_rerun_start(rerun, &observer, error);
    while (runs && ab_rerun_time_us(rerun) <= ab_rerun_end_us(rerun)) {
        runs = *interrupted ? ab_fail(error, AB_ERROR_IO, "interrupted; nothing was written")
                            : ab_rerun_step(rerun, error);
        ab_rerun_skip_quiet(rerun);
    }
    return runs && ab_log_table_write(table, file, error);
}
