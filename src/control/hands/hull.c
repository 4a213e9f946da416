#include "control/hands/hull.h"

#include <string.h>

#define SECTOR (2 * AB_PI / AB_HULL_SECTORS)

/* Ledges are filled in to these slopes, so that a hand slides over a belt or a hem. */
#define STEEPEST_RISE 1.5F
#define STEEPEST_TURN 0.8F

/* Levels left empty at each end, in which the hull closes. */
#define SPARE_LEVELS 3

#define NOTHING (-1.0F) /* the radius where there is no surface */

typedef float Radii[AB_HULL_LEVELS][AB_HULL_SECTORS];

static int wrap(int sector) {
    return (sector + AB_HULL_SECTORS) % AB_HULL_SECTORS;
}

static int hold(int level) {
    return CLAMP(level, 0, AB_HULL_LEVELS - 1);
}

static float sector_of(AbVec3 point) {
    return (atan2f(point.x, point.z) + AB_PI) / SECTOR;
}

static void gather(const AbHull *hull, const GArray *points, Radii radii) {
    AbQuat back = ab_quat_inverse(hull->rest.r);
    for (int level = 0; level < AB_HULL_LEVELS; level++) {
        for (int sector = 0; sector < AB_HULL_SECTORS; sector++) {
            radii[level][sector] = NOTHING;
        }
    }
    for (guint i = 0; i < points->len; i++) {
        AbVec3 p =
            ab_quat_rotate(back, ab_vec3_sub(g_array_index(points, AbVec3, i), hull->rest.t));
        float level = (p.y - hull->bottom) / hull->step + 0.5F;
        if (level >= SPARE_LEVELS && level < AB_HULL_LEVELS - SPARE_LEVELS) {
            float *radius = &radii[(int)level][wrap((int)(sector_of(p) + 0.5F))];
            *radius = MAX(*radius, sqrtf(p.x * p.x + p.z * p.z));
        }
    }
}

/* Raises each radius to what its neighbour in that direction allows. */
static void fill_ledges(Radii radii, float step, int direction) {
    for (int i = 0; i < AB_HULL_LEVELS; i++) {
        int level = direction > 0 ? i : AB_HULL_LEVELS - 1 - i;
        for (int k = 0; k < 2 * AB_HULL_SECTORS; k++) {
            int sector = wrap(k * direction % AB_HULL_SECTORS);
            float beside = radii[level][wrap(sector - direction)];
            float least = MAX(radii[hold(level - direction)][sector] - STEEPEST_RISE * step,
                              beside - STEEPEST_TURN * SECTOR * fabsf(beside));
            radii[level][sector] = MAX(radii[level][sector], least);
        }
    }
}

/* Fills creases, and leaves what stands out. */
static void fill_creases(Radii radii) {
    Radii old;
    memcpy(old, radii, sizeof old);
    for (int level = 1; level + 1 < AB_HULL_LEVELS; level++) {
        for (int sector = 0; sector < AB_HULL_SECTORS; sector++) {
            float along = (old[level - 1][sector] + old[level + 1][sector]) / 2;
            float round = (old[level][wrap(sector - 1)] + old[level][wrap(sector + 1)]) / 2;
            radii[level][sector] = MAX(old[level][sector], MAX(along, round * cosf(SECTOR)));
        }
    }
}

void ab_hull_fit(AbHull *hull, AbTransform rest, float bottom, float top, const GArray *points) {
    g_assert(top > bottom);
    hull->rest = rest;
    hull->step = (top - bottom) / (AB_HULL_LEVELS - 1 - 2 * SPARE_LEVELS);
    hull->bottom = bottom - SPARE_LEVELS * hull->step;
    hull->widest = 0;
    Radii radii;
    gather(hull, points, radii);
    fill_ledges(radii, hull->step, 1);
    fill_ledges(radii, hull->step, -1);
    fill_creases(radii);
    fill_creases(radii);
    for (int level = 0; level < AB_HULL_LEVELS; level++) {
        for (int sector = 0; sector < AB_HULL_SECTORS; sector++) {
            float radius = radii[level][sector];
            float rise = radii[hold(level + 2)][sector] - radii[hold(level - 2)][sector];
            float turn = radii[level][wrap(sector + 2)] - radii[level][wrap(sector - 2)];
            float run = (float)(hold(level + 2) - hold(level - 2)) * hull->step;
            hull->nodes[level][sector] = (AbHullNode){radius, rise / run, turn / (4 * SECTOR)};
            hull->widest = MAX(hull->widest, radius);
        }
    }
}

static AbHullNode mix(AbHullNode a, AbHullNode b, float t) {
    return (AbHullNode){a.radius + (b.radius - a.radius) * t, a.rise + (b.rise - a.rise) * t,
                        a.turn + (b.turn - a.turn) * t};
}

AbClearance ab_hull_clearance(const AbHull *hull, AbVec3 point) {
    float height = (point.y - hull->bottom) / hull->step;
    float level = ab_clamp(height, 0, AB_HULL_LEVELS - 1.001F);
    float sector = sector_of(point);
    const AbHullNode *below = hull->nodes[(int)level];
    const AbHullNode *above = hull->nodes[(int)level + 1];
    int left = wrap((int)sector);
    int right = wrap(left + 1);
    float round = sector - (float)(int)sector;
    AbHullNode node = mix(mix(below[left], below[right], round),
                          mix(above[left], above[right], round), level - (float)(int)level);

    float radius = MAX(sqrtf(point.x * point.x + point.z * point.z), 1e-6F);
    float beyond = fabsf(height - level) * hull->step * STEEPEST_RISE;
    float turn = node.turn / MAX(radius, node.radius);
    AbVec3 out = {point.x / radius, 0, point.z / radius};
    AbVec3 normal = {out.x - turn * out.z, -node.rise, out.z + turn * out.x};
    float cosine = 1 / sqrtf(1 + turn * turn + node.rise * node.rise);
    return (AbClearance){(radius - node.radius + beyond) * cosine, ab_vec3_scale(normal, cosine)};
}
