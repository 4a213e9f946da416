/* Messages set *inputs*; inputs decode to *parameters*; parameters set *values* (vocabulary.h) and
 * *outputs*; an output that no parameter sets directly is a formula of values. */
#pragma once

#include "animblend/face/map.h"
#include "animblend/rig/lookup.h"
#include "face/vocabulary.h"

#define AB_NO_INPUT (-1)
#define AB_SIGN_SUFFIX "Negative"

/* The first inputs of every map. */
typedef enum {
    AB_SWITCH_FACE,
    AB_SWITCH_EYES,
    AB_SWITCH_EXPRESSION,
    AB_SWITCHES,
} AbFaceSwitch;

typedef struct {
    char *name; /* without a prefix */
    gboolean is_flag;
    int parameter; /* -1 for a switch */
} AbFaceInput;

typedef struct {
    char *prefix;       /* as declared: "" or ending in a slash */
    char *name;         /* without it */
    const xmlNode *row; /* that declares it, or NULL; valid only while the map is being made */
    gboolean declared;
    gboolean is_signed;
    int bits; /* 0 for a float */
    float smoothing;
    int rank; /* where several are heard for one shape, the lowest counts */

    /* Inputs. The bits are consecutive, least first. */
    int number, first_bit, negative, widen, squeeze;
} AbFaceParameter;

typedef struct {
    int parameter;
    float from, slope;
} AbFaceSource;

typedef struct {
    GArray *sources;    /* by rank; or NULL */
    AbFormula *formula; /* or NULL */

    /* It moves a shape or an expression, or else it is the tangent of an angle of a joint: to the
     * right, and in the next output upwards. */
    const AbExpression *expression;
    int joint;
    AbPart part;
} AbFaceOutput;

typedef struct {
    GArray *sources; /* by rank; or NULL */
    gboolean shown;  /* an output needs it, directly or converted */
} AbFaceValue;

struct AbFaceMap {
    AbRig *rig;
    AbLookup *lookup;
    const AbVocabulary *vocabulary;
    GArray *inputs, *parameters, *outputs;
    AbNameIndex *input_indices;
    GHashTable *output_indices; /* AbExpression to index + 1 */
    AbFaceValue *values;
    GPtrArray *absent; /* names in the element that the rig lacks */
    AbChannels *channels;
    gint64 timeout_us;
};

static inline AbFaceParameter *ab_face_parameter(const AbFaceMap *map, guint index) {
    return &g_array_index(map->parameters, AbFaceParameter, index);
}

static inline AbFaceOutput *ab_face_output(const AbFaceMap *map, guint index) {
    return &g_array_index(map->outputs, AbFaceOutput, index);
}

/* The steps of ab_face_map_new(), in order. */
gboolean ab_face_map_read_parameters(AbFaceMap *map, const xmlNode *element, GError **error);
gboolean ab_face_map_connect_parameters(AbFaceMap *map, GError **error);
gboolean ab_face_map_add_inputs(AbFaceMap *map, GError **error);
gboolean ab_face_map_bind_outputs(AbFaceMap *map, const xmlNode *element, GError **error);

/* The output that moves an expression, added if there is none. */
AbFaceOutput *ab_face_map_output_for(AbFaceMap *map, const AbExpression *expression);

void ab_face_map_note_absent(AbFaceMap *map, const char *name);

/* Whether a parameter sets the value, directly or converted. */
gboolean ab_face_map_sets_value(const AbFaceMap *map, int value);
