#include "mannequin/skull.h"

#define RADII ((AbVec3){0.097F, 0.124F, 0.100F})
#define POWER 2.35F       /* 2 would be an ellipsoid; more flattens the face */
#define JAW_TAPER 0.16F   /* the share of width and depth lost at the chin */
#define CHIN_SHIFT 0.034F /* forwards */

enum {
    REFINEMENTS = 4
};

/* 1 on the surface, and nearly in proportion to the distance from the centre. */
static float level(AbVec3 offset) {
    float y = offset.y / RADII.y;
    float low = y < 0 ? y * y : 0;
    float taper = 1 - JAW_TAPER * low;
    float x = offset.x / (RADII.x * taper);
    float z = (offset.z - CHIN_SHIFT * low) / (RADII.z * taper);
    return powf(powf(fabsf(x), POWER) + powf(fabsf(y), POWER) + powf(fabsf(z), POWER), 1 / POWER);
}

AbVec3 skull_project(AbVec3 point) {
    AbVec3 offset = ab_vec3_scale(ab_vec3_normalize(ab_vec3_sub(point, SKULL_CENTRE)), RADII.z);
    for (int i = 0; i < REFINEMENTS; i++) {
        offset = ab_vec3_scale(offset, 1 / level(offset));
    }
    return ab_vec3_add(SKULL_CENTRE, offset);
}

AbVec3 skull_lift(AbVec3 point, float height) {
    AbVec3 out = ab_vec3_normalize(ab_vec3_sub(point, SKULL_CENTRE));
    return ab_vec3_add(point, ab_vec3_scale(out, height));
}

AbVec3 skull_front(float x, float y) {
    AbVec3 point = {x, y, RADII.z};
    for (int i = 0; i < 3 * REFINEMENTS; i++) {
        point.z = skull_project(point).z;
    }
    return point;
}
