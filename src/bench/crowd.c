/* Characters start in the cells of a square field. Its columns are paired into circuits, up one and
 * down the next, and the boxes stand on the cells' corners. */
#include "bench/crowd.h"

#include <string.h>

#define CELL 3.0 /* metres */
#define CHARACTERS_PER_BOX 5
#define ROUTE_POINTS 24
#define CELLS_PER_LEG 3
#define FAR_APART 7919 /* a prime, so its multiples visit every cell */

typedef struct {
    double x, z;
} Place;

/* It divides `count`, so every circuit is whole. */
static int circuit_length(int count) {
    int length = 2 * (int)sqrt(count);
    while (count % length != 0) {
        length -= 2;
    }
    return length;
}

/* The cell that is that many further round the circuit. */
static int cell_after(int count, int cell, int cells) {
    int length = circuit_length(count);
    return cell - cell % length + (cell + cells) % length;
}

static gboolean goes_up(int count, int cell) {
    return cell % circuit_length(count) < circuit_length(count) / 2;
}

static Place place_of(int count, int cell) {
    int length = circuit_length(count);
    int column = cell / length * 2 + !goes_up(count, cell);
    int row = goes_up(count, cell) ? cell % length : length - 1 - cell % length;
    return (Place){column * CELL, row * CELL};
}

static int far_cell(int count, int index) {
    return (int)(((gint64)index * FAR_APART + count / 2) % count);
}

void ab_crowd_write(GString *xml, int count) {
    for (int i = 0; i < count / CHARACTERS_PER_BOX; i++) {
        Place place = place_of(count, far_cell(count, i));
        g_string_append_printf(xml,
                               "<object id='box%d' x='%.1f' y='0.5' z='%.1f' yaw='%d' width='1.2' "
                               "height='1' depth='0.8' solid='on'/>\n",
                               i, place.x + CELL / 2, place.z + CELL / 2, i * 37 % 180);
    }
    for (int i = 0; i < count; i++) {
        Place place = place_of(count, i);
        g_string_append_printf(
            xml, "<character name='c%d' x='%.0f' z='%.0f' yaw='%d'><alive/></character>\n", i,
            place.x, place.z, goes_up(count, i) ? 0 : 180);
    }
}

static void send_to(int index, const char *verb, AbCommand command, AbCommandFunc send,
                    gpointer data) {
    g_autofree char *address = g_strdup_printf("/character/c%d/%s", index, verb);
    command.address = address;
    send(&command, data);
}

/* Each point strays by up to a column, so routes cross one another and the rows of boxes. */
void ab_crowd_start(int count, int index, AbCommandFunc send, gpointer data) {
    g_autoptr(GRand) random = g_rand_new_with_seed(index);
    AbArgument points[2 * ROUTE_POINTS] = {0};
    for (int i = 0; i < ROUTE_POINTS; i++) {
        Place place = place_of(count, cell_after(count, index, (i + 1) * CELLS_PER_LEG));
        points[2 * i].number = place.x + CELL * g_rand_int_range(random, -1, 2);
        points[2 * i + 1].number = place.z;
    }
    send_to(index, "route", (AbCommand){NULL, G_N_ELEMENTS(points), points}, send, data);
    g_autofree char *ahead = g_strdup_printf("c%d", cell_after(count, index, 2));
    AbArgument name = {AB_ARGUMENT_STRING, 0, ahead, strlen(ahead)};
    send_to(index, "look", (AbCommand){NULL, 1, &name}, send, data);
}

void ab_crowd_send_across(int count, int index, AbCommandFunc send, gpointer data) {
    Place goal = place_of(count, far_cell(count, index));
    AbArgument point[] = {{.number = goal.x}, {.number = goal.z}};
    send_to(index, "walk", (AbCommand){NULL, 2, point}, send, data);
}
