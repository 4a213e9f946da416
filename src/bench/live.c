/* The whole daemon: this program as `serve`, streaming in real time to a TCP client. */
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/export/take.h"
#include "animblend/net/osc_client.h"
#include "animblend/platform/process.h"
#include "animblend/wire/frame.h"
#include "bench/crowd.h"
#include "bench/naive.h"
#include "bench/race.h"

#define TICKS_PER_ROUND 20
#define PATIENCE_SECONDS 30
#define CONFIG "bench.xml"

typedef struct {
    char *folder;
    GSubprocess *daemon;
    int osc_port, stream_port;
    GSocketConnection *connection;
    GInputStream *stream;
} Live;

static gboolean save(const Live *live, const char *name, gconstpointer data, gsize size,
                     GError **error) {
    g_autofree char *path = g_build_filename(live->folder, name, NULL);
    return g_file_set_contents(path, data, (gssize)size, error);
}

static gboolean save_clip(const Live *live, const AbRig *rig, const AbRawClip *clip,
                          GError **error) {
    g_autoptr(AbTake) take = ab_take_new(rig, AB_H67_KEY_RATE);
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    for (int key = 0; key <= (int)clip->duration * AB_H67_KEY_RATE; key++) {
        ab_raw_clip_sample(clip, (float)key / AB_H67_KEY_RATE, pose);
        ab_take_add(take, pose, AB_VEC3_ZERO, AB_QUAT_IDENTITY, NULL);
    }
    g_autoptr(GBytes) glb = ab_take_to_skeleton_glb(take);
    g_autofree char *name = g_strconcat(clip->name, ".glb", NULL);
    return save(live, name, g_bytes_get_data(glb, NULL), g_bytes_get_size(glb), error);
}

static gboolean save_config(const Live *live, const GString *elements, GError **error) {
    g_autofree char *xml =
        g_strconcat("<animblend><osc port='0'/><stream port='0'/><web port='0'/>", elements->str,
                    "</animblend>", NULL);
    return save(live, CONFIG, xml, strlen(xml), error);
}

static gboolean save_h67(const Live *live, int count, GError **error) {
    g_autoptr(AbModel) model = ab_h67_model_new(1);
    g_autoptr(GString) clips = g_string_new(NULL);
    for (guint i = 0; i < model->clips->len; i++) {
        const AbRawClip *clip = model->clips->pdata[i];
        g_string_append_printf(clips, "<clips file='%s.glb' name='%s'/>", clip->name, clip->name);
        if (!save_clip(live, model->rig, clip, error)) {
            return FALSE;
        }
    }
    g_autoptr(GString) xml = g_string_new(NULL);
    ab_h67_write_characters(xml, count, 1, "base0.glb", clips->str);
    return save_config(live, xml, error);
}

/* From the daemon's first line; 0 if it names none. */
static int port_in(const char *ready, const char *label) {
    const char *found = ready ? strstr(ready, label) : NULL;
    return found ? (int)g_ascii_strtoll(found + strlen(label), NULL, 10) : 0;
}

static gboolean start(Live *live, GError **error) {
    g_autofree char *config = g_build_filename(live->folder, CONFIG, NULL);
    g_autofree char *self = ab_process_program();
    live->daemon = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, error, self, "serve",
                                    "--config", config, "--log-level", "error", NULL);
    if (!live->daemon) {
        return FALSE;
    }
    g_autoptr(GDataInputStream) output =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(live->daemon));
    g_autofree char *ready = g_data_input_stream_read_line(output, NULL, NULL, NULL);
    live->osc_port = port_in(ready, "osc=");
    live->stream_port = port_in(ready, "stream=");
    return live->stream_port ||
           ab_fail(error, AB_ERROR_IO, "the daemon to be measured did not start");
}

static gboolean watch(Live *live, GError **error) {
    g_autoptr(GSocketClient) client = g_socket_client_new();
    g_socket_client_set_timeout(client, PATIENCE_SECONDS);
    g_socket_client_set_enable_proxy(client, FALSE);
    live->connection =
        g_socket_client_connect_to_host(client, "127.0.0.1", live->stream_port, NULL, error);
    if (live->connection) {
        live->stream = g_buffered_input_stream_new_sized(
            g_io_stream_get_input_stream(G_IO_STREAM(live->connection)), 1 << 20);
    }
    return live->stream != NULL;
}

static gboolean read_exactly(const Live *live, void *buffer, gsize size, GError **error) {
    gsize got = 0;
    return g_input_stream_read_all(live->stream, buffer, size, &got, NULL, error) &&
           (got == size || ab_fail(error, AB_ERROR_IO, "the daemon being measured has gone"));
}

