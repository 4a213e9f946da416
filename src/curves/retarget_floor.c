/* Keeps a retargeted clip on the floor. The feet alone place a figure that stands, but one of
 * another build that kneels, crawls or lies would have its other parts in the floor or above it.
 * Each pose is lifted, then its trunk leans, and then its arms bend. */
#include <float.h>
#include <string.h>

#include "animblend/curves/stance.h"
#include "animblend/math/ease.h"
#include "curves/puppet.h"
#include "curves/retarget_internal.h"

/* In leg lengths. */
#define TOUCHING 0.05F
#define CLEAR 0.15F
#define IN_REACH 0.2F /* of a hand that is too high */
#define OUT_OF_REACH 0.4F
#define DEEP 0.2F        /* further under the floor than a careless clip goes */
#define NOTICEABLE 0.02F /* a clip that is never further out is left alone */
#define USUAL_ARM 0.65F  /* from shoulder to wrist */

#define SWINGING 1.0F /* leg lengths a second */
#define LOOKS_PER_SECOND 20
#define SETTLING 0.2F /* seconds either way over which a contact comes and goes */

/* For each region, from 1 where the source has it on the floor to 0 where it is clear. */
typedef struct {
    float of[AB_REGION_COUNT];
} Contacts;

typedef struct {
    AbRetarget *job;
    AbPuppet source, result;
    gboolean places_hands;
    GArray *looks; /* of Contacts, spread evenly over the clip */
    Contacts contacts;
} Fit;

static gboolean is_hand(AbRegion region) {
    return region >= AB_REGION_LEFT_HAND;
}

/* Feet that stand a little low in the source do so in the result. */
static float floor_level(const Fit *fit) {
    const AbPuppet *source = &fit->source;
    return MIN(0, ab_puppet_height(source, ab_stance_clearance(source->rig, source->model)));
}

/* How far the result has the regions from `first` to `last` under the floor; negative above it. */
static float depth(const Fit *fit, AbRegion first, AbRegion last) {
    float lowest = FLT_MAX;
    for (AbRegion region = first; region <= last && (fit->places_hands || !is_hand(region));
         region++) {
        lowest = MIN(lowest, ab_puppet_clearance(&fit->result, region, fit->result.rig));
    }
    return floor_level(fit) - lowest;
}

/* How much higher the result has a region than the source has. */
static float excess(const Fit *fit, AbRegion region) {
    float wanted = ab_puppet_clearance(&fit->source, region, fit->result.rig);
    float height = ab_puppet_clearance(&fit->result, region, fit->source.rig);
    return ab_clamp(height - MAX(wanted, floor_level(fit)), 0, OUT_OF_REACH);
}

/* `other` is the source one look earlier or later. A hand that swings past the floor does not rest
 * on it, and an ape's knuckles are on it where no person would stoop for it. */
static float find_contact(const Fit *fit, AbRegion region, const AbPuppet *other) {
    float height = ab_puppet_clearance(&fit->source, region, fit->result.rig);
    float contact = 1 - ab_smooth(TOUCHING, CLEAR, height);
    if (!is_hand(region) || contact == 0) {
        return contact;
    }
    float change = fabsf(height - ab_puppet_clearance(other, region, fit->result.rig));
    return contact * fit->places_hands * (1 - ab_smooth(0, SWINGING, change * LOOKS_PER_SECOND)) *
           (1 - ab_smooth(IN_REACH, OUT_OF_REACH, excess(fit, region)));
}

/* How far a region must fall to touch the floor as the source's does. */
static float hover(const Fit *fit, AbRegion region) {
    return fit->contacts.of[region] > 0 ? fit->contacts.of[region] * excess(fit, region) : 0;
}

/* The rise that brings those regions down on the floor, and none of them into it. */
static float misfit(const Fit *fit, AbRegion first, AbRegion last) {
    float fall = 0;
    for (AbRegion region = first; region <= last; region++) {
        fall = MAX(fall, hover(fit, region));
    }
    return MAX(depth(fit, first, last), -fall);
}

