#include "service/platform.h"
#include "service/service_internal.h"

#define MAX_UNSEEN_POSES 2000
#define NOTICES_IN_A_BURST 20

/* The hub and the link are made after the scene, which may speak before they exist or after they
 * have gone. */

static void on_character_added(const AbCharacterView *character, gpointer data) {
    AbService *service = data;
    if (service->hub) {
        ab_stream_hub_add_character(service->hub, character);
    }
}

static void on_character_removed(const AbCharacterView *character, gpointer data) {
    AbService *service = data;
    if (service->hub) {
        ab_stream_hub_remove_character(service->hub, character);
    }
}

/* Failures and sources are worth a notice, but clients can cause them: one a second on average. */
static GLogLevelFlags level_for(AbService *service, const AbEvent *event) {
    gboolean is_notable = g_str_equal(event->state, "failed") || g_str_equal(event->name, "source");
    return is_notable && ab_allowance_spend(&service->notices, event->time_us, G_TIME_SPAN_SECOND,
                                            NOTICES_IN_A_BURST * G_TIME_SPAN_SECOND)
               ? G_LOG_LEVEL_MESSAGE
               : G_LOG_LEVEL_INFO;
}

static void on_event(const AbEvent *event, gpointer data) {
    AbService *service = data;
    g_log(G_LOG_DOMAIN, level_for(service, event), "%s: %s %s %s%s%s", event->character->name,
          event->name, event->id, event->state, *event->detail ? ": " : "", event->detail);
    ab_subscribers_tell(&service->subscribers, event);
    if (service->hub) {
        ab_stream_hub_add_event(service->hub, event);
    }
}

static void on_audio(const AbAudio *audio, gpointer data) {
    AbService *service = data;
    if (service->hub) {
        ab_stream_hub_add_audio(service->hub, audio);
    }
}

static void on_audio_cancelled(const AbCharacterView *character, const char *id, gint64 time_us,
                               gpointer data) {
    AbService *service = data;
    if (service->hub) {
        ab_stream_hub_cancel_audio(service->hub, character, id, time_us);
    }
}

static void on_greta_order(const AbCharacterView *character, const AbGretaOrder *order,
                           gpointer data) {
    AbService *service = data;
    if (service->greta) {
        ab_greta_link_order(service->greta, character, order);
    }
}

static void send_vmc(const AbService *service, gint64 time_us) {
    const GArray *outputs = service->setup->vmc;
    for (guint i = 0; i < outputs->len; i++) {
        const AbVmcOutput *output = &g_array_index(outputs, AbVmcOutput, i);
        const AbCharacterView *character =
            ab_scene_configured_character(service->scene, output->character);
        if (character) {
            ab_vmc_sender_send(output->sender, character, time_us);
        }
    }
}

static void on_tick(gint64 tick, gpointer data) {
    AbService *service = data;

    ab_stream_hub_step(service->hub, tick);
    send_vmc(service, ab_scene_tick_time_us(service->scene, tick));
    ab_greta_link_step(service->greta);
}

/* Fades begin in the tick that is stepped, so a recording bakes to the same poses only if every
 * tick was. The bound keeps an overloaded scene from falling further behind. */
static void on_skip(gint64 first, gint64 count, gpointer data) {
    AbService *service = data;
    if (service->recorder && count * ab_scene_character_count(service->scene) <= MAX_UNSEEN_POSES) {
        for (gint64 tick = first; tick < first + count; tick++) {
            ab_scene_step(service->scene, tick);
        }
    }
}

static gboolean is_watched(gpointer data) {
    const AbService *service = data;
    return ab_stream_hub_has_renderers(service->hub) || service->setup->vmc->len > 0 ||
           service->recorder;
}

static void announce(gpointer data, gint64 time_us) {
    AbService *service = data;
    service->ready_us = time_us;
    if (service->options.ready) {
        service->options.ready(service, service->options.data);
    }
    ab_service_print_ready(service);
    ab_platform_notify("READY=1");
}

static gboolean on_stop_signal(gpointer service) {
    ((AbService *)service)->stopping = TRUE;
    return G_SOURCE_CONTINUE;
}

static gboolean on_reload_signal(gpointer service) {
    ab_service_reload(service, NULL);
    return G_SOURCE_CONTINUE;
}

/* It runs on the engine's thread, so that a hang there is what the watchdog sees. */
static gboolean feed_watchdog(G_GNUC_UNUSED gpointer data) {
    ab_platform_notify("WATCHDOG=1");
    return G_SOURCE_CONTINUE;
}

AbFacePorts *ab_service_open_face_ports(AbService *service, const AbBlueprint *blueprint,
                                        GError **error) {
    AbFaceHost host = {service->scene, service->access, service->queue, service->recorder,
                       ab_loop_context(service->servers.face_loop)};
    return ab_face_ports_new(&host, blueprint, service->face_ports, error);
}

