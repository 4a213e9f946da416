#include <string.h>

#include "animblend/stream/stream_encoder.h"
#include "animblend/wire/decoder.h"
#include "animblend/wire/request.h"
#include "support/humanoid.h"

#define GUARD 0xA5

/* A character with every rotation live, and a receiver of what is written about it. */
typedef struct {
    AbRig *rig;
    AbLayout *layout;
    AbLocalPose *local;
    float *pose;
    AbCharacterInfo info;
    AbCharacterView view;
    AbStreamRoster *roster;
    GByteArray *bytes;
    AbWireDecoder *decoder;
} Fixture;

static const AbClientMessage *receive(Fixture *fixture, AbClientMessageType type) {
    ab_wire_decoder_feed(fixture->decoder, fixture->bytes->data, fixture->bytes->len);
    g_byte_array_set_size(fixture->bytes, 0);
    const AbClientMessage *message;
    g_autoptr(GError) error = NULL;
    ab_wire_decoder_next(fixture->decoder, &message, &error);
    g_assert_no_error(error);
    g_assert_nonnull(message);
    g_assert_cmpint(message->type, ==, type);
    return message;
}

static AbLayout *layout_new(const AbRig *rig, gboolean moving_jaw) {
    g_autoptr(AbChannels) live = ab_channels_new(rig);
    memset(live->has[AB_CHANNEL_ROTATION], TRUE, rig->joint_count);
    live->has[AB_CHANNEL_TRANSLATION][AB_ROLE_HIPS] = TRUE;
    live->has[AB_CHANNEL_TRANSLATION][AB_ROLE_JAW] = moving_jaw;
    live->has[AB_CHANNEL_SCALE][AB_ROLE_JAW] = moving_jaw;
    return ab_layout_new(rig, live);
}

/* `data` is the number of blendshapes; with an odd number the jaw moves and scales too. */
static void set_up(Fixture *fixture, gconstpointer data) {
    fixture->rig = test_humanoid_new(NULL);
    for (int i = 0; i < GPOINTER_TO_INT(data); i++) {
        g_autofree char *name = g_strdup_printf("mouth%d", i);
        ab_rig_add_shape(fixture->rig, name, 0);
    }
    ab_rig_finish(fixture->rig);
    fixture->layout = layout_new(fixture->rig, GPOINTER_TO_INT(data) % 2);
    fixture->local = ab_local_pose_new(fixture->rig);
    fixture->pose = ab_pose_new(fixture->layout);
    fixture->info = (AbCharacterInfo){.name = "zoé/1", .avatar_path = "/models/a b.glb"};
    fixture->view = (AbCharacterView){.id = 3,
                                      .name = "zoé/1",
                                      .info = &fixture->info,
                                      .layout = fixture->layout,
                                      .pose = fixture->pose,
                                      .position = {1, 2, 3},
                                      .rotation = {0, 0.6F, 0, 0.8F},
                                      .greta_weights = {[AB_PART_HEAD] = 0.5F, [AB_PART_FACE] = 1}};
    fixture->roster = ab_stream_roster_new();
    fixture->bytes = g_byte_array_new();
    fixture->decoder = ab_wire_decoder_new();
    ab_wire_write_hello(fixture->bytes, 60, 0);
    receive(fixture, AB_CLIENT_CONNECTED);
    ab_stream_roster_add(fixture->roster, fixture->bytes, &fixture->view);
}

static void tear_down(Fixture *fixture, gconstpointer data) {
    (void)data;
    ab_wire_decoder_free(fixture->decoder);
    g_byte_array_unref(fixture->bytes);
    ab_stream_roster_free(fixture->roster);
    g_aligned_free(fixture->pose);
    ab_local_pose_free(fixture->local);
    ab_layout_free(fixture->layout);
    ab_rig_unref(fixture->rig);
}

static void test_character(Fixture *fixture, gconstpointer data) {
    (void)data;
    const AbClientCharacter *character = receive(fixture, AB_CLIENT_CHARACTER)->character;
    const AbClientRig *rig = character->rig;
    g_assert_cmpstr(character->avatar, ==, "/avatars/zo%C3%A9%2F1/a%20b.glb");
    g_assert_cmpint(rig->joint_count, ==, AB_ROLE_COUNT);
    g_assert_cmpstr(rig->joint_roles[AB_ROLE_LEFT_HAND], ==, "leftHand");
    g_assert_cmpint(rig->joint_parents[AB_ROLE_LEFT_HAND], ==, AB_ROLE_LEFT_LOWER_ARM);
    g_assert_cmpint(rig->joint_parts[AB_ROLE_RIGHT_FOOT], ==, AB_CLIENT_PART_RIGHT_LEG);
    g_assert_cmpint(rig->shape_parts[0], ==, AB_CLIENT_PART_MOUTH);
    g_assert_cmpfloat(rig->rest->translations[1], ==, fixture->rig->joints[0].rest.t.y);
}

