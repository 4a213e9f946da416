#include "support/greta_stage.h"

#include <string.h>

#include "animblend/scene/command.h"
#include "support/stage.h"

typedef struct {
    double time;
    char detail[];
} Event;

static gint64 to_us(double seconds) {
    return llround(seconds * G_USEC_PER_SEC);
}

static double to_seconds(gint64 time_us) {
    return (double)time_us / G_USEC_PER_SEC;
}

gint64 stage_now_us(const Stage *stage) {
    return ab_scene_tick_time_us(stage->scene, stage->poses->len);
}

static void on_event(const AbEvent *event, gpointer data) {
    Stage *stage = data;
    g_assert_cmpint(event->time_us, ==, stage_now_us(stage));
    gboolean is_speech = g_str_equal(event->name, "speech") || g_str_equal(event->name, "word");
    char *key = g_strdup_printf("%s%s%s:%s", is_speech ? event->name : "", is_speech ? ":" : "",
                                event->id, event->state);
    Event *kept = g_malloc(sizeof(Event) + strlen(event->detail) + 1);
    kept->time = to_seconds(event->time_us);
    g_stpcpy(kept->detail, event->detail);
    if (is_speech) {
        g_string_append_printf(stage->speech, "%s:%s(%s) ", event->id, event->state, event->detail);
    } else {
        g_string_append_printf(stage->story, "%s ", key);
    }
    g_hash_table_replace(stage->events, key, kept);
}

static void on_audio(const AbAudio *audio, gpointer data) {
    Stage *stage = data;
    double start = to_seconds(audio->start_us);
    double length = (double)g_bytes_get_size(audio->samples) / 2 / audio->channels / audio->rate;
    StageAudio kept = {g_strdup(audio->id),
                       start,
                       start + length,
                       to_seconds(stage_now_us(stage)),
                       INFINITY,
                       g_bytes_ref(audio->samples)};
    g_array_append_val(stage->audio, kept);
}

static void on_audio_cancelled(G_GNUC_UNUSED const AbCharacterView *character, const char *id,
                               gint64 time_us, gpointer data) {
    Stage *stage = data;
    for (guint i = 0; i < stage->audio->len; i++) {
        StageAudio *audio = &g_array_index(stage->audio, StageAudio, i);
        if (strcmp(audio->id, id) == 0) {
            audio->cancelled = MIN(audio->cancelled, to_seconds(time_us));
        }
    }
}

static void on_order(G_GNUC_UNUSED const AbCharacterView *character, const AbGretaOrder *order,
                     gpointer data) {
    static const char *const WORDS[] = {
        [AB_ORDER_PLAY] = "play:", [AB_ORDER_HUSH] = "hush", [AB_ORDER_FORGET] = "forget:"};
    Stage *stage = data;
    g_string_append_printf(stage->orders, "%s%s ", WORDS[order->kind],
                           order->name ? order->name : "");
}

static void clear_audio(gpointer audio) {
    g_free(((StageAudio *)audio)->id);
    g_bytes_unref(((StageAudio *)audio)->samples);
}

static AbBlueprint *build(const char *text, gboolean exact) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    AbConfig *config = ab_config_parse(bytes, "stage.xml", &error);
    g_assert_no_error(error);
    AbBlueprint *blueprint =
        ab_blueprint_new(config, &(AbBlueprintOptions){.greta_only = exact}, &error);
    g_assert_no_error(error);
    return blueprint;
}

/* Building one takes longer than most tests do, so each is kept. */
AbBlueprint *stage_blueprint(const char *attributes, const char *layers, gboolean exact) {
    static GData *built[2];
    g_autofree char *text = g_strdup_printf(
        "<animblend><character name='a'><greta %s/>%s" TEST_PLAIN_HANDS "</character></animblend>",
        attributes, layers ? layers : "<layer name='greta' source='greta'/>");
    if (!g_datalist_get_data(&built[exact], text)) {
        g_datalist_set_data(&built[exact], text, build(text, exact));
    }
    return ab_blueprint_ref(g_datalist_get_data(&built[exact], text));
}

