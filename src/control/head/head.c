#include "control/head/head.h"

#include "animblend/base/error.h"
#include "animblend/control/face_driver.h"
#include "control/head/morph.h"

#define NECK_SHARE 0.35F
#define LID_FOLLOWING 0.25F /* of a blink, when the eyes are as low as they go */
#define NOD_SHRINKING 0.8F
#define SHALLOWEST_NOD 0.5F /* of the first, so that a count can be counted */
#define ASKED_NOD_SECONDS 0.45F
#define ASKED_NOD_DEPTH (11 * AB_DEGREE)

typedef struct {
    AbMorph *morphs[AB_MORPH_KINDS];
    AbEyes eyes;
} Face;

struct AbHead {
    const AbBinding *binding;
    const Face *face;
    AbHeadLife life;
    AbNod nods[2];      /* the one before, which may be ending, and the latest */
    double asked_until; /* when the last nod that a command asked for ends */
};

static gpointer load_shared(const AbAvatarLoading *loading, G_GNUC_UNUSED GError **error) {
    Face *face = g_new(Face, 1);
    for (AbMorphKind kind = 0; kind < AB_MORPH_KINDS; kind++) {
        face->morphs[kind] = ab_morph_new(loading->mapper, kind);
        ab_morph_mark_live(face->morphs[kind], loading->live);
    }
    ab_eyes_init(&face->eyes, loading->rig);
    return face;
}

static void free_shared(gpointer data) {
    Face *face = data;
    for (AbMorphKind kind = 0; kind < AB_MORPH_KINDS; kind++) {
        ab_morph_free(face->morphs[kind]);
    }
    ab_eyes_clear(&face->eyes);
    g_free(face);
}

gboolean ab_mapper_can_blink(const AbMapper *mapper) {
    g_autoptr(AbMorph) lids = ab_morph_new(mapper, AB_MORPH_LIDS_SHUT);
    return !ab_morph_is_empty(lids);
}

static gpointer bind(gpointer self, gconstpointer face, AbBinding *binding) {
    AbHead *head = self ? self : g_new0(AbHead, 1);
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

static gboolean is_tracked(const AbHead *head, int probe) {
    return probe >= 0 && ab_character_controller(head->binding->character, &AB_FACE_CONTROLLER) &&
           ab_mixer_source_share(head->binding->mixer, probe, AB_FACE_CONTROLLER.name) > 0.5F;
}

AbFaceReading ab_head_read(const AbHead *head, const AbPosing *posing) {
    const AbMorph *lids = head->face->morphs[AB_MORPH_LIDS_SHUT];
    const AbEyes *eyes = &head->face->eyes;
    return (AbFaceReading){ab_morph_measure(lids, posing), ab_eyes_read(eyes, posing),
                           is_tracked(head, ab_morph_probe(lids, posing->layout)),
                           is_tracked(head, ab_eyes_probe(eyes, posing->layout))};
}

void ab_head_show(AbHead *head, const AbHeadLife *life) {
    head->life = *life;
}

static void turn_head(AbPosing *posing, AbAngles turn, float tilt) {
    const int *joints = posing->layout->rig->role_joints;
    AbVec3 about = {turn.pitch, turn.yaw, tilt};
    if (joints[AB_ROLE_HEAD] >= 0 && ab_vec3_dot(about, about) > 0) {
        float neck = joints[AB_ROLE_NECK] >= 0 ? NECK_SHARE : 0;
        ab_posing_bend(posing, joints[AB_ROLE_NECK], ab_vec3_scale(about, neck));
        ab_posing_bend(posing, joints[AB_ROLE_HEAD], ab_vec3_scale(about, 1 - neck));
    }
}

/* Gaze blendshapes move the lids by themselves; eye bones do not. */
static void follow_with_lids(const AbHead *head, AbPosing *posing) {
    const Face *face = head->face;
    if (head->life.eye_share > 0 && ab_eyes_use_bones(&face->eyes, posing->layout->rig)) {
        float down = ab_eyes_read(&face->eyes, posing).pitch - head->life.layers_eye_pitch;
        float share = ab_clamp(down / AB_EYE_RANGE.pitch, -1, 1) * head->life.eye_share;
        ab_morph_make(face->morphs[share > 0 ? AB_MORPH_LIDS_SHUT : AB_MORPH_LIDS_WIDE],
                      fabsf(share) * LID_FOLLOWING, head->binding->mixer, posing);
    }
}

static void apply(gpointer self, AbPosing *posing, G_GNUC_UNUSED float seconds) {
    const AbHead *head = self;
    const AbHeadLife *life = &head->life;
    const AbMixer *mixer = head->binding->mixer;
    double time = ab_binding_seconds(head->binding);
    float nod = nod_pitch(&head->nods[0], time) + nod_pitch(&head->nods[1], time);
    turn_head(posing, (AbAngles){life->turn.yaw, life->turn.pitch + nod}, life->tilt);

    AbAngles eyes = {(life->gaze.yaw - life->turn.yaw) * life->eye_share,
                     (life->gaze.pitch - life->turn.pitch) * life->eye_share - nod};
    if (eyes.yaw != 0 || eyes.pitch != 0) {
        ab_eyes_turn(&head->face->eyes, eyes, posing);
    }
    follow_with_lids(head, posing);
    ab_morph_make(head->face->morphs[AB_MORPH_BROWS_UP], life->brows, mixer, posing);
    ab_morph_undo(head->face->morphs[AB_MORPH_LIDS_WIDE], life->blink, mixer, posing);
    ab_morph_make(head->face->morphs[AB_MORPH_LIDS_SHUT], life->blink, mixer, posing);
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
    .free = g_free,
    .reset = reset,
    .prepare = prepare,
    .apply = apply,
    .has_work = has_work,
};
