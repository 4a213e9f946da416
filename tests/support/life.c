#include "support/life.h"

TestLife test_life_new(double rate) {
    return (TestLife){rate, g_array_new(FALSE, FALSE, sizeof(float)),
                      g_array_new(FALSE, FALSE, sizeof(AbVec3))};
}

void test_life_clear(TestLife *life) {
    g_array_unref(life->lids);
    g_array_unref(life->heads);
}

AbTransform test_joint_of(const TestStage *stage, int character, AbRole role) {
    const AbCharacterView *view = ab_scene_character(stage->scene, character);
    return ab_world_joint(ab_scene_world(stage->scene), view, view->layout->rig->role_joints[role]);
}

float test_miss(const TestStage *stage, int character, AbRole role, AbVec3 point) {
    AbTransform joint = test_joint_of(stage, character, role);
    return ab_vec3_angle(ab_quat_rotate(joint.r, AB_VEC3_Z), ab_vec3_sub(point, joint.t)) /
           AB_DEGREE;
}

void test_life_add(TestLife *life, const TestStage *stage, int character) {
    const AbCharacterView *view = ab_scene_character(stage->scene, character);
    int shape = ab_rig_find_shape(view->layout->rig, "eyeBlinkLeft", NULL);
    float lid = shape < 0 ? 0 : view->pose[view->layout->scalar_offset + shape];
    AbVec3 head = test_joint_of(stage, character, AB_ROLE_HEAD).t;
    g_array_append_val(life->lids, lid);
    g_array_append_val(life->heads, head);
}

TestLife test_life_watch(TestStage *stage, double seconds) {
    TestLife life = test_life_new(ab_blueprint_config(ab_scene_blueprint(stage->scene))->rate);
    for (long tick = lround(seconds * life.rate); tick > 0; tick--) {
        test_stage_step(stage);
        test_life_add(&life, stage, 0);
    }
    return life;
}

GArray *test_life_blinks(const TestLife *life) {
    GArray *times = g_array_new(FALSE, FALSE, sizeof(float));
    const float *lids = (const float *)(void *)life->lids->data;
    float deepest = 1; /* a blink that began before the first tick is not judged */
    for (guint tick = 1; tick < life->lids->len; tick++) {
        if (lids[tick] >= 0.5F && lids[tick - 1] < 0.5F) {
            float time = (float)((tick + 1) / life->rate);
            g_array_append_val(times, time);
            deepest = 0;
        } else if (lids[tick] < 0.5F && lids[tick - 1] >= 0.5F) {
            g_assert_cmpfloat(deepest, >, 0.97);
        }
        deepest = MAX(deepest, lids[tick]);
    }
    return times;
}
