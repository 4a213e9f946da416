/* An output's coverage is smoothed along with its value. Over a lower layer at L it therefore shows
 * (1 - coverage) L + value: exactly the exponential approach that starts from L. */
#include "animblend/mpeg4/eye.h"
#include "face/decoder.h"

#define SETTLED 1e-7F

typedef struct {
    float value; /* already multiplied by the coverage */
    float coverage;
} Smoothed;

struct AbFaceTracker {
    AbFaceDecoder decoder;
    Smoothed *smoothed; /* per output */
    GArray *channels;
    int *channel_indices[AB_CHANNEL_KINDS]; /* per joint and per shape; -1 if it has none */
    AbPartSet off;                          /* the parts that are switched off */
    gboolean paused, settled, stream_ended;
};

static gboolean is_switched_off(const AbFaceTracker *tracker, AbFaceSwitch which) {
    return tracker->decoder.inputs[which] == 0;
}

/* Either kind of tracker may see the brows. */
static AbPartSet parts_switched_off(const AbFaceTracker *tracker) {
    gboolean eyes = is_switched_off(tracker, AB_SWITCH_EYES);
    gboolean expression = is_switched_off(tracker, AB_SWITCH_EXPRESSION);
    if (tracker->paused || !ab_face_tracker_is_on(tracker) || (eyes && expression)) {
        return AB_PARTS_ALL;
    }
    return (eyes ? AB_PART_BIT(AB_PART_EYES) : 0) |
           (expression ? AB_PART_BIT(AB_PART_MOUTH) | AB_PART_BIT(AB_PART_FACE) : 0);
}

static gboolean is_off(const AbFaceTracker *tracker, guint output) {
    return tracker->off == AB_PARTS_ALL ||
           ab_parts_have(tracker->off, ab_face_output(tracker->decoder.map, output)->part);
}

static AbFaceChannel *channel_of(const AbFaceTracker *tracker, AbChannelKind kind, int target) {
    int index = tracker->channel_indices[kind][target];
    return index < 0 ? NULL : &g_array_index(tracker->channels, AbFaceChannel, index);
}

static void show_expression(AbFaceTracker *tracker, const AbExpression *expression,
                            Smoothed smoothed) {
    float value = expression->binary
                      ? smoothed.coverage * (float)(smoothed.value > smoothed.coverage / 2)
                      : smoothed.value;
    for (int i = 0; i < expression->binding_count; i++) {
        const AbShapeBinding *binding = &expression->bindings[i];
        AbFaceChannel *channel = channel_of(tracker, AB_CHANNEL_SHAPE, binding->shape);
        channel->weight += value * binding->weight;
        channel->coverage = MAX(channel->coverage, smoothed.coverage);
    }
}

/* `angles` are the tangents to the right and upwards. */
static void show_joint(AbFaceTracker *tracker, int index, const Smoothed *angles) {
    const AbRig *rig = tracker->decoder.map->rig;
    const AbJoint *joint = &rig->joints[index];
    AbFaceChannel *channel = channel_of(tracker, AB_CHANNEL_ROTATION, index);
    channel->coverage = MAX(angles[0].coverage, angles[1].coverage);
    float yaw = -atan2f(angles[0].value, channel->coverage);
    float pitch = -atan2f(angles[1].value, channel->coverage);
    AbQuat turn =
        ab_quat_from_euler((AbVec3){pitch * ab_eye_share(rig, index, (AbVec3){pitch, 0, 0}),
                                    yaw * ab_eye_share(rig, index, (AbVec3){0, yaw, 0}), 0});
    AbQuat parent = joint->parent < 0 ? AB_QUAT_IDENTITY : rig->joints[joint->parent].model.r;
    channel->rotation = ab_quat_mul(ab_quat_mul(ab_quat_inverse(parent), turn), joint->model.r);
}

static void show(AbFaceTracker *tracker) {
    const AbFaceMap *map = tracker->decoder.map;
    AbFaceChannel *channels = (AbFaceChannel *)(void *)tracker->channels->data;
    for (guint i = 0; i < tracker->channels->len; i++) {
        channels[i].weight = channels[i].coverage = 0;
    }
    for (guint i = 0; i < map->outputs->len; i++) {
        const AbFaceOutput *output = ab_face_output(map, i);
        const Smoothed *smoothed = &tracker->smoothed[i];
        if (output->expression && smoothed->coverage > 0) {
            show_expression(tracker, output->expression, *smoothed);
        } else if (!output->expression) {
            i++;
            if (smoothed[0].coverage > 0 || smoothed[1].coverage > 0) {
                show_joint(tracker, output->joint, smoothed);
            }
        }
    }
    for (guint i = 0; i < tracker->channels->len; i++) {
        if (channels[i].coverage > 0) {
            channels[i].weight = MIN(channels[i].weight / channels[i].coverage, 1);
        }
    }
}

static void add_channels(AbFaceTracker *tracker, AbChannelKind kind) {
    const AbFaceMap *map = tracker->decoder.map;
    tracker->channel_indices[kind] = g_new(int, ab_channel_count(map->rig, kind));
    for (int i = 0; i < ab_channel_count(map->rig, kind); i++) {
        AbFaceChannel channel = {.kind = kind, .target = i, .rotation = AB_QUAT_IDENTITY};
        gboolean driven = map->channels->has[kind][i];
        tracker->channel_indices[kind][i] = driven ? (int)tracker->channels->len : -1;
        g_array_append_vals(tracker->channels, &channel, driven);
    }
}

