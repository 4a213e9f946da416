/* The whole character, with every controller at work, under commands that used to make it jump.
 * The recordings in pops/ were made by 0.1.0. */
#include "support/data.h"
#include "support/life.h"
#include "support/pop.h"

#define RATE 60
#define SPAN 6 /* ticks each way, over which the root's acceleration is taken */
#define AGENT(inside) "<animblend><character name='agent'>" inside "</character></animblend>"

typedef struct {
    TestStage *stage;
    TestTrace *trace;
    GArray *roots; /* AbPlacement */
} Run;

static void run_clear(Run *run) {
    test_stage_free(run->stage);
    test_trace_free(run->trace);
    g_array_unref(run->roots);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static Run run_new(const char *xml) {
    return (Run){test_stage_new(NULL, xml), test_trace_new(RATE),
                 g_array_new(FALSE, FALSE, sizeof(AbPlacement))};
}

static void run_for(Run *run, int ticks) {
    for (; ticks > 0; ticks--) {
        test_stage_step(run->stage);
        test_trace_add(run->trace, test_stage_view(run->stage));
        g_array_append_vals(run->roots, &test_stage_view(run->stage)->placement, 1);
    }
}

static Run play(const char *name, int ticks) {
    g_autofree char *relative = g_strconcat("tests/scene/pops/", name, ".abrec", NULL);
    g_autofree char *path = test_source_path(relative);
    Run run = run_new(AGENT("<alive/>"));
    test_stage_play(run.stage, path);
    run_for(&run, ticks);
    return run;
}

static AbVec3 way_between(const AbPlacement *from, const AbPlacement *to) {
    return ab_vec3_add(ab_placement_way_to(from, to->position), to->remainder);
}

/* The peak in m/s^2, from a tick on. */
static float root_acceleration(const Run *run, guint first) {
    const AbPlacement *roots = (const AbPlacement *)(void *)run->roots->data;
    float peak = 0;
    for (guint i = first + SPAN; i + SPAN < run->roots->len; i++) {
        AbVec3 change = ab_vec3_sub(way_between(&roots[i], &roots[i + SPAN]),
                                    way_between(&roots[i - SPAN], &roots[i]));
        peak = MAX(peak, ab_vec3_length(change) * RATE * RATE / (SPAN * SPAN));
    }
    return peak;
}

/* The greatest change of any joint's speed in those parts, in degrees a tick. */
static float worst_jerk(const Run *run, AbPartSet parts) {
    const AbRig *rig = test_stage_view(run->stage)->layout->rig;
    float worst = 0;
    for (int joint = 0; joint < rig->joint_count; joint++) {
        if (ab_parts_have(parts, rig->joints[joint].part)) {
            worst = MAX(worst, test_trace_peak(run->trace, joint) / AB_DEGREE / (RATE * RATE));
        }
    }
    return worst;
}

static float fastest_eye(const Run *run) {
    int eye = test_stage_view(run->stage)->layout->rig->role_joints[AB_ROLE_LEFT_EYE];
    float fastest = 0;
    for (int tick = 1; tick < run->trace->tick_count; tick++) {
        fastest = MAX(fastest, ab_quat_angle(test_trace_rotation(run->trace, tick - 1, eye),
                                             test_trace_rotation(run->trace, tick, eye)));
    }
    return fastest * RATE / AB_DEGREE;
}

static void test_walks(gconstpointer name) {
    g_auto(Run) run = play(name, 12 * RATE);
    g_assert_cmpfloat(root_acceleration(&run, 0), <, 3);
    g_assert_cmpfloat(root_acceleration(&run, 0), >, 1);
    g_assert_cmpfloat(worst_jerk(&run, AB_PARTS_BODY), <, 8);
}

static void test_far_walk(void) {
    g_auto(Run) run = play("far-walk", 12 * RATE);
    g_assert_nonnull(strstr(run.stage->events->str, "walk agent  arrived"));
    g_assert_cmpfloat(root_acceleration(&run, RATE), <, 3);
    g_assert_cmpfloat(worst_jerk(&run, AB_PARTS_BODY), <, 8);
}

/* A week of walking takes a character 700 km, where a float moves in steps of 6 cm. */
static void test_far_root_motion(void) {
    g_autoptr(TestStage) stage =
        test_stage_new("gym", "<layer name='l' motion='march' root-motion='on'/>");
    test_stage_send(stage, "place 0 0 700000");
    test_stage_run(stage, 10);
    g_assert_cmpfloat_with_epsilon(test_stage_view(stage)->position.z, 700012, 0.1);
}

static void test_loop_every_frame(void) {
    g_auto(Run) run = play("loop-every-frame", 3 * RATE);
    g_auto(Run) once = run_new(AGENT("<alive/>"));
    test_stage_send(once.stage, "/character/agent/layer/action/loop walk");
    run_for(&once, 3 * RATE);
    for (int joint = 0; joint < run.trace->joint_count; joint++) {
        AbQuat shown = test_trace_rotation(run.trace, 3 * RATE - 1, joint);
        float nearest = AB_PI;
        for (int tick = RATE; tick < 3 * RATE; tick++) {
            nearest =
                MIN(nearest, ab_quat_angle(shown, test_trace_rotation(once.trace, tick, joint)));
        }
        g_assert_cmpfloat(nearest / AB_DEGREE, <, 3);
    }
}

static void test_reset_in_fade(void) {
    g_auto(Run) run = play("reset-in-fade", 3 * RATE - 2);
    g_assert_cmpfloat(test_stage_world(run.stage, AB_ROLE_HIPS).y, <, 0.7);
    run_for(&run, 3);
    g_assert_cmpfloat_with_epsilon(test_stage_world(run.stage, AB_ROLE_HIPS).y, 0.95, 0.02);
}

static void test_eye_flip_circle(void) {
    g_auto(Run) run = play("eye-flip-circle", 8 * RATE);
    g_assert_cmpfloat(fastest_eye(&run), <, 700);
    g_assert_cmpfloat(fastest_eye(&run), >, 50);
}

static char *random_command(GRand *random, double origin) {
    static const char *const OTHERS[] = {"halt",
                                         "halt 2",
                                         "param/speed 0",
                                         "param/speed 1",
                                         "layer/action/loop wave",
                                         "layer/action/play wave 1",
                                         "layer/action/stop",
                                         "layer/action/stop 2",
                                         "layer/action/weight 0.5",
                                         "layer/action/weight 1 1",
                                         "layer/base/seek 0.2",
                                         "nod",
                                         "look"};
    double x = origin + g_rand_double_range(random, -4, 4);
    double z = origin + g_rand_double_range(random, -4, 4);
    switch (g_rand_int_range(random, 0, 10)) {
    case 0:
    case 1:
        return g_strdup_printf("walk %f %f", x, z);
    case 2:
        return g_strdup_printf("walk %f %f %f", x, z, g_rand_double_range(random, 0.4, 1.6));
    case 3:
        return g_strdup_printf("turn %f %f", x, z);
    case 4:
        return g_strdup_printf("look %f 1.5 %f", x, z);
    default:
        return g_strdup(OTHERS[g_rand_int_range(random, 0, G_N_ELEMENTS(OTHERS))]);
    }
}

/* One in three is repeated, as by an engine that sends its state in every frame or every sixth. */
static void send_random_commands(Run *run, guint32 seed, double origin) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (int i = 0; i < 40; i++) {
        g_autofree char *command = random_command(random, origin);
        int period = g_rand_boolean(random) ? 1 : 6;
        int repeats = g_rand_int_range(random, 0, 3) == 0 ? 40 / period : 1;
        if (g_test_verbose()) {
            g_test_message("tick %ld: %s, %d times", (long)run->stage->tick, command, repeats);
        }
        for (; repeats > 0; repeats--) {
            test_stage_send(run->stage, "%s", command);
            run_for(run, period);
        }
        run_for(run, g_rand_int_range(random, 0, 60));
    }
}

