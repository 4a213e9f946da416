/* Signals to blendshapes and VRM expressions. */
#pragma once

#include "mpeg4/signals.h"

typedef struct AbFaceShapes AbFaceShapes;

AbFaceShapes *ab_face_shapes_new(const AbTables *tables, GError **error);
void ab_face_shapes_free(AbFaceShapes *shapes);

/* Checks the signals that a <group>'s <shape> rows name. */
gboolean ab_face_shapes_check(const AbFaceShapes *shapes, const xmlNode *group, GError **error);

/* Binds those of a checked group's <shape> rows that the rig has, and marks their channels. */
void ab_face_shapes_add(AbFaceShapes *shapes, const AbTables *tables, const xmlNode *group,
                        AbChannels *channels);

void ab_face_shapes_apply(const AbFaceShapes *shapes, AbFaceSolver *solver, const AbHeldFace *held,
                          AbLocalPose *pose);
