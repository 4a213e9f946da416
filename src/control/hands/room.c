#include "control/hands/room.h"

#include "animblend/control/body.h"
#include "control/hands/ease.h"

typedef struct {
    AbRoom *room;
    const AbCharacterView *character;
    AbVec3 centre;
    float radius;
} Search;

AbClearance ab_box_clearance(const AbBox *box, AbVec3 point) {
    AbVec3 p = ab_quat_unrotate(box->rotation, ab_vec3_sub(point, box->centre));
    AbVec3 out = {fabsf(p.x) - box->half.x, fabsf(p.y) - box->half.y, fabsf(p.z) - box->half.z};
    float distance = MAX(out.x, MAX(out.y, out.z));
    AbVec3 way = out.y == distance ? AB_VEC3_Y : (out.x == distance ? AB_VEC3_X : AB_VEC3_Z);
    if (distance > 0) {
        way = (AbVec3){MAX(out.x, 0), MAX(out.y, 0), MAX(out.z, 0)};
        distance = ab_vec3_length(way);
    }
    way = (AbVec3){copysignf(way.x, p.x), copysignf(way.y, p.y), copysignf(way.z, p.z)};
    return (AbClearance){distance, ab_quat_rotate(box->rotation, ab_vec3_normalize(way))};
}

static void consider(const AbObject *object, gpointer data) {
    const Search *search = data;
    AbRoom *room = search->room;
    AbQuat root = search->character->rotation;
    AbBox box = {
        .serial = object->serial,
        .centre = ab_quat_unrotate(root, ab_vec3_sub(object->centre, search->character->position)),
        .rotation = ab_quat_between(root, object->rotation),
        .half = ab_vec3_scale(object->size, 0.5F)};
    box.distance = ab_box_clearance(&box, search->centre).distance;
    /* There is no way out for the hands of someone who has been put inside it. */
    if (box.distance > search->radius || box.distance < 0) {
        return;
    }
    int place = room->count;
    if (room->count == AB_MOST_BOXES) {
        place = 0;
        for (int i = 1; i < room->count; i++) {
            place = room->boxes[i].distance > room->boxes[place].distance ? i : place;
        }
        box = box.distance < room->boxes[place].distance ? box : room->boxes[place];
    }
    room->boxes[place] = box;
    room->count = MAX(room->count, place + 1);
}

void ab_room_gather(AbRoom *room, const AbWorld *world, const AbCharacterView *character,
                    AbVec3 centre, float radius) {
    Search search = {room, character, centre, radius};
    const AbObject *seat = ab_world_object(world, ab_body_state(character).seat);
    room->count = 0;
    if (seat && !seat->solid) {
        consider(seat, &search);
    }
    AbVec3 in_world = ab_vec3_add(character->position, ab_quat_rotate(character->rotation, centre));
    ab_world_visit_solids(world, in_world, radius, consider, &search);
}
