/* A controller that the engine has never heard of gets every hook. */
#include "animblend/base/json.h"
#include "animblend/control/controller.h"
#include "support/gym.h"
#include "support/stage.h"

typedef struct {
    AbBinding *binding;
    int arm;
    float angle;
    int binds;
} Toy;

static gpointer load_shared(const AbAvatarLoading *loading, G_GNUC_UNUSED GError **error) {
    int arm = loading->rig->role_joints[AB_ROLE_LEFT_UPPER_ARM];
    loading->live->has[AB_CHANNEL_ROTATION][arm] = 1;
    return g_memdup2(&arm, sizeof arm);
}

static gpointer bind(gpointer self, gconstpointer settings, AbBinding *binding) {
    Toy *toy = self ? self : g_new0(Toy, 1);
    *toy = (Toy){binding, *(const int *)settings, toy->angle, toy->binds + 1};
    return toy;
}

static gboolean do_lift(gpointer self, const AbCall *call, G_GNUC_UNUSED GError **error) {
    Toy *toy = self;
    toy->angle = ab_call_angle(call, 0, 0);
    ab_binding_emit(toy->binding, "toy", call->name, "lifted", "");
    return TRUE;
}

static void reset(gpointer self, G_GNUC_UNUSED float fade) {
    ((Toy *)self)->angle = 0;
}

/* The hand is asked for first, so the turn must make the posing forget it. */
static void apply(gpointer self, AbPosing *posing, G_GNUC_UNUSED float seconds) {
    const Toy *toy = self;
    int hand = posing->layout->rig->role_joints[AB_ROLE_LEFT_HAND];
    AbVec3 shoulder = ab_posing_model(posing, toy->arm).t;
    AbVec3 before = ab_vec3_sub(ab_posing_model(posing, hand).t, shoulder);
    ab_posing_turn(posing, toy->arm, ab_quat_about(AB_VEC3_Z, toy->angle));
    AbVec3 after = ab_vec3_sub(ab_posing_model(posing, hand).t, shoulder);
    g_assert_cmpfloat_with_epsilon(ab_vec3_angle(before, after), toy->angle, 1e-4);
}

static void describe(gconstpointer self, JsonBuilder *json) {
    ab_json_add_int(json, "toy_binds", ((const Toy *)self)->binds);
}

static const AbControllerClass TOY = {
    .name = "toy",
    .commands = (const AbCommandRow[]){{{"/character/C/lift/NAME", "degrees"}, "n", do_lift, 0},
                                       AB_END_OF_COMMANDS},
    .load_shared = load_shared,
    .free_shared = g_free,
    .bind = bind,
    .free = g_free,
    .reset = reset,
    .apply = apply,
    .describe = describe,
};

static AbBlueprint *blueprint_with_toy(void) {
    static const char XML[] =
        "<animblend><character name='a' avatar='gym'><layer name='l'/></character></animblend>";
    static const AbControllerClass *const MORE[] = {&TOY, NULL};
    g_autoptr(GBytes) bytes = g_bytes_new_static(XML, strlen(XML));
    AbBlueprintOptions options = {.load_model = test_gym_load, .more_controllers = MORE};
    return ab_blueprint_new(ab_config_parse(bytes, "toy.xml", NULL), &options, NULL);
}

static float hand_rise(const TestStage *stage) {
    AbVec3 arm = ab_vec3_sub(test_stage_world(stage, AB_ROLE_LEFT_HAND),
                             test_stage_world(stage, AB_ROLE_LEFT_UPPER_ARM));
    return atan2f(arm.y, arm.x) / AB_DEGREE;
}

static void test_a_toy_controller(void) {
    g_autoptr(AbBlueprint) blueprint = blueprint_with_toy();
    g_autoptr(TestStage) stage = test_stage_of(blueprint);
    g_autoptr(GError) error = NULL;
    g_assert_null(test_stage_view(stage)->binding);
    g_assert_false(test_stage_try(stage, "lyft/arm 30", &error));
    g_assert_nonnull(strstr(error->message, "did you mean \"/character/a/lift/arm\""));

    test_stage_send(stage, "lift/arm 30");
    test_stage_run(stage, 0.1);
    g_assert_cmpstr(stage->events->str, ==, "toy a arm lifted  @1\n");
    g_assert_cmpfloat_with_epsilon(hand_rise(stage), 30, 0.01);

    g_autoptr(AbBlueprint) again = blueprint_with_toy();
    ab_scene_reload(stage->scene, ab_scene_tick_time_us(stage->scene, stage->tick + 1), again);
    test_stage_step(stage);
    g_assert_cmpfloat_with_epsilon(hand_rise(stage), 30, 0.01);
    g_autofree char *status = test_stage_status(stage);
    g_assert_nonnull(strstr(status, "\"toy_binds\":2"));

    test_stage_send(stage, "reset");
    test_stage_step(stage);
    g_assert_cmpfloat_with_epsilon(hand_rise(stage), 0, 0.01);
}

static void test_a_character_that_loops_binds_none(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", "");
    test_stage_send(stage, "layer/action/loop sway");
    test_stage_send(stage, "place 1 0 2");
    test_stage_send(stage, "stop");
    test_stage_send(stage, "reset");
    test_stage_run(stage, 1);
    g_assert_null(test_stage_view(stage)->binding);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/controllers/toy", test_a_toy_controller);
    g_test_add_func("/controllers/none", test_a_character_that_loops_binds_none);
    return g_test_run();
}
