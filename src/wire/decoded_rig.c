#include "wire/decoded_rig.h"

#include <string.h>

#include "animblend/math/transform.h"
#include "animblend/wire/frame.h"

typedef struct {
    AbVec3 *translations;
    AbQuat *rotations;
    AbVec3 *scales;
    float *shapes;
    AbClientPose view;
} Pose;

/* The joints of which frames carry one kind of channel. */
typedef struct {
    int count;
    guint16 *joints;
} Live;

struct AbDecodedRig {
    AbClientRig view;
    GPtrArray *memory; /* owns every array and string */
    Pose rest;
    Pose pose;
    Live rotations;
    Live translations;
    Live scales;
    float *lanes; /* one frame's rotation blocks */
};

/* Never NULL, even for no elements. */
static void *allocate(AbDecodedRig *rig, int count, gsize size) {
    void *array = g_malloc0_n(MAX(count, 1), size);
    g_ptr_array_add(rig->memory, array);
    return array;
}

static void *duplicate(AbDecodedRig *rig, const void *array, int count, gsize size) {
    return memcpy(allocate(rig, count, size), array, count * size);
}

static int read_part(AbWireReader *reader) {
    int part = ab_wire_get_u8(reader);
    return part <= AB_CLIENT_PART_FACE ? part : AB_CLIENT_PART_NONE;
}

static void read_joints(AbDecodedRig *rig, AbWireReader *reader) {
    int count = ab_wire_get_count(reader, AB_MAX_JOINTS, "has more than 2,048 joints");
    const char **names = allocate(rig, count, sizeof *names);
    const char **roles = allocate(rig, count, sizeof *roles);
    int *parents = allocate(rig, count, sizeof *parents);
    int *parts = allocate(rig, count, sizeof *parts);
    rig->rest.translations = allocate(rig, count, sizeof(AbVec3));
    rig->rest.rotations = allocate(rig, count, sizeof(AbQuat));
    rig->rest.scales = allocate(rig, count, sizeof(AbVec3));
    for (int i = 0; i < count && !reader->fault; i++) {
        names[i] = ab_wire_get_string(reader, rig->memory);
        const char *role = ab_wire_get_string(reader, rig->memory);
        roles[i] = *role ? role : NULL;
        parents[i] = (gint32)ab_wire_get_u32(reader);
        ab_wire_require(reader, parents[i] >= -1 && parents[i] < i,
                        "has a joint whose parent is not an earlier one");
        ab_wire_take(reader, sizeof(gint32)); /* the node in the avatar's file */
        parts[i] = read_part(reader);
        ab_wire_get_floats(reader, &rig->rest.translations[i], sizeof(AbVec3));
        ab_wire_get_floats(reader, &rig->rest.rotations[i], sizeof(AbQuat));
        ab_wire_get_floats(reader, &rig->rest.scales[i], sizeof(AbVec3));
    }
    rig->view.joint_count = count;
    rig->view.joint_names = names;
    rig->view.joint_roles = roles;
    rig->view.joint_parents = parents;
    rig->view.joint_parts = parts;
}

static void read_shapes(AbDecodedRig *rig, AbWireReader *reader) {
    int count = ab_wire_get_count(reader, AB_MAX_SHAPES, "has more than 2,048 blendshapes");
    const char **names = allocate(rig, count, sizeof *names);
    int *parts = allocate(rig, count, sizeof *parts);
    rig->rest.shapes = allocate(rig, count, sizeof(float));
    for (int i = 0; i < count && !reader->fault; i++) {
        names[i] = ab_wire_get_string(reader, rig->memory);
        parts[i] = read_part(reader);
        ab_wire_get_floats(reader, &rig->rest.shapes[i], sizeof(float));
    }
    rig->view.shape_count = count;
    rig->view.shape_names = names;
    rig->view.shape_parts = parts;
}

static Live read_live(AbDecodedRig *rig, AbWireReader *reader) {
    int joint_count = rig->view.joint_count;
    Live live = {.count = ab_wire_get_count(reader, joint_count, "has more channels than joints")};
    live.joints = allocate(rig, live.count, sizeof *live.joints);
    for (int i = 0; i < live.count; i++) {
        live.joints[i] = ab_wire_get_u16(reader);
        ab_wire_require(reader, live.joints[i] < joint_count, "has a channel without a joint");
    }
    return live;
}

