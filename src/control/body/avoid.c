#include "control/body/avoid.h"

/* Costs, in units of the wanted speed by which a choice differs from the wanted velocity. */
#define INTRUSION_COST 9.0 /* for the whole of someone's room, a second from now */
#define SOONEST 0.35       /* seconds, added so that the cost stays finite */
#define CHANGE_COST 0.35   /* keeps it to the side that it has chosen */
#define LEFT_COST 0.12
#define WALL_COST 2.0
#define WAITING_COST 1.5 /* for going slower than the next */
#define EASY_PACE 0.5F

#define WALL_RESPONSE 0.45   /* seconds in which it may close the gap to a wall's room */
#define WALL_LAG 0.25        /* seconds for which it goes on as it was */
#define SQUEEZING_SPEED 0.55 /* m/s */
#define SQUEEZING_SECONDS 0.12
#define LAG 0.35
#define DEEPEST 0.12   /* of an overlap that it backs out of */
#define TOUCHING 0.57  /* metres between two walkers' roots */
#define SAFE_ROOM 0.52 /* or less: it must allow what find_limit() does, or the walker sticks */
#define SAFE_WALL_ROOM 0.21
#define IN_THE_WAY 1.3
#define SLACK 0.015
#define SAME_PLACE 0.05 /* metres within which there is no way to part */

AbPoint ab_swerve_apply(AbSwerve swerve, AbPoint wanted) {
    return swerve.turn == 0 ? ab_point_scale(wanted, swerve.pace)
                            : ab_point_from_axes(ab_point_scale(wanted, swerve.pace),
                                                 ab_point_ahead(swerve.turn));
}

/* It slides along them, the nearest last, and slows down where there is little room. */
static AbPoint keep_off_walls(const AbNearby *nearby, AbPoint at, AbPoint velocity,
                              AbPoint wanted) {
    double fastest = INFINITY;
    for (int i = nearby->wall_count - 1; i >= 0; i--) {
        AbPoint away = ab_obstacle_away(&nearby->walls[i], at);
        double gap = ab_obstacle_distance(&nearby->walls[i], at) - nearby->wall_room;
        double soon = gap + WALL_LAG * MIN(ab_point_dot(velocity, away), 0);
        double excess = -ab_point_dot(wanted, away) - MAX(soon, -DEEPEST / 2) / WALL_RESPONSE;
        wanted = ab_point_add(wanted, away, MAX(excess, 0));
        fastest = MIN(fastest, SQUEEZING_SPEED + MAX(soon, 0) / SQUEEZING_SECONDS);
    }
    return ab_point_limit(wanted, fastest);
}

static inline gboolean would_touch(AbPoint apart, AbPoint closing, double room) {
    double aside = ab_point_to_axes(apart, closing).x;
    return ab_point_dot(apart, closing) > 0 &&
           aside * aside < room * room * ab_point_dot(closing, closing);
}

/* The most speed in a direction. */
typedef struct {
    AbPoint towards;
    double most;
} Limit;

/* FALSE if the two are far apart, or will miss anyway. Two walkers each close half of the gap. */
static inline gboolean find_limit(const AbNeighbour *other, AbPoint apart, AbPoint velocity,
                                  AbPoint wanted, Limit *limit) {
    double room = MIN(TOUCHING, other->room - SAME_PLACE / 2);
    AbPoint closing = ab_point_sub(velocity, other->velocity);
    double harmless =
        room + LAG * ab_point_length(closing) + 2 * WALL_RESPONSE * ab_point_length(wanted);
    if (ab_point_dot(apart, apart) > harmless * harmless) {
        return FALSE;
    }
    if (!would_touch(apart, closing, room) &&
        !would_touch(apart, ab_point_sub(wanted, other->velocity), room)) {
        return FALSE;
    }
    AbPoint towards = ab_point_unit(apart);
    double fleeing = ab_point_dot(other->velocity, towards);
    double gap = ab_point_length(apart) - room - LAG * MAX(ab_point_dot(closing, towards), 0);
    *limit = (Limit){towards,
                     MAX(fleeing, 0) + MAX(gap, -DEEPEST) / WALL_RESPONSE / (fleeing < 0 ? 2 : 1)};
    return TRUE;
}

