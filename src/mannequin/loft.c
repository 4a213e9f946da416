#include "mannequin/loft.h"

#include "mannequin/curve.h"

enum {
    RINGS_PER_SPAN = 3,
    RINGS_PER_CAP = 4
};

/* A cap stops just short of a point, so that every triangle has an area and so a normal. */
#define CAP_ANGLE (89.5F * AB_DEGREE)

static Binding binding_at(const Loft *loft, float along) {
    Binding binding = bound_to(loft->joint);
    for (int i = 0; i < INFLUENCES - 1 && loft->hinges[i].blend > 0; i++) {
        const Hinge *hinge = &loft->hinges[i];
        float passed = ease(-hinge->blend, hinge->blend, along - hinge->along);
        binding.joints[i + 1] = hinge->joint;
        binding.weights[i + 1] = binding.weights[i] * passed;
        binding.weights[i] *= 1 - passed;
    }
    return binding;
}

static void add_ring(Mesh *mesh, const Loft *loft, Section section) {
    AbVec3 deep = ab_vec3_cross(loft->axis, loft->across);
    AbVec3 centre = ab_vec3_add(loft->origin, ab_vec3_scale(loft->axis, section.along));
    for (int side = 0; side < loft->sides; side++) {
        float angle = 2 * AB_PI * side / loft->sides;
        float x = cosf(angle);
        float y = sinf(angle);
        float power = 2 / (1 - loft->squareness);
        float radius = powf(powf(fabsf(x), power) + powf(fabsf(y), power), -1 / power);
        AbVec3 out =
            ab_vec3_add(ab_vec3_scale(loft->across, x * radius * section.half_width),
                        ab_vec3_scale(deep, y * radius * section.half_depth + section.shift));
        mesh_add_vertex(mesh, ab_vec3_add(centre, out), loft->colour,
                        binding_at(loft, section.along));
    }
}

static Section cap_section(Section end, float reach, int ring) {
    float angle = CAP_ANGLE * ring / RINGS_PER_CAP;
    return (Section){end.along + reach * sinf(angle), end.half_width * cosf(angle),
                     end.half_depth * cosf(angle), end.shift};
}

/* A spline from `sections[span]` to the next, with its slopes taken from their neighbours. */
static Section section_between(const Section *sections, int count, int span, float t) {
    Section a = sections[MAX(span - 1, 0)];
    Section b = sections[span];
    Section c = sections[span + 1];
    Section d = sections[MIN(span + 2, count - 1)];
    float in = (c.along - b.along) / (c.along - a.along);
    float out = (c.along - b.along) / (d.along - b.along);
#define SPLINE(field)                                                                              \
    hermite(b.field, (c.field - a.field) * in, c.field, (d.field - b.field) * out, t)
    return (Section){SPLINE(along), SPLINE(half_width), SPLINE(half_depth), SPLINE(shift)};
#undef SPLINE
}

void loft_build(Mesh *mesh, const Loft *loft) {
    int count = 1;
    while (count < LOFT_MAX_SECTIONS && loft->sections[count].half_width > 0) {
        count++;
    }
    guint first = mesh->vertices->len;
    for (int ring = RINGS_PER_CAP; ring > 0; ring--) {
        add_ring(mesh, loft, cap_section(loft->sections[0], -loft->caps[0], ring));
    }
    for (int span = 0; span < count - 1; span++) {
        for (int ring = 0; ring < RINGS_PER_SPAN; ring++) {
            float t = (float)ring / RINGS_PER_SPAN;
            add_ring(mesh, loft, section_between(loft->sections, count, span, t));
        }
    }
    for (int ring = 0; ring <= RINGS_PER_CAP; ring++) {
        add_ring(mesh, loft, cap_section(loft->sections[count - 1], loft->caps[1], ring));
    }
    mesh_join_tube(mesh, (mesh->vertices->len - first) / loft->sides, loft->sides);
}
