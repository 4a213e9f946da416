#include "animblend/control/lips.h"
#include "animblend/math/ease.h"

#include "animblend/control/face_driver.h"
#include "animblend/control/voice.h"

/* A sound may begin or be cut in mid-vowel. Opening is too quick to delay the first syllable. */
#define OPENING_SECONDS 0.04F
#define CLOSING_SECONDS 0.1F

/* An expression gives way at the first syllable, and does not come back between words. */
#define GIVING_WAY_SECONDS 0.12F
#define COMING_BACK_SECONDS 0.5F

typedef struct {
    AbChannelKind kind;
    int target;
    float share; /* that is left to the lips */
} Channel;

typedef struct {
    AbBinding *binding;
    GArray *channels;
    AbLocalPose *local;

    gboolean sounding;
    AbMouth left;   /* as it was when the sound last began or ended */
    float progress; /* from that, 0..1 */
    AbMouth shown;
    float speaking;     /* as in AbSpokenLips, before easing */
    gboolean following; /* the channels' shares were set in the last tick */
} Lips;

static float approach(float value, float goal, float step) {
    return value + ab_clamp(goal - value, -step, step);
}

static gpointer load_shared(const AbAvatarLoading *loading, G_GNUC_UNUSED GError **error) {
    ab_channels_add_all(loading->live, ab_mapper_lip_channels(loading->mapper), loading->rig);
    return (gpointer)loading->mapper;
}

static void release_rig(Lips *lips) {
    g_clear_pointer(&lips->channels, g_array_unref);
    g_clear_pointer(&lips->local, ab_local_pose_free);
}

static gpointer bind(gpointer self, gconstpointer mapper, AbBinding *binding) {
    Lips *lips = self ? self : g_memdup2(&(Lips){.progress = 1}, sizeof(Lips));
    const AbRig *rig = ab_mapper_rig(mapper);
    release_rig(lips);
    lips->binding = binding;
    lips->following = FALSE;
    lips->local = ab_local_pose_new(rig);
    lips->channels = g_array_new(FALSE, FALSE, sizeof(Channel));
    for (AbChannelKind kind = 0; kind < AB_CHANNEL_KINDS; kind++) {
        for (int target = 0; target < ab_channel_count(rig, kind); target++) {
            Channel channel = {kind, target, 1};
            g_array_append_vals(lips->channels, &channel,
                                ab_mapper_lip_channels(mapper)->has[kind][target]);
        }
    }
    return lips;
}

static void free_lips(gpointer self) {
    release_rig(self);
    g_free(self);
}

static void stop(gpointer self, float fade) {
    Lips *lips = self;
    if (fade == 0) {
        lips->shown = lips->left = (AbMouth){0};
        lips->speaking = 0;
    }
}

static gboolean is_moving(const Lips *lips) {
    return lips->sounding || lips->progress < 1 || lips->speaking > 0;
}

static gboolean prepare(gpointer self, float seconds) {
    Lips *lips = self;
    AbMouth mouth;
    gboolean sounding = ab_voice_mouth(lips->binding->character, &mouth);
    if (!sounding) {
        mouth = (AbMouth){0};
    }
    if (sounding != lips->sounding) {
        lips->sounding = sounding;
        lips->left = lips->shown;
        lips->progress = 0;
    }
    seconds = MIN(seconds, (float)(1 / lips->binding->around->rate)); /* it may have been idle */
    lips->progress =
        approach(lips->progress, 1, seconds / (sounding ? OPENING_SECONDS : CLOSING_SECONDS));
    lips->shown = ab_mouth_mix(&lips->left, &mouth, ab_smooth(0, 1, lips->progress));
    float change = mouth.speaking > lips->speaking ? GIVING_WAY_SECONDS : COMING_BACK_SECONDS;
    lips->speaking = approach(lips->speaking, mouth.speaking, seconds / change);
    return is_moving(lips);
}

static float free_share(const Lips *lips, const AbLayout *layout, const Channel *channel,
                        gboolean tracked) {
    const AbMixer *mixer = lips->binding->mixer;
    if (channel->kind == AB_CHANNEL_SHAPE && !isnan(ab_mixer_held_shape(mixer, channel->target))) {
        return 0;
    }
    if (!tracked) {
        return 1;
    }
    int index = ab_weights_index(layout, channel->kind, channel->target);
    return 1 - ab_mixer_source_share(mixer, index, AB_FACE_CONTROLLER.name);
}

static void read_channel(const AbPosing *posing, const Channel *channel, AbLocalPose *local) {
    int target = channel->target;
    if (channel->kind == AB_CHANNEL_SHAPE) {
        local->shapes[target] = ab_posing_shapes(posing)[target];
    } else {
        local->joints[target] = ab_pose_joint(posing->layout, posing->pose, target);
    }
}

static void write_channel(AbPosing *posing, const Channel *channel, const AbLocalPose *local) {
    int target = channel->target;
    float share = ab_smooth(0, 1, channel->share);
    if (channel->kind == AB_CHANNEL_SHAPE) {
        float *weight = &ab_posing_shapes(posing)[target];
        *weight += share * (local->shapes[target] - *weight);
        return;
    }
    AbTransform below = ab_pose_joint(posing->layout, posing->pose, target);
    if (channel->kind == AB_CHANNEL_ROTATION) {
        ab_posing_set_local_rotation(posing, target,
                                     ab_quat_nlerp(below.r, local->joints[target].r, share));
        return;
    }
    g_assert(channel->kind == AB_CHANNEL_TRANSLATION);
    AbVec3 place = ab_vec3_lerp(below.t, local->joints[target].t, share);
    int lane = posing->layout->lanes[AB_CHANNEL_TRANSLATION][target];
    memcpy(posing->pose + posing->layout->scalar_offset + lane, &place, sizeof place);
    ab_posing_forget(posing, target);
}

static void apply(gpointer self, AbPosing *posing, float seconds) {
    Lips *lips = self;
    float step = lips->following ? seconds / AB_DEFAULT_FADE : 1;
    lips->following = is_moving(lips);
    if (!lips->following) {
        return;
    }
    gboolean tracked = ab_binding_controller(lips->binding, &AB_FACE_CONTROLLER) != NULL;
    for (guint i = 0; i < lips->channels->len; i++) {
        Channel *channel = &g_array_index(lips->channels, Channel, i);
        channel->share =
            approach(channel->share, free_share(lips, posing->layout, channel, tracked), step);
        read_channel(posing, channel, lips->local);
    }
    AbSpokenLips spoken = {lips->shown.visemes, ab_smooth(0, 1, lips->speaking)};
    ab_mapper_speak(lips->binding->character->info->mapper, spoken, lips->local);
    for (guint i = 0; i < lips->channels->len; i++) {
        write_channel(posing, &g_array_index(lips->channels, Channel, i), lips->local);
    }
}

const AbControllerClass AB_LIPS_CONTROLLER = {
    .name = "lips",
    .joins = "voice",
    .load_shared = load_shared,
    .bind = bind,
    .free = free_lips,
    .stop = stop,
    .reset = stop,
    .prepare = prepare,
    .apply = apply,
};
