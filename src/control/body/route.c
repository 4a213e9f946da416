#include "control/body/route.h"

#define MOST_NODES (1 + 4 * AB_ROUTE_MOST_OBSTACLES)
/* Where each new route meets new obstacles, those beside it are learnt too, to save rounds. */
#define ROUNDS_WITHOUT_BYSTANDERS 4
#define MOST_WITH_BYSTANDERS (AB_ROUTE_MOST_OBSTACLES / 2)

/* Of the start's distance from an obstacle, to which the first leg may close in. Else one who is
 * halfway round it would be sent back to the corner behind. */
#define START_SHARE 0.6

#define SLACK 1e-3 /* metres by which a way along the margin may cut it */

typedef struct {
    AbPoint at;
    double cost; /* from the start */
    double hope; /* the least that is left to go */
    int before;
    gboolean done;
} Node;

typedef struct {
    const AbRouteRequest *request;
    int obstacle_count;
    AbObstacle obstacles[AB_ROUTE_MOST_OBSTACLES];
    gboolean overflowed;
    int node_count;
    Node nodes[MOST_NODES];
    AbPoint from, to; /* the leg that is being checked against the scene */
} Search;

static gboolean is_point_goal(const AbRouteRequest *request) {
    return request->distance == 0;
}

static gboolean same_point(AbPoint a, AbPoint b) {
    return a.x == b.x && a.z == b.z;
}

/* A leg to a point goal need keep no further off than the goal is, and one from the start only
 * a share of what the start is. */
static gboolean blocks(const Search *search, const AbObstacle *obstacle, AbPoint from, AbPoint to) {
    const AbRouteRequest *request = search->request;
    double margin = request->margin;
    if (!ab_obstacle_blocks(obstacle, from, to, margin - SLACK)) {
        return FALSE;
    }
    if (same_point(from, request->start)) {
        margin = MIN(margin, START_SHARE * ab_obstacle_distance(obstacle, from));
    }
    if (margin <= 2 * SLACK) { /* it starts inside, and may leave by the nearest side */
        return ab_point_dot(ab_point_sub(to, from), ab_obstacle_away(obstacle, from)) < 0 &&
               obstacle->radius == 0;
    }
    if (is_point_goal(request) && same_point(to, request->goal.centre)) {
        margin = CLAMP(ab_obstacle_distance(obstacle, to), 2 * SLACK, margin);
    }
    return ab_obstacle_blocks(obstacle, from, to, margin - SLACK);
}

static gboolean is_clear(const Search *search, AbPoint from, AbPoint to) {
    for (int i = 0; i < search->obstacle_count; i++) {
        if (blocks(search, &search->obstacles[i], from, to)) {
            return FALSE;
        }
    }
    return TRUE;
}

static AbPoint end_from(const AbRouteRequest *request, AbPoint from) {
    return is_point_goal(request) ? request->goal.centre
                                  : ab_obstacle_approach(&request->goal, from, request->distance);
}

static void add_node(Search *search, AbPoint at) {
    search->nodes[search->node_count++] =
        (Node){at, INFINITY, ab_point_distance(at, end_from(search->request, at)), -1, FALSE};
}

static void list_nodes(Search *search) {
    search->node_count = 0;
    add_node(search, search->request->start);
    search->nodes[0].cost = 0;
    for (int i = 0; i < 4 * search->obstacle_count; i++) {
        AbPoint at = ab_obstacle_corner(&search->obstacles[i / 4], i % 4, search->request->margin);
        if (is_clear(search, at, at)) {
            add_node(search, at);
        }
    }
}

static int most_hopeful(const Search *search) {
    int best = -1;
    double least = INFINITY;
    for (int i = 0; i < search->node_count; i++) {
        const Node *node = &search->nodes[i];
        if (!node->done && node->cost + node->hope < least) {
            least = node->cost + node->hope;
            best = i;
        }
    }
    return best;
}

/* Returns the last node before the end, or -1. */
static int search_nodes(Search *search) {
    list_nodes(search);
    for (int best = 0; best >= 0; best = most_hopeful(search)) {
        Node *node = &search->nodes[best];
        if (is_clear(search, node->at, end_from(search->request, node->at))) {
            return best;
        }
        node->done = TRUE;
        for (Node *next = search->nodes; next < search->nodes + search->node_count; next++) {
            double cost = node->cost + ab_point_distance(node->at, next->at);
            if (!next->done && cost < next->cost && is_clear(search, node->at, next->at)) {
                next->cost = cost;
                next->before = best;
            }
        }
    }
    return -1;
}

