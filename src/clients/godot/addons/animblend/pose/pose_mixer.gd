extends RefCounted
## Lays the streamed pose over the engine's own, with a weight for each body part.

const AbBinding := preload("binding.gd")
const AbParts := preload("parts.gd")
const AbPose := preload("pose.gd")

## Some rigs hang thighs from the spine and collar bones from the neck. A bow must not swing their
## legs, nor a nod their arms, so these are mixed relative to the nearest bone of the given part.
const ANCHOR_PARTS: Dictionary[String, int] = {
	"leftUpperLeg": AbParts.HIPS,
	"rightUpperLeg": AbParts.HIPS,
	"leftShoulder": AbParts.TRUNK,
	"rightShoulder": AbParts.TRUNK,
}

## The only bones that [method mix] reads and writes, parents first.
var driven: PackedInt32Array

var _parents: PackedInt32Array
var _parts: PackedInt32Array
var _anchors: PackedInt32Array
var _result: AbPose


func _init(binding: AbBinding) -> void:
	_parents = binding.target.parents
	_result = binding.target.rest.copy()
	_assign_parts(binding)
	for bone: int in _parents.size():
		_anchors.append(_find_anchor(bone, binding.role_of_bone(bone)))
		if _parts[bone] != AbParts.NONE:
			driven.append(bone)


## The result is reused by the next call.
func mix(own: AbPose, streamed: AbPose, weights: PackedFloat32Array) -> AbPose:
	for bone: int in driven:
		var weight: float = weights[_parts[bone]]
		var anchor: int = _anchors[bone]
		_result.mix_bone(bone, own, streamed, weight)
		if anchor != _parents[bone]:
			var from: Quaternion = _seen_from(anchor, bone, own)
			var mixed: Quaternion = from.slerp(_seen_from(anchor, bone, streamed), weight)
			_result.rotations[bone] = _seen_from(anchor, _parents[bone], _result).inverse() * mixed
	return _result


func _seen_from(anchor: int, bone: int, pose: AbPose) -> Quaternion:
	var rotation: Quaternion = Quaternion.IDENTITY
	while bone != anchor:
		rotation = pose.rotations[bone] * rotation
		bone = _parents[bone]
	return rotation


# An unbound bone between two bound ones goes with the upper: if the engine went on bending it,
# everything below would point the wrong way.
func _assign_parts(binding: AbBinding) -> void:
	var carries: Array[bool] = []
	carries.resize(_parents.size())
	for bone: int in range(_parents.size() - 1, -1, -1):
		if _parents[bone] >= 0 and (carries[bone] or binding.joint_of_bone[bone] >= 0):
			carries[_parents[bone]] = true
	for bone: int in _parents.size():
		var joint: int = binding.joint_of_bone[bone]
		if joint >= 0:
			_parts.append(binding.rig.joint_parts[joint])
		elif carries[bone] and _parents[bone] >= 0:
			_parts.append(_parts[_parents[bone]])
		else:
			_parts.append(AbParts.NONE)


func _find_anchor(bone: int, role: String) -> int:
	var anchor: int = _parents[bone]
	while anchor >= 0 and ANCHOR_PARTS.has(role) and _parts[anchor] != ANCHOR_PARTS[role]:
		anchor = _parents[anchor]
	return anchor if anchor >= 0 else _parents[bone]
