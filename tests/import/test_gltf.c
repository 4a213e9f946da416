#include "animblend/base/limits.h"
#include "animblend/import/model.h"
#include "support/data.h"
#include "support/humanoid.h"
#include "support/models.h"

/* The buffer of SAMPLE. */
typedef struct {
    float times[2];
    float strided[2][4]; /* translations, with a float to skip */
    gint16 rotations[2][4];
    guint8 weights[2][2];
    float spline[2][3][3];
    guint16 sparse_index[2];
    float sparse_value[3];
} Buffer;

static const Buffer BUFFER = {
    {0, 2},
    {{0, 0, 0, 99}, {2, 4, 6, 99}},
    {{0, 0, 0, 32767}, {0, -32768, 0, 0}},
    {{0, 255}, {255, 51}},
    {{{0, 0, 0}, {1, 1, 1}, {4, 0, 0}}, {{0, 0, 0}, {3, 1, 1}, {0, 0, 0}}},
    {1, 0},
    {7, 8, 9},
};

static const char SAMPLE[] =
    "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [3]}],\n"
    " 'nodes': [{'name': 'arm', 'translation': [1, 0, 0], 'children': [2, 4]},\n"
    "           {'name': 'arm', 'matrix': [0,0,-2,0, 0,2,0,0, 2,0,0,0, 1,2,3,1]},\n"
    "           {'name': 'face', 'mesh': 0}, {'children': [0, 1]}, {'mesh': 1, 'weights': [0, "
    "0.5]}],\n"
    " 'meshes': [{'primitives': [{'attributes': {}, 'targets': [{}, {}]}], 'weights': [0.25, 0],\n"
    "             'extras': {'targetNames': ['smile', 'blink']}},\n"
    "            {'name': 'teeth', 'primitives': [{'targets': [{}, {}], 'extras': {'targetNames': "
    "['smile']}}]}],\n"
    " 'buffers': [{'byteLength': 148, 'uri': 'URI'}],\n"
    " 'bufferViews': [{'buffer': 0, 'byteLength': 148},\n"
    "                 {'buffer': 0, 'byteOffset': 8, 'byteLength': 32, 'byteStride': 16}],\n"
    " 'accessors': [\n"
    "  {'bufferView': 0, 'componentType': 5126, 'type': 'SCALAR', 'count': 2},\n"
    "  {'bufferView': 1, 'componentType': 5126, 'type': 'VEC3', 'count': 2},\n"
    "  {'bufferView': 0, 'byteOffset': 40, 'componentType': 5122, 'normalized': true, 'type': "
    "'VEC4', 'count': 2},\n"
    "  {'bufferView': 0, 'byteOffset': 56, 'componentType': 5121, 'normalized': true, 'type': "
    "'SCALAR', 'count': 4},\n"
    "  {'bufferView': 0, 'byteOffset': 60, 'componentType': 5126, 'type': 'VEC3', 'count': 6},\n"
    "  {'componentType': 5126, 'type': 'VEC3', 'count': 2, 'sparse': {'count': 1,\n"
    "   'indices': {'bufferView': 0, 'byteOffset': 132, 'componentType': 5123},\n"
    "   'values': {'bufferView': 0, 'byteOffset': 136}}}],\n"
    " 'animations': [{'name': 'move', 'samplers': [{'input': 0, 'output': 1}, {'input': 0, "
    "'output': 2},\n"
    "   {'input': 0, 'output': 3}, {'input': 0, 'output': 4, 'interpolation': 'CUBICSPLINE'},\n"
    "   {'input': 0, 'output': 5, 'interpolation': 'STEP'}],\n"
    "  'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}},\n"
    "   {'sampler': 1, 'target': {'node': 0, 'path': 'rotation'}},\n"
    "   {'sampler': 2, 'target': {'node': 2, 'path': 'weights'}},\n"
    "   {'sampler': 3, 'target': {'node': 0, 'path': 'scale'}},\n"
    "   {'sampler': 4, 'target': {'node': 1, 'path': 'translation'}},\n"
    "   {'sampler': 0, 'target': {'path': 'pointer'}}]},\n"
    "  {'name': 'move', 'samplers': [{'input': 0, 'output': 1}],\n"
    "   'channels': [{'sampler': 0, 'target': {'node': 3, 'path': 'translation'}}]}]}";

