/* Reads the datagrams with liblo, and rebuilds the pose as a receiver would. */
#include <gio/gio.h>
#include <string.h>

#include "animblend/net/osc.h"
#include "animblend/stream/vmc.h"
#include "stream/vmc_body.h"
#include "support/data.h"
#include "support/humanoid.h"

#define SECOND G_USEC_PER_SEC

typedef struct {
    const char *avatar_path;
    AbRig *rig;
    AbLayout *layout;
    AbLocalPose *local;
    float *pose;
    AbCharacterView view;
    GSocket *socket;
    int port;
    AbVmcSender *sender;

    GHashTable *received; /* floats by the message's name, or by its address if it has none */
} Fixture;

static AbQuat random_rotation(void) {
    return ab_quat_exp((AbVec3){g_test_rand_double_range(-2, 2), g_test_rand_double_range(-2, 2),
                                g_test_rand_double_range(-2, 2)});
}

/* In centimetres under a scaled node, with random bone axes and the arms 50 degrees down. Joint
 * role + 1 has each role, but for the upper chest, which is left without one. */
static AbRig *awkward_rig_new(void) {
    g_autoptr(AbRig) plain = test_humanoid_new(NULL);
    g_autoptr(AbLocalPose) bent = ab_local_pose_new(plain);
    bent->joints[AB_ROLE_LEFT_UPPER_ARM].r = ab_quat_about(AB_VEC3_Z, -50 * AB_DEGREE);
    bent->joints[AB_ROLE_RIGHT_UPPER_ARM].r = ab_quat_about(AB_VEC3_Z, 50 * AB_DEGREE);

    AbRig *rig = ab_rig_new();
    AbTransform model[AB_ROLE_COUNT + 1] = {{{0, 0, 0}, random_rotation(), {0.01F, 0.01F, 0.01F}}};
    ab_rig_add_joint(rig, "Armature", -1, model[0]);
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        int parent = plain->joints[role].parent + 1;
        model[role + 1] =
            (AbTransform){ab_local_pose_model(bent, plain, role).t, random_rotation(), model[0].s};
        ab_rig_add_joint(rig, ab_role_name(role), parent,
                         ab_transform_relative(model[parent], model[role + 1]));
        rig->joints[role + 1].role = role == AB_ROLE_UPPER_CHEST ? AB_ROLE_NONE : role;
    }
    ab_rig_add_shape(rig, "jawOpen", 0.25F);
    ab_rig_add_shape(rig, "eyeBlink_L", 0.5F);
    ab_rig_add_shape(rig, "eyeBlink_R", 1.5F);
    ab_rig_finish(rig);
    return rig;
}

static void listen_on(Fixture *fixture, int port) {
    g_autoptr(GSocketAddress) address = g_inet_socket_address_new_from_string("127.0.0.1", port);
    fixture->socket = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_DATAGRAM, 0, NULL);
    g_assert_true(g_socket_bind(fixture->socket, address, FALSE, NULL));
    g_socket_set_timeout(fixture->socket, 30);
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(fixture->socket, NULL);
    fixture->port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
}

static void set_up(Fixture *fixture, gconstpointer data) {
    (void)data;
    fixture->rig = awkward_rig_new();
    g_autoptr(AbChannels) live = ab_channels_new(fixture->rig);
    memset(live->has[AB_CHANNEL_ROTATION], TRUE, fixture->rig->joint_count);
    fixture->layout = ab_layout_new(fixture->rig, live);
    fixture->local = ab_local_pose_new(fixture->rig);
    fixture->pose = ab_pose_new(fixture->layout);
    fixture->view = (AbCharacterView){.layout = fixture->layout,
                                      .pose = fixture->pose,
                                      .position = {1, 0, 2},
                                      .rotation = ab_quat_about(AB_VEC3_Y, 90 * AB_DEGREE)};
    fixture->received = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    listen_on(fixture, 0);
}

static void tear_down(Fixture *fixture, gconstpointer data) {
    (void)data;
    g_hash_table_unref(fixture->received);
    g_clear_pointer(&fixture->sender, ab_vmc_sender_free);
    g_object_unref(fixture->socket);
    g_aligned_free(fixture->pose);
    ab_local_pose_free(fixture->local);
    ab_layout_free(fixture->layout);
    ab_rig_unref(fixture->rig);
}

