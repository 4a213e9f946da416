/* Giving way: the velocity, near the one that a walker wants, that keeps it clear of others. */
#pragma once

#include "control/body/obstacle.h"

#define AB_MOST_NEIGHBOURS 8
#define AB_MOST_WALLS 6
#define AB_SOCIAL_DISTANCE 0.9 /* metres between two who talk */
#define AB_LEAST_ROOM 0.5      /* metres between two roots */
#define AB_STANDING_SPEED 0.05 /* m/s */

typedef struct {
    guint32 id;
    AbPoint at, velocity;
    AbPoint braking_way;
    double room; /* that the two like between their roots */
} AbNeighbour;

/* The nearest characters and solid objects, nearest first, as they will be when the choice takes
 * effect. */
typedef struct {
    int neighbour_count, wall_count;
    AbNeighbour neighbours[AB_MOST_NEIGHBOURS];
    AbObstacle walls[AB_MOST_WALLS];
    double wall_room;
} AbNearby;

/* A change to the wanted velocity. */
typedef struct {
    float turn;
    float pace; /* 0..1 */
} AbSwerve;

#define AB_NO_SWERVE ((AbSwerve){0, 1})

/* Looks `seconds` ahead. Both of two walkers bear right, since symmetry would deadlock them.
 * With `impatience`, from 0 to 1, it would rather step aside than wait. */
AbSwerve ab_avoid(const AbNearby *nearby, AbPoint at, AbPoint velocity, AbPoint wanted,
                  double seconds, double impatience);

AbPoint ab_swerve_apply(AbSwerve swerve, AbPoint wanted);

/* Takes from a wanted velocity what would carry it too near a wall or a neighbour to stop. `age` is
 * the seconds since the survey. A swerve is only a choice among a few, and this refines it. */
AbPoint ab_keep_clear(const AbNearby *nearby, double age, AbPoint at, AbPoint velocity,
                      AbPoint wanted);

/* 0 if the way that a walker needs to stop in is clear of walls, and of those of its neighbours;
 * else the more, the worse. While that is 0 for all, all can stop without touching. */
double ab_braking_shortfall(const AbNearby *nearby, double age, AbPoint at, AbPoint way);

/* Whoever stands on that place, or NULL. */
const AbNeighbour *ab_nearby_occupant(const AbNearby *nearby, AbPoint place);

/* Whether somebody gets in the way of a straight move that takes that long. */
gboolean ab_nearby_cross(const AbNearby *nearby, AbPoint from, AbPoint to, double seconds);

/* The nearest neighbour that is near enough to be in the way, or NULL. */
const AbNeighbour *ab_nearby_nearest(const AbNearby *nearby, AbPoint at);
