/* A recording played into the engine, so that any frame, time and id reach GRETA's timeline. */
#include "animblend/link/thrift.h"
#include "animblend/net/osc.h"
#include "fuzz/scene.h"
#include "fuzz/target.h"

enum {
    TICKS = 90,
    FIRST_FRAME = 1000,
    FRAMES = 2
};

static gboolean run(GBytes *input, GError **error) {
    g_autoptr(AbInputs) inputs = ab_inputs_open_bytes(input, "input.abrec", error);
    if (!inputs) {
        return FALSE;
    }
    g_autoptr(TestStage) stage = fuzz_stage_new();
    g_autoptr(AbPlayback) player = ab_playback_new(stage->scene, inputs);
    for (gint64 tick = 1; tick <= TICKS; tick++) {
        if (!ab_playback_feed(player, ab_scene_tick_time_us(stage->scene, tick), error)) {
            return FALSE;
        }
        ab_scene_step(stage->scene, tick);
        fuzz_assert_poses(stage->scene);
    }
    return TRUE;
}

/* Takes the bytes. */
static void put(GByteArray *out, gint64 time_ms, int channel, GBytes *bytes) {
    ab_recording_put_record(out, &(AbRecord){time_ms * 1000, channel, 0, bytes});
    g_bytes_unref(bytes);
}

/* Sets every parameter, so that a changed byte anywhere among them counts. */
static GBytes *frames_message(AbGretaStream stream) {
    AbMpeg4Frame frames[FRAMES] = {{.number = FIRST_FRAME + 2}, {.number = FIRST_FRAME + 3}};
    for (int i = 0; i < FRAMES; i++) {
        if (stream == AB_GRETA_BAP) {
            memset(frames[i].baps.mask, 1, AB_BAP_COUNT);
        } else {
            memset(frames[i].faps.mask + i * 2, 1, AB_FAP_COUNT - i * 2); /* the first is speech */
        }
    }
    return ab_thrift_encode_message(
        &(AbGretaMessage){.stream = stream,
                          .type = "t",
                          .id = "request_1",
                          .text = "",
                          .time = FIRST_FRAME * AB_MPEG4_FRAME_US / 1000,
                          .frame_count = FRAMES,
                          .frames = frames,
                          .first_frame = FIRST_FRAME + 2,
                          .last_frame = FIRST_FRAME + 3});
}

static void make_seeds(GPtrArray *seeds) {
    g_autoptr(GPtrArray) sounds = fuzz_target_seeds("wav");
    AbGretaMessage audio = {.stream = AB_GRETA_AUDIO,
                            .type = "t",
                            .id = "request_1",
                            .text = "request",
                            .time = FIRST_FRAME + 2,
                            .data = sounds->pdata[0],
                            .first_frame = -1,
                            .last_frame = -1};
    for (AbGretaStream stream = AB_GRETA_FAP; stream <= AB_GRETA_BAP; stream++) {
        GByteArray *out = g_byte_array_new();
        ab_recording_put_header(out);
        put(out, 20, AB_RECORD_COMMAND | AB_RECORD_OURS,
            ab_thrift_encode_command("animID", "1", "/a/request.xml", NULL));
        put(out, 40, stream, frames_message(stream));
        put(out, 60, AB_RECORD_AUDIO, ab_thrift_encode_message(&audio));
        put(out, 80, AB_RECORD_FACE, ab_osc_message("/avatar/parameters/v2/JawOpen", "f", 0.5));
        put(out, 500, AB_RECORD_OSC, ab_osc_message("/character/a/stop", "f", 0.2));
        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(out));
    }
}

const FuzzTarget fuzz_playback = {run, make_seeds, .is_text = FALSE};