static char *with_buffer(const Buffer *buffer) {
    g_autofree char *base64 = g_base64_encode((const guchar *)buffer, sizeof *buffer);
    g_autofree char *uri = g_strconcat("data:application/octet-stream;base64,", base64, NULL);
    return test_replaced(SAMPLE, "URI", uri);
}

static void assert_sample_rig(const AbRig *rig) {
    g_assert_cmpint(rig->joint_count, ==, 3);
    g_assert_cmpstr(rig->joints[0].name, ==, "node3");
    g_assert_cmpstr(rig->joints[1].name, ==, "arm");
    g_assert_cmpstr(rig->joints[2].name, ==, "arm.2");
    assert_vec3_near(rig->joints[2].rest.t, ((AbVec3){1, 2, 3}), 0);
    assert_quat_near(rig->joints[2].rest.r, ab_quat_about(AB_VEC3_Y, AB_PI / 2), 1e-3);
    assert_vec3_near(rig->joints[2].rest.s, ((AbVec3){2, 2, 2}), 1e-6);
    g_assert_cmpint(rig->shape_count, ==, 3);
    g_assert_cmpstr(rig->shapes[0].name, ==, "smile");
    g_assert_cmpfloat(rig->shapes[0].rest, ==, 0.25);
    g_assert_cmpstr(rig->shapes[2].name, ==, "teeth.1");
    g_assert_cmpfloat(rig->shapes[2].rest, ==, 0.5);
}

/* Takes the model. */
static void assert_sample(AbModel *loaded) {
    g_autoptr(AbModel) model = loaded;
    g_assert_nonnull(model);
    assert_sample_rig(model->rig);
    g_assert_cmpfloat(test_clip(model, "move.2")->duration, ==, 2);
    g_autoptr(AbLocalPose) pose = test_pose_at(model->rig, test_clip(model, "move"), 1);
    assert_vec3_near(pose->joints[1].t, ((AbVec3){1, 2, 3}), 1e-6);
    assert_quat_near(pose->joints[1].r, ab_quat_about(AB_VEC3_Y, -AB_PI / 2), 1e-3);
    assert_vec3_near(pose->joints[1].s, ((AbVec3){3, 1, 1}), 1e-6);
    assert_vec3_near(pose->joints[2].t, AB_VEC3_ZERO, 0);
    g_assert_cmpfloat_with_epsilon(pose->shapes[0], 0.5, 1e-6);
    g_assert_cmpfloat_with_epsilon(pose->shapes[1], 0.6, 1e-6);
    ab_raw_clip_sample(test_clip(model, "move"), 2, pose);
    assert_vec3_near(pose->joints[2].t, ((AbVec3){7, 8, 9}), 0);
}

static void test_data_uri(void) {
    g_autofree char *text = with_buffer(&BUFFER);
    assert_sample(test_load_text("sample.gltf", text, NULL));
}

static void test_as_people_save_it(void) {
    g_free(test_write_file("é t/data/my büffer.bin", &BUFFER, sizeof BUFFER));
    g_autofree char *text = test_replaced(SAMPLE, "URI", "./data/my%20b%C3%BCffer.bin");
    g_autofree char *windows = test_replaced(text, "\n", "\r\n\t");
    g_autofree char *marked = g_strconcat("\xEF\xBB\xBF", windows, "\r\n\r\n", NULL);
    assert_sample(test_load_text("é t/SAMPLE.GLTF", marked, NULL));
}

static GByteArray *make_glb(void) {
    g_autofree char *text = test_replaced(SAMPLE, ", 'uri': 'URI'", "");
    g_autofree char *json = test_quoted(text);
    guint32 length = strlen(json);
    guint32 head[] = {0x46546C67, 2, 28 + length + sizeof BUFFER, length, 0x4E4F534A};
    guint32 chunk[] = {sizeof BUFFER, 0x004E4942};
    GByteArray *glb = g_byte_array_new();
    g_byte_array_append(glb, (const guint8 *)head, sizeof head);
    g_byte_array_append(glb, (const guint8 *)json, length);
    g_byte_array_append(glb, (const guint8 *)chunk, sizeof chunk);
    return g_byte_array_append(glb, (const guint8 *)&BUFFER, sizeof BUFFER);
}

