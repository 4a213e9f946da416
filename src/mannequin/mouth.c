#include "mannequin/mouth.h"

#include "mannequin/curve.h"
#include "mannequin/loft.h"
#include "mannequin/palette.h"
#include "mannequin/skull.h"

#define MOUTH_HEIGHT 1.519F
#define MOUTH_HALF_WIDTH 0.030F
#define RESTING_SMILE 0.0045F /* how far the corners turn up */
#define LIP_REACH 0.058F      /* how far from the lips the skin follows them */
#define CORNER_SHARE 0.35F    /* of the jaw's move */
#define ARC_RADIUS 0.115F     /* turns distances over the skin into angles at the skull's centre */
#define JAW_DROP ((AbVec3){0, -0.032F, -0.007F})

enum {
    COLUMNS = 40,
    OUTER_RINGS = 20,
    TEETH_COLUMNS = 9
};

/* In millimetres, for the left half of the mouth. */
typedef struct {
    AbVec3 corner, upper, lower;
    AbVec3 whole;
} LipMove;

static const LipMove lip_moves[NEUTRAL + 1] = {
    [JAW_OPEN] = {.upper = {0, 2.5F, 0}},
    [MOUTH_CLOSE] = {.upper = {0, -2.5F, 0}},
    [MOUTH_DIMPLE] = {.corner = {7, 1, -3}},
    [MOUTH_FROWN] = {.corner = {2, -19, 0}, .upper = {0, 1.5F, 0}, .lower = {0, 1.5F, 0}},
    [MOUTH_FUNNEL] = {{-8, -3, 6}, {0, 5, 7}, {0, -8, 7}, {0, 0, 0}},
    [MOUTH_SIDEWAYS] = {.corner = {0, 2, 0}, .whole = {14, 0, 0}},
    [MOUTH_LOWER_DOWN] = {.corner = {0, -2, 0}, .lower = {0, -14, 1.5F}},
    [MOUTH_PRESS] = {{3, -1, 0}, {0, -0.8F, -2}, {0, 0.8F, -2}, {0, 0, 0}},
    [MOUTH_PUCKER] = {{-12, -3.5F, 8}, {0, 1.2F, 9}, {0, -1.2F, 9}, {0, 0, 0}},
    [MOUTH_ROLL_LOWER] = {.lower = {0, 2.5F, -4.5F}},
    [MOUTH_ROLL_UPPER] = {.upper = {0, -2.5F, -4}},
    [MOUTH_SHRUG_LOWER] = {.upper = {0, 4, 1}, .lower = {0, 5, 4}},
    [MOUTH_SHRUG_UPPER] = {.upper = {0, 3.5F, 3}},
    [MOUTH_SMILE] = {{11, 12, 0}, {0, 2.5F, 0}, {0, -4, 0}, {0, 0, 0}},
    [MOUTH_STRETCH] = {.corner = {10, -6, 0}, .lower = {0, -3, 0}},
    [MOUTH_UPPER_UP] = {.corner = {0, 1, 0}, .upper = {0, 8, 1.5F}},
    [NOSE_SNEER] = {.upper = {0, 2.5F, 0}},
    [TONGUE_OUT] = {.upper = {0, 1.5F, 0}, .lower = {0, -9, 0}},
};

typedef struct {
    float spread; /* from the line between the lips */
    float height; /* in front of the skull */
    Colour colour;
} Ring;

/* From the back of the throat, out through the lips. */
static const Ring inner_rings[] = {
    {0.011F, -0.03F, COLOUR_THROAT},     {0.01F, -0.013F, COLOUR_THROAT},
    {0.002F, -0.004F, COLOUR_THROAT},    {0.0001F, -0.001F, COLOUR_LIP_LINE},
    {0.0009F, 0.0006F, COLOUR_LIP_LINE}, {0.0016F, 0.0016F, COLOUR_LIP},
    {0.0034F, 0.0024F, COLOUR_LIP},      {0.0052F, 0.0019F, COLOUR_LIP},
    {0.0066F, 0.001F, COLOUR_SKIN},
};

