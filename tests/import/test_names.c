/* Naming conventions. A skeleton is written as chains, each "PARENT>child>child...", in which a
 * name that ends in =ROLE must get that role, and no other may get one. A chain with a $ stands for
 * both sides. */
#include "import/humanoid.h"
#include "support/models.h"

typedef struct {
    const char *name;
    const char *sides[2];
    const char *chains[8];
} Convention;

#define LEG(upper, lower, foot) upper "=UpperLeg>" lower "=LowerLeg>" foot "=Foot"
#define ARM(upper, lower, hand) upper "=UpperArm>" lower "=LowerArm>" hand "=Hand"
#define FINGER(name, a, b, c) a "=" name "Proximal>" b "=" name "Intermediate>" c "=" name "Distal"

static const Convention CONVENTIONS[] = {
    {"mixamo",
     {"Left", "Right"},
     {">Armature>Hips=hips>Spine=spine>Spine1=chest>Spine2=upperChest>Neck=neck>Head=head>HeadTop_"
      "End",
      "Head>$Eye=Eye", "Hips>" LEG("$UpLeg", "$Leg", "$Foot") ">$ToeBase=Toes>$Toe_End",
      "Spine2>$Shoulder=Shoulder>" ARM("$Arm", "$ForeArm", "$Hand"),
      "$Hand>" FINGER("Little", "$HandPinky1", "$HandPinky2", "$HandPinky3") ">$HandPinky4"}},
    {"unreal",
     {"l", "r"},
     {">root>pelvis=hips>spine_01=spine>spine_02>spine_03>spine_04=chest>spine_05=upperChest>neck_"
      "01=neck>neck_02>head=head",
      "root>ik_foot_$", "root>ik_hand_$",
      "pelvis>" LEG("thigh_$", "calf_$", "foot_$") ">ball_$=Toes",
      "spine_05>clavicle_$=Shoulder>" ARM("upperarm_$", "lowerarm_$", "hand_$"),
      "upperarm_$>upperarm_twist_01_$", "hand_$>wrist_inner_$",
      "hand_$>index_metacarpal_$>" FINGER("Index", "index_01_$", "index_02_$", "index_03_$")}},
    {"rigify",
     {"L", "R"},
     {">root>DEF-spine=hips>DEF-spine.001=spine>DEF-spine.002=chest>DEF-spine.003=upperChest>DEF-"
      "spine.004=neck>DEF-spine.005>DEF-spine.006=head",
      "root>ORG-thigh.$>ORG-shin.$>ORG-foot.$", "root>upper_arm_fk.$>forearm_fk.$>hand_fk.$",
      "DEF-spine>DEF-thigh.$=UpperLeg>DEF-thigh.$.001>DEF-shin.$=LowerLeg>DEF-shin.$.001>DEF-foot.$"
      "=Foot>DEF-toe.$=Toes",
      "DEF-spine.003>DEF-shoulder.$=Shoulder>DEF-upper_arm.$=UpperArm>DEF-upper_arm.$.001>DEF-"
      "forearm.$=LowerArm>DEF-hand.$=Hand",
      "DEF-hand.$>DEF-palm.01.$>" FINGER("Index", "DEF-f_index.01.$", "DEF-f_index.02.$",
                                         "DEF-f_index.03.$")}},
    {"rigify-deforming-bones",
     {"L", "R"},
     {">rig=hips>DEF-spine=spine>DEF-spine.001=chest>DEF-spine.004=neck>DEF-spine.006=head",
      "rig>" LEG("DEF-thigh.$", "DEF-shin.$", "DEF-foot.$"), "rig>DEF-shoulder.$=Shoulder",
      "rig>" ARM("DEF-upper_arm.$", "DEF-forearm.$", "DEF-hand.$")}},
    {"vrm",
     {"left", "right"},
     {">hips=hips>spine=spine>head=head", "hips>" LEG("$UpperLeg", "$LowerLeg", "$Foot"),
      "spine>" ARM("$UpperArm", "$LowerArm", "$Hand"), "spine>$ShoulderPad",
      "$Hand>$ThumbMetacarpal=ThumbMetacarpal>$ThumbProximal=ThumbProximal",
      "$Hand>" FINGER("Ring", "$RingProximal", "$RingIntermediate", "$RingDistal")}},
    {"biped",
     {"L", "R"},
     {">Bip01>Bip01 Pelvis=hips>Bip01 Spine=spine>Bip01 Spine1=chest>Bip01 Neck=neck>Bip01 "
      "Head=head>Bip01 HeadNub",
      "Bip01 Spine>" LEG("Bip01 $ Thigh", "Bip01 $ Calf", "Bip01 $ Foot") ">Bip01 $ Toe0=Toes",
      "Bip01 Neck>Bip01 $ Clavicle=Shoulder>" ARM("Bip01 $ UpperArm", "Bip01 $ Forearm",
                                                  "Bip01 $ Hand"),
      "Bip01 $ Hand>Bip01 $ Finger0=ThumbMetacarpal>Bip01 $ Finger01=ThumbProximal>Bip01 $ "
      "Finger0Nub",
      "Bip01 $ Hand>" FINGER("Index", "Bip01 $ Finger1", "Bip01 $ Finger11", "Bip01 $ Finger12")}},
    {"character-creator",
     {"L", "R"},
     {">CC_Base_BoneRoot>CC_Base_Hip=hips>CC_Base_Waist=spine>CC_Base_Spine01=chest>CC_Base_"
      "Spine02=upperChest>CC_Base_NeckTwist01=neck>CC_Base_NeckTwist02>CC_Base_Head=head>CC_Base_"
      "UpperJaw",
      "CC_Base_Head>CC_Base_FacialBone>CC_Base_JawRoot=jaw", "CC_Base_FacialBone>CC_Base_$_Eye=Eye",
      "CC_Base_Hip>CC_Base_Pelvis",
      "CC_Base_Pelvis>" LEG("CC_Base_$_Thigh", "CC_Base_$_Calf",
                            "CC_Base_$_Foot") ">CC_Base_$_ToeBase=Toes>CC_Base_$_IndexToe1",
      "CC_Base_$_Calf>CC_Base_$_KneeShareBone",
      "CC_Base_Spine02>CC_Base_$_Clavicle=Shoulder>" ARM("CC_Base_$_Upperarm", "CC_Base_$_Forearm",
                                                         "CC_Base_$_Hand"),
      "CC_Base_$_Hand>" FINGER("Middle", "CC_Base_$_Mid1", "CC_Base_$_Mid2", "CC_Base_$_Mid3")}},
    {"daz",
     {"l", "r"},
     {">hip=hips>abdomenLower=spine>abdomenUpper>chestLower=chest>chestUpper=upperChest>neckLower="
      "neck>neckUpper>head=head>lowerJaw=jaw",
      "hip>pelvis", "head>$Eye=Eye", "head>$EyelidUpper",
      "pelvis>$ThighBend=UpperLeg>$ThighTwist>$Shin=LowerLeg>$Foot=Foot>$Metatarsals>$Toe=Toes>$"
      "BigToe",
      "chestUpper>$Collar=Shoulder>$ShldrBend=UpperArm>$ShldrTwist>$ForearmBend=LowerArm>$"
      "ForearmTwist>$Hand=Hand",
      "$Hand>$Carpal3>" FINGER("Ring", "$Ring1", "$Ring2", "$Ring3")}},
    {"cmu",
     {"l", "r"},
     {">root=hips>lowerback=spine>upperback=chest>thorax=upperChest>lowerneck=neck>upperneck>head="
      "head",
      "root>$hipjoint>" LEG("$femur", "$tibia", "$foot") ">$toes=Toes",
      "thorax>$clavicle=Shoulder>" ARM("$humerus", "$radius", "$wrist") ">$hand"}},
    {"unnamed-hand",
     {"Left", "Right"},
     {">Hips=hips>Spine=spine>Head=head", "Hips>" LEG("$UpLeg", "$Leg", "$Foot"),
      "Spine>" ARM("$Arm", "$ForeArm", "$Paw"), "$Paw>$HandThumb1=ThumbMetacarpal",
      "$Paw>$HandIndex1=IndexProximal"}},
    {"half-body",
     {"Left", "Right"},
     {">Root>Hips=hips>Spine=spine>Neck=neck>Head=head",
      "Spine>" ARM("$Arm", "$ForeArm", "$Hand")}},
    {"cat",
     {"L", "R"},
     {">CAT_Hub001=hips>CAT_Spine1=spine>CAT_Spine2=chest>CAT_Hub002=upperChest>CAT_Neck="
      "neck>CAT_Hub003=head",
      "CAT_Hub001>" LEG("CAT_$_Leg1", "CAT_$_Leg2", "CAT_$_LegAnkle"),
      "CAT_Hub002>CAT_$_ArmCollarbone=Shoulder>" ARM("CAT_$_Arm1", "CAT_$_Arm2", "CAT_$_ArmPalm")}},
    {"palm",
     {"L", "R"},
     {">Hips=hips>Torso=spine>Neck=neck>Head=head",
      "Torso>" ARM("UpperArm.$", "LowerArm.$", "Palm.$")}},
    {"fist",
     {"L", "R"},
     {">Hips=hips>Torso=spine>Neck=neck>Head=head",
      "Torso>" ARM("UpperArm.$", "LowerArm.$", "Fist.$")}},
    {"mmd",
     {"左", "右"},
     {">全ての親>センター>腰=hips>上半身=spine>上半身2=chest>首=neck>頭=head>両目", "頭>$目=Eye",
      "腰>下半身>$足>$ひざ>$足首", "下半身>" LEG("$足D", "$ひざD", "$足首D") ">$足先EX=Toes",
      "全ての親>$足ＩＫ>$つま先ＩＫ",
      "上半身2>$肩P>$肩=Shoulder>$肩C>$腕=UpperArm>$腕捩>$ひじ=LowerArm>$手捩>$手首=Hand",
      "$手首>" FINGER("Index", "$人指１", "$人指２", "$人指３") ">$人指先"}},
    {"smpl",
     {"left", "right"},
     {">pelvis=hips>spine1=spine>spine2=chest>spine3=upperChest>neck=neck>head=head",
      "pelvis>" LEG("$_hip", "$_knee", "$_ankle") ">$_foot=Toes",
      "spine3>$_collar=Shoulder>" ARM("$_shoulder", "$_elbow", "$_wrist")}},
};