static void test_glb_whole_and_cut(void) {
    g_autoptr(GByteArray) glb = make_glb();
    g_autofree char *whole = test_write_file("whole.glb", glb->data, glb->len);
    assert_sample(ab_model_load(whole, NULL, NULL));
    for (guint size = 4; size < glb->len; size += size < 32 ? 1 : 97) {
        g_autofree char *path = test_write_file("cut.glb", glb->data, size);
        g_autoptr(GError) error = NULL;
        g_assert_null(ab_model_load(path, NULL, &error));
        assert_error_says(error, "cut.glb: truncated");
    }
}

static void test_inconsistent(void) {
    static const char *const EDITS[][3] = {
        {"'2.0'", "'1.0'", "export glTF 2.0"},
        {"'children': [2, 4]", "'children': [2, 4, 3]", "cycle"},
        {"'children': [2, 4]", "'children': [2, 4, 1]", "node 1 has two parents"},
        {"'children': [2, 4]", "'children': [5]", "index 5 is out of range"},
        {"'children': [2, 4]", "'children': [-1]", "index -1 is out of range"},
        {"'scene': 0", "'scene': 0, 'skins': [{'joints': [9]}]", "skin 0"},
        {"'scene': 0", "'scene': 0, 'skins': [{'joints': [0], 'skeleton': 9}]",
         "skeleton of skin 0"},
        {"'mesh': 0", "'mesh': 2", "\"meshes\" has 2"},
        {"'attributes': {}", "'attributes': {'POSITION': 6}", "\"accessors\" has 6"},
        {"[{}, {}]", "[{}, {'POSITION': 7}]", "index 7 is out of range"},
        {"'children': [2, 4]", "'children': 2", "node 0: expected an object"},
        {"{'name': 'face', 'mesh': 0}", "5", "node 2: expected an object"},
        {"'byteOffset': 136}", "'byteOffset': 140}", "accessor 5"},
        {"[1, 0, 0]", "[1, 0]", "node 0: expected 3 numbers"},
        {"[1, 0, 0]", "[1e999, 0, 0]", "out of range"},
        {"[1, 0, 0]", "[NaN, 0, 0]", "bad JSON at line 2"},
        {"[{'byteLength': 148", "[{'byteLength': 149", "buffer 0: truncated"},
        {"'byteOffset': 8,", "'byteOffset': 120,", "buffer view 1"},
        {"'count': 6", "'count': 4000000000", "accessor 4"},
        {"'count': 6", "'count': 5", "2 keys need 18 numbers"},
        {"'count': 2, 'sparse'", "'count': 4000000000, 'sparse'", "limit of 512 MiB"},
        {"'count': 2, 'sparse'", "'count': 1, 'sparse'", "sparse index 1"},
        {"'byteStride': 16", "'byteStride': 4", "byteStride"},
        {"'STEP'", "'SMOOTH'", "not \"SMOOTH\""},
        {"'sampler': 4", "'sampler': 5", "channel 4: its sampler index"},
        {"'node': 2", "'node': 0", "no morph targets"},
        {"}}]}]}", "}}]}]} {'a': {}}", "out of place"},
        {"}}]}]}", "", "truncated"},
    };
    g_autofree char *text = with_buffer(&BUFFER);
    for (guint i = 0; i < G_N_ELEMENTS(EDITS); i++) {
        g_autofree char *edited = test_replaced(text, EDITS[i][0], EDITS[i][1]);
        test_assert_refused("bad.gltf", edited, EDITS[i][2]);
    }
}

static void test_minus_one_for_nothing(void) {
    g_autofree char *text = with_buffer(&BUFFER);
    g_autofree char *edited =
        test_replaced(text, "'attributes': {}, 'targets': [{}",
                      "'indices': -1, 'attributes': {'COLOR_0': -1}, 'targets': [{'TANGENT': -1}");
    assert_sample(test_load_text("old.gltf", edited, NULL));
}

static void assert_time_refused(float second_time, const char *cause) {
    Buffer buffer = BUFFER;
    buffer.times[1] = second_time;
    g_autofree char *text = with_buffer(&buffer);
    test_assert_refused("keys.gltf", text, cause);
}

