/* The workloads with live sources: GRETA's traffic and face tracking. */
#include "animblend/base/file.h"
#include "animblend/control/greta_driver.h"
#include "animblend/link/thrift.h"
#include "animblend/net/recording.h"
#include "bench/race.h"
#include "bench/stage.h"

#define DEMO "config/demo/push-demo.abrec"
#define FACE_TICKS 200

/* One of GRETA's messages, decoded for one character. */
typedef struct {
    gint64 time_us;
    int character;
    AbGretaMessage *message;
} Delivery;

static void clear_delivery(gpointer delivery) {
    ab_greta_message_free(((Delivery *)delivery)->message);
}

static GArray *decode_demo(int characters) {
    GArray *deliveries = g_array_new(FALSE, FALSE, sizeof(Delivery));
    g_array_set_clear_func(deliveries, clear_delivery);
    g_autoptr(GBytes) bytes = ab_resource_load(DEMO);
    g_autoptr(AbRecording) recording = ab_recording_open_bytes(bytes, DEMO, NULL);
    for (const AbRecord *record; (record = ab_recording_next(recording, NULL));) {
        for (int i = 0; i < characters && ab_record_is_from_greta(record); i++) {
            Delivery delivery = {record->time_us, i, NULL};
            ab_thrift_decode(record->bytes, record->channel, AB_THRIFT_FIXED_LAYOUT,
                             &delivery.message, NULL);
            if (delivery.message) {
                g_array_append_val(deliveries, delivery);
            }
        }
    }
    return deliveries;
}

typedef struct {
    AbBlueprint *blueprint;
    AbBenchStage *stage;
    GArray *deliveries;
    guint delivered;
} Talk;

static void clear_talk(Talk *talk) {
    g_clear_pointer(&talk->stage, ab_bench_stage_free);
    g_clear_pointer(&talk->deliveries, g_array_unref);
}

static void start_talk(gpointer data) {
    Talk *talk = data;
    int count = ab_blueprint_character_count(talk->blueprint);
    clear_talk(talk);
    *talk = (Talk){talk->blueprint, ab_bench_stage_new(talk->blueprint), decode_demo(count), 0};
}

static void tick_talk(gpointer data) {
    Talk *talk = data;
    AbScene *scene = talk->stage->scene;
    for (; talk->delivered < talk->deliveries->len; talk->delivered++) {
        Delivery *next = &g_array_index(talk->deliveries, Delivery, talk->delivered);
        if (next->time_us > ab_bench_stage_time_us(talk->stage)) {
            break;
        }
        ab_greta_driver_receive(ab_scene_controller(scene,
                                                    ab_scene_character(scene, next->character),
                                                    &AB_GRETA_CONTROLLER),
                                next->time_us, g_steal_pointer(&next->message));
    }
    ab_bench_stage_tick(talk->stage);
}

gboolean ab_bench_talking(const AbBenchOptions *options, const char *name, int size,
                          G_GNUC_UNUSED GError **error) {
    g_autoptr(AbBlueprint) blueprint = ab_bench_row_of(size, "<alive/>");
    Talk talk = {.blueprint = blueprint};
    start_talk(&talk);
    gint64 end_us = g_array_index(talk.deliveries, Delivery, talk.deliveries->len - 1).time_us;
    AbContender contender = {start_talk, tick_talk,
                             &talk,      (int)ab_scene_next_tick(talk.stage->scene, end_us),
                             size,       FALSE};
    ab_race_naive(options, name, &contender, AB_CROWD);
    clear_talk(&talk);
    return TRUE;
}

typedef struct {
    GBytes *bytes;
    AbThriftDecoding decoding;
} Decoding;

static void decode(gpointer data) {
    const Decoding *decoding = data;
    g_autoptr(AbGretaMessage) message = NULL;
    ab_thrift_decode(decoding->bytes, AB_GRETA_BAP, decoding->decoding, &message, NULL);
    g_assert(message);
}

/* One message of the demo's body frames, repeated up to that count. */
static GBytes *encode_frames(int count) {
    g_autoptr(GArray) deliveries = decode_demo(1);
    g_autofree AbMpeg4Frame *frames = g_new(AbMpeg4Frame, count);
    for (guint i = 0, filled = 0; filled < (guint)count; i = (i + 1) % deliveries->len) {
        const AbGretaMessage *message = g_array_index(deliveries, Delivery, i).message;
        if (message->stream == AB_GRETA_BAP) {
            frames[filled++] = message->frames[0];
        }
    }
    return ab_thrift_encode_message(
        &(AbGretaMessage){AB_GRETA_BAP, "BAPFrames", "bench", 0, count, frames, "", NULL, -1, -1});
}

gboolean ab_bench_decoding(const AbBenchOptions *options, const char *name, int size,
                           G_GNUC_UNUSED GError **error) {
    g_autoptr(GBytes) bytes = encode_frames(size);
    Decoding fixed = {bytes, AB_THRIFT_FIXED_LAYOUT};
    Decoding calls = {bytes, AB_THRIFT_PROTOCOL_CALLS};
    ab_race(options, (AbBenchResult){.name = name, .unit = "frame", .baseline = "protocol calls"},
            &(AbContender){.run = decode, .data = &fixed, .repeats = 5, .units = size},
            &(AbContender){.run = decode, .data = &calls, .repeats = 1, .units = size});
    return TRUE;
}

/* A face whose driven shapes are each sent a new value in every tick. */
typedef struct {
    AbBenchStage *stage;
    GPtrArray *addresses;
} Face;

static void tick_face(gpointer data) {
    const Face *face = data;
    for (guint i = 0; i < face->addresses->len; i++) {
        AbArgument value = {.number = (double)((face->stage->tick + i) % 17) / 16};
        ab_bench_stage_command(face->stage, face->addresses->pdata[i], 1, &value);
    }
    ab_bench_stage_tick(face->stage);
}

static Face start_face(int shapes, int driven) {
    g_autoptr(AbRig) rig = ab_rig_new();
    ab_bench_add_shapes(rig, shapes);
    Face face = {.addresses = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GString) xml = g_string_new("<character name='c' avatar='face'><face port='off'>");
    for (int i = 0; i < driven; i++) {
        g_string_append_printf(xml, "<parameter name='%s'/>", rig->shapes[i].name);
        g_ptr_array_add(face.addresses,
                        g_strconcat("/avatar/parameters/", rig->shapes[i].name, NULL));
    }
    g_string_append(xml, "</face></character>");
    g_autoptr(AbBlueprint) blueprint = ab_bench_blueprint(xml->str, ab_model_new(rig), NULL);
    face.stage = ab_bench_stage_new(blueprint);
    return face;
}

static void clear_face(Face *face) {
    ab_bench_stage_free(face->stage);
    g_ptr_array_unref(face->addresses);
}

gboolean ab_bench_faces(const AbBenchOptions *options, const char *name, int size,
                        G_GNUC_UNUSED GError **error) {
    Face many = start_face(size, size);
    Face few = start_face(size, size / 10);
    ab_race(options,
            (AbBenchResult){.name = name, .unit = "shape and tick", .baseline = "a tenth as many"},
            &(AbContender){.run = tick_face, .data = &many, .repeats = FACE_TICKS, .units = size},
            &(AbContender){
                .run = tick_face, .data = &few, .repeats = 10 * FACE_TICKS, .units = size / 10.0});
    clear_face(&many);
    clear_face(&few);
    return TRUE;
}
