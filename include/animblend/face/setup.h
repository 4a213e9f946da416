/* What `check` says of a face-tracking set-up. */
#pragma once

#include "animblend/face/map.h"

/* What VRChat lets an avatar synchronise. */
#define AB_FACE_BIT_BUDGET 256

/* 0 if the <face> element declares none, and so takes every known name. */
int ab_face_map_declared_count(const AbFaceMap *map);

/* What the declared parameters and the FaceTracking switch would cost in VRChat. */
int ab_face_map_bit_cost(const AbFaceMap *map);

/* Strings: each pair of declared parameters that drive one shape. The caller owns the array. */
GPtrArray *ab_face_map_list_clashes(const AbFaceMap *map);

/* Strings: the shapes that declared parameters stand for and the rig cannot show. Likewise. */
GPtrArray *ab_face_map_list_missing(const AbFaceMap *map);

/* The avatar file, as JSON, that makes VRCFaceTracking send exactly the declared parameters. */
char *ab_face_map_write_avatar_file(const AbFaceMap *map, const char *id, const char *name);
