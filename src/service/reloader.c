#include "service/reloader.h"

#include "animblend/base/error.h"
#include "animblend/base/json.h"
#include "animblend/base/limits.h"
#include "animblend/platform/supervisor.h"

struct AbReloader {
    const AbHost *host;
    AbPortGroups *groups;
    gboolean loading;
    gboolean wanted; /* asked for since the present load began, whose files may be older */
    GQueue current;  /* AbReply: to send when the present load ends */
    GQueue next;     /* and when the one after it does */
    guint64 count, failures;
    char *error; /* why the latest failed, or NULL */
};

/* The worker's. It owns all that it reads, because stopping does not wait for it. */
typedef struct {
    char *config, *avatar, *controller;
    GStrv clips;
    AbBlueprint *previous;
    const char *voice;
    void (*amend)(AbConfig *config);
} Request;

typedef struct {
    AbReloader *reloader;
    AbLoaded *loaded; /* or else an error */
    GError *error;
} Result;

AbLoaded *ab_loaded_new(const AbConfigSources *sources, const AbBlueprint *previous,
                        GError **error) {
    g_autoptr(AbLoaded) loaded = g_new0(AbLoaded, 1);
    g_autoptr(AbConfig) config = ab_config_load(sources, error);
    loaded->access = config ? ab_access_new(config->root, error) : NULL;
    if (!loaded->access) {
        return NULL;
    }
    AbBlueprintOptions options = {.previous = previous};
    loaded->blueprint = ab_blueprint_new(g_steal_pointer(&config), &options, error);
    loaded->groups = loaded->blueprint ? ab_port_groups_load(loaded->blueprint, error) : NULL;
    if (!loaded->groups) {
        return NULL;
    }
    const GPtrArray *warnings = ab_blueprint_warnings(loaded->blueprint);
    for (guint i = 0; i < warnings->len; i++) {
        g_warning("%s", (const char *)warnings->pdata[i]);
    }
    return g_steal_pointer(&loaded);
}

void ab_loaded_free(AbLoaded *loaded) {
    g_clear_pointer(&loaded->groups, ab_port_groups_unload);
    g_clear_pointer(&loaded->blueprint, ab_blueprint_unref);
    g_clear_pointer(&loaded->access, ab_access_free);
    g_free(loaded);
}

static gboolean apply(AbReloader *reloader, const AbLoaded *next, gint64 time_us, GError **error) {
    const AbHost *host = reloader->host;
    const AbConfig *config = ab_blueprint_config(next->blueprint);
    if (config->rate != ab_blueprint_config(ab_scene_blueprint(host->scene))->rate) {
        return ab_xml_fail(error, config->root, "changing rate needs a restart");
    }
    if (!g_str_equal(ab_access_host(next->access), ab_access_host(host->access))) {
        return ab_xml_fail(error, config->root, "changing bind needs a restart");
    }
    if (!ab_port_groups_prepare(reloader->groups, next->blueprint, next->groups, error)) {
        return FALSE;
    }
    ab_scene_reload(host->scene, time_us, next->blueprint);
    ab_port_groups_commit(reloader->groups, time_us);
    ab_access_update(host->access, next->access);
    return TRUE;
}

static void answer_all(GQueue *replies, const GError *error) {
    while (!g_queue_is_empty(replies)) {
        ab_reply_send(g_queue_pop_head(replies), NULL, error);
    }
}

static void report(AbReloader *reloader, const GError *error) {
    g_clear_pointer(&reloader->error, g_free);
    if (error) {
        reloader->failures++;
        reloader->error = g_utf8_make_valid(error->message, -1);
        g_warning("kept the old configuration: %s", error->message);
    } else {
        reloader->count++;
        g_message("reloaded the configuration");
    }
    answer_all(&reloader->current, error);
}

static void begin_load(AbReloader *reloader);

static void finish_load(gpointer data, gint64 time_us) {
    Result *result = data;
    AbReloader *reloader = result->reloader;
    g_assert(reloader->loading);
    if (result->loaded) {
        apply(reloader, result->loaded, time_us, &result->error);
    }
    report(reloader, result->error);
    ab_supervisor_notify("READY=1");
    reloader->loading = FALSE;
    if (reloader->wanted) {
        begin_load(reloader);
    }
}