typedef struct {
    AbRig *rig;
    AbRoleMap expected;
} Skeleton;

/* A metacarpal starts near the wrist, as a real one does. */
static int add_joint(Skeleton *skeleton, const char *link, int parent, const char *side_word) {
    g_auto(GStrv) halves = g_strsplit(link, "=", 2);
    AbTransform rest = {
        {strstr(link, "metacarpal") ? 0.1F : 1, 0, 0}, AB_QUAT_IDENTITY, AB_VEC3_ONE};
    int joint = ab_rig_add_joint(skeleton->rig, halves[0], parent, rest);
    if (halves[1]) {
        g_autofree char *role = g_strconcat(side_word, halves[1], NULL);
        skeleton->expected.joints[ab_role_from_name(role, NULL)] = joint;
    }
    return joint;
}

static void add_chain(Skeleton *skeleton, const char *chain, const char *side_word) {
    g_auto(GStrv) links = g_strsplit(chain, ">", -1);
    int parent = ab_rig_find_joint(skeleton->rig, links[0], NULL);
    for (char **link = links + 1; *link; link++) {
        parent = add_joint(skeleton, *link, parent, side_word);
    }
}

static Skeleton build(const Convention *convention) {
    Skeleton skeleton = {.rig = ab_rig_new()};
    memcpy(skeleton.expected.joints, skeleton.rig->role_joints, sizeof skeleton.expected);
    for (guint i = 0; i < G_N_ELEMENTS(convention->chains) && convention->chains[i]; i++) {
        const char *chain = convention->chains[i];
        for (int side = 0; strchr(chain, '$') && side < 2; side++) {
            g_autofree char *sided = test_replaced(chain, "$", convention->sides[side]);
            add_chain(&skeleton, sided, side == 0 ? "left" : "right");
        }
        if (!strchr(chain, '$')) {
            add_chain(&skeleton, chain, "");
        }
    }
    ab_rig_finish(skeleton.rig);
    return skeleton;
}

