#include "mpeg4/face_bones.h"

#include "animblend/base/names.h"
#include "animblend/mpeg4/eye.h"

#define FAP_STEPS_PER_UNIT 1024

typedef struct {
    AbChannelKind kind;
    int joint;
    int fap;
    int other_fap; /* the greater of the two counts; or 0 */
    AbVec3 step;   /* per unit of the FAP: a local offset, a rotation vector or a change of scale */
    AbVec3 turn;   /* a rotation's step in model axes */
    gboolean first; /* of this channel, so it starts from the rest pose */
} Motion;

struct AbFaceBones {
    GArray *motions;
    GArray
        *spoken; /* copies of those that speech makes; a channel is kept as its first one's FAP */
    const AbRig *rig;
    const AbFapRanges *ranges;
    gboolean exact;
};

AbFaceBones *ab_face_bones_new(const AbRig *rig, const AbFapRanges *ranges, gboolean exact) {
    AbFaceBones *bones = g_new(AbFaceBones, 1);
    *bones = (AbFaceBones){g_array_new(FALSE, FALSE, sizeof(Motion)),
                           g_array_new(FALSE, FALSE, sizeof(Motion)), rig, ranges, exact};
    return bones;
}

void ab_face_bones_free(AbFaceBones *bones) {
    if (bones) {
        g_array_unref(bones->motions);
        g_array_unref(bones->spoken);
        g_free(bones);
    }
}

/* The middle of the bones that an attribute lists. Gives FALSE if the rig lacks one. */
static gboolean find_middle(const AbTables *tables, const xmlNode *row, const char *attribute,
                            AbVec3 *middle) {
    g_auto(GStrv) names = ab_row_words(row, attribute);
    *middle = AB_VEC3_ZERO;
    for (char **name = names; *name; name++) {
        int joint = ab_lookup_joint(tables->lookup, *name);
        if (joint < 0) {
            return FALSE;
        }
        AbVec3 position = tables->rig->joints[joint].model.t;
        *middle = ab_vec3_add(*middle, ab_vec3_scale(position, 1.F / g_strv_length(names)));
    }
    return TRUE;
}

/* Reads the length that a row's unit has on this rig, by the first <unit> of that name whose bones
 * are there; else 0. */
static gboolean read_unit(const AbTables *tables, const xmlNode *row, float *metres,
                          GError **error) {
    const char *name = ab_xml_text(row, "unit", "");
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    *metres = 0;
    AB_TABLES_FOR_EACH(unit, tables, "unit") {
        AbVec3 from;
        AbVec3 to;
        g_ptr_array_add(known, (gpointer)ab_xml_text(unit, "name", ""));
        if (g_str_equal(known->pdata[known->len - 1], name) &&
            find_middle(tables, unit, "from", &from) && find_middle(tables, unit, "to", &to)) {
            *metres = ab_vec3_distance(from, to) * (float)ab_xml_number(unit, "times", 1);
            return TRUE;
        }
    }
    if (g_ptr_array_find_with_equal_func(known, name, g_str_equal, NULL)) {
        return TRUE;
    }
    ab_error_set_unknown(error, "unit", name, (const char *const *)known->pdata, (int)known->len);
    ab_xml_locate_error(error, row);
    return FALSE;
}

/* Takes model directions into a joint's axes: as the tables say they lie, or as they rest. */
static AbQuat into_axes_of(const AbTables *tables, int joint) {
    guint position = 0;
    const xmlNode *fixed = ab_tables_next(tables, "face-axes", &position);
    if (fixed) {
        return ab_quat_fit(AB_VEC3_Y, AB_VEC3_X, ab_row_vector(fixed, "up"),
                           ab_row_vector(fixed, "left"));
    }
    return joint < 0 ? AB_QUAT_IDENTITY : ab_quat_inverse(tables->rig->joints[joint].model.r);
}

static gboolean read_step(const AbTables *tables, const xmlNode *row, Motion *motion,
                          GError **error) {
    int parent = tables->rig->joints[motion->joint].parent;
    if (motion->kind == AB_CHANNEL_ROTATION) {
        AbVec3 axis = ab_vec3_normalize(ab_row_vector(row, "about"));
        motion->turn = ab_vec3_scale(axis, (float)ab_xml_number(row, "radians", 0));
        motion->step = ab_quat_rotate(into_axes_of(tables, parent), motion->turn);
        return TRUE;
    }
    float metres = 0;
    if (!read_unit(tables, row, &metres, error)) {
        return FALSE;
    }
    float parent_scale = parent < 0 ? 1 : tables->rig->joints[parent].model.s.y;
    float length = parent_scale != 0 ? metres / parent_scale : 0;
    if (motion->kind == AB_CHANNEL_TRANSLATION) {
        AbVec3 along = ab_quat_rotate(into_axes_of(tables, parent), ab_row_vector(row, "along"));
        motion->step = ab_vec3_scale(along, length / FAP_STEPS_PER_UNIT);
    } else {
        /* GRETA's Unity scripts scale by a length in the file's own units. */
        AbVec3 by = ab_quat_rotate(into_axes_of(tables, motion->joint), ab_row_vector(row, "by"));
        motion->step = ab_vec3_scale((AbVec3){fabsf(by.x), fabsf(by.y), fabsf(by.z)},
                                     tables->options->exact ? length : metres);
    }
    return TRUE;
}

