extends RefCounted
## A tree of bones at rest, parents first: the daemon's or the engine's.

const AbPose := preload("pose.gd")

var names: PackedStringArray
## -1 at the top.
var parents: PackedInt32Array
## VRM 1.0 humanoid names, or empty.
var roles: PackedStringArray
var rest: AbPose = AbPose.new()
## The rest pose in model space.
var model: AbPose = AbPose.new()


## Adds a bone whose transform is already the last in [member rest].
func add(bone_name: String, parent: int, role: String) -> void:
	names.append(bone_name)
	parents.append(parent)
	roles.append(role)
	model.append(Vector3.ZERO, Quaternion.IDENTITY, Vector3.ONE)
	_chain(size() - 1, rest, model)


func size() -> int:
	return names.size()


func span(from: int, to: int) -> Vector3:
	return model.positions[to] - model.positions[from]


func parent_rotation(bone: int) -> Quaternion:
	return Quaternion.IDENTITY if parents[bone] < 0 else model.rotations[parents[bone]]


func parent_scale(bone: int) -> Vector3:
	return Vector3.ONE if parents[bone] < 0 else model.scales[parents[bone]]


## Whether [param bone] hangs from [param top], however far down.
func is_below(bone: int, top: int) -> bool:
	while bone > top:
		bone = parents[bone]
		if bone == top:
			return true
	return false


func to_model(local: AbPose, result: AbPose) -> void:
	for bone: int in size():
		_chain(bone, local, result)


func _chain(bone: int, local: AbPose, result: AbPose) -> void:
	var parent: int = parents[bone]
	if parent < 0:
		result.mix_bone(bone, local, local, 0.0)
		return
	var turn: Quaternion = result.rotations[parent]
	var offset: Vector3 = result.scales[parent] * local.positions[bone]
	result.positions[bone] = result.positions[parent] + turn * offset
	result.rotations[bone] = (turn * local.rotations[bone]).normalized()
	result.scales[bone] = result.scales[parent] * local.scales[bone]
