extends RefCounted
## The finest body parts by index, which is their bit in a set of parts.

const NONE: int = -1
const HIPS: int = 0
const TRUNK: int = 1
## Joints in no part: props, and all of a rig that is not humanoid.
const OTHER: int = 13
const COUNT: int = 14
const ALL: int = (1 << COUNT) - 1

## The set that each of the daemon's part names stands for.
const NAMED: Dictionary[String, int] = {
	"Hips": 1 << 0,
	"Trunk": 1 << 1,
	"Head": 1 << 2,
	"LeftArm": 1 << 3,
	"RightArm": 1 << 4,
	"LeftHand": 1 << 5,
	"RightHand": 1 << 6,
	"LeftLeg": 1 << 7,
	"RightLeg": 1 << 8,
	"Eyes": 1 << 9,
	"Brows": 1 << 10,
	"Mouth": 1 << 11,
	"Arms": 1 << 3 | 1 << 4,
	"Hands": 1 << 5 | 1 << 6,
	"Legs": 1 << 0 | 1 << 7 | 1 << 8,
	"Face": 1 << 9 | 1 << 10 | 1 << 11 | 1 << 12,
}


static func has(parts: int, part: int) -> bool:
	return parts & (1 << part) != 0


## The set for one name, "Other" and "All" included; 0 if there is no such name.
static func from_name(part_name: String) -> int:
	match part_name:
		"All":
			return ALL
		"Other":
			return 1 << OTHER
	return NAMED.get(part_name, 0)


## The parts whose names occur in the text, as in "LegsTrunk".
static func named_in(text: String) -> int:
	var parts: int = 0
	for part_name: String in NAMED:
		if text.contains(part_name):
			parts |= NAMED[part_name]
	return parts