typedef enum {
    AS_IT_IS,
    NAMESPACE,
    PREFIX_AND_NUMBER,
    SIDED_PREFIX,
    UPPER_CASE,
    LOWER_CASE,
    DASHES,
    SPELLINGS
} Spelling;

static char *respell(const char *name, Spelling spelling, int joint) {
    switch (spelling) {
    case NAMESPACE:
        return g_strconcat("R hero7:", name, NULL);
    case PREFIX_AND_NUMBER:
        return g_strdup_printf("Character1_%s_%d", name, 100 + joint);
    case SIDED_PREFIX:
        return g_strconcat("Wright_", name, NULL);
    case UPPER_CASE:
        return g_ascii_strup(name, -1);
    case LOWER_CASE:
        return g_ascii_strdown(name, -1);
    case DASHES:
        return g_strdelimit(g_strdup(name), " ._", '-');
    default:
        return g_strdup(name);
    }
}

static void assert_roles(const Skeleton *skeleton) {
    AbRoleMap found;
    memcpy(found.joints, skeleton->rig->role_joints, sizeof found);
    ab_roles_find_by_name(skeleton->rig, &found);
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        int joint = found.joints[role];
        int expected = skeleton->expected.joints[role];
        if (joint != expected) {
            g_test_fail_printf("%s is %s, not %s", ab_role_name(role),
                               joint < 0 ? "none" : skeleton->rig->joints[joint].name,
                               expected < 0 ? "none" : skeleton->rig->joints[expected].name);
            return;
        }
    }
}

static void test_convention(gconstpointer convention) {
    for (Spelling spelling = 0; spelling < SPELLINGS; spelling++) {
        Skeleton skeleton = build(convention);
        for (int i = 0; i < skeleton.rig->joint_count; i++) {
            g_autofree char *name = skeleton.rig->joints[i].name;
            skeleton.rig->joints[i].name = respell(name, spelling, i);
        }
        assert_roles(&skeleton);
        ab_rig_unref(skeleton.rig);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(CONVENTIONS); i++) {
        g_autofree char *path = g_strconcat("/names/", CONVENTIONS[i].name, NULL);
        g_test_add_data_func(path, &CONVENTIONS[i], test_convention);
    }
    return g_test_run();
}
