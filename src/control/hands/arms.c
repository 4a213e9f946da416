#include "control/hands/arms.h"

/* A correction that changes by more than this, in radians, is solved again from there. */
#define ROUGH_STEP 0.02F
#define MOST_ROUNDS 3
#define ROUNDS_AT_ONCE 10

/* A tick so long that everything settles in it. */
#define SETTLING_SECONDS 2.0F

#define LEAST_SHARE 0.01F /* of an arm */
#define LEAST_LEAN 0.02F  /* radians */

typedef struct {
    AbArms *arms;
    const AbArmsInput *input;
    const AbPhysique *physique;
    AbPosing *posing;
    float seconds;
    float easing; /* the seconds for what eases in and out */
    AbMovers movers[AB_ARMS];
    gboolean guarded[AB_ARMS];
    AbFleshPose flesh;
    AbArmPose poses[AB_ARMS];
    AbPulls pulls;
    float together; /* how far the hands are in contact with each other */
} Tick;

void ab_arms_lean(AbArms *arms, const AbPhysique *physique, AbPosing *posing) {
    AbVec3 lean = ab_reach_lean(&arms->reaches[AB_SIDE_LEFT], &arms->reaches[AB_SIDE_RIGHT]);
    arms->spine = ab_spine_lean(&physique->spine, posing, lean);
}

static gboolean is_reaching(const Tick *tick, AbSide side) {
    return ab_reach_needs_arm(&tick->arms->reaches[side], &tick->input->intents[side]);
}

/* Returns whether anything may change the arm. */
static gboolean survey(Tick *tick, AbSide side) {
    const AbHandsSettings *settings = tick->input->settings;
    AbMovers *movers = &tick->movers[side];
    *movers = (AbMovers){0};
    tick->guarded[side] = FALSE;
    if (!tick->physique->hands[side].exists) {
        return FALSE;
    }
    if (settings->avoid || settings->contacts) {
        *movers = ab_physique_movers(tick->physique, tick->input->binding, side, settings->clips);
        movers->foreign = settings->contacts ? movers->foreign : 0;
    }
    gboolean is_carried = ab_vec3_length(tick->arms->spine.lean) > LEAST_LEAN;
    gboolean wanted = settings->clips || is_reaching(tick, side) || is_carried ||
                      movers->greta > LEAST_SHARE ||
                      (tick->input->minds_built_in && movers->users < 0.5F);
    tick->guarded[side] =
        ab_guard_switch(&tick->arms->guards[side], settings->avoid && wanted, tick->seconds);
    return tick->guarded[side] || is_reaching(tick, side) || tick->arms->laps[side].is_seated ||
           ab_turns_move(&tick->arms->correction.turns, side);
}

static AbReachView view_reach(const Tick *tick, AbSide side) {
    return (AbReachView){.physique = tick->physique,
                         .hand = &tick->physique->hands[side],
                         .intent = &tick->input->intents[side],
                         .pose = &tick->poses[side],
                         .spine = &tick->arms->spine,
                         .flesh = tick->guarded[side] ? &tick->flesh : NULL,
                         .alone = tick->input->intents[!side].grip == AB_GRIP_NONE,
                         .seconds = tick->seconds};
}

static void find_contacts(Tick *tick) {
    AbArms *arms = tick->arms;
    AbContactsView view = {.physique = tick->physique,
                           .posing = tick->posing,
                           .flesh = &tick->flesh,
                           .arms = tick->poses,
                           .grasps = arms->grasps};
    for (AbSide side = 0; side < AB_ARMS; side++) {
        view.reaching[side] = arms->reaches[side].share;
        view.resting[side] = arms->laps[side].weight;
    }
    tick->together = ab_contacts_find(&arms->contacts, &view, &tick->pulls);
}

/* Lays the hand in the lap, and reaches from there. */
static void place_arm(Tick *tick, AbSide side) {
    const AbHand *hand = &tick->physique->hands[side];
    AbArmPose *pose = &tick->poses[side];
    AbLapView lap = {.physique = tick->physique,
                     .hand = hand,
                     .posing = tick->posing,
                     .flesh = &tick->flesh,
                     .room = tick->input->room,
                     .pose = pose,
                     .wanted = tick->guarded[side],
                     .is_gesturing =
                         tick->movers[side].greta + tick->movers[side].users > LEAST_SHARE,
                     .together = tick->together,
                     .seconds = tick->easing};
    gboolean rests = ab_lap_follow(&tick->arms->laps[side], &lap);
    if (!rests && !is_reaching(tick, side)) {
        ab_grasp_read(&tick->arms->grasps[side], hand, tick->posing);
        return;
    }
    AbArmAngles angles = ab_angles_measure(&hand->arm, pose);
    if (rests) {
        ab_lap_rest(&tick->arms->laps[side], &lap, &angles);
    }
    AbReachView reach = view_reach(tick, side);
    if (is_reaching(tick, side)) {
        ab_reach_move(&tick->arms->reaches[side], &reach, &angles);
    }
    AbArmPose placed = ab_angles_pose(&hand->arm, pose, &angles);
    ab_arm_write(&hand->arm, tick->posing, pose, &placed);
    ab_fingers_pose(&hand->fingers, tick->posing, &angles.of[AB_ANGLE_FINGERS]);
    ab_grasp_read(&tick->arms->grasps[side], hand, tick->posing);
    *pose = ab_arm_read(&hand->arm, tick->posing);
    if (is_reaching(tick, side)) {
        AbArmPose shown = ab_turns_apply(&tick->arms->correction.turns, side, pose);
        ab_reach_pin(&tick->arms->reaches[side], &reach, &shown, &tick->pulls);
    }
    if (rests) {
        AbPull droop = ab_lap_pull(&tick->arms->laps[side], &lap, &tick->arms->grasps[side]);
        droop.weight *= 1 - tick->arms->reaches[side].share;
        ab_pulls_add(&tick->pulls, droop);
    }
}

