extends RefCounted
## Turns the daemon's joint transforms into local transforms of the engine's bones.

const AbBinding := preload("binding.gd")
const AbBoneTree := preload("bone_tree.gd")
const AbCalibration := preload("calibration.gd")
const AbModelSpace := preload("model_space.gd")
const AbPose := preload("pose.gd")

var _source: AbBoneTree
var _target: AbBoneTree
var _turn: Quaternion
## By bone; null for one that follows no joint.
var _links: Array[AbLink]
var _source_model: AbPose
var _target_model: Array[Quaternion]
var _bones: AbPose


func _init(binding: AbBinding, space: AbModelSpace) -> void:
	_source = binding.source
	_target = binding.target
	_turn = space.turn
	_source_model = _source.model.copy()
	_target_model = _target.model.rotations.duplicate()
	_bones = _target.rest.copy()
	var calibrated: Array[Quaternion] = AbCalibration.reference_pose(binding, space)
	for bone: int in _target.size():
		var is_bound: bool = binding.joint_of_bone[bone] >= 0
		_links.append(_make_link(bone, binding, calibrated, space) if is_bound else null)


## The result is reused by the next call. A bone that follows no joint stays at rest.
func solve(joints: AbPose) -> AbPose:
	_source.to_model(joints, _source_model)
	for bone: int in _links.size():
		var parent: int = _target.parents[bone]
		var above: Quaternion = Quaternion.IDENTITY if parent < 0 else _target_model[parent]
		if _links[bone]:
			_follow(bone, _links[bone], joints, above)
		_target_model[bone] = above * _bones.rotations[bone]
	return _bones


func _follow(bone: int, link: AbLink, joints: AbPose, above: Quaternion) -> void:
	var joint: int = link.joint
	var model: Quaternion = _turn * _source_model.rotations[joint] * link.axes
	_bones.rotations[bone] = (above.inverse() * model).normalized()

	var offset: Vector3 = _source_model.positions[joint] - _source.model.positions[joint]
	if not link.is_top:
		offset = joints.positions[joint] - _source.rest.positions[joint]
	_bones.positions[bone] = _target.rest.positions[bone] + link.offset_map * offset

	_bones.scales[bone] = _target.rest.scales[bone]
	if joints.scales[joint] != _source.rest.scales[joint]:
		var scale: Vector3 = joints.scales[joint] * _reciprocal(_source.rest.scales[joint])
		_bones.scales[bone] *= Basis(link.axes).scaled(scale).get_scale().abs()


func _make_link(
	bone: int, binding: AbBinding, calibrated: Array[Quaternion], space: AbModelSpace
) -> AbLink:
	var joint: int = binding.joint_of_bone[bone]
	var parent: int = _target.parents[bone]
	var above: Quaternion = Quaternion.IDENTITY if parent < 0 else calibrated[parent]
	var gain: Vector3 = space.mirror * space.size * _reciprocal(_target.parent_scale(bone))
	var link: AbLink = AbLink.new()
	link.joint = joint
	link.is_top = binding.bound_parent(bone) < 0
	link.axes = (_turn * _source.model.rotations[joint]).inverse() * calibrated[bone]
	link.offset_map = Basis(above.inverse() * _turn).scaled(gain)
	if not link.is_top:
		link.offset_map *= Basis(_source.parent_rotation(joint))
		link.offset_map *= Basis.from_scale(_source.parent_scale(joint))
	return link


# Avatars hide things by scaling them to nothing.
static func _reciprocal(scale: Vector3) -> Vector3:
	return Vector3.ONE if scale.x * scale.y * scale.z == 0.0 else scale.inverse()


class AbLink:
	var joint: int
	## Nothing above it moves, so it carries all its joint's travel: the hips, or a detached foot.
	var is_top: bool
	## The bone's axes as seen from its joint.
	var axes: Quaternion
	## Takes the joint's travel into the space of the bone's parent.
	var offset_map: Basis