static void test_bad_keys(void) {
    assert_time_refused(NAN, "clip \"move\", on \"arm\": a key is NaN");
    assert_time_refused(-1, "goes backwards");
    assert_time_refused(3601, "limit of 3600 seconds");
    Buffer buffer = BUFFER;
    buffer.rotations[1][1] = 0;
    g_autofree char *text = with_buffer(&buffer);
    test_assert_refused("keys.gltf", text, "a rotation key is all zeros");
}

static void test_buffer_stays_in_folder(void) {
    g_autofree char *outside = test_write_file("outside.bin", &BUFFER, sizeof BUFFER);
    g_autofree char *inside = test_write_file("model/inside.bin", "", 0);
    g_autofree char *link = g_strconcat(inside, ".link", NULL);
    gboolean has_link = test_make_link(outside, link);
    g_strdelimit(outside, "\\", '/'); /* as it stands in JSON */
    g_autofree char *url = g_filename_to_uri(outside, NULL, NULL);
    const char *uris[] = {"../outside.bin", "%2E%2E/outside.bin", "..\\\\outside.bin", outside, url,
                          "inside.bin.link"};
    for (guint i = 0; i < G_N_ELEMENTS(uris) - !has_link; i++) {
        g_autofree char *text = test_replaced(SAMPLE, "URI", uris[i]);
        test_assert_refused("model/a.gltf", text, "leaves the file's folder");
    }
    g_autofree char *text = test_replaced(SAMPLE, "URI", "absent.bin");
    test_assert_refused("model/a.gltf", text, "absent.bin: No such file");
}

static void test_compression(void) {
    g_autofree char *plain = with_buffer(&BUFFER);
    g_autofree char *mesh = test_replaced(
        plain, "'}],\n 'bufferViews'",
        "'}, {'byteLength': 64, 'extensions': {'EXT_meshopt_compression': {'fallback': true}}}],\n"
        " 'extensionsRequired': ['EXT_meshopt_compression', 'KHR_draco_mesh_compression'], "
        "'bufferViews'");
    assert_sample(test_load_text("mesh.gltf", mesh, NULL));
    g_autofree char *keys =
        test_replaced(mesh, "{'buffer': 0, 'byteOffset': 8", "{'buffer': 1, 'byteOffset': 8");
    test_assert_refused("keys.gltf", keys, "export it without compression");
}

static void test_limits(void) {
    g_autoptr(GString) nodes = g_string_new("{'asset': {'version': '2.0'}, 'nodes': [");
    for (int i = 0; i < AB_MAX_JOINTS; i++) {
        g_string_append_printf(nodes, "{'children': [%d]},", i + 1);
    }
    g_string_append(nodes, "{}]}");
    test_assert_refused("long.gltf", nodes->str, "limit of 2048 joints");
    g_autofree char *brackets = g_strnfill(100000, '[');
    g_autofree char *deep = g_strconcat("{'a': ", brackets, NULL);
    test_assert_refused("deep.gltf", deep, "limit of 128 levels");
}

static void test_other_files(void) {
    test_assert_refused("empty.glb", "", "it is empty");
    test_assert_refused("notes.txt", "hello", "expected glTF, GLB, VRM, VRMA, BVH or FBX");
    test_assert_refused("package.json", "{'name': 1}", "not glTF");
    test_assert_refused("idle.ANIM", "binary", "--clips");
    test_assert_refused("idle.asset", "%YAML 1.1", "--clips");
    test_assert_refused("big.glb", "version https://git-lfs", "git lfs pull");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gltf/data-uri", test_data_uri);
    g_test_add_func("/gltf/as-people-save-it", test_as_people_save_it);
    g_test_add_func("/gltf/glb-whole-and-cut", test_glb_whole_and_cut);
    g_test_add_func("/gltf/inconsistent", test_inconsistent);
    g_test_add_func("/gltf/minus-one-for-nothing", test_minus_one_for_nothing);
    g_test_add_func("/gltf/bad-keys", test_bad_keys);
    g_test_add_func("/gltf/buffer-stays-in-folder", test_buffer_stays_in_folder);
    g_test_add_func("/gltf/compression", test_compression);
    g_test_add_func("/gltf/limits", test_limits);
    g_test_add_func("/gltf/other-files", test_other_files);
    return g_test_run();
}
