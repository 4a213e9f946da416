/* Speech that is not GRETA's, on a virtual clock. */
#include <string.h>

#include "animblend/control/voice.h"
#include "animblend/import/sound.h"
#include "animblend/link/speech_link.h"
#include "support/data.h"
#include "support/greta_stage.h"

#define RATE 11025
#define TALKER                                                                                     \
    "<blend1d name='talk' parameter='speaking'><child motion='idle' at='0'/>"                      \
    "<child motion='walk' at='1'/></blend1d><layer name='base' motion='talk'/>"
#define TEXT(text) ((AbArgument){AB_ARGUMENT_STRING, .data = (text), .size = strlen(text)})
#define NUMBER(value) ((AbArgument){AB_ARGUMENT_NUMBER, .number = (value)})

typedef struct {
    Stage *stage;
    AbSpeechLink *link;
    gint64 written; /* samples, which count up so that each can be told from the rest */
} Speaker;

static Speaker speaker_new(const char *layers) {
    Stage *stage = stage_new("", layers);
    return (Speaker){stage, ab_speech_link_new(stage->scene, NULL, NULL), 0};
}

static void speaker_clear(Speaker *speaker) {
    ab_speech_link_free(speaker->link);
    stage_free(speaker->stage);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Speaker, speaker_clear)

static gboolean serve(Speaker *speaker, const char *name, const AbArgument *arguments, int count,
                      GError **error) {
    g_autofree char *address = g_strconcat("/character/a/", name, NULL);
    const AbCommand command = {address, count, arguments};
    gint64 time_us = stage_now_us(speaker->stage);
    AbOutcome outcome = {0};
    g_assert_true(ab_scene_command(speaker->stage->scene, time_us, &command, &outcome, NULL));
    return ab_speech_link_serve_now(speaker->link, time_us, &command, &outcome, error);
}

static void open_stream(Speaker *speaker, const char *id) {
    g_assert_true(serve(speaker, "speak/open", (AbArgument[]){TEXT(id), NUMBER(RATE)}, 2, NULL));
}

static gint16 sample_at(gint64 number) {
    return (gint16)(number * 331 % 20011 - 10000);
}

static void write_stream(Speaker *speaker, const char *id, double seconds) {
    gsize count = lround(seconds * RATE);
    g_autofree gint16 *samples = g_new(gint16, count);
    for (gsize i = 0; i < count; i++) {
        samples[i] = GINT16_TO_LE(sample_at(speaker->written++));
    }
    const AbArgument arguments[] = {
        TEXT(id), {AB_ARGUMENT_BLOB, .data = (char *)samples, .size = count * sizeof *samples}};
    g_assert_true(serve(speaker, "speak/write", arguments, 2, NULL));
}

static void close_stream(Speaker *speaker, const char *id) {
    g_assert_true(serve(speaker, "speak/close", &TEXT(id), 1, NULL));
}

static void speak(Speaker *speaker, const char *id, double seconds) {
    open_stream(speaker, id);
    write_stream(speaker, id, seconds);
    close_stream(speaker, id);
}

/* As a renderer plays what it was given: every sample once, in order, and never two at a time.
 * Gives the number of silences between the first and the last. */
static int assert_all_heard(const Speaker *speaker) {
    gint64 heard = 0;
    gint64 free_from = 0;
    int silences = -1;
    for (guint i = 0; i < speaker->stage->audio->len; i++) {
        const StageAudio *audio = stage_audio(speaker->stage, i);
        const gint16 *samples = g_bytes_get_data(audio->samples, NULL);
        gint64 first = llround(audio->start * RATE);
        gint64 end = llround(MIN(audio->end, audio->cancelled) * RATE);
        g_assert_cmpfloat(audio->told, <=, audio->start);
        if (end > first) {
            g_assert_cmpint(first, >=, free_from);
            silences += first > free_from;
            free_from = end;
        }
        for (gint64 n = 0; n < end - first; n++) {
            g_assert_cmpint(GINT16_FROM_LE(samples[n]), ==, sample_at(heard++));
        }
    }
    g_assert_cmpint(heard, ==, speaker->written);
    return silences;
}

static gboolean has_mouth(Speaker *speaker, double time) {
    stage_run(speaker->stage, time);
    return ab_voice_mouth(speaker->stage->character, &(AbMouth){0});
}

static void test_queue(void) {
    g_auto(Speaker) speaker = speaker_new(TALKER);
    Stage *stage = speaker.stage;
    speak(&speaker, "a", 1);
    speak(&speaker, "b", 0.5);
    for (int tick = 4; tick < 90; tick++) {
        stage_run(stage, tick * STAGE_TICK);
        g_assert_cmpfloat(ab_mixer_parameter(stage->character->binding->mixer, 0), ==, 1);
    }
    stage_run(stage, 2);
    g_assert_cmpfloat(ab_mixer_parameter(stage->character->binding->mixer, 0), ==, 0);
    g_assert_cmpstr(stage->story->str, ==,
                    "a:accepted b:accepted a:started a:finished b:started b:finished ");
    g_assert_cmpstr(stage->speech->str, ==, "a:started() a:ended(1.00) b:started() b:ended(0.50) ");
    g_assert_cmpint(assert_all_heard(&speaker), ==, 1);
    g_assert_true(ab_scene_is_quiet(stage->scene));
}