static AbVmcSender *sender_new(Fixture *fixture, int port, const char *attributes, GError **error) {
    char *text = g_strdup_printf("<character>\n<vmc port='%d' %s/></character>", port, attributes);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    g_autoptr(xmlDoc) document = ab_xml_parse(bytes, "scene.xml", NULL);
    const AbCharacterInfo info = {.avatar_path = fixture->avatar_path,
                                  .element = xmlDocGetRootElement(document),
                                  .rig = fixture->rig};
    return ab_vmc_sender_new(&info, error);
}

static void note(Fixture *fixture, const AbCommand *message) {
    gboolean named = *ab_osc_text(message, 0) != '\0';
    float *values = g_new0(float, message->argument_count + 1);
    for (int i = named; i < message->argument_count; i++) {
        values[i - named] = (float)message->arguments[i].number;
    }
    if (g_str_equal(message->address, "/VMC/Ext/Blend/Val")) {
        g_assert_false(g_hash_table_contains(fixture->received, "/VMC/Ext/Blend/Apply"));
    }
    char *key = g_strdup(named ? ab_osc_text(message, 0) : message->address);
    g_assert_true(g_hash_table_insert(fixture->received, key, values));
}

/* NAN if it was not sent. */
static float value_of(const Fixture *fixture, const char *key) {
    const float *values = g_hash_table_lookup(fixture->received, key);
    return values ? values[0] : NAN;
}

/* Returns the frame's time. */
static float receive_frame(Fixture *fixture) {
    g_hash_table_remove_all(fixture->received);
    while (isnan(value_of(fixture, "/VMC/Ext/T"))) {
        char datagram[2000];
        gssize size = g_socket_receive(fixture->socket, datagram, sizeof datagram, NULL, NULL);
        g_assert_true(size > 0 && size <= 1200);
        g_autoptr(GBytes) bytes = g_bytes_new(datagram, size);
        g_autoptr(AbOscPacket) packet = ab_osc_decode(bytes, NULL);
        for (int i = 0; i < packet->count; i++) {
            note(fixture, &packet->commands[i]);
        }
    }
    g_assert_true(g_hash_table_contains(fixture->received, "/VMC/Ext/Blend/Apply"));
    return value_of(fixture, "/VMC/Ext/T");
}

static void exchange(Fixture *fixture, const char *attributes) {
    g_clear_pointer(&fixture->sender, ab_vmc_sender_free);
    fixture->sender = sender_new(fixture, fixture->port, attributes, NULL);
    ab_pose_pack(fixture->layout, fixture->local, fixture->pose);
    ab_vmc_sender_send(fixture->sender, &fixture->view, 0);
    receive_frame(fixture);
}

/* Back in our own axes. */
static AbTransform placement_of(const Fixture *fixture, const char *name) {
    const float *v = g_hash_table_lookup(fixture->received, name);
    g_assert_nonnull(v);
    return (AbTransform){{-v[0], v[1], v[2]}, {v[3], -v[4], -v[5], v[6]}, AB_VEC3_ONE};
}

static AbTransform rebuilt(const Fixture *fixture, AbRole role) {
    if (role == AB_ROLE_NONE) {
        return placement_of(fixture, "root");
    }
    AbTransform parent = rebuilt(fixture, ab_role_parent(role));
    g_autofree char *name = ab_vmc_bone_name(role);
    return role == AB_ROLE_UPPER_CHEST ? parent
                                       : ab_transform_mul(parent, placement_of(fixture, name));
}

static void assert_rebuilt(const Fixture *fixture) {
    const AbTransform root = {fixture->view.position, fixture->view.rotation, AB_VEC3_ONE};
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        AbTransform sent =
            ab_transform_mul(root, ab_local_pose_model(fixture->local, fixture->rig, role + 1));
        if (role == AB_ROLE_UPPER_CHEST) {
            continue;
        }
        assert_vec3_near(rebuilt(fixture, role).t, sent.t, 1e-4);
    }
}