AbFaceTracker *ab_face_tracker_new(const AbFaceMap *map, double rate,
                                   const AbFaceTracker *earlier) {
    AbFaceTracker *tracker = g_new0(AbFaceTracker, 1);
    ab_face_decoder_init(&tracker->decoder, map, rate);
    tracker->smoothed = g_new0(Smoothed, map->outputs->len);
    tracker->channels = g_array_new(FALSE, FALSE, sizeof(AbFaceChannel));
    add_channels(tracker, AB_CHANNEL_ROTATION);
    add_channels(tracker, AB_CHANNEL_SHAPE);
    tracker->settled = TRUE;
    if (earlier) {
        ab_face_decoder_copy(&tracker->decoder, &earlier->decoder);
        ab_face_tracker_pause(tracker, earlier->paused);
        ab_face_tracker_advance(tracker, G_MAXINT32);
    }
    return tracker;
}

void ab_face_tracker_free(AbFaceTracker *tracker) {
    if (tracker) {
        ab_face_decoder_destroy(&tracker->decoder);
        g_free(tracker->smoothed);
        g_array_unref(tracker->channels);
        g_free(tracker->channel_indices[AB_CHANNEL_ROTATION]);
        g_free(tracker->channel_indices[AB_CHANNEL_SHAPE]);
        g_free(tracker);
    }
}

AbFaceVerdict ab_face_tracker_receive(AbFaceTracker *tracker, const char *address, double value,
                                      gboolean is_boolean) {
    return ab_face_decoder_receive(&tracker->decoder, address, value, is_boolean);
}

void ab_face_tracker_decode(AbFaceTracker *tracker) {
    ab_face_decoder_run(&tracker->decoder);
    ab_face_tracker_pause(tracker, tracker->paused);
}

/* Gives FALSE once the value has arrived. */
static gboolean approach(float *value, float target, float keep) {
    float next = target + (*value - target) * keep;
    gboolean moving = fabsf(next - target) > SETTLED && (next != *value || keep == 1);
    *value = moving ? next : target;
    return moving;
}

gboolean ab_face_tracker_advance(AbFaceTracker *tracker, gint64 ticks) {
    if (tracker->settled || ticks <= 0) {
        return FALSE;
    }
    tracker->settled = TRUE;
    for (guint i = 0; i < tracker->decoder.map->outputs->len; i++) {
        AbReading target = tracker->decoder.outputs[i];
        if (target.keep >= 0 && !(tracker->off && is_off(tracker, i))) {
            float keep = ticks == 1 ? target.keep : powf(target.keep, (float)ticks);
            tracker->settled &= !approach(&tracker->smoothed[i].value, target.value, keep);
            tracker->settled &= !approach(&tracker->smoothed[i].coverage, 1, keep);
        }
    }
    show(tracker);
    return TRUE;
}

gboolean ab_face_tracker_release(AbFaceTracker *tracker) {
    gboolean any = FALSE;
    gboolean possible = tracker->off || tracker->stream_ended;
    tracker->stream_ended = FALSE;
    for (guint i = 0; possible && i < tracker->decoder.map->outputs->len; i++) {
        gboolean unheard = tracker->decoder.outputs[i].keep < 0;
        if (tracker->smoothed[i].coverage > 0 && (unheard || is_off(tracker, i))) {
            tracker->smoothed[i] = (Smoothed){0, 0};
            any = TRUE;
        }
    }
    if (any) {
        show(tracker);
    }
    return any;
}

void ab_face_tracker_pause(AbFaceTracker *tracker, gboolean paused) {
    tracker->paused = paused;
    tracker->off = parts_switched_off(tracker);
    tracker->settled = FALSE;
}

gboolean ab_face_tracker_is_streaming(const AbFaceTracker *tracker) {
    return tracker->decoder.streaming;
}

void ab_face_tracker_end_burst(AbFaceTracker *tracker) {
    tracker->stream_ended = tracker->decoder.streaming;
    ab_face_decoder_end_burst(&tracker->decoder);
    if (tracker->stream_ended) {
        ab_face_tracker_decode(tracker);
    }
}

void ab_face_tracker_clear(AbFaceTracker *tracker) {
    ab_face_tracker_pause(tracker, TRUE);
    ab_face_tracker_release(tracker);
    ab_face_decoder_forget(&tracker->decoder);
    ab_face_tracker_pause(tracker, FALSE);
}

const AbFaceChannel *ab_face_tracker_channels(const AbFaceTracker *tracker, int *count) {
    *count = (int)tracker->channels->len;
    return (const AbFaceChannel *)(void *)tracker->channels->data;
}

gboolean ab_face_tracker_is_on(const AbFaceTracker *tracker) {
    return !is_switched_off(tracker, AB_SWITCH_FACE);
}

int ab_face_tracker_parameter_count(const AbFaceTracker *tracker) {
    int count = 0;
    for (guint i = 0; i < tracker->decoder.map->parameters->len; i++) {
        count += tracker->decoder.parameters[i].keep >= 0;
    }
    return count;
}
