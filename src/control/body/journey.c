#include "control/body/journey.h"

#define HORIZON 1.0 /* seconds for size 1: a swing, and on to the middle of the stance */
#define LONGEST_HORIZON ((AB_COURSE_SAMPLES - 4) * AB_COURSE_STEP)
#define SAMPLES_IN_USE 9 /* from the present on, by the carriage */
#define STEPS_PER_SURVEY 4
#define AVOIDS_AHEAD 2.5 /* seconds */
#define ROUTE_INTERVAL 1.0

#define NO_TURN_WITHIN 0.35 /* for size 1, as are the next two */
#define DIRECT_WITHIN 0.6   /* it steps straight there, whichever way it faces */
#define DIRECT_FACING_WITHIN 0.9
#define SLOW 0.45             /* m/s from which it can stop in any direction */
#define STOP_BEARING 0.35     /* the least cosine between its way and the goal's, if faster */
#define SHORTEST_STOP 0.62    /* of an unhurried one */
#define LONGEST_DIRECT 1.5    /* seconds at its top speed */
#define LAST_LEG_GAIN 2.5     /* 1/s */
#define LAST_LEG_BOLDNESS 1.2 /* the stop itself begins before this braking would */
#define CORNER_WITHIN 0.08

#define HEADWAY 0.4 /* metres, or less for the slow */
#define PATIENCE 4.0
#define PATIENCE_WITH_WALKERS 12.0
#define LEANING 0.4        /* m/s: one who has stopped still leans towards the way that it faces */
#define SPARE_SECONDS 30.0 /* and this many times the route's own, before it gives up */
#define SPARE_FACTOR 4.0

static const AbRootState *lead_of(const AbJourney *journey) {
    return ab_course_end(&journey->course);
}

static double lead_time(const AbJourney *journey) {
    return ab_course_end_time(&journey->course);
}

static gboolean is_last_stage(const AbJourney *journey) {
    return lead_of(journey)->leg >= journey->goal.via_count;
}

void ab_journey_begin(AbJourney *journey, float size, double time, AbRootState root) {
    journey->size = size;
    ab_course_begin(&journey->course, time, root);
    ab_journey_halt(journey, 0);
}

static void stop_within(AbJourney *journey, double seconds, float yaw) {
    double speed = ab_point_length(lead_of(journey)->velocity);
    seconds = MAX(seconds, ab_stopping_seconds(speed, journey->size));
    journey->stop =
        ab_stop_within(*lead_of(journey), lead_time(journey), seconds, yaw, journey->size);
    journey->stopping = TRUE;
    journey->gave_up = FALSE;
    journey->cause[0] = '\0';
}

void ab_journey_halt(AbJourney *journey, double seconds) {
    stop_within(journey, seconds, ab_coasting_yaw(lead_of(journey)));
}

void ab_journey_turn(AbJourney *journey, float yaw) {
    stop_within(journey, 0, yaw);
}

static void give_up(AbJourney *journey, const char *problem, const char *name) {
    ab_journey_halt(journey, 0);
    journey->gave_up = TRUE;
    g_snprintf(journey->cause, sizeof journey->cause, name ? "%s \"%s\"" : "%s", problem, name);
}

/* --- The route --- */

static double length_after(const AbJourney *journey, int point) {
    double length = 0;
    for (int i = point + 1; i < journey->route.count; i++) {
        length += ab_point_distance(journey->route.points[i - 1], journey->route.points[i]);
    }
    return length;
}

static void find_route(AbJourney *journey, const AbRoom *room) {
    static const char *const PROBLEMS[] = {
        [AB_ROUTE_GOAL_INSIDE] = "the goal is inside",
        [AB_ROUTE_NO_WAY] = "there is no way past",
        [AB_ROUTE_TOO_INTRICATE] = "there are too many obstacles on the way, such as",
    };
    const AbGoal *goal = &journey->goal;
    const AbRootState *lead = lead_of(journey);
    gboolean last = is_last_stage(journey);
    AbObstacle place = last ? goal->place : ab_obstacle_at(goal->via[lead->leg]);
    const char *blocker = NULL;
    AbRouteResult result =
        ab_room_route(room, lead->at, &place, last ? goal->distance : 0, &journey->route, &blocker);
    journey->route_start = lead->at;
    journey->next = 0;
    journey->routed_at = lead_time(journey);
    if (result != AB_ROUTE_FOUND) {
        give_up(journey, PROBLEMS[result], blocker);
    }
}

