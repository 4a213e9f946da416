/* Blended poses of one layout that are corrected together, each in a lane of the same vectors. One
 * costs as much as a full troupe, and no pose depends on which others are with it.
 *
 * Kernels work on it through anim/troupe_joints.h. They keep what they read and change in vectors,
 * until it is flushed. Nothing allocates. */
#pragma once

#include "animblend/anim/mixer.h"

typedef struct {
    _Alignas(64) float seconds[AB_MOST_LANES]; /* since each was last posed; may be 0 */
    const AbLayout *layout;
    AbWorkspace *workspace;
    AbRows poses; /* not finished (anim/layout.h) */
    AbRows held;  /* the blendshapes that commands hold, as from ab_mixer_held_shapes() */

    /* Borrowed from the workspace. */
    float *values; /* a vector for each float of a pose */
    guint8 *marks; /* for each four of those, an AbTroupeMark */
    int *marked;   /* the first of each four that has one */
    float *models; /* a transform of vectors for each joint */
    guint8 *known; /* whether that holds */
    int marked_count;

    int count; /* up to ab_troupe_room() */
} AbTroupe;

typedef enum {
    AB_TROUPE_UNREAD,
    AB_TROUPE_READ,
    AB_TROUPE_CHANGED,
} AbTroupeMark;

static inline int ab_troupe_room(void) {
    return ab_instruction_set_width();
}

/* Makes it empty. A workspace serves one troupe at a time, up to its last flush. */
void ab_troupe_begin(AbTroupe *troupe, AbWorkspace *workspace, const AbLayout *layout);

/* Before anything is read. `held` may be NULL. */
void ab_troupe_add(AbTroupe *troupe, float *pose, const float *held, float seconds);

/* Once all have been added. */
void ab_troupe_close(AbTroupe *troupe);

/* Writes the changes into the poses, which may then be read and changed directly. */
void ab_troupe_flush(AbTroupe *troupe);

/* Sets an AbVec3 in each row: where a point that is fixed to a joint is, in model space. */
void ab_troupe_locate(AbTroupe *troupe, int joint, AbVec3 point, AbRows places);