/* A place on a ring: (1, 0) is by the left corner and (0, 1) above the upper lip. */
typedef struct {
    float across, up;
    float distance; /* over the skin from the lips */
} Place;

static AbVec3 rest_position(float spread, Place place) {
    float widening = MOUTH_HALF_WIDTH * (1 - ease(0, AB_PI * ARC_RADIUS, spread));
    float x = place.across * (widening + spread * lerp(0.5F, 1, ease(0, 0.04F, spread)));
    float y = place.up * spread +
              RESTING_SMILE * place.across * place.across * falloff(spread, LIP_REACH);
    AbVec3 pole = ab_vec3_normalize(ab_vec3_sub(skull_front(0, MOUTH_HEIGHT), SKULL_CENTRE));
    AbVec3 aside = ab_vec3_add((AbVec3){x, 0, 0}, ab_vec3_scale(ab_vec3_cross(pole, AB_VEC3_X), y));
    AbQuat turn = ab_quat_exp(ab_vec3_scale(ab_vec3_cross(pole, aside), 1 / ARC_RADIUS));
    return skull_project(ab_vec3_add(SKULL_CENTRE, ab_quat_rotate(turn, pole)));
}

/* The lips part at the corners, but the cheeks beyond them must not crease. */
static float lip_share(Place place) {
    return lerp(fabsf(place.up), place.up * place.up, ease(0, 0.012F, place.distance));
}

static AbVec3 lip_move(const Expression *expression, Place place) {
    AbVec3 total = AB_VEC3_ZERO;
    for (Side side = LEFT; side <= RIGHT; side++) {
        const LipMove *move = &lip_moves[expression_action(expression, side)];
        float outwards = side == LEFT ? place.across : -place.across;
        float corner = fmaxf(outwards, 0);
        float lip = lip_share(place) * ease(-0.9F, 0.9F, outwards);
        AbVec3 sum = ab_vec3_add(
            ab_vec3_mul(move->corner, (AbVec3){corner, corner * corner, corner * corner}),
            ab_vec3_scale(place.up > 0 ? move->upper : move->lower, lip));
        total = ab_vec3_add(total, point_on(side, ab_vec3_add(sum, move->whole)));
    }
    return ab_vec3_scale(total, MILLIMETRE * falloff(place.distance, LIP_REACH));
}

static AbVec3 jaw_move(const Expression *expression) {
    switch (expression->action) {
    case JAW_OPEN:
        return JAW_DROP;
    case JAW_FORWARD:
        return (AbVec3){0, 0, 0.009F};
    case JAW_SIDEWAYS:
        return point_on(expression->sides == ON_LEFT ? LEFT : RIGHT, (AbVec3){0.012F, 0, 0});
    default:
        return AB_VEC3_ZERO;
    }
}

static float jaw_share(Place place) {
    float corner = CORNER_SHARE * falloff(place.distance, 0.16F);
    if (place.up > 0) {
        return corner * powf(1 - lip_share(place), 2);
    }
    return lerp(corner, 1 - ease(0.05F, 0.15F, place.distance), lip_share(place));
}

static AbVec3 skin_position(const Expression *expression, Ring ring, Place place) {
    AbVec3 move = lip_move(expression, place);
    AbVec3 rest = rest_position(ring.spread, place);
    AbVec3 position = rest;
    if (place.distance < LIP_REACH) { /* the skin slides over the skull */
        AbVec3 slid = {rest.x + move.x, rest.y + move.y, rest.z};
        position = ab_vec3_add(skull_project(slid), (AbVec3){0, 0, move.z});
    }
    position.z += ring.height * (ring.height > 0 ? fabsf(place.up) : 1);
    position = ab_vec3_add(position, ab_vec3_scale(jaw_move(expression), jaw_share(place)));
    if (expression->action == MOUTH_CLOSE) { /* undoes the gap that jawOpen makes */
        float gap = jaw_share((Place){1, 0, place.distance}) - jaw_share(place);
        position = ab_vec3_add(position,
                               ab_vec3_scale(JAW_DROP, gap * falloff(place.distance, LIP_REACH)));
    }
    return position;
}

