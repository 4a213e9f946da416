/* The mannequin's meshes and blendshapes, read back from the generated file. */
#include "animblend/base/file.h"
#include "import/gltf.h"

enum {
    BODY,
    HAIR,
    EYES,
    FACE,
    MESH_COUNT
};

static AbGltfFile *file;

static JsonNode *primitive_of(int mesh) {
    JsonNode *object = ab_json_at(ab_json_get(file->root, "meshes"), mesh);
    return ab_json_at(ab_json_get(object, "primitives"), 0);
}

/* `count` becomes the number of elements. */
static float *read_elements(JsonNode *accessor, int width, gsize *count) {
    g_autoptr(GError) error = NULL;
    float *values = ab_gltf_read_accessor(file, accessor, width, count, &error);
    g_assert_no_error(error);
    *count /= width;
    return values;
}

static float *read_attribute(int mesh, const char *name, int width, gsize *count) {
    return read_elements(ab_json_get(primitive_of(mesh), "attributes", name), width, count);
}

static AbVec3 *read_moves(const char *shape, gsize *count) {
    g_autoptr(GPtrArray) names = ab_gltf_morph_names(file, FACE);
    guint index = 0;
    g_assert_true(g_ptr_array_find_with_equal_func(names, shape, g_str_equal, &index));
    JsonNode *target = ab_json_at(ab_json_get(primitive_of(FACE), "targets"), index);
    return (AbVec3 *)read_elements(ab_json_get(target, "POSITION"), 3, count);
}

static void test_height(void) {
    float low = INFINITY;
    float high = -INFINITY;
    for (int mesh = 0; mesh < MESH_COUNT; mesh++) {
        gsize count;
        g_autofree AbVec3 *positions = (AbVec3 *)read_attribute(mesh, "POSITION", 3, &count);
        for (gsize i = 0; i < count; i++) {
            low = fminf(low, positions[i].y);
            high = fmaxf(high, positions[i].y);
        }
    }
    g_assert_cmpfloat_with_epsilon(low, 0, 0.001F);
    g_assert_cmpfloat_with_epsilon(high, 1.72F, 0.01F);
}

static void test_weights_and_normals(void) {
    for (int mesh = 0; mesh < MESH_COUNT; mesh++) {
        gsize count;
        g_autofree AbVec3 *normals = (AbVec3 *)read_attribute(mesh, "NORMAL", 3, &count);
        g_autofree float *weights = read_attribute(mesh, "WEIGHTS_0", 4, &count);
        for (gsize i = 0; i < count; i++) {
            const float *own = &weights[4 * i];
            g_assert_cmpfloat_with_epsilon(own[0] + own[1] + own[2] + own[3], 1, 1e-5F);
            g_assert_cmpfloat_with_epsilon(ab_vec3_length(normals[i]), 1, 1e-4F);
        }
    }
}

/* The place and the move of the vertex that a shape moves furthest. */
static AbVec3 furthest_move(const char *shape, AbVec3 *place) {
    gsize count;
    g_autofree AbVec3 *positions = (AbVec3 *)read_attribute(FACE, "POSITION", 3, &count);
    g_autofree AbVec3 *moves = read_moves(shape, &count);
    gsize furthest = 0;
    for (gsize i = 1; i < count; i++) {
        furthest = ab_vec3_length(moves[i]) > ab_vec3_length(moves[furthest]) ? i : furthest;
    }
    *place = positions[furthest];
    return moves[furthest];
}

static void test_every_shape_moves_its_side(void) {
    g_autoptr(GPtrArray) names = ab_gltf_morph_names(file, FACE);
    g_assert_cmpuint(names->len, ==, 52);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        AbVec3 place;
        AbVec3 move = furthest_move(name, &place);
        g_assert_cmpfloat(ab_vec3_length(move), >, 0.001F);
        g_assert_cmpfloat(ab_vec3_length(move), <, 0.05F);
        gboolean slides = g_regex_match_simple("^(jaw|mouth)(Left|Right)$", name, 0, 0);
        float leftwards = slides ? move.x : place.x;
        if (g_str_has_suffix(name, "Left")) {
            g_assert_cmpfloat(leftwards, >, 0);
        } else if (g_str_has_suffix(name, "Right")) {
            g_assert_cmpfloat(leftwards, <, 0);
        }
    }
}

/* Each moves by about a centimetre or more, which shows in a picture of the whole body. */
static void test_shapes_read_from_afar(void) {
    static const struct {
        const char *shape;
        float upwards;
    } shapes[] = {{"jawOpen", -1},       {"mouthSmileLeft", 1},     {"mouthFrownLeft", -1},
                  {"browInnerUp", 1},    {"browDownRight", -1},     {"browOuterUpLeft", 1},
                  {"eyeBlinkRight", -1}, {"mouthLowerDownLeft", -1}};
    for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
        AbVec3 place;
        g_assert_cmpfloat(furthest_move(shapes[i].shape, &place).y * shapes[i].upwards, >, 0.009F);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = ab_resource_load("mannequin/mannequin.glb");
    g_autoptr(AbGltfFile) mannequin = ab_gltf_file_open(bytes, "mannequin.glb", &error);
    g_assert_no_error(error);
    g_assert_true(ab_gltf_check_accessors(mannequin, NULL));
    g_assert_cmpuint(g_bytes_get_size(bytes), <, 1536 << 10);
    file = mannequin;

    g_test_add_func("/mannequin/height", test_height);
    g_test_add_func("/mannequin/weights-and-normals", test_weights_and_normals);
    g_test_add_func("/mannequin/every-shape-moves-its-side", test_every_shape_moves_its_side);
    g_test_add_func("/mannequin/shapes-read-from-afar", test_shapes_read_from_afar);
    return g_test_run();
}