/* A receiver that has the file: each bone goes onto its own node, and the others stay at rest. */
static void assert_copied(const Fixture *fixture) {
    const AbRig *rig = fixture->rig;
    const AbTransform root = {fixture->view.position, fixture->view.rotation, AB_VEC3_ONE};
    AbTransform nodes[AB_ROLE_COUNT + 1] = {
        ab_transform_mul(placement_of(fixture, "root"), rig->joints[0].rest)};
    for (int i = 1; i < rig->joint_count; i++) {
        const AbJoint *joint = &rig->joints[i];
        if (joint->role == AB_ROLE_NONE) {
            nodes[i] = ab_transform_mul(nodes[joint->parent], joint->rest);
            continue;
        }
        g_autofree char *name = ab_vmc_bone_name(joint->role);
        nodes[i] = ab_transform_mul(nodes[joint->parent], placement_of(fixture, name));
        AbTransform sent = ab_transform_mul(root, ab_local_pose_model(fixture->local, rig, i));
        assert_vec3_near(nodes[i].t, sent.t, 1e-4);
        assert_quat_near(nodes[i].r, sent.r, 0.01);
    }
}

static void test_pose(Fixture *fixture, gconstpointer data) {
    (void)data;
    for (int joint = 0; joint < fixture->rig->joint_count; joint++) {
        fixture->local->joints[joint].r = random_rotation();
    }
    exchange(fixture, "rest='avatar'");
    assert_copied(fixture);
    exchange(fixture, "rest='avatar' travel='hips'");
    assert_copied(fixture);
    exchange(fixture, "");
    assert_rebuilt(fixture);
    exchange(fixture, "travel='hips'");
    assert_rebuilt(fixture);
    assert_vec3_near(placement_of(fixture, "root").t, AB_VEC3_ZERO, 0);
}

static void test_a_vrm_keeps_its_own_bones(Fixture *fixture, gconstpointer data) {
    (void)data;
    fixture->avatar_path = "ana.vrm";
    exchange(fixture, "");
    assert_copied(fixture);
}

/* Its file faces -Z, and Unity mirrors it in Z: (x, y, z) is (x, y, -z) on the wire. */
static void test_a_vrm0_is_mirrored_as_unity_imports_it(Fixture *fixture, gconstpointer data) {
    (void)data;
    fixture->avatar_path = "ana.vrm";
    fixture->rig->file_to_model.r = ab_quat_about(AB_VEC3_Y, 180 * AB_DEGREE);
    exchange(fixture, "");
    assert_quat_near(placement_of(fixture, "root").r, fixture->view.rotation, 0.01);
    AbTransform rest = fixture->rig->joints[AB_ROLE_HIPS + 1].rest;
    const float *v = g_hash_table_lookup(fixture->received, "Hips");
    assert_vec3_near(((AbVec3){v[0], v[1], -v[2]}), rest.t, 1e-3);
    assert_quat_near(((AbQuat){-v[3], -v[4], v[5], v[6]}), rest.r, 0.01);
}

/* A receiver whose model stands in a T-pose, unrotated, must lower its arms and do nothing else. */
static void test_t_pose_and_handedness(Fixture *fixture, gconstpointer data) {
    (void)data;
    exchange(fixture, "");
    AbQuat arm = ab_quat_mul(placement_of(fixture, "LeftShoulder").r,
                             placement_of(fixture, "LeftUpperArm").r);
    assert_quat_near(arm, ab_quat_about(AB_VEC3_Z, -50 * AB_DEGREE), 0.01);
    static const char *const STILL[] = {"Hips", "Neck", "RightLowerArm"};
    for (gsize i = 0; i < G_N_ELEMENTS(STILL); i++) {
        assert_quat_near(placement_of(fixture, STILL[i]).r, AB_QUAT_IDENTITY, 0.01);
    }
    const float *root = g_hash_table_lookup(fixture->received, "root");
    g_assert_cmpfloat(root[0], ==, -1);
    g_assert_cmpfloat_with_epsilon(root[4], -0.7071, 1e-4);
    g_assert_cmpfloat(value_of(fixture, "LeftLowerArm"), <, -0.1);
    g_assert_false(isnan(value_of(fixture, "RightThumbIntermediate")));
    g_assert_true(isnan(value_of(fixture, "RightThumbMetacarpal")));
}

