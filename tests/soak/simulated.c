/* soak_simulated [HOURS]: a day of use on the virtual clock. Each round plays the demo recording,
 * gives commands and face values, and has a new renderer; GRETA restarts and the configuration is
 * reloaded now and then. It fails unless the heap ends as it was after the first hour. */
#include <malloc.h>
#include <stdio.h>
#include <sys/socket.h>

#include "animblend/base/file.h"
#include "animblend/control/greta_driver.h"
#include "animblend/link/thrift.h"
#include "animblend/net/recording.h"
#include "stream/stream_hub_internal.h"
#include "support/stage.h"

#define CHARACTER "<greta/><face/>"
#define RECORDING "config/demo/push-demo.abrec"
#define ROUNDS_PER_HOUR 60
#define ROUND_MS 60000
#define FRAME_MS 40
#define ROUNDS_PER_RESTART 7
#define ROUNDS_PER_RELOAD 10
#define RENDERER_RATE 5
#define ALLOWED_GROWTH_BYTES 65536

typedef struct {
    TestStage stage;
    AbStreamHub *hub;
    AbConnection *connection;
    GSocket *renderer; /* the far end of the connection */
    guint64 finished, bytes_received;
} Soak;

static void on_added(const AbCharacterView *character, gpointer data) {
    if (((Soak *)data)->hub) {
        ab_stream_hub_add_character(((Soak *)data)->hub, character);
    }
}

static void on_removed(const AbCharacterView *character, gpointer soak) {
    ab_stream_hub_remove_character(((Soak *)soak)->hub, character);
}

static void on_event(const AbEvent *event, gpointer data) {
    Soak *soak = data;
    soak->finished += g_str_equal(event->name, "request") && g_str_equal(event->state, "finished");
    ab_stream_hub_add_event(soak->hub, event);
}

static void on_audio(const AbAudio *audio, gpointer soak) {
    ab_stream_hub_add_audio(((Soak *)soak)->hub, audio);
}

static gint64 now_us(const Soak *soak) {
    return ab_scene_tick_time_us(soak->stage.scene, soak->stage.tick) + 1;
}

static void disconnect(Soak *soak) {
    if (soak->renderer) {
        g_clear_object(&soak->renderer);
        ab_connection_close(soak->connection, AB_WEBSOCKET_NORMAL);
        ab_connection_unref(soak->connection);
    }
}

