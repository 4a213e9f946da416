#include "anim/markers.h"

#include "anim/clip_rows.h"

typedef struct {
    const AbPlayer *player;
    const float *parameters;
    double seconds;
    gboolean wraps;
    AbMarkerFunc tell;
    gpointer data;
} Passage;

/* The heaviest leaf with markers on one clock. */
typedef struct {
    int lead;
    AbLeaf leaf;
} Contest;

static void compete(const AbLeaf *leaf, gpointer data) {
    Contest *contest = data;
    if (leaf->lead == contest->lead && leaf->markers && leaf->weight > contest->leaf.weight) {
        contest->leaf = *leaf;
    }
}

/* `ahead` is how far the marker lies in the direction of play, and `way` how far that goes, both in
 * cycles. Where play stands has been passed already, unless it has only just been put there. */
static gboolean is_passed(const Passage *passage, double ahead, double way, double slack) {
    if (fabs(ahead) <= slack && passage->player->fresh) {
        return TRUE;
    }
    ahead -= passage->wraps ? ceil(ahead - slack) - 1 : 0;
    return ahead > slack && ahead <= way + slack;
}

static void pass_leaf(const AbLeaf *leaf, gpointer data) {
    const Passage *passage = data;
    if (!leaf->markers) {
        return;
    }
    Contest contest = {.lead = leaf->lead};
    ab_motion_visit(passage->player->motion, passage->parameters, compete, &contest);
    if (contest.leaf.clip != leaf->clip || contest.leaf.clock != leaf->clock) {
        return;
    }
    const AbClock *clock = &passage->player->clocks[leaf->clock];
    double rate = fabs(clock->rate);
    for (guint i = 0; i < leaf->markers->len; i++) {
        const AbMarker *marker = &g_array_index(leaf->markers, AbMarker,
                                                clock->rate < 0 ? leaf->markers->len - 1 - i : i);
        double place = leaf->clip->duration > 0 ? marker->time / leaf->clip->duration : 0;
        double ahead = (place - clock->phase) * (clock->rate < 0 ? -1 : 1);
        if (is_passed(passage, ahead, rate * passage->seconds, 2 * AB_TIME_SLACK * rate)) {
            passage->tell(marker->name, passage->data);
        }
    }
}

void ab_player_pass_markers(AbPlayer *player, const float *parameters, double seconds,
                            gboolean wraps, AbMarkerFunc tell, gpointer data) {
    if (player->motion && player->motion->has_markers && !player->ended && !player->stalled) {
        Passage passage = {player, parameters, seconds, wraps, tell, data};
        ab_motion_visit(player->motion, parameters, pass_leaf, &passage);
        player->fresh = FALSE;
    }
}
