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
## Lengths that agree to this share of the longest bone are those of one model.
const LENGTH_TOLERANCE: float = 0.005


## Each bone's model-space rotation while the daemon shows its rest pose.
##
## On another model only limbs and fingers are swung: the curve of its spine and the slope of its
## feet are its own. On the daemon's model every bone is, since an importer may have bent any.
static func reference_pose(binding: AbBinding, space: AbModelSpace) -> Array[Quaternion]:
	var swings: Array[Quaternion] = []
	var rotations: Array[Quaternion] = []
	var branches: Array[Array] = binding.branches()
	var tolerance: float = _tolerance_if_same(branches)
	for bone: int in binding.target.size():
		var parent: int = binding.target.parents[bone]
		var inherited: Quaternion = Quaternion.IDENTITY if parent < 0 else swings[parent]
		var swing: Quaternion = (
			_restore(branches[bone], space, inherited, tolerance)
			if tolerance > 0.0
			else _swing(binding, space, binding.role_of_bone(bone), inherited)
		)
		swings.append(swing * inherited)
		rotations.append(swings[bone] * binding.target.model.rotations[bone])
	return rotations


## If both skeletons have the same proportions, the length in the daemon's below which nothing has
## a direction; else 0.
static func _tolerance_if_same(branches: Array[Array]) -> float:
	var all: Array[AbBinding.AbSpan] = []
	var longest: AbBinding.AbSpan = AbBinding.AbSpan.new(Vector3.ZERO, Vector3.ZERO)
	for spans: Array in branches:
		all.append_array(spans)
	for span: AbBinding.AbSpan in all:
		longest = span if span.source.length() > longest.source.length() else longest
	if longest.target == Vector3.ZERO:
		return 0.0
	var tolerance: float = LENGTH_TOLERANCE * longest.source.length()
	var unit: float = longest.source.length() / longest.target.length()
	for span: AbBinding.AbSpan in all:
		if absf(span.source.length() - unit * span.target.length()) > tolerance:
			return 0.0
	return tolerance


## Aims the longest branch as the daemon's, and rolls the one furthest from it into place.
static func _restore(
	spans: Array, space: AbModelSpace, inherited: Quaternion, tolerance: float
) -> Quaternion:
	var along: AbBinding.AbSpan = null
	var side: AbBinding.AbSpan = null
	var most: float = tolerance
	for span: AbBinding.AbSpan in spans:
		if span.source.length() > most:
			along = span
			most = span.source.length()
	if not along:
		return Quaternion.IDENTITY
	most = tolerance
	for span: AbBinding.AbSpan in spans:
		var aside: float = along.source.normalized().cross(span.source).length()
		if aside > most:
			side = span
			most = aside
	return _turn(along, side, space, inherited)


static func _swing(
	binding: AbBinding, space: AbModelSpace, role: String, inherited: Quaternion
) -> Quaternion:
	var ending: String = _ending_of(role)
	var stem: String = role.trim_suffix(ending)
	var along: AbBinding.AbSpan = binding.span(role, stem + AIMS[ending]) if ending else null
	if not along:
		return Quaternion.IDENTITY
	var ends: PackedStringArray = SIDES.get(ending, [])
	var side: AbBinding.AbSpan = binding.span(stem + ends[0], stem + ends[1]) if ends else null
	return _turn(along, side, space, inherited)


static func _turn(
	along: AbBinding.AbSpan, side: AbBinding.AbSpan, space: AbModelSpace, inherited: Quaternion
) -> Quaternion:
	var have: Vector3 = inherited * along.target
	var want: Vector3 = space.direction(along.source)
	if side:
		return AbRotations.fit(have, inherited * side.target, want, space.direction(side.source))
	return AbRotations.arc(have, want)


static func _ending_of(role: String) -> String:
	for ending: String in AIMS:
		if role.ends_with(ending):
			return ending
	return ""
