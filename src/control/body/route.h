/* The shortest way round obstacles: A* over their corners. Only those that turn out to be in the
 * way are ever looked at, so a search costs the same in a large scene as in a small one. */
#pragma once

#include "control/body/obstacle.h"

#define AB_ROUTE_MOST_OBSTACLES 128
#define AB_ROUTE_MOST_POINTS 48

typedef void (*AbObstacleFunc)(const AbObstacle *obstacle, gpointer data);

/* Visits at least the obstacles within `margin` of the segment. */
typedef void (*AbObstacleQuery)(AbPoint from, AbPoint to, double margin, AbObstacleFunc visit,
                                gpointer visit_data, gpointer data);

typedef struct {
    AbPoint start;
    AbObstacle goal; /* a point, unless it has a size */
    double distance; /* from the goal's outline at which the route ends */
    double margin;   /* kept from obstacles, but for those that the start or a point goal is near */
    AbObstacleQuery query;
    gpointer data;
} AbRouteRequest;

typedef struct {
    int count;
    AbPoint points[AB_ROUTE_MOST_POINTS]; /* after the start; the last is the end */
} AbRoute;

typedef enum {
    AB_ROUTE_FOUND,
    AB_ROUTE_GOAL_INSIDE,
    AB_ROUTE_NO_WAY,
    AB_ROUTE_TOO_INTRICATE, /* past one of the limits above */
} AbRouteResult;

/* On failure, `blocker` is the name of the obstacle that is most to blame. Does not allocate. */
AbRouteResult ab_route_find(const AbRouteRequest *request, AbRoute *route, const char **blocker);

/* Whether nothing is in the straight way. */
gboolean ab_route_is_straight(const AbRouteRequest *request);