static void test_random_commands(void) {
    for (guint32 seed = 1; seed <= 12; seed++) {
        double origin = seed % 3 == 0 ? 20000 : 0;
        g_auto(Run) run = run_new("<alive/>");
        test_stage_send(run.stage, "place %f 0 %f", origin, origin);
        send_random_commands(&run, seed, origin);
        test_stage_send(run.stage, "walk %f %f", origin, origin + 5);
        g_string_truncate(run.stage->events, 0);
        run_for(&run, 14 * RATE);
        g_test_message("seed %u: root %.1f m/s^2, legs %.1f and above %.1f degrees, eyes %.0f",
                       seed, root_acceleration(&run, 0), worst_jerk(&run, AB_PARTS_LEGS),
                       worst_jerk(&run, AB_PARTS_BODY & ~AB_PARTS_LEGS), fastest_eye(&run));
        g_assert_nonnull(strstr(run.stage->events->str, "walk a  arrived"));
        g_assert_cmpfloat(root_acceleration(&run, 0), <, 3);
        g_assert_cmpfloat(worst_jerk(&run, AB_PARTS_BODY), <, 8);
        g_assert_cmpfloat(fastest_eye(&run), <, 700);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/pops/param-in-walk", "param-in-walk", test_walks);
    g_test_add_data_func("/pops/retarget", "retarget", test_walks);
    g_test_add_data_func("/pops/halt", "halt", test_walks);
    g_test_add_func("/pops/far-walk", test_far_walk);
    g_test_add_func("/pops/far-root-motion", test_far_root_motion);
    g_test_add_func("/pops/loop-every-frame", test_loop_every_frame);
    g_test_add_func("/pops/reset-in-fade", test_reset_in_fade);
    g_test_add_func("/pops/eye-flip-circle", test_eye_flip_circle);
    g_test_add_func("/pops/random", test_random_commands);
    return g_test_run();
}
