/* Does the host's part of the lines that cues run, and fails a cue whose line is then refused. */
#include "animblend/scene/cue.h"
#include "service/router.h"

typedef struct {
    const AbHost *host;
    char *cue;
    char *why; /* once it has been refused */
    gboolean is_being_served;
} Line;

static gpointer create(AbHost *host) {
    return host;
}

static void clear_line(gpointer data) {
    Line *line = data;
    g_free(line->cue);
    g_free(line->why);
}

static void unref_line(gpointer line) {
    g_rc_box_release_full(line, clear_line);
}

/* The log has it too, since a cue whose last line this was has already finished. */
static void fail_cue(gpointer data, gint64 time_us) {
    const Line *line = data;
    g_warning("cue %s: %s", line->cue, line->why);
    ab_recorder_add_cue_failure(line->host->recorder, time_us, line->cue, line->why);
    ab_scene_fail_cue(line->host->scene, time_us, line->cue, line->why);
}

static void on_answer(const GError *error, gpointer data) {
    Line *line = data;
    line->why = error ? g_strdup(error->message) : NULL;
    if (error && !line->is_being_served) {
        ab_queue_post(line->host->queue,
                      &(AbJob){fail_cue, line, unref_line, AB_TRAFFIC_CONTROL, 0});
    } else {
        unref_line(line);
    }
}

static void on_cue_command(const AbCued *cued, gpointer self) {
    const AbHost *host = self;
    ab_recorder_add_cue_command(host->recorder, cued->time_us, cued->cue, cued->command);
    Line *line = g_rc_box_new(Line);
    *line = (Line){.host = host, .cue = g_strdup(cued->cue), .is_being_served = TRUE};
    ab_router_serve_own(host->router, cued->command, cued->outcome, cued->time_us,
                        ab_reply_new_own(on_answer, g_rc_box_acquire(line)));
    line->is_being_served = FALSE;
    if (line->why) {
        fail_cue(line, cued->time_us);
    }
    unref_line(line);
}

const AbPortGroupClass ab_cue_lines_group = {
    .create = create,
    .listener.cue_command = on_cue_command,
};
