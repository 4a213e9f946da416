#include "control/body/steering.h"

#define HARDEST_PUSH 1.7  /* m/s^2: people circle 0.6 m at 1 m/s */
#define HARDEST_JERK 7.0  /* m/s^3 */
#define RESPONSE 0.3      /* seconds in which a small error of velocity is made good */
#define BRAKING 1.1       /* m/s^2, planned for ahead of a corner */
#define CORNER_CHANGE 1.1 /* m/s of velocity, which cuts a corner by about 10 cm */

/* The same when it must pull up. */
#define HARDEST_STOP 2.4
#define URGENT_JERK 14.0
#define URGENT_RESPONSE 0.2
#define PUSH_LINGERS 0.2 /* seconds, while it is being reversed */

#define FASTEST_TURN (130 * AB_DEGREE) /* a second */
#define TURN_PUSH (480 * AB_DEGREE)    /* a second squared */
#define TURN_GAIN 3.6F                 /* 1/s */
#define MOST_SLIP (28 * AB_DEGREE)
#define SLIPS_FREELY_BELOW 0.1F /* m/s */
#define SLIPS_LEAST_FROM 0.75F
#define FULL_SPEED_WITHIN (10 * AB_DEGREE) /* of the way that it faces */
#define NO_SPEED_BEYOND (88 * AB_DEGREE)

#define STOP_SECONDS 1.1
#define STOP_BRAKING 1.25 /* m/s^2 on average, from speeds that need longer */
#define TURN_SECONDS 0.9
#define TURN_SECONDS_PER_RADIAN (0.005 / AB_DEGREE)
#define TURN_SLOWING 0.5 /* for each m/s, so that it has slowed by the time it is side on */

/* A stop's length is chosen among these, for the least of its peak acceleration plus the costs. */
#define QUICKEST_STOP 0.3
#define STOP_LENGTH_RATIO 1.06
#define STOP_LENGTHS 60
#define STOP_PROBES 12
#define COST_PER_SECOND 1.8
#define COST_PER_EXCESS_SPEED 200.0
#define COST_PER_SIDEWAYS 12.0 /* for each m/s, sideways or back, beyond the next */
#define EASY_SIDEWAYS 0.35
#define FASTEST_SIDEWAYS 0.5
#define NEARLY_STILL 0.1    /* m/s, from which any stop will do */
#define SPEED_HEADROOM 0.98 /* for a peak between probes */

/* Legs can only go sideways slowly, so a fast body turns no sooner than its path. */
static float turn_rate_towards(const AbRootState *root, float yaw, float tempo) {
    float speed = (float)ab_point_length(root->velocity);
    float going = ab_point_yaw(root->velocity);
    float bound = ab_smooth(SLIPS_FREELY_BELOW, SLIPS_LEAST_FROM, speed / tempo);
    float wanted_slip = ab_turn_between(going, root->yaw) + ab_turn_between(root->yaw, yaw);
    float slip = ab_mix(AB_PI, MOST_SLIP, bound);
    yaw = bound > 0 ? going + ab_clamp(wanted_slip, -slip, slip) : yaw;
    float fastest = MIN(FASTEST_TURN / tempo, (float)HARDEST_PUSH / MAX(speed, 0.01F));
    float wanted = ab_clamp(ab_turn_between(root->yaw, yaw) * TURN_GAIN / tempo, -fastest, fastest);
    float most = TURN_PUSH / (tempo * tempo) * (float)AB_COURSE_STEP;
    return root->turn_rate + ab_clamp(wanted - root->turn_rate, -most, most);
}

/* One step on, with its acceleration changed towards `push` by no more than `hardest_jerk`. */
static AbRootState pushed(AbRootState root, AbPoint push, double hardest_jerk, float yaw,
                          float size) {
    AbPoint jerk =
        ab_point_limit(ab_point_sub(push, root.acceleration), hardest_jerk * AB_COURSE_STEP);
    AbRootState next = root;
    next.acceleration = ab_point_add(root.acceleration, jerk, 1);
    next.velocity = ab_point_add(root.velocity, next.acceleration, AB_COURSE_STEP);
    next.at =
        ab_point_add(root.at, ab_point_lerp(root.velocity, next.velocity, 0.5), AB_COURSE_STEP);
    next.turn_rate = turn_rate_towards(&root, yaw, sqrtf(size));
    next.yaw =
        ab_angle_wrap(root.yaw + (root.turn_rate + next.turn_rate) / 2 * (float)AB_COURSE_STEP);
    return next;
}

