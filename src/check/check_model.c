/* What `check` says of avatars and clips. */
#include "animblend/check/check.h"
#include "animblend/curves/lead_in.h"
#include "animblend/curves/stance.h"

#define CENTIMETRE 0.01

/* A humanoid is complete without the others: a third trunk bone, clavicles, toes and so on. */
static gboolean is_expected(AbRole role) {
    static const AbRole MIDDLE[] = {AB_ROLE_HIPS, AB_ROLE_SPINE, AB_ROLE_HEAD};
    AbRole left = ab_role_on_side(role, AB_SIDE_LEFT);
    for (guint i = 0; i < G_N_ELEMENTS(MIDDLE); i++) {
        if (role == MIDDLE[i]) {
            return TRUE;
        }
    }
    return (left >= AB_ROLE_LEFT_UPPER_LEG && left <= AB_ROLE_LEFT_FOOT) ||
           (left >= AB_ROLE_LEFT_UPPER_ARM && left <= AB_ROLE_LEFT_HAND);
}

static void report_missing_role(AbReport *report, const AbRig *rig, AbRole role) {
    int guess = ab_rig_suggest_joint(rig, role);
    if (guess < 0 && !is_expected(role)) {
        return;
    }
    g_autofree char *advice =
        g_markup_printf_escaped("%s <humanoid><bone role=\"%s\" joint=\"%s\"/></humanoid> into its "
                                "character or clips element",
                                guess < 0 ? "if it has one, put" : "to use it, put",
                                ab_role_name(role), guess < 0 ? "NAME" : rig->joints[guess].name);
    g_autofree char *hint =
        guess < 0 ? g_strdup("")
                  : g_strdup_printf("; did you mean \"%s\"?", rig->joints[guess].name);
    ab_report_finding(report, is_expected(role) ? AB_FINDING_WARNING : AB_FINDING_NOTE, advice,
                      "no joint was recognised as %s%s", ab_role_name(role), hint);
}

static void report_roles(AbReport *report, const AbRig *rig) {
    int count = 0;
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (rig->role_joints[role] >= 0) {
            ab_report_pair(report, "roles", ab_role_name(role),
                           rig->joints[rig->role_joints[role]].name);
            count++;
        }
    }
    for (AbRole role = 0; count > 0 && role < AB_ROLE_COUNT; role++) {
        if (rig->role_joints[role] < 0) {
            ab_report_item(report, "missing_roles", ab_role_name(role));
        }
    }
    for (int i = 0; i < rig->joint_count; i++) {
        if (rig->joints[i].role == AB_ROLE_NONE) {
            ab_report_item(report, "other_joints", rig->joints[i].name);
        }
    }
    for (AbRole role = 0; count > 1 && role < AB_ROLE_COUNT; role++) {
        if (rig->role_joints[role] < 0) {
            report_missing_role(report, rig, role);
        }
    }
    if (!ab_rig_is_humanoid(rig)) {
        ab_report_finding(
            report, AB_FINDING_NOTE,
            "if it is one, give it hips, a head, and upper and lower arms and legs with "
            "<humanoid><bone role=\"hips\" joint=\"NAME\"/>...</humanoid>",
            "it is not a whole humanoid: it plays its own clips, but gestures and other "
            "rigs' clips reach only joints with roles");
    }
}

static double rounded(double value, double step) {
    return round(value / step) / round(1 / step);
}

static void report_figure(AbReport *report, const AbRig *rig) {
    const AbJoint *joints = rig->joints;
    const int *roles = rig->role_joints;
    AbVec3 arm = ab_vec3_sub(joints[roles[AB_ROLE_LEFT_LOWER_ARM]].model.t,
                             joints[roles[AB_ROLE_LEFT_UPPER_ARM]].model.t);
    ab_report_number(report, "head_height_m",
                     rounded(joints[roles[AB_ROLE_HEAD]].model.t.y, CENTIMETRE));
    ab_report_number(report, "arms_lowered_deg",
                     roundf(ab_vec3_angle(arm, AB_VEC3_Y) / AB_DEGREE) - 90);
}