static const AbClientPose *publish(Pose *pose) {
    pose->view = (AbClientPose){(const float *)pose->translations, (const float *)pose->rotations,
                                (const float *)pose->scales, pose->shapes};
    return &pose->view;
}

AbDecodedRig *ab_decoded_rig_read(AbWireReader *reader) {
    AbDecodedRig *rig = g_rc_box_new0(AbDecodedRig);
    rig->memory = g_ptr_array_new_with_free_func(g_free);
    ab_wire_take(reader, sizeof(AbTransform)); /* from the file to model space */
    read_joints(rig, reader);
    read_shapes(rig, reader);
    rig->rotations = read_live(rig, reader);
    rig->translations = read_live(rig, reader);
    rig->scales = read_live(rig, reader);
    rig->view.rest = publish(&rig->rest);

    int joint_count = rig->view.joint_count;
    rig->pose.translations = duplicate(rig, rig->rest.translations, joint_count, sizeof(AbVec3));
    rig->pose.rotations = duplicate(rig, rig->rest.rotations, joint_count, sizeof(AbQuat));
    rig->pose.scales = duplicate(rig, rig->rest.scales, joint_count, sizeof(AbVec3));
    rig->pose.shapes = allocate(rig, rig->view.shape_count, sizeof(float));
    rig->lanes =
        allocate(rig, ab_lanes_blocks(rig->rotations.count) * AB_QUAT_BLOCK, sizeof(float));
    return rig;
}

AbDecodedRig *ab_decoded_rig_ref(AbDecodedRig *rig) {
    return g_rc_box_acquire(rig);
}

static void clear(gpointer data) {
    g_ptr_array_unref(((AbDecodedRig *)data)->memory);
}

void ab_decoded_rig_unref(AbDecodedRig *rig) {
    g_rc_box_release_full(rig, clear);
}

const AbClientRig *ab_decoded_rig_view(const AbDecodedRig *rig) {
    return &rig->view;
}

static void read_quantised(AbWireReader *reader, float *values, int count, float scale) {
    const guint8 *bytes = ab_wire_take(reader, count * sizeof(gint16));
    for (int i = 0; bytes && i < count; i++) {
        gint16 packed;
        memcpy(&packed, bytes + i * sizeof packed, sizeof packed);
        values[i] = packed / scale;
    }
}

static void read_vectors(AbWireReader *reader, const Live *live, AbVec3 *vectors) {
    for (int i = 0; i < live->count; i++) {
        ab_wire_get_floats(reader, &vectors[live->joints[i]], sizeof(AbVec3));
    }
}

const AbClientPose *ab_decoded_rig_read_pose(AbDecodedRig *rig, AbWireReader *reader,
                                             gboolean quantised) {
    int lane_values = ab_lanes_blocks(rig->rotations.count) * AB_QUAT_BLOCK;
    if (quantised) {
        read_quantised(reader, rig->lanes, lane_values, AB_WIRE_UNIT_SCALE);
        read_quantised(reader, rig->pose.shapes, rig->view.shape_count, AB_WIRE_SHAPE_SCALE);
    } else {
        ab_wire_get(reader, rig->lanes, lane_values * sizeof(float));
        ab_wire_get_floats(reader, rig->pose.shapes, rig->view.shape_count * sizeof(float));
    }
    for (int lane = 0; lane < rig->rotations.count; lane++) {
        AbQuat rotation = ab_lanes_get_quat(rig->lanes, lane);
        ab_wire_require(reader, isfinite(ab_quat_dot(rotation, rotation)), AB_WIRE_NOT_FINITE);
        rig->pose.rotations[rig->rotations.joints[lane]] =
            quantised ? ab_quat_normalize(rotation) : rotation;
    }
    read_vectors(reader, &rig->translations, rig->pose.translations);
    read_vectors(reader, &rig->scales, rig->pose.scales);
    return publish(&rig->pose);
}