AbRootState ab_steer(AbRootState root, AbPoint velocity, float yaw, float size) {
    float off_course = fabsf(ab_turn_between(root.yaw, yaw));
    velocity = ab_point_scale(velocity, ab_smooth(NO_SPEED_BEYOND, FULL_SPEED_WITHIN, off_course));
    AbPoint push = ab_point_scale(ab_point_sub(velocity, root.velocity), 1 / RESPONSE);
    return pushed(root, ab_point_limit(push, HARDEST_PUSH), HARDEST_JERK, yaw, size);
}

AbRootState ab_brake(AbRootState root, float yaw, float size) {
    AbPoint push = ab_point_scale(root.velocity, -1 / URGENT_RESPONSE);
    return pushed(root, ab_point_limit(push, HARDEST_STOP), URGENT_JERK, yaw, size);
}

AbPoint ab_braking_way(const AbRootState *root) {
    AbPoint velocity = ab_point_add(root->velocity, root->acceleration, PUSH_LINGERS);
    return ab_point_scale(velocity,
                          URGENT_RESPONSE + ab_point_length(velocity) / (2 * HARDEST_PUSH));
}

float ab_coasting_yaw(const AbRootState *root) {
    return root->yaw + root->turn_rate * (float)RESPONSE;
}

double ab_speed_before(double distance, double speed_there) {
    return sqrt(speed_there * speed_there + 2 * BRAKING * MAX(distance, 0));
}

double ab_corner_speed(AbPoint in, AbPoint out) {
    return CORNER_CHANGE / MAX(ab_point_distance(in, out), 1e-3);
}

double ab_corner_lead(AbPoint in, AbPoint out, double speed) {
    return speed * (speed * ab_point_distance(in, out) / HARDEST_PUSH + RESPONSE) / 2;
}

double ab_stopping_seconds(double speed, float size) {
    return MAX(STOP_SECONDS * sqrtf(size), speed / STOP_BRAKING);
}

typedef struct {
    double left, rate, push;
} Approach;

/* The quintic that starts as `start` and is at rest on 0 after `seconds`, at the share `t`. */
static Approach approach(Approach start, double seconds, double t) {
    if (t >= 1) {
        return (Approach){0};
    }
    /* It is (1 - t)^3 times a quadratic. */
    double a = start.left;
    double b = start.rate * seconds + 3 * a;
    double c = start.push * seconds * seconds / 2 + 3 * b - 3 * a;
    double u = 1 - t;
    double quadratic = a + t * (b + t * c);
    double slope = b + 2 * c * t;
    return (Approach){u * u * u * quadratic, u * u * (u * slope - 3 * quadratic) / seconds,
                      u * (2 * c * u * u - 6 * u * slope + 6 * quadratic) / (seconds * seconds)};
}

static AbRootState moved(const AbStop *stop, double t) {
    const AbRootState *from = &stop->from;
    AbPoint left = ab_point_sub(from->at, stop->to.at);
    Approach x =
        approach((Approach){left.x, from->velocity.x, from->acceleration.x}, stop->move_seconds, t);
    Approach z =
        approach((Approach){left.z, from->velocity.z, from->acceleration.z}, stop->move_seconds, t);
    return (AbRootState){.at = {stop->to.at.x + x.left, stop->to.at.z + z.left},
                         .velocity = {x.rate, z.rate},
                         .acceleration = {x.push, z.push},
                         .leg = from->leg};
}

/* A turn that is under way goes on the same way round, unless the other is far shorter. */
static float turn_left(const AbStop *stop) {
    float coasting = ab_coasting_yaw(&stop->from);
    return coasting - stop->from.yaw + ab_turn_between(coasting, stop->to.yaw);
}