static void begin_stage(AbJourney *journey, const AbRoom *room) {
    find_route(journey, room);
    double length = ab_point_distance(journey->route_start, journey->route.points[0]) +
                    length_after(journey, 0);
    journey->deadline =
        lead_time(journey) + SPARE_SECONDS + SPARE_FACTOR * length / journey->goal.speed;
}

static void set_off(AbJourney *journey) {
    journey->stopping = journey->gave_up = FALSE;
    journey->cause[0] = '\0';
    journey->steps_to_survey = 0;
}

void ab_journey_resume(AbJourney *journey, const AbRoom *room) {
    set_off(journey);
    find_route(journey, room);
}

void ab_journey_go(AbJourney *journey, const AbRoom *room, const AbGoal *goal) {
    const AbRootState *lead = lead_of(journey);
    ab_course_restart_legs(&journey->course);
    journey->goal = *goal;
    journey->keeps_yaw = goal->via_count == 0 && ab_point_distance(lead->at, goal->place.centre) <
                                                     NO_TURN_WITHIN * journey->size;
    journey->headway = lead->at;
    journey->headway_at = journey->waited_at = lead_time(journey);
    set_off(journey);
    begin_stage(journey, room);
}

/* Looks along the route's own line, which the root leaves at corners and to give way. */
gboolean ab_journey_route_holds(const AbJourney *journey, const AbRoom *room) {
    AbPoint to = journey->route.points[journey->next];
    AbPoint from =
        journey->next > 0 ? journey->route.points[journey->next - 1] : journey->route_start;
    from = ab_point_add(
        to, ab_point_limit(ab_point_sub(from, to), ab_point_distance(lead_of(journey)->at, to)), 1);
    return ab_room_is_open(room, from, to, journey->goal.place.centre);
}

