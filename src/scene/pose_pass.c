/* The second pass of a step. */
#include "scene/character.h"

#define PREFETCH_STAGES 4
#define BACKWARD_RUN 128 /* characters; within a run, memory is still read upwards */
#define MOST_GROUPS 8    /* kinds of character that may be waiting at once */

/* Fewer clips than this stay in the cache, where asking for them only costs time. */
#define CACHED_CLIP_BYTES ((gsize)4 << 20)

typedef struct {
    const AbScene *scene;
    AbPosedFunc posed;
    gpointer data;
} Pass;

/* Characters that are blended, and wait for enough of their kind to fill a troupe. */
typedef struct {
    const AbLayout *layout;
    guint appliers;
    int count;
    int indices[AB_MOST_LANES];
    AbCharacter *characters[AB_MOST_LANES];
} Group;

/* One thread's part of the pass. */
typedef struct {
    const Pass *pass;
    AbWorkspace *workspace;
    int group_count;
    Group groups[MOST_GROUPS];
} Worker;

static void finish_group(const Worker *worker, Group *group) {
    ab_characters_correct(group->characters, group->count, worker->workspace);
    for (int i = 0; worker->pass->posed && i < group->count; i++) {
        worker->pass->posed(group->indices[i], &group->characters[i]->view, worker->pass->data);
    }
    group->count = 0;
}

/* With no room for another kind, the fullest goes ahead as it is. */
static Group *find_group(Worker *worker, const AbLayout *layout, guint appliers) {
    Group *chosen = worker->groups;
    for (Group *group = worker->groups; group < worker->groups + worker->group_count; group++) {
        if (group->layout == layout && group->appliers == appliers) {
            return group;
        }
        chosen = group->count > chosen->count ? group : chosen;
    }
    if (worker->group_count < MOST_GROUPS) {
        chosen = &worker->groups[worker->group_count++];
    } else if (chosen->count > 0) {
        finish_group(worker, chosen);
    }
    *chosen = (Group){.layout = layout, .appliers = appliers};
    return chosen;
}

static void pose_with_others(Worker *worker, int index, AbCharacter *character, guint appliers) {
    Group *group = find_group(worker, character->view.layout, appliers);
    ab_character_blend(worker->pass->scene, character, worker->workspace, character->pose);
    group->indices[group->count] = index;
    group->characters[group->count++] = character;
    if (group->count == ab_troupe_room()) {
        finish_group(worker, group);
    }
}

/* A pose that depends on nothing but a steady mixer can be made again, so it is not kept. */
static void pose_alone(const Worker *worker, int index, AbCharacter *character) {
    const Pass *pass = worker->pass;
    gboolean kept = !pass->posed || character->busy;
    float *pose = kept ? character->pose : ab_workspace_spare_pose(worker->workspace);
    ab_character_blend(pass->scene, character, worker->workspace, pose);
    ab_character_show(character, pose);
    if (pass->posed) {
        pass->posed(index, &character->view, pass->data);
    }
    if (!kept) {
        character->view.pose = NULL;
    }
}

/* A crowd outgrows the caches, so its memory is asked for ahead of use. Each stage follows pointers
 * that the stage before has fetched. */
static void prefetch_after(const AbScene *scene, AbCharacter *const *posing, gboolean clips) {
    const AbCharacter *next = posing[1];
    ab_prefetch(posing[PREFETCH_STAGES], G_STRUCT_OFFSET(AbCharacter, view.placement));
    if (posing[3]->view.binding) {
        ab_mixer_prefetch_head(posing[3]->mixer);
        ab_binding_prefetch(posing[3]->view.binding);
    } else {
        ab_mixer_prefetch(posing[3]->mixer);
    }
    if (posing[2]->view.binding) {
        ab_mixer_prefetch_trees(posing[2]->mixer);
        ab_prefetch(posing[2]->pose, posing[2]->view.layout->size * sizeof(float));
    }
    if (next->view.binding) {
        ab_binding_prefetch_controllers(next->view.binding, TRUE);
    }
    if (clips) {
        ab_mixer_prefetch_clips(next->mixer, ab_scene_seconds_since(scene, next->tick));
    }
}

static void pose_forwards(int first, int end, int thread, gpointer data) {
    const AbScene *scene = ((const Pass *)data)->scene;
    AbCharacter **characters = (AbCharacter **)scene->characters->pdata;
    gboolean many_clips = ab_blueprint_clip_bytes(scene->blueprint) > CACHED_CLIP_BYTES;
    Worker worker;
    worker.pass = data;
    worker.workspace = scene->workspaces->pdata[thread];
    worker.group_count = 0;
    for (int i = first; i < end; i++) {
        if (i + PREFETCH_STAGES < end) {
            prefetch_after(scene, characters + i, many_clips);
        }
        const AbBinding *binding = characters[i]->view.binding;
        guint appliers = binding ? ab_binding_appliers(binding) : 0;
        if (appliers) {
            pose_with_others(&worker, i, characters[i], appliers);
        } else {
            pose_alone(&worker, i, characters[i]);
        }
    }
    for (int i = 0; i < worker.group_count; i++) {
        if (worker.groups[i].count > 0) {
            finish_group(&worker, &worker.groups[i]);
        }
    }
}

/* Counts `first` and `end` from the last character. */
static void pose_backwards(int first, int end, int thread, gpointer data) {
    int count = (int)((const Pass *)data)->scene->characters->len;
    for (int done = first; done < end; done += BACKWARD_RUN) {
        pose_forwards(count - MIN(done + BACKWARD_RUN, end), count - done, thread, data);
    }
}

void ab_scene_pose_all(AbScene *scene, AbPosedFunc posed, gpointer data) {
    /* It starts where the work before it ended, with the characters that are still in the cache. */
    scene->backwards = !scene->backwards || scene->busy->len > scene->characters->len / 2;
    ab_runner_run(&scene->runner, (int)scene->characters->len,
                  scene->backwards ? pose_backwards : pose_forwards, &(Pass){scene, posed, data});
}
