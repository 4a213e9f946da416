#include "control/hands/surface.h"

#include "control/hands/ease.h"

#define SITTING_FLEXION (80 * AB_DEGREE)
#define MOST_STEPS 48      /* along a triangle's edge */
#define MOST_POINTS 400000 /* past this, only corners are taken */

/* The role that each joint moves with. A leaf that hangs from a hand is a slot for a prop. */
static AbRole *find_owners(const AbRig *rig) {
    AbRole *owners = g_new(AbRole, rig->joint_count);
    g_autofree gboolean *has_child = g_new0(gboolean, rig->joint_count);
    for (int i = 0; i < rig->joint_count; i++) {
        const AbJoint *joint = &rig->joints[i];
        owners[i] = joint->role;
        if (joint->parent >= 0) {
            owners[i] = joint->role == AB_ROLE_NONE ? owners[joint->parent] : joint->role;
            has_child[joint->parent] = TRUE;
        }
    }
    for (int i = 0; i < rig->joint_count; i++) {
        gboolean in_hand = owners[i] == AB_ROLE_LEFT_HAND || owners[i] == AB_ROLE_RIGHT_HAND;
        if (in_hand && rig->joints[i].role == AB_ROLE_NONE && !has_child[i]) {
            owners[i] = AB_ROLE_NONE;
        }
    }
    return owners;
}

static void fill_triangle(GArray *points, AbVec3 a, AbVec3 b, AbVec3 c, float spacing) {
    AbVec3 to_b = ab_vec3_sub(b, a);
    AbVec3 to_c = ab_vec3_sub(c, a);
    float most = points->len < MOST_POINTS ? MOST_STEPS : 1;
    int rows = (int)ab_clamp(ceilf(ab_vec3_length(to_b) / spacing), 1, most);
    int columns = (int)ab_clamp(ceilf(ab_vec3_length(to_c) / spacing), 1, most);
    for (int row = 0; row < rows; row++) {
        float down = (float)row / rows;
        for (int column = 0; column * rows < (rows - row) * columns; column++) {
            AbVec3 point = ab_vec3_add(ab_vec3_add(a, ab_vec3_scale(to_b, down)),
                                       ab_vec3_scale(to_c, (float)column / columns));
            g_array_append_val(points, point);
        }
    }
    g_array_append_val(points, b);
    g_array_append_val(points, c);
}

GArray *ab_surface_sample(const AbSurface *surface, AbRole first, AbRole last, float spacing) {
    g_autofree AbRole *owners = find_owners(surface->rig);
    const AbSkinVertex *vertices = (const AbSkinVertex *)surface->skin->vertices->data;
    const guint32 *corners = (const guint32 *)surface->skin->corners->data;
    GArray *points = g_array_new(FALSE, FALSE, sizeof(AbVec3));
    for (guint at = 0; at < surface->skin->corners->len; at += 3) {
        gboolean wanted = FALSE;
        for (guint i = at; i < at + 3; i++) {
            AbRole owner = owners[vertices[corners[i]].joint];
            wanted |= owner >= first && owner <= last;
        }
        if (wanted) {
            fill_triangle(points, vertices[corners[at]].position,
                          vertices[corners[at + 1]].position, vertices[corners[at + 2]].position,
                          spacing * surface->size);
        }
    }
    return points;
}

AbSkin *ab_surface_sit(const AbSurface *surface, int hip, int knee) {
    const AbRig *rig = surface->rig;
    AbSkin *skin = g_new(AbSkin, 1);
    *skin = (AbSkin){g_array_copy(surface->skin->vertices), g_array_ref(surface->skin->corners)};
    AbQuat back = ab_quat_about(AB_VEC3_X, SITTING_FLEXION);
    for (guint v = 0; v < skin->vertices->len; v++) {
        AbSkinVertex *vertex = &g_array_index(skin->vertices, AbSkinVertex, v);
        AbVec3 rest = vertex->position;
        for (int i = 0; i < AB_VERTEX_BONES; i++) {
            gboolean in_leg = ab_rig_is_within(rig, vertex->joints[i], hip);
            if (!in_leg || ab_rig_is_within(rig, vertex->joints[i], knee)) {
                AbVec3 way = ab_vec3_sub(rest, rig->joints[in_leg ? knee : hip].model.t);
                vertex->position =
                    ab_vec3_along(vertex->position, ab_vec3_sub(ab_quat_rotate(back, way), way),
                                  vertex->weights[i]);
            }
        }
    }
    return skin;
}

void ab_surface_add_tube(GArray *points, AbSection from, AbSection to, AbVec3 side) {
    enum {
        RINGS = 32,
        SPOKES = 64
    };
    AbQuat axes = ab_quat_fit(AB_VEC3_Z, AB_VEC3_X, ab_vec3_sub(to.centre, from.centre), side);
    for (int spoke = 0; spoke < SPOKES; spoke++) {
        float x = cosf(2 * AB_PI * spoke / SPOKES);
        float y = sinf(2 * AB_PI * spoke / SPOKES);
        AbVec3 start = ab_quat_rotate(axes, (AbVec3){x * from.along_side, y * from.across, 0});
        AbVec3 end = ab_quat_rotate(axes, (AbVec3){x * to.along_side, y * to.across, 0});
        for (int ring = 0; ring <= RINGS; ring++) {
            AbVec3 point = ab_vec3_lerp(ab_vec3_add(from.centre, start),
                                        ab_vec3_add(to.centre, end), (float)ring / RINGS);
            g_array_append_val(points, point);
        }
    }
}
