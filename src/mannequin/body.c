#include "mannequin/body.h"

#include "mannequin/loft.h"
#include "mannequin/palette.h"

/* Upright lofts measure height from the floor, and shift forwards. */
#define UPRIGHT(x) .origin = {x, 0, 0}, .axis = {0, 1, 0}, .across = {-1, 0, 0}
/* Those of the arm measure from the body's middle; width is front to back and depth is height. */
#define ALONG_ARM .origin = {0, 1.35F, -0.01F}, .axis = {1, 0, 0}, .across = {0, 0, -1}
/* Those of the foot measure forwards, and shift upwards. */
#define ALONG_FOOT .origin = {0.082F, 0, 0}, .axis = {0, 0, 1}, .across = {1, 0, 0}

static const Loft trunk[] = {
    /* The seat of the trousers. */
    {UPRIGHT(0), .colour = COLOUR_TROUSERS, .sides = 24, .squareness = 0.15F,
     .caps = {0.075F, 0.02F},
     .sections = {{0.89F, 0.135F, 0.082F, -0.006F}, {0.97F, 0.136F, 0.088F, -0.002F}},
     .joint = HIPS},
    /* The sweater's hem and its body. */
    {UPRIGHT(0), .colour = COLOUR_RIBBING, .sides = 28, .squareness = 0.25F,
     .caps = {0.005F, 0.005F},
     .sections = {{0.905F, 0.156F, 0.101F, -0.003F}, {0.945F, 0.153F, 0.103F, -0.002F}},
     .joint = HIPS},
    {UPRIGHT(0), .colour = COLOUR_SWEATER, .sides = 28, .squareness = 0.22F,
     .caps = {0.014F, 0.008F},
     .sections = {{0.947F, 0.159F, 0.109F, -0.001F},
                  {1.06F, 0.142F, 0.099F, 0.003F},
                  {1.16F, 0.143F, 0.102F, 0.004F},
                  {1.26F, 0.155F, 0.107F, 0.003F},
                  {1.34F, 0.160F, 0.092F, -0.006F},
                  {1.39F, 0.135F, 0.068F, -0.012F},
                  {1.418F, 0.065F, 0.050F, -0.014F}},
     .joint = HIPS,
     .hinges = {{SPINE, 1.06F, 0.08F}, {CHEST, 1.16F, 0.09F}, {UPPER_CHEST, 1.26F, 0.09F}}},
    /* The collar and the neck. */
    {UPRIGHT(0), .colour = COLOUR_RIBBING, .sides = 24, .caps = {0.01F, 0.006F},
     .sections = {{1.412F, 0.062F, 0.060F, -0.011F}, {1.434F, 0.053F, 0.053F, -0.011F}},
     .joint = UPPER_CHEST},
    {UPRIGHT(0), .colour = COLOUR_SKIN, .sides = 16, .caps = {0.01F, 0.03F},
     .sections = {{1.41F, 0.046F, 0.046F, -0.012F},
                  {1.46F, 0.041F, 0.042F, -0.009F},
                  {1.52F, 0.046F, 0.046F, -0.008F}},
     .joint = UPPER_CHEST, .hinges = {{NECK, 1.44F, 0.03F}, {HEAD, 1.495F, 0.035F}}},
};

