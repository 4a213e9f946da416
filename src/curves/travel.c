#include "animblend/curves/travel.h"

#include "animblend/curves/stance.h"

/* In hip heights. */
#define FAR 0.4F             /* further than leaning takes the hips */
#define STEPPED 0.15F        /* a foot that ends this far away has taken a step, or a stair */
#define WALKED 0.6F          /* further than the feet go in sitting down or getting up */
#define POSTURE_CHANGE 0.25F /* in the hips' height over the feet */
#define FALLEN 0.05F         /* in FALL_SECONDS from the top of a jump, with a margin */
#define GROUNDED_SPEED 0.4F  /* per second, up or down */

#define LEAST_TURN (20 * AB_DEGREE)
#define MOST_TURN (270 * AB_DEGREE) /* the ends of a near circle say little about its size */
#define FORWARD_WITHIN (25 * AB_DEGREE)
#define STRAIGHT_WITHIN (3 * AB_DEGREE)
#define DIAGONAL_BEYOND (20 * AB_DEGREE)
#define ASKEW_BEYOND (60 * AB_DEGREE)
#define SUDDEN_TURN (30 * AB_DEGREE) /* within one sample, as no body moves */
#define SUDDEN_MOVE 0.5F
#define SAMPLES_PER_SECOND 30
#define MOST_SAMPLES 4096
#define STRIDE_SAMPLES 10 /* longer than a runner is in the air */
#define FALL_SECONDS 0.13F
#define SHORTEST_CLIMB 0.5F /* seconds */
#define THIRDS 3

AbTransform ab_travel_transform(AbTravel travel) {
    float half = travel.turn / 2;
    float chord = fabsf(half) > 1e-4F ? sinf(half) / half : 1;
    AbVec3 straight = {travel.x * chord, travel.y, travel.z * chord};
    return (AbTransform){ab_quat_rotate(ab_quat_about(AB_VEC3_Y, half), straight),
                         ab_quat_about(AB_VEC3_Y, travel.turn), AB_VEC3_ONE};
}

/* The topmost joint that moves or turns the hips; without hips, the topmost that moves at all. */
static int find_carrier(const AbRawClip *clip, const AbRig *rig) {
    int hips = rig->role_joints[AB_ROLE_HIPS];
    int carrier = -1;
    for (guint i = 0; i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        gboolean counts = track->kind == AB_CHANNEL_TRANSLATION ||
                          (track->kind == AB_CHANNEL_ROTATION && hips >= 0);
        if (counts && (carrier < 0 || track->target < carrier) &&
            (hips < 0 || ab_rig_is_within(rig, hips, track->target)) && ab_track_moves(track)) {
            carrier = track->target;
        }
    }
    return carrier;
}

/* Where a joint goes over the ground, from its rest position and facing. */
typedef struct {
    AbVec3 first, last;
    float facing; /* as it sets out */
    float turn;
} Course;

typedef struct {
    AbVec3 place;
    float yaw;
} Stand;

static Stand stand_at(const AbRawClip *clip, const AbRig *rig, int joint, float time,
                      AbLocalPose *pose) {
    ab_raw_clip_sample(clip, time, pose);
    AbTransform model = ab_local_pose_model(pose, rig, joint);
    AbQuat turn = ab_quat_mul(model.r, ab_quat_inverse(rig->joints[joint].model.r));
    return (Stand){{model.t.x, 0, model.t.z}, ab_quat_twist(turn, AB_VEC3_Y)};
}

/* Many captures begin with a frame of T-pose that faces +Z whatever the motion does. */
static Stand first_stand(const AbRawClip *clip, const AbRig *rig, int joint, AbLocalPose *pose) {
    Stand first = stand_at(clip, rig, joint, 0, pose);
    Stand next = stand_at(clip, rig, joint, 1.0F / SAMPLES_PER_SECOND, pose);
    gboolean jumps = fabsf(remainderf(next.yaw - first.yaw, 2 * AB_PI)) > SUDDEN_TURN ||
                     ab_vec3_distance(next.place, first.place) > SUDDEN_MOVE;
    return jumps ? next : first;
}

static Course follow(const AbRawClip *clip, const AbRig *rig, int joint) {
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    int count = (int)ab_clamp(clip->duration * SAMPLES_PER_SECOND, 8, MOST_SAMPLES);
    Stand first = first_stand(clip, rig, joint, pose);
    Course course = {.first = first.place, .facing = first.yaw / (count + 1)};
    float yaw = first.yaw;
    for (int i = 1; i <= count; i++) {
        Stand now = stand_at(clip, rig, joint, clip->duration * ((float)i / count), pose);
        yaw += remainderf(now.yaw - yaw, 2 * AB_PI);
        course.last = now.place;
        course.facing += yaw / (count + 1);
    }
    course.turn = yaw - first.yaw;
    gboolean spins = fabsf(course.turn) > MOST_TURN;
    course.turn = spins ? remainderf(course.turn, 2 * AB_PI) : course.turn;
    course.turn = fabsf(course.turn) < LEAST_TURN ? 0 : course.turn;
    /* The mean of a spin or a turn says little of how it began. */
    course.facing = remainderf(spins || course.turn != 0 ? first.yaw : course.facing, 2 * AB_PI);
    return course;
}

