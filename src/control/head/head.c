#include "control/head/head.h"

#include "animblend/base/error.h"
#include "animblend/control/face_driver.h"

#define NOD_SHRINKING 0.8F
#define SHALLOWEST_NOD 0.5F /* of the first, so that a count can be counted */
#define ASKED_NOD_SECONDS 0.45F
#define ASKED_NOD_DEPTH (11 * AB_DEGREE)

struct AbHead {
    const AbBinding *binding;
    const AbFace *face;
    AbHeadPose pose;
    AbNod nods[2];      /* the one before, which may be ending, and the latest */
    double asked_until; /* when the last nod that a command asked for ends */
};

static gpointer load_shared(const AbAvatarLoading *loading, G_GNUC_UNUSED GError **error) {
    AbFace *face = g_new(AbFace, 1);
    for (AbMorphKind kind = 0; kind < AB_MORPH_KINDS; kind++) {
        face->morphs[kind] = ab_morph_new(loading->mapper, kind);
        ab_morph_mark_live(face->morphs[kind], loading->live);
    }
    ab_eyes_init(&face->eyes, loading->rig);
    return face;
}

static void free_shared(gpointer data) {
    AbFace *face = data;
    for (AbMorphKind kind = 0; kind < AB_MORPH_KINDS; kind++) {
        ab_morph_free(face->morphs[kind]);
    }
    ab_eyes_clear(&face->eyes);
    g_free(face);
}

gboolean ab_mapper_can_blink(const AbMapper *mapper) {
    g_autoptr(AbMorph) lids = ab_morph_new(mapper, AB_MORPH_LIDS_SHUT);
    return lids->count > 0;
}

static gpointer bind(gpointer self, gconstpointer face, AbBinding *binding) {
    AbHead *head = self ? self : ab_binding_new_state(binding, &AB_HEAD_CONTROLLER);
    head->binding = binding;
    head->face = face;
    return head;
}

static double end_of(const AbNod *nod) {
    return nod->start + (double)nod->count * nod->seconds;
}

/* Lets it finish the cycle that it is in. */
static void cut_short(AbNod *nod, double time) {
    if (time < end_of(nod)) {
        nod->count = (int)MAX(ceil((time - nod->start) / nod->seconds), 0);
    }
}

void ab_head_nod(AbHead *head, AbNod nod) {
    g_assert(nod.count > 0 && nod.seconds > 0);
    cut_short(&head->nods[1], nod.start);
    head->nods[0] = head->nods[1].count > 0 ? head->nods[1] : head->nods[0];
    nod.start = MAX(nod.start, end_of(&head->nods[0]));
    head->nods[1] = nod;
}

gboolean ab_head_is_nodding(const AbHead *head, double time) {
    return time < end_of(&head->nods[1]);
}

static float nod_pitch(const AbNod *nod, double time) {
    if (time <= nod->start || time >= end_of(nod)) {
        return 0;
    }
    float cycles = (float)((time - nod->start) / nod->seconds);
    float dip = sinf(AB_PI * cycles);
    return nod->depth * MAX(powf(NOD_SHRINKING, floorf(cycles)), SHALLOWEST_NOD) * dip * dip;
}

static gboolean do_nod(gpointer self, const AbCall *call, GError **error) {
    AbHead *head = self;
    if (head->binding->character->layout->rig->role_joints[AB_ROLE_HEAD] < 0) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "the avatar has no joint known as its head; name one in <humanoid>");
    }
    ab_head_nod(head, (AbNod){ab_binding_seconds(head->binding), (int)ab_call_number(call, 0, 1),
                              ASKED_NOD_SECONDS, ASKED_NOD_DEPTH});
    head->asked_until = end_of(&head->nods[1]);
    return TRUE;
}

static void reset(gpointer self, float fade) {
    AbHead *head = self;
    cut_short(&head->nods[1], ab_binding_seconds(head->binding));
    head->asked_until = 0;
    if (fade == 0) {
        head->nods[0] = head->nods[1] = (AbNod){0};
    }
}

static gboolean has_work(gconstpointer self) {
    const AbHead *head = self;
    return ab_binding_seconds(head->binding) < head->asked_until;
}

static gboolean prepare(gpointer self, G_GNUC_UNUSED float seconds) {
    return has_work(self);
}

const AbFace *ab_head_face(const AbHead *head) {
    return head->face;
}

static gboolean is_tracked(const AbHead *head, int probe) {
    return probe >= 0 &&
           ab_mixer_source_share(head->binding->mixer, probe, AB_FACE_CONTROLLER.name) > 0.5F;
}

void ab_head_note_tracking(const AbHead *head, AbFaceReading *reading) {
    if (ab_binding_controller(head->binding, &AB_FACE_CONTROLLER)) {
        const AbLayout *layout = head->binding->character->layout;
        reading->lids_tracked =
            is_tracked(head, ab_morph_probe(head->face->morphs[AB_MORPH_LIDS_SHUT], layout));
        reading->eyes_tracked = is_tracked(head, ab_eyes_probe(&head->face->eyes, layout));
    }
}

void ab_head_show(AbHead *head, const AbHeadLife *life) {
    head->pose.life = *life;
}

static void apply(const AbRows *selves, AbTroupe *troupe) {
    const AbHead *first = selves->of[0];
    double time = ab_binding_seconds(first->binding);
    for (int i = 0; i < troupe->count; i++) {
        AbHead *head = selves->of[i];
        head->pose.nod = nod_pitch(&head->nods[0], time) + nod_pitch(&head->nods[1], time);
    }
    AB_CHOSEN(ab_face_show)(troupe, first->face, AB_ROWS_OF(selves, AbHead, pose));
}

static const AbCommandRow COMMANDS[] = {
    {{"/character/C/nod", "[count]"}, "|c", do_nod, AB_ACTION_NONE},
    AB_END_OF_COMMANDS,
};

const AbControllerClass AB_HEAD_CONTROLLER = {
    .name = "head",
    .commands = COMMANDS,
    .load_shared = load_shared,
    .free_shared = free_shared,
    .bind = bind,
    .reset = reset,
    .prepare = prepare,
    .apply_together = apply,
    .state_bytes = sizeof(AbHead),
    .steering_bytes = sizeof(AbHead),
    .posing_bytes = sizeof(AbHead),
    .has_work = has_work,
};