static void free_result(gpointer data) {
    Result *result = data;
    g_clear_pointer(&result->loaded, ab_loaded_free);
    g_clear_error(&result->error);
    g_free(result);
}

static void on_loaded(G_GNUC_UNUSED GObject *source, GAsyncResult *task, gpointer reloader) {
    Result *result = g_new0(Result, 1);
    result->reloader = reloader;
    result->loaded = g_task_propagate_pointer(G_TASK(task), &result->error);
    ab_queue_post(result->reloader->host->queue,
                  &(AbJob){finish_load, result, free_result, AB_TRAFFIC_CONTROL, 0});
}

static void load(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                 G_GNUC_UNUSED GCancellable *cancellable) {
    const Request *request = data;
    AbConfigSources sources = {.config = request->config,
                               .avatar = request->avatar,
                               .controller = request->controller,
                               .voice = request->voice,
                               .amend = request->amend,
                               .clips = (const char *const *)request->clips};
    GError *error = NULL;
    AbLoaded *loaded = ab_loaded_new(&sources, request->previous, &error);
    if (loaded) {
        g_task_return_pointer(task, loaded, (GDestroyNotify)ab_loaded_free);
    } else {
        g_task_return_error(task, error);
    }
}

static void free_request(gpointer data) {
    Request *request = data;
    g_free(request->config);
    g_free(request->avatar);
    g_free(request->controller);
    g_strfreev(request->clips);
    ab_blueprint_unref(request->previous);
    g_free(request);
}

static void begin_load(AbReloader *reloader) {
    g_assert(!reloader->loading && g_queue_is_empty(&reloader->current));
    reloader->current = reloader->next;
    g_queue_init(&reloader->next);
    reloader->loading = TRUE;
    reloader->wanted = FALSE;
    g_autofree char *state =
        g_strdup_printf("RELOADING=1\nMONOTONIC_USEC=%" G_GINT64_FORMAT, g_get_monotonic_time());
    ab_supervisor_notify(state);

    const AbConfigSources *sources = &reloader->host->options->sources;
    Request *request = g_new(Request, 1);
    *request = (Request){g_strdup(sources->config),
                         g_strdup(sources->avatar),
                         g_strdup(sources->controller),
                         g_strdupv((GStrv)sources->clips),
                         ab_blueprint_ref(ab_scene_blueprint(reloader->host->scene)),
                         sources->voice,
                         sources->amend};
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_loaded, reloader);
    g_task_set_task_data(task, request, free_request);
    g_task_run_in_thread(task, load);
}

AbReloader *ab_reloader_new(const AbHost *host, AbPortGroups *groups) {
    AbReloader *reloader = g_new(AbReloader, 1);
    *reloader = (AbReloader){.host = host, .groups = groups};
    return reloader;
}

void ab_reloader_free(AbReloader *reloader) {
    g_autoptr(GError) error = g_error_new(AB_ERROR, AB_ERROR_IO, "the daemon is stopping");
    answer_all(&reloader->current, error);
    answer_all(&reloader->next, error);
    g_free(reloader->error);
    g_free(reloader);
}

void ab_reloader_ask(AbReloader *reloader, AbReply *reply) {
    if (reply && reloader->next.length == AB_MAX_CLIENTS) {
        g_autoptr(GError) error = NULL;
        ab_error_set(&error, AB_ERROR_LIMIT, "too many reloads are waiting: the limit is %d",
                     AB_MAX_CLIENTS);
        ab_reply_send(reply, NULL, error);
        return;
    }
    if (reply) {
        g_queue_push_tail(&reloader->next, reply);
    }
    reloader->wanted = TRUE;
    if (!reloader->loading) {
        begin_load(reloader);
    }
}

void ab_reloader_describe(const AbReloader *reloader, JsonBuilder *json) {
    ab_json_begin_object(json, "reload");
    ab_json_add_int(json, "count", reloader->count);
    ab_json_add_int(json, "failures", reloader->failures);
    if (reloader->error) {
        ab_json_add_string(json, "error", reloader->error);
    }
    json_builder_end_object(json);
}