static void test_names_of_weights(Fixture *fixture, gconstpointer data) {
    (void)data;
    exchange(fixture, "");
    g_assert_cmpfloat(value_of(fixture, "JawOpen"), ==, 0.25);
    g_assert_cmpfloat(value_of(fixture, "EyeBlinkRight"), ==, 1);
    g_assert_true(isnan(value_of(fixture, "A")));
    exchange(fixture, "shapes='exact' expressions='vrm1'");
    g_assert_cmpfloat(value_of(fixture, "eyeBlink_L"), ==, 0.5);
    g_assert_cmpfloat(value_of(fixture, "blinkLeft"), ==, 0.5);
    exchange(fixture, "shapes='off' expressions='vrm0'");
    g_assert_cmpfloat(value_of(fixture, "A"), ==, 0.25);
    g_assert_true(isnan(value_of(fixture, "JawOpen")));
}

static void test_own_expressions(Fixture *fixture, gconstpointer data) {
    (void)data;
    ab_rig_add_expression(fixture->rig, "aa", FALSE, &(AbShapeBinding){0, 0.5F}, 1);
    ab_rig_add_expression(fixture->rig, "blink", FALSE, (AbShapeBinding[]){{1, 1}, {2, 1}}, 2);
    ab_rig_add_expression(fixture->rig, "blinkLeft", FALSE, &(AbShapeBinding){1, 1}, 1);
    ab_rig_add_expression(fixture->rig, "surprised", FALSE, &(AbShapeBinding){2, 1}, 1);
    exchange(fixture, "");
    g_assert_cmpfloat(value_of(fixture, "Surprised"), ==, 1);
    g_assert_cmpfloat(value_of(fixture, "A"), ==, 0.5);
    g_assert_cmpfloat(value_of(fixture, "Blink"), ==, 0.5);
    g_assert_cmpfloat(value_of(fixture, "Blink_L"), ==, 0);
}

static void test_rate(Fixture *fixture, gconstpointer data) {
    (void)data;
    exchange(fixture, "rate='20'");
    for (int tick = 1; tick <= 60; tick++) {
        ab_vmc_sender_send(fixture->sender, &fixture->view, tick * SECOND / 60);
        if (tick % 3 == 0) {
            g_assert_cmpfloat_with_epsilon(receive_frame(fixture), tick / 60.0, 1e-5);
        }
    }
}

static void test_rests_while_nobody_listens(Fixture *fixture, gconstpointer data) {
    (void)data;
    exchange(fixture, "");
    g_object_unref(fixture->socket);
    ab_vmc_sender_send(fixture->sender, &fixture->view, SECOND);
    listen_on(fixture, fixture->port);
    ab_vmc_sender_send(fixture->sender, &fixture->view, SECOND + SECOND / 10);
    ab_vmc_sender_send(fixture->sender, &fixture->view, 2 * SECOND);
    g_assert_cmpfloat(receive_frame(fixture), ==, 2);
}

static void test_port_zero_is_refused(Fixture *fixture, gconstpointer data) {
    (void)data;
    g_autoptr(GError) error = NULL;
    g_assert_null(sender_new(fixture, 0, "", &error));
    assert_error_says(error, "scene.xml:2: VMC needs its receiver's port");
}

static void add(const char *path, void (*test)(Fixture *, gconstpointer)) {
    g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add("/vmc/pose", test_pose);
    add("/vmc/vrm", test_a_vrm_keeps_its_own_bones);
    add("/vmc/vrm0", test_a_vrm0_is_mirrored_as_unity_imports_it);
    add("/vmc/t-pose-and-handedness", test_t_pose_and_handedness);
    add("/vmc/names-of-weights", test_names_of_weights);
    add("/vmc/own-expressions", test_own_expressions);
    add("/vmc/rate", test_rate);
    add("/vmc/rests-while-nobody-listens", test_rests_while_nobody_listens);
    add("/vmc/port-zero-is-refused", test_port_zero_is_refused);
    return g_test_run();
}
