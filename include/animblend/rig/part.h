/* Body parts. Every joint and blendshape is in at most one of the finest parts; the names that
 * users write stand for sets of those. */
#pragma once

#include <glib.h>

typedef enum {
    AB_PART_NONE = -1,
    AB_PART_HIPS,
    AB_PART_TRUNK,
    AB_PART_HEAD,
    AB_PART_LEFT_ARM,
    AB_PART_RIGHT_ARM,
    AB_PART_LEFT_HAND,
    AB_PART_RIGHT_HAND,
    AB_PART_LEFT_LEG,
    AB_PART_RIGHT_LEG,
    AB_PART_EYES,
    AB_PART_BROWS,
    AB_PART_MOUTH,
    AB_PART_FACE, /* the rest of the face: cheeks, nose, and shapes of unknown meaning */
    AB_PART_COUNT,
} AbPart;

typedef guint AbPartSet;

#define AB_PART_BIT(part) ((AbPartSet)1 << (part))
#define AB_PARTS_ALL (AB_PART_BIT(AB_PART_COUNT) - 1)
#define AB_PARTS_BODY (AB_PART_BIT(AB_PART_EYES) - 1)
#define AB_PARTS_FACE (AB_PARTS_ALL & ~AB_PARTS_BODY)
#define AB_PARTS_LEGS                                                                              \
    (AB_PART_BIT(AB_PART_HIPS) | AB_PART_BIT(AB_PART_LEFT_LEG) | AB_PART_BIT(AB_PART_RIGHT_LEG))

static inline gboolean ab_parts_have(AbPartSet parts, AbPart part) {
    return part != AB_PART_NONE && (parts & AB_PART_BIT(part));
}

/* "Hips", "Trunk", "Head", "LeftArm"... */
const char *ab_part_name(AbPart part);

/* The set that a name such as "Arms" or "LeftHand" stands for; 0 with an error if unknown. */
AbPartSet ab_parts_from_name(const char *name, GError **error);

/* The parts whose names occur in `text`, as in "LegsTrunk". */
AbPartSet ab_parts_named_in(const char *text);

/* The face part that a blendshape's or a bone's name suggests, or AB_PART_NONE. */
AbPart ab_part_of_face_name(const char *name);