/* A thigh or a finger ends in a ball around its joint, so no turn of it pinches the skin. */
static const Loft limbs[] = {
    /* The shoulder and sleeve, the cuff and the palm. */
    {ALONG_ARM, .colour = COLOUR_SWEATER, .sides = 16, .caps = {0.03F, 0.012F},
     .sections = {{0.05F, 0.066F, 0.068F, 0.003F},
                  {0.11F, 0.064F, 0.062F, -0.004F},
                  {0.15F, 0.060F, 0.056F, -0.007F},
                  {0.188F, 0.056F, 0.053F, -0.005F},
                  {0.23F, 0.054F, 0.051F, -0.001F},
                  {0.30F, 0.051F, 0.047F, 0},
                  {0.41F, 0.043F, 0.041F, 0},
                  {0.463F, 0.042F, 0.040F, 0},
                  {0.52F, 0.042F, 0.040F, 0},
                  {0.652F, 0.035F, 0.032F, 0}},
     .joint = UPPER_CHEST,
     .hinges = {{SHOULDER, 0.08F, 0.05F}, {UPPER_ARM, 0.182F, 0.06F}, {FOREARM, 0.463F, 0.045F}}},
    {ALONG_ARM, .colour = COLOUR_RIBBING, .sides = 16, .caps = {0.004F, 0.004F},
     .sections = {{0.655F, 0.031F, 0.029F, 0}, {0.686F, 0.030F, 0.028F, 0}}, .joint = FOREARM},
    {ALONG_ARM, .colour = COLOUR_SKIN, .sides = 16, .squareness = 0.2F, .caps = {0.005F, 0.026F},
     .sections = {{0.68F, 0.024F, 0.021F, 0},
                  {0.708F, 0.025F, 0.019F, 0},
                  {0.745F, 0.038F, 0.018F, -0.002F},
                  {0.789F, 0.043F, 0.0135F, -0.001F}},
     .joint = FOREARM, .hinges = {{HAND, 0.703F, 0.02F}}},
    /* The leg, the shoe and its sole. */
    {UPRIGHT(0.082F), .colour = COLOUR_TROUSERS, .sides = 16, .caps = {0.006F, 0.055F},
     .sections = {{0.085F, 0.043F, 0.047F, -0.008F},
                  {0.20F, 0.045F, 0.048F, -0.010F},
                  {0.34F, 0.054F, 0.058F, -0.009F},
                  {0.43F, 0.053F, 0.056F, 0},
                  {0.485F, 0.055F, 0.058F, 0.005F},
                  {0.55F, 0.059F, 0.062F, 0.005F},
                  {0.76F, 0.076F, 0.081F, 0.003F},
                  {0.875F, 0.073F, 0.086F, -0.003F}},
     .joint = SHIN, .hinges = {{THIGH, 0.485F, 0.06F}}},
    {ALONG_FOOT, .colour = COLOUR_SHOE, .sides = 16, .squareness = 0.25F, .caps = {0.035F, 0.04F},
     .sections = {{-0.03F, 0.038F, 0.047F, 0.054F},
                  {0.02F, 0.041F, 0.046F, 0.053F},
                  {0.085F, 0.046F, 0.029F, 0.035F},
                  {0.145F, 0.043F, 0.023F, 0.028F}},
     .joint = FOOT, .hinges = {{TOES, 0.115F, 0.035F}}},
    {ALONG_FOOT, .colour = COLOUR_SOLE, .sides = 16, .squareness = 0.65F, .caps = {0.036F, 0.044F},
     .sections = {{-0.034F, 0.040F, 0.013F, 0.013F},
                  {0.02F, 0.043F, 0.013F, 0.013F},
                  {0.085F, 0.049F, 0.012F, 0.012F},
                  {0.146F, 0.046F, 0.011F, 0.011F}},
     .joint = FOOT, .hinges = {{TOES, 0.115F, 0.035F}}},
};

/* At the knuckle and at the tip, thumb first. */
static const float finger_radii[FINGER_COUNT][2] = {
    {0.0185F, 0.0105F}, {0.0112F, 0.009F}, {0.0114F, 0.0092F}, {0.011F, 0.0088F}, {0.0102F, 0.008F},
};

static void add_finger(Mesh *mesh, int finger) {
    Joint root = THUMB + finger * FINGER_JOINTS;
    AbVec3 axis = ab_vec3_normalize(joint_offset(root + 1));
    float middle = ab_vec3_length(joint_offset(root + 1));
    float last = middle + ab_vec3_length(joint_offset(root + 2));
    float tip = last + 0.55F * (last - middle);
    float thick = finger_radii[finger][0];
    float thin = finger_radii[finger][1];
    float between = (thick + 2 * thin) / 3;
    Loft loft = {
        .origin = joint_position(root),
        .axis = axis,
        .across = ab_vec3_normalize(ab_vec3_cross(axis, AB_VEC3_Y)),
        .colour = COLOUR_SKIN,
        .sides = 8,
        .caps = {thick, thin},
        .sections = {{0, thick, thick, 0}, {middle, between, between, 0}, {tip, thin, thin, 0}},
        .joint = root,
        .hinges = {{root + 1, middle, thin}, {root + 2, last, thin}},
    };
    loft_build(mesh, &loft);
}

Mesh *body_build(void) {
    g_autoptr(Mesh) half = mesh_new();
    for (gsize i = 0; i < G_N_ELEMENTS(limbs); i++) {
        loft_build(half, &limbs[i]);
    }
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        add_finger(half, finger);
    }

    Mesh *mesh = mesh_new();
    for (gsize i = 0; i < G_N_ELEMENTS(trunk); i++) {
        loft_build(mesh, &trunk[i]);
    }
    mesh_add_part(mesh, half, LEFT);
    mesh_add_part(mesh, half, RIGHT);
    mesh_compute_normals(mesh);
    return mesh;
}
