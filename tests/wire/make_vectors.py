"""Prints vectors.json, the protocol vectors that every client must pass.

It is written from docs/stream.md and shares no code with the daemon.

"vectors" are streams from the daemon. Decoding `hex`, in pieces of any size, gives `messages`, with
numbers within `tolerance`. Then, if there is an `error`, the client reports one: "cut" when the
connection ends, and the other kinds at once. A speech is one message, given at its last piece.
"requests" are what a client writes for the given arguments.
"""
import json
import math
import struct

HELLO, CHARACTER, REMOVED, FRAME, QUANTISED, TICK, AUDIO, CANCEL, EVENT, ANSWER = range(1, 11)
SUBSCRIBE, COMMAND = 256, 257
PARTS = 13


def pack(layout, *values):
    return struct.pack("<" + layout, *values)


def floats(values):
    return pack(f"{len(values)}f", *values)


def blob(data):
    return pack("I", len(data)) + data


def text(value):
    return blob(value.encode())


def message(kind, body):
    return pack("IHH", 8 + len(body), kind, 0) + body


def osc(address, *strings):
    words = [word.encode() for word in (address, "," + "s" * len(strings), *strings)]
    return b"".join(word + bytes(4 - len(word) % 4) for word in words)


def turn(seed):
    raw = [math.sin(seed * k + k) for k in (1, 2, 3, 5)]
    return [round(value / math.hypot(*raw), 7) for value in raw]


def joint(index, name, role, parent, part):
    return {"name": name, "role": role, "parent": parent, "node": index + 1, "part": part,
            "t": [index / 8, 1, -0.25], "r": turn(index), "s": [1, 1 + index / 4, 1]}


def rig(joints, shapes, rotations=(), translations=(), scales=()):
    return {"joints": [joint(index, *row) for index, row in enumerate(joints)],
            "shapes": [dict(zip(("name", "part", "rest"), row)) for row in shapes],
            "live": (rotations, translations, scales)}


# Nine live rotations fill one block and start another; they are not in the joints' order.
BODY = rig([("Root", None, -1, -1), ("mixamorig:Hips", "hips", 0, 0), ("Spine", "spine", 1, 1),
            ("Tête", "head", 2, 2), ("Arm.L", "leftUpperArm", 2, 3),
            ("Arm.R", "rightUpperArm", 2, 4), ("Leg.L", "leftUpperLeg", 1, 7),
            ("Leg.R", "rightUpperLeg", 1, 8), ("顎", "jaw", 3, 11), ("Eye", "leftEye", 3, 9),
            ("<b>\"tail\"</b>", None, 1, 0)],
           [("jawOpen", 11, 0), ("browInnerUp", 10, 0.25), ("blush", 12, 0)],
           rotations=(2, 1, 3, 4, 5, 6, 7, 10, 8), translations=(8, 1), scales=(3,))
PROP = rig([("Lid", None, -1, -1)], [], rotations=(0,))
EMPTY = rig([], [])


# Each function below gives a message's bytes, and what they decode to.

def hello(magic=b"ABLD", version=1):
    body = magic + pack("HHd", version, 9402, 60) + text("vectors 1")
    return message(HELLO, body), {"type": "hello", "rate": 60, "web_port": 9402,
                                  "software": "vectors 1"}


def rig_bytes(described):
    data = floats([0, 0, 0, 0, 0, 0, 1, 1, 1, 1]) + pack("I", len(described["joints"]))
    for row in described["joints"]:
        data += text(row["name"]) + text(row["role"] or "")
        data += pack("iiB", row["parent"], row["node"], row["part"] % 256)
        data += floats(row["t"] + row["r"] + row["s"])
    data += pack("I", len(described["shapes"]))
    for row in described["shapes"]:
        data += text(row["name"]) + pack("Bf", row["part"], row["rest"])
    for joints in described["live"]:
        data += pack(f"I{len(joints)}H", len(joints), *joints)
    return data


def character(number, name, described, like=0):
    avatar = f"/avatars/{name}/mannequin.glb"
    body = pack("I", number) + text(name) + text(avatar) + pack("I", like)
    return message(CHARACTER, body + (b"" if like else rig_bytes(described))), {
        "type": "character", "id": number, "name": name, "avatar": avatar,
        "joints": described["joints"], "shapes": described["shapes"]}


def removed(number):
    return message(REMOVED, pack("I", number)), {"type": "removed", "character": number}