/* Legs that are on the floor decide the height. Else whatever is lowest does, as in a handstand. */
static void fit_pose(Fit *fit) {
    AbPuppet *puppet = &fit->result;
    float on_legs = fit->contacts.of[AB_REGION_LEGS];
    ab_puppet_lift(puppet, on_legs * misfit(fit, AB_REGION_LEGS, AB_REGION_LEGS) +
                               (1 - on_legs) * misfit(fit, AB_REGION_LEGS, AB_REGION_RIGHT_HAND));
    if (fit->places_hands) {
        float fall = MAX(hover(fit, AB_REGION_LEFT_HAND), hover(fit, AB_REGION_RIGHT_HAND));
        ab_puppet_lean(puppet, MAX(MIN(-fall, misfit(fit, AB_REGION_TRUNK, AB_REGION_TRUNK)),
                                   depth(fit, AB_REGION_TRUNK, AB_REGION_TRUNK)));
    }
    ab_puppet_lift(puppet, MAX(0, depth(fit, AB_REGION_LEGS, AB_REGION_TRUNK)));
    for (AbSide side = AB_SIDE_LEFT; side < AB_SIDE_NONE; side++) {
        AbRegion hand = side == AB_SIDE_LEFT ? AB_REGION_LEFT_HAND : AB_REGION_RIGHT_HAND;
        ab_puppet_raise_hand(puppet, side, misfit(fit, hand, hand));
    }
    ab_puppet_lift(puppet, MAX(0, depth(fit, AB_REGION_LEGS, AB_REGION_RIGHT_HAND)));
}

/* As in swimming or climbing down. A figure with overlong arms that was given a person's motion has
 * them in the floor by that much, which nobody meant. */
static gboolean goes_under(const AbPuppet *source) {
    float lowest = ab_puppet_clearance(source, AB_REGION_LEGS, source->rig);
    for (AbSide side = AB_SIDE_LEFT; side < AB_SIDE_NONE; side++) {
        AbRole arm = ab_role_on_side(AB_ROLE_LEFT_UPPER_ARM, side);
        int hand = source->rig->role_joints[arm + 2];
        if (hand >= 0) {
            float length = ab_vec3_length(ab_puppet_span(source, arm, arm + 1)) +
                           ab_vec3_length(ab_puppet_span(source, arm + 1, arm + 2));
            lowest = MIN(lowest, ab_puppet_height(source, source->model[hand].t.y) +
                                     MAX(0, length / source->leg - USUAL_ARM));
        }
    }
    return lowest < -DEEP || ab_stance_pelvis(source->rig, source->model).y < source->floor;
}

static void sample(Fit *fit, float time) {
    ab_puppet_sample(&fit->source, fit->job->clip, time);
    ab_puppet_sample(&fit->result, fit->job->result, time);
}

/* Notes the source's contacts, and tells whether the result needs fitting. */
static gboolean look_over(Fit *fit) {
    float duration = fit->job->clip->duration;
    int count = 1 + (int)(duration * LOOKS_PER_SECOND);
    g_auto(AbPuppet) other = ab_puppet_new(fit->source.rig, fit->source.floor);
    ab_puppet_sample(&other, fit->job->clip, duration / count);
    gboolean is_out = FALSE;
    for (int i = 0; i <= count; i++) {
        sample(fit, duration * i / count);
        if (goes_under(&fit->source)) {
            return FALSE;
        }
        for (AbRegion region = 0; region < AB_REGION_COUNT; region++) {
            fit->contacts.of[region] = find_contact(fit, region, &other);
            is_out = is_out || fabsf(misfit(fit, region, region)) > NOTICEABLE;
        }
        g_array_append_val(fit->looks, fit->contacts);
        memcpy(other.model, fit->source.model, other.rig->joint_count * sizeof *other.model);
    }
    return is_out;
}

/* The mean of the contacts about a time, so that a hand that brushes the floor jerks nothing. It
 * narrows to one look at the clip's ends, so that a loop stays closed. */
static Contacts settle(const Fit *fit, float time) {
    int last = (int)fit->looks->len - 1;
    float at = last * ab_clamp(time / MAX(fit->job->clip->duration, FLT_EPSILON), 0, 1);
    float reach = ab_clamp(MIN(at, last - at), 1, SETTLING * LOOKS_PER_SECOND);
    Contacts mean = {0};
    float total = 0;
    for (int i = MAX(0, (int)(at - reach)); i <= MIN(last, (int)(at + reach)); i++) {
        float weight = MAX(0, 1 - fabsf(i - at) / reach);
        total += weight;
        for (AbRegion region = 0; weight > 0 && region < AB_REGION_COUNT; region++) {
            float seen = g_array_index(fit->looks, Contacts, i).of[region];
            mean.of[region] += (seen - mean.of[region]) * weight / total;
        }
    }
    return mean;
}