static void make_engine(AbService *service) {
    AbSceneListener listener = {on_character_added, on_character_removed, on_event, on_audio,
                                on_audio_cancelled, on_greta_order,       service};
    service->scene = ab_scene_new(service->setup->blueprint, &listener);
    service->pool = ab_pool_new(0, AB_POOL_WORTH_US);
    AbRunner runner = ab_pool_runner(service->pool);
    ab_scene_set_runner(service->scene, &runner);
    service->hub = ab_stream_hub_new(service->scene);
    service->queue = ab_queue_new(g_main_context_default());
    AbIntakeHandler handler = ab_service_intake_handler(service);
    service->intake = ab_intake_new(service->queue, &handler);
    /* The first job, so that it comes before any input. */
    ab_queue_post(service->queue, &(AbJob){announce, service, NULL, AB_TRAFFIC_CONTROL, 0});
}

static gboolean open_own_ports(AbService *service, GError **error) {
    AbServerHost host = {service->access, service->queue, service->intake, NULL};
    AbWebSources web = {.get_status = ab_service_fetch_status, .data = service};
    return ab_servers_start(&service->servers, service->setup, host, service->hub, web, error);
}

static gboolean open_recording(AbService *service, GError **error) {
    const char *path = service->options.record;
    service->recorder = path ? ab_recorder_open(path, error) : NULL;
    return !path || service->recorder;
}

static gboolean open_character_ports(AbService *service, GError **error) {
    service->face_ports = ab_service_open_face_ports(service, service->setup->blueprint, error);
    if (!service->face_ports) {
        return FALSE;
    }
    ab_face_ports_start(service->face_ports);
    AbGretaLinkHost host = {.scene = service->scene,
                            .queue = service->queue,
                            .access = service->access,
                            .recorder = service->recorder};
    service->greta = ab_greta_link_new(&host, error);
    return service->greta != NULL;
}

static gboolean start(AbService *service, GError **error) {
    service->setup = ab_setup_load(&service->options.sources, NULL, error);
    if (!service->setup) {
        return FALSE;
    }
    service->access = ab_access_new(ab_blueprint_config(service->setup->blueprint)->root, error);
    ab_platform_watch_signal(AB_SIGNAL_STOP, on_stop_signal, service);
    make_engine(service);
    /* Ports come first: a second daemon must fail before it has replaced the first's recording. */
    if (!open_own_ports(service, error) || !open_recording(service, error) ||
        !open_character_ports(service, error)) {
        return FALSE;
    }
    AbPacerHandler handler = {on_tick, on_skip, is_watched, service};
    service->pacer = ab_pacer_new(service->scene, service->queue, &handler, error);
    return service->pacer != NULL;
}

static void stop(AbService *service) {
    if (service->ready_us >= 0 && service->options.stopping) {
        service->options.stopping(service->options.data);
    }
    if (service->queue) {
        ab_queue_close(service->queue);
    }
    g_clear_pointer(&service->pacer, ab_pacer_free);
    g_clear_pointer(&service->face_ports, ab_face_ports_free);
    ab_servers_stop(&service->servers);
    g_clear_pointer(&service->greta, ab_greta_link_free);
    g_clear_pointer(&service->recorder, ab_recorder_free);
    g_clear_pointer(&service->hub, ab_stream_hub_free);
    g_clear_pointer(&service->scene, ab_scene_free);
    g_clear_pointer(&service->pool, ab_pool_free);
    ab_subscribers_clear(&service->subscribers);
    ab_reloads_clear(&service->reloads);
    ab_servers_clear(&service->servers);
    g_clear_pointer(&service->intake, ab_intake_free);
    g_clear_pointer(&service->queue, ab_queue_free);
    g_clear_pointer(&service->access, ab_access_free);
    g_clear_pointer(&service->setup, ab_setup_free);
}

gboolean ab_service_run(const AbServiceOptions *options, GError **error) {
    AbService service = {.options = *options, .ready_us = -1};
    ab_reloads_init(&service.reloads);
    ab_platform_tune_process();
    ab_platform_watch_signal(AB_SIGNAL_RELOAD, on_reload_signal, &service);
    if (ab_platform_watchdog_ms() > 0) {
        g_timeout_add(ab_platform_watchdog_ms(), feed_watchdog, NULL);
    }
    gboolean started = start(&service, error);
    while (started && !service.stopping) {
        g_main_context_iteration(NULL, TRUE);
    }
    ab_platform_notify("STOPPING=1");
    stop(&service);
    return started;
}

const char *ab_service_host(const AbService *service) {
    return ab_access_host(service->access);
}

AbScene *ab_service_scene(const AbService *service) {
    return service->scene;
}
