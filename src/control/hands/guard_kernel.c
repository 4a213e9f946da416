#include "control/hands/guard_kernel.h"

#include "animblend/math/simd_space.h"

G_STATIC_ASSERT(AB_MOST_PADS % WIDTH == 0 && AB_FOREARM_PADS <= WIDTH);

/* As many pads as there are lanes. */
typedef struct {
    int first;
    Ints on_forearm, exist;
    Floats radii; /* less what gives */
    Vec3s now, before;
} Pads;

INLINE Floats load_any(const float *from) {
    Floats floats;
    memcpy(&floats, from, sizeof floats);
    return floats;
}

/* `rigids` is for each piece. */
INLINE Vec3s carry(const AbRigid *rigids, Ints on_forearm, Vec3s points) {
    const AbRigid *forearm = &rigids[AB_PIECE_FOREARM];
    const AbRigid *hand = &rigids[AB_PIECE_HAND];
    return add3(choose3(on_forearm, vec3s_of(forearm->t), vec3s_of(hand->t)),
                rotate(choose4(on_forearm, quats_of(forearm->r), quats_of(hand->r)), points));
}

INLINE Vec3s place(const AbArmStance *stance, int first, Ints on_forearm) {
    const AbPadPlaces *centres = &stance->centres;
    return carry(stance->frames, on_forearm,
                 (Vec3s){load_any(centres->x + first), load_any(centres->y + first),
                         load_any(centres->z + first)});
}

INLINE Pads load_pads(const AbPadSurvey *survey, int first) {
    static const float LANES[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Floats index = load_any(LANES) + (float)first;
    Ints on_forearm = index < AB_FOREARM_PADS;
    Floats gives = choose(on_forearm, splat(survey->gives[AB_PIECE_FOREARM]),
                          splat(survey->gives[AB_PIECE_HAND]));
    return (Pads){.first = first,
                  .on_forearm = on_forearm,
                  .exist = index < (float)survey->pads->count,
                  .radii = load_any(survey->pads->radii + first) - gives,
                  .now = place(survey->now, first, on_forearm),
                  .before = place(survey->before, first, on_forearm)};
}

/* As ab_hull_sector() and ab_hull_plane(). */
INLINE Floats find_sectors(Floats x, Floats z) {
    Floats lean = (absolute(x) - absolute(z)) / (absolute(x) + absolute(z) + 1e-9F);
    return AB_HULL_SECTORS * (0.5F + flip(0.25F - flip(AB_HULL_TURN(lean, absolute(lean)), z), x));
}

INLINE void find_planes(const AbHull *hull, Vec3s points, Floats *planes) {
    Floats level = clamp((points.y - hull->bottom) * hull->per_metre, 0, AB_HULL_LEVELS - 1.001F);
    Floats sector = clamp(find_sectors(points.x, points.z), 0, AB_HULL_SECTORS - 0.001F);
    Ints row = __builtin_convertvector(level, Ints);
    Ints column = __builtin_convertvector(sector, Ints);
    Ints index = row * (AB_HULL_SECTORS + 1) + column;
    Floats up = level - __builtin_convertvector(row, Floats);
    Floats round = sector - __builtin_convertvector(column, Floats);
    AbRows nodes;
    for (int lane = 0; lane < WIDTH; lane++) {
        nodes.of[lane] = (char *)hull->planes + sizeof(AbPlane) * index[lane];
    }
    const gsize right = sizeof(AbPlane) / sizeof(float);
    const gsize above = right * (AB_HULL_SECTORS + 1);
    Floats corners[4][4];
    gather_four(corners[0], &nodes, 0);
    gather_four(corners[1], &nodes, above);
    gather_four(corners[2], &nodes, right);
    gather_four(corners[3], &nodes, above + right);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        planes[i] = mix(mix(corners[0][i], corners[1][i], up),
                        mix(corners[2][i], corners[3][i], up), round);
    }
}

/* As ab_closing_lack(). */
INLINE Floats find_lacks(const AbClosing *closing, Floats gaps, Floats before) {
    return at_least(minimum(before * closing->kept, before + closing->escape), closing->least) -
           gaps;
}

/* The gaps from a cylinder round the whole hull. */
INLINE Floats least_gaps(const AbHull *hull, Vec3s points) {
    float top = hull->bottom + AB_HULL_LEVELS / hull->per_metre;
    return maximum(hypotenuse(points.x, points.z) - hull->widest,
                   maximum(hull->bottom - points.y, points.y - top));
}

INLINE void measure(const AbPadSurvey *survey, const Pads *pads, AbBulk bulk, AbPadLacks *found) {
    const AbHull *hull = survey->hulls[bulk];
    const AbClosing *closing = &survey->closing;
    Vec3s now = carry(survey->now->to_hull[bulk], pads->on_forearm, pads->now);
    Vec3s before = carry(survey->before->to_hull[bulk], pads->on_forearm, pads->before);
    Floats gaps = least_gaps(hull, now) - pads->radii;
    if (!any(pads->exist &
             (find_lacks(closing, gaps, gaps + distance3(now, before)) > -closing->notice))) {
        return;
    }
    Floats planes[4];
    find_planes(hull, now, planes);
    Vec3s normals = {planes[0], planes[1], planes[2]};
    Floats offsets = planes[3] - pads->radii;
    Floats lacks =
        find_lacks(closing, dot3(normals, now) + offsets, dot3(normals, before) + offsets);
    Ints matter = pads->exist & (lacks > -closing->notice);
    for (int lane = any(matter) ? 0 : WIDTH; lane < WIDTH; lane++) {
        if (matter[lane]) {
            AbPiece piece = pads->on_forearm[lane] ? AB_PIECE_FOREARM : AB_PIECE_HAND;
            AbVec3 normal = {normals.x[lane], normals.y[lane], normals.z[lane]};
            found->of[found->count++] =
                (AbPadLack){pads->first + lane, lacks[lane],
                            ab_quat_unrotate(survey->now->to_hull[bulk][piece].r, normal)};
        }
    }
}

void KERNEL(ab_find_pad_lacks)(const AbPadSurvey *survey, AbPadLacks *lacks) {
    lacks->count = 0;
    for (int first = 0; first < survey->pads->count; first += WIDTH) {
        Pads pads = load_pads(survey, first);
        for (AbBulk bulk = 0; bulk < AB_BULKS; bulk++) {
            if (survey->hulls[bulk]) {
                measure(survey, &pads, bulk, lacks);
            }
        }
    }
}
