extends RefCounted
## A translation, rotation and scale for each bone.

const AbPose := preload("pose.gd")

var positions: PackedVector3Array
var rotations: Array[Quaternion]
var scales: PackedVector3Array


func append(position: Vector3, rotation: Quaternion, scale: Vector3) -> void:
	positions.append(position)
	rotations.append(rotation)
	scales.append(scale)


func copy() -> AbPose:
	var result: AbPose = AbPose.new()
	result.positions = positions.duplicate()
	result.rotations = rotations.duplicate()
	result.scales = scales.duplicate()
	return result


## Sets one bone to a transform between those of two other poses.
func mix_bone(bone: int, from: AbPose, to: AbPose, share: float) -> void:
	positions[bone] = from.positions[bone].lerp(to.positions[bone], share)
	rotations[bone] = from.rotations[bone].slerp(to.rotations[bone], share)
	scales[bone] = from.scales[bone].lerp(to.scales[bone], share)
