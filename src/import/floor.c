/* Puts a humanoid that is in model space on the floor, with its feet flat. */
#include "animblend/curves/stance.h"
#include "import/humanoid.h"
#include "import/rest_pose.h"

#define LEVEL_FOOT (5 * AB_DEGREE)
#define TIPTOE (12 * AB_DEGREE)

/* In leg lengths. */
#define ANKLE_HEIGHT 0.08F
#define SOLE_THICKNESS 0.01F
#define OFF_THE_FLOOR 0.25F
#define SUNK 0.5F
#define STEADY_FEET 0.05F

/* The track that moves the highest joint at or above the hips along, or NULL. */
static const AbTrack *find_carrier(const AbRig *rig, const AbRawClip *clip) {
    const AbTrack *carrier = NULL;
    for (guint i = 0; i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        if (track->kind == AB_CHANNEL_TRANSLATION &&
            ab_rig_is_within(rig, rig->role_joints[AB_ROLE_HIPS], track->target) &&
            (!carrier || track->target < carrier->target)) {
            carrier = track;
        }
    }
    return carrier;
}

/* Moves the rest pose of a joint in model space, and leaves the clips where they are. */
static void move_rest(AbRig *rig, int index, AbTransform move) {
    AbJoint *joint = &rig->joints[index];
    AbTransform parent =
        joint->parent < 0 ? AB_TRANSFORM_IDENTITY : rig->joints[joint->parent].model;
    joint->rest = ab_transform_relative(parent, ab_transform_mul(move, joint->model));
    ab_rig_finish(rig);
}

static float find_sole(const AbRig *rig) {
    float leg = ab_stance_leg_length(rig);
    float sole = INFINITY;
    for (AbSide side = AB_SIDE_LEFT; side < AB_SIDE_NONE; side++) {
        int foot = rig->role_joints[ab_role_on_side(AB_ROLE_LEFT_FOOT, side)];
        for (int i = foot; i < rig->joint_count; i++) {
            float under = leg * (i == foot ? ANKLE_HEIGHT : SOLE_THICKNESS);
            sole =
                ab_rig_is_within(rig, i, foot) ? MIN(sole, rig->joints[i].model.t.y - under) : sole;
        }
    }
    return sole;
}

/* A skeleton without a skin that rests off the floor or the origin is motion capture. Its clips
 * have a floor and a place of their own, as have those of a rig whose rest pose we made. */
static void stand_rest_on_floor(AbDraft *draft, gboolean has_height) {
    AbModel *model = draft->model;
    AbRig *rig = model->rig;
    rig->is_floor_guessed = rig->is_rest_made && !has_height;
    float sole = find_sole(rig);
    AbVec3 hips = rig->joints[rig->role_joints[AB_ROLE_HIPS]].model.t;
    float aside = draft->has_skin ? 0 : hypotf(hips.x, hips.z);
    gboolean is_off = MAX(fabsf(sole), aside) > OFF_THE_FLOOR * ab_stance_leg_length(rig);
    if (!rig->is_capture && has_height && !is_off) {
        return;
    }
    rig->is_capture |= !draft->has_skin && !rig->is_rest_made;
    AbTransform lift = {{0, -sole, 0}, AB_QUAT_IDENTITY, AB_VEC3_ONE};
    gboolean clips_stay = (rig->is_capture || rig->is_rest_made) && model->clips->len > 0;
    const AbTrack *carrier = clips_stay ? find_carrier(rig, model->clips->pdata[0]) : NULL;
    if (carrier) {
        lift.t = (AbVec3){-hips.x, -sole, -hips.z};
        move_rest(rig, carrier->target, lift);
    } else {
        ab_model_place(model, lift);
    }
}

/* A figure that was left somewhere in its maker's scene would walk and turn about a point beside
 * it. */
