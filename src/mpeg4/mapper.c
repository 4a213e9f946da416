#include "animblend/base/names.h"
#include "mpeg4/body.h"
#include "mpeg4/face.h"
#include "mpeg4/neutral.h"

/* How far from straight down a profile's neutral pose may leave an arm, and still fit the rig. */
#define HANGING_ARM (25 * AB_DEGREE)

static const char *const PROFILES[] = {"humanoid", "autodesk"};

struct AbMapper {
    AbRig *rig;
    AbLookup *lookup;
    const char *profile;
    AbBodyMap *body;
    AbFaceMapping *face;
    AbChannels *body_channels, *face_channels;
    GPtrArray *warnings;
};

static gboolean arm_hangs(const AbRig *rig, const AbTransform *neutral, AbRole upper_arm) {
    int shoulder = rig->role_joints[upper_arm];
    int elbow = rig->role_joints[upper_arm + 1];
    return shoulder < 0 || elbow < 0 ||
           ab_vec3_angle(ab_vec3_sub(neutral[shoulder].t, neutral[elbow].t), AB_VEC3_Y) <
               HANGING_ARM;
}

/* A profile made for one family of rigs needs its bones, and their axes too: a trip through another
 * program keeps the names and changes the axes. */
static gboolean profile_fits(const AbMapper *mapper, const char *profile) {
    AbMapperOptions plain = {0};
    g_autoptr(AbTables) tables = ab_tables_load(mapper->rig, mapper->lookup, &plain, profile, NULL);
    AB_TABLES_FOR_EACH(row, tables, "signature") {
        if (ab_tables_joint(tables, row, "bone") < 0) {
            return FALSE;
        }
    }
    g_autofree AbTransform *neutral = ab_neutral_pose_new(tables, NULL);
    return arm_hangs(mapper->rig, neutral, AB_ROLE_LEFT_UPPER_ARM) &&
           arm_hangs(mapper->rig, neutral, AB_ROLE_RIGHT_UPPER_ARM);
}

static const char *choose_profile(const AbMapper *mapper, const char *wanted, GError **error) {
    for (guint i = G_N_ELEMENTS(PROFILES); i-- > 0;) {
        if (wanted ? g_str_equal(wanted, PROFILES[i])
                   : i == 0 || profile_fits(mapper, PROFILES[i])) {
            return PROFILES[i];
        }
    }
    ab_error_set_unknown(error, "profile", wanted, PROFILES, G_N_ELEMENTS(PROFILES));
    return NULL;
}

static gboolean bind_tables(AbMapper *mapper, const AbMapperOptions *options, GError **error) {
    g_autoptr(AbTables) tables =
        ab_tables_load(mapper->rig, mapper->lookup, options, mapper->profile, error);
    g_autofree AbTransform *neutral = tables ? ab_neutral_pose_new(tables, error) : NULL;
    if (!neutral) {
        return FALSE;
    }
    mapper->warnings = g_ptr_array_ref(tables->warnings);
    mapper->body = ab_body_map_new(tables, neutral, mapper->body_channels, error);
    mapper->face = mapper->body ? ab_face_mapping_new(tables, mapper->face_channels, error) : NULL;
    return mapper->face != NULL;
}

AbMapper *ab_mapper_new(const AbRig *rig, const AbMapperOptions *options, GError **error) {
    static const AbMapperOptions DEFAULTS = {0};
    options = options ? options : &DEFAULTS;
    g_autoptr(AbMapper) mapper = g_new0(AbMapper, 1);
    mapper->rig = ab_rig_ref(rig);
    mapper->lookup = ab_lookup_new(rig);
    mapper->body_channels = ab_channels_new(rig);
    mapper->face_channels = ab_channels_new(rig);
    mapper->profile = choose_profile(mapper, options->profile, error);
    return mapper->profile && bind_tables(mapper, options, error) ? g_steal_pointer(&mapper) : NULL;
}

void ab_mapper_free(AbMapper *mapper) {
    if (mapper) {
        ab_body_map_free(mapper->body);
        ab_face_mapping_free(mapper->face);
        ab_channels_free(mapper->body_channels);
        ab_channels_free(mapper->face_channels);
        g_clear_pointer(&mapper->warnings, g_ptr_array_unref);
        ab_lookup_free(mapper->lookup);
        ab_rig_unref(mapper->rig);
        g_free(mapper);
    }
}

const AbRig *ab_mapper_rig(const AbMapper *mapper) {
    return mapper->rig;
}

const char *ab_mapper_profile(const AbMapper *mapper) {
    return mapper->profile;
}

const GPtrArray *ab_mapper_warnings(const AbMapper *mapper) {
    return mapper->warnings;
}

const AbFaceFeature *ab_mapper_face_features(const AbMapper *mapper) {
    return mapper->face->features;
}

const AbChannels *ab_mapper_body_channels(const AbMapper *mapper) {
    return mapper->body_channels;
}

const AbChannels *ab_mapper_face_channels(const AbMapper *mapper) {
    return mapper->face_channels;
}

AbPartSet ab_mapper_parts_set_by(const AbMapper *mapper, const AbBaps *baps) {
    AbPartSet parts = 0;
    for (int i = 1; i < AB_BAP_COUNT; i++) {
        parts |= mapper->body->parts[i] & -(AbPartSet)(baps->mask[i] != 0);
    }
    return parts;
}

void ab_mapper_map_body(const AbMapper *mapper, const AbBaps *held, AbLocalPose *pose) {
    ab_body_map_apply(mapper->body, held, pose);
}

AbFaceSolver *ab_face_solver_new(G_GNUC_UNUSED const AbMapper *mapper) {
    return g_new0(AbFaceSolver, 1);
}

void ab_face_solver_free(AbFaceSolver *solver) {
    g_free(solver);
}

void ab_mapper_map_face(const AbMapper *mapper, AbFaceSolver *solver, const AbHeldFace *held,
                        AbLocalPose *pose) {
    ab_face_mapping_apply(mapper->face, solver, held, pose);
}

const AbChannels *ab_mapper_lip_channels(const AbMapper *mapper) {
    return mapper->face->lip_channels;
}

void ab_mapper_speak(const AbMapper *mapper, AbSpokenLips lips, AbLocalPose *pose) {
    ab_face_mapping_speak(mapper->face, lips, pose);
}
