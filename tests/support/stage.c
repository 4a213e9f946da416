#include "support/stage.h"

#include <string.h>

#include "support/gym.h"

static void on_event(const AbEvent *event, gpointer data) {
    TestStage *stage = data;
    g_string_append_printf(stage->events, "%s %s %s %s %s @%.0f\n", event->name,
                           event->character->name, event->id, event->state, event->detail,
                           event->time_us *
                               ab_blueprint_config(ab_scene_blueprint(stage->scene))->rate / 1e6);
}

AbBlueprint *test_blueprint_new(const char *avatar, const char *xml, GError **error) {
    g_autofree char *attribute = avatar ? g_strdup_printf("avatar='%s'", avatar) : g_strdup("");
    char *text =
        g_str_has_prefix(xml, "<animblend")
            ? g_strdup(xml)
            : g_strdup_printf("<animblend><character name='a' %s>%s</character></animblend>",
                              attribute, xml);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    AbConfig *config = ab_config_parse(bytes, "stage.xml", error);
    AbBlueprintOptions options = {.load_model = test_gym_load};
    return config ? ab_blueprint_new(config, &options, error) : NULL;
}

TestStage *test_stage_new(const char *avatar, const char *xml) {
    g_autoptr(GError) error = NULL;
    g_autoptr(AbBlueprint) blueprint = test_blueprint_new(avatar, xml, &error);
    g_assert_no_error(error);
    return test_stage_of(blueprint);
}

TestStage *test_stage_of(AbBlueprint *blueprint) {
    TestStage *stage = g_new0(TestStage, 1);
    stage->events = g_string_sized_new(1 << 16);
    stage->scene = ab_scene_new(blueprint, &(AbSceneListener){.event = on_event, .data = stage});
    ab_scene_step(stage->scene, 0);
    return stage;
}

void test_stage_free(TestStage *stage) {
    g_clear_pointer(&stage->playback, ab_playback_free);
    g_clear_pointer(&stage->inputs, ab_inputs_free);
    ab_scene_free(stage->scene);
    g_string_free(stage->events, TRUE);
    g_free(stage);
}

void test_stage_play(TestStage *stage, const char *path) {
    g_autoptr(GError) error = NULL;
    stage->inputs = ab_inputs_open((const char *const[]){path, NULL}, 0, &error);
    g_assert_no_error(error);
    stage->playback = ab_playback_new(stage->scene, stage->inputs);
}

static gint64 next_time_us(const TestStage *stage) {
    return ab_scene_tick_time_us(stage->scene, stage->tick + 1);
}

/* A recording's inputs come before the commands of the same tick, so that time never goes back. */
static void feed(TestStage *stage) {
    g_assert_true(!stage->playback || ab_playback_feed(stage->playback, next_time_us(stage), NULL));
}

gboolean test_stage_try(TestStage *stage, const char *text, GError **error) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autofree char *address = g_strconcat(*text == '/' ? "" : "/character/a/", words[0], NULL);
    int count = (int)g_strv_length(words) - 1;
    g_autofree AbArgument *arguments = g_new0(AbArgument, count + 1);
    for (int i = 0; i < count; i++) {
        const char *word = words[i + 1];
        char *end = NULL;
        double number = g_ascii_strtod(word, &end);
        arguments[i] = *end || !*word ? (AbArgument){AB_ARGUMENT_STRING, 0, word, strlen(word)}
                                      : (AbArgument){.type = AB_ARGUMENT_NUMBER, .number = number};
    }
    AbOutcome outcome;
    feed(stage);
    return ab_scene_command(stage->scene, next_time_us(stage),
                            &(AbCommand){address, count, arguments}, &outcome, error);
}

void test_stage_send(TestStage *stage, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GError) error = NULL;
    test_stage_try(stage, text, &error);
    g_assert_no_error(error);
}

void test_stage_step(TestStage *stage) {
    feed(stage);
    ab_scene_step(stage->scene, ++stage->tick);
}

void test_stage_run(TestStage *stage, double seconds) {
    double rate = ab_blueprint_config(ab_scene_blueprint(stage->scene))->rate;
    for (long i = lround(seconds * rate); i > 0; i--) {
        test_stage_step(stage);
    }
}

const AbCharacterView *test_stage_view(const TestStage *stage) {
    return ab_scene_character(stage->scene, 0);
}

AbTransform test_stage_local(const TestStage *stage, AbRole role) {
    const AbCharacterView *view = test_stage_view(stage);
    return ab_pose_joint(view->layout, view->pose, view->layout->rig->role_joints[role]);
}

AbTransform test_stage_model(const TestStage *stage, AbRole role) {
    const AbCharacterView *view = test_stage_view(stage);
    const AbRig *rig = view->layout->rig;
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    ab_pose_unpack(view->layout, view->pose, pose);
    return ab_local_pose_model(pose, rig, rig->role_joints[role]);
}

AbVec3 test_stage_world(const TestStage *stage, AbRole role) {
    const AbCharacterView *view = test_stage_view(stage);
    return ab_vec3_add(view->position,
                       ab_quat_rotate(view->rotation, test_stage_model(stage, role).t));
}

float test_stage_shape(const TestStage *stage, const char *name) {
    const AbCharacterView *view = test_stage_view(stage);
    int shape = ab_rig_find_shape(view->layout->rig, name, NULL);
    g_assert_cmpint(shape, >=, 0);
    return view->pose[view->layout->scalar_offset + shape];
}

char *test_stage_status(const TestStage *stage) {
    g_autoptr(JsonBuilder) json = json_builder_new();
    ab_scene_describe_character(stage->scene, 0, json);
    g_autoptr(JsonNode) root = json_builder_get_root(json);
    return json_to_string(root, FALSE);
}

float test_stage_difference(const TestStage *a, const TestStage *b, AbPartSet parts) {
    const AbCharacterView *p = test_stage_view(a);
    const AbCharacterView *q = test_stage_view(b);
    float largest = 0;
    for (int joint = 0; joint < p->layout->rig->joint_count; joint++) {
        float angle = ab_quat_angle(ab_pose_joint(p->layout, p->pose, joint).r,
                                    ab_pose_joint(q->layout, q->pose, joint).r);
        g_assert_true(isfinite(angle));
        if (ab_parts_have(parts, p->layout->rig->joints[joint].part)) {
            largest = MAX(largest, angle);
        }
    }
    return largest / AB_DEGREE;
}
