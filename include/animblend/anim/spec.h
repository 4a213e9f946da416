/* What mixers are made from: one character's layers, motions and parameters, with their names. It
 * is filled while loading, read-only from then on, and outlives its mixers. */
#pragma once

#include <libxml/tree.h>

#include "animblend/anim/motion.h"
#include "animblend/base/limits.h"
#include "animblend/base/name_index.h"

/* The configured layers, and the hidden ones that controllers add. */
#define AB_MAX_MIXER_LAYERS (AB_MAX_LAYERS + 8)

#define AB_DEFAULT_WALK_SPEED 1.3F /* m/s, of the stock motion "walk" */

/* A layer as configured. */
typedef struct {
    const char *name;
    const char *source;      /* the controller whose feeds it shows; NULL if it plays motions */
    const AbMotion *motion;  /* looping from the start; or NULL */
    const xmlNode *director; /* the element by which a controller chooses its motions; or NULL */
    float weight, offset, speed;
    const float *mask;
    gboolean additive;
    const float *reference; /* a pose; NULL for each clip's first frame, or for a feed the rest */
    gboolean model_space;   /* overrides model-space rotations instead of local ones */
    gboolean always;        /* shows all that its feeds have ever set */
    gboolean root_motion;
    gboolean in_place;     /* not even a motion that plays once moves the root */
    gboolean match_stride; /* paces its steps by the speed parameter, even without `walk` */
    gboolean hidden; /* a controller's own: commands, resets, reloads and the status skip it */
} AbLayerSpec;

/* A character's clips, which are borrowed. */
typedef struct {
    GPtrArray *all; /* of AbMotion, in load order */
    AbNameIndex *indices;
    int built_in_from; /* those from this index on came with the program */
} AbClipSet;

typedef struct {
    const AbLayout *layout;
    int layer_count;
    AbLayerSpec *layers;
    int parameter_count;
    float *parameters;   /* their first values */
    guint8 *triggers;    /* per parameter: a transition that it starts sets it to 0 again */
    guint8 *read;        /* per parameter: a tree, a machine or a controller uses it */
    int speed_parameter; /* in m/s; or -1 */
    int most_clocks;     /* that any motion needs */

    const AbClipSet *clips;
    GPtrArray *trees; /* of AbMotion */
    AbNameIndex *tree_indices;
    GPtrArray *parameter_names;
    AbNameIndex *parameter_indices;
} AbMixerSpec;

/* Borrows the layout and the clips. */
void ab_spec_init(AbMixerSpec *spec, const AbLayout *layout, const AbClipSet *clips);
void ab_spec_clear(AbMixerSpec *spec);

/* Adds a layer of weight and speed 1 at `index`, moving later ones up. The name and the mask are
 * borrowed. The pointer holds until the next is added. */
AbLayerSpec *ab_spec_insert_layer(AbMixerSpec *spec, int index, const char *name,
                                  const float *mask);

/* Borrows the tree. */
void ab_spec_add_tree(AbMixerSpec *spec, const AbMotion *tree);

/* Each gives the parameter's index; a new one starts at 0. The last two mark it as read. */
int ab_spec_add_parameter(AbMixerSpec *spec, const char *name);
int ab_spec_use_parameter(AbMixerSpec *spec, const char *name);
int ab_spec_use_trigger(AbMixerSpec *spec, const char *name);

/* NULL or -1, with an error that suggests a near miss. `error` may be NULL. */
const AbMotion *ab_spec_find_motion(const AbMixerSpec *spec, const char *name, GError **error);
int ab_spec_find_layer(const AbMixerSpec *spec, const char *name, GError **error);
int ab_spec_find_parameter(const AbMixerSpec *spec, const char *name, GError **error);

/* The motion that plays a stock part such as "walk": a tree or a user's clip of that name, as
 * exporters spell it, or else the built-in clip; NULL if there is none. */
const AbMotion *ab_spec_stock_motion(const AbMixerSpec *spec, const char *name);

/* NULL or -1 if there is none. */
const AbMotion *ab_spec_find_tree(const AbMixerSpec *spec, const char *name);
int ab_spec_find_hidden_layer(const AbMixerSpec *spec, const char *name);

static inline gboolean ab_layer_shows(const AbLayerSpec *layer, const char *source) {
    return g_strcmp0(layer->source, source) == 0;
}
