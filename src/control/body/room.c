#include "control/body/room.h"

#include <string.h>

#include "control/body/steering.h"

/* Metres between the root and an object. */
#define ROOMY_MARGIN 0.36
#define TIGHT_MARGIN 0.24
#define WALL_ROOM 0.238
#define LEAST_WALL_ROOM 0.19

#define BODY_RADIUS 0.29 /* a character's, to which the margins add */
#define WALKERS_ROOM 0.68
#define STANDERS_ROOM 0.54

#define STEPS_OVER 0.05F  /* metres, as of a rug or the floor itself */
#define BODY_HEIGHT 1.85F /* for size 1 */
#define SIGHT 5.0         /* metres within which characters count */
#define WALL_SIGHT 1.5
#define QUERY_PIECE 4.0 /* metres of a leg for one look in the index */
#define MOST_PIECES 16
#define MOST_SEEN 16
#define MOST_STANDING 12
#define SOON 0.3 /* seconds after a survey's moment, at which it takes the nearest */
#define CONFLICT_PROBES 5
#define CLOSES_IN 0.03

static AbVec3 vector_of(AbPoint point) {
    return (AbVec3){(float)point.x, 0, (float)point.z};
}

static AbPoint point_of(AbVec3 vector) {
    return (AbPoint){vector.x, vector.z};
}

static float half_extent(const AbObject *object, AbVec3 direction) {
    AbVec3 along =
        ab_vec3_mul(ab_quat_rotate(ab_quat_inverse(object->rotation), direction), object->size);
    return (fabsf(along.x) + fabsf(along.y) + fabsf(along.z)) / 2;
}

float ab_object_half_height(const AbObject *object) {
    return half_extent(object, AB_VEC3_Y);
}

AbObstacle ab_object_outline(const AbObject *object) {
    AbVec3 front = ab_quat_rotate(object->rotation, AB_VEC3_Z);
    front = fabsf(front.y) < G_SQRT2 / 2 ? front : ab_quat_rotate(object->rotation, AB_VEC3_Y);
    AbPoint ahead = ab_point_unit(point_of(front));
    return (AbObstacle){.name = object->id,
                        .centre = point_of(object->centre),
                        .ahead = ahead,
                        .half = {half_extent(object, vector_of((AbPoint){ahead.z, -ahead.x})),
                                 half_extent(object, vector_of(ahead))}};
}

/* A giant needs more room, but a dwarf no less. */
static double scaled(const AbRoom *room, double length) {
    return length * MAX(room->size, 1);
}

/* --- Objects --- */

typedef struct {
    const AbRoom *room;
    AbObstacleFunc visit;
    gpointer data;
} SolidVisit;

static void offer_solid(const AbObject *object, gpointer data) {
    const SolidVisit *solids = data;
    float height = object->centre.y - solids->room->walker->position.y;
    float half = ab_object_half_height(object);
    if (height + half > STEPS_OVER && height - half < BODY_HEIGHT * solids->room->size) {
        AbObstacle outline = ab_object_outline(object);
        solids->visit(&outline, solids->data);
    }
}

static void visit_solids(const AbRoom *room, AbPoint centre, double radius, AbObstacleFunc visit,
                         gpointer data) {
    SolidVisit solids = {room, visit, data};
    ab_world_visit_solids(room->world, vector_of(centre), (float)radius, offer_solid, &solids);
    if (room->object && !room->object->solid) {
        offer_solid(room->object, &solids);
    }
}

/* --- Characters --- */

/* Makes room in a list that is sorted by `keys`; gives the index for the new key, or -1. */
static inline int insert_sorted(double *keys, void *items, gsize item_size, int *count, int most,
                                double key) {
    int index = *count;
    while (index > 0 && keys[index - 1] > key) {
        index--;
    }
    if (index == most) {
        return -1;
    }
    *count = MIN(*count + 1, most);
    for (int i = *count - 1; i > index; i--) {
        keys[i] = keys[i - 1];
        memcpy((char *)items + i * item_size, (char *)items + (i - 1) * item_size, item_size);
    }
    keys[index] = key;
    return index;
}

/* The nearest few, so that the work does not grow with the crowd. */
typedef struct {
    const AbRoom *room;
    AbPoint centre;
    int count, most;
    double keys[MOST_SEEN];
    const AbCharacterView *of[MOST_SEEN];
} Seen;

