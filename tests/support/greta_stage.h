/* The mannequin in a real scene on a virtual clock, with a scripted GRETA. Times are seconds. */
#pragma once

#include "animblend/control/greta_driver.h"
#include "animblend/scene/scene.h"

#define STAGE_RATE 60
#define STAGE_TICK (1.0 / STAGE_RATE)
#define STAGE_FRAME (1.0 / AB_MPEG4_RATE)
#define STAGE_AUDIO_RATE 8000

#define STAGE_ELBOW_BAP 38 /* the left one's flexion */
#define STAGE_LIP_FAP 5    /* raises the lower lip */
#define STAGE_LIP_OPEN (-500)
#define STAGE_BROW_FAP 31

typedef struct {
    char *id;
    double start, end; /* as it was announced */
    double told;       /* the tick in which it was */
    double cancelled;  /* or INFINITY */
    GBytes *samples;
} StageAudio;

typedef struct {
    AbScene *scene;
    const AbCharacterView *character;
    AbGretaDriver *driver;
    double clock; /* GRETA's clock less ours, for what is scripted from now on */

    GString *story; /* events so far: "ID:STATE ID:STATE " */
    GString
        *speech; /* `speech` and `word` events, which are not in the story: "ID:STATE(DETAIL) " */
    GString *orders;  /* "play:NAME hush forget:NAME " */
    GArray *audio;    /* of StageAudio */
    GPtrArray *poses; /* an AbLocalPose per tick */

    GHashTable *events;
    GQueue script;
    AbQuat straight_elbow;
} Stage;

/* What GRETA sends for one request. Zeroes leave things out. */
typedef struct {
    const char *name;
    int counter;
    double start;
    double late; /* nothing is sent until this long after the start; negative for early audio */

    double gesture;      /* how long the elbow moves */
    double angle, speed; /* from where and how fast, in radians */
    double jitter;       /* of arrivals, either way */

    double speech;     /* how long the audio lasts. The mouth is open from 0.2 s to its end */
    double audio_late; /* after the first frames */
    gboolean no_samples;

    double cut; /* GRETA sends nothing from this time on */
} StageRequest;

/* `attributes` are those of <greta>. `layers` NULL gives one GRETA layer over the rest pose. */
Stage *stage_new(const char *attributes, const char *layers);
Stage *stage_new_exact(void);
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

/* The configuration that stage_new() uses. */
AbBlueprint *stage_blueprint(const char *attributes, const char *layers, gboolean exact);

/* --- Scripting --- */

void stage_perform(Stage *stage, StageRequest request);

/* A message, sent at `time`, of `count` frames that set nothing, the first due at `due`. The
 * script owns it. */
AbGretaMessage *stage_script(Stage *stage, double time, AbGretaStream stream, const char *id,
                             double due, int count);

/* Face frames that hold one FAP, sent ahead as GRETA sends them. */
void stage_express(Stage *stage, const char *id, double start, double length, int fap, int value);

/* --- Acting, at the present time --- */

void stage_run(Stage *stage, double until);
void stage_notify(Stage *stage, AbGretaNoticeKind kind);
void stage_submit(Stage *stage, const char *name, AbComposition composition, AbContent content);

/* Any notice. */
void stage_tell(Stage *stage, AbGretaNotice notice);

/* Submits a request to a GRETA that replies at once. */
void stage_ask(Stage *stage, const char *name, AbComposition composition, AbContent content);

/* A command of the character's without arguments, such as "stop". */
void stage_command(Stage *stage, const char *name);

/* --- Looking back --- */

gint64 stage_now_us(const Stage *stage);

/* Of the latest event "ID:STATE" or "speech:ID:STATE", which must have come. */
double stage_when(const Stage *stage, const char *event);
const char *stage_detail(const Stage *stage, const char *event);

const StageAudio *stage_audio(const Stage *stage, guint index);
const AbLocalPose *stage_pose(const Stage *stage, double time);

/* The left elbow's flexion as GRETA counts it; and whether it is left to the rest pose. */
double stage_elbow(const Stage *stage, double time);
gboolean stage_elbow_rests(const Stage *stage, double time);

/* The largest blendshape weight in a part. */
double stage_face(const Stage *stage, AbPart part, double time);

/* The largest angular acceleration of the elbow between two times. */
double stage_elbow_jolt(const Stage *stage, double from, double to);

/* A number from the driver's status. */
double stage_status(const Stage *stage, const char *member);