static int elbow_joint(const Stage *stage) {
    return stage->character->layout->rig->role_joints[AB_ROLE_LEFT_LOWER_ARM];
}

static AbQuat map_straight_elbow(const Stage *stage) {
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(stage->character->layout->rig);
    ab_mapper_map_body(stage->character->info->mapper, &(AbBaps){0}, pose);
    return pose->joints[elbow_joint(stage)].r;
}

static Stage *stage_from(AbBlueprint *blueprint) {
    Stage *stage = g_new0(Stage, 1);
    stage->clock = 100;
    stage->story = g_string_new(NULL);
    stage->speech = g_string_new(NULL);
    stage->orders = g_string_new(NULL);
    stage->audio = g_array_new(FALSE, FALSE, sizeof(StageAudio));
    g_array_set_clear_func(stage->audio, clear_audio);
    stage->poses = g_ptr_array_new_with_free_func((GDestroyNotify)ab_local_pose_free);
    stage->events = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    stage->scene = ab_scene_new(blueprint, &(AbSceneListener){.event = on_event,
                                                              .audio = on_audio,
                                                              .audio_cancelled = on_audio_cancelled,
                                                              .greta_order = on_order,
                                                              .data = stage});
    stage->character = ab_scene_character(stage->scene, 0);
    stage->driver = ab_scene_controller(stage->scene, stage->character, &AB_GRETA_CONTROLLER);
    stage->straight_elbow = map_straight_elbow(stage);
    ab_blueprint_unref(blueprint);
    return stage;
}

Stage *stage_new(const char *attributes, const char *layers) {
    return stage_from(stage_blueprint(attributes, layers, FALSE));
}

Stage *stage_new_exact(void) {
    return stage_from(stage_blueprint("", NULL, TRUE));
}

/* --- Scripting --- */

typedef struct {
    gint64 time_us;
    AbGretaMessage *message;
} Line;

static void free_line(gpointer line) {
    ab_greta_message_free(((Line *)line)->message);
    g_free(line);
}

void stage_free(Stage *stage) {
    ab_scene_free(stage->scene);
    g_queue_clear_full(&stage->script, free_line);
    g_string_free(stage->story, TRUE);
    g_string_free(stage->speech, TRUE);
    g_string_free(stage->orders, TRUE);
    g_array_unref(stage->audio);
    g_ptr_array_unref(stage->poses);
    g_hash_table_unref(stage->events);
    g_free(stage);
}

/* Equals stay in the order in which they were scripted. */
static int compare_lines(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data) {
    return ((const Line *)a)->time_us <= ((const Line *)b)->time_us ? -1 : 1;
}

AbGretaMessage *stage_script(Stage *stage, double time, AbGretaStream stream, const char *id,
                             double due, int count) {
    AbGretaMessage *message = g_new(AbGretaMessage, 1);
    gint32 first = (gint32)lround((due + stage->clock) / STAGE_FRAME);
    *message = (AbGretaMessage){stream,
                                g_strdup(""),
                                g_strdup(id),
                                llround((time + stage->clock) * 1000),
                                count,
                                g_new0(AbMpeg4Frame, count),
                                g_strdup(stream == AB_GRETA_AUDIO ? id : ""),
                                .first_frame = first,
                                .last_frame = -1};
    for (int i = 0; i < count; i++) {
        message->frames[i].number = first + i;
    }
    Line *line = g_memdup2(&(Line){to_us(time), message}, sizeof(Line));
    g_queue_insert_sorted(&stage->script, line, compare_lines, NULL);
    return message;
}

static int count_frames(double length) {
    return (int)lround(length / STAGE_FRAME);
}

static void set_fap(AbGretaMessage *message, int fap, int value) {
    message->frames[0].faps.values[fap] = value;
    message->frames[0].faps.mask[fap] = TRUE;
}

