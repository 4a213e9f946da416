/* A clip on an avatar is packed once, and a reload packs only what has changed. */
#include <string.h>

#include "scene/plan.h"
#include "support/stage.h"

/* Any file is the mannequin; "changed.glb" has one key of its walk moved. */
static AbModel *load_model(const char *path, const xmlNode *humanoid, GError **error) {
    AbModel *model = ab_model_load(NULL, humanoid, error);
    for (guint i = 0; path && g_str_has_suffix(path, "changed.glb") && i < model->clips->len; i++) {
        const AbRawClip *clip = model->clips->pdata[i];
        for (guint t = 0; g_str_equal(clip->name, "walk") && t < clip->tracks->len; t++) {
            AbTrack *track = ab_raw_clip_track(clip, t);
            track->values[1] += track->kind == AB_CHANNEL_TRANSLATION ? 0.01F : 0;
        }
    }
    return model;
}

static AbBlueprint *load(const char *characters, const AbBlueprint *previous) {
    char *xml = g_strconcat("<animblend>", characters, "</animblend>", NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(xml, strlen(xml));
    g_autoptr(GError) error = NULL;
    AbBlueprintOptions options = {.previous = previous, .load_model = load_model};
    AbBlueprint *blueprint =
        ab_blueprint_new(ab_config_parse(bytes, "test", NULL), &options, &error);
    g_assert_no_error(error);
    return blueprint;
}

static const AbMotion *motion_of(const AbBlueprint *blueprint, int character, const char *name) {
    return ab_spec_find_motion(&ab_blueprint_plan(blueprint, character)->mixer, name, NULL);
}

static void test_differing_lists_share_their_clips(void) {
    g_autoptr(AbBlueprint) plain = load("<character name='a'/>", NULL);
    g_autoptr(AbBlueprint) blueprint =
        load("<character name='a'><clips file='l.glb' clip='wave' name='x' to='1'/></character>"
             "<character name='b'><clips file='l.glb' clip='run' name='x' to='0.5'/>"
             "<clips file='l.glb' clip='wave' name='y' to='1'/><layer name='l'/></character>"
             "<character name='c'><clips file='l.glb' clip='wave' name='x' to='1'>"
             "<marker name='m' at='0.5'/></clips></character>",
             NULL);
    g_assert_cmpint(ab_blueprint_packed_count(blueprint), ==, ab_blueprint_packed_count(plain) + 3);
    g_assert_true(motion_of(blueprint, 0, "x")->clip == motion_of(blueprint, 1, "y")->clip);
    g_assert_true(motion_of(blueprint, 0, "idle") == motion_of(blueprint, 1, "idle"));
    g_assert_cmpstr(motion_of(blueprint, 1, "y")->name, ==, "y");
    g_assert_cmpfloat(motion_of(blueprint, 1, "x")->duration, ==, 0.5);
    g_assert_null(motion_of(blueprint, 0, "y"));
    g_assert_false(motion_of(blueprint, 0, "x")->has_markers);
    g_assert_true(motion_of(blueprint, 2, "x")->has_markers);
}

static void test_reload_packs_what_changed(void) {
    static const char SAME[] = "<character name='a' avatar='same.glb'/>";
    g_autoptr(AbBlueprint) fresh = load(SAME, NULL);
    g_autoptr(AbBlueprint) before = load(SAME, NULL);
    g_autoptr(AbBlueprint) again = load(SAME, before);
    g_autoptr(AbBlueprint) changed = load("<character name='a' avatar='changed.glb'/>", before);
    g_assert_cmpint(ab_blueprint_packed_count(before), >, 1);
    g_assert_cmpint(ab_blueprint_packed_count(again), ==, 0);
    g_assert_cmpint(ab_blueprint_packed_count(changed), ==, 1);

    /* The copies outlive their originals. */
    g_clear_pointer(&before, ab_blueprint_unref);
    g_autoptr(TestStage) packed = test_stage_of(fresh);
    g_autoptr(TestStage) copied = test_stage_of(again);
    test_stage_send(packed, "layer/action/loop run");
    test_stage_send(copied, "layer/action/loop run");
    test_stage_run(packed, 1);
    test_stage_run(copied, 1);
    gsize size = test_stage_view(packed)->layout->size * sizeof(float);
    g_assert_cmpmem(test_stage_view(packed)->pose, size, test_stage_view(copied)->pose, size);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sharing/differing-lists", test_differing_lists_share_their_clips);
    g_test_add_func("/sharing/reload", test_reload_packs_what_changed);
    return g_test_run();
}