void ab_check_rig(AbReport *report, const AbRig *rig) {
    ab_report_flag(report, "humanoid", ab_rig_is_humanoid(rig));
    ab_report_number(report, "joints", rig->joint_count);
    if (ab_rig_is_humanoid(rig)) {
        report_figure(report, rig);
    }
    double turn = roundf(ab_quat_angle(rig->file_to_model.r, AB_QUAT_IDENTITY) / AB_DEGREE);
    if (turn != 0) {
        ab_report_number(report, "turned_by_deg", turn);
    }
    if (rig->file_to_model.s.x != 1) {
        ab_report_number(report, "scaled_by", rounded(rig->file_to_model.s.x, 1e-6));
    }
    report_roles(report, rig);
    for (int i = 0; i < rig->shape_count; i++) {
        ab_report_item(report, "blendshapes", rig->shapes[i].name);
    }
    for (int i = 0; i < rig->expression_count; i++) {
        ab_report_item(report, "expressions", rig->expressions[i].name);
    }
}

static void report_parts(AbReport *report, const AbRig *rig, const AbRawClip *clip) {
    AbPartSet parts = 0;
    for (guint i = 0; i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        AbPart part = track->kind == AB_CHANNEL_SHAPE ? rig->shapes[track->target].part
                                                      : rig->joints[track->target].part;
        parts |= part == AB_PART_NONE ? 0 : AB_PART_BIT(part);
    }
    for (AbPart part = 0; part < AB_PART_COUNT; part++) {
        if (ab_parts_have(parts, part)) {
            ab_report_item(report, "moves", ab_part_name(part));
        }
    }
}

/* The speed is what a blend tree's `at` needs. */
static void report_travel(AbReport *report, const AbRig *rig, const AbRawClip *clip) {
    g_auto(AbSurvey) survey = ab_survey_begin(rig, clip);
    AbVec3 start = AB_VEC3_ZERO;
    while (ab_survey_next(&survey)) {
        start = survey.index == 0 ? ab_stance_pelvis(rig, survey.model) : start;
    }
    AbVec3 travel = ab_vec3_sub(ab_stance_pelvis(rig, survey.model), start);
    double speed =
        clip->duration > 0 ? rounded(hypotf(travel.x, travel.z) / clip->duration, CENTIMETRE) : 0;
    if (speed > 0) {
        ab_report_number(report, "speed_m_per_s", speed);
    }
}

static void report_lead_in(AbReport *report, AbReport *part, const AbRig *rig,
                           const AbRawClip *clip) {
    AbLeadIn lead_in = ab_clip_find_lead_in(clip, rig);
    if (lead_in.what) {
        ab_report_number(part, "plays_from_s", rounded(lead_in.seconds, 1e-3));
        ab_report_finding(report, AB_FINDING_NOTE, "to keep it, give its clips element from=\"0\"",
                          "clip \"%s\" begins with %s; its first %.3g s are dropped", clip->name,
                          lead_in.what, lead_in.seconds);
    }
}

void ab_check_model(AbReport *report, const AbModel *model) {
    ab_check_rig(report, model->rig);
    for (guint i = 0; i < model->clips->len; i++) {
        const AbRawClip *clip = g_ptr_array_index(model->clips, i);
        AbReport *part = ab_report_add_part(report, "clips", clip->name);
        ab_report_number(part, "seconds", rounded(clip->duration, 1e-3));
        report_parts(part, model->rig, clip);
        report_lead_in(report, part, model->rig, clip);
        if (ab_stance_has_legs(model->rig)) {
            report_travel(part, model->rig, clip);
        }
    }
    for (guint i = 0; i < model->notes->len; i++) {
        ab_report_finding(report, AB_FINDING_NOTE, NULL, "%s",
                          (const char *)model->notes->pdata[i]);
    }
    ab_check_warnings(report, model->warnings);
}

void ab_check_warnings(AbReport *report, const GPtrArray *warnings) {
    for (guint i = 0; i < warnings->len; i++) {
        ab_report_finding(report, AB_FINDING_WARNING, NULL, "%s", (const char *)warnings->pdata[i]);
    }
}
