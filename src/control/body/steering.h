/* How a walker's root gathers speed, turns and comes to rest. `size` is the height of its hip
 * joints over 0.89 m: lengths go with it, and times and speeds with its square root. */
#pragma once

#include "control/body/course.h"

/* The root one step of the course later, as it makes for that velocity and that heading. */
AbRootState ab_steer(AbRootState root, AbPoint velocity, float yaw, float size);

/* The same, as it pulls up short of a collision. */
AbRootState ab_brake(AbRootState root, float yaw, float size);

/* From the root to where it can surely stop; ab_brake() needs less. */
AbPoint ab_braking_way(const AbRootState *root);

/* Where it faces once its present turn has died away. */
float ab_coasting_yaw(const AbRootState *root);

/* The most speed with which to be `distance` short of a place that is passed at `speed_there`. */
double ab_speed_before(double distance, double speed_there);

/* The speed at which to take a corner between two unit directions, and how far before it to begin
 * turning at a given speed. */
double ab_corner_speed(AbPoint in, AbPoint out);
double ab_corner_lead(AbPoint in, AbPoint out, double speed);

/* How long an unhurried stop from that speed takes. It covers half of speed times that. */
double ab_stopping_seconds(double speed, float size);

/* The last stretch of any move: the minimum-jerk curve from a moving root to rest on a spot. */
typedef struct {
    AbRootState from;
    AbSpot to;
    double start;
    double move_seconds, turn_seconds;
} AbStop;

/* Takes as long as is comfortable, and goes no faster than `top_speed` or than it already does. */
AbStop ab_stop_at(AbRootState from, double time, AbSpot to, double top_speed, float size);

/* Whether legs can follow it. If not, slow down or turn first. */
gboolean ab_stop_is_easy(const AbStop *stop, float size);

/* Stops wherever `seconds` of braking bring it, facing `yaw`. */
AbStop ab_stop_within(AbRootState from, double time, double seconds, float yaw, float size);

AbRootState ab_stop_root(const AbStop *stop, double time);
double ab_stop_end_time(const AbStop *stop);
