/* The weights of a blend tree's children. The freeform kinds are Johansen's gradient bands. */
#include <string.h>

#include "animblend/anim/motion.h"

#define TINY 1e-6F

typedef struct {
    float x, y;
} Point;

static Point place(const AbTree *tree, int child) {
    return (Point){tree->children[child].x, tree->children[child].y};
}

static float length(Point p) {
    return sqrtf(p.x * p.x + p.y * p.y);
}

static float dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

static float cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

static float angle(Point from, Point to) {
    return atan2f(cross(from, to), dot(from, to));
}

static void weigh_1d(const AbTree *tree, float input, float *weights) {
    const AbMotionChild *children = tree->children;
    int below = -1;
    int above = -1;
    for (int i = 0; i < tree->child_count; i++) {
        if (children[i].x <= input) {
            below = below < 0 || children[i].x > children[below].x ? i : below;
        } else {
            above = above < 0 || children[i].x < children[above].x ? i : above;
        }
    }
    if (below < 0 || above < 0) {
        weights[MAX(MAX(below, above), 0)] = 1;
        return;
    }
    weights[above] = (input - children[below].x) / (children[above].x - children[below].x);
    weights[below] = 1 - weights[above];
}

/* The child nearest to p in angle, on the side where `sign` times the angle is positive; or -1. */
static int neighbour(const AbTree *tree, Point p, float sign) {
    int nearest = -1;
    float least = AB_PI;
    for (int i = 0; i < tree->child_count; i++) {
        float turn = sign * angle(p, place(tree, i));
        if (length(place(tree, i)) >= TINY && turn > -TINY && turn < least) {
            least = turn;
            nearest = i;
        }
    }
    return nearest;
}

/* Writes p as a sum of its two neighbours, and returns the weight that is left for the centre. */
static float weigh_neighbours(const AbTree *tree, Point p, float *weights) {
    int a = neighbour(tree, p, -1);
    int b = neighbour(tree, p, 1);
    if (length(p) < TINY || a < 0 || b < 0) {
        return 1;
    }
    if (a == b) {
        weights[a] = MIN(length(p) / length(place(tree, a)), 1);
        return 1 - weights[a];
    }
    float area = cross(place(tree, a), place(tree, b));
    if (area < TINY * length(place(tree, a)) * length(place(tree, b))) {
        return 1;
    }
    float of_a = MAX(cross(p, place(tree, b)) / area, 0);
    float of_b = MAX(cross(place(tree, a), p) / area, 0);
    float total = MAX(of_a + of_b, 1);
    weights[a] = of_a / total;
    weights[b] = of_b / total;
    return MAX(1 - of_a - of_b, 0);
}

static void weigh_simple_directional(const AbTree *tree, Point p, float *weights) {
    float centre = weigh_neighbours(tree, p, weights);
    for (int i = 0; i < tree->child_count; i++) {
        if (length(place(tree, i)) < TINY) {
            weights[i] = centre;
            return;
        }
    }
    for (int i = 0; i < tree->child_count; i++) {
        weights[i] += centre / tree->child_count;
    }
}

/* How far p has gone from child `from` (0) towards child `to` (1). */
static float cartesian_progress(Point from, Point to, Point p) {
    Point edge = {to.x - from.x, to.y - from.y};
    return dot((Point){p.x - from.x, p.y - from.y}, edge) / dot(edge, edge);
}

/* The same in polar coordinates, where direction counts double except to or from the origin. */
static float polar_progress(Point from, Point to, Point p) {
    float edge_angle = 2 * angle(from, to);
    float input_angle = 2 * angle(from, p);
    if (length(from) < TINY) {
        edge_angle = angle(p, to);
        input_angle = 0;
    } else if (length(to) < TINY) {
        edge_angle = input_angle = angle(from, p);
    } else if (fabsf(edge_angle) > 2 * (AB_PI - TINY)) {
        edge_angle = 2 * AB_PI;
        input_angle = fabsf(input_angle);
    } else if (fabsf(edge_angle) < TINY) {
        edge_angle = input_angle = 0;
    }
    float mean = (length(from) + length(to)) / 2;
    Point edge = {edge_angle, (length(to) - length(from)) / mean};
    Point input = {input_angle, (length(p) - length(from)) / mean};
    return dot(input, edge) / MAX(dot(edge, edge), TINY * TINY);
}

static int nearest_child(const AbTree *tree, Point p, float *distance) {
    int nearest = 0;
    *distance = INFINITY;
    for (int i = 0; i < tree->child_count; i++) {
        float apart = length((Point){p.x - tree->children[i].x, p.y - tree->children[i].y});
        nearest = apart < *distance ? i : nearest;
        *distance = MIN(*distance, apart);
    }
    return nearest;
}

static void weigh_freeform(const AbTree *tree, Point p, float *weights) {
    float (*progress)(Point, Point, Point) =
        tree->kind == AB_MOTION_FREEFORM_CARTESIAN ? cartesian_progress : polar_progress;
    float distance = 0;
    int nearest = nearest_child(tree, p, &distance);
    float total = 0;
    for (int i = 0; distance >= TINY && i < tree->child_count; i++) {
        float influence = 1;
        for (int j = 0; j < tree->child_count && influence > 0; j++) {
            float left = j == i ? 1 : 1 - progress(place(tree, i), place(tree, j), p);
            influence = MIN(influence, left);
        }
        weights[i] = MAX(influence, 0);
        total += weights[i];
    }
    if (total <= 0) {
        weights[nearest] = total = 1;
    }
    for (int i = 0; i < tree->child_count; i++) {
        weights[i] /= total;
    }
}

void ab_tree_weigh(const AbTree *tree, float x, float y, float *weights) {
    memset(weights, 0, tree->child_count * sizeof *weights);
    if (tree->kind == AB_MOTION_1D) {
        weigh_1d(tree, x, weights);
    } else if (tree->kind == AB_MOTION_SIMPLE_DIRECTIONAL) {
        weigh_simple_directional(tree, (Point){x, y}, weights);
    } else {
        weigh_freeform(tree, (Point){x, y}, weights);
    }
}

float ab_tree_direct_factor(const AbTree *tree, const float *parameters) {
    float total = 0;
    for (int i = 0; tree->normalize && i < tree->child_count; i++) {
        total += MAX(parameters[tree->children[i].parameter], 0);
    }
    return total > 1 ? 1 / total : 1;
}