static gboolean read_ticks(const Live *live, int ticks, GError **error) {
    g_autoptr(GByteArray) body = g_byte_array_new();
    while (ticks > 0) {
        AbWireFrameHead head;
        gsize head_size = G_STRUCT_OFFSET(AbWireFrameHead, character);
        if (!read_exactly(live, &head, head_size, error)) {
            return FALSE;
        }
        g_byte_array_set_size(body, head.size - head_size);
        if (!read_exactly(live, body->data, body->len, error)) {
            return FALSE;
        }
        ticks -= head.type == AB_WIRE_TICK;
    }
    return TRUE;
}

/* The daemon's time is its mean over every round, since it is what a user would see. */
static gboolean measure(const Live *live, const AbBenchOptions *options, const char *name,
                        int count, GError **error) {
    g_autoptr(AbNaive) naive = ab_naive_new(AB_CROWD);
    AbContender baseline = {NULL, (void (*)(gpointer))ab_naive_tick, naive, 1, AB_CROWD, FALSE};
    AbBenchResult result = {name, AB_PER_TICK, 0, "naive", INFINITY};
    for (int round = 0; round < options->rounds; round++) {
        result.baseline_ns = fmin(result.baseline_ns, ab_contender_round(&baseline));
        /* What piled up meanwhile is not counted. */
        if (!read_ticks(live, TICKS_PER_ROUND / 2, error)) {
            return FALSE;
        }
        double before = ab_usage_process_ns(live->daemon);
        if (!read_ticks(live, TICKS_PER_ROUND, error)) {
            return FALSE;
        }
        result.ns += (ab_usage_process_ns(live->daemon) - before) / TICKS_PER_ROUND / count /
                     options->rounds;
    }
    options->report(&result, options->data);
    return TRUE;
}

static void finish(Live *live) {
    g_clear_object(&live->stream);
    g_clear_object(&live->connection);
    if (live->daemon) {
        g_subprocess_force_exit(live->daemon);
        g_subprocess_wait(live->daemon, NULL, NULL);
        g_object_unref(live->daemon);
    }
    g_autoptr(GDir) folder = g_dir_open(live->folder, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(live->folder, name, NULL);
        g_remove(path);
    }
    g_rmdir(live->folder);
    g_free(live->folder);
}

static gboolean stream_h67(Live *live, int count, GError **error) {
    return save_h67(live, count, error) && start(live, error) && watch(live, error);
}

static void add_to_bundle(const AbCommand *command, gpointer bundle) {
    g_autoptr(GBytes) message = ab_osc_encode(command);
    ab_osc_bundle_add(bundle, message);
}

/* Sets going those who start in that tick. */
static gboolean send_starts(AbOscClient *client, int count, int tick, GError **error) {
    GByteArray *bundle = g_byte_array_new();
    ab_osc_bundle_begin(bundle);
    for (int i = tick; i < count; i += AB_CROWD_STARTING_TICKS) {
        ab_crowd_start(count, i, add_to_bundle, bundle);
    }
    g_autoptr(GBytes) packet = g_byte_array_free_to_bytes(bundle);
    return ab_osc_client_send(client, packet, error);
}

static gboolean stream_crowd(Live *live, int count, GError **error) {
    g_autoptr(GString) xml = g_string_new(NULL);
    ab_crowd_write(xml, count);
    gboolean ok = save_config(live, xml, error) && start(live, error) && watch(live, error);
    g_autoptr(AbOscClient) client =
        ok ? ab_osc_client_new("127.0.0.1", live->osc_port, error) : NULL;
    ok = client != NULL;
    for (int tick = 0; ok && tick < AB_CROWD_SETTLING_TICKS; tick++) {
        ok = (tick >= AB_CROWD_STARTING_TICKS || send_starts(client, count, tick, error)) &&
             read_ticks(live, 1, error);
    }
    return ok;
}

static gboolean run_live(gboolean (*stream)(Live *, int, GError **), const AbBenchOptions *options,
                         const char *name, int size, GError **error) {
    Live live = {.folder = g_dir_make_tmp("animblend-bench-XXXXXX", error)};
    if (!live.folder) {
        return FALSE;
    }
    gboolean measured = stream(&live, size, error) && measure(&live, options, name, size, error);
    finish(&live);
    return measured;
}

gboolean ab_bench_live(const AbBenchOptions *options, const char *name, int size, GError **error) {
    return run_live(stream_h67, options, name, size, error);
}

gboolean ab_bench_live_crowd(const AbBenchOptions *options, const char *name, int size,
                             GError **error) {
    return run_live(stream_crowd, options, name, size, error);
}
