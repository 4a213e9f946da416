/* The root's path from now until about a second ahead. It is steered at its far end, so that a
 * foot can be put where the body is really going to be, and other walkers can see that too. Its
 * samples are evenly spaced in time, whatever the tick rate. */
#pragma once

#include "control/body/ground.h"

#define AB_COURSE_STEP 0.05 /* seconds */
#define AB_COURSE_SAMPLES 32

typedef struct {
    AbPoint at, velocity, acceleration;
    float yaw, turn_rate;
    int leg; /* how many points of its `route` it has passed */
} AbRootState;

typedef struct {
    double start; /* the time of the first sample */
    int first, count;
    AbRootState samples[AB_COURSE_SAMPLES]; /* a ring */
} AbCourse;

static inline AbSpot ab_root_spot(const AbRootState *root) {
    return (AbSpot){root->at, root->yaw};
}

void ab_course_begin(AbCourse *course, double time, AbRootState root);

static inline const AbRootState *ab_course_sample(const AbCourse *course, int index) {
    return &course->samples[(guint)(course->first + index) % AB_COURSE_SAMPLES];
}

/* The last sample, and its time. */
static inline const AbRootState *ab_course_end(const AbCourse *course) {
    return ab_course_sample(course, course->count - 1);
}

static inline double ab_course_end_time(const AbCourse *course) {
    return course->start + (course->count - 1) * AB_COURSE_STEP;
}

/* Adds a sample; there must be room. */
void ab_course_push(AbCourse *course, AbRootState root);

/* Forgets the first sample, which must not be the only one. */
void ab_course_pop(AbCourse *course);

/* Forgets the samples after the first that is at or past `time`. */
void ab_course_cut(AbCourse *course, double time);

/* Count the points of a `route` from none again, or one more as passed by the last sample. */
void ab_course_restart_legs(AbCourse *course);
void ab_course_pass_leg(AbCourse *course);

/* Between samples it is interpolated, and past the last it keeps its velocity. */
AbRootState ab_course_at(const AbCourse *course, double time);

/* The same in parts, for callers that need only some. */
typedef struct {
    const AbRootState *from, *to;
    double share;  /* of the way between them */
    double beyond; /* seconds past the last */
} AbMoment;

static inline AbMoment ab_course_moment(const AbCourse *course, double time) {
    double position = MAX((time - course->start) * (1 / AB_COURSE_STEP), 0);
    if (position >= course->count - 1) {
        const AbRootState *end = ab_course_end(course);
        return (AbMoment){end, end, 0, time - ab_course_end_time(course)};
    }
    int index = (int)position;
    return (AbMoment){ab_course_sample(course, index), ab_course_sample(course, index + 1),
                      position - index, 0};
}

/* What the cubic through two samples adds to the first, given their difference and their rates. */
static inline double ab_moment_cubic(AbMoment moment, double change, double from_rate,
                                     double to_rate) {
    double t = moment.share;
    double bow = AB_COURSE_STEP * t * (1 - t);
    return change * (t * t * (3 - 2 * t)) + from_rate * (bow * (1 - t)) - to_rate * (bow * t);
}

static inline AbPoint ab_moment_place(AbMoment moment) {
    const AbRootState *from = moment.from;
    const AbRootState *to = moment.to;
    AbPoint change = ab_point_sub(to->at, from->at);
    AbPoint way = {ab_moment_cubic(moment, change.x, from->velocity.x, to->velocity.x),
                   ab_moment_cubic(moment, change.z, from->velocity.z, to->velocity.z)};
    return ab_point_add(ab_point_add(from->at, way, 1), from->velocity, moment.beyond);
}

static inline AbPoint ab_moment_velocity(AbMoment moment) {
    return ab_point_lerp(moment.from->velocity, moment.to->velocity, moment.share);
}

static inline AbPoint ab_moment_acceleration(AbMoment moment) {
    return ab_point_lerp(moment.from->acceleration, moment.to->acceleration, moment.share);
}

static inline float ab_moment_yaw(AbMoment moment) {
    const AbRootState *from = moment.from;
    return from->yaw + (float)ab_moment_cubic(moment, ab_turn_between(from->yaw, moment.to->yaw),
                                              from->turn_rate, moment.to->turn_rate);
}