static int find_track(const AbRawClip *clip, AbChannelKind kind, int joint) {
    for (guint i = 0; i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        if (track->kind == kind && track->target == joint) {
            return (int)i;
        }
    }
    return -1;
}

/* Tracks without values yet, for the channels that fit_pose() may change. */
static AbRawClip *new_fitted(const Fit *fit, AbInterpolation interpolation) {
    const AbRawClip *clip = fit->job->result;
    g_autoptr(GPtrArray) tracks = g_ptr_array_new();
    for (guint i = 0; i < clip->tracks->len; i++) {
        g_ptr_array_add(tracks, ab_raw_clip_track(clip, i));
    }
    g_autoptr(GArray) times = ab_retarget_choose_times(tracks);
    AbRawClip *fitted = ab_raw_clip_new_like(clip);
    for (int i = 0; i < fit->result.rig->joint_count; i++) {
        AbRole left = ab_role_on_side(fit->result.rig->joints[i].role, AB_SIDE_LEFT);
        gboolean bends = (left >= AB_ROLE_LEFT_UPPER_ARM && left <= AB_ROLE_LEFT_HAND) ||
                         (left != AB_ROLE_NONE && left == fit->result.waist);
        if (ab_puppet_is_top(&fit->result, i)) {
            ab_raw_clip_add_keys(fitted, AB_CHANNEL_TRANSLATION, i, interpolation, times);
        }
        if (fit->places_hands && bends) {
            ab_raw_clip_add_keys(fitted, AB_CHANNEL_ROTATION, i, interpolation, times);
        }
    }
    return fitted;
}

static void record(const AbRawClip *fitted, int key, const AbLocalPose *pose) {
    for (guint i = 0; i < fitted->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(fitted, i);
        AbTransform local = pose->joints[track->target];
        if (track->kind == AB_CHANNEL_ROTATION) {
            ((AbQuat *)track->values)[key] = ab_quat_normalize(local.r);
        } else {
            ((AbVec3 *)track->values)[key] = local.t;
        }
    }
}

static void refit(Fit *fit, AbInterpolation interpolation) {
    AbRawClip *clip = fit->job->result;
    g_autoptr(AbRawClip) fitted = new_fitted(fit, interpolation);
    const AbTrack *first = ab_raw_clip_track(fitted, 0);
    for (int key = 0; key < first->key_count; key++) {
        sample(fit, first->times[key]);
        fit->contacts = settle(fit, first->times[key]);
        fit_pose(fit);
        record(fitted, key, fit->result.pose);
    }
    for (guint i = 0; i < fitted->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(fitted, i);
        int old = find_track(clip, track->kind, track->target);
        if (old >= 0) {
            g_array_remove_index(clip->tracks, old);
        }
        ab_raw_clip_copy_track(clip, track, track->target);
    }
}

/* Arms that the clip does not turn are another layer's to place. */
static gboolean places_hands(const AbRetarget *job) {
    gboolean places = TRUE;
    for (AbSide side = AB_SIDE_LEFT; side < AB_SIDE_NONE; side++) {
        const int *arm = &job->to->role_joints[ab_role_on_side(AB_ROLE_LEFT_UPPER_ARM, side)];
        places &= ab_rig_is_within(job->to, arm[1], arm[0]) &&
                  ab_rig_is_within(job->to, arm[2], arm[1]) &&
                  find_track(job->result, AB_CHANNEL_ROTATION, arm[0]) >= 0;
    }
    return places;
}

void ab_retarget_keep_floor(AbRetarget *job, float floor) {
    int hips = find_track(job->result, AB_CHANNEL_TRANSLATION, job->to->role_joints[AB_ROLE_HIPS]);
    if (hips < 0 || !ab_retarget_is_whole(job->from) || !ab_retarget_is_whole(job->to)) {
        return;
    }
    g_autoptr(GArray) looks = g_array_new(FALSE, FALSE, sizeof(Contacts));
    Fit fit = {job, ab_puppet_new(job->from, floor), ab_puppet_new(job->to, 0), places_hands(job),
               .looks = looks};
    if (look_over(&fit)) {
        refit(&fit, ab_raw_clip_track(job->result, hips)->interpolation);
    }
    ab_puppet_clear(&fit.source);
    ab_puppet_clear(&fit.result);
}
