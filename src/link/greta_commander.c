#include "animblend/link/greta_commander.h"

#include <string.h>

#include "animblend/base/json.h"
#include "animblend/greta/name.h"

/* Ports are tried only while there is a reason to, so that an idle daemon sleeps. */
#define RETRY_US (250 * G_TIME_SPAN_MILLISECOND)
#define EXPECT_US (10 * G_TIME_SPAN_SECOND)
#define NEVER G_MAXINT64

typedef enum {
    TASK_CONFIGURE,
    TASK_PLAY,
    TASK_HUSH,
    TASK_DISCARD, /* removing a spool file can block too */
} TaskKind;

typedef struct {
    TaskKind kind;
    AbGretaSettings *settings;
    AbFmlDocument *document;
} Task;

struct AbGretaCommander {
    const AbGretaInbox *inbox;
    GCancellable *closing;
    GThread *thread;

    /* The thread's own. */
    AbGretaOutlet *outlet;
    gint64 next_try_us, next_sync_us;

    GMutex lock; /* guards the rest */
    GCond changed;
    GQueue tasks;
    GQueue documents; /* in the order submitted; names can repeat */
    AbGretaSync *sync;
    gboolean try_now;
    gint64 expect_until_us;
    gint64 connections, sent, errors;
};

/* --- The commander's thread --- */

static void count_call(AbGretaCommander *commander, gboolean succeeded) {
    g_mutex_lock(&commander->lock);
    commander->sent += succeeded;
    commander->errors += !succeeded;
    g_mutex_unlock(&commander->lock);
}

static gboolean is_syncing(const AbGretaCommander *commander) {
    const AbGretaSettings *settings = ab_greta_outlet_settings(commander->outlet);
    return settings->sync_rate > 0 && settings->command_port != AB_PORT_OFF;
}

/* Under the lock. */
static guint count_unsynced(AbGretaCommander *commander) {
    if (ab_greta_outlet_take_reconnected(commander->outlet)) {
        ab_greta_sync_repeat_all(commander->sync);
    }
    return is_syncing(commander) ? ab_greta_sync_count(commander->sync) : 0;
}

/* Sends each thing that waits once. What a failure loses is repeated on the next connection. */
static void sync_scene(AbGretaCommander *commander) {
    g_mutex_lock(&commander->lock);
    guint count = count_unsynced(commander);
    g_mutex_unlock(&commander->lock);
    for (; count > 0 && ab_greta_outlet_is_connected(commander->outlet, AB_ROUTE_COMMAND);
         count--) {
        g_mutex_lock(&commander->lock);
        g_autoptr(GBytes) command = ab_greta_sync_take(commander->sync);
        g_mutex_unlock(&commander->lock);
        count_call(commander, ab_greta_outlet_send(commander->outlet, command));
        double rate = ab_greta_outlet_settings(commander->outlet)->sync_rate;
        double pause_us = MIN(G_USEC_PER_SEC / rate, G_TIME_SPAN_DAY);
        commander->next_sync_us = g_get_monotonic_time() + (gint64)pause_us;
    }
}

static void catch_up(AbGretaCommander *commander) {
    ab_greta_outlet_connect(commander->outlet);
    commander->next_try_us = g_get_monotonic_time() + RETRY_US;
    sync_scene(commander);
}

/* `name` is the one that the order had. */
static void play(AbGretaCommander *commander, AbFmlDocument *document, const char *name) {
    g_autofree char *detail = NULL;
    AbGretaNoticeKind answer = ab_greta_outlet_play(commander->outlet, document, &detail);
    if (answer != AB_NOTICE_UNSENT) {
        count_call(commander, answer == AB_NOTICE_REPLIED);
    }
    ab_greta_inbox_post_notice(commander->inbox, answer, name, detail);
}

static AbFmlDocument *hush_new(void) {
    g_autoptr(GBytes) text = g_bytes_new_static(ab_fml_hush(), strlen(ab_fml_hush()));
    return ab_fml_document_new(ab_greta_hush_name_new(), ab_fml_read(text, "hush", NULL));
}

