/* Planted feet, by the measures of docs/walking.md, on every body that is to hand. */
#include "support/data.h"
#include "support/footwork.h"

typedef enum {
    WALK,
    SHORT_WALK,
    TURN,
} Kind;

/* Commands, each after the seconds before it. */
typedef struct {
    Kind kind;
    struct {
        double wait;
        const char *text;
    } commands[3];
} Move;

static const Move MOVES[] = {
    {WALK, {{0, "walk 0 4"}}},
    {WALK, {{0, "walk 0 2.5 0.4"}}},
    {WALK, {{0, "walk 0 3.3 0.8"}}},
    {WALK, {{0, "walk 0 6 1.8"}}},
    {WALK, {{0, "walk 0 7 2.1"}}},
    {WALK, {{0, "walk 0 1.2"}}},
    {WALK, {{0, "walk 3 0"}}},
    {WALK, {{0, "walk -1 -3"}}},
    {WALK, {{0, "walk 0 9"}, {3, "walk 0 0"}}},
    {WALK, {{0, "walk 0 9"}, {2.7, "walk 0.1 0 1.7"}}},
    {WALK, {{0, "walk 0 9"}, {2.2, "walk -3 3"}}},
    {WALK, {{0, "walk 0 9"}, {3, "walk 0.1 3.1"}}},
    {WALK, {{0, "walk 0 9"}, {2.5, "halt"}}},
    {WALK, {{0, "walk 0 9"}, {2.75, "halt 2"}}},
    {WALK, {{0, "walk 0 9"}, {2.8, "param/speed 0"}, {1, "halt"}}},
    {WALK, {{0, "walk 0 9 0.5"}, {2, "walk 0 9 1.7"}, {2, "walk 1 7 0.6"}}},
    {WALK, {{0, "route 0 2 2 2 2 0 0.5 -1"}}},
    {WALK, {{0, "walk 0 9"}, {2.4, "turn -120"}}},
    {SHORT_WALK, {{0, "walk 0 0.5"}}},
    {SHORT_WALK, {{0, "walk 0.3 0.4"}}},
    {SHORT_WALK, {{0, "walk -0.5 0"}}},
    {SHORT_WALK, {{0, "walk -0.25 0"}}},
    {SHORT_WALK, {{0, "walk 0 -0.25"}}},
    {TURN, {{0, "turn 20"}}},
    {TURN, {{0, "turn -50"}}},
    {TURN, {{0, "turn 90"}}},
    {TURN, {{0, "turn -135"}}},
    {TURN, {{0, "turn 180"}}},
};

typedef struct {
    const char *avatar; /* under the test data, if it has a slash */
    const char *clip;   /* a walk from there, or NULL */
} Body;

static void expect_within(const char *what, const char *measure, double value, double most) {
    if (!(value <= most)) {
        g_test_message("%s: %s is %.2f, over %.2f", what, measure, value, most);
        g_test_fail();
    }
}

static void judge_always(const char *what, TestFootwork work) {
    expect_within(what, "drags", work.drags, 0);
    expect_within(what, "sink", work.sink, 0.5);
    expect_within(what, "hover", work.hover, 0.5);
    expect_within(what, "dip", work.dip, 8);
    expect_within(what, "knee", work.knee, 8);
    expect_within(what, "root", work.root, 3);
    expect_within(what, "crowding of the ankles", 4 - work.ankles, 0);
}

static void judge(const char *what, Kind kind, TestFootwork work) {
    static const double GLIDES[] = {[WALK] = 1, [SHORT_WALK] = 1.5, [TURN] = 2};
    static const double SKATES[] = {[WALK] = 3, [SHORT_WALK] = 4, [TURN] = 4};
    double scale = kind == WALK ? work.metres : 1;
    g_debug("%-32s %4.1f m %2d steps glide %.2f skate %.2f sink %.2f hover %.2f dip %.1f "
            "knee %.1f root %.1f",
            what, work.metres, work.steps, work.glide / scale, work.skate / scale, work.sink,
            work.hover, work.dip, work.knee, work.root);
    expect_within(what, "glide", work.glide, GLIDES[kind] * scale);
    expect_within(what, "skate", work.skate, SKATES[kind] * scale);
    judge_always(what, work);
    expect_within(what, "missing steps", 2 - work.steps, 0);
    expect_within(what, "steps", work.steps,
                  kind == TURN         ? 4
                  : kind == SHORT_WALK ? 3
                                       : 6 + 3 * scale);
}