/* A reach is smooth, and its correction must be too. GRETA's strokes leave no time for that. */
static float find_calm(const Tick *tick, AbSide side) {
    const AbReach *reach = &tick->arms->reaches[side];
    return reach->glide.active ? 1 - tick->movers[side].greta * (1 - reach->share) : 0;
}

static void begin_watch(const Tick *tick, AbSide side, AbWatch *watch) {
    const AbArms *arms = tick->arms;
    const AbHand *hand = &tick->physique->hands[side];
    watch->before = &arms->guards[side];
    watch->hand = hand;
    watch->grasp = &arms->grasps[side];
    watch->flesh = &tick->flesh;
    watch->room = tick->input->room;
    watch->moved = (AbRigid){AB_QUAT_IDENTITY, AB_VEC3_ZERO};
    if (watch->before->recalls && watch->room->count > 0) {
        watch->moved = (AbRigid){ab_quat_between(tick->posing->root.r, arms->root.r),
                                 ab_posing_to_model(tick->posing, arms->root.t)};
    }
    watch->touched = tick->input->intents[side].touched;
    watch->table = is_reaching(tick, side) ? 0 : arms->laps[side].table;
    watch->own_palm = ab_arm_point(&tick->poses[side], hand->arm.palm);
    watch->floor = arms->laps[side].floor - arms->reaches[side].share * hand->arm.limb.length;
    watch->calm = find_calm(tick, side);
    watch->points = tick->input->intents[side].grip == AB_GRIP_POINT;
    watch->at_once = arms->at_once;
}

/* Returns how far that has changed the correction. */
static float solve_round(const Tick *tick, AbWatch *watches, AbArmSolver *solver) {
    AbArmPose poses[AB_ARMS];
    for (AbSide side = 0; side < AB_ARMS; side++) {
        poses[side] = ab_turns_apply(&solver->turns, side, &tick->poses[side]);
    }
    ab_pulls_demand(&tick->pulls, poses, solver);
    for (AbSide side = 0; side < AB_ARMS; side++) {
        if (tick->guarded[side]) {
            ab_watch_demand(&watches[side], &poses[side], solver);
        }
    }
    for (AbSide side = 0; side < AB_ARMS && solver->count > 0; side++) {
        if (tick->physique->hands[side].exists) {
            ab_arm_solver_limit_elbow(solver, side, &tick->poses[side]);
        }
    }
    return ab_arm_solver_solve(solver);
}

static void solve(const Tick *tick, AbWatch *watches) {
    AbArms *arms = tick->arms;
    AbArmSolver solver;
    float calm[AB_ARMS];
    for (AbSide side = 0; side < AB_ARMS; side++) {
        begin_watch(tick, side, &watches[side]);
        calm[side] = watches[side].calm;
    }
    ab_arm_solver_begin(&solver, &arms->correction, tick->easing);
    int rounds = arms->at_once ? ROUNDS_AT_ONCE : MOST_ROUNDS;
    for (float step = INFINITY; rounds > 0 && step > ROUGH_STEP; rounds--) {
        step = solve_round(tick, watches, &solver);
    }
    ab_arm_solver_end(&solver, calm, &arms->correction);
}

static void correct(const Tick *tick) {
    AbArms *arms = tick->arms;
    AbWatch watches[AB_ARMS];
    gboolean solves = tick->easing > 0;
    if (solves) {
        solve(tick, watches);
    }
    for (AbSide side = 0; side < AB_ARMS; side++) {
        AbArmPose pose = ab_turns_apply(&arms->correction.turns, side, &tick->poses[side]);
        if (ab_turns_move(&arms->correction.turns, side)) {
            ab_arm_write(&tick->physique->hands[side].arm, tick->posing, &tick->poses[side], &pose);
        }
        if (solves && tick->guarded[side]) {
            ab_guard_remember(&arms->guards[side], &watches[side], &pose);
        }
        if (is_reaching(tick, side)) {
            AbReachView reach = view_reach(tick, side);
            ab_reach_measure(&arms->reaches[side], &reach, &pose);
        }
    }
}

void ab_arms_apply(AbArms *arms, const AbArmsInput *input, AbPosing *posing, float seconds) {
    const AbPhysique *physique = input->settings->physique;
    Tick tick = {arms,   input,   physique,
                 posing, seconds, .easing = arms->at_once ? SETTLING_SECONDS : seconds};
    gboolean any = survey(&tick, AB_SIDE_LEFT);
    any |= survey(&tick, AB_SIDE_RIGHT);
    gboolean has_contacts = ab_contacts_follow(&arms->contacts, tick.movers, tick.easing);
    if (any || has_contacts) {
        ab_flesh_pose(&tick.flesh, &physique->flesh, posing);
        for (AbSide side = 0; side < AB_ARMS; side++) {
            if (physique->hands[side].exists) {
                tick.poses[side] = ab_arm_read(&physique->hands[side].arm, posing);
                arms->chest = tick.poses[side].collar;
            }
        }
        if (has_contacts) {
            find_contacts(&tick);
        }
        for (AbSide side = 0; side < AB_ARMS; side++) {
            if (physique->hands[side].exists) {
                place_arm(&tick, side);
            }
        }
        correct(&tick);
    }
    arms->root = posing->root;
}

AbVec3 ab_arms_chest(const AbArms *arms, const AbPhysique *physique) {
    const AbArm *arm = &physique->hands[physique->hands[AB_SIDE_RIGHT].exists].arm;
    return ab_vec3_length(arms->chest) > 0 ? arms->chest
                                           : physique->rig->joints[arm->limb.upper].model.t;
}