/* The turn that is no part of a walk: the drift of one that goes nearly forward. A capture on the
 * avatar's own rig has not been placed, and may face any way; of a sidestep there, only a facing
 * that is plainly not meant is taken. */
static float stray_yaw(const Course *course, gboolean is_unplaced) {
    AbVec3 way = ab_vec3_sub(course->last, course->first);
    float heading = remainderf(atan2f(way.x, way.z) - course->turn / 2, 2 * AB_PI);
    gboolean goes_ahead = course->turn == 0 &&
                          fabsf(remainderf(heading - course->facing, 2 * AB_PI)) < FORWARD_WITHIN;
    if (goes_ahead && (is_unplaced || fabsf(heading) < DIAGONAL_BEYOND)) {
        return fabsf(heading) > STRAIGHT_WITHIN ? heading : 0;
    }
    return is_unplaced && fabsf(course->facing) > ASKEW_BEYOND ? course->facing : 0;
}

/* What a clip's feet have done by its end. Lengths are in metres. */
typedef struct {
    float least_step, most_step; /* over the ground */
    float least_turn;
    float floor, climb; /* the height that they start at, and gain by stepping */
    gboolean changes_posture;
} Footwork;

typedef struct {
    float floor, hips;
} Heights;

static Heights heights_at(const AbRawClip *clip, const AbRig *rig, float time, AbLocalPose *pose) {
    g_autofree AbTransform *model = g_new(AbTransform, rig->joint_count);
    ab_raw_clip_sample(clip, time, pose);
    ab_local_pose_to_model(pose, rig, model);
    return (Heights){ab_stance_clearance(rig, model), ab_stance_pelvis(rig, model).y};
}

/* Whether the feet are no lower a moment before or after, as they are round the top of a jump. */
static gboolean is_lowest(const AbRawClip *clip, const AbRig *rig, float time, float size,
                          AbLocalPose *pose) {
    float level = heights_at(clip, rig, time, pose).floor - FALLEN * size;
    return heights_at(clip, rig, time - FALL_SECONDS, pose).floor > level &&
           heights_at(clip, rig, time + FALL_SECONDS, pose).floor > level;
}

/* The floor under one end of a clip, or NAN if the figure is in the air there. `inwards` is 1 at
 * the start and -1 at the end. A runner's floor is where a foot last came down and rose again. */
static float find_floor(const AbRawClip *clip, const AbRig *rig, float size, int inwards,
                        AbLocalPose *pose) {
    float moment = (float)inwards / SAMPLES_PER_SECOND;
    float end = inwards > 0 ? 0 : clip->duration;
    float before = heights_at(clip, rig, end, pose).floor;
    for (int i = 1; i <= STRIDE_SAMPLES && fabsf(moment * i) <= clip->duration; i++) {
        float now = heights_at(clip, rig, end + moment * i, pose).floor;
        if (fabsf(now - before) < GROUNDED_SPEED * size / SAMPLES_PER_SECOND &&
            is_lowest(clip, rig, end + moment * (i - 1), size, pose)) {
            return before;
        }
        before = now;
    }
    return NAN;
}

/* On a ladder or a ramp the feet may never rest, but each third of the clip gains its share. The
 * start of a jump gains it all at the end. */
static gboolean climbs_steadily(const AbRawClip *clip, const AbRig *rig, AbLocalPose *pose) {
    float hips[THIRDS + 1];
    for (int i = 0; i <= THIRDS; i++) {
        hips[i] = heights_at(clip, rig, clip->duration * i / THIRDS, pose).hips;
    }
    float share = (hips[THIRDS] - hips[0]) / THIRDS;
    gboolean is_steady = clip->duration > SHORTEST_CLIMB;
    for (int i = 0; i < THIRDS; i++) {
        is_steady &= fabsf(hips[i + 1] - hips[i] - share) < fabsf(share) / 2;
    }
    return is_steady;
}

static void watch_heights(const AbRawClip *clip, const AbRig *rig, float size, AbLocalPose *pose,
                          Footwork *feet) {
    Heights first = heights_at(clip, rig, 0, pose);
    Heights last = heights_at(clip, rig, clip->duration, pose);
    feet->changes_posture =
        fabsf((last.hips - last.floor) - (first.hips - first.floor)) > POSTURE_CHANGE * size;
    float floor = find_floor(clip, rig, size, 1, pose);
    float climb = find_floor(clip, rig, size, -1, pose) - floor;
    if (climbs_steadily(clip, rig, pose)) {
        floor = first.floor;
        climb = last.floor - floor;
    }
    if (fabsf(climb) > STEPPED * size && !feet->changes_posture) {
        feet->floor = floor;
        feet->climb = climb;
    }
}