static void centre(AbDraft *draft) {
    const AbRig *rig = draft->model->rig;
    g_autofree AbTransform *rest = ab_stance_at_rest(rig);
    AbVec3 pelvis = ab_stance_pelvis(rig, rest);
    float aside = hypotf(pelvis.x, pelvis.z);
    if (draft->has_skin && aside > OFF_THE_FLOOR * ab_stance_leg_length(rig)) {
        ab_model_place(draft->model,
                       (AbTransform){{-pelvis.x, 0, -pelvis.z}, AB_QUAT_IDENTITY, AB_VEC3_ONE});
        ab_draft_note(draft, "it stands %.2f m from its file's origin, and is moved onto it",
                      aside);
    }
}

static float foot_slope(const AbRig *rig, const AbLocalPose *pose) {
    const int *foot = &rig->role_joints[AB_ROLE_LEFT_FOOT];
    AbVec3 along = ab_vec3_sub(ab_local_pose_model(pose, rig, foot[1]).t,
                               ab_local_pose_model(pose, rig, foot[0]).t);
    return ab_vec3_angle(along, AB_VEC3_Y) - AB_PI / 2;
}

/* Some capture skeletons have the toes level with the ankle. No foot stands so, and their clips
 * would be on tiptoe throughout. */
static void slope_level_feet(AbDraft *draft) {
    AbModel *model = draft->model;
    const AbRig *rig = model->rig;
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    if (draft->has_skin || draft->declares_roles || draft->is_rest_given ||
        !ab_rig_is_humanoid(rig) || rig->role_joints[AB_ROLE_LEFT_TOES] < 0 ||
        fabsf(foot_slope(rig, pose)) > LEVEL_FOOT) {
        return;
    }
    ab_model_plant_feet(model, pose, AB_VEC3_Y);
    if (foot_slope(rig, pose) > TIPTOE) {
        ab_model_set_rest(model, pose);
        ab_draft_note(
            draft, "its feet rest level, so they are given the slope that they have on the floor");
    }
}

/* The depth at which a clip stands throughout, or 0. A swimmer's feet keep to no level. */
static float find_depth(const AbRig *rig, const AbRawClip *clip) {
    float lowest = INFINITY;
    float highest = -INFINITY;
    g_auto(AbSurvey) survey = ab_survey_begin(rig, clip);
    float leg = ab_stance_leg_length(rig);
    while (highest < -SUNK * leg && ab_survey_next(&survey)) {
        lowest = MIN(lowest, ab_stance_clearance(rig, survey.model));
        highest = MAX(highest, ab_stance_clearance(rig, survey.model));
    }
    return highest < -SUNK * leg && highest - lowest < STEADY_FEET * leg ? -lowest : 0;
}

/* Converters may key the hips as offsets from their rest, or in another unit. */
static void raise_if_sunk(AbDraft *draft, const AbRawClip *clip) {
    const AbRig *rig = draft->model->rig;
    const AbTrack *carrier = find_carrier(rig, clip);
    float depth = carrier ? find_depth(rig, clip) : 0;
    if (!carrier || depth == 0) {
        return;
    }
    int parent = rig->joints[carrier->target].parent;
    AbTransform above = parent < 0 ? AB_TRANSFORM_IDENTITY : rig->joints[parent].model;
    AbTransform raised = above;
    raised.t.y += depth;
    ab_track_place(carrier, ab_transform_relative(above, raised));
    ab_draft_note(draft, "clip \"%s\" stands %.2f m under the floor, and is raised onto it",
                  clip->name, depth);
}

void ab_draft_stand_on_floor(AbDraft *draft, gboolean has_height) {
    const AbModel *model = draft->model;
    g_assert(ab_stance_has_legs(model->rig));
    slope_level_feet(draft);
    stand_rest_on_floor(draft, has_height);
    centre(draft);
    for (guint i = 0; !model->rig->is_capture && i < model->clips->len; i++) {
        raise_if_sunk(draft, model->clips->pdata[i]);
    }
}
