/* The workloads of characters that walk, speak or change state. */
#include "animblend/control/body.h"
#include "animblend/control/voice.h"
#include "animblend/speech/analyser.h"
#include "bench/crowd.h"
#include "bench/race.h"
#include "bench/stage.h"

#define CROWD_TICKS 12 /* in a round: walkers survey their surroundings that often */
#define TICK_RATE 60
#define SOUND_RATE 16000
#define SOUND_SECONDS 2
#define SYLLABLES_A_SECOND 4

static void run_command(const AbCommand *command, gpointer stage) {
    ab_bench_stage_command(stage, command->address, command->argument_count, command->arguments);
}

static AbBlueprint *crowd_blueprint(int count) {
    g_autoptr(GString) xml = g_string_new(NULL);
    ab_crowd_write(xml, count);
    return ab_bench_blueprint(xml->str, NULL, NULL);
}

AbBenchStage *ab_bench_walking_crowd(int count) {
    g_autoptr(AbBlueprint) blueprint = crowd_blueprint(count);
    AbBenchStage *stage = ab_bench_stage_new(blueprint);
    while (stage->tick < AB_CROWD_STARTING_TICKS) {
        for (int i = (int)stage->tick; i < count; i += AB_CROWD_STARTING_TICKS) {
            ab_crowd_start(count, i, run_command, stage);
        }
        ab_bench_stage_tick(stage);
    }
    /* So many orders are taken up in turn. */
    for (int i = 0; i < count; i++) {
        while (!ab_body_state(ab_scene_character(stage->scene, i)).moving) {
            g_assert(stage->tick < AB_CROWD_SETTLING_TICKS + count);
            ab_bench_stage_tick(stage);
        }
    }
    for (int tick = AB_CROWD_STARTING_TICKS; tick < AB_CROWD_SETTLING_TICKS; tick++) {
        ab_bench_stage_tick(stage);
    }
    return stage;
}

gboolean ab_bench_embodied(const AbBenchOptions *options, const char *name, int size,
                           G_GNUC_UNUSED GError **error) {
    g_autoptr(AbBenchStage) stage = ab_bench_walking_crowd(size);
    AbContender contender = ab_bench_stage_contender(stage, CROWD_TICKS);
    ab_race_naive(options, name, &contender, AB_CROWD);
    return TRUE;
}

gboolean ab_bench_crowding(const AbBenchOptions *options, const char *name, int size,
                           G_GNUC_UNUSED GError **error) {
    g_autoptr(AbBenchStage) many = ab_bench_walking_crowd(size);
    g_autoptr(AbBenchStage) few = ab_bench_walking_crowd(200);
    AbContender contender = ab_bench_stage_contender(many, CROWD_TICKS);
    AbContender baseline = ab_bench_stage_contender(few, CROWD_TICKS);
    ab_race(options, (AbBenchResult){.name = name, .unit = AB_PER_TICK, .baseline = "200 walkers"},
            &contender, &baseline);
    return TRUE;
}

/* Of the tick that has the commands and the second that follows, in which routes are found. */
static double longest_tick_ns(AbBlueprint *blueprint) {
    int count = ab_blueprint_character_count(blueprint);
    g_autoptr(AbBenchStage) stage = ab_bench_stage_new(blueprint);
    ab_bench_stage_tick(stage);
    ab_bench_stage_tick(stage);
    double start = ab_usage_thread_ns();
    double longest = 0;
    for (int i = 0; i < count; i++) {
        ab_crowd_send_across(count, i, run_command, stage);
    }
    for (int tick = 0; tick < TICK_RATE; tick++) {
        ab_bench_stage_tick(stage);
        double end = ab_usage_thread_ns();
        longest = fmax(longest, end - start);
        start = end;
    }
    return longest;
}

gboolean ab_bench_orders(const AbBenchOptions *options, const char *name, int size,
                         G_GNUC_UNUSED GError **error) {
    g_autoptr(AbBlueprint) blueprint = crowd_blueprint(size);
    AbBenchResult result = {name, "longest tick", INFINITY, "a tick at 60 Hz", 1e9 / TICK_RATE};
    for (int round = 0; round < options->rounds; round++) {
        result.ns = fmin(result.ns, longest_tick_ns(blueprint));
    }
    options->report(&result, options->data);
    return TRUE;
}

