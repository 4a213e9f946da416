/* State machines. In the gym, `ramp` turns the head by a radian in its second, so the head's angle
 * tells where it is. */
#include "animblend/anim/mixer.h"
#include "support/data.h"
#include "support/machines.h"
#include "support/pop.h"

#define MOODS                                                                                      \
    "<machine name='m' start='calm'><state name='calm' motion='slow'/>"                            \
    "<state name='greeting' motion='ramp' loop='off'/>"                                            \
    "<transition from='calm' to='greeting' trigger='greet' fade='0.2'/>"                           \
    "<transition from='greeting' to='calm' exit='1'/>"                                             \
    "<transition from='*' to='calm'><when parameter='speed' above='0.1'/></transition>"            \
    "</machine><layer name='l' machine='m'/>"

/* The states a, b, c and d have no motion, so their cycles last a second. */
static TestStage *plain_machine(const char *transitions) {
    g_autofree char *xml = g_strdup_printf(
        "<machine name='m'><state name='a'/><state name='b'/><state name='c'/><state name='d'/>%s"
        "</machine><layer name='l' machine='m'/>",
        transitions);
    return test_stage_new("gym", xml);
}

static void test_trigger_and_exit(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", MOODS);
    g_assert_true(ab_scene_is_quiet(stage->scene));
    test_stage_send(stage, "trigger/greet");
    test_stage_run(stage, 0.5);
    assert_head(stage, 29.0 / 60);
    g_assert_true(ab_scene_has_work(stage->scene));
    test_stage_run(stage, 3);
    g_assert_cmpstr(stage->events->str, ==,
                    "motion a l interrupted slow @1\nstate a l entered greeting @1\n"
                    "motion a l started ramp @1\nmotion a l finished ramp @61\n"
                    "state a l entered calm @61\nmotion a l started slow @61\n");
    g_assert_false(ab_scene_has_work(stage->scene));
}

static void test_any_state(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", MOODS);
    test_stage_send(stage, "trigger/greet");
    test_stage_run(stage, 0.1);
    test_stage_send(stage, "param/speed 1");
    test_stage_run(stage, 2);
    assert_entered(stage, "greeting@1 calm@7");
}

static void test_conditions(void) {
    g_autoptr(TestStage) stage =
        plain_machine("<transition from='a' to='b'><when parameter='x' above='1' below='2'/>"
                      "<when parameter='y' equals='3'/></transition>"
                      "<transition from='b' to='c'><when parameter='y' differs='3'/></transition>");
    static const char *const STEPS[] = {"x 1.5", "x 1", "y 3", "x 2", "x 1.5", "x 0", "y 4"};
    for (guint i = 0; i < G_N_ELEMENTS(STEPS); i++) {
        test_stage_send(stage, "param/%s", STEPS[i]);
        test_stage_step(stage);
    }
    assert_entered(stage, "b@5 c@7");
}

static void test_exit_times(void) {
    g_autoptr(TestStage) stage =
        plain_machine("<transition from='a' to='b' trigger='go' exit='0.75'/>"
                      "<transition from='b' to='c' exit='2.5' offset='0.5'/>"
                      "<transition from='c' to='d' exit='0'/>");
    test_stage_run(stage, 0.9);
    test_stage_send(stage, "trigger/go");
    test_stage_run(stage, 6);
    assert_entered(stage, "b@105 c@255 d@285");
}

