extends RefCounted
## A character's skeleton and blendshapes, and the channels that its frames carry.

const AbBoneTree := preload("../pose/bone_tree.gd")
const AbParts := preload("../pose/parts.gd")
const AbPose := preload("../pose/pose.gd")
const AbReader := preload("reader.gd")

const MOST_JOINTS: int = 2048
const MOST_SHAPES: int = 2048

var tree: AbBoneTree = AbBoneTree.new()
var joint_parts: PackedInt32Array
var shape_names: PackedStringArray
var shape_parts: PackedInt32Array
var shape_rests: PackedFloat32Array
var rotated: PackedInt32Array
var translated: PackedInt32Array
var scaled: PackedInt32Array
## The set of joints in any of those three lists.
var moving: Dictionary[int, bool]


## Of no use if the reader has a fault afterwards.
func _init(reader: AbReader) -> void:
	reader.read_transform(AbPose.new())  # The file's own axes, which calibration has no use for.
	for joint: int in reader.read_count(MOST_JOINTS, "joints"):
		_read_joint(reader, joint)
	for shape: int in reader.read_count(MOST_SHAPES, "blendshapes"):
		shape_names.append(reader.read_string())
		shape_parts.append(mini(reader.read_u8(), AbParts.OTHER))
		shape_rests.append_array(reader.read_floats(1))
	rotated = _read_joint_list(reader)
	translated = _read_joint_list(reader)
	scaled = _read_joint_list(reader)


func _read_joint(reader: AbReader, joint: int) -> void:
	var joint_name: String = reader.read_string()
	var role: String = reader.read_string()
	var parent: int = reader.read_i32()
	if parent < -1 or parent >= joint:
		reader.fail("joint %d has parent %d; expected an earlier joint or -1" % [joint, parent])
	reader.read_i32()  # Its node in the avatar's file.
	joint_parts.append(mini(reader.read_u8(), AbParts.OTHER))
	reader.read_transform(tree.rest)
	if not reader.fault:
		tree.add(joint_name, parent, role)


func _read_joint_list(reader: AbReader) -> PackedInt32Array:
	var joints: PackedInt32Array = []
	for index: int in reader.read_count(tree.size(), "animated joints"):
		var joint: int = reader.read_u16()
		if joint >= tree.size():
			reader.fail("joint %d is animated, but the rig has %d joints" % [joint, tree.size()])
		joints.append(joint)
		moving[joint] = true
	return joints