def moved(described, tick):
    rotations, translations, scales = described["live"]
    pose = {key: [row[key] for row in described["joints"]] for key in "trs"}
    for index in rotations:
        pose["r"][index] = turn(tick % 100 + index / 3)
    for index in translations:
        pose["t"][index] = [100.5, -index, 0.00125]
    for index in scales:
        pose["s"][index] = [0.5, 2, -1]
    pose["shapes"] = [0.75, -0.125, 1.5][:len(described["shapes"])]
    return pose


def frame(number, described, tick, quantised=False):
    rotations, translations, scales = described["live"]
    pose = moved(described, tick)
    lanes = [0.5] * (32 * math.ceil(len(rotations) / 8))
    for i, index in enumerate(rotations):
        for c in range(4):
            lanes[32 * (i // 8) + 8 * c + i % 8] = pose["r"][index][c]
    head = {"type": "frame", "character": number, "tick": tick, "time_us": tick * 50000 // 3,
            "position": [1.5, 0, -2], "rotation": [0, 0.6, 0, 0.8],
            "greta": [part % 5 / 4 for part in range(PARTS)]}
    body = pack("I", number) + floats(head["position"] + head["rotation"])
    body += pack("qq13H6x", tick, head["time_us"], *(round(w * 32767) for w in head["greta"]))
    if quantised:
        words = [round(v * 32767) for v in lanes] + [round(v * 8192) for v in pose["shapes"]]
        body += pack(f"{len(words)}h", *words)
    else:
        body += floats(lanes + pose["shapes"])
    body += b"".join([floats(pose["t"][index]) for index in translations] +
                     [floats(pose["s"][index]) for index in scales])
    return message(QUANTISED if quantised else FRAME, body), head | pose


def tick(number):
    time_us = number * 50000 // 3
    return message(TICK, pack("qq", number, time_us)), {"type": "tick", "tick": number,
                                                        "time_us": time_us}


def audio(samples, first, total, whole=None, rate=16000, channels=1, form=1, number=7):
    body = pack("I", number) + text("hello") + pack("qIHHII", 1520000, rate, channels, form,
                                                    total, first)
    return message(AUDIO, body + blob(pack(f"{len(samples)}h", *samples))), whole and {
        "type": "audio", "character": number, "id": "hello", "time_us": 1520000, "rate": rate,
        "channels": channels, "samples": whole}


def cancel(number):
    return message(CANCEL, pack("I", number) + text("hello") + pack("q", 1600000)), {
        "type": "cancel", "character": number, "id": "hello", "time_us": 1600000}


def event(number, name="request", state="failed"):
    fields = {"name": name, "id": "héllo", "state": state, "detail": "line 2:\n\"<speech>\""}
    body = pack("Iq", number, 1520000) + b"".join(map(text, fields.values()))
    return message(EVENT, body), {"type": "event", "character": number, "time_us": 1520000} | fields


def answer(token, address, *arguments):
    return message(ANSWER, pack("I", token) + blob(osc(address, *arguments))), {
        "type": "answer", "token": token, "address": address, "arguments": arguments}


def unheard(item):
    return item[0], None


def resized(item, change):
    data = item[0] + b"\xa5" * change if change > 0 else item[0][:change]
    return pack("I", len(data)) + data[4:], item[1]


def good(name, *items):
    return {"name": name, "hex": b"".join(data for data, _ in items).hex(),
            "messages": [decoded for _, decoded in items if decoded]}


def bad(name, error, *items):
    return good(name, *items[:-1], unheard(items[-1])) | {"error": error}


START = hello(), character(7, "agent", BODY)
EVERY_KIND = [*START, frame(7, BODY, 3), frame(7, BODY, 4, True), tick(4),
              audio([1, -2], 0, 2, [1, -2]), cancel(7), event(7), answer(1, "/ok", "/reload"),
              removed(7)]

GOOD = [
    good("every kind", *EVERY_KIND),
    good("times past 32 bits", *START, frame(7, BODY, 2**33), tick(2**33)),
    good("rig without channels", hello(), character(1, "none", EMPTY), frame(1, EMPTY, 1, True)),
    good("shared rig outlives its first character", *START, character(8, "copy", BODY, like=7),
         character(7, "agent", PROP), frame(7, PROP, 1), frame(8, BODY, 1), removed(7),
         frame(8, BODY, 2, True)),
    good("audio in pieces", *START, audio([1, -1, 2, -2], 0, 3, channels=2), tick(1),
         audio([32767, -32768], 2, 3, [1, -1, 2, -2, 32767, -32768], channels=2)),
    good("audio joined in mid-sentence", *START, audio([5], 3, 5),
         audio([6], 4, 5, [0, 0, 0, 5, 6])),
    good("answers", hello(), answer(2**32 - 1, "/error", "/a/b", "unknown \"é\""),
         answer(3, "/status", "{}"), answer(4, "/ok", "/character/agent/fml", "")),
    good("unknown types", *START, (message(99, b"new"), None), (message(65535, b""), None),
         tick(1)),
    good("fields added at the end", *(resized(item, 5) for item in EVERY_KIND)),
    good("unknown event and audio format", *START, event(7, "dance", "twirling"),
         audio([1], 0, 1, form=2), tick(1)),
    good("unknown character", *START, unheard(frame(9, BODY, 1)), unheard(event(9)),
         audio([1], 0, 1, number=9), unheard(cancel(9)), unheard(removed(9)), tick(1)),
]


def with_counts(*counts):
    """A character whose rig has these counts, and a few bytes where the rest should be."""
    body = pack("I", 1) + text("a") + text("") + bytes(44) + pack(f"{len(counts)}I", *counts)
    return message(CHARACTER, body + bytes(16)), None


def with_parent(parent):
    return character(1, "a", rig([("top", None, -1, 0), ("child", None, parent, 0)], []))


BAD = [
    bad("newer version", "version", hello(version=2)),
    bad("wrong magic", "foreign", hello(magic=b"RIFF")),
    bad("no hello", "foreign", tick(1)),
    bad("web server", "foreign", (b"HTTP/1.1 400 Bad Request\r\n\r\n", None)),
    bad("size of 4 GiB", "size", hello(), (pack("IHH", 2**32 - 1, TICK, 0), None)),
    bad("size just past the limit", "size", hello(), (pack("IHH", 2**26 + 1, 99, 0), None)),
    bad("size 0", "size", hello(), (bytes(8), None)),
    bad("size 7", "size", hello(), (pack("IHH", 7, 99, 0), None)),
    bad("ends in a header", "cut", hello(), (tick(1)[0][:5], None)),
    bad("ends in a frame", "cut", *START, (frame(7, BODY, 1)[0][:-1], None)),
    bad("short hello", "malformed", resized(hello(), -1)),
    *(bad(f"short {item[1]['type']} {index}", "malformed", *START, resized(item, -1))
      for index, item in enumerate(EVERY_KIND[1:])),
    bad("string of 4 GiB", "malformed", *START,
        (message(CANCEL, pack("IIq", 7, 2**32 - 1, 0)), None)),
    bad("absurd joint count", "malformed", hello(), with_counts(2**32 - 1)),
    bad("absurd shape count", "malformed", hello(), with_counts(0, 2**31)),
    bad("absurd channel count", "malformed", hello(), with_counts(0, 0, 2**31 - 1)),
    bad("joint is its own parent", "malformed", hello(), with_parent(1)),
    bad("parent below -1", "malformed", hello(), with_parent(-2)),
    bad("channel without a joint", "malformed", hello(),
        character(1, "a", rig([("top", None, -1, 0)], [], translations=(1,)))),
    bad("like an unknown character", "malformed", *START, character(8, "copy", BODY, like=9)),
    bad("not a number", "malformed", *START,
        (frame(7, BODY, 1)[0][:-4] + floats([math.nan]), None)),
    bad("audio past its total", "malformed", *START, audio([1, 2], 2**32 - 1, 2)),
    bad("absurd audio total", "malformed", *START, audio([1], 0, 2**32 - 1)),
    bad("audio without channels", "malformed", *START, audio([1], 0, 1, channels=0)),
    bad("audio without a rate", "malformed", *START, audio([1], 0, 1, rate=0)),
    bad("half a sample", "malformed", *START, audio([1, 2, 3], 0, 2, channels=2)),
]


def subscribe(name, flags, rate, names):
    body = pack("IfI", flags, rate, len(names)) + b"".join(map(text, names))
    return {"name": name, "type": "subscribe", "flags": flags, "rate": rate, "names": names,
            "hex": message(SUBSCRIBE, body).hex()}


def command(name, token, address, *arguments):
    return {"name": name, "type": "command", "token": token, "address": address,
            "arguments": arguments,
            "hex": message(COMMAND, pack("I", token) + blob(osc(address, *arguments))).hex()}


REQUESTS = [subscribe("everything", 0, 0, []), subscribe("narrowed", 5, 30, ["agent", "zoé"]),
            command("play", 1, "/character/agent/layer/action/play", "wave")]


def lines(rows):
    return "[\n" + ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows) + "\n]"


if __name__ == "__main__":
    print(f'{{"version":1,"tolerance":5e-5,"vectors":{lines(GOOD + BAD)},'
          f'"requests":{lines(REQUESTS)}}}')