/* Vowel-like syllables: a buzz whose loudest harmonics move. */
static GBytes *make_sound(void) {
    int count = SOUND_RATE * SOUND_SECONDS;
    gint16 *samples = g_new(gint16, count);
    for (int i = 0; i < count; i++) {
        double turn = 2 * G_PI * i / SOUND_RATE;
        int syllable = i * SYLLABLES_A_SECOND / SOUND_RATE;
        double buzz = sin(120 * turn) + sin(120 * (3 + syllable % 4) * turn) +
                      sin(120 * (8 + syllable * 3 % 11) * turn) / 2;
        samples[i] = (gint16)(3000 * buzz * (1 - cos(SYLLABLES_A_SECOND * turn)));
    }
    return g_bytes_new_take(samples, count * sizeof *samples);
}

static GBytes *find_mouths(GBytes *sound) {
    g_autoptr(AbAnalyser) analyser = ab_analyser_new(SOUND_RATE, 1, NULL, NULL);
    g_autoptr(GArray) mouths = g_array_new(FALSE, FALSE, sizeof(AbMouth));
    ab_analyser_write(analyser, g_bytes_get_data(sound, NULL), (gsize)SOUND_RATE * SOUND_SECONDS,
                      mouths);
    ab_analyser_finish(analyser, mouths);
    return g_bytes_new(mouths->data, mouths->len * sizeof(AbMouth));
}

typedef struct {
    AbBlueprint *blueprint;
    AbBenchStage *stage;
    GBytes *sound, *mouths;
} Speakers;

static void start_speakers(gpointer data) {
    Speakers *speakers = data;
    g_clear_pointer(&speakers->stage, ab_bench_stage_free);
    speakers->stage = ab_bench_stage_new(speakers->blueprint);
    AbScene *scene = speakers->stage->scene;
    const AbSpeechNotice notices[] = {
        {.kind = AB_SPEECH_ASKED, .id = "line"},
        {.kind = AB_SPEECH_ACCEPTED},
        {AB_SPEECH_PIECE, 0, NULL, NULL, SOUND_RATE, 1, speakers->sound, speakers->mouths, NULL,
         TRUE},
    };
    for (int i = 0; i < ab_scene_character_count(scene); i++) {
        AbVoice *voice =
            ab_scene_controller(scene, ab_scene_character(scene, i), &AB_VOICE_CONTROLLER);
        for (guint n = 0; n < G_N_ELEMENTS(notices); n++) {
            ab_voice_notify(voice, 0, &notices[n], NULL);
        }
    }
    for (AbMouth mouth; !ab_voice_mouth(ab_scene_character(scene, 0), &mouth);) {
        g_assert(speakers->stage->tick < TICK_RATE);
        ab_bench_stage_tick(speakers->stage);
    }
}

static void tick_speakers(gpointer speakers) {
    ab_bench_stage_tick(((Speakers *)speakers)->stage);
}

gboolean ab_bench_speaking(const AbBenchOptions *options, const char *name, int size,
                           G_GNUC_UNUSED GError **error) {
    g_autoptr(AbBlueprint) blueprint = ab_bench_row_of(size, "<alive/>");
    g_autoptr(GBytes) sound = make_sound();
    g_autoptr(GBytes) mouths = find_mouths(sound);
    Speakers speakers = {blueprint, NULL, sound, mouths};
    AbContender contender = {start_speakers, tick_speakers, &speakers, SOUND_SECONDS * TICK_RATE,
                             size,           FALSE};
    ab_race_naive(options, name, &contender, AB_CROWD);
    ab_bench_stage_free(speakers.stage);
    return TRUE;
}

/* Each character is triggered once a second. */
static void tick_machines(gpointer data) {
    AbBenchStage *stage = data;
    int count = ab_scene_character_count(stage->scene);
    for (int i = (int)(stage->tick % TICK_RATE); i < count; i += TICK_RATE) {
        g_autofree char *address = g_strdup_printf("/character/c%d/trigger/next", i);
        ab_bench_stage_command(stage, address, 0, NULL);
    }
    ab_bench_stage_tick(stage);
}

gboolean ab_bench_machines(const AbBenchOptions *options, const char *name, int size,
                           G_GNUC_UNUSED GError **error) {
    g_autoptr(AbBlueprint) blueprint =
        ab_bench_row_of(size, "<machine name='m'><state name='idle' motion='idle'/>"
                              "<state name='walk' motion='walk'/><state name='run' motion='run'/>"
                              "<transition from='idle' to='walk' trigger='next'/>"
                              "<transition from='walk' to='run' trigger='next'/>"
                              "<transition from='run' to='idle' trigger='next'/></machine>"
                              "<layer name='base' machine='m'/>");
    g_autoptr(AbBenchStage) stage = ab_bench_stage_new(blueprint);
    while (stage->tick < TICK_RATE) {
        tick_machines(stage);
    }
    AbContender contender = {tick_machines, tick_machines, stage, CROWD_TICKS, size, FALSE};
    ab_race_naive(options, name, &contender, AB_CROWD);
    return TRUE;
}
