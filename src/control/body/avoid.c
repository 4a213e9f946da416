#include "control/body/avoid.h"

/* Costs, in units of the wanted speed by which a choice differs from the wanted velocity. */
#define INTRUSION_COST 9.0 /* for the whole of someone's room, a second from now */
#define SOONEST 0.35       /* seconds, added so that the cost stays finite */
#define CHANGE_COST 0.35   /* keeps it to the side that it has chosen */
#define LEFT_COST 0.12
#define WALL_COST 2.0

#define WALL_RESPONSE 0.45 /* seconds in which it may close the gap to a wall's room */
#define SAME_PLACE 0.05    /* metres within which there is no way to part */

AbPoint ab_swerve_apply(AbSwerve swerve, AbPoint wanted) {
    return swerve.turn == 0 ? ab_point_scale(wanted, swerve.pace)
                            : ab_point_from_axes(ab_point_scale(wanted, swerve.pace),
                                                 ab_point_ahead(swerve.turn));
}

AbPoint ab_keep_off_walls(const AbNearby *nearby, AbPoint at, AbPoint velocity) {
    for (int i = 0; i < nearby->wall_count; i++) {
        double gap = ab_obstacle_distance(&nearby->walls[i], at) - nearby->wall_room;
        AbPoint away = ab_obstacle_away(&nearby->walls[i], at);
        double excess = -ab_point_dot(velocity, away) - MAX(gap, 0) / WALL_RESPONSE;
        velocity = ab_point_add(velocity, away, MAX(excess, 0));
    }
    return velocity;
}

/* How deep into the other's room it would get, beyond where it is, weighed by how soon. */
static double intrusion(const AbNeighbour *other, AbPoint at, AbPoint velocity, double seconds) {
    AbPoint apart = ab_point_sub(other->at, at);
    AbPoint closing = ab_point_sub(velocity, other->velocity);
    double approach = ab_point_dot(apart, closing);
    double distance = ab_point_length(apart);
    if (approach <= 0 || distance < SAME_PLACE) {
        return 0;
    }
    double speed = ab_point_length(closing);
    double when = MIN(approach / (speed * speed), seconds);
    double depth =
        MIN(other->room, distance) - ab_point_length(ab_point_add(apart, closing, -when));
    double until = MAX(distance - other->room, 0) / speed;
    return MAX(depth, 0) / other->room / (until + SOONEST);
}

static double danger(const AbNearby *nearby, AbPoint at, AbPoint velocity, double seconds) {
    double total = 0;
    for (int i = 0; i < nearby->neighbour_count; i++) {
        total += intrusion(&nearby->neighbours[i], at, velocity, seconds);
    }
    return INTRUSION_COST * total;
}

AbSwerve ab_avoid(const AbNearby *nearby, AbPoint at, AbPoint velocity, AbPoint wanted,
                  double seconds) {
    static const float TURNS[] = {0, -6, 6, -13, 13, -22, 22, -35, 35, -52, 52, -75, 75};
    static const float PACES[] = {1, 0.7F, 0.35F, 0};
    double speed = ab_point_length(wanted);
    AbSwerve best = AB_NO_SWERVE;
    if (speed == 0 || danger(nearby, at, wanted, seconds) == 0) {
        return best;
    }
    double least = INFINITY;
    for (guint p = 0; p < G_N_ELEMENTS(PACES); p++) {
        for (guint t = 0; t < (PACES[p] > 0 ? G_N_ELEMENTS(TURNS) : 1); t++) {
            AbSwerve swerve = {TURNS[t] * AB_DEGREE, PACES[p]};
            AbPoint choice = ab_swerve_apply(swerve, wanted);
            double cost = (swerve.turn > 0 ? LEFT_COST : 0) +
                          (ab_point_distance(choice, wanted) +
                           CHANGE_COST * ab_point_distance(choice, velocity)) /
                              speed;
            if (cost >= least) {
                continue;
            }
            AbPoint possible = ab_keep_off_walls(nearby, at, choice);
            cost += WALL_COST * ab_point_distance(possible, choice) / speed +
                    danger(nearby, at, possible, seconds);
            best = cost < least ? swerve : best;
            least = MIN(least, cost);
        }
    }
    return best;
}

const AbNeighbour *ab_nearby_occupant(const AbNearby *nearby, AbPoint place) {
    for (int i = 0; i < nearby->neighbour_count; i++) {
        const AbNeighbour *other = &nearby->neighbours[i];
        if (ab_point_length(other->velocity) < AB_STANDING_SPEED &&
            ab_point_distance(other->at, place) < AB_LEAST_ROOM - SAME_PLACE) {
            return other;
        }
    }
    return NULL;
}

gboolean ab_nearby_cross(const AbNearby *nearby, AbPoint from, AbPoint to, double seconds) {
    AbPoint velocity = ab_point_scale(ab_point_sub(to, from), 1 / seconds);
    for (int i = 0; i < nearby->neighbour_count; i++) {
        AbNeighbour other = nearby->neighbours[i];
        gboolean stands = ab_point_length(other.velocity) < AB_STANDING_SPEED;
        other.room = stands ? AB_LEAST_ROOM - SAME_PLACE : other.room;
        if (intrusion(&other, from, velocity, seconds) > 0) {
            return TRUE;
        }
    }
    return FALSE;
}

const AbNeighbour *ab_nearby_nearest(const AbNearby *nearby, AbPoint at) {
    const AbNeighbour *nearest = NULL;
    double least = 2 * AB_SOCIAL_DISTANCE;
    for (int i = 0; i < nearby->neighbour_count; i++) {
        double distance = ab_point_distance(nearby->neighbours[i].at, at);
        nearest = distance < least ? &nearby->neighbours[i] : nearest;
        least = MIN(least, distance);
    }
    return nearest;
}
