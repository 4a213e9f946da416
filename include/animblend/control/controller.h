/* A controller is anything that acts on one character over time: a live source, the legs, the gaze.
 * Its class says how it loads and what it does in each part of a tick; scene/controllers.c lists
 * the classes. A character that only plays loops has no controller, and pays for none. */
#pragma once

#include <json-glib/json-glib.h>

#include "animblend/anim/loose_clip.h"
#include "animblend/anim/posing.h"
#include "animblend/anim/troupe.h"
#include "animblend/control/binding.h"
#include "animblend/control/command.h"
#include "animblend/control/event_kind.h"

/* An avatar with its clips, before lanes are given out. Borrowed for the call. */
typedef struct {
    const AbRig *rig;
    const AbMapper *mapper;
    const char *avatar_path; /* NULL for the mannequin */
    const GArray *clips;     /* of AbLooseClip, of all its characters; see AbMotion.origin */
    const xmlNode *element;  /* the class's, if it has `element_is_shared`; may be NULL */
    gboolean shown;          /* a layer has the class as its source */
    gboolean exact;          /* as in AbCharacterInfo */
    AbChannels *live;        /* mark here the joints' channels that the controller writes */
    GPtrArray *warnings;     /* of owned strings */
} AbAvatarLoading;

/* A character whose layers, trees and parameters have been read. Borrowed for the call. */
typedef struct {
    const AbCharacterInfo *info;
    const xmlNode *element;  /* the class's, or NULL */
    gpointer shared;         /* from `load_shared`; it may be added to until loading ends */
    AbMixerSpec *spec;       /* may be given parameters, trees and hidden layers */
    const float *whole_mask; /* for those layers */
    const AbWorld *objects;  /* those of the configuration */
    GPtrArray *warnings;
    gboolean from_start; /* set it to be bound at once, instead of at the first use */
} AbCharacterLoading;

/* Only `name` and `bind` are needed. */
struct AbControllerClass {
    /* Its element in <character>, of which there may be one, and its name as a layer's source. */
    const char *name;
    const AbCommandRow *commands; /* all under /character/C/; up to AB_END_OF_COMMANDS */
    const AbEventKind *events;    /* that only it raises; up to AB_END_OF_EVENTS */
    /* An element that it plays on a layer, which names it by an attribute of the same name. */
    const char *directs;
    const char *joins; /* the name of another class: binding that one binds this one too */

    /* --- Loading, on any thread. A failure gives NULL. The results are read-only afterwards. ---
     */

    /* Once for all the characters that have the same avatar, and agree in `shown`. */
    gpointer (*load_shared)(const AbAvatarLoading *loading, GError **error);
    GDestroyNotify free_shared;
    gboolean element_is_shared; /* `load_shared` reads it, so it must be the same for them too */

    /* Once for each <character>. Without this hook, the settings are the shared ones. */
    gpointer (*load)(AbCharacterLoading *loading, GError **error);
    GDestroyNotify free_settings;

    /* --- Changes, on the engine's thread. These may allocate. --- */

    /* At the first use, when `self` is NULL, and after each reload, which gives the binding a new
     * mixer with no feeds, and perhaps a new rig. The old settings hold during the call. The scene
     * fades from the old mixer's pose. */
    gpointer (*bind)(gpointer self, gconstpointer settings, AbBinding *binding);

    /* It may raise the events that end what it was doing. */
    void (*free)(gpointer self);

    /* The commands `stop`, `place` and `reset`. For the last two, the root has already been moved.
     * The configured layers and parameters are reset afterwards. */
    void (*stop)(gpointer self, float fade);
    void (*placed)(gpointer self);
    void (*reset)(gpointer self, float fade);

    /* The command `home`: a reset will put the root somewhere else. */
    void (*homed)(gpointer self);

    /* Messages that start with one of these go to the first character, and are never answered. */
    const char *const *streamed_prefixes;
    void (*receive)(gpointer self, gint64 time_us, const AbCommand *message);

    /* --- A tick, in this order. None may allocate. Ticks may have been skipped, so `seconds` can
     * be long. All but `apply` run only while the character is busy. --- */

    /* A hint, once its `steering_bytes` have been fetched: it asks for what else `steer` will read.
     */
    void (*prefetch)(gconstpointer self);

    /* Before the mixer advances. TRUE if it is moving the root, so that the layers do not. */
    gboolean (*steer)(gpointer self, double seconds);

    /* Once the mixer has reached the tick, and before any command in it changes the character. */
    void (*step)(gpointer self, gint64 time_us);

    /* After the tick's commands: it gathers from the world what `apply` will need. TRUE keeps the
     * character busy; a command or a message makes it so again. */
    gboolean (*prepare)(gpointer self, float seconds);

    /* After the blend, on any thread, so it touches nothing that other characters or the world
     * can see. A reload calls it an extra time, so `seconds` may be 0. */
    void (*apply)(gpointer self, AbPosing *posing, float seconds);

    /* In place of that, for what crowds do: the same for several characters at once, in kernels.
     * They have one avatar and one layout. */
    void (*apply_together)(const AbRows *selves, AbTroupe *troupe);

    /* For what crowds do too: the size of its state, which comes from ab_binding_new_state(); and
     * how much of that, from its start, most ticks touch before the blend, and after it. Those
     * parts are fetched ahead of use. */
    gsize state_bytes, steering_bytes, posing_bytes;

    /* --- Questions --- */

    /* TRUE while it can raise no event without new input, as is assumed without this hook. */
    gboolean (*is_quiet)(gconstpointer self);

    /* TRUE while it is doing something that will end by itself, such as a walk or a sentence. A
     * bake runs until then. Without this hook, it has work whenever it is not quiet. */
    gboolean (*has_work)(gconstpointer self);

    /* Add members to the character's object in the status: once it is bound, and until then. */
    void (*describe)(gconstpointer self, JsonBuilder *json);
    void (*describe_unbound)(JsonBuilder *json);

    /* Adds members to the object of one of its layers. */
    void (*describe_layer)(gconstpointer self, int layer, JsonBuilder *json);
};