static TestStage *stage_for(const Body *body) {
    gboolean shared = body->avatar && strchr(body->avatar, '/');
    g_autofree char *avatar = shared ? test_data_path(body->avatar) : g_strdup(body->avatar);
    g_autofree char *clip = body->clip ? test_data_path(body->clip) : NULL;
    g_autofree char *xml =
        clip ? g_strdup_printf("<clips file='%s' name='walk'/>", clip) : g_strdup("");
    return g_test_failed() ? NULL : test_stage_new(avatar, xml);
}

static void test_moves(gconstpointer data) {
    g_autoptr(TestStage) stage = stage_for(data);
    for (const Move *move = MOVES; stage && move < MOVES + G_N_ELEMENTS(MOVES); move++) {
        test_stage_send(stage, "reset 0");
        test_stage_run(stage, 0.1);
        g_autoptr(TestFilm) film = test_film_new(stage);
        const char *what = NULL;
        for (guint i = 0; i < G_N_ELEMENTS(move->commands) && move->commands[i].text; i++) {
            test_film_run(film, move->commands[i].wait);
            what = move->commands[i].text;
            test_stage_send(stage, "%s", what);
        }
        test_film_finish(film);
        judge(what, move->kind, test_film_measure(film));
    }
}

/* Whatever is asked, whenever. */
static void test_random_orders(void) {
    g_autoptr(TestStage) stage = test_stage_new(NULL, "");
    for (guint32 seed = 0; seed < (g_test_thorough() ? 1000 : 25); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) story = g_string_new(NULL);
        test_stage_send(stage, "reset 0");
        test_stage_run(stage, 0.1);
        gint64 start = stage->tick;
        g_autoptr(TestFilm) film = test_film_new(stage);
        for (int i = 0; i < 4; i++) {
            int kind = i == 0 ? 2 : g_rand_int_range(random, 0, 6);
            double reach = kind == 5 ? 0.7 : 4;
            AbVec3 at = test_stage_view(stage)->position;
            double x = at.x + g_rand_double_range(random, -reach, reach);
            double z = at.z + g_rand_double_range(random, -reach, reach);
            double speed = g_rand_double_range(random, 0.4, 2);
            g_autofree char *text = kind == 0 ? g_strdup("halt")
                                    : kind == 1
                                        ? g_strdup_printf("turn %.2f %.2f", x, z)
                                        : g_strdup_printf("walk %.2f %.2f %.2f", x, z, speed);
            g_string_append_printf(story, "%s%.3f %s", i ? ";" : "",
                                   (double)(stage->tick - start) / 60 + 0.099, text);
            test_stage_send(stage, "%s", text);
            test_film_run(film, g_rand_double_range(random, 0.05, 3));
        }
        test_film_finish(film);
        judge_always(story->str, test_film_measure(film));
    }
}

int main(int argc, char **argv) {
    static const Body BODIES[] = {
        {NULL, NULL},
        {"gym", NULL},
        {"strays", NULL},
        {"assets/rigs/rpm-brunette-t.glb", NULL},
        {"assets/rigs/rpm-a-pose.glb", NULL},
        {"assets/rigs/mannequiny.glb", NULL},
        {"assets/rigs/quaternius-male.glb", NULL},
        {"assets/rigs/sintel.glb", NULL},
        {"assets/rigs/quaternius-ual/AnimationLibrary_Godot_Standard.gltf", NULL},
        {"assets/fbx/rocketbox-Female_Adult_01.fbx", NULL},
        {"assets/autodesk/Paul.fbx", NULL},
        {"assets/autodesk/Ingrid.FBX", NULL},
        {NULL, "assets/bvh/bandai-walk.bvh"},
        {NULL, "assets/bvh/makehuman-walk1.bvh"},
        {NULL, "assets/fbx/pab-walk.fbx"},
    };
    g_test_init(&argc, &argv, NULL);
    for (const Body *body = BODIES; body < BODIES + G_N_ELEMENTS(BODIES); body++) {
        const char *file = body->clip ? body->clip : body->avatar;
        g_autofree char *base = g_path_get_basename(file ? file : "mannequin");
        g_autofree char *name = g_strconcat("/footwork/", base, NULL);
        g_test_add_data_func(name, body, test_moves);
    }
    g_test_add_func("/footwork/random-orders", test_random_orders);
    return g_test_run();
}