/* Pieces of any size that come in real time, each up to 0.1 s late. */
static void test_real_time_stream(void) {
    static const double PIECES[] = {0.02, 0.2, 0.6};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (gsize i = 0; i < G_N_ELEMENTS(PIECES); i++) {
        g_auto(Speaker) speaker = speaker_new(NULL);
        open_stream(&speaker, "s");
        stage_run(speaker.stage, 1 - STAGE_TICK / 2);
        for (int piece = 0; piece * PIECES[i] < 2; piece++) {
            double late = piece ? g_rand_double_range(random, 0, 0.09) : -STAGE_TICK;
            stage_run(speaker.stage, 1 + (double)speaker.written / RATE + late);
            write_stream(&speaker, "s", PIECES[i]);
        }
        close_stream(&speaker, "s");
        stage_run(speaker.stage, 4);
        g_assert_cmpint(assert_all_heard(&speaker), ==, 0);
        g_assert_cmpfloat(stage_audio(speaker.stage, 0)->start, <=, 1 + 0.15);
    }
}

static void test_underrun(void) {
    g_auto(Speaker) speaker = speaker_new(NULL);
    open_stream(&speaker, "s");
    write_stream(&speaker, "s", 0.5);
    g_assert_true(has_mouth(&speaker, 0.6));
    g_assert_false(has_mouth(&speaker, 0.65));
    g_assert_false(has_mouth(&speaker, 2));
    write_stream(&speaker, "s", 3);
    close_stream(&speaker, "s");
    g_assert_true(has_mouth(&speaker, 2.2));
    stage_run(speaker.stage, 6);
    g_assert_cmpint(assert_all_heard(&speaker), ==, 1);
    g_assert_cmpstr(speaker.stage->speech->str, ==, "s:started() s:ended(3.50) ");
}

static void test_random_writes_and_pauses(void) {
    for (guint32 seed = 0; seed < 10; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(Speaker) speaker = speaker_new(NULL);
        double time = 0;
        open_stream(&speaker, "s");
        for (int i = 0; i < 30; i++) {
            int choice = g_rand_int_range(random, 0, 6);
            if (choice < 3) {
                write_stream(&speaker, "s", g_rand_double_range(random, 0.001, 0.25));
            } else {
                stage_command(speaker.stage, choice == 3 ? "pause" : "resume");
            }
            time += g_rand_boolean(random) * g_rand_double_range(random, 0, 0.2);
            stage_run(speaker.stage, time);
        }
        close_stream(&speaker, "s");
        stage_command(speaker.stage, "resume");
        stage_run(speaker.stage, time + 0.2 + (double)speaker.written / RATE);
        assert_all_heard(&speaker);
        g_assert_cmpstr(speaker.stage->story->str, ==, "s:accepted s:started s:finished ");
    }
}

static void test_pause(void) {
    g_auto(Speaker) speaker = speaker_new(NULL);
    stage_command(speaker.stage, "pause"); /* with nothing to hold */
    speak(&speaker, "a", 2);
    g_assert_true(has_mouth(&speaker, 1));
    stage_command(speaker.stage, "pause");
    g_assert_false(has_mouth(&speaker, 1.02));
    g_assert_false(speaker.stage->character->voice.speaking);
    stage_run(speaker.stage, 13);
    g_assert_true(ab_scene_is_quiet(speaker.stage->scene));
    stage_command(speaker.stage, "resume");
    stage_run(speaker.stage, 15);
    g_assert_cmpint(assert_all_heard(&speaker), ==, 1);
    g_assert_cmpstr(speaker.stage->speech->str, ==, "a:started() a:ended(2.00) ");
}

static void test_stop(void) {
    g_auto(Speaker) speaker = speaker_new(NULL);
    Stage *stage = speaker.stage;
    speak(&speaker, "a", 3);
    open_stream(&speaker, "b");
    stage_run(stage, 1.89);
    stage_command(stage, "stop");
    g_assert_false(has_mouth(&speaker, 1.9));
    g_assert_cmpstr(stage->speech->str, ==, "a:started() a:cut(1.86) ");
    g_assert_cmpstr(stage->story->str, ==,
                    "a:accepted b:accepted a:started a:interrupted b:interrupted ");
    g_assert_cmpfloat_with_epsilon(stage_audio(stage, 1)->cancelled, 1.9, 0.001);
    g_autoptr(GError) error = NULL;
    g_assert_false(serve(&speaker, "speak/close", &TEXT("b"), 1, &error));
    assert_error_says(error, "no stream \"b\" is open");
}

