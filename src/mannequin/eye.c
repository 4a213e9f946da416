#include "mannequin/eye.h"

#include "mannequin/curve.h"
#include "mannequin/palette.h"
#include "mannequin/skull.h"

/* Angles are in degrees, seen from the centre of the ball. */
#define BALL_RADIUS 0.033F
#define SOCKET_TURN 14.0F /* outwards, with the curve of the face */
#define IRIS_TURN 10.0F
#define OPENING 35.0F /* from the middle of the eye to a corner */
#define BURIED 72.0F  /* where the lids are safely under the skin */

#define LID_SINK 0.0005F  /* metres by which the far rim of a lid lies under the skin */
#define NEARLY_ONE 1.001F /* a taper stops short of a point, where there would be no normal */

enum {
    BALL_COLUMNS = 24,
    LID_COLUMNS = 19,
    BROW_ROWS = 13,
    BROW_COLUMNS = 6
};

typedef struct {
    float angle;
    Colour colour;
} Band;

static const Band ball_bands[] = {
    {85, COLOUR_WHITE},   {70, COLOUR_WHITE},    {57, COLOUR_WHITE},    {45, COLOUR_WHITE},
    {33, COLOUR_WHITE},   {23, COLOUR_WHITE},    {22, COLOUR_IRIS_RIM}, {18, COLOUR_IRIS},
    {13.5F, COLOUR_IRIS}, {12.5F, COLOUR_PUPIL}, {6, COLOUR_PUPIL},     {0.1F, COLOUR_PUPIL},
};

static const Band glint_bands[] = {{4.2F, COLOUR_WHITE}, {0.1F, COLOUR_WHITE}};

static AbVec3 on_ball(AbQuat facing, AbVec3 direction, float height) {
    AbVec3 out = ab_vec3_scale(ab_quat_rotate(facing, direction), BALL_RADIUS + height);
    return ab_vec3_add(joint_position(EYE), out);
}

static AbQuat facing(float outwards, float upwards) {
    return ab_quat_from_euler((AbVec3){-upwards * AB_DEGREE, outwards * AB_DEGREE, 0});
}

static void add_cap(Mesh *mesh, AbQuat middle, float height, const Band *bands, int count) {
    for (int row = 0; row < count; row++) {
        float angle = bands[row].angle * AB_DEGREE;
        for (int column = 0; column < BALL_COLUMNS; column++) {
            float phase = (float)column / BALL_COLUMNS;
            AbVec3 direction = {sinf(angle) * cycle(phase), sinf(angle) * cycle(phase - 0.25F),
                                cosf(angle)};
            mesh_add_vertex(mesh, on_ball(middle, direction, height), bands[row].colour,
                            bound_to(EYE));
        }
    }
    mesh_join_tube(mesh, count, BALL_COLUMNS);
}

void eye_build_ball(Mesh *mesh) {
    add_cap(mesh, facing(IRIS_TURN, 0), 0, ball_bands, G_N_ELEMENTS(ball_bands));
    add_cap(mesh, facing(IRIS_TURN + 6, 8), 0.0002F, glint_bands, G_N_ELEMENTS(glint_bands));
}

/* How far each lid rises in its middle, and how much further the upper does by the nose. */
typedef struct {
    float upper, lower, slant;
} LidMove;

static const LidMove lid_moves[NEUTRAL + 1] = {
    [BROW_DOWN] = {-5, 0, -9},   [BROW_INNER_UP] = {0, 0, 7},    [CHEEK_SQUINT] = {0, 9, 0},
    [EYE_BLINK] = {-36, 12, 0},  [EYE_LOOK_DOWN] = {-13, -4, 0}, [EYE_LOOK_IN] = {0, 0, 4},
    [EYE_LOOK_OUT] = {0, 0, -4}, [EYE_LOOK_UP] = {8, 4, 0},      [EYE_SQUINT] = {-5, 11, 0},
    [EYE_WIDE] = {12, -5, 0},
};

/* A row of a lid, from its edge outwards. */
typedef struct {
    float past_edge; /* an angle */
    float to_buried; /* the share of the rest of the way */
    float height;    /* above the ball */
    Colour colour;
} LidRow;

enum {
    LID_ROWS = 8
};

static const LidRow upper_lid[LID_ROWS] = {
    {0, 0, -0.002F, COLOUR_LASH},       {0, 0, 0.0026F, COLOUR_LASH},
    {3.8F, 0, 0.0027F, COLOUR_LASH},    {4.2F, 0, 0.0026F, COLOUR_SKIN},
    {4.2F, 0.2F, 0.0024F, COLOUR_SKIN}, {4.2F, 0.42F, 0.002F, COLOUR_SKIN},
    {4.2F, 0.68F, 0.001F, COLOUR_SKIN}, {4.2F, 1, 0, COLOUR_SKIN},
};