void stage_express(Stage *stage, const char *id, double start, double length, int fap, int value) {
    for (int i = 0; i < count_frames(length); i++) {
        double due = start + i * STAGE_FRAME;
        set_fap(stage_script(stage, due - 0.17, AB_GRETA_FAP, id, due, 1), fap, value);
    }
}

static void script_gesture(Stage *stage, const StageRequest *request, const char *id) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < count_frames(request->gesture); i++) {
        double due = request->start + i * STAGE_FRAME;
        double sent = MAX(due + 0.005, request->start + request->late);
        double jitter = g_rand_double_range(random, -1, 1) * request->jitter;
        if (sent < request->cut) {
            AbGretaMessage *message = stage_script(stage, sent + jitter, AB_GRETA_BAP, id, due, 1);
            message->time = llround((sent + stage->clock) * 1000);
            message->frames[0].baps.mask[STAGE_ELBOW_BAP] = TRUE;
            message->frames[0].baps.values[STAGE_ELBOW_BAP] =
                (gint32)lround((request->angle + request->speed * i * STAGE_FRAME) * 1e5);
        }
    }
}

static GBytes *silent_wav(double length) {
    /* Mono, 16 bits, STAGE_AUDIO_RATE; the data runs to the end. */
    static const char HEADER[] = "RIFF\0\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0"
                                 "\2\0\x10\0data\0\0\0";
    gsize size = sizeof HEADER + 2 * lround(length * STAGE_AUDIO_RATE);
    return g_bytes_new_take(memcpy(g_malloc0(size), HEADER, sizeof HEADER), size);
}

static void script_speech(Stage *stage, const StageRequest *request, const char *id) {
    int frames = count_frames(request->speech);
    for (int i = 0; i <= frames + 1; i++) {
        double due = request->start + i * STAGE_FRAME;
        double sent = MAX(due - 0.07, request->start + request->late);
        if (sent < request->cut) {
            AbGretaMessage *message = stage_script(stage, sent, AB_GRETA_FAP, id, due, 1);
            set_fap(message, 1, 500);
            set_fap(message, STAGE_LIP_FAP,
                    i >= count_frames(0.2) && i < frames ? STAGE_LIP_OPEN : 0);
        }
    }
    double sent = request->start + request->late + request->audio_late;
    if (sent < request->cut) {
        AbGretaMessage *audio =
            stage_script(stage, sent, AB_GRETA_AUDIO, request->name, request->start, 0);
        audio->last_frame = audio->first_frame + frames;
        audio->data = request->no_samples ? NULL : silent_wav(request->speech);
    }
}

void stage_perform(Stage *stage, StageRequest request) {
    g_autofree char *id = g_strdup_printf("%s_%d", request.name, request.counter);
    request.cut = request.cut > 0 ? request.cut : INFINITY;
    script_gesture(stage, &request, id);
    if (request.speech > 0) {
        script_speech(stage, &request, id);
    }
}

/* --- Acting --- */

static void deliver(Stage *stage) {
    const Line *next = NULL;
    while ((next = g_queue_peek_head(&stage->script)) && next->time_us <= stage_now_us(stage)) {
        ab_greta_driver_receive(stage->driver, next->time_us, next->message);
        g_free(g_queue_pop_head(&stage->script));
    }
}

void stage_run(Stage *stage, double until) {
    for (deliver(stage); stage_now_us(stage) <= to_us(until); deliver(stage)) {
        ab_scene_step(stage->scene, stage->poses->len);
        AbLocalPose *pose = ab_local_pose_new(stage->character->layout->rig);
        ab_pose_unpack(stage->character->layout, stage->character->pose, pose);
        g_ptr_array_add(stage->poses, pose);
    }
}

void stage_tell(Stage *stage, AbGretaNotice notice) {
    g_assert_true(ab_greta_driver_notify(stage->driver, stage_now_us(stage), &notice, NULL));
}

