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

static void gather(const AbHull *hull, const GArray *points, Radii radii) {
    AbRigid to_hull = ab_rigid_inverse(hull->rest);
    for (int level = 0; level < AB_HULL_LEVELS; level++) {
        for (int sector = 0; sector < AB_HULL_SECTORS; sector++) {
            radii[level][sector] = NOTHING;
        }
    }
    for (guint i = 0; i < points->len; i++) {
        AbVec3 p = ab_rigid_carry(to_hull, g_array_index(points, AbVec3, i));
        float level = (p.y - hull->bottom) * hull->per_metre + 0.5F;
        if (level >= SPARE_LEVELS && level < AB_HULL_LEVELS - SPARE_LEVELS) {
            float *radius = &radii[(int)level][wrap((int)(ab_hull_sector(p.x, p.z) + 0.5F))];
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

static AbVec3 outward(int sector) {
    return (AbVec3){-sinf(SECTOR * (float)sector), 0, -cosf(SECTOR * (float)sector)};
}

/* Slopes are taken over several nodes, so that a hand does not feel each wrinkle. */
static AbPlane find_plane(const AbHull *hull, Radii radii, int level, int sector) {
    float radius = radii[level][sector];
    float rise = (radii[hold(level + 2)][sector] - radii[hold(level - 2)][sector]) *
                 hull->per_metre / (float)(hold(level + 2) - hold(level - 2));
    float turn = (radii[level][wrap(sector + 2)] - radii[level][wrap(sector - 2)]) /
                 (4 * SECTOR * MAX(radius, 2 / hull->per_metre));
    AbVec3 out = outward(sector);
    AbVec3 point = {out.x * radius, hull->bottom + (float)level / hull->per_metre, out.z * radius};
    return ab_plane_through(
        point, ab_vec3_normalize((AbVec3){out.x - turn * out.z, -rise, out.z + turn * out.x}));
}

void ab_hull_fit(AbHull *hull, AbRigid rest, float bottom, float top, const GArray *points) {
    g_assert(top > bottom);
    float step = (top - bottom) / (AB_HULL_LEVELS - 1 - 2 * SPARE_LEVELS);
    hull->rest = rest;
    hull->widest = 0;
    hull->per_metre = 1 / step;
    hull->bottom = bottom - SPARE_LEVELS * step;
    Radii radii;
    gather(hull, points, radii);
    fill_ledges(radii, step, 1);
    fill_ledges(radii, step, -1);
    fill_creases(radii);
    fill_creases(radii);
    for (int level = 0; level < AB_HULL_LEVELS; level++) {
        for (int sector = 0; sector <= AB_HULL_SECTORS; sector++) {
            hull->planes[level][sector] = find_plane(hull, radii, level, wrap(sector));
            hull->widest = MAX(hull->widest, radii[level][wrap(sector)]);
        }
    }
}

void ab_hull_soften(AbHull *hull, float metres) {
    for (int level = 0; level < AB_HULL_LEVELS; level++) {
        for (int sector = 0; sector <= AB_HULL_SECTORS; sector++) {
            hull->planes[level][sector][3] += metres;
        }
    }
}

float ab_hull_radius(const AbHull *hull, float height) {
    float sum = 0;
    for (int sector = 0; sector < AB_HULL_SECTORS; sector++) {
        AbFour out = ab_four(outward(sector), 0);
        AbFour centre = {0, height, 0, 1};
        AbPlane plane = ab_hull_plane(hull, centre + out);
        sum -= ab_plane_distance(plane, centre) / ab_plane_distance(plane, out);
    }
    return sum / AB_HULL_SECTORS;
}