/* While a fades to b, every other transition's condition comes true at once. */
static void test_interruption(void) {
    static const char *const CASES[][2] = {
        {"interrupt='none'", "b@1 d@61"},
        {"interrupt='destination'", "b@1 d@2"},
        {"interrupt='source'", "b@1 d@61"},
        {"interrupt='source' ordered='off'", "b@1 c@2"},
        {"interrupt='source-first'", "b@1 d@2"},
        {"interrupt='source-first' ordered='off'", "b@1 c@2"},
        {"interrupt='destination-first' ordered='off'", "b@1 d@2"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *transitions =
            g_strdup_printf("<transition from='a' to='b' trigger='go' fade='1' %s/>"
                            "<transition from='a' to='c' trigger='more'/><transition from='b' "
                            "to='d' trigger='more'/>",
                            CASES[i][0]);
        g_autoptr(TestStage) stage = plain_machine(transitions);
        test_stage_send(stage, "trigger/go");
        test_stage_step(stage);
        test_stage_send(stage, "trigger/more");
        test_stage_run(stage, 2);
        assert_entered(stage, CASES[i][1]);
    }
}

static void test_junctions(void) {
    g_autoptr(TestStage) stage = plain_machine(
        "<junction name='j'/><junction name='round'/><transition from='*' to='j' trigger='go'/>"
        "<transition from='j' to='b'><when parameter='x' equals='1'/></transition>"
        "<transition from='j' to='round'><when parameter='x' equals='2'/></transition>"
        "<transition from='round' to='j'/>");
    test_stage_send(stage, "trigger/go");
    test_stage_step(stage);
    test_stage_send(stage, "param/x 2");
    test_stage_step(stage);
    test_stage_send(stage, "param/x 1");
    test_stage_run(stage, 2);
    assert_entered(stage, "b@3");
}

static void test_one_trigger_moves_every_layer(void) {
    g_autoptr(TestStage) stage =
        test_stage_new("gym", MOODS "<layer name='k' machine='m' mask='Arms'/>");
    test_stage_send(stage, "trigger/greet");
    test_stage_run(stage, 3);
    assert_entered(stage, "greeting@1 greeting@1 calm@61 calm@61");
}

static void test_driven_states(void) {
    g_autoptr(TestStage) stage = test_stage_new(
        "gym", "<parameter name='pace' value='0.5'/><machine name='m'>"
               "<state name='paced' motion='ramp' speed='0.5' speed-parameter='pace' offset='0.1'/>"
               "<state name='back' motion='ramp' speed='-2' loop='off'/>"
               "<state name='scrubbed' motion='ramp' loop='off' time-parameter='t'/>"
               "<state name='either' motion='frozen' mirrored='ramp' mirror-parameter='flip'/>"
               "</machine><layer name='l' machine='m'/>");
    test_stage_run(stage, 1);
    assert_head(stage, 0.35);
    test_stage_send(stage, "param/pace -0.5 0");
    test_stage_run(stage, 1 + 1.0 / 60);
    assert_head(stage, 0.1 + 0.25 / 60);
    test_stage_send(stage, "layer/l/state back 0");
    test_stage_run(stage, 0.1 + 1.0 / 60);
    assert_head(stage, 0.8);
    test_stage_send(stage, "layer/l/state scrubbed 0");
    test_stage_send(stage, "param/t 0.7 0");
    test_stage_run(stage, 2);
    assert_head(stage, 0.7);
    test_stage_send(stage, "layer/l/state either 0");
    test_stage_run(stage, 0.25);
    test_stage_send(stage, "param/flip 1 0");
    test_stage_step(stage);
    assert_head(stage, 0.25);
}

static void test_follower_keeps_time(void) {
    g_autoptr(TestStage) stage = test_stage_new(
        "gym", "<machine name='f' follows='l'><state name='calm' motion='ramp'/></machine>" MOODS
               "<layer name='over' machine='f'/>");
    test_stage_run(stage, 1);
    assert_head(stage, 0.5); /* `slow` takes two seconds */
    test_stage_send(stage, "trigger/greet");
    test_stage_run(stage, 0.75 + 1.0 / 60);
    assert_head(stage, 0.75);
    assert_entered(stage, "greeting@61 greeting@61");
}

static void test_commands_cover_a_state(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", MOODS);
    test_stage_send(stage, "layer/l/play nod");
    test_stage_run(stage, 1);
    g_assert_true(g_str_has_suffix(stage->events->str,
                                   "motion a l finished nod @31\nmotion a l started slow @31\n"));
    test_stage_send(stage, "trigger/greet");
    test_stage_run(stage, 0.5);
    test_stage_send(stage, "reset 0");
    test_stage_run(stage, 0.5 + 1.0 / 60);
    assert_entered(stage, "greeting@61 calm@91");
    g_autoptr(TestStage) fresh = test_stage_new("gym", MOODS);
    test_stage_run(fresh, 0.5);
    g_assert_cmpfloat(test_stage_difference(stage, fresh, AB_PARTS_ALL), <, 0.01);
}

static void test_reload_keeps_the_state(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", MOODS);
    test_stage_send(stage, "trigger/greet");
    test_stage_run(stage, 0.25);
    g_autoptr(AbBlueprint) blueprint = test_blueprint_new("gym", "<layer name='new'/>" MOODS, NULL);
    ab_scene_reload(stage->scene, G_USEC_PER_SEC / 4, blueprint);
    test_stage_run(stage, 0.5);
    assert_head(stage, 44.0 / 60);
    test_stage_run(stage, 1);
    assert_entered(stage, "greeting@1 calm@61");
}

static void test_a_circle_is_not_work_for_ever(void) {
    g_autoptr(TestStage) stage = test_stage_new(
        "gym", "<machine name='m'><state name='a' motion='nod' loop='off'/>"
               "<state name='b' motion='ramp' loop='off'/><transition from='a' to='b' exit='0.9'/>"
               "<transition from='b' to='a' exit='0.9'/></machine><layer name='l' machine='m'/>");
    test_stage_send(stage, "layer/l/state b");
    test_stage_step(stage);
    g_assert_true(ab_scene_has_work(stage->scene));
    test_stage_run(stage, 5);
    g_assert_false(ab_scene_has_work(stage->scene));
    g_assert_false(ab_scene_is_quiet(stage->scene));
}

/* Each transition cuts the last one's fade short. */
static void test_interrupted_fades_do_not_pop(void) {
    static const char *const POSES[] = {"x90", "y90"};
    const int every = 7;
    const float fade = AB_DEFAULT_FADE;
    g_autoptr(TestStage) stage = test_stage_new(
        "gym",
        "<machine name='m'><state name='x90' motion='x90'/><state name='y90' motion='y90'/>"
        "<transition from='x90' to='y90' trigger='go'/>"
        "<transition from='y90' to='x90' trigger='go'/></machine><layer name='l' machine='m'/>");
    g_autoptr(TestTrace) shown = test_trace_new(60);
    for (int tick = 0; tick < 5 * every; tick++) {
        if (tick % every == 0 && tick > 0) {
            test_stage_send(stage, "trigger/go");
        }
        test_stage_step(stage);
        test_trace_add(shown, test_stage_view(stage));
    }
    assert_entered(stage, "y90@8 x90@15 y90@22 x90@29");
    int joint = test_stage_view(stage)->layout->rig->role_joints[AB_ROLE_LEFT_UPPER_ARM];
    float allowance = 0;
    for (int turn = 1; turn < 5; turn++) {
        g_autofree char *xml = g_strdup_printf("<layer name='l' motion='%s'/>", POSES[turn % 2]);
        g_autoptr(TestStage) still = test_stage_new("gym", xml);
        g_autoptr(TestTrace) source = test_trace_new(60);
        for (int tick = 0; tick < 5 * every; tick++) {
            test_trace_add(source, test_stage_view(still));
        }
        allowance = MAX(allowance, test_pop_allowance(shown, source, turn * every, joint, fade));
    }
    g_assert_cmpfloat(test_trace_peak(shown, joint), <, test_pop_bound(0, allowance));
}

static void test_refusals(void) {
    static const char *const CASES[][2] = {
        {"<state name='a'/><transition from='a' to='clam'/><state name='calm'/>", "\"calm\""},
        {"<state name='a'/><state name='a'/>", "a second state"},
        {"<state name='a' motion='rmap'/>", "unknown motion \"rmap\""},
        {"<junction name='a'/>", "at least one <state>"},
        {"<state name='a'/><transition from='a' to='a'><when parameter='x'/></transition>",
         "needs above"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *xml = g_strdup_printf(
            "<machine name='m'>%s</machine><layer name='l' machine='m'/>", CASES[i][0]);
        g_autoptr(GError) error = NULL;
        g_assert_null(test_blueprint_new("gym", xml, &error));
        assert_error_says(error, CASES[i][1]);
        assert_error_says(error, "stage.xml:1:");
    }
    static const char *const COMMANDS[][2] = {{"trigger/gret", "\"greet\""},
                                              {"trigger/speed", "no trigger"},
                                              {"layer/l/state clam", "\"calm\""},
                                              {"layer/k/state calm", "no state machine"}};
    g_autoptr(TestStage) stage = test_stage_new("gym", MOODS "<layer name='k'/>");
    for (guint i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(test_stage_try(stage, COMMANDS[i][0], &error));
        assert_error_says(error, COMMANDS[i][1]);
    }
}

static void test_unread_parameter_is_reported(void) {
    g_autoptr(AbBlueprint) blueprint =
        test_blueprint_new("gym", "<parameter name='sped'/><parameter name='greet'/>" MOODS, NULL);
    const GPtrArray *warnings = ab_blueprint_warnings(blueprint);
    g_assert_cmpuint(warnings->len, ==, 1);
    g_assert_cmpstr(warnings->pdata[0], ==,
                    "stage.xml:1: no tree or machine reads the parameter \"sped\"; did you mean "
                    "\"speed\"?");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/machine/trigger-and-exit", test_trigger_and_exit);
    g_test_add_func("/machine/any-state", test_any_state);
    g_test_add_func("/machine/conditions", test_conditions);
    g_test_add_func("/machine/exit-times", test_exit_times);
    g_test_add_func("/machine/interruption", test_interruption);
    g_test_add_func("/machine/junctions", test_junctions);
    g_test_add_func("/machine/shared-trigger", test_one_trigger_moves_every_layer);
    g_test_add_func("/machine/driven-states", test_driven_states);
    g_test_add_func("/machine/follower", test_follower_keeps_time);
    g_test_add_func("/machine/commands", test_commands_cover_a_state);
    g_test_add_func("/machine/reload", test_reload_keeps_the_state);
    g_test_add_func("/machine/circle", test_a_circle_is_not_work_for_ever);
    g_test_add_func("/machine/no-pop", test_interrupted_fades_do_not_pop);
    g_test_add_func("/machine/refusals", test_refusals);
    g_test_add_func("/machine/unread-parameter", test_unread_parameter_is_reported);
    return g_test_run();
}
