/* Steps take no memory, and removed characters give all theirs back. */
#include <stdlib.h>

#include "animblend/control/body.h"
#include "animblend/control/face_driver.h"
#include "animblend/control/greta_driver.h"
#include "bench/stage.h"
#include "support/data.h"
#include "support/stage.h"

static _Thread_local long allocations, releases;

// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
#ifdef __SANITIZE_ADDRESS__
void __sanitizer_malloc_hook(const void *block, size_t size);
void __sanitizer_free_hook(const void *block);

void __sanitizer_malloc_hook(G_GNUC_UNUSED const void *block, G_GNUC_UNUSED size_t size) {
    allocations++;
}

void __sanitizer_free_hook(G_GNUC_UNUSED const void *block) {
    releases++;
}
#else
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);

void *malloc(size_t size) {
    allocations++;
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    allocations++;
    return __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
    allocations++;
    releases += block != NULL;
    return __libc_realloc(block, size);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    allocations++;
    *block = __libc_memalign(alignment, size);
    return 0;
}

void free(void *block) {
    releases += block != NULL;
    __libc_free(block);
}
#endif
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)

static void test_talking_tick_allocates_nothing(void) {
    static const char *const COMMANDS[] = {"walk 2 5", "look 3 1 4", "layer/action/play wave",
                                           "layer/action/then sit", "/avatar/parameters/jawOpen 1"};
    g_autofree char *demo = test_source_path("config/demo/push-demo.abrec");
    g_autoptr(AbBlueprint) blueprint = test_blueprint_new(NULL, "", NULL);
    g_autoptr(AbBenchStage) stage = ab_bench_stage_new(blueprint);
    g_autoptr(AbInputs) inputs = ab_inputs_open((const char *const[]){demo, NULL}, 0, NULL);
    g_autoptr(AbPlayback) player = ab_playback_new(stage->scene, inputs);
    ab_bench_stage_tick(stage);
    long before = allocations;
    for (guint i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        test_stage_send(&(TestStage){.scene = stage->scene}, "%s", COMMANDS[i]);
    }
    g_assert_cmpint(allocations, >, before);
    while (stage->tick < 16L * 60) {
        g_assert_true(ab_playback_feed(player, ab_bench_stage_time_us(stage), NULL));
        before = allocations;
        ab_bench_stage_tick(stage);
        g_assert_cmpint(allocations, ==, before);
    }
}

static void test_finding_the_way_allocates_nothing(void) {
    g_autofree char *path = test_source_path("config/examples/interview.xml");
    g_autofree char *xml = NULL;
    g_assert_true(g_file_get_contents(path, &xml, NULL, NULL));
    g_autoptr(AbBlueprint) blueprint = test_blueprint_new(NULL, strstr(xml, "<animblend "), NULL);
    g_autoptr(AbBenchStage) stage = ab_bench_stage_new(blueprint);
    ab_bench_stage_tick(stage);
    test_stage_send(&(TestStage){.scene = stage->scene}, "/character/ana/route 2 0 0 3");
    test_stage_send(&(TestStage){.scene = stage->scene}, "/object/stool 0 0.2 -3 0 0 0 1 1 0.4 1");
    test_stage_send(&(TestStage){.scene = stage->scene}, "/character/visitor/sit stool");
    long before = allocations;
    while (stage->tick < 15L * 60) {
        ab_bench_stage_tick(stage);
    }
    g_assert_cmpint(allocations, ==, before);
    g_assert_cmpfloat(ab_body_state(ab_scene_character(stage->scene, 1)).seated, ==, 1);
}

static void spawn_and_remove(TestStage *stage, int count) {
    for (int i = 0; i < count; i++) {
        test_stage_send(stage, "/spawn c%d a", i);
        if (i % 10 == 0) {
            const AbCharacterView *copy = ab_scene_character(stage->scene, i + 1);
            ab_scene_controller(stage->scene, copy, &AB_GRETA_CONTROLLER);
            ab_scene_controller(stage->scene, copy, &AB_FACE_CONTROLLER);
            test_stage_send(stage, "/character/c%d/layer/base/part/Arms 0", i);
            test_stage_send(stage, "/character/c%d/shape/blush 1", i);
            test_stage_send(stage, "/character/c%d/look a", i);
        }
    }
    test_stage_step(stage);
    for (int i = 0; i < count; i++) {
        test_stage_send(stage, "/remove c%d", i);
    }
    test_stage_step(stage);
}

static void test_removing_frees_everything(void) {
    g_autoptr(TestStage) stage = test_stage_new("gym", "");
    /* The scene's arena and tables keep the room that they grew, for the next crowd. */
    spawn_and_remove(stage, 10000);
    long held = allocations - releases;
    spawn_and_remove(stage, 10000);
    g_assert_cmpint(ab_scene_character_count(stage->scene), ==, 1);
    g_assert_cmpint(allocations - releases, <=, held);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/memory/tick", test_talking_tick_allocates_nothing);
    g_test_add_func("/memory/routes", test_finding_the_way_allocates_nothing);
    g_test_add_func("/memory/remove", test_removing_frees_everything);
    return g_test_run();
}
