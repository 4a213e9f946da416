#include "control/alive/attention.h"

#define LOOKS_A_SECOND 10 /* divides the usual tick rates, so that they all behave alike */
#define EARSHOT 10.0F     /* metres */
#define AUDIENCE_REACH 5.0F
#define SHORTEST_DELAY 0.2F
#define LONGEST_DELAY 0.7F

#define LOUD 0.15F
#define SHORTEST_PAUSE 0.2 /* a stop consonant is silent for less */
#define LONGEST_PAUSE 1.0

AbAttention ab_attention_start(AbChance chance) {
    return (AbAttention){
        .chance = chance, .looked_round = -1, .voiced = -INFINITY, .turn_time = INFINITY};
}

typedef struct {
    const AbCharacterView *self;
    guint32 passed_over;
    const AbCharacterView *best;
    float best_cost;
} Choice;

static void consider(Choice *choice, const AbCharacterView *other, float cost) {
    if (other != choice->self && (!choice->best || cost < choice->best_cost ||
                                  (cost == choice->best_cost && other->id < choice->best->id))) {
        choice->best = other;
        choice->best_cost = cost;
    }
}

static void consider_speaker(const AbCharacterView *other, gpointer data) {
    Choice *choice = data;
    if (other->voice.speaking) {
        consider(choice, other, ab_vec3_distance(other->position, choice->self->position));
    }
}

/* A speaker addresses those in front of it, and each in turn. */
static void consider_listener(const AbCharacterView *other, gpointer data) {
    Choice *choice = data;
    AbVec3 way = ab_vec3_sub(other->position, choice->self->position);
    if (ab_vec3_dot(way, ab_quat_rotate(choice->self->rotation, AB_VEC3_Z)) > 0) {
        float again = other->id == choice->passed_over ? AUDIENCE_REACH : 0;
        consider(choice, other, ab_vec3_length(way) + again);
    }
}

static guint32 choose(const AbBinding *binding, float reach, AbCharacterFunc weigh,
                      guint32 passed_over) {
    Choice choice = {.self = binding->character, .passed_over = passed_over};
    ab_world_visit_characters(binding->around->world, binding->character->position, reach, weigh,
                              &choice);
    return choice.best ? choice.best->id : 0;
}

static void turn_to(AbAttention *attention, guint32 character, double time) {
    attention->next = character;
    attention->turn_time = time;
}

static void address_listeners(AbAttention *attention, const AbBinding *binding, double time) {
    if (time >= attention->lapse_time || isinf(attention->lapse_time)) {
        gboolean answers = attention->watched && isinf(attention->lapse_time);
        if (!answers) {
            turn_to(attention,
                    choose(binding, AUDIENCE_REACH, consider_listener, attention->watched), time);
        }
        attention->lapse_time = time + ab_chance_between(&attention->chance, 3, 6);
    }
}

/* It keeps to a speaker for as long as that one speaks. */
static void look_round(AbAttention *attention, const AbBinding *binding, double time) {
    const AbWorld *world = binding->around->world;
    const AbCharacterView *last = ab_world_character(world, attention->speaker);
    guint32 speaker = last && last->voice.speaking ? last->id : 0;
    if (!speaker && ab_world_has_speech(world, binding->around->now)) {
        speaker = choose(binding, EARSHOT, consider_speaker, 0);
    }
    attention->listening = speaker != 0;
    attention->speaker = speaker ? speaker : attention->speaker;
    if (binding->character->voice.speaking) {
        address_listeners(attention, binding, time);
    } else if (speaker) {
        if (speaker != attention->next) {
            float delay = ab_chance_between(&attention->chance, SHORTEST_DELAY, LONGEST_DELAY);
            turn_to(attention, speaker, time + delay);
        }
        attention->lapse_time = INFINITY;
    } else if (attention->next && attention->talked) {
        attention->lapse_time = time + ab_chance_between(&attention->chance, 5, 10);
    } else if (attention->next && time >= attention->lapse_time) {
        turn_to(attention, 0, time);
    }
    attention->talked = speaker || binding->character->voice.speaking;
}

void ab_attention_advance(AbAttention *attention, const AbBinding *binding) {
    gint64 now_us = ab_binding_now_us(binding);
    gint64 moment = now_us * LOOKS_A_SECOND / G_USEC_PER_SEC;
    double time = ab_binding_seconds(binding);
    if (moment != attention->looked_round) {
        attention->looked_round = moment;
        look_round(attention, binding, (double)moment / LOOKS_A_SECOND);
    }
    if (time >= attention->turn_time) {
        attention->watched = attention->next;
    }
    const AbCharacterView *speaker =
        attention->listening ? ab_world_character(binding->around->world, attention->speaker)
                             : NULL;
    if (speaker && speaker->voice.loudness > LOUD) {
        attention->voiced = time;
    }
}

AbTarget ab_attention_target(const AbAttention *attention, const AbWorld *world) {
    const AbCharacterView *other =
        attention->watched ? ab_world_character(world, attention->watched) : NULL;
    return other ? ab_target_character(other) : AB_NO_TARGET;
}

gboolean ab_attention_hears_pause(const AbAttention *attention, double time) {
    double silent = time - attention->voiced;
    return silent >= SHORTEST_PAUSE && silent < LONGEST_PAUSE;
}
