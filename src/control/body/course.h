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

/* The last sample, and its time. */
const AbRootState *ab_course_end(const AbCourse *course);
double ab_course_end_time(const AbCourse *course);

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
