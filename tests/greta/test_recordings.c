/* Real GRETA traffic through the real scene, against its frames mapped one by one. */
#include "animblend/link/thrift.h"
#include "animblend/replay/playback.h"
#include "support/data.h"
#include "support/greta_stage.h"

enum {
    MAX_FRAMES = 1200,
    OPENING_FRAMES = 3,
    FADE_FRAMES = 8,
};

/* Frame numbers, as in the recordings. One that is interrupted ends where the next begins. */
typedef struct {
    const char *name;
    int first, last; /* of anything that bears its name */
    const char *ending;
} Request;

typedef struct {
    const char *file; /* the demo's is in the repository */
    Request requests[3];
} Recording;

static const Recording RECORDINGS[] = {
    {"push-demo", {{"demo", 504, 819, "finished"}}},
    {"pull-seeyou", {{"2-SeeYou", 82, 266, "finished"}}},
    {"push-append", {{"1-Welcome", 80, 217, "finished"}, {"seeyou-append", 218, 402, "finished"}}},
    {"push-bml", {{"BML-FierteExpPrecendentes_DomBigIncr", 83, 302, "finished"}}},
    {"push-emotions", {{"emotions", 83, 384, "finished"}}},
    {"push-gaze-head-torso", {{"gaze-head-torso", 81, 424, "finished"}}},
    {"push-idle-then-welcome", {{"1-Welcome", 285, 423, "finished"}}},
    {"push-long-speech", {{"long-speech", 84, 1047, "finished"}}},
    {"push-replace",
     {{"MeaningMiner_FML_Example", 87, 155, "interrupted"},
      {"seeyou-replace", 156, 341, "finished"}}},
};

/* What was sent, by frame number. */
typedef struct {
    AbBaps body[MAX_FRAMES];
    AbFaps expression[MAX_FRAMES], lips[MAX_FRAMES];
    AbLocalPose *poses[MAX_FRAMES];
    AbPartSet parts[MAX_FRAMES];
    double offset; /* the recording's time less GRETA's */
    int audio_count;
    double audio_arrivals[2];
} Source;

static void add_message(Source *source, double time, const AbGretaMessage *message) {
    if (message->stream == AB_GRETA_AUDIO) {
        source->audio_arrivals[source->audio_count++] = time;
        return;
    }
    source->offset = MIN(source->offset, time - message->time / 1000.0);
    for (int i = 0; i < message->frame_count; i++) {
        const AbMpeg4Frame *frame = &message->frames[i];
        g_assert_cmpint(frame->number, <, MAX_FRAMES);
        if (message->stream == AB_GRETA_BAP) {
            ab_baps_merge(&source->body[frame->number], &frame->baps);
        } else {
            AbFaps *frames = ab_faps_are_speech(&frame->faps) ? source->lips : source->expression;
            ab_faps_merge(&frames[frame->number], &frame->faps);
        }
    }
}

static void map_frames(Source *source, const AbCharacterInfo *info) {
    AbFaceSolver *solver = ab_face_solver_new(info->mapper);
    AbBaps body = {0};
    AbHeldFace face = {0};
    for (int i = 0; i < MAX_FRAMES; i++) {
        ab_baps_merge(&body, &source->body[i]);
        ab_held_face_merge(&face, &source->expression[i]);
        ab_held_face_merge(&face, &source->lips[i]);
        source->parts[i] = ab_mapper_parts_set_by(info->mapper, &source->body[i]);
        source->poses[i] = ab_local_pose_new(info->rig);
        ab_mapper_map_body(info->mapper, &body, source->poses[i]);
        ab_mapper_map_face(info->mapper, solver, &face, source->poses[i]);
    }
    ab_face_solver_free(solver);
}

static Source *source_new(const char *path, const AbCharacterInfo *info) {
    Source *source = g_new0(Source, 1);
    source->offset = INFINITY;
    g_autoptr(AbRecording) recording = ab_recording_open(path, NULL);
    for (const AbRecord *record = NULL; (record = ab_recording_next(recording, NULL));) {
        g_autoptr(AbGretaMessage) message = NULL;
        if (ab_record_is_from_greta(record)) {
            ab_thrift_decode(record->bytes, record->channel, AB_THRIFT_FIXED_LAYOUT, &message,
                             NULL);
        }
        if (message) {
            add_message(source, (double)record->time_us / G_USEC_PER_SEC, message);
        }
    }
    map_frames(source, info);
    return source;
}

static void source_free(Source *source) {
    for (int i = 0; i < MAX_FRAMES; i++) {
        ab_local_pose_free(source->poses[i]);
    }
    g_free(source);
}