static void test_stream_that_is_never_closed(void) {
    for (int seconds = 0; seconds < 2; seconds++) {
        g_auto(Speaker) speaker = speaker_new(NULL);
        open_stream(&speaker, "s");
        if (seconds) {
            write_stream(&speaker, "s", seconds);
        }
        speak(&speaker, "next", 0.1);
        stage_run(speaker.stage, 12);
        g_assert_cmpfloat_with_epsilon(stage_when(speaker.stage, "s:failed"), 10 + seconds, 0.2);
        g_assert_nonnull(strstr(stage_detail(speaker.stage, "s:failed"), "not closed"));
        g_assert_true(g_str_has_suffix(speaker.stage->story->str, "next:finished "));
        assert_all_heard(&speaker);
    }
}

static void test_limits(void) {
    g_auto(Speaker) speaker = speaker_new(NULL);
    g_autoptr(GError) error = NULL;
    open_stream(&speaker, "0");
    g_autofree char *zeros = g_malloc0(AB_MAX_SOUND_BYTES + 2);
    const AbArgument flood[] = {TEXT("0"),
                                {AB_ARGUMENT_BLOB, .data = zeros, .size = AB_MAX_SOUND_BYTES + 2}};
    g_assert_false(serve(&speaker, "speak/write", flood, 2, &error));
    assert_error_says(error, "60 MiB");
    stage_run(speaker.stage, 0.1);
    g_assert_cmpstr(speaker.stage->story->str, ==, "0:accepted 0:failed ");

    AbVoice *voice = ab_character_controller(speaker.stage->character, &AB_VOICE_CONTROLLER);
    for (int i = 0; i <= AB_MAX_WAITING_REQUESTS; i++) {
        g_clear_error(&error);
        ab_voice_notify(voice, 0, &(AbSpeechNotice){AB_SPEECH_ASKED, i, .id = "a"}, &error);
        g_assert_cmpint(!error, ==, i < AB_MAX_WAITING_REQUESTS);
    }
    assert_error_says(error, "limit of 256 waiting");
}

static void test_takes_turns_with_greta(void) {
    g_auto(Speaker) speaker = speaker_new(NULL);
    Stage *stage = speaker.stage;
    stage_notify(stage, AB_NOTICE_READING);
    speak(&speaker, "b", 1);
    stage_run(stage, 0.3);
    stage_ask(stage, "a", AB_COMPOSITION_BLEND, AB_CONTENT_SPEECH);
    stage_perform(stage, (StageRequest){"a", .start = 1, .gesture = 9, .speech = 1});
    stage_ask(stage, "smile", AB_COMPOSITION_BLEND, AB_CONTENT_FACE);
    stage_submit(stage, "c", AB_COMPOSITION_BLEND, AB_CONTENT_SPEECH);
    stage_run(stage, 3.3);
    g_assert_cmpstr(stage->speech->str, ==, "a:started() a:ended(1.00) b:started() ");
    g_assert_null(strstr(stage->orders->str, "play:c"));
    g_assert_nonnull(strstr(stage->orders->str, "play:smile"));
    stage_run(stage, 4);
    g_assert_true(g_str_has_suffix(stage->orders->str, "play:c "));
}

static void test_greta_cuts_in(void) {
    for (int replaces = 0; replaces < 2; replaces++) {
        g_auto(Speaker) speaker = speaker_new(NULL);
        Stage *stage = speaker.stage;
        speak(&speaker, "a", 3);
        speak(&speaker, "b", 0.2);
        stage_run(stage, 0.9);
        if (replaces) {
            stage_ask(stage, "g", AB_COMPOSITION_REPLACE, AB_CONTENT_SPEECH);
        }
        stage_perform(stage, (StageRequest){"g", .start = 1, .speech = 1});
        stage_run(stage, 3);
        g_assert_cmpfloat(stage_when(stage, "speech:a:cut"), <=, stage_when(stage, "g:started"));
        g_assert_true(replaces ? stage_when(stage, "b:interrupted") < 1
                               : stage_when(stage, "b:started") > 2);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/voice/queue", test_queue);
    g_test_add_func("/voice/real-time-stream", test_real_time_stream);
    g_test_add_func("/voice/underrun", test_underrun);
    g_test_add_func("/voice/random-writes-and-pauses", test_random_writes_and_pauses);
    g_test_add_func("/voice/pause", test_pause);
    g_test_add_func("/voice/stop", test_stop);
    g_test_add_func("/voice/stream-that-is-never-closed", test_stream_that_is_never_closed);
    g_test_add_func("/voice/limits", test_limits);
    g_test_add_func("/voice/takes-turns-with-greta", test_takes_turns_with_greta);
    g_test_add_func("/voice/greta-cuts-in", test_greta_cuts_in);
    return g_test_run();
}