static void run_task(AbGretaCommander *commander, Task *task) {
    switch (task->kind) {
    case TASK_CONFIGURE:
        ab_greta_outlet_configure(commander->outlet, task->settings);
        break;
    case TASK_PLAY:
        if (is_syncing(commander)) {
            catch_up(commander); /* the document may point at what has just been placed */
        }
        play(commander, task->document, task->document->name);
        break;
    case TASK_HUSH:
        task->document = hush_new();
        play(commander, task->document, NULL);
        break;
    case TASK_DISCARD:
        break;
    }
    g_clear_pointer(&task->document, ab_fml_document_unref);
}

static gboolean has_ports(const AbGretaCommander *commander) {
    for (AbRoute route = 0; route < AB_ROUTE_COUNT; route++) {
        if (ab_route_port(ab_greta_outlet_settings(commander->outlet), route) != AB_PORT_OFF) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Under the lock: when catch_up() is next needed. */
static gint64 next_catch_up_us(AbGretaCommander *commander) {
    gboolean up = ab_greta_outlet_is_up(commander->outlet);
    gboolean connected = ab_greta_outlet_is_connected(commander->outlet, AB_ROUTE_COMMAND);
    gboolean unsynced = count_unsynced(commander) > 0;
    gboolean needed =
        commander->documents.length > 0 || g_get_monotonic_time() < commander->expect_until_us;
    if (commander->try_now) {
        return 0;
    }
    if (unsynced && connected) {
        return commander->next_sync_us;
    }
    return unsynced || (needed && !up && has_ports(commander)) ? commander->next_try_us : NEVER;
}

/* FALSE when all is done and the commander is closing. A NULL task means catch_up(). */
static gboolean await_work(AbGretaCommander *commander, Task **task) {
    g_mutex_lock(&commander->lock);
    commander->connections = 0;
    for (AbRoute route = 0; route < AB_ROUTE_COUNT; route++) {
        commander->connections += ab_greta_outlet_is_connected(commander->outlet, route);
    }
    while (commander->tasks.length == 0 && !g_cancellable_is_cancelled(commander->closing)) {
        gint64 due_us = next_catch_up_us(commander);
        if (due_us <= g_get_monotonic_time()) {
            commander->try_now = FALSE;
            break;
        }
        if (due_us == NEVER) {
            g_cond_wait(&commander->changed, &commander->lock);
        } else {
            g_cond_wait_until(&commander->changed, &commander->lock, due_us);
        }
    }
    *task = g_queue_pop_head(&commander->tasks);
    g_mutex_unlock(&commander->lock);
    return *task || !g_cancellable_is_cancelled(commander->closing);
}

static gpointer run_commander(gpointer data) {
    AbGretaCommander *commander = data;
    for (Task *task = NULL; await_work(commander, &task); g_free(task)) {
        if (task) {
            run_task(commander, task);
        } else {
            catch_up(commander);
        }
    }
    return NULL;
}

/* --- The engine's side --- */

static void wake_and_unlock(AbGretaCommander *commander) {
    g_cond_signal(&commander->changed);
    g_mutex_unlock(&commander->lock);
}

/* Under the lock. */
static void add_task(AbGretaCommander *commander, Task task) {
    g_queue_push_tail(&commander->tasks, g_memdup2(&task, sizeof task));
}

AbGretaCommander *ab_greta_commander_new(AbGretaSettings *settings, const AbGretaInbox *inbox) {
    AbGretaCommander *commander = g_new(AbGretaCommander, 1);
    *commander = (AbGretaCommander){.inbox = inbox,
                                    .closing = g_cancellable_new(),
                                    .sync = ab_greta_sync_new(),
                                    .try_now = TRUE};
    commander->outlet = ab_greta_outlet_new(settings, inbox, commander->closing);
    g_mutex_init(&commander->lock);
    g_cond_init(&commander->changed);
    commander->thread = g_thread_new("greta-command", run_commander, commander);
    return commander;
}

void ab_greta_commander_configure(AbGretaCommander *commander, AbGretaSettings *settings) {
    g_mutex_lock(&commander->lock);
    add_task(commander, (Task){TASK_CONFIGURE, .settings = settings});
    wake_and_unlock(commander);
}

void ab_greta_commander_free(AbGretaCommander *commander) {
    g_mutex_lock(&commander->lock);
    g_cancellable_cancel(commander->closing);
    wake_and_unlock(commander);
    g_thread_join(commander->thread);
    g_queue_clear_full(&commander->documents, (GDestroyNotify)ab_fml_document_unref);
    ab_greta_outlet_free(commander->outlet);
    ab_greta_sync_free(commander->sync);
    g_object_unref(commander->closing);
    g_cond_clear(&commander->changed);
    g_mutex_clear(&commander->lock);
    g_free(commander);
}

void ab_greta_commander_keep(AbGretaCommander *commander, AbFmlDocument *document) {
    g_mutex_lock(&commander->lock);
    g_queue_push_tail(&commander->documents, ab_fml_document_ref(document));
    wake_and_unlock(commander);
}

void ab_greta_commander_undo_keep(AbGretaCommander *commander, AbFmlDocument *document) {
    g_mutex_lock(&commander->lock);
    if (g_queue_remove(&commander->documents, document)) {
        ab_fml_document_unref(document);
    }
    g_mutex_unlock(&commander->lock);
}

/* Under the lock: the oldest document of that name. */
static AbFmlDocument *find_document(AbGretaCommander *commander, const char *name,
                                    gboolean only_unsent) {
    for (GList *link = commander->documents.head; link; link = link->next) {
        AbFmlDocument *document = link->data;
        if (g_str_equal(document->name, name) &&
            !(only_unsent && g_atomic_int_get(&document->sent))) {
            return document;
        }
    }
    return NULL;
}

static void order_play(AbGretaCommander *commander, const char *name) {
    AbFmlDocument *document = find_document(commander, name, TRUE);
    if (document) {
        add_task(commander, (Task){TASK_PLAY, .document = ab_fml_document_ref(document)});
    } else {
        ab_greta_inbox_post_notice(commander->inbox, AB_NOTICE_FAILED, name,
                                   "its document was dropped by a reload");
    }
}

static void order_forget(AbGretaCommander *commander, const char *name) {
    AbFmlDocument *document = find_document(commander, name, FALSE);
    if (!document) {
        return;
    }
    g_queue_remove(&commander->documents, document);
    if (g_atomic_int_get(&document->sent)) {
        add_task(commander, (Task){TASK_DISCARD, .document = document});
    } else {
        ab_fml_document_unref(document);
    }
}

void ab_greta_commander_obey(AbGretaCommander *commander, const AbGretaOrder *order) {
    g_mutex_lock(&commander->lock);
    switch (order->kind) {
    case AB_ORDER_PLAY:
        order_play(commander, order->name);
        break;
    case AB_ORDER_HUSH:
        add_task(commander, (Task){.kind = TASK_HUSH});
        break;
    case AB_ORDER_FORGET:
        order_forget(commander, order->name);
        break;
    }
    wake_and_unlock(commander);
}

void ab_greta_commander_place(AbGretaCommander *commander, AbThingKind kind, const char *id,
                              AbTransform placement) {
    g_mutex_lock(&commander->lock);
    gboolean had_nothing = ab_greta_sync_count(commander->sync) == 0;
    if (ab_greta_sync_place(commander->sync, kind, id, placement) && had_nothing) {
        g_cond_signal(&commander->changed);
    }
    g_mutex_unlock(&commander->lock);
}

void ab_greta_commander_expect_greta(AbGretaCommander *commander) {
    g_mutex_lock(&commander->lock);
    commander->try_now = TRUE;
    commander->expect_until_us = g_get_monotonic_time() + EXPECT_US;
    wake_and_unlock(commander);
}

void ab_greta_commander_describe(AbGretaCommander *commander, JsonBuilder *json) {
    g_mutex_lock(&commander->lock);
    ab_json_add_int(json, "connections", commander->connections);
    ab_json_add_int(json, "messages", commander->sent);
    ab_json_add_int(json, "errors", commander->errors);
    g_mutex_unlock(&commander->lock);
}