static Footwork watch_feet(const AbRawClip *clip, const AbRig *rig, float size) {
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    Footwork feet = {.least_step = INFINITY, .least_turn = INFINITY};
    for (AbSide side = AB_SIDE_LEFT; side < AB_SIDE_NONE; side++) {
        int foot = rig->role_joints[ab_role_on_side(AB_ROLE_LEFT_FOOT, side)];
        Stand first = stand_at(clip, rig, foot, 0, pose);
        Stand last = stand_at(clip, rig, foot, clip->duration, pose);
        feet.least_step = MIN(feet.least_step, ab_vec3_distance(first.place, last.place));
        feet.most_step = MAX(feet.most_step, ab_vec3_distance(first.place, last.place));
        feet.least_turn = MIN(feet.least_turn, fabsf(remainderf(last.yaw - first.yaw, 2 * AB_PI)));
    }
    watch_heights(clip, rig, size, pose, &feet);
    return feet;
}

/* The feet decide, so that sitting down keeps its move on an avatar of any build. */
static gboolean ends_elsewhere(const Course *course, const Footwork *feet, float size) {
    float distance = ab_vec3_distance(course->first, course->last);
    if (feet->changes_posture) {
        return feet->least_step > WALKED * size;
    }
    return (distance > FAR * size && feet->most_step > STEPPED * size) ||
           (MIN(distance, feet->least_step) > STEPPED * size) ||
           (course->turn != 0 && feet->least_turn > LEAST_TURN) || feet->climb != 0;
}

/* The arc after which the hips stand as they did at its start. */
static AbTravel fit_arc(const Course *course, AbTransform start) {
    AbQuat back = ab_quat_inverse(start.r);
    AbVec3 first = ab_quat_rotate(back, ab_vec3_sub(course->first, start.t));
    AbVec3 last = ab_quat_rotate(back, ab_vec3_sub(course->last, start.t));
    AbTransform unit = ab_travel_transform((AbTravel){.z = 1, .turn = course->turn});
    AbVec3 chord = ab_vec3_sub(last, ab_quat_rotate(unit.r, first));
    AbVec3 way = ab_quat_rotate(ab_quat_about(AB_VEC3_Y, -course->turn / 2), chord);
    float shortening = ab_vec3_length(unit.t);
    return (AbTravel){.x = way.x / shortening, .z = way.z / shortening, .turn = course->turn};
}

AbClipPath ab_clip_path_find(const AbRawClip *clip, const AbRig *rig, AbTravelMode mode) {
    AbClipPath path = {.carrier = -1, .start = AB_TRANSFORM_IDENTITY};
    int hips = rig->role_joints[AB_ROLE_HIPS];
    int carrier = find_carrier(clip, rig);
    if (carrier < 0 || clip->duration <= 0 || mode == AB_TRAVEL_KEEP ||
        (hips < 0 && mode == AB_TRAVEL_AUTO)) {
        return path;
    }
    int body = hips < 0 ? carrier : hips;
    AbVec3 home = rig->joints[body].model.t;
    float size = MAX(fabsf(home.y), 0.1F);
    Course course = follow(clip, rig, body);
    gboolean goes_far = ab_vec3_distance(course.first, course.last) > FAR * size;
    Footwork feet = ab_stance_has_legs(rig) ? watch_feet(clip, rig, size) : (Footwork){0};
    gboolean travels = ab_stance_has_legs(rig) ? ends_elsewhere(&course, &feet, size) : goes_far;
    if (!travels && mode == AB_TRAVEL_AUTO) {
        return path;
    }
    home.y = 0;
    path.carrier = carrier;
    gboolean is_unplaced = rig->is_capture || ab_vec3_distance(course.first, home) > size;
    path.start.r = ab_quat_about(AB_VEC3_Y, goes_far ? stray_yaw(&course, is_unplaced) : 0);
    if (ab_vec3_distance(course.first, home) > FAR * size) {
        path.start.t = ab_vec3_sub(course.first, ab_quat_rotate(path.start.r, home));
    }
    path.whole = fit_arc(&course, path.start);
    path.start.t.y = feet.floor;
    path.whole.y = feet.climb;
    return path;
}

void ab_clip_path_remove(const AbClipPath *path, const AbRig *rig, float progress,
                         AbLocalPose *pose) {
    if (path->carrier < 0) {
        return;
    }
    AbTravel so_far = ab_travel_add_scaled((AbTravel){0}, path->whole, progress);
    AbTransform root = ab_transform_mul(path->start, ab_travel_transform(so_far));
    AbTransform parent = ab_local_pose_model(pose, rig, rig->joints[path->carrier].parent);
    AbTransform *local = &pose->joints[path->carrier];
    AbTransform moved = ab_transform_relative(
        parent, ab_transform_relative(root, ab_transform_mul(parent, *local)));
    local->t = moved.t;
    local->r = moved.r;
}
