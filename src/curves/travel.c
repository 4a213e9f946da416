#include "animblend/curves/travel.h"

#define FAR_IN_HIP_HEIGHTS 0.4F /* further than sitting down or leaning takes the hips */
#define LEAST_TURN (20 * AB_DEGREE)
#define MOST_TURN (270 * AB_DEGREE) /* the ends of a near circle say little about its size */
#define FORWARD_WITHIN (25 * AB_DEGREE)
#define STRAIGHT_WITHIN (3 * AB_DEGREE)
#define ASKEW_BEYOND (60 * AB_DEGREE)
#define SUDDEN_TURN (30 * AB_DEGREE) /* within one sample, as no body moves */
#define SUDDEN_MOVE 0.5F
#define SAMPLES_PER_SECOND 30
#define MOST_SAMPLES 4096

AbTransform ab_travel_transform(AbTravel travel) {
    float half = travel.turn / 2;
    float chord = fabsf(half) > 1e-4F ? sinf(half) / half : 1;
    AbVec3 straight = {travel.x * chord, 0, travel.z * chord};
    return (AbTransform){ab_quat_rotate(ab_quat_about(AB_VEC3_Y, half), straight),
                         ab_quat_about(AB_VEC3_Y, travel.turn), AB_VEC3_ONE};
}

static gboolean track_moves(const AbTrack *track) {
    int stride = track->interpolation == AB_INTERPOLATION_CUBIC ? 9 : 3;
    for (int i = stride; i < track->key_count * stride; i++) {
        if (fabsf(track->values[i] - track->values[i % stride]) > 1e-5F) {
            return TRUE;
        }
    }
    return FALSE;
}

/* The topmost joint that moves the hips along; without hips, the topmost that moves at all. */
static int find_carrier(const AbRawClip *clip, const AbRig *rig) {
    int hips = rig->role_joints[AB_ROLE_HIPS];
    int carrier = -1;
    for (guint i = 0; i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        if (track->kind == AB_CHANNEL_TRANSLATION && (carrier < 0 || track->target < carrier) &&
            (hips < 0 || ab_rig_is_within(rig, hips, track->target)) && track_moves(track)) {
            carrier = track->target;
        }
    }
    return carrier;
}

/* Where a joint goes over the ground, from its rest position and facing. */
typedef struct {
    AbVec3 first, last;
    float mean_yaw;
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
    Course course = {.first = first.place, .mean_yaw = first.yaw / (count + 1)};
    float yaw = first.yaw;
    for (int i = 1; i <= count; i++) {
        Stand now = stand_at(clip, rig, joint, clip->duration * ((float)i / count), pose);
        yaw += remainderf(now.yaw - yaw, 2 * AB_PI);
        course.last = now.place;
        course.mean_yaw += yaw / (count + 1);
    }
    course.turn = yaw - first.yaw;
    if (fabsf(course.turn) > MOST_TURN) {
        course.mean_yaw = first.yaw; /* the mean of a spin says nothing */
    }
    if (fabsf(course.turn) < LEAST_TURN || fabsf(course.turn) > MOST_TURN) {
        course.turn = 0;
    }
    return course;
}

/* Captured walks start anywhere and face any way. This is the turn that the capture added: all of
 * the heading of a forward walk, but of a sidestep only a facing that is plainly not meant. */
static float stray_yaw(const Course *course) {
    AbVec3 way = ab_vec3_sub(course->last, course->first);
    float heading = remainderf(atan2f(way.x, way.z) - course->turn / 2, 2 * AB_PI);
    float facing = remainderf(course->mean_yaw - course->turn / 2, 2 * AB_PI);
    if (fabsf(remainderf(heading - facing, 2 * AB_PI)) < FORWARD_WITHIN) {
        return fabsf(heading) > STRAIGHT_WITHIN ? heading : 0;
    }
    return fabsf(facing) > ASKEW_BEYOND ? facing : 0;
}

/* The arc after which the hips stand as they did at its start. */
static AbTravel fit_arc(const Course *course, AbTransform start) {
    AbQuat back = ab_quat_inverse(start.r);
    AbVec3 first = ab_quat_rotate(back, ab_vec3_sub(course->first, start.t));
    AbVec3 last = ab_quat_rotate(back, ab_vec3_sub(course->last, start.t));
    AbTransform unit = ab_travel_transform((AbTravel){0, 1, course->turn});
    AbVec3 chord = ab_vec3_sub(last, ab_quat_rotate(unit.r, first));
    AbVec3 way = ab_quat_rotate(ab_quat_about(AB_VEC3_Y, -course->turn / 2), chord);
    float shortening = ab_vec3_length(unit.t);
    return (AbTravel){way.x / shortening, way.z / shortening, course->turn};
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
    float far = FAR_IN_HIP_HEIGHTS * MAX(fabsf(home.y), 0.1F);
    Course course = follow(clip, rig, body);
    gboolean travels = ab_vec3_distance(course.first, course.last) > far;
    if (!travels && mode == AB_TRAVEL_AUTO) {
        return path;
    }
    home.y = 0;
    path.carrier = carrier;
    path.start.r = ab_quat_about(AB_VEC3_Y, travels ? stray_yaw(&course) : 0);
    if (ab_vec3_distance(course.first, home) > far) {
        path.start.t = ab_vec3_sub(course.first, ab_quat_rotate(path.start.r, home));
    }
    path.whole = fit_arc(&course, path.start);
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
