/* What the status says of a body. */
#include "animblend/base/json.h"
#include "control/body/body_state.h"

#define MOST_POINTS 64
#define COURSE_POINT_SECONDS 0.25
#define SAME_POINT 0.01 /* metres */

typedef struct {
    JsonBuilder *json;
    AbPoint last;
    int count;
} Line;

static void add_point(Line *line, AbPoint point) {
    if (line->count == MOST_POINTS || ab_point_distance(point, line->last) < SAME_POINT) {
        return;
    }
    json_builder_begin_array(line->json);
    json_builder_add_double_value(line->json, round(point.x * 1000) / 1000);
    json_builder_add_double_value(line->json, round(point.z * 1000) / 1000);
    json_builder_end_array(line->json);
    line->last = point;
    line->count++;
}

/* The course is already round corners that the root has yet to reach. */
static void add_journey(Line *line, const AbJourney *journey, double time) {
    if (journey->stopping && time >= journey->stop.start) {
        add_point(line, journey->stop.to.at);
        return;
    }
    double end = journey->stopping ? journey->stop.start : ab_course_end_time(&journey->course);
    for (int i = 1; time + i * COURSE_POINT_SECONDS < end; i++) {
        add_point(line, ab_course_at(&journey->course, time + i * COURSE_POINT_SECONDS).at);
    }
    if (journey->stopping) {
        add_point(line, journey->stop.to.at);
        return;
    }
    for (int i = journey->next; i < journey->route.count; i++) {
        add_point(line, journey->route.points[i]);
    }
    const AbGoal *goal = &journey->goal;
    for (int i = ab_course_end(&journey->course)->leg + 1; i <= goal->via_count; i++) {
        add_point(line, i < goal->via_count ? goal->via[i] : goal->place.centre);
    }
}

static void add_route(const AbBody *body, JsonBuilder *json) {
    Line line = {json, ab_body_spot(body).at, 0};
    if (body->gliding) {
        add_point(&line, (AbPoint){body->walker.target.x, body->walker.target.z});
    } else if (body->moving) {
        add_journey(&line, &body->journey, body->time);
    }
}

void ab_body_describe(gconstpointer self, JsonBuilder *json) {
    static const char *const POSTURES[] = {[AB_POSTURE_STANDING] = "standing",
                                           [AB_POSTURE_LOWERING] = "lowering",
                                           [AB_POSTURE_SEATED] = "seated",
                                           [AB_POSTURE_RISING] = "rising"};
    const AbBody *body = self;
    const AbObject *seat = body ? ab_world_object(ab_body_world(body), body->sitting.object) : NULL;
    ab_json_add_boolean(json, "walking",
                        body && (body->order.kind == AB_ORDER_WALK || body->moving));
    ab_json_add_string(json, "posture",
                       POSTURES[body ? body->sitting.posture : AB_POSTURE_STANDING]);
    ab_json_add_string(json, "seat", seat ? seat->id : NULL);
    ab_json_begin_array(json, "route");
    if (body) {
        add_route(body, json);
    }
    json_builder_end_array(json);
}
