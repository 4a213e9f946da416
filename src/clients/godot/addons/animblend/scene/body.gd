extends RefCounted
## A Skeleton3D bound to one of the daemon's rigs.

const AbBinding := preload("../pose/binding.gd")
const AbBoneTree := preload("../pose/bone_tree.gd")
const AbModelSpace := preload("../pose/model_space.gd")
const AbPose := preload("../pose/pose.gd")
const AbPoseMixer := preload("../pose/pose_mixer.gd")
const AbRetargeter := preload("../pose/retargeter.gd")
const AbRig := preload("../stream/rig.gd")

var binding: AbBinding
var space: AbModelSpace

var _skeleton: Skeleton3D
var _tree: AbBoneTree = AbBoneTree.new()
## The skeleton's index of each bone in the tree, whose first bone stands for the skeleton's node.
var _indices: PackedInt32Array
var _own: AbPose
var _retargeter: AbRetargeter
var _mixer: AbPoseMixer


## Model space is that of [param root]. [param bone_map] may be null.
func _init(skeleton: Skeleton3D, root: Node3D, bone_map: BoneMap) -> void:
	_skeleton = skeleton
	_add(-1, -1, root.global_transform.affine_inverse() * skeleton.global_transform, null)
	for index: int in skeleton.get_parentless_bones():
		_add(index, 0, skeleton.get_bone_rest(index), bone_map)
	_own = _tree.rest.copy()


func bind(rig: AbRig, chosen: Dictionary[String, String]) -> void:
	binding = AbBinding.new(rig, _tree, chosen)
	space = AbModelSpace.new(binding)
	_retargeter = AbRetargeter.new(binding, space)
	_mixer = AbPoseMixer.new(binding)


## In the skeleton's space; the origin if there is no head.
func head_position() -> Vector3:
	var head: int = binding.bone_of_role("head")
	return Vector3.ZERO if head < 0 else _skeleton.get_bone_global_pose(_indices[head]).origin


## Only for a SkeletonModifier3D's turn, after which Godot puts its own pose back.
func apply(joints: AbPose, weights: PackedFloat32Array) -> void:
	for bone: int in _mixer.driven:
		_own.positions[bone] = _skeleton.get_bone_pose_position(_indices[bone])
		_own.rotations[bone] = _skeleton.get_bone_pose_rotation(_indices[bone]).normalized()
		_own.scales[bone] = _skeleton.get_bone_pose_scale(_indices[bone])
	var mixed: AbPose = _mixer.mix(_own, _retargeter.solve(joints), weights)
	for bone: int in _mixer.driven:
		_skeleton.set_bone_pose_position(_indices[bone], mixed.positions[bone])
		_skeleton.set_bone_pose_rotation(_indices[bone], mixed.rotations[bone])
		_skeleton.set_bone_pose_scale(_indices[bone], mixed.scales[bone])


func _add(index: int, parent: int, rest: Transform3D, bone_map: BoneMap) -> void:
	var bone: int = _tree.size()
	var bone_name: String = "" if index < 0 else _skeleton.get_bone_name(index)
	var role: String = String(bone_map.find_profile_bone_name(bone_name)) if bone_map else ""
	var is_flat: bool = rest.basis.determinant() == 0.0
	var rotation: Quaternion = Quaternion() if is_flat else rest.basis.get_rotation_quaternion()
	_indices.append(index)
	_tree.rest.append(rest.origin, rotation, rest.basis.get_scale())
	_tree.add(bone_name, parent, role.to_camel_case())
	if index >= 0:
		for child: int in _skeleton.get_bone_children(index):
			_add(child, bone, _skeleton.get_bone_rest(child), bone_map)
