/* Mapper tables bound to one rig: held BAPs and FAPs in, a local pose out. A mapper is read-only,
 * so characters share it. Mapping never allocates. */
#pragma once

#include <libxml/tree.h>

#include "animblend/curves/raw_clip.h"
#include "animblend/mpeg4/frame.h"
#include "animblend/mpeg4/viseme.h"

typedef struct AbMapper AbMapper;

/* One character's working memory for mapping faces: the solver's last answer. */
typedef struct AbFaceSolver AbFaceSolver;

typedef struct {
    const char *profile;    /* "humanoid", "autodesk", or NULL to choose by the rig */
    const xmlNode *element; /* the configuration's <mapper>, or NULL */
    const char *folder;     /* that paths in `element` are relative to */
    gboolean exact;         /* FAPs move bones unclamped, as in GRETA's Unity scripts */
} AbMapperOptions;

/* A rig that the tables do not fit is no error: it gets no channels. `options` may be NULL. May
 * read table files. */
AbMapper *ab_mapper_new(const AbRig *rig, const AbMapperOptions *options, GError **error);
void ab_mapper_free(AbMapper *mapper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbMapper, ab_mapper_free)

const AbRig *ab_mapper_rig(const AbMapper *mapper);
const char *ab_mapper_profile(const AbMapper *mapper);

/* Strings: the rows of the user's tables that name something which the rig lacks. */
const GPtrArray *ab_mapper_warnings(const AbMapper *mapper);

/* One of the things that GRETA does with a face, and how the rig shows it. */
typedef struct {
    const char *name;   /* "speech", "mouth", "brows", "lids", "gaze" or "cheeks" */
    char *shown_by;     /* the name of a group of rows, or NULL if none fits */
    GPtrArray *missing; /* names of that group's shapes which the rig lacks */
} AbFaceFeature;

#define AB_FACE_FEATURES 6

const AbFaceFeature *ab_mapper_face_features(const AbMapper *mapper);

/* The channels that ab_mapper_map_body() and ab_mapper_map_face() write. */
const AbChannels *ab_mapper_body_channels(const AbMapper *mapper);
const AbChannels *ab_mapper_face_channels(const AbMapper *mapper);

/* The body parts that the BAPs set in `baps->mask` move. */
AbPartSet ab_mapper_parts_set_by(const AbMapper *mapper, const AbBaps *baps);

void ab_mapper_map_body(const AbMapper *mapper, const AbBaps *held, AbLocalPose *pose);

AbFaceSolver *ab_face_solver_new(const AbMapper *mapper);
void ab_face_solver_free(AbFaceSolver *solver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbFaceSolver, ab_face_solver_free)

/* The result depends on `held` alone, but is found fastest if frames come in order. */
void ab_mapper_map_face(const AbMapper *mapper, AbFaceSolver *solver, const AbHeldFace *held,
                        AbLocalPose *pose);

/* Speech that comes as visemes, not as FAPs. All is from 0 to 1. */
typedef struct {
    const float *visemes; /* by AbViseme; their sum is at most 1 */
    float speaking;       /* how far an expression gives way, besides where the lips must meet */
} AbSpokenLips;

/* Those of the face's channels that ab_mapper_speak() reads and writes. */
const AbChannels *ab_mapper_lip_channels(const AbMapper *mapper);

/* Lays speech over the expression that `pose` holds, wherever that came from. */
void ab_mapper_speak(const AbMapper *mapper, AbSpokenLips lips, AbLocalPose *pose);

/* Reads a .bap or .fap file as a clip on the mapper's rig, named after the file. */
AbRawClip *ab_mapper_load_clip(const AbMapper *mapper, const char *path, GError **error);
