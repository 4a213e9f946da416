#include "control/body/course.h"

#define SLACK 1e-6 /* of a step */

static const AbRootState *sample(const AbCourse *course, int index) {
    return &course->samples[(course->first + index) % AB_COURSE_SAMPLES];
}

void ab_course_begin(AbCourse *course, double time, AbRootState root) {
    course->start = time;
    course->first = 0;
    course->count = 1;
    course->samples[0] = root;
}

const AbRootState *ab_course_end(const AbCourse *course) {
    return sample(course, course->count - 1);
}

double ab_course_end_time(const AbCourse *course) {
    return course->start + (course->count - 1) * AB_COURSE_STEP;
}

void ab_course_push(AbCourse *course, AbRootState root) {
    g_assert(course->count < AB_COURSE_SAMPLES);
    course->samples[(course->first + course->count++) % AB_COURSE_SAMPLES] = root;
}

void ab_course_pop(AbCourse *course) {
    g_assert(course->count > 1);
    course->first = (course->first + 1) % AB_COURSE_SAMPLES;
    course->count--;
    course->start += AB_COURSE_STEP;
}

void ab_course_cut(AbCourse *course, double time) {
    double last = ceil((time - course->start) / AB_COURSE_STEP - SLACK);
    course->count = 1 + (int)CLAMP(last, 0, course->count - 1);
}

void ab_course_restart_legs(AbCourse *course) {
    for (int i = 0; i < AB_COURSE_SAMPLES; i++) {
        course->samples[i].leg = 0;
    }
}

void ab_course_pass_leg(AbCourse *course) {
    course->samples[(course->first + course->count - 1) % AB_COURSE_SAMPLES].leg++;
}

/* What the cubic through two samples adds to the first, given their difference and their rates. */
static double hermite(double change, double from_rate, double to_rate, double t) {
    return change * t * t * (3 - 2 * t) +
           AB_COURSE_STEP * t * (1 - t) * (from_rate * (1 - t) - to_rate * t);
}

AbRootState ab_course_at(const AbCourse *course, double time) {
    double position = MAX((time - course->start) / AB_COURSE_STEP, 0);
    if (position >= course->count - 1) {
        AbRootState root = *ab_course_end(course);
        root.at = ab_point_add(root.at, root.velocity, time - ab_course_end_time(course));
        return root;
    }
    const AbRootState *from = sample(course, (int)position);
    const AbRootState *to = sample(course, (int)position + 1);
    double t = position - (int)position;
    return (AbRootState){
        .at = {from->at.x + hermite(to->at.x - from->at.x, from->velocity.x, to->velocity.x, t),
               from->at.z + hermite(to->at.z - from->at.z, from->velocity.z, to->velocity.z, t)},
        .velocity = ab_point_lerp(from->velocity, to->velocity, t),
        .acceleration = ab_point_lerp(from->acceleration, to->acceleration, t),
        .yaw = from->yaw + (float)hermite(ab_turn_between(from->yaw, to->yaw), from->turn_rate,
                                          to->turn_rate, t),
        .turn_rate = ab_mix(from->turn_rate, to->turn_rate, (float)t),
        .leg = from->leg,
    };
}