void stage_notify(Stage *stage, AbGretaNoticeKind kind) {
    stage_tell(stage, (AbGretaNotice){kind, .detail = "the cause"});
}

void stage_submit(Stage *stage, const char *name, AbComposition composition, AbContent content) {
    stage_tell(stage, (AbGretaNotice){AB_NOTICE_SUBMITTED, .name = name,
                                      .outline = {.composition = composition, .content = content}});
}

void stage_ask(Stage *stage, const char *name, AbComposition composition, AbContent content) {
    stage_notify(stage, AB_NOTICE_COMMAND_UP);
    stage_submit(stage, name, composition, content);
    stage_notify(stage, AB_NOTICE_REPLIED);
}

void stage_command(Stage *stage, const char *name) {
    g_autofree char *address = g_strconcat("/character/a/", name, NULL);
    AbOutcome outcome = {0};
    g_assert_true(ab_scene_command(stage->scene, stage_now_us(stage),
                                   &(AbCommand){.address = address}, &outcome, NULL));
}

/* --- Looking back --- */

static const Event *find_event(const Stage *stage, const char *event) {
    const Event *found = g_hash_table_lookup(stage->events, event);
    if (!found) {
        g_error("no %s in: %s", event, stage->story->str);
    }
    return found;
}

double stage_when(const Stage *stage, const char *event) {
    return find_event(stage, event)->time;
}

const char *stage_detail(const Stage *stage, const char *event) {
    return find_event(stage, event)->detail;
}

const StageAudio *stage_audio(const Stage *stage, guint index) {
    g_assert_cmpuint(index, <, stage->audio->len);
    return &g_array_index(stage->audio, StageAudio, index);
}

const AbLocalPose *stage_pose(const Stage *stage, double time) {
    guint tick = lround(time * STAGE_RATE);
    g_assert_cmpuint(tick, <, stage->poses->len);
    return g_ptr_array_index(stage->poses, tick);
}

static AbQuat elbow_rotation(const Stage *stage, double time) {
    return stage_pose(stage, time)->joints[elbow_joint(stage)].r;
}

double stage_elbow(const Stage *stage, double time) {
    return ab_quat_angle(elbow_rotation(stage, time), stage->straight_elbow);
}

gboolean stage_elbow_rests(const Stage *stage, double time) {
    AbQuat rest = stage->character->layout->rig->joints[elbow_joint(stage)].rest.r;
    return ab_quat_angle(elbow_rotation(stage, time), rest) < 1e-4;
}

double stage_face(const Stage *stage, AbPart part, double time) {
    const AbRig *rig = stage->character->layout->rig;
    double largest = 0;
    for (int i = 0; i < rig->shape_count; i++) {
        if (rig->shapes[i].part == part) {
            largest = MAX(largest, stage_pose(stage, time)->shapes[i]);
        }
    }
    return largest;
}

static AbVec3 elbow_step(const Stage *stage, double time) {
    return ab_quat_log(ab_quat_mul(elbow_rotation(stage, time),
                                   ab_quat_inverse(elbow_rotation(stage, time - STAGE_TICK))));
}

double stage_elbow_jolt(const Stage *stage, double from, double to) {
    double largest = 0;
    for (int i = 0; from + i * STAGE_TICK < to; i++) {
        double time = from + i * STAGE_TICK;
        largest = MAX(largest, ab_vec3_distance(elbow_step(stage, time),
                                                elbow_step(stage, time - STAGE_TICK)));
    }
    return largest * STAGE_RATE * STAGE_RATE;
}

double stage_status(const Stage *stage, const char *member) {
    g_autoptr(JsonBuilder) json = json_builder_new();
    AB_GRETA_CONTROLLER.describe(stage->driver, json_builder_begin_object(json));
    g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(json));
    JsonObject *greta = json_object_get_object_member(json_node_get_object(root), "greta");
    return json_object_get_double_member(greta, member);
}
