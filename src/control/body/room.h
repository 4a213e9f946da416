/* The scene as one walker sees it: what is in its way, now and as its neighbours plan to move. */
#pragma once

#include "animblend/control/binding.h"
#include "control/body/avoid.h"
#include "control/body/course.h"
#include "control/body/route.h"

/* Where a character's root will be, and how fast it will be going, that many seconds from now. */
typedef AbRootState (*AbForecastFunc)(const AbCharacterView *character, double seconds);

/* Its places alone, at `count` times that are `step` seconds apart, from now on. */
typedef void (*AbTraceFunc)(const AbCharacterView *character, double step, int count,
                            AbPoint *places);

typedef struct {
    const AbWorld *world;
    const AbCharacterView *walker;
    float size;
    AbForecastFunc forecast;
    AbTraceFunc trace;
    void (*prefetch)(const AbCharacterView *const *characters, int count); /* for those two */
    gboolean (*is_going)(const AbCharacterView *character);                /* or is about to */
    const AbCharacterView *met; /* whom it is going up to, and so does not avoid; or NULL */
    const AbObject *object;     /* what it is going to, and goes round even if it is not solid */
} AbRoom;

/* An object as seen from above. */
AbObstacle ab_object_outline(const AbObject *object);

/* How far it reaches above and below its centre. */
float ab_object_half_height(const AbObject *object);

/* Prefers a roomy way to a tight one, and either to one that somebody is standing in. */
AbRouteResult ab_room_route(const AbRoom *room, AbPoint start, const AbObstacle *goal,
                            double distance, AbRoute *route, const char **blocker);

/* Whether the first few metres of a leg of a route to `goal` are free. */
gboolean ab_room_is_open(const AbRoom *room, AbPoint from, AbPoint to, AbPoint goal);

/* What will be round that place, `seconds` from now. */
void ab_room_survey(const AbRoom *room, AbPoint at, double seconds, AbNearby *nearby);

/* Whether the course, from `time` on, runs into something that it did not allow for. */
gboolean ab_room_conflicts(const AbRoom *room, const AbCourse *course, double time);

static inline gboolean ab_room_is_going(const AbRoom *room, const AbNeighbour *neighbour) {
    const AbCharacterView *character = ab_world_character(room->world, neighbour->id);
    return character && room->is_going(character);
}

/* NULL for none, or one that has gone since. */
const char *ab_room_name(const AbRoom *room, const AbNeighbour *neighbour);
