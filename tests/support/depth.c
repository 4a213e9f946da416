#include "support/depth.h"

#include "animblend/import/skin.h"
#include "support/arms.h"

#define HAND_VERTICES 200
#define FAR 0.05F

enum {
    LEFT_THIGH,
    RIGHT_THIGH,
    TRUNK,
    PARTS
};

struct TestSkin {
    AbSkin *rest;
    GArray *corners[PARTS]; /* of their triangles */
    GArray *hands;          /* some of their vertices */
    gboolean *used;
    AbVec3 *places;
};

static AbRole owner_of(const AbRig *rig, const AbSkin *skin, guint32 vertex) {
    int joint = g_array_index(skin->vertices, AbSkinVertex, vertex).joint;
    while (joint >= 0 && rig->joints[joint].role == AB_ROLE_NONE) {
        joint = rig->joints[joint].parent;
    }
    return joint < 0 ? AB_ROLE_NONE : rig->joints[joint].role;
}

static gboolean is_in_part(AbRole role, int part) {
    return part == TRUNK ? role >= AB_ROLE_HIPS && role <= AB_ROLE_UPPER_CHEST
                         : role == ab_role_on_side(AB_ROLE_LEFT_UPPER_LEG, part);
}

static GArray *find_part(TestSkin *skin, const AbRig *rig, int part) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint at = 0; at < skin->rest->corners->len; at += 3) {
        const guint32 *corners = &g_array_index(skin->rest->corners, guint32, at);
        gboolean wanted = FALSE;
        for (int i = 0; i < 3; i++) {
            wanted |= is_in_part(owner_of(rig, skin->rest, corners[i]), part);
        }
        for (int i = 0; i < 3 && wanted; i++) {
            g_array_append_val(found, corners[i]);
            skin->used[corners[i]] = TRUE;
        }
    }
    return found;
}

static GArray *find_hands(TestSkin *skin, const AbRig *rig) {
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 vertex = 0; vertex < skin->rest->vertices->len; vertex++) {
        AbRole role = owner_of(rig, skin->rest, vertex);
        if (role >= AB_ROLE_LEFT_UPPER_LEG &&
            ab_role_on_side(role, AB_SIDE_LEFT) >= AB_ROLE_LEFT_HAND) {
            g_array_append_val(all, vertex);
        }
    }
    GArray *some = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint i = 0; i < HAND_VERTICES; i++) {
        guint32 vertex = g_array_index(all, guint32, i * all->len / HAND_VERTICES);
        g_array_append_val(some, vertex);
        skin->used[vertex] = TRUE;
    }
    return some;
}

TestSkin *test_skin_new(const AbCharacterView *character) {
    const AbRig *rig = character->layout->rig;
    g_autoptr(AbSkin) rest = ab_skin_load(character->info->avatar_path, rig);
    if (rest->corners->len == 0) {
        return NULL;
    }
    TestSkin *skin = g_new0(TestSkin, 1);
    skin->used = g_new0(gboolean, rest->vertices->len);
    skin->places = g_new0(AbVec3, rest->vertices->len);
    skin->rest = g_steal_pointer(&rest);
    for (int part = 0; part < PARTS; part++) {
        skin->corners[part] = find_part(skin, rig, part);
    }
    skin->hands = find_hands(skin, rig);
    return skin;
}

void test_skin_free(TestSkin *skin) {
    for (int part = 0; part < PARTS; part++) {
        g_array_unref(skin->corners[part]);
    }
    g_array_unref(skin->hands);
    ab_skin_free(skin->rest);
    g_free(skin->used);
    g_free(skin->places);
    g_free(skin);
}

static void pose_skin(TestSkin *skin, const AbCharacterView *character) {
    const AbRig *rig = character->layout->rig;
    const AbTransform root = {character->position, character->rotation, AB_VEC3_ONE};
    g_autofree AbTransform *world = g_new(AbTransform, rig->joint_count);
    g_autofree AbQuat *turns = g_new(AbQuat, rig->joint_count);
    for (int i = 0; i < rig->joint_count; i++) {
        int parent = rig->joints[i].parent;
        world[i] = ab_transform_mul(parent < 0 ? root : world[parent],
                                    ab_pose_joint(character->layout, character->pose, i));
        turns[i] = ab_quat_mul(world[i].r, ab_quat_inverse(rig->joints[i].model.r));
    }
    for (guint v = 0; v < skin->rest->vertices->len; v++) {
        const AbSkinVertex *vertex = &g_array_index(skin->rest->vertices, AbSkinVertex, v);
        skin->places[v] = AB_VEC3_ZERO;
        for (int i = 0; skin->used[v] && i < AB_VERTEX_BONES; i++) {
            int joint = vertex->joints[i];
            if (vertex->weights[i] > 0) {
                AbVec3 way = ab_vec3_sub(vertex->position, rig->joints[joint].model.t);
                AbVec3 place = ab_vec3_add(world[joint].t, ab_quat_rotate(turns[joint], way));
                skin->places[v] =
                    ab_vec3_add(skin->places[v], ab_vec3_scale(place, vertex->weights[i]));
            }
        }
    }
}