static gboolean add_motion(AbFaceBones *bones, const AbTables *tables, const xmlNode *row,
                           int joint, AbChannels *channels, GError **error) {
    AbChannelKind kind = ab_xml_is(row, "rotate")  ? AB_CHANNEL_ROTATION
                         : ab_xml_is(row, "scale") ? AB_CHANNEL_SCALE
                                                   : AB_CHANNEL_TRANSLATION;
    Motion motion = {.kind = kind,
                     .joint = joint,
                     .fap = (int)ab_xml_number(row, "fap", 0),
                     .other_fap = (int)ab_xml_number(row, "or", 0),
                     .first = !channels->has[kind][joint]};
    if (!read_step(tables, row, &motion, error)) {
        return FALSE;
    }
    if (ab_vec3_length(motion.step) > 0) {
        g_array_append_val(bones->motions, motion);
        channels->has[kind][joint] = 1;
    }
    return TRUE;
}

gboolean ab_face_bones_add(AbFaceBones *bones, const AbTables *tables, const xmlNode *group,
                           AbChannels *channels, GError **error) {
    AB_XML_FOR_EACH (bone, group) {
        int joint = ab_xml_is(bone, "bone") ? ab_tables_joint(tables, bone, "name") : -1;
        AB_XML_FOR_EACH (row, joint >= 0 ? bone : NULL) {
            if (!add_motion(bones, tables, row, joint, channels, error)) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

static float value_of(const AbFaceBones *bones, const Motion *motion, const AbFaps *faps) {
    int fap = motion->fap;
    int other = motion->other_fap;
    if (other && faps->mask[other] &&
        (!faps->mask[fap] || faps->values[other] > faps->values[fap])) {
        fap = other;
    }
    return bones->exact ? (float)faps->values[fap] : ab_fap_ranges_clamp(bones->ranges, faps, fap);
}

static void move(const AbFaceBones *bones, const Motion *motion, const AbFaps *faps,
                 const AbTransform *start, AbTransform *joint) {
    float value = value_of(bones, motion, faps);
    AbVec3 step = ab_vec3_scale(motion->step, value);
    if (motion->kind == AB_CHANNEL_TRANSLATION) {
        joint->t = ab_vec3_add(start->t, step);
    } else if (motion->kind == AB_CHANNEL_ROTATION) {
        float share = ab_eye_share(bones->rig, motion->joint, ab_vec3_scale(motion->turn, value));
        step = ab_vec3_scale(step, share);
        joint->r = value != 0 ? ab_quat_mul(ab_quat_exp(step), start->r) : start->r;
    } else {
        joint->s = ab_vec3_mul(start->s, ab_vec3_add(AB_VEC3_ONE, step));
    }
}

void ab_face_bones_apply(const AbFaceBones *bones, const AbFaps *faps, AbLocalPose *pose) {
    for (guint i = 0; i < bones->motions->len; i++) {
        const Motion *motion = &g_array_index(bones->motions, Motion, i);
        AbTransform *joint = &pose->joints[motion->joint];
        const AbTransform *start = motion->first ? &bones->rig->joints[motion->joint].rest : joint;
        move(bones, motion, faps, start, joint);
    }
}

void ab_face_bones_find_lips(AbFaceBones *bones, const AbSignals *signals, AbChannels *channels) {
    for (guint i = 0; i < bones->motions->len; i++) {
        Motion motion = g_array_index(bones->motions, Motion, i);
        if (motion.kind != AB_CHANNEL_SCALE && ab_signals_speech_sets(signals, motion.fap)) {
            motion.first = !channels->has[motion.kind][motion.joint];
            channels->has[motion.kind][motion.joint] = 1;
            g_array_append_val(bones->spoken, motion);
        }
    }
}

void ab_face_bones_speak(const AbFaceBones *bones, const AbFaps *faps, float speaking,
                         AbLocalPose *pose) {
    for (guint i = 0; i < bones->spoken->len; i++) {
        const Motion *motion = &g_array_index(bones->spoken, Motion, i);
        const AbTransform *rest = &bones->rig->joints[motion->joint].rest;
        AbTransform *joint = &pose->joints[motion->joint];
        float given_up = speaking * (1 - bones->ranges->kept[motion->fap]);
        if (motion->first && motion->kind == AB_CHANNEL_TRANSLATION) {
            joint->t = ab_vec3_lerp(joint->t, rest->t, given_up);
        } else if (motion->first) {
            joint->r = ab_quat_nlerp(joint->r, rest->r, given_up);
        }
        move(bones, motion, faps, joint, joint);
    }
}