static gboolean trace(const Search *search, int last, AbRoute *route) {
    route->count = 1;
    for (int i = last; i > 0; i = search->nodes[i].before) {
        route->count++;
    }
    if (route->count > AB_ROUTE_MOST_POINTS) {
        return FALSE;
    }
    AbPoint *point = &route->points[route->count - 1];
    *point = end_from(search->request, search->nodes[last].at);
    for (int i = last; i > 0; i = search->nodes[i].before) {
        *--point = search->nodes[i].at;
    }
    return TRUE;
}

static gboolean knows(const Search *search, const AbObstacle *obstacle) {
    for (int i = 0; i < search->obstacle_count; i++) {
        if (search->obstacles[i].name == obstacle->name) {
            return TRUE;
        }
    }
    return FALSE;
}

static void learn_blocker(const AbObstacle *obstacle, gpointer data) {
    Search *search = data;
    if (blocks(search, obstacle, search->from, search->to) && !knows(search, obstacle)) {
        search->overflowed = search->obstacle_count == AB_ROUTE_MOST_OBSTACLES;
        if (!search->overflowed) {
            search->obstacles[search->obstacle_count++] = *obstacle;
        }
    }
}

static void learn_bystander(const AbObstacle *obstacle, gpointer data) {
    Search *search = data;
    if (search->obstacle_count < MOST_WITH_BYSTANDERS && !knows(search, obstacle)) {
        search->obstacles[search->obstacle_count++] = *obstacle;
    }
}

/* Returns whether it learnt of any. */
static gboolean look_along(Search *search, const AbRoute *route, double margin,
                           AbObstacleFunc learn) {
    const AbRouteRequest *request = search->request;
    int known = search->obstacle_count;
    for (int i = 0; i < route->count && !search->overflowed; i++) {
        search->from = i == 0 ? request->start : route->points[i - 1];
        search->to = route->points[i];
        request->query(search->from, search->to, margin, learn, search, request->data);
    }
    return search->obstacle_count > known || search->overflowed;
}

static const AbObstacle *nearest_to_goal(const Search *search) {
    AbPoint goal = search->request->goal.centre;
    const AbObstacle *nearest = search->obstacles;
    for (int i = 1; i < search->obstacle_count; i++) {
        const AbObstacle *other = &search->obstacles[i];
        if (ab_obstacle_distance(other, goal) < ab_obstacle_distance(nearest, goal)) {
            nearest = other;
        }
    }
    return nearest;
}

/* Leaves its large arrays to be filled as they are used. */
static void begin_search(Search *search, const AbRouteRequest *request, AbRoute *route) {
    g_assert(request->margin > 2 * SLACK && request->distance >= 0);
    search->request = request;
    search->obstacle_count = 0;
    search->overflowed = FALSE;
    route->count = 1;
    route->points[0] = end_from(request, request->start);
}

gboolean ab_route_is_straight(const AbRouteRequest *request) {
    Search search;
    AbRoute route;
    begin_search(&search, request, &route);
    return !look_along(&search, &route, request->margin, learn_blocker);
}

AbRouteResult ab_route_find(const AbRouteRequest *request, AbRoute *route, const char **blocker) {
    Search search;
    begin_search(&search, request, route);
    for (int round = 1; look_along(&search, route, request->margin, learn_blocker); round++) {
        if (round > ROUNDS_WITHOUT_BYSTANDERS) {
            look_along(&search, route, request->margin, learn_bystander);
        }
        const AbObstacle *nearest = nearest_to_goal(&search);
        *blocker = nearest->name;
        if (is_point_goal(request) && ab_obstacle_distance(nearest, request->goal.centre) <= 0) {
            return AB_ROUTE_GOAL_INSIDE;
        }
        if (search.overflowed) {
            return AB_ROUTE_TOO_INTRICATE;
        }
        int last = search_nodes(&search);
        if (last < 0) {
            return AB_ROUTE_NO_WAY;
        }
        if (!trace(&search, last, route)) {
            return AB_ROUTE_TOO_INTRICATE;
        }
    }
    return AB_ROUTE_FOUND;
}