static void play(Stage *stage, const char *path) {
    g_autoptr(AbInputs) inputs = ab_inputs_open((const char *const[]){path, NULL}, 0, NULL);
    g_autoptr(AbPlayback) player = ab_playback_new(stage->scene, inputs);
    while (stage_now_us(stage) < ab_inputs_summary(inputs)->end_us + G_USEC_PER_SEC) {
        g_assert_true(ab_playback_feed(player, stage_now_us(stage), NULL));
        stage_run(stage, (double)stage_now_us(stage) / G_USEC_PER_SEC);
    }
}

/* A request as it was played: frame n was shown at `zero` + n frames. */
typedef struct {
    const Stage *stage;
    const Source *source;
    const Request *request;
    const AbRig *rig;
    double zero;
} Run;

static double shown_at(const Run *run, int frame) {
    return run->zero + frame * STAGE_FRAME;
}

static double frame_at(const Run *run, int tick) {
    return (tick * STAGE_TICK - run->zero) / STAGE_FRAME;
}

static int tick_of(const Run *run, int frame) {
    return (int)ceil(shown_at(run, frame) * STAGE_RATE);
}

static AbQuat sent_rotation(const Run *run, int frame, int joint) {
    return run->source->poses[frame]->joints[joint].r;
}

static AbQuat shown_rotation(const Run *run, int tick, int joint) {
    return stage_pose(run->stage, tick * STAGE_TICK)->joints[joint].r;
}

static double event_time(const Run *run, const char *state) {
    g_autofree char *event = g_strdup_printf("%s:%s", run->request->name, state);
    return stage_when(run->stage, event);
}

static void check_events(const Run *run) {
    double start = event_time(run, "started") - shown_at(run, run->request->first);
    double end = event_time(run, run->request->ending) - shown_at(run, run->request->last);
    g_test_message("start-after-first %.3f end-after-last %.3f", start, end);
    g_assert_cmpfloat(start, >, -0.001);
    g_assert_cmpfloat(start, <, STAGE_TICK + 0.001);
    g_assert_cmpfloat(end, >=, 0);
    g_assert_cmpfloat(end, <, 0.25);
}

/* The largest difference of a mouth shape from what was sent for that moment of the audio. */
static double lip_error(const Run *run, const StageAudio *audio, double shift) {
    double largest = 0;
    int last_tick = (int)(MIN(audio->end, audio->cancelled) * STAGE_RATE);
    for (int tick = tick_of(run, run->request->first + 2 * FADE_FRAMES); tick < last_tick; tick++) {
        double frame = frame_at(run, tick) + shift / STAGE_FRAME;
        AbLocalPose *const *pair = &run->source->poses[(int)frame];
        for (int i = 0; i < run->rig->shape_count; i++) {
            double sent =
                pair[0]->shapes[i] + fmod(frame, 1) * (pair[1]->shapes[i] - pair[0]->shapes[i]);
            double error = fabs(stage_pose(run->stage, tick * STAGE_TICK)->shapes[i] - sent);
            largest = run->rig->shapes[i].part == AB_PART_MOUTH ? MAX(largest, error) : largest;
        }
    }
    return largest;
}

static void check_speech(const Run *run, const StageAudio *audio, double arrival) {
    g_test_message("audio-after-arrival %.3f lip-error %.4f shifted %.3f", audio->start - arrival,
                   lip_error(run, audio, 0), lip_error(run, audio, 0.02));
    g_assert_cmpfloat(audio->start, >=, arrival);
    g_assert_cmpfloat(lip_error(run, audio, 0), <, 0.005);
    g_assert_cmpfloat(lip_error(run, audio, 0.02), >, 0.1);
}

/* Whether a joint has been the request's, and has not jumped, for as long as a fade takes. */
static gboolean is_settled(const Run *run, int frame, int joint) {
    int since = frame - FADE_FRAMES - OPENING_FRAMES;
    AbPart part = run->rig->joints[joint].part;
    gboolean owned = FALSE;
    for (int i = run->request->first; i < since && !owned; i++) {
        owned = ab_parts_have(run->source->parts[i], part);
    }
    for (int i = since; i <= frame && owned; i++) {
        owned = ab_quat_angle(sent_rotation(run, i, joint), sent_rotation(run, i + 1, joint)) < 0.8;
    }
    return owned;
}

/* The body is GRETA's: no stroke is taken for a jump, and no joint is disturbed by another's. */
static void check_body(const Run *run) {
    float largest = 0;
    int count = 0;
    for (int tick = tick_of(run, run->request->first + 2 * FADE_FRAMES);
         tick < tick_of(run, run->request->last - FADE_FRAMES); tick += 2) {
        double frame = frame_at(run, tick);
        for (int joint = 0; joint < run->rig->joint_count; joint++) {
            if (is_settled(run, (int)frame, joint)) {
                AbQuat sent =
                    ab_quat_slerp(sent_rotation(run, (int)frame, joint),
                                  sent_rotation(run, (int)frame + 1, joint), fmod(frame, 1));
                float error = ab_quat_angle(sent, shown_rotation(run, tick, joint));
                largest = MAX(largest, error / AB_DEGREE);
                count++;
            }
        }
    }
    g_test_message("body-error %.3f", largest);
    g_assert_cmpint(count, >, 100);
    g_assert_cmpfloat(largest, <, 0.1);
}