static void add_ring(Mesh *mesh, const Expression *expression, Ring ring) {
    for (int column = 0; column < COLUMNS; column++) {
        float phase = (float)column / COLUMNS;
        Place place = {cycle(phase), cycle(phase + 0.25F), ring.height < 0 ? 0 : ring.spread};
        mesh_add_vertex(mesh, skin_position(expression, ring, place), ring.colour, bound_to(HEAD));
    }
}

/* A ring too small to see through. */
static AbVec3 throat_end(int column) {
    float phase = (float)column / COLUMNS;
    return (AbVec3){0.0002F * cycle(phase), MOUTH_HEIGHT + 0.0002F * cycle(phase + 0.25F), 0.05F};
}

static void add_skin(Mesh *mesh, const Expression *expression) {
    int inner = G_N_ELEMENTS(inner_rings);
    float lip = inner_rings[inner - 1].spread;
    float back = 0.99F * AB_PI * ARC_RADIUS; /* the hair covers the hole that this leaves */
    for (int column = 0; column < COLUMNS; column++) {
        mesh_add_vertex(mesh, throat_end(column), COLOUR_THROAT, bound_to(HEAD));
    }
    for (int ring = 0; ring < inner; ring++) {
        add_ring(mesh, expression, inner_rings[ring]);
    }
    for (int ring = 1; ring <= OUTER_RINGS; ring++) {
        float t = (float)ring / OUTER_RINGS;
        float spread = lerp(lip, back, t * lerp(0.22F, 1, t * t));
        add_ring(mesh, expression, (Ring){spread, 0, COLOUR_SKIN});
    }
    mesh_join_tube(mesh, 1 + inner + OUTER_RINGS, COLUMNS);
}

/* They narrow with the lips, to stay behind them. */
static void add_teeth(Mesh *mesh, const Expression *expression) {
    static const float edges[] = {-0.0055F, 0.018F};
    for (gsize row = 0; row < G_N_ELEMENTS(edges); row++) {
        for (int column = 0; column < TEETH_COLUMNS; column++) {
            float across = lerp(-1, 1, (float)column / (TEETH_COLUMNS - 1));
            float y = MOUTH_HEIGHT + edges[row] + 1.5F * RESTING_SMILE * across * across;
            float x = MOUTH_HALF_WIDTH * across + lip_move(expression, (Place){across, 0, 0}).x;
            AbVec3 position = skull_lift(skull_front(x, y), -0.0055F);
            mesh_add_vertex(mesh, position, COLOUR_WHITE, bound_to(HEAD));
        }
    }
    mesh_join_sheet(mesh, G_N_ELEMENTS(edges), TEETH_COLUMNS);
}

static void add_tongue(Mesh *mesh, const Expression *expression) {
    AbVec3 out = expression->action == TONGUE_OUT ? (AbVec3){0, 0.001F, 0.038F} : AB_VEC3_ZERO;
    Loft tongue = {
        .origin = ab_vec3_add(skull_front(0, MOUTH_HEIGHT), ab_vec3_add(jaw_move(expression), out)),
        .axis = AB_VEC3_Z,
        .across = AB_VEC3_X,
        .colour = COLOUR_TONGUE,
        .sides = 10,
        .caps = {0.015F, 0.012F},
        .sections = {{-0.026F, 0.018F, 0.007F, -0.007F}},
        .joint = HEAD,
    };
    loft_build(mesh, &tongue);
}

void mouth_build(Mesh *mesh, const Expression *expression) {
    add_skin(mesh, expression);
    add_teeth(mesh, expression);
    add_tongue(mesh, expression);
}
