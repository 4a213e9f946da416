/* The loop, and the wiring of the service's parts: router, reloader, status and port groups. */
#include "animblend/service/service.h"

#include <stdio.h>

#include "animblend/base/error.h"
#include "animblend/platform/process.h"
#include "animblend/platform/signals.h"
#include "animblend/platform/supervisor.h"
#include "animblend/service/pool.h"
#include "service/router.h"
#include "service/standing.h"
#include "service/status.h"

#define MAX_UNSEEN_POSES 2000

struct AbService {
    AbHost host;
    AbPool *pool;
    AbPortGroups *groups;
    AbReloader *reloader;
    AbPacer *pacer;
    AbStatus status;
    gint64 ready_us; /* the time of the `ready` call; -1 before it */
    gboolean stopping;
};

/* --- Ticks --- */

static void on_tick(gint64 tick, gpointer data) {
    AbService *service = data;
    ab_stream_hub_step(service->host.hub, tick);
    ab_port_groups_after_tick(service->groups, ab_scene_tick_time_us(service->host.scene, tick));
}

/* The bound keeps an overloaded scene from falling further behind. */
static void on_skip(gint64 first, gint64 count, gpointer data) {
    AbService *service = data;
    AbScene *scene = service->host.scene;
    if (count > 0 && ab_port_groups_need_ticks(service->groups) == AB_TICKS_ALL &&
        count * ab_scene_character_count(scene) <= MAX_UNSEEN_POSES) {
        for (gint64 tick = first; tick < first + count; tick++) {
            ab_scene_step(scene, tick);
        }
    }
}

static gboolean is_watched(gpointer service) {
    return ab_port_groups_need_ticks(((AbService *)service)->groups) != AB_TICKS_NONE;
}

/* --- Commands --- */

static void before_packet(gpointer service) {
    ab_status_forget(&((AbService *)service)->status);
}

static void serve_record(AbService *service, const AbHostCall *call, AbReply *reply) {
    const AbCommand *command = call->command;
    g_autofree char *name = command->argument_count > 0 ? ab_argument_id(command->arguments) : NULL;
    g_autoptr(AbConfig) standing = name ? ab_standing_config(service->host.scene) : NULL;
    g_autoptr(GError) error = NULL;
    g_autofree char *path =
        ab_recorder_switch(service->host.recorder, name, standing, call->time_us, &error);
    if (name && path) {
        ab_port_groups_record_state(service->groups, call->time_us);
    }
    ab_reply_send(reply, path, error);
}

/* The commands that concern every group are the service's own. */
static gboolean serve(gpointer data, const AbHostCall *call, AbReply *reply) {
    AbService *service = data;
    if (call->outcome->action == AB_ACTION_RELOAD) {
        ab_reloader_ask(service->reloader, reply);
        return TRUE;
    }
    if (call->outcome->action == AB_ACTION_STATUS) {
        ab_status_serve(&service->status, call, reply);
        return TRUE;
    }
    if (ab_host_call_is(call, "/record")) {
        serve_record(service, call, reply);
        return TRUE;
    }
    return ab_port_groups_serve(service->groups, call, reply);
}

static JsonNode *fetch_status(gpointer service) {
    return ab_status_fetch(&((AbService *)service)->status);
}

/* --- Starting and stopping --- */

static GArray *list_ports(const AbService *service) {
    return ab_port_groups_list_ports(service->groups, ab_scene_blueprint(service->host.scene));
}

static void print_ready(const AbService *service) {
    g_autoptr(GArray) ports = list_ports(service);
    const char *host = ab_service_host(service);
    printf("animblend: ready host=%s", host);
    for (guint i = 0; i < ports->len; i++) {
        const AbPort *port = &g_array_index(ports, AbPort, i);
        printf(" %s=%d", port->name, port->number);
    }
    putchar('\n');
    int web = ab_service_port(service, "web");
    if (web != AB_PORT_OFF) {
        g_autofree char *url =
            g_uri_join(G_URI_FLAGS_NONE, "http", NULL, ab_host_to_dial(host), web, "/", NULL, NULL);
        printf("animblend: the viewer is at %s\n", url);
    }
    fflush(stdout);
}

static void announce(gpointer data, gint64 time_us) {
    AbService *service = data;
    const AbServiceOptions *options = service->host.options;
    service->ready_us = time_us;
    if (options->ready) {
        options->ready(service, options->data);
    }
    print_ready(service);
    ab_supervisor_notify("READY=1");
}

static gboolean on_stop_signal(gpointer service) {
    ((AbService *)service)->stopping = TRUE;
    return G_SOURCE_CONTINUE;
}

static gboolean on_reload_signal(gpointer service) {
    ab_reloader_ask(((AbService *)service)->reloader, NULL);
    return G_SOURCE_CONTINUE;
}

/* It runs on the engine's thread, so that a hang there is what the watchdog sees. */
static gboolean feed_watchdog(G_GNUC_UNUSED gpointer data) {
    ab_supervisor_notify("WATCHDOG=1");
    return G_SOURCE_CONTINUE;
}