static void reconnect(Soak *soak) {
    int ends[2];
    disconnect(soak);
    g_assert_no_errno(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    g_autoptr(GSocket) near = g_socket_new_from_fd(ends[0], NULL);
    soak->renderer = g_socket_new_from_fd(ends[1], NULL);
    soak->connection = ab_connection_new(near, NULL);
    ab_stream_hub_join(soak->hub, soak->connection, now_us(soak));
    ab_stream_hub_subscribe(soak->hub, soak->connection,
                            &(AbWireSubscription){.rate = RENDERER_RATE}, now_us(soak));
}

static void read_stream(Soak *soak) {
    static char buffer[AB_MIB];
    do {
        gssize size = recv(g_socket_get_fd(soak->renderer), buffer, sizeof buffer, MSG_DONTWAIT);
        soak->bytes_received += MAX(size, 0);
    } while (g_main_context_iteration(NULL, FALSE));
}

static void run_until(Soak *soak, gint64 time_us) {
    while (now_us(soak) < time_us) {
        ab_stream_hub_step(soak->hub, ++soak->stage.tick);
        if (soak->stage.tick % RENDERER_RATE == 0) {
            read_stream(soak);
        }
    }
}

/* As if GRETA had been running for that much longer, with new names for its requests. */
static void shift(AbGretaMessage *message, gint64 ms) {
    gint64 frames = ms / FRAME_MS;
    char **name = message->stream == AB_GRETA_AUDIO ? &message->text : &message->id;
    g_autofree char *old_name = *name;
    *name = g_strdup_printf("%" G_GINT64_FORMAT "%s", frames, old_name);
    message->time += message->stream == AB_GRETA_AUDIO ? frames : ms;
    message->first_frame += message->first_frame < 0 ? 0 : frames;
    message->last_frame += message->last_frame < 0 ? 0 : frames;
    for (int i = 0; i < message->frame_count; i++) {
        message->frames[i].number += frames;
    }
}

static void play_recording(Soak *soak, gint64 shift_ms) {
    g_autoptr(GBytes) bytes = ab_resource_load(RECORDING);
    g_autoptr(AbRecording) recording = ab_recording_open_bytes(bytes, RECORDING, NULL);
    AbGretaDriver *driver =
        ab_scene_controller(soak->stage.scene, test_stage_view(&soak->stage), &AB_GRETA_CONTROLLER);
    gint64 start_us = now_us(soak);
    for (const AbRecord *record = NULL; (record = ab_recording_next(recording, NULL));) {
        AbGretaMessage *message = NULL;
        if (ab_record_is_from_greta(record) &&
            ab_thrift_decode(record->bytes, record->channel, AB_THRIFT_FIXED_LAYOUT, &message,
                             NULL) &&
            message) {
            shift(message, shift_ms);
            run_until(soak, start_us + record->time_us);
            ab_greta_driver_receive(driver, now_us(soak), message);
        }
    }
}

static void give_commands(TestStage *stage, int round) {
    test_stage_send(stage, "/spawn guest%d a", round);
    test_stage_send(stage, "/character/guest%d/layer/action/play wave", round);
    test_stage_send(stage, "/object/ball %d 1 2", round % 3);
    test_stage_send(stage, "look%s", round % 2 ? " ball" : "");
    test_stage_send(stage, "walk %d %d", round % 5, round % 4);
    test_stage_send(stage, "layer/greta/part/Arms %d", round % 3 > 0);
    test_stage_send(stage, "/avatar/parameters/v2/JawOpen 0.%d", round % 10);
    test_stage_send(stage, "/avatar/parameters/Unknown%d 1", round);
}

static void run_round(Soak *soak, int round) {
    if (round % ROUNDS_PER_RELOAD == 0) {
        g_autoptr(AbBlueprint) blueprint = test_blueprint_new(NULL, CHARACTER, NULL);
        ab_scene_reload(soak->stage.scene, now_us(soak), blueprint);
    }
    reconnect(soak);
    give_commands(&soak->stage, round);
    play_recording(soak, (gint64)(round % ROUNDS_PER_RESTART) * ROUND_MS);
    test_stage_send(&soak->stage, "/remove guest%d", round);
    run_until(soak, (round + 1) * (gint64)ROUND_MS * G_TIME_SPAN_MILLISECOND);
}

static gsize heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

int main(int argc, char **argv) {
    int hours = argc > 1 ? (int)g_ascii_strtoll(argv[1], NULL, 10) : 24;
    Soak soak = {0};
    g_autoptr(AbBlueprint) blueprint = test_blueprint_new(NULL, CHARACTER, NULL);
    soak.stage.scene = ab_scene_new(
        blueprint, &(AbSceneListener){on_added, on_removed, on_event, on_audio, .data = &soak});
    soak.hub = ab_stream_hub_new(soak.stage.scene);
    gsize settled = 0;
    for (int hour = 0; hour < hours; hour++) {
        for (int round = 0; round < ROUNDS_PER_HOUR; round++) {
            run_round(&soak, hour * ROUNDS_PER_HOUR + round);
        }
        settled = hour == 0 ? heap_bytes() : settled;
        printf("hour %2d: heap %zu bytes, %" G_GUINT64_FORMAT " requests finished, "
               "%" G_GUINT64_FORMAT " MiB streamed\n",
               hour + 1, heap_bytes(), soak.finished, soak.bytes_received / AB_MIB);
        fflush(stdout);
    }
    g_assert_cmpuint(soak.finished, >=, (guint64)hours * ROUNDS_PER_HOUR);
    g_assert_cmpuint(heap_bytes(), <=, settled + ALLOWED_GROWTH_BYTES);
    disconnect(&soak);
    ab_stream_hub_free(soak.hub);
    ab_scene_free(soak.stage.scene);
    return 0;
}
