#include "replay/script_sender.h"

#include "animblend/import/json.h"
#include "animblend/net/osc_client.h"
#include "animblend/scene/script_run.h"

#define EVENT_ADDRESS "/event/"
#define ASK_EVERY_US (500 * G_TIME_SPAN_MILLISECOND) /* whether the daemon is busy */
#define SAME_TICK_US (2 * G_TIME_SPAN_MILLISECOND)   /* between the events of one tick */

typedef struct {
    const GPtrArray *scripts;
    GPtrArray *runs; /* AbScriptRun, beside the scripts; NULL once it is over */
    AbOscClient *client;
    gint64 start_us;
    GHashTable *requests; /* the ids of those that have not ended */
    gint64 ask_us;
    guint losses;
} Sender;

static void sender_clear(Sender *sender) {
    g_ptr_array_unref(sender->runs);
    g_clear_pointer(&sender->client, ab_osc_client_free);
    g_hash_table_unref(sender->requests);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sender, sender_clear)

/* Events are timed as they arrive, so everything is on this clock. */
static gint64 now_us(const Sender *sender) {
    return g_get_monotonic_time() - sender->start_us;
}

static void lose(Sender *sender, const char *what) {
    ab_inputs_report(now_us(sender), "%s", what);
    sender->losses++;
}

static void see_request(Sender *sender, const AbEvent *event) {
    const char *const ends[] = {"finished", "interrupted", "failed", NULL};
    if (g_strv_contains(ends, event->state) && g_hash_table_remove(sender->requests, event->id) &&
        g_str_equal(event->state, "failed")) {
        g_autofree char *what = g_strdup_printf("request %s failed: %s", event->id, event->detail);
        lose(sender, what);
    }
}

static void see(Sender *sender, const AbCommand *message) {
    if (!g_str_has_prefix(message->address, EVENT_ADDRESS)) {
        return;
    }
    const AbEvent event = {&(AbCharacterView){.name = ab_osc_text(message, 0)},
                           message->address + strlen(EVENT_ADDRESS),
                           ab_osc_text(message, 1),
                           ab_osc_text(message, 2),
                           ab_osc_text(message, 3),
                           now_us(sender)};
    for (guint i = 0; i < sender->runs->len; i++) {
        if (sender->runs->pdata[i]) {
            ab_script_run_see(sender->runs->pdata[i], &event);
        }
    }
    if (g_str_equal(event.name, "request")) {
        see_request(sender, &event);
    }
}

static gint64 next_due_us(const Sender *sender) {
    gint64 due_us = G_MAXINT64;
    for (guint i = 0; i < sender->runs->len; i++) {
        const AbScriptRun *run = sender->runs->pdata[i];
        due_us = run ? MIN(due_us, ab_script_run_due_us(run)) : due_us;
    }
    return due_us;
}

/* Until a line is due, or it is time to ask. */
static gboolean receive_events(Sender *sender, GError **error) {
    gint64 least_us = 0;
    for (gint64 began_us = now_us(sender); now_us(sender) < began_us + ASK_EVERY_US;) {
        gint64 wait_us = MIN(next_due_us(sender), sender->ask_us) - now_us(sender);
        g_autoptr(GError) cause = NULL;
        g_autoptr(AbOscPacket) packet =
            ab_osc_client_receive(sender->client, MAX(wait_us, least_us), &cause);
        if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT)) {
            break;
        }
        if (!packet) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
        see(sender, packet->commands);
        least_us = SAME_TICK_US;
    }
    return TRUE;
}

static gboolean makes_request(const char *address) {
    return g_str_has_suffix(address, "/speak") || g_str_has_suffix(address, "/say") ||
           g_str_has_suffix(address, "/fml");
}

static gboolean send_line(Sender *sender, const AbScript *script, const AbScriptLine *line,
                          GError **error) {
    g_autoptr(GBytes) message = ab_osc_encode(&line->command);
    if (ab_osc_is_face_address(line->command.address)) {
        return ab_osc_client_send(sender->client, message, error);
    }
    g_autoptr(AbOscPacket) answer = ab_osc_client_ask(sender->client, message, error);
    const char *said = answer ? ab_osc_text(answer->commands, 1) : "";
    if (answer && g_str_equal(answer->commands->address, "/error")) {
        g_autofree char *what = g_strdup_printf("%s:%d: %s: %s", script->name, line->number,
                                                line->command.address, said);
        lose(sender, what);
    } else if (*said && makes_request(line->command.address)) {
        g_hash_table_add(sender->requests, g_strdup(said));
    }
    return answer != NULL;
}

static gboolean send_due_lines(Sender *sender, GError **error) {
    for (guint i = 0; i < sender->runs->len; i++) {
        AbScriptRun *run = sender->runs->pdata[i];
        for (const AbScriptLine *line = NULL;
             run && (line = ab_script_run_take(run, now_us(sender)));) {
            if (!send_line(sender, sender->scripts->pdata[i], line, error)) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

static gboolean is_busy(const Sender *sender) {
    if (next_due_us(sender) < G_MAXINT64 || g_hash_table_size(sender->requests) > 0) {
        return TRUE;
    }
    g_autoptr(JsonNode) status = ab_replay_fetch_status(sender->client, NULL);
    return ab_json_is_true(ab_json_get(status, "busy"));
}

/* Gives whether any is left. */
static gboolean end_runs(Sender *sender) {
    gboolean asks = now_us(sender) >= sender->ask_us;
    gboolean busy = asks && is_busy(sender);
    sender->ask_us = asks ? now_us(sender) + ASK_EVERY_US : sender->ask_us;
    gboolean any = FALSE;
    for (guint i = 0; i < sender->runs->len; i++) {
        AbScriptRun *run = sender->runs->pdata[i];
        g_autoptr(GError) error = NULL;
        if (run && asks && !ab_script_run_check(run, now_us(sender), busy, &error)) {
            lose(sender, error->message);
        }
        if (run && (error || ab_script_run_is_finished(run, NULL))) {
            g_clear_pointer(&sender->runs->pdata[i], ab_script_run_free);
        }
        any |= sender->runs->pdata[i] != NULL;
    }
    return any;
}

gboolean ab_send_scripts(const GPtrArray *scripts, const AbReplayOptions *options, gint64 start_us,
                         guint *losses, GError **error) {
    g_auto(Sender) sender = {
        .scripts = scripts,
        .runs = g_ptr_array_new_with_free_func((GDestroyNotify)ab_script_run_free),
        .client = ab_osc_client_new(options->host, options->osc_port, error),
        .start_us = start_us,
        .requests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .ask_us = ASK_EVERY_US,
    };
    for (guint i = 0; i < scripts->len; i++) {
        g_ptr_array_add(sender.runs, ab_script_run_new(scripts->pdata[i], 0));
    }
    g_autoptr(GBytes) subscribe = ab_osc_message("/subscribe", "");
    g_autoptr(AbOscPacket) answer =
        sender.client ? ab_osc_client_call(sender.client, subscribe, error) : NULL;
    gboolean connected = answer != NULL;
    while (connected && (end_runs(&sender) || g_hash_table_size(sender.requests) > 0)) {
        connected = !g_cancellable_is_cancelled(options->cancellable) &&
                    receive_events(&sender, error) && send_due_lines(&sender, error);
    }
    *losses = sender.losses;
    return connected;
}