static void assemble(AbService *service, AbLoaded *loaded) {
    AbHost *host = &service->host;
    AbSceneListener listener = ab_port_groups_listener(&service->groups);
    host->access = g_steal_pointer(&loaded->access);
    host->scene = ab_scene_new(loaded->blueprint, &listener);
    service->pool = ab_pool_new(0, AB_POOL_WORTH_US);
    AbRunner runner = ab_pool_runner(service->pool);
    ab_scene_set_runner(host->scene, &runner);
    host->hub = ab_stream_hub_new(host->scene);
    host->queue = ab_queue_new(g_main_context_default());
    host->recorder = ab_recorder_new(host->scene);
    host->router = ab_router_new(host, &(AbRouterHandler){before_packet, serve, service});
    host->fetch_status = fetch_status;
    host->service = service;
    /* The first job, so that it comes before any input. */
    ab_queue_post(host->queue, &(AbJob){announce, service, NULL, AB_TRAFFIC_CONTROL, 0});
    service->groups = ab_port_groups_new(host);
    service->reloader = ab_reloader_new(host, service->groups);
    service->status =
        (AbStatus){.host = host, .groups = service->groups, .reloader = service->reloader};
}

static gboolean start(AbService *service, const AbLoaded *loaded, GError **error) {
    if (!ab_port_groups_prepare(service->groups, loaded->blueprint, loaded->groups, error)) {
        return FALSE;
    }
    ab_port_groups_commit(service->groups, 0);
    AbPacerHandler handler = {on_tick, on_skip, is_watched, service};
    service->pacer = ab_pacer_new(service->host.scene, service->host.queue, &handler, error);
    service->status.pacer = service->pacer;
    return service->pacer && ab_port_groups_start(service->groups, error);
}

/* Whatever holds a connection goes before the groups, which count connections. FALSE if a recording
 * is not whole. */
static gboolean stop(AbService *service) {
    AbHost *host = &service->host;
    ab_supervisor_notify("STOPPING=1");
    if (service->ready_us >= 0 && host->options->stopping) {
        host->options->stopping(host->options->data);
    }
    ab_queue_close(host->queue);
    g_clear_pointer(&service->pacer, ab_pacer_free);
    ab_port_groups_stop(service->groups);
    ab_reloader_free(service->reloader);
    ab_router_stop(host->router);
    ab_stream_hub_free(host->hub);
    g_clear_pointer(&service->groups, ab_port_groups_free);
    ab_status_forget(&service->status);
    ab_router_free(host->router);
    ab_recorder_stop(host->recorder, ab_queue_now_us(host->queue));
    gboolean is_whole = ab_recorder_loss_count(host->recorder) == 0;
    ab_recorder_free(host->recorder);
    ab_scene_free(host->scene);
    ab_pool_free(service->pool);
    ab_queue_free(host->queue);
    ab_access_free(host->access);
    return is_whole;
}

gboolean ab_service_run(const AbServiceOptions *options, GError **error) {
    AbService service = {.host.options = options, .ready_us = -1};
    ab_process_tune_for_serving();
    ab_signal_watch(AB_SIGNAL_RELOAD, on_reload_signal, &service);
    AbLoaded *loaded = ab_loaded_new(&options->sources, NULL, error);
    if (!loaded) {
        return FALSE;
    }
    ab_signal_watch(AB_SIGNAL_STOP, on_stop_signal, &service);
    if (ab_supervisor_watchdog_ms() > 0) {
        g_timeout_add(ab_supervisor_watchdog_ms(), feed_watchdog, NULL);
    }
    assemble(&service, loaded);
    gboolean started = start(&service, loaded, error);
    ab_loaded_free(loaded);
    while (started && !service.stopping) {
        g_main_context_iteration(NULL, TRUE);
    }
    gboolean is_whole = stop(&service);
    return started &&
           (is_whole || ab_fail(error, AB_ERROR_IO,
                                "a recording is not whole: the log above says what it lost"));
}

gboolean ab_service_check(const AbBlueprint *blueprint, GError **error) {
    g_autoptr(AbAccess) access = ab_access_new(ab_blueprint_config(blueprint)->root, error);
    return access && ab_port_groups_check(blueprint, error);
}

const AbScene *ab_service_scene(const AbService *service) {
    return service->host.scene;
}

const char *ab_service_host(const AbService *service) {
    return ab_access_host(service->host.access);
}

int ab_service_port(const AbService *service, const char *name) {
    g_autoptr(GArray) ports = list_ports(service);
    for (guint i = 0; i < ports->len; i++) {
        const AbPort *port = &g_array_index(ports, AbPort, i);
        if (g_str_equal(port->name, name)) {
            return port->number;
        }
    }
    return AB_PORT_OFF;
}

gboolean ab_service_command(AbService *service, GBytes *message, GError **error) {
    g_assert(service->ready_us >= 0);
    return ab_router_run_own(service->host.router, message, service->ready_us, error);
}
