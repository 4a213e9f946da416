#include "mannequin/head.h"

#include "mannequin/curve.h"
#include "mannequin/eye.h"
#include "mannequin/loft.h"
#include "mannequin/mouth.h"
#include "mannequin/palette.h"
#include "mannequin/skull.h"

#define CHEEK ((AbVec3){0.058F, 1.543F, 0.088F})

enum {
    HAIR_ROWS = 16,
    HAIR_COLUMNS = 60
};

static const Loft nose = {
    .origin = {0, 0, 0.1F},
    .axis = {0, 1, 0},
    .across = {-1, 0, 0},
    .colour = COLOUR_SKIN,
    .sides = 14,
    .caps = {0.009F, 0.008F},
    .sections = {{1.554F, 0.014F, 0.014F, 0.005F},
                 {1.566F, 0.0095F, 0.011F, 0.002F},
                 {1.578F, 0.007F, 0.007F, -0.003F}},
    .joint = HEAD,
};

static const Loft ear = {
    .origin = {0.097F, 0, -0.002F},
    .axis = {0, 1, 0},
    .across = {-0.7071F, 0, 0.7071F},
    .colour = COLOUR_SKIN,
    .sides = 10,
    .caps = {0.021F, 0.017F},
    .sections = {{1.575F, 0.018F, 0.008F, 0}},
    .joint = HEAD,
};

/* A soft push of the flesh on the left. */
typedef struct {
    AbVec3 centre;
    float reach;
    AbVec3 move;
} Swell;

static Swell swell_of(Action action) {
    switch (action) {
    case CHEEK_PUFF:
        return (Swell){{0.058F, 1.52F, 0.072F}, 0.055F, {0.013F, 0, 0.011F}};
    case CHEEK_SQUINT:
        return (Swell){CHEEK, 0.04F, {0.001F, 0.005F, 0.004F}};
    case MOUTH_SMILE:
        return (Swell){CHEEK, 0.04F, {0.003F, 0.002F, 0.004F}};
    case NOSE_SNEER:
        return (Swell){{0.012F, 1.553F, 0.106F}, 0.03F, {0.001F, 0.005F, 0}};
    default:
        return (Swell){.reach = 1};
    }
}

static void shape_flesh(Mesh *mesh, const Expression *expression, Side side) {
    Swell swell = swell_of(expression_action(expression, side));
    for (guint i = 0; i < mesh->vertices->len; i++) {
        Vertex *vertex = mesh_vertex(mesh, i);
        AbVec3 on_left = point_on(side, vertex->position);
        float blush = falloff(ab_vec3_distance(on_left, CHEEK), 0.036F);
        float push = falloff(ab_vec3_distance(on_left, swell.centre), swell.reach);
        if (vertex->colour == COLOUR_SKIN) {
            vertex->colour = colour_mix(COLOUR_SKIN, COLOUR_BLUSH, 0.5F * blush);
        }
        vertex->position = point_on(side, ab_vec3_add(on_left, ab_vec3_scale(swell.move, push)));
    }
}

Mesh *head_build_face(const Expression *expression) {
    Mesh *mesh = mesh_new();
    mouth_build(mesh, expression);
    loft_build(mesh, &nose);

    for (Side side = LEFT; side <= RIGHT; side++) {
        g_autoptr(Mesh) half = mesh_new();
        eye_build_lids(half, expression_action(expression, side));
        eye_build_brow(half, expression_action(expression, side));
        loft_build(half, &ear);
        mesh_add_part(mesh, half, side);
    }
    shape_flesh(mesh, expression, LEFT);
    shape_flesh(mesh, expression, RIGHT);
    mesh_compute_normals(mesh);
    return mesh;
}

Mesh *head_build_eyes(void) {
    g_autoptr(Mesh) ball = mesh_new();
    eye_build_ball(ball);
    Mesh *mesh = mesh_new();
    mesh_add_part(mesh, ball, LEFT);
    mesh_add_part(mesh, ball, RIGHT);
    mesh_compute_normals(mesh);
    return mesh;
}

/* Degrees above the skull's centre, for a bearing in degrees to the left of straight ahead. */
static float hairline(float bearing) {
    float aside = fabsf(bearing);
    float parting = 9 * falloff(bearing - 28, 42);
    return 36 + parting - 40 * ease(42, 82, aside) + 14 * falloff(aside - 94, 22) -
           38 * ease(95, 150, aside);
}

static float hair_thickness(float bearing, float elevation) {
    float quiff = falloff(bearing + 12, 75) * falloff(elevation - 50, 40);

    return lerp(0.008F, 0.016F, ease(-30, 50, elevation)) + 0.014F * quiff;
}

Mesh *head_build_hair(void) {
    Mesh *mesh = mesh_new();
    for (int row = 0; row < HAIR_ROWS; row++) {
        float t = powf((float)row / (HAIR_ROWS - 1), 1.5F);
        float fullness = sqrtf(1 - falloff(t, 0.25F)); /* rounds the edge */
        for (int column = 0; column < HAIR_COLUMNS; column++) {
            float bearing = lerp(-180, 180, (float)column / HAIR_COLUMNS);
            float elevation = lerp(hairline(bearing), 89.9F, t);
            AbVec3 angles = {-elevation * AB_DEGREE, bearing * AB_DEGREE, 0};
            AbVec3 out = ab_quat_rotate(ab_quat_from_euler(angles), AB_VEC3_Z);
            float height = lerp(-0.002F, hair_thickness(bearing, elevation), fullness);
            AbVec3 root = skull_project(ab_vec3_add(SKULL_CENTRE, out));
            mesh_add_vertex(mesh, skull_lift(root, height), COLOUR_HAIR, bound_to(HEAD));
        }
    }
    mesh_join_tube(mesh, HAIR_ROWS, HAIR_COLUMNS);
    mesh_compute_normals(mesh);
    return mesh;
}