/* How far along the ray the triangle is; -INFINITY if it is not on it. */
static float meet(AbVec3 origin, AbVec3 ray, const AbVec3 *places, const guint32 *corners) {
    AbVec3 first = ab_vec3_sub(places[corners[1]], places[corners[0]]);
    AbVec3 second = ab_vec3_sub(places[corners[2]], places[corners[0]]);
    AbVec3 offset = ab_vec3_sub(origin, places[corners[0]]);
    AbVec3 h = ab_vec3_cross(ray, second);
    AbVec3 q = ab_vec3_cross(offset, first);
    float scale = 1 / ab_vec3_dot(first, h);
    float a = ab_vec3_dot(offset, h) * scale;
    float b = ab_vec3_dot(ray, q) * scale;
    return a >= 0 && b >= 0 && a + b <= 1 ? ab_vec3_dot(second, q) * scale : -INFINITY;
}

/* A ray through a vertex of a hand. */
typedef struct {
    float level; /* along the bone */
    float radius;
    AbVec3 origin, way;
} Ray;

static int compare_levels(gconstpointer a, gconstpointer b) {
    float difference = ((const Ray *)a)->level - ((const Ray *)b)->level;
    return (difference > 0) - (difference < 0);
}

static GArray *cast_rays(const TestSkin *skin, AbVec3 start, AbVec3 axis, float length) {
    GArray *rays = g_array_new(FALSE, FALSE, sizeof(Ray));
    for (guint i = 0; i < skin->hands->len; i++) {
        AbVec3 place = skin->places[g_array_index(skin->hands, guint32, i)];
        Ray ray = {.level = ab_vec3_dot(ab_vec3_sub(place, start), axis)};
        ray.origin = ab_vec3_add(start, ab_vec3_scale(axis, ray.level));
        ray.radius = ab_vec3_distance(place, ray.origin);
        ray.way = ab_vec3_normalize(ab_vec3_sub(place, ray.origin));
        g_array_append_vals(rays, &ray, ray.level > 0 && ray.level < length && ray.radius < 0.3F);
    }
    g_array_sort(rays, compare_levels);
    return rays;
}

static guint first_from(const GArray *rays, float level) {
    guint first = 0;
    for (guint count = rays->len; count > 0; count /= 2) {
        if (g_array_index(rays, Ray, first + count / 2).level < level) {
            first += count / 2 + 1;
            count--;
        }
    }
    return first;
}

static float depth_in_part(const TestSkin *skin, int part, AbVec3 start, AbVec3 end) {
    AbVec3 axis = ab_vec3_normalize(ab_vec3_sub(end, start));
    g_autoptr(GArray) rays = cast_rays(skin, start, axis, ab_vec3_distance(start, end));
    float depth = -FAR;
    for (guint at = 0; rays->len > 0 && at < skin->corners[part]->len; at += 3) {
        const guint32 *corners = &g_array_index(skin->corners[part], guint32, at);
        float low = INFINITY;
        float high = -INFINITY;
        for (int i = 0; i < 3; i++) {
            float level = ab_vec3_dot(ab_vec3_sub(skin->places[corners[i]], start), axis);
            low = MIN(low, level);
            high = MAX(high, level);
        }
        for (guint i = first_from(rays, low);
             i < rays->len && g_array_index(rays, Ray, i).level <= high; i++) {
            const Ray *ray = &g_array_index(rays, Ray, i);
            float beyond = meet(ray->origin, ray->way, skin->places, corners) - ray->radius;
            depth = MAX(depth, beyond);
        }
    }
    return 100 * depth;
}

float test_depth_in_body(TestSkin *skin, const AbCharacterView *character) {
    pose_skin(skin, character);
    AbVec3 pelvis = AB_VEC3_ZERO;
    float depths[PARTS];
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        AbVec3 hip = test_joint(character, AB_ROLE_LEFT_UPPER_LEG, side);
        pelvis = ab_vec3_add(pelvis, ab_vec3_scale(hip, 0.5F));
        depths[side] =
            depth_in_part(skin, side, hip, test_joint(character, AB_ROLE_LEFT_LOWER_LEG, side));
    }
    depths[TRUNK] =
        depth_in_part(skin, TRUNK, pelvis, test_joint(character, AB_ROLE_NECK, AB_SIDE_LEFT));
    return MAX(depths[TRUNK], MAX(depths[LEFT_THIGH], depths[RIGHT_THIGH]));
}

float test_depth_in_box(TestSkin *skin, const AbCharacterView *character, const AbObject *box) {
    pose_skin(skin, character);
    float depth = -INFINITY;
    for (guint i = 0; i < skin->hands->len; i++) {
        AbVec3 place = skin->places[g_array_index(skin->hands, guint32, i)];
        AbVec3 out;
        AbVec3 nearest = ab_object_nearest(box, place, &out);
        depth = MAX(depth, ab_vec3_dot(ab_vec3_sub(nearest, place), out));
    }
    return 100 * depth;
}