/* Introduces a character, and returns how many bytes that took. */
static guint introduce(Fixture *fixture, guint32 id, const AbLayout *layout) {
    AbCharacterView view = fixture->view;
    view.id = id;
    view.layout = layout;
    ab_stream_roster_add(fixture->roster, fixture->bytes, &view);
    guint size = fixture->bytes->len;
    g_assert_cmpint(receive(fixture, AB_CLIENT_CHARACTER)->character->id, ==, id);
    return size;
}

static void test_shared_rig_is_sent_once(Fixture *fixture, gconstpointer data) {
    (void)data;
    guint whole = fixture->bytes->len;
    receive(fixture, AB_CLIENT_CHARACTER);
    g_assert_cmpuint(introduce(fixture, 4, fixture->layout), <, 100);

    g_autoptr(AbLayout) other = layout_new(fixture->rig, TRUE);
    g_assert_cmpuint(introduce(fixture, 3, other), >, whole);
    g_assert_cmpuint(introduce(fixture, 5, fixture->layout), ==, whole);

    ab_stream_roster_remove(fixture->roster, fixture->bytes, 5);
    ab_stream_roster_remove(fixture->roster, fixture->bytes, 5);
    receive(fixture, AB_CLIENT_REMOVED);
    g_assert_false(ab_stream_roster_has(fixture->roster, 5));
    g_assert_cmpuint(introduce(fixture, 6, fixture->layout), ==, whole);
}

static float random_float(float limit) {
    return (float)g_test_rand_double_range(-limit, limit);
}

static void pose_at_random(Fixture *fixture) {
    AbTransform *joints = fixture->local->joints;
    for (int i = 0; i < AB_ROLE_COUNT; i++) {
        joints[i].r = ab_quat_normalize(
            (AbQuat){random_float(1), random_float(1), random_float(1), random_float(1)});
    }
    joints[AB_ROLE_NECK].r = (AbQuat){0, 0, 0, -1};
    joints[AB_ROLE_HIPS].t = (AbVec3){random_float(1e4F), random_float(1), random_float(1e-4F)};
    if (fixture->layout->counts[AB_CHANNEL_SCALE] > 0) {
        joints[AB_ROLE_JAW].t.y = random_float(1);
        joints[AB_ROLE_JAW].s.z = random_float(9);
    }
    for (int i = 0; i < fixture->rig->shape_count; i++) {
        fixture->local->shapes[i] = random_float(5);
    }
    ab_pose_pack(fixture->layout, fixture->local, fixture->pose);
}

/* Encodes at an odd address, between bytes that must stay as they are. */
static void write_frame(Fixture *fixture, gboolean quantised) {
    gsize size = ab_stream_frame_size(&fixture->view, quantised);
    g_autofree guint8 *room = memset(g_malloc(size + 2), GUARD, size + 2);
    g_assert_cmpuint(ab_stream_encode_frame(room + 1, &fixture->view, 9, 150000, quantised), ==,
                     size);
    g_assert_true(room[0] == GUARD && room[size + 1] == GUARD);
    g_byte_array_append(fixture->bytes, room + 1, size);
}

static void check_frame(Fixture *fixture, gboolean quantised) {
    const AbClientMessage *message = receive(fixture, AB_CLIENT_FRAME);
    const AbClientFrame *frame = message->frame;
    g_assert_true(message->tick == 9 && message->time_us == 150000);
    g_assert_true(frame->position[2] == 3 && frame->rotation[1] == 0.6F);
    for (int part = 0; part < AB_WIRE_PART_SLOTS; part++) {
        float weight = part < AB_PART_COUNT ? fixture->view.greta_weights[part] : 0;
        g_assert_cmpfloat_with_epsilon(frame->greta_weights[part], weight, 2e-5);
    }
    for (int i = 0; i < AB_ROLE_COUNT; i++) {
        const AbTransform *joint = &fixture->local->joints[i];
        g_assert_cmpmem(frame->pose->translations + 3 * i, sizeof(AbVec3), &joint->t,
                        sizeof(AbVec3));
        g_assert_cmpmem(frame->pose->scales + 3 * i, sizeof(AbVec3), &joint->s, sizeof(AbVec3));
        const AbQuat *rotation = (const AbQuat *)frame->pose->rotations + i;
        assert_quat_near(*rotation, joint->r, 0.004);
        if (!quantised) {
            g_assert_cmpmem(rotation, sizeof(AbQuat), &joint->r, sizeof(AbQuat));
        }
    }
    for (int i = 0; i < fixture->rig->shape_count; i++) {
        float sent =
            quantised ? ab_clamp(fixture->local->shapes[i], -4, 4) : fixture->local->shapes[i];
        g_assert_cmpfloat(fabsf(frame->pose->shapes[i] - sent), <=, quantised ? 1 / 8192.0 : 0);
    }
}