/* It slides past each in turn, and slows down if that has led it into another. */
AbPoint ab_keep_clear(const AbNearby *nearby, double age, AbPoint at, AbPoint velocity,
                      AbPoint wanted) {
    AbPoint aparts[AB_MOST_NEIGHBOURS];
    AbPoint clear = wanted;
    Limit limit;
    for (int i = 0; i < nearby->neighbour_count; i++) {
        const AbNeighbour *other = &nearby->neighbours[i];
        aparts[i] = ab_point_sub(ab_point_add(other->at, other->velocity, age), at);
        if (find_limit(other, aparts[i], velocity, clear, &limit)) {
            clear = ab_point_add(clear, limit.towards,
                                 MIN(limit.most - ab_point_dot(clear, limit.towards), 0));
        }
    }
    clear = keep_off_walls(nearby, at, velocity, clear);
    gboolean deflected = clear.x != wanted.x || clear.z != wanted.z;
    for (int i = 0; deflected && i < nearby->neighbour_count; i++) {
        if (find_limit(&nearby->neighbours[i], aparts[i], velocity, clear, &limit)) {
            double speed = ab_point_dot(clear, limit.towards);
            double most = MAX(limit.most, 0) + SLACK;
            clear = speed > most ? ab_point_scale(clear, most / speed) : clear;
        }
    }
    return clear;
}

double ab_braking_shortfall(const AbNearby *nearby, double age, AbPoint at, AbPoint way) {
    AbPoint stop = ab_point_add(at, way, 1);
    double length = ab_point_length(way);
    double total = 0;
    for (int i = 0; i < nearby->neighbour_count; i++) {
        const AbNeighbour *other = &nearby->neighbours[i];
        AbPoint from = ab_point_add(other->at, other->velocity, age);
        double distance = ab_point_distance(at, from);
        if (distance > SAME_PLACE &&
            distance < SAFE_ROOM + length + ab_point_length(other->braking_way)) {
            double gap =
                ab_segments_distance(at, stop, from, ab_point_add(from, other->braking_way, 1));
            total +=
                MAX(MIN(SAFE_ROOM, other->room - SAME_PLACE) - gap, 0) + (gap == 0 ? length : 0);
        }
    }
    for (int i = 0; i < nearby->wall_count; i++) {
        /* One who is already nearer, as on getting up, may go along it or away. */
        double distance = ab_obstacle_distance(&nearby->walls[i], at);
        double room = MIN(SAFE_WALL_ROOM, distance - SLACK);
        if (room > 0 && distance < room + length &&
            ab_obstacle_blocks(&nearby->walls[i], at, stop, room)) {
            total += length;
        }
    }
    return total;
}

/* How deep into the other's room it would get, beyond where it is, weighed by how soon. */
static inline double intrusion(const AbNeighbour *other, AbPoint at, AbPoint velocity,
                               double seconds) {
    AbPoint apart = ab_point_sub(other->at, at);
    AbPoint closing = ab_point_sub(velocity, other->velocity);
    double approach = ab_point_dot(apart, closing);
    if (!would_touch(apart, closing, other->room) || ab_point_length(apart) < SAME_PLACE) {
        return 0;
    }
    double distance = ab_point_length(apart);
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
                  double seconds, double impatience) {
    static const float TURNS[] = {0, -6, 6, -13, 13, -22, 22, -35, 35, -52, 52, -75, 75, -100, 100};
    static const float PACES[] = {1, 0.7F, 0.35F, 0};
    double speed = ab_point_length(wanted);
    AbSwerve best = AB_NO_SWERVE;
    if (speed == 0 || danger(nearby, at, wanted, seconds) == 0) {
        return best;
    }
    AbPoint turned[G_N_ELEMENTS(TURNS)] = {0}; /* at the first pace, which is 1 */
    double least = INFINITY;
    for (guint p = 0; p < G_N_ELEMENTS(PACES); p++) {
        for (guint t = 0; t < (PACES[p] > 0 ? G_N_ELEMENTS(TURNS) : 1); t++) {
            AbSwerve swerve = {TURNS[t] * AB_DEGREE, PACES[p]};
            turned[t] = p == 0 ? ab_swerve_apply(swerve, wanted) : turned[t];
            AbPoint choice = ab_point_scale(turned[t], swerve.pace);
            double cost = (swerve.turn > 0 ? LEFT_COST : 0) +
                          (swerve.pace < EASY_PACE ? WAITING_COST * impatience : 0) +
                          (ab_point_distance(choice, wanted) +
                           CHANGE_COST * ab_point_distance(choice, velocity)) /
                              speed;
            if (cost >= least) {
                continue;
            }
            AbPoint possible = keep_off_walls(nearby, at, velocity, choice);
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
            ab_point_distance(other->at, place) < AB_LEAST_ROOM - SLACK) {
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
        other.room = stands ? AB_LEAST_ROOM - 2 * SLACK : other.room;
        if (intrusion(&other, from, velocity, seconds) > 0) {
            return TRUE;
        }
    }
    return FALSE;
}

const AbNeighbour *ab_nearby_nearest(const AbNearby *nearby, AbPoint at) {
    const AbNeighbour *nearest = NULL;
    double least = IN_THE_WAY;
    for (int i = 0; i < nearby->neighbour_count; i++) {
        double distance = ab_point_distance(nearby->neighbours[i].at, at);
        nearest = distance < least ? &nearby->neighbours[i] : nearest;
        least = MIN(least, distance);
    }
    return nearest;
}
