/* A reload loads on a worker, and then changes everything between two ticks or nothing at all. */
#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "service/platform.h"
#include "service/service_internal.h"

#define ADDRESS "/reload"

/* The worker's. It owns all that it reads, because stopping does not wait for it. */
typedef struct {
    char *config, *avatar;
    GStrv clips;
    AbBlueprint *previous;
} Request;

typedef struct {
    AbService *service;
    AbSetup *setup; /* or else an error */
    GError *error;
} Result;

static void begin_load(AbService *service);

void ab_reloads_init(AbReloads *reloads) {
    reloads->current = g_ptr_array_new_with_free_func((GDestroyNotify)ab_peer_unref);
    reloads->next = g_ptr_array_new_with_free_func((GDestroyNotify)ab_peer_unref);
}

void ab_reloads_clear(AbReloads *reloads) {
    g_ptr_array_unref(reloads->current);
    g_ptr_array_unref(reloads->next);
    g_free(reloads->error);
}

/* On success `*setup` becomes the old one. */
static gboolean apply(AbService *service, AbSetup **setup, gint64 time_us, GError **error) {
    AbSetup *next = *setup;
    if (!ab_setup_can_follow(next, service->setup, error)) {
        return FALSE;
    }
    g_autoptr(AbFacePorts) face_ports = ab_service_open_face_ports(service, next->blueprint, error);
    if (!face_ports || !ab_greta_link_prepare(service->greta, next->blueprint, error)) {
        return FALSE;
    }
    ab_recorder_add_reload(service->recorder, time_us, ab_blueprint_config(next->blueprint));
    ab_scene_reload(service->scene, time_us, next->blueprint);
    ab_greta_link_commit(service->greta);
    ab_face_ports_free(service->face_ports);
    service->face_ports = g_steal_pointer(&face_ports);
    ab_face_ports_start(service->face_ports);
    ab_access_update(service->access, next->access);
    if (service->servers.web) {
        ab_web_server_set_blueprint(service->servers.web, next->blueprint);
    }
    *setup = service->setup;
    service->setup = next;
    return TRUE;
}

static void report(AbService *service, const GError *error) {
    AbReloads *reloads = &service->reloads;
    g_clear_pointer(&reloads->error, g_free);
    if (error) {
        reloads->failures++;
        reloads->error = g_utf8_make_valid(error->message, -1);
        g_warning("kept the old configuration: %s", error->message);
    } else {
        reloads->count++;
        g_message("reloaded the configuration");
    }
    for (guint i = 0; i < reloads->current->len; i++) {
        ab_service_answer(service, reloads->current->pdata[i], ADDRESS, NULL, error);
    }
    g_ptr_array_set_size(reloads->current, 0);
}

static void finish_load(gpointer data, gint64 time_us) {
    Result *result = data;
    AbService *service = result->service;
    if (result->setup) {
        apply(service, &result->setup, time_us, &result->error);
    }
    report(service, result->error);
    ab_platform_notify("READY=1");
    service->reloads.loading = FALSE;
    if (service->reloads.wanted) {
        begin_load(service);
    }
}

static void free_result(gpointer data) {
    Result *result = data;
    g_clear_pointer(&result->setup, ab_setup_free);
    g_clear_error(&result->error);
    g_free(result);
}

static void on_loaded(G_GNUC_UNUSED GObject *source, GAsyncResult *task, gpointer service) {
    Result *result = g_new0(Result, 1);
    result->service = service;
    result->setup = g_task_propagate_pointer(G_TASK(task), &result->error);
    ab_queue_post(result->service->queue,
                  &(AbJob){finish_load, result, free_result, AB_TRAFFIC_CONTROL, 0});
}

static void load(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                 G_GNUC_UNUSED GCancellable *cancellable) {
    const Request *request = data;
    AbConfigSources sources = {request->config, request->avatar,
                               (const char *const *)request->clips};
    GError *error = NULL;
    AbSetup *setup = ab_setup_load(&sources, request->previous, &error);
    if (setup) {
        g_task_return_pointer(task, setup, (GDestroyNotify)ab_setup_free);
    } else {
        g_task_return_error(task, error);
    }
}

static void free_request(gpointer data) {
    Request *request = data;
    g_free(request->config);
    g_free(request->avatar);
    g_strfreev(request->clips);
    ab_blueprint_unref(request->previous);
    g_free(request);
}

static void begin_load(AbService *service) {
    AbReloads *reloads = &service->reloads;
    GPtrArray *answered = reloads->current;
    reloads->current = reloads->next;
    reloads->next = answered;
    reloads->loading = TRUE;
    reloads->wanted = FALSE;
    g_autofree char *state =
        g_strdup_printf("RELOADING=1\nMONOTONIC_USEC=%" G_GINT64_FORMAT, g_get_monotonic_time());
    ab_platform_notify(state);

    const AbConfigSources *sources = &service->options.sources;
    Request *request = g_new(Request, 1);
    *request =
        (Request){g_strdup(sources->config), g_strdup(sources->avatar),
                  g_strdupv((GStrv)sources->clips), ab_blueprint_ref(service->setup->blueprint)};
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_loaded, service);
    g_task_set_task_data(task, request, free_request);
    g_task_run_in_thread(task, load);
}

void ab_service_reload(AbService *service, AbPeer *sender) {
    AbReloads *reloads = &service->reloads;
    if (sender && reloads->next->len == AB_MAX_CLIENTS) {
        g_autoptr(GError) error = NULL;
        ab_error_set(&error, AB_ERROR_LIMIT, "too many reloads are waiting: the limit is %d",
                     AB_MAX_CLIENTS);
        ab_service_answer(service, sender, ADDRESS, NULL, error);
        return;
    }
    if (sender) {
        g_ptr_array_add(reloads->next, ab_peer_ref(sender));
    }
    reloads->wanted = TRUE;
    if (!reloads->loading) {
        begin_load(service);
    }
}
