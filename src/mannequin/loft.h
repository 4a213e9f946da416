/* A smooth, closed tube through a few cross-sections: a limb, a finger, a shoe. */
#pragma once

#include "mannequin/mesh.h"

enum {
    LOFT_MAX_SECTIONS = 12
};

/* In metres. Width is along the loft's `across`; depth and shift are along axis x across. */
typedef struct {
    float along;
    float half_width, half_depth;
    float shift;
} Section;

/* The skin passes to `joint` between `along - blend` and `along + blend`. */
typedef struct {
    Joint joint;
    float along, blend;
} Hinge;

typedef struct {
    AbVec3 origin;
    AbVec3 axis, across; /* unit length, at a right angle */
    Colour colour;
    int sides;
    float squareness;                    /* 0 is an ellipse, 1 a rectangle */
    float caps[2];                       /* how far each rounded end stands out */
    Section sections[LOFT_MAX_SECTIONS]; /* in order; the list ends at one without width */
    Joint joint;                         /* carries the start */
    Hinge hinges[INFLUENCES - 1];        /* in order; the list ends at one without blend */
} Loft;

void loft_build(Mesh *mesh, const Loft *loft);
