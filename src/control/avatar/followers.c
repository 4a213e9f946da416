#include "animblend/rig/twins.h"
#include "control/avatar/rules.h"

GArray *ab_followers_find(const AbRig *rig, AbChannels *live) {
    g_autoptr(GArray) twins = ab_rig_find_twins(rig);
    GArray *followers = g_array_new(FALSE, FALSE, sizeof(AbFollower));
    for (guint i = 0; i < twins->len; i++) {
        AbTwin twin = g_array_index(twins, AbTwin, i);
        if (!twin.is_astray) {
            AbTransform offset = ab_transform_relative(rig->joints[twin.leader].model,
                                                       rig->joints[twin.joint].model);
            g_array_append_vals(followers, &(AbFollower){twin.joint, twin.leader, offset}, 1);
            live->has[AB_CHANNEL_ROTATION][twin.joint] = 1;
            live->has[AB_CHANNEL_TRANSLATION][twin.joint] = 1;
        }
    }
    return followers;
}

void ab_followers_apply(const GArray *followers, AbPosing *posing) {
    for (guint i = 0; i < followers->len; i++) {
        const AbFollower *follower = &g_array_index(followers, AbFollower, i);
        AbTransform model =
            ab_transform_mul(ab_posing_model(posing, follower->leader), follower->offset);
        ab_posing_set_model_position(posing, follower->joint, model.t);
        ab_posing_set_model_rotation(posing, follower->joint, model.r);
    }
}