static AbVec3 turn(AbQuat from, AbQuat to) {
    return ab_quat_log(ab_quat_mul(to, ab_quat_inverse(from)));
}

/* The change in the turn from one step to the next. */
static double kink(AbQuat before, AbQuat now, AbQuat after) {
    return ab_vec3_distance(turn(before, now), turn(now, after));
}

/* The bound of support/pop.h around a frame. A joint's own acceleration is taken from the frames
 * nearby only, leaving out those that open the request. Its gap is at most that from rest, or
 * from where the last request left it. */
static double allowed_acceleration(const Run *run, int around, int joint) {
    double own = 0;
    double gap = 0;
    double speed = 0;
    for (int frame = around - FADE_FRAMES; frame <= around + OPENING_FRAMES; frame++) {
        AbQuat before = sent_rotation(run, frame - 1, joint);
        AbQuat now = sent_rotation(run, frame, joint);
        gap = MAX(gap, ab_quat_angle(now, run->rig->joints[joint].rest.r));
        gap = MAX(gap, ab_quat_angle(now, sent_rotation(run, around - FADE_FRAMES, joint)));
        if (frame < run->request->first || frame > run->request->first + OPENING_FRAMES) {
            own = MAX(own, kink(before, now, sent_rotation(run, frame + 1, joint)));
            speed = MAX(speed, ab_quat_angle(before, now) * AB_MPEG4_RATE);
        }
    }
    const double fade = AB_DEFAULT_FADE;
    return 2 * own * AB_MPEG4_RATE * STAGE_RATE + 6 * gap / (fade * fade) + 4.5 * speed / fade + 1;
}

static void check_pops(const Run *run) {
    double worst = 0;
    for (int tick = tick_of(run, run->request->first - OPENING_FRAMES);
         tick < tick_of(run, run->request->last + 2 * FADE_FRAMES); tick++) {
        for (int joint = 0; joint < run->rig->joint_count; joint++) {
            double shown =
                kink(shown_rotation(run, tick - 1, joint), shown_rotation(run, tick, joint),
                     shown_rotation(run, tick + 1, joint)) *
                STAGE_RATE * STAGE_RATE;
            if (shown > 1) {
                double share = shown / allowed_acceleration(run, (int)frame_at(run, tick), joint);

                worst = MAX(worst, share);
            }
        }
    }
    g_test_message("share-of-pop-bound %.2f", worst);
    g_assert_cmpfloat(worst, <, 1);
}

static void check_story(const Stage *stage, const Request *requests) {
    g_autoptr(GString) story = g_string_new("greta:connected ");
    g_string_append_printf(story, "%1$s:accepted %1$s:started ", requests[0].name);
    if (requests[1].name) {
        g_string_append_printf(story, "%s:accepted ", requests[1].name);
    }
    g_string_append_printf(story, "%s:%s ", requests[0].name, requests[0].ending);
    if (requests[1].name) {
        g_string_append_printf(story, "%1$s:started %1$s:%2$s ", requests[1].name,
                               requests[1].ending);
    }
    g_assert_cmpstr(stage->story->str, ==, story->str);
}

static void test_recording(gconstpointer data) {
    const Recording *recording = data;
    g_autofree char *relative = g_strdup_printf("recordings/%s.abrec", recording->file);
    g_autofree char *path = recording == RECORDINGS
                                ? test_source_path("config/demo/push-demo.abrec")
                                : test_data_path(relative);
    if (!path) {
        return;
    }
    g_autoptr(Stage) stage = stage_new("", NULL);
    Source *source = source_new(path, stage->character->info);
    play(stage, path);
    check_story(stage, recording->requests);
    g_assert_cmpint(stage->audio->len, ==, source->audio_count);
    for (int i = 0; recording->requests[i].name; i++) {
        Run run = {stage, source, &recording->requests[i], stage->character->layout->rig,
                   source->offset + 0.08};
        if (i < source->audio_count) {
            run.zero = stage_audio(stage, i)->start - run.request->first * STAGE_FRAME;
            check_speech(&run, stage_audio(stage, i), source->audio_arrivals[i]);
        }
        g_test_message("delay-of-request %.3f", run.zero - source->offset);
        check_events(&run);
        check_body(&run);
        check_pops(&run);
    }
    source_free(source);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(RECORDINGS); i++) {
        g_autofree char *name = g_strconcat("/recordings/", RECORDINGS[i].file, NULL);
        g_test_add_data_func(name, &RECORDINGS[i], test_recording);
    }
    return g_test_run();
}