AbRootState ab_stop_root(const AbStop *stop, double time) {
    AbRootState root = moved(stop, (time - stop->start) / stop->move_seconds);
    Approach turn = approach((Approach){-turn_left(stop), stop->from.turn_rate, 0},
                             stop->turn_seconds, (time - stop->start) / stop->turn_seconds);
    root.yaw = stop->to.yaw + (float)turn.left;
    root.turn_rate = (float)turn.rate;
    return root;
}

double ab_stop_end_time(const AbStop *stop) {
    return stop->start + MAX(stop->move_seconds, stop->turn_seconds);
}

static AbStop begin_stop(AbRootState from, double time, AbSpot to, double seconds, float size) {
    AbStop stop = {.from = from, .to = to, .start = time, .move_seconds = seconds};
    double haste = 1 + TURN_SLOWING * ab_point_length(from.velocity) / sqrtf(size);
    stop.turn_seconds =
        (TURN_SECONDS + TURN_SECONDS_PER_RADIAN * fabsf(turn_left(&stop)) * haste) * sqrtf(size);
    return stop;
}

/* The peaks of a stop. */
typedef struct {
    double push, speed;
    double sideways; /* or backwards, for size 1 */
} Strain;

static Strain strain_of(const AbStop *stop, float size) {
    Strain most = {0};
    for (int i = 1; i < STOP_PROBES; i++) {
        AbRootState root = ab_stop_root(stop, stop->start + stop->move_seconds * i / STOP_PROBES);
        AbPoint going = ab_point_to_axes(root.velocity, ab_point_ahead(root.yaw));
        most.sideways = MAX(most.sideways, ab_point_length((AbPoint){going.x, MIN(going.z, 0)}));
        most.push = MAX(most.push, ab_point_length(root.acceleration));
        most.speed = MAX(most.speed, ab_point_length(root.velocity));
    }
    most.sideways /= sqrtf(size);
    return most;
}

static double discomfort(const AbStop *stop, double top_speed, float size) {
    Strain strain = strain_of(stop, size);
    double usual = ab_stopping_seconds(ab_point_length(stop->from.velocity), size) / STOP_SECONDS;
    return strain.push + COST_PER_SECOND * stop->move_seconds / usual +
           COST_PER_EXCESS_SPEED * MAX(strain.speed / top_speed - 1, 0) +
           COST_PER_SIDEWAYS * MAX(strain.sideways - EASY_SIDEWAYS, 0);
}

gboolean ab_stop_is_easy(const AbStop *stop, float size) {
    Strain strain = strain_of(stop, size);
    return ab_point_length(stop->from.velocity) < NEARLY_STILL ||
           (strain.push < HARDEST_STOP && strain.sideways < FASTEST_SIDEWAYS);
}

AbStop ab_stop_at(AbRootState from, double time, AbSpot to, double top_speed, float size) {
    top_speed = MAX(top_speed * SPEED_HEADROOM, ab_point_length(from.velocity));
    double quickest = MAX(QUICKEST_STOP, ab_point_distance(from.at, to.at) / top_speed);
    AbStop stop = begin_stop(from, time, to, quickest, size);
    AbStop best = stop;
    double least = INFINITY;
    for (int i = 0; i < STOP_LENGTHS; i++, stop.move_seconds *= STOP_LENGTH_RATIO) {
        double cost = discomfort(&stop, top_speed, size);
        if (cost > least + COST_PER_SECOND) {
            break;
        }
        best = cost < least ? stop : best;
        least = MIN(least, cost);
    }
    return best;
}

AbStop ab_stop_within(AbRootState from, double time, double seconds, float yaw, float size) {
    /* Its present push dies away as it would in the quickest stop, however long this one is. */
    double quickest = MIN(seconds, ab_stopping_seconds(0, size));
    from.acceleration = ab_point_scale(from.acceleration, quickest / seconds);
    AbPoint at = ab_point_add(ab_point_add(from.at, from.velocity, seconds / 2), from.acceleration,
                              seconds * seconds / 12);
    return begin_stop(from, time, (AbSpot){at, yaw}, seconds, size);
}
