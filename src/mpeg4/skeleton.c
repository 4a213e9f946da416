#include "mpeg4/skeleton.h"

#include "animblend/base/names.h"
#include "animblend/math/angle.h"

static int index_of(const AbSkeleton *skeleton, int count, const char *name) {
    int joint = count - 1;
    while (joint >= 0 && !g_str_equal(skeleton->names[joint], name)) {
        joint--;
    }
    return joint;
}

void ab_skeleton_read(AbSkeleton *skeleton, const AbTables *tables) {
    int count = 0;
    AB_TABLES_FOR_EACH(row, tables, "skeleton-joint") {
        g_assert(count < AB_SKELETON_JOINTS); /* users' tables cannot have these rows */
        AbVec3 baps = ab_row_xyz(row);
        int parent = index_of(skeleton, count, ab_xml_text(row, "parent", ""));
        skeleton->names[count] = ab_xml_text(row, "name", "");
        skeleton->joints[count++] =
            (AbSkeletonJoint){parent, {(int)baps.x, (int)baps.y, (int)baps.z}};
    }
    g_assert(count == AB_SKELETON_JOINTS);
}

gboolean ab_skeleton_find(const AbSkeleton *skeleton, const xmlNode *row, const char *attribute,
                          int *joint, GError **error) {
    const char *name = ab_xml_text(row, attribute, NULL);
    *joint = name ? index_of(skeleton, AB_SKELETON_JOINTS, name) : -1;
    if (name && *joint < 0) {
        ab_error_set_unknown(error, "MPEG-4 joint", name, skeleton->names, AB_SKELETON_JOINTS);
        ab_xml_locate_error(error, row);
        return FALSE;
    }
    return TRUE;
}

gboolean ab_skeleton_is_within(const AbSkeleton *skeleton, int joint, int top) {
    while (joint > top) {
        joint = skeleton->joints[joint].parent;
    }
    return joint == top;
}

typedef struct {
    float s, c;
} HalfAngle;

static inline HalfAngle half_angle(gint32 value) {
    float angle = (float)value * (AB_BAP_RADIANS / 2);
    AbPhase phase = value ? ab_phase_of(ab_angle_wrap(angle)) : (AbPhase){0, 1};
    return (HalfAngle){phase.sine, phase.cosine};
}

gboolean ab_skeleton_rotation(const AbSkeletonJoint *joint, const AbBaps *baps, AbQuat *rotation) {
    gint32 values[3];
    for (int axis = 0; axis < 3; axis++) {
        values[axis] = joint->baps[axis] ? baps->values[joint->baps[axis]] : 0;
    }
    if (!(values[0] | values[1] | values[2])) {
        return FALSE;
    }
    HalfAngle x = half_angle(values[0]);
    HalfAngle y = half_angle(values[1]);
    HalfAngle z = half_angle(values[2]);
    *rotation = (AbQuat){z.c * y.c * x.s - z.s * y.s * x.c, z.c * y.s * x.c + z.s * y.c * x.s,
                         z.s * y.c * x.c - z.c * y.s * x.s, z.c * y.c * x.c + z.s * y.s * x.s};
    return TRUE;
}