static void test_frames(Fixture *fixture, gconstpointer data) {
    (void)data;
    receive(fixture, AB_CLIENT_CHARACTER);
    for (int round = 0; round < 100; round++) {
        pose_at_random(fixture);
        write_frame(fixture, FALSE);
        check_frame(fixture, FALSE);

        ab_instruction_set_choose(AB_SET_PORTABLE);
        write_frame(fixture, TRUE);
        guint size = fixture->bytes->len;
        ab_instruction_set_choose(AB_SET_AVX2);
        write_frame(fixture, TRUE);
        g_assert_cmpmem(fixture->bytes->data, size, fixture->bytes->data + size, size);
        check_frame(fixture, TRUE);
        check_frame(fixture, TRUE);
    }
}

static void test_audio(Fixture *fixture, gconstpointer data) {
    (void)data;
    enum {
        RATE = 16000,
        CHANNELS = 2,
        VALUES = 3 * RATE * CHANNELS
    };
    static gint16 values[VALUES];
    for (int i = 0; i < VALUES; i++) {
        values[i] = (gint16)(i % 30000 + 1);
    }
    g_autoptr(GBytes) samples = g_bytes_new_static(values, sizeof values);
    const AbAudio audio = {NULL, "hello", 2000000, RATE, CHANNELS, samples};
    receive(fixture, AB_CLIENT_CHARACTER);
    g_assert_cmpint(ab_stream_audio_end_us(&audio), ==, 5000000);

    ab_stream_write_audio(fixture->bytes, 3, &audio, 0);
    const AbClientAudio *heard = receive(fixture, AB_CLIENT_AUDIO)->audio;
    g_assert_cmpmem(heard->samples, heard->sample_count * CHANNELS * 2, values, sizeof values);

    ab_stream_write_audio(fixture->bytes, 3, &audio, 3000000);
    g_assert_cmpuint(fixture->bytes->len, <, sizeof values * 3 / 4);
    const AbClientMessage *late = receive(fixture, AB_CLIENT_AUDIO);
    g_assert_cmpint(late->time_us, ==, 2000000);
    g_assert_cmpint(late->audio->samples[RATE * CHANNELS - 1], ==, 0);
    g_assert_cmpint(late->audio->samples[RATE * CHANNELS], ==, values[RATE * CHANNELS]);

    ab_stream_write_audio(fixture->bytes, 3, &audio, 5000000);
    ab_stream_write_audio_cancel(fixture->bytes, 3, "hello", 7);
    g_assert_cmpint(receive(fixture, AB_CLIENT_AUDIO_CANCEL)->time_us, ==, 7);
}

static void test_event_text_is_mended(Fixture *fixture, gconstpointer data) {
    (void)data;
    receive(fixture, AB_CLIENT_CHARACTER);
    ab_stream_write_event(fixture->bytes,
                          &(AbEvent){&fixture->view, "request", "a\xff", "failed", "why", 5});
    g_assert_null(memchr(fixture->bytes->data, 0xFF, fixture->bytes->len));
    const AbClientMessage *message = receive(fixture, AB_CLIENT_EVENT);
    g_assert_cmpstr(message->id, ==, "a\uFFFD");
    g_assert_cmpstr(message->event->detail, ==, "why");
}

static int count_due_ticks(float rate) {
    const AbWireSubscription subscription = {.rate = rate};
    int count = 0;
    for (gint64 tick = 0, last = -1; tick < 600; tick++) {
        if (ab_wire_subscription_is_due(&subscription, 60, last, tick)) {
            last = tick;
            count++;
        }
    }
    return count;
}

static void test_lower_rate(void) {
    g_assert_cmpint(count_due_ticks(0), ==, 600);
    g_assert_cmpint(count_due_ticks(60), ==, 600);
    g_assert_cmpint(count_due_ticks(1e30F), ==, 600);
    g_assert_cmpint(count_due_ticks(25), ==, 250);
    g_assert_cmpint(count_due_ticks(0.5F), ==, 5);
}

static void add(const char *path, int shapes, void (*test)(Fixture *, gconstpointer)) {
    g_test_add(path, Fixture, GINT_TO_POINTER(shapes), set_up, test, tear_down);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add("/stream/character", 1, test_character);
    add("/stream/shared-rig-is-sent-once", 2, test_shared_rig_is_sent_once);
    add("/stream/frames/no-shapes", 0, test_frames);
    add("/stream/frames/15-shapes", 15, test_frames);
    add("/stream/frames/16-shapes", 16, test_frames);
    add("/stream/frames/53-shapes", 53, test_frames);
    add("/stream/audio", 0, test_audio);
    add("/stream/event-text-is-mended", 0, test_event_text_is_mended);
    g_test_add_func("/stream/lower-rate", test_lower_rate);
    return g_test_run();
}
