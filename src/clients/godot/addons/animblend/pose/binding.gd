extends RefCounted
## Which of the engine's bones follows which of the daemon's joints.

const AbBoneNames := preload("bone_names.gd")
const AbBoneTree := preload("bone_tree.gd")
const AbNameIndex := preload("name_index.gd")
const AbRig := preload("../stream/rig.gd")

var rig: AbRig
var source: AbBoneTree
var target: AbBoneTree
## -1 for a bone that follows nothing.
var joint_of_bone: PackedInt32Array
## Joints that the daemon may move and the engine lacks.
var unbound_joints: PackedStringArray

var _bone_of_joint: PackedInt32Array
var _named_bones: PackedInt32Array


## [param chosen] holds the bones that the user picked, by joint name or role.
func _init(daemons: AbRig, engines: AbBoneTree, chosen: Dictionary[String, String]) -> void:
	rig = daemons
	source = rig.tree
	target = engines
	_named_bones = AbBoneNames.new(source, target).bones
	_bone_of_joint.resize(source.size())
	_bone_of_joint.fill(-1)
	joint_of_bone.resize(target.size())
	joint_of_bone.fill(-1)

	var joints: Array = range(source.size()).filter(_is_wanted)
	var humanoid: Array = joints.filter(func(joint: int) -> bool: return source.roles[joint] != "")
	_bind(joints, _by_choice.bind(chosen))
	# On the daemon's own skeleton names are exact, whereas two programs may give the roles to
	# different vertebrae. On another skeleton only roles can be trusted.
	if humanoid.map(_by_name).has(-1):
		var names: AbNameIndex = AbNameIndex.new(target.names)
		_bind(humanoid, func(joint: int) -> int: return target.roles.find(source.roles[joint]))
		_bind(humanoid, func(joint: int) -> int: return names.find(source.roles[joint]))
	_bind(joints, _by_name)
	for joint: int in joints:
		if _bone_of_joint[joint] < 0:
			unbound_joints.append(source.names[joint])


func role_of_bone(bone: int) -> String:
	return "" if joint_of_bone[bone] < 0 else source.roles[joint_of_bone[bone]]


func bone_of_role(role: String) -> int:
	var joint: int = source.roles.find(role)
	return -1 if joint < 0 else _bone_of_joint[joint]


## The way from one role to another in both rest poses; null if either is unbound.
func span(from_role: String, to_role: String) -> AbSpan:
	var from: int = bone_of_role(from_role)
	var to: int = bone_of_role(to_role)
	if from < 0 or to < 0:
		return null
	return AbSpan.new(source.span(joint_of_bone[from], joint_of_bone[to]), target.span(from, to))


## The nearest bone above this one that follows a joint, or -1.
func bound_parent(bone: int) -> int:
	var parent: int = target.parents[bone]
	while parent >= 0 and joint_of_bone[parent] < 0:
		parent = target.parents[parent]
	return parent


## For each bone, the ways to the bound bones that hang from it in both skeletons.
func branches() -> Array[Array]:
	var found: Array[Array] = []
	for bone: int in target.size():
		found.append([])
		var joint: int = joint_of_bone[bone]
		var parent: int = bound_parent(bone)
		if joint >= 0 and parent >= 0 and source.is_below(joint, joint_of_bone[parent]):
			var daemons: Vector3 = source.span(joint_of_bone[parent], joint)
			found[parent].append(AbSpan.new(daemons, target.span(parent, bone)))
	return found


## The way from the origin to each bound joint.
func all_spans() -> Array[AbSpan]:
	var spans: Array[AbSpan] = []
	for bone: int in target.size():
		var joint: int = joint_of_bone[bone]
		if joint >= 0:
			spans.append(AbSpan.new(source.model.positions[joint], target.model.positions[bone]))
	return spans


# Importers add, drop and turn the nodes above the hips, so their motion goes into the hips.
func _is_wanted(joint: int) -> bool:
	if source.roles[joint] != "":
		return true
	return rig.moving.has(joint) and not source.is_below(source.roles.find("hips"), joint)


func _by_name(joint: int) -> int:
	return _named_bones[joint]


func _by_choice(joint: int, chosen: Dictionary[String, String]) -> int:
	var bone_name: String = chosen.get(source.names[joint], chosen.get(source.roles[joint], ""))
	return -1 if bone_name.is_empty() else target.names.find(bone_name)


func _bind(joints: Array, find_bone: Callable) -> void:
	for joint: int in joints:
		var bone: int = find_bone.call(joint)
		if _bone_of_joint[joint] < 0 and bone >= 0 and joint_of_bone[bone] < 0:
			_bone_of_joint[joint] = bone
			joint_of_bone[bone] = joint


## The same stretch of body in the daemon's rest pose and in the engine's.
class AbSpan:
	var source: Vector3
	var target: Vector3

	func _init(daemons: Vector3, engines: Vector3) -> void:
		source = daemons
		target = engines
