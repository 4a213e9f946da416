/* Takes the root somewhere: along a route, giving way to others, to a stop. It does so by adding to
 * the far end of a course, which it cuts back when the goal or the surroundings change. */
#pragma once

#include "animblend/control/body.h"
#include "control/body/room.h"
#include "control/body/steering.h"

typedef struct {
    AbObstacle place; /* a point, unless it has a size */
    double distance;  /* at which to stop from it, facing it; 0 to stop on it */
    gboolean has_yaw; /* to end with, instead of the way that it is going */
    float yaw;
    double speed;
    const AbPoint *via; /* borrowed points to pass first */
    int via_count;
} AbGoal;

typedef struct {
    float size;
    AbCourse course;
    AbGoal goal;
    gboolean keeps_yaw; /* the goal is too near to turn for */

    gboolean stopping;
    gboolean gave_up;
    AbStop stop;

    AbSwerve swerve;
    int steps_to_survey;
    double surveyed_at, routed_at, deadline;
    AbPoint headway; /* where it last made some, and when */
    double headway_at;
    double waited_at; /* when another walker was last near, who might clear the way */

    AbPoint route_start;
    int next;      /* among the route's points */
    AbRoute route; /* to the next point to pass, or else to the goal */
    AbNearby nearby;
    char cause[AB_CAUSE_BYTES]; /* why the stop is not at the goal; empty if it is */
} AbJourney;

void ab_journey_begin(AbJourney *journey, float size, double time, AbRootState root);

/* These take effect from the end of the course, so cut it first. */
void ab_journey_go(AbJourney *journey, const AbRoom *room, const AbGoal *goal);
void ab_journey_halt(AbJourney *journey, double seconds); /* or longer, if it must */
void ab_journey_turn(AbJourney *journey, float yaw);

/* Plans on to the same goal, or to that goal as it has moved, keeping the points passed. */
void ab_journey_resume(AbJourney *journey, const AbRoom *room);

/* Whether the next few metres of its route are still free. */
gboolean ab_journey_route_holds(const AbJourney *journey, const AbRoom *room);

/* Whether ab_journey_advance() has anything to do. */
gboolean ab_journey_is_due(const AbJourney *journey, double time);

/* A hint, for a journey that will shortly be followed to that time. */
void ab_journey_prefetch(const AbJourney *journey, double time);

/* Extends the course to as far beyond `time` as steps need, and forgets what is past. */
void ab_journey_advance(AbJourney *journey, const AbRoom *room, double time);

/* Where it comes to rest, once that is known; else NULL. */
const AbSpot *ab_journey_end(const AbJourney *journey);

gboolean ab_journey_is_over(const AbJourney *journey, double time);
