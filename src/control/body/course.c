#include "control/body/course.h"

#define SLACK 1e-6 /* of a step */

void ab_course_begin(AbCourse *course, double time, AbRootState root) {
    course->start = time;
    course->first = 0;
    course->count = 1;
    course->samples[0] = root;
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

AbRootState ab_course_at(const AbCourse *course, double time) {
    AbMoment moment = ab_course_moment(course, time);
    return (AbRootState){
        .at = ab_moment_place(moment),
        .velocity = ab_moment_velocity(moment),
        .acceleration = ab_moment_acceleration(moment),
        .yaw = ab_moment_yaw(moment),
        .turn_rate = ab_mix(moment.from->turn_rate, moment.to->turn_rate, (float)moment.share),
        .leg = moment.from->leg,
    };
}