static gboolean way_may_clear(const AbJourney *journey, const AbRoom *room) {
    for (int i = 0; i < journey->nearby.neighbour_count; i++) {
        const AbNeighbour *other = &journey->nearby.neighbours[i];
        if (ab_point_distance(other->at, lead_of(journey)->at) < 2 * AB_SOCIAL_DISTANCE &&
            (ab_point_length(other->velocity) > AB_STANDING_SPEED ||
             ab_room_is_going(room, other))) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Giving way may take it past a corner, or round the other side. */
static gboolean has_strayed(const AbJourney *journey) {
    const AbRootState *lead = lead_of(journey);
    AbPoint way = ab_point_sub(journey->route.points[journey->next], lead->at);
    return journey->next + 1 < journey->route.count && ab_point_dot(way, lead->velocity) < 0;
}

static void watch_headway(AbJourney *journey, const AbRoom *room) {
    const AbRootState *lead = lead_of(journey);
    double time = lead_time(journey);
    if (ab_point_distance(lead->at, journey->headway) > MIN(HEADWAY, journey->goal.speed)) {
        journey->headway = lead->at;
        journey->headway_at = time;
    }
    double stalled = time - journey->headway_at;
    const AbNearby *nearby = &journey->nearby;
    if (stalled > PATIENCE / 2 && way_may_clear(journey, room)) {
        journey->waited_at = time;
    }
    if (time > journey->deadline || stalled > PATIENCE_WITH_WALKERS ||
        MIN(stalled, time - journey->waited_at) > PATIENCE) {
        const char *name = ab_room_name(room, ab_nearby_nearest(nearby, lead->at));
        name = name || nearby->wall_count == 0 ? name : nearby->walls[0].name;
        give_up(journey, name ? "it cannot get past" : "it makes no headway", name);
    } else if (time - journey->routed_at >= ROUTE_INTERVAL &&
               (stalled > PATIENCE / 2 || has_strayed(journey) ||
                !ab_journey_route_holds(journey, room))) {
        find_route(journey, room);
    }
}

/* --- One step of the course --- */

/* Where the route goes after its present point; FALSE at the end. */
static gboolean point_after(const AbJourney *journey, AbPoint *point) {
    const AbGoal *goal = &journey->goal;
    int leg = lead_of(journey)->leg;
    if (journey->next + 1 < journey->route.count) {
        *point = journey->route.points[journey->next + 1];
    } else if (leg < goal->via_count) {
        *point = leg + 1 < goal->via_count ? goal->via[leg + 1] : goal->place.centre;
    }
    return journey->next + 1 < journey->route.count || leg < goal->via_count;
}

typedef struct {
    AbPoint way; /* to the present point */
    double speed;
    gboolean last, at_corner;
} Aim;

static Aim take_aim(const AbJourney *journey) {
    const AbRootState *lead = lead_of(journey);
    AbPoint point = journey->route.points[journey->next];
    Aim aim = {.way = ab_point_sub(point, lead->at), .speed = journey->goal.speed};
    double distance = ab_point_length(aim.way);
    AbPoint after;
    aim.last = !point_after(journey, &after);
    if (aim.last) {
        aim.speed = MIN(aim.speed, MIN(LAST_LEG_BOLDNESS * ab_speed_before(distance, 0),
                                       LAST_LEG_GAIN * distance));
        return aim;
    }
    AbPoint in = ab_point_unit(aim.way);
    AbPoint out = ab_point_unit(ab_point_sub(after, point));
    double there =
        MIN(ab_corner_speed(in, out), ab_speed_before(ab_point_distance(point, after), SLOW));
    there = MIN(there, aim.speed);
    aim.speed =
        MIN(aim.speed, ab_speed_before(distance - 2 * ab_corner_lead(in, out, there), there));
    aim.at_corner =
        distance < MAX(ab_corner_lead(in, out, ab_point_length(lead->velocity)), CORNER_WITHIN);
    return aim;
}

static gboolean can_stop_at(const AbJourney *journey, AbPoint end) {
    const AbRootState *lead = lead_of(journey);
    const AbGoal *goal = &journey->goal;
    AbPoint way = ab_point_sub(end, lead->at);
    double distance = ab_point_length(way);
    double speed = ab_point_length(lead->velocity);
    double seconds = ab_stopping_seconds(speed, journey->size);
    double direct = (goal->distance > 0 ? DIRECT_FACING_WITHIN : DIRECT_WITHIN) * journey->size;
    double usual = speed * (seconds / 2 + AB_COURSE_STEP);
    gboolean in_reach = distance <= MAX(MIN(direct, LONGEST_DIRECT * goal->speed), usual);
    gboolean on_course = ab_point_dot(way, lead->velocity) > STOP_BEARING * distance * speed &&
                         distance > SHORTEST_STOP * usual;
    return in_reach && (speed < SLOW * sqrtf(journey->size) || on_course) &&
           !ab_nearby_cross(&journey->nearby, lead->at, end, seconds);
}

static float final_yaw(const AbJourney *journey, AbPoint end) {
    const AbGoal *goal = &journey->goal;
    const AbRootState *lead = lead_of(journey);
    AbPoint way = ab_point_sub(end, lead->at);
    if (goal->has_yaw) {
        return goal->yaw;
    }
    if (goal->distance > 0) {
        return ab_point_yaw(ab_point_scale(ab_obstacle_away(&goal->place, end), -1));
    }
    gboolean has_way = !journey->keeps_yaw && ab_point_length(way) > CORNER_WITHIN;
    return has_way ? ab_point_yaw(way) : ab_coasting_yaw(lead);
}

/* If somebody stands on the goal and means to stay, it stops short of them. */
static void try_stopping(AbJourney *journey, const AbRoom *room) {
    const AbRootState *lead = lead_of(journey);
    AbPoint end = journey->route.points[journey->next];
    const AbNeighbour *occupant = ab_nearby_occupant(&journey->nearby, end);
    if (occupant && ab_room_is_going(room, occupant)) {
        return;
    }
    if (occupant) {
        AbPoint back = ab_point_sub(lead->at, occupant->at);
        end = ab_point_add(occupant->at, ab_point_limit(back, AB_SOCIAL_DISTANCE), 1);
    }
    if (!can_stop_at(journey, end)) {
        return;
    }
    float yaw = occupant ? ab_coasting_yaw(lead) : final_yaw(journey, end);
    journey->stop = ab_stop_at(*lead, lead_time(journey), (AbSpot){end, yaw}, journey->goal.speed,
                               journey->size);
    journey->stopping = ab_stop_is_easy(&journey->stop, journey->size);
    const char *name = ab_room_name(room, occupant);
    if (journey->stopping && occupant) {
        g_snprintf(journey->cause, sizeof journey->cause, "the goal is taken by \"%s\"",
                   name ? name : "");
    }
}

static void pass_corner(AbJourney *journey, const AbRoom *room) {
    if (journey->next + 1 < journey->route.count) {
        journey->next++;
    } else {
        ab_course_pass_leg(&journey->course);
        begin_stage(journey, room);
    }
}

static double shortfall(const AbJourney *journey, double age, const AbRootState *root) {
    return ab_braking_shortfall(&journey->nearby, age + AB_COURSE_STEP, root->at,
                                ab_braking_way(root));
}

/* Steering takes time to follow a choice, and others change theirs. So it brakes, rather than go
 * where it could not stop clear of everything. */
static AbRootState steer_safely(const AbJourney *journey, AbPoint wanted) {
    const AbRootState *lead = lead_of(journey);
    double age = lead_time(journey) - journey->surveyed_at;
    AbPoint velocity = ab_keep_clear(&journey->nearby, age, lead->at, lead->velocity,
                                     ab_swerve_apply(journey->swerve, wanted));
    float yaw = ab_point_yaw(ab_point_add(velocity, wanted, 0.3));
    AbRootState going = ab_steer(*lead, velocity, yaw, journey->size);
    double lack = shortfall(journey, age, &going);
    if (lack == 0) {
        return going;
    }
    AbRootState braking = ab_brake(*lead, yaw, journey->size);
    return shortfall(journey, age, &braking) < lack ? braking : going;
}

static AbRootState next_root(AbJourney *journey, const AbRoom *room, double now) {
    const AbRootState *lead = lead_of(journey);
    gboolean surveys = !journey->stopping && journey->steps_to_survey-- == 0;
    if (surveys) {
        ab_room_survey(room, lead->at, lead_time(journey) - now, &journey->nearby);
        gboolean crowded = ab_nearby_nearest(&journey->nearby, lead->at) != NULL;
        journey->steps_to_survey = (crowded ? STEPS_PER_SURVEY / 2 : STEPS_PER_SURVEY) - 1;
        journey->surveyed_at = lead_time(journey);
        watch_headway(journey, room);
    }
    Aim aim = {0};
    while (!journey->stopping && (aim = take_aim(journey)).at_corner) {
        pass_corner(journey, room);
    }
    if (!journey->stopping && aim.last) {
        try_stopping(journey, room);
    }
    if (journey->stopping) {
        return ab_stop_root(&journey->stop, lead_time(journey) + AB_COURSE_STEP);
    }
    AbPoint wanted = ab_point_scale(ab_point_unit(aim.way), aim.speed);
    if (surveys) {
        double seconds = MIN(AVOIDS_AHEAD, ab_point_length(aim.way) / MAX(aim.speed, 1e-3) + 0.5);
        float stalled = (float)(lead_time(journey) - journey->headway_at);
        float impatience = ab_share(PATIENCE / 4, PATIENCE / 2, stalled);
        AbPoint going =
            ab_point_add(lead->velocity, ab_point_ahead(lead->yaw), LEANING * impatience);
        journey->swerve = ab_avoid(&journey->nearby, lead->at, going, wanted, seconds, impatience);
    }
    return steer_safely(journey, wanted);
}

gboolean ab_journey_is_due(const AbJourney *journey, double time) {
    return lead_time(journey) < time + MIN(HORIZON * sqrtf(journey->size), LONGEST_HORIZON);
}

void ab_journey_prefetch(const AbJourney *journey, double time) {
    const AbCourse *course = &journey->course;
    int now = (int)CLAMP((time - course->start) * (1 / AB_COURSE_STEP), 0, AB_COURSE_SAMPLES);
    for (int i = 0; i < SAMPLES_IN_USE; i++) {
        ab_prefetch(ab_course_sample(course, now + i), 1);
    }
    ab_prefetch(&journey->goal,
                G_STRUCT_OFFSET(AbJourney, stop) - G_STRUCT_OFFSET(AbJourney, goal));
    if (ab_journey_is_due(journey, time)) {
        ab_prefetch(ab_course_end(course), 2 * sizeof(AbRootState));
        ab_prefetch(journey->goal.via, 2 * AB_CACHE_LINE);
        ab_prefetch(&journey->swerve, 3 * AB_CACHE_LINE);
        ab_prefetch(&journey->nearby, G_STRUCT_OFFSET(AbNearby, walls[1]));
    }
}

void ab_journey_advance(AbJourney *journey, const AbRoom *room, double time) {
    AbCourse *course = &journey->course;
    while (ab_journey_is_due(journey, time)) {
        if (course->count == AB_COURSE_SAMPLES) {
            ab_course_pop(course);
        }
        ab_course_push(course, next_root(journey, room, time));
    }
}

const AbSpot *ab_journey_end(const AbJourney *journey) {
    return journey->stopping ? &journey->stop.to : NULL;
}

gboolean ab_journey_is_over(const AbJourney *journey, double time) {
    return journey->stopping && time >= ab_stop_end_time(&journey->stop);
}
