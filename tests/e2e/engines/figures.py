"""Skeletons for the daemon and the engines, with maths that shares nothing with the clients'."""
import numpy as np

HIPS, TRUNK, HEAD, LEFT_ARM, RIGHT_ARM, LEFT_HAND, _, LEFT_LEG, _, EYES, _, MOUTH, FACE = range(13)
IDENTITY = [0, 0, 0, 1]
FINGERS = ("Thumb", "Index", "Middle", "Ring", "Little")


def turn(axis, degrees):
    half = np.radians(degrees) / 2
    return [*(np.sin(half) * np.array(axis) / np.linalg.norm(axis)), np.cos(half)]


def random_turn(random):
    values = random.normal(size=4)
    return list(values / np.linalg.norm(values))


def matrix(t=(0, 0, 0), r=IDENTITY, s=(1, 1, 1)):
    x, y, z, w = np.array(r) / np.linalg.norm(r)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    result = np.eye(4)
    result[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * s
    result[:3, 3] = t
    return result


def chain(joints, pose=None):
    """Model-space matrices, of the rest pose or of a frame with lists `t`, `r` and `s`."""
    model = []
    for i, joint in enumerate(joints):
        local = matrix(*(pose[key][i] if pose else joint[key] for key in "trs"))
        model.append(local if joint["parent"] < 0 else model[joint["parent"]] @ local)
    return np.array(model)


def degrees_between(a, b):
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(a, b)), np.dot(a, b)))


def degrees_apart(a, b):
    """Of two rotations."""
    chord = min(np.linalg.norm(np.subtract(a, b)), np.linalg.norm(np.add(a, b)))
    return np.degrees(4 * np.arcsin(chord / 2))


def segments(finger):
    first_two = ("Metacarpal", "Proximal") if finger == "Thumb" else ("Proximal", "Intermediate")
    return [finger + segment for segment in (*first_two, "Distal")]


def limbs():
    """Pairs of roles."""
    runs = [("UpperArm", "LowerArm", "Hand", "MiddleProximal"), ("IndexProximal", "LittleProximal"),
            ("UpperLeg", "LowerLeg", "Foot", "Toes"), *map(segments, FINGERS)]
    return [("hips", "head")] + [(side + a, side + b) for side in ("left", "right")
                                 for run in runs for a, b in zip(run, run[1:])]


def humanoid():
    """A T-pose with a biped's tree: thighs under the spine and collar bones under the neck."""
    joints = []

    def add(name, parent, part, offset, has_role=True):
        names = [joint["name"] for joint in joints]
        joints.append({"name": "J_" + name, "role": name if has_role else None, "part": part,
                       "parent": names.index("J_" + parent) if parent else -1, "node": -1,
                       "t": list(offset), "r": IDENTITY, "s": [1, 1, 1]})
        return name

    add("base", None, HIPS, (0, 0, 0), has_role=False)
    add("hips", "base", HIPS, (0, 1, 0))
    add("spine", "hips", TRUNK, (0, 0.1, -0.01))
    add("chest", "spine", TRUNK, (0, 0.2, 0))
    add("neck", "chest", HEAD, (0, 0.2, 0))
    add("head", "neck", HEAD, (0, 0.1, 0.02))
    add("lip", "head", MOUTH, (0.02, 0.01, 0.09), has_role=False)
    for right, (side, x) in enumerate((("left", 1), ("right", -1))):
        add(side + "Eye", "head", EYES, (0.03 * x, 0.07, 0.08))
        parent = "spine"
        for bone, offset in (("UpperLeg", (0.09 * x, -0.15, 0)), ("LowerLeg", (0, -0.43, 0.01)),
                             ("Foot", (0, -0.43, -0.03)), ("Toes", (0, -0.07, 0.12))):
            parent = add(side + bone, parent, LEFT_LEG + right, offset)
        parent = "neck"
        for bone, length in (("Shoulder", 0.04), ("UpperArm", 0.13), ("LowerArm", 0.28),
                             ("Roll", 0.13), ("Hand", 0.13)):
            parent = add(side + bone, parent, LEFT_ARM + right, (length * x, 0, 0), bone != "Roll")
        for number, finger in enumerate(FINGERS):
            parent, offset = side + "Hand", (0.08 * x, 0, 0.05 - 0.02 * number)
            for segment in segments(finger):
                parent = add(side + segment, parent, LEFT_HAND + right, offset)
                offset = (0.03 * x, 0, 0.02 * (finger == "Thumb"))
    return joints


def rest_pose(joints):
    return {key: [joint[key] for joint in joints] for key in "trs"}


def bend_to_a_pose(joints, model):
    bends = {"UpperArm": ((0, 0, -1), 50), "LowerArm": ((0, -1, 0), 20), "Hand": ((1, 0, 0), 25),
             "IndexProximal": ((0, 0, -1), 15), "UpperLeg": ((0, 0, 1), 6)}
    moves = []
    for joint, rest in zip(joints, model):
        move = np.eye(4) if joint["parent"] < 0 else moves[joint["parent"]]
        role = joint["role"] or ""
        if bend := bends.get(role.removeprefix("left").removeprefix("right")):
            axis = np.array(bend[0]) * ((1, 1, 1) if role.startswith("left") else (1, -1, -1))
            move = move @ matrix(rest[:3, 3], turn(axis, bend[1])) @ matrix(-rest[:3, 3])
        moves.append(move)
    return np.array(moves) @ model


def imported(joints, mirror, rename=str, with_roles=False, a_pose=False, random=None,
             units=1, top_scale=1):
    """The bones that an importer might make of the joints, below one more node at the top."""
    model = bend_to_a_pose(joints, chain(joints)) if a_pose else chain(joints)
    turns = [random_turn(random) if random else IDENTITY for _ in range(len(joints) + 1)]
    positions = [np.zeros(3), *(model[:, :3, 3] * mirror * units)]
    bones = [{"name": "Armature", "parent": -1, "role": None, "t": [0, 0, 0], "r": turns[0],
              "s": [top_scale] * 3}]
    frames = [matrix(r=turns[0])]
    for index, joint in enumerate(joints, 1):
        parent = joint["parent"] + 1
        offset = frames[parent][:3, :3].T @ (positions[index] - positions[parent])
        frames.append(frames[parent] @ matrix(r=turns[index]))
        bones.append({"name": rename(joint["name"]), "parent": parent, "t": list(offset),
                      "role": joint["role"] if with_roles else None, "r": turns[index],
                      "s": [1, 1, 1]})
    return bones


def limb_errors(joints, frame, bones, mirror):
    """Degrees between each limb of the daemon's frame and of the bones made by `imported`."""
    index = {joint["role"]: i for i, joint in enumerate(joints)}
    wanted = chain(joints, frame)[:, :3, 3] * mirror
    shown = np.array([bone["t"] for bone in bones][1:])
    return {(a, b): degrees_between(wanted[index[b]] - wanted[index[a]],
                                    shown[index[b]] - shown[index[a]])
            for a, b in limbs() if a in index and b in index}
