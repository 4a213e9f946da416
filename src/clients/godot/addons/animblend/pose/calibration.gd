extends RefCounted
## Bends the engine's rest pose into the daemon's: an A-pose into a T-pose, say.

const AbBinding := preload("binding.gd")
const AbModelSpace := preload("model_space.gd")
const AbRotations := preload("rotations.gd")

## A role's ending, and the ending of the role that it points at. The first match counts.
const AIMS: Dictionary[String, String] = {
	"UpperArm": "LowerArm",
	"LowerArm": "Hand",
	"Hand": "MiddleProximal",
	"UpperLeg": "LowerLeg",
	"LowerLeg": "Foot",
	"Metacarpal": "Proximal",
	"ThumbProximal": "ThumbDistal",
	"Proximal": "Intermediate",
	"Intermediate": "Distal",
}
## The endings of two roles, the way between which fixes a bone's roll.
const SIDES: Dictionary[String, Array] = {
	"Hand": ["LittleProximal", "IndexProximal"],
	"UpperLeg": ["Foot", "Toes"],
	"LowerLeg": ["Foot", "Toes"],
}


## Each bone's model-space rotation while the daemon shows its rest pose. Only limbs and fingers
## are swung: the curve of a spine or a collar bone is the avatar's own.
static func reference_pose(binding: AbBinding, space: AbModelSpace) -> Array[Quaternion]:
	var swings: Array[Quaternion] = []
	var rotations: Array[Quaternion] = []
	for bone: int in binding.target.size():
		var parent: int = binding.target.parents[bone]
		var inherited: Quaternion = Quaternion.IDENTITY if parent < 0 else swings[parent]
		swings.append(_swing(binding, space, binding.role_of_bone(bone), inherited) * inherited)
		rotations.append(swings[bone] * binding.target.model.rotations[bone])
	return rotations


static func _swing(
	binding: AbBinding, space: AbModelSpace, role: String, inherited: Quaternion
) -> Quaternion:
	var ending: String = _ending_of(role)
	var stem: String = role.trim_suffix(ending)
	var along: AbBinding.AbSpan = binding.span(role, stem + AIMS[ending]) if ending else null
	if not along:
		return Quaternion.IDENTITY
	var have: Vector3 = inherited * along.target
	var want: Vector3 = space.direction(along.source)
	var ends: PackedStringArray = SIDES.get(ending, [])
	var side: AbBinding.AbSpan = binding.span(stem + ends[0], stem + ends[1]) if ends else null
	if side:
		return AbRotations.fit(have, inherited * side.target, want, space.direction(side.source))
	return AbRotations.arc(have, want)


static func _ending_of(role: String) -> String:
	for ending: String in AIMS:
		if role.ends_with(ending):
			return ending
	return ""