static void see_character(const AbCharacterView *other, gpointer data) {
    Seen *seen = data;
    const AbRoom *room = seen->room;
    if (other == room->walker || other == room->met ||
        fabsf(other->position.y - room->walker->position.y) > BODY_HEIGHT * room->size) {
        return;
    }
    AbPoint way = ab_point_sub(point_of(other->position), seen->centre);
    int index = insert_sorted(seen->keys, (void *)seen->of, sizeof *seen->of, &seen->count,
                              seen->most, ab_point_dot(way, way));
    if (index >= 0) {
        seen->of[index] = other;
    }
}

static Seen see_characters(const AbRoom *room, AbPoint centre, double radius, int most) {
    Seen seen = {.room = room, .centre = centre, .most = most};
    ab_world_visit_characters(room->world, vector_of(centre), (float)radius, see_character, &seen);
    room->prefetch(seen.of, seen.count);
    return seen;
}

static gboolean stands(const AbRootState *root) {
    return ab_point_length(root->velocity) < AB_STANDING_SPEED;
}

/* --- Routes --- */

typedef struct {
    const AbRoom *room;
    int count;
    AbObstacle standing[MOST_STANDING];
} Obstacles;

/* One who stands on the goal is left for the walker to stop short of. Their corners are to either
 * side of the way, so that one bend passes them. */
static Obstacles list_standing(const AbRoom *room, AbPoint start, AbPoint goal) {
    Obstacles obstacles = {.room = room};
    Seen seen = see_characters(room, start, SIGHT, MOST_STANDING);
    for (int i = 0; i < seen.count; i++) {
        AbRootState now = room->forecast(seen.of[i], 0);
        AbRootState soon = stands(&now) ? room->forecast(seen.of[i], 1) : now;
        if (stands(&soon) && ab_point_distance(now.at, goal) >= AB_LEAST_ROOM) {
            float yaw = ab_point_yaw(ab_point_sub(goal, start)) + AB_PI / 4;
            obstacles.standing[obstacles.count++] =
                (AbObstacle){seen.of[i]->name, now.at, ab_point_ahead(yaw), {0, 0}, BODY_RADIUS};
        }
    }
    return obstacles;
}

static void query(AbPoint from, AbPoint to, double margin, AbObstacleFunc visit,
                  gpointer visit_data, gpointer data) {
    const Obstacles *obstacles = data;
    double length = ab_point_distance(from, to);
    int pieces = (int)CLAMP(ceil(length / QUERY_PIECE), 1, MOST_PIECES);
    for (int i = 0; i < pieces; i++) {
        visit_solids(obstacles->room, ab_point_lerp(from, to, (i + 0.5) / pieces),
                     length / pieces / 2 + margin, visit, visit_data);
    }
    for (int i = 0; i < obstacles->count; i++) {
        visit(&obstacles->standing[i], visit_data);
    }
}

static double length_of(AbPoint start, const AbRoute *route) {
    double length = 0;
    for (int i = 0; i < route->count; i++) {
        length += ab_point_distance(i == 0 ? start : route->points[i - 1], route->points[i]);
    }
    return length;
}

/* A roomy way is not worth going far round for. */
static AbRouteResult find_fitting(const AbRoom *room, AbRouteRequest request, AbRoute *route,
                                  const char **blocker) {
    static const double WORTH_A_SQUEEZE = 2; /* metres */
    request.margin = scaled(room, ROOMY_MARGIN);
    AbRouteResult result = ab_route_find(&request, route, blocker);
    double length = result == AB_ROUTE_FOUND ? length_of(request.start, route) : INFINITY;
    if (length < ab_point_distance(request.start, request.goal.centre) + WORTH_A_SQUEEZE) {
        return result;
    }
    AbRoute tight;
    request.margin = scaled(room, TIGHT_MARGIN);
    AbRouteResult tight_result = ab_route_find(&request, &tight, blocker);
    if (tight_result == AB_ROUTE_FOUND &&
        length_of(request.start, &tight) + WORTH_A_SQUEEZE < length) {
        *route = tight;
    }
    return result == AB_ROUTE_FOUND ? result : tight_result;
}

AbRouteResult ab_room_route(const AbRoom *room, AbPoint start, const AbObstacle *goal,
                            double distance, AbRoute *route, const char **blocker) {
    Obstacles obstacles = list_standing(room, start, goal->centre);
    AbRouteRequest request = {start, *goal, distance, 0, query, &obstacles};
    AbRouteResult result = find_fitting(room, request, route, blocker);
    if (result != AB_ROUTE_FOUND && obstacles.count > 0) {
        obstacles.count = 0;
        result = find_fitting(room, request, route, blocker);
    }
    return result;
}

