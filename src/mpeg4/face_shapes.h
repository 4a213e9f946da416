/* Signals to blendshapes and VRM expressions. */
#pragma once

#include "mpeg4/signals.h"

/* A <shape> row. */
typedef struct {
    int signal;
    int with, yields; /* signals that fade this term in and out, or -1 */
    float gain;
} AbShapeTerm;

static inline float ab_shape_term_gain(const AbShapeTerm *term, const float *signals) {
    return term->gain * (term->with < 0 ? 1 : signals[term->with]) *
           (term->yields < 0 ? 1 : 1 - signals[term->yields]);
}

/* A group's rows for one shape or expression. */
typedef struct {
    const AbExpression *expression;
    GArray *terms;
} AbShapeSum;

typedef struct {
    const AbSignals *signals;
    GArray *outputs; /* of AbShapeSum */
    GArray *groups, *driven;
} AbFaceShapes;

/* Borrows the signals. */
AbFaceShapes *ab_face_shapes_new(const AbSignals *signals);
void ab_face_shapes_free(AbFaceShapes *shapes);

/* Checks the signals that a <group>'s <shape> rows name. */
gboolean ab_face_shapes_check(const AbFaceShapes *shapes, const xmlNode *group, GError **error);

/* Binds those of a checked group's <shape> rows that the rig has, and marks their channels. */
void ab_face_shapes_add(AbFaceShapes *shapes, const AbTables *tables, const xmlNode *group,
                        AbChannels *channels);

/* Adds to `weights` what the rows give for those values of the signals. */
void ab_face_shapes_raise(const AbFaceShapes *shapes, const float *signals, gboolean only_spoken,
                          float *weights);

void ab_face_shapes_apply(const AbFaceShapes *shapes, AbFaceSolver *solver, const AbHeldFace *held,
                          AbLocalPose *pose);