static const LidRow lower_lid[LID_ROWS] = {
    {0, 0, -0.002F, COLOUR_BLUSH},   {0, 0, 0.0012F, COLOUR_BLUSH},
    {1.5F, 0, 0.0014F, COLOUR_SKIN}, {3, 0, 0.0014F, COLOUR_SKIN},
    {3, 0.2F, 0.001F, COLOUR_SKIN},  {3, 0.42F, 0.001F, COLOUR_SKIN},
    {3, 0.68F, 0.001F, COLOUR_SKIN}, {3, 1, 0, COLOUR_SKIN},
};

/* From -1 at the inner corner to 1 at the outer, closer together there; then on under the skin. */
static float lid_across(int column) {
    static const float beyond[] = {BURIED / OPENING, 1.6F, 1.25F};
    int extra = G_N_ELEMENTS(beyond);
    int from_end = MIN(column, LID_COLUMNS - 1 - column);
    float across = from_end < extra
                       ? beyond[from_end]
                       : cosf(AB_PI * (from_end - extra) / (LID_COLUMNS - 1 - 2 * extra));
    return column == from_end ? -across : across;
}

/* Lifts the part of a lid that nears the skull, so that it sinks into it without a crease. */
static AbVec3 merge_with_skull(AbVec3 point) {
    const float fillet = 0.007F;
    AbVec3 below = skull_project(point);
    float height = ab_vec3_distance(point, SKULL_CENTRE) - ab_vec3_distance(below, SKULL_CENTRE);
    float overlap = fmaxf(fillet - fabsf(height), 0);
    return skull_lift(below, fmaxf(height, 0) + overlap * overlap / (4 * fillet) - LID_SINK);
}

/* `way` is 1 for the upper lid and -1 for the lower, whose columns run backwards so that it faces
 * outwards too. */
static void add_lid(Mesh *mesh, const LidRow *rows, float way, float middle, float slant) {
    for (const LidRow *row = rows; row < rows + LID_ROWS; row++) {
        for (int column = 0; column < LID_COLUMNS; column++) {
            float across = way * lid_across(column);
            float arch = powf(fmaxf(1 - across * across, 0), 0.6F);
            float lash = row->past_edge * (NEARLY_ONE - ease(0.8F, 1.25F, fabsf(across)));
            float edge = arch * (middle - slant * across) + way * lash;
            float up = lerp(edge, way * BURIED, row->to_buried) * AB_DEGREE;
            float aside = across * OPENING * AB_DEGREE;
            AbVec3 direction = {sinf(aside), cosf(aside) * sinf(up), cosf(aside) * cosf(up)};
            AbVec3 position = on_ball(facing(SOCKET_TURN, 0), direction, row->height);
            mesh_add_vertex(mesh, merge_with_skull(position), row->colour, bound_to(HEAD));
        }
    }
    mesh_join_sheet(mesh, LID_ROWS, LID_COLUMNS);
}

void eye_build_lids(Mesh *mesh, Action action) {
    const float upper_at_rest = 22;
    const float lower_at_rest = -24;
    LidMove move = lid_moves[action];
    add_lid(mesh, upper_lid, 1, upper_at_rest + move.upper, move.slant);
    add_lid(mesh, lower_lid, -1, lower_at_rest + move.lower, 0);
}

/* The inner end, the middle and the outer end of a brow, seen from the front, in millimetres. */
typedef struct {
    float x[3], y[3];
} Brow;

static const Brow brow_at_rest = {{17, 41, 65}, {1620, 1625, 1618}};

static const Brow brow_moves[NEUTRAL + 1] = {
    [BROW_DOWN] = {{-5, -3, -1}, {-15, -9, 1}},
    [BROW_INNER_UP] = {{-1, 0, 0}, {19, 6, -1}},
    [BROW_OUTER_UP] = {{0, 0, -1}, {1, 13, 14}},
    [NOSE_SNEER] = {{-1, 0, 0}, {-4, -1, 0}},
};

/* The parabola through three values, at t = -1, 0 and 1. */
static float through(const float values[3], float t) {
    float slope = (values[2] - values[0]) / 2;
    return values[1] + t * (slope + t * (values[0] + slope - values[1]));
}

void eye_build_brow(Mesh *mesh, Action action) {
    const Brow *move = &brow_moves[action];
    for (int row = 0; row < BROW_ROWS; row++) {
        float t = -cosf(AB_PI * row / (BROW_ROWS - 1));
        float x = (through(brow_at_rest.x, t) + through(move->x, t)) * MILLIMETRE;
        float y = (through(brow_at_rest.y, t) + through(move->y, t)) * MILLIMETRE;
        float radius = (0.0042F - 0.0011F * t) * sqrtf(NEARLY_ONE - powf(t, 6));
        for (int column = 0; column < BROW_COLUMNS; column++) {
            float phase = (float)column / BROW_COLUMNS;
            AbVec3 position = skull_front(x, y + radius * cycle(phase));
            position.z += 0.0022F + 0.8F * radius * cycle(phase - 0.25F);
            mesh_add_vertex(mesh, position, COLOUR_HAIR, bound_to(HEAD));
        }
    }
    mesh_join_tube(mesh, BROW_ROWS, BROW_COLUMNS);
}