gboolean ab_room_is_open(const AbRoom *room, AbPoint from, AbPoint to, AbPoint goal) {
    to = ab_point_add(from, ab_point_limit(ab_point_sub(to, from), SIGHT), 1);
    Obstacles obstacles = list_standing(room, from, goal);
    AbRouteRequest request = {from, ab_obstacle_at(to), 0, LEAST_WALL_ROOM, query, &obstacles};
    return ab_route_is_straight(&request);
}

/* --- Giving way --- */

typedef struct {
    AbNearby *nearby;
    AbPoint at;
    double keys[AB_MOST_WALLS];
} Walls;

static void see_wall(const AbObstacle *wall, gpointer data) {
    Walls *walls = data;
    AbNearby *nearby = walls->nearby;
    double distance = ab_obstacle_distance(wall, walls->at);
    int index = distance <= 0 ? -1
                              : insert_sorted(walls->keys, nearby->walls, sizeof *wall,
                                              &nearby->wall_count, AB_MOST_WALLS, distance);
    if (index >= 0) {
        nearby->walls[index] = *wall;
    }
}

/* Those who are nearest now need not be by then, so it asks more of them than it keeps. */
void ab_room_survey(const AbRoom *room, AbPoint at, double seconds, AbNearby *nearby) {
    nearby->neighbour_count = nearby->wall_count = 0;
    nearby->wall_room = scaled(room, WALL_ROOM);
    visit_solids(room, at, WALL_SIGHT, see_wall, &(Walls){.nearby = nearby, .at = at});
    Seen seen = see_characters(room, at, SIGHT + seconds, MOST_SEEN);
    double keys[AB_MOST_NEIGHBOURS];
    for (int i = 0; i < seen.count; i++) {
        AbRootState root = room->forecast(seen.of[i], seconds);
        AbPoint way = ab_point_sub(ab_point_add(root.at, root.velocity, SOON), at);
        int index =
            insert_sorted(keys, nearby->neighbours, sizeof(AbNeighbour), &nearby->neighbour_count,
                          AB_MOST_NEIGHBOURS, ab_point_dot(way, way));
        if (index >= 0) {
            nearby->neighbours[index] =
                (AbNeighbour){seen.of[i]->id, root.at, root.velocity, ab_braking_way(&root),
                              scaled(room, stands(&root) ? STANDERS_ROOM : WALKERS_ROOM)};
        }
    }
}

typedef struct {
    AbPoint path[CONFLICT_PROBES + 1];
    gboolean found;
} Conflict;

static void test_wall(const AbObstacle *wall, gpointer data) {
    Conflict *conflict = data;
    double least = MIN(LEAST_WALL_ROOM, ab_obstacle_distance(wall, conflict->path[0]) - CLOSES_IN);
    for (int i = 0; i < CONFLICT_PROBES && least > 0; i++) {
        conflict->found |=
            ab_obstacle_blocks(wall, conflict->path[i], conflict->path[i + 1], least);
    }
}

gboolean ab_room_conflicts(const AbRoom *room, const AbCourse *course, double time) {
    double step = (ab_course_end_time(course) - time) / CONFLICT_PROBES;
    Conflict conflict = {0};
    for (int i = 0; i <= CONFLICT_PROBES; i++) {
        conflict.path[i] = ab_moment_place(ab_course_moment(course, time + i * step));
    }
    AbPoint middle = conflict.path[CONFLICT_PROBES / 2];
    double length = ab_point_distance(conflict.path[0], conflict.path[CONFLICT_PROBES]);
    visit_solids(room, middle, length + WALL_ROOM, test_wall, &conflict);
    Seen seen = see_characters(room, middle, length + 2 * AB_SOCIAL_DISTANCE, AB_MOST_NEIGHBOURS);
    for (int k = 0; k < seen.count; k++) {
        AbPoint other[CONFLICT_PROBES + 1];
        room->trace(seen.of[k], step, G_N_ELEMENTS(other), other);
        double now = ab_point_distance(other[0], conflict.path[0]);
        double least = MIN(AB_LEAST_ROOM - CLOSES_IN, now - CLOSES_IN);
        for (int i = 1; i <= CONFLICT_PROBES; i++) {
            conflict.found |= ab_point_distance(other[i], conflict.path[i]) < least;
        }
    }
    return conflict.found;
}

const char *ab_room_name(const AbRoom *room, const AbNeighbour *neighbour) {
    const AbCharacterView *character =
        neighbour ? ab_world_character(room->world, neighbour->id) : NULL;
    return character ? character->name : NULL;
}
