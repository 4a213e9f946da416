extends RefCounted
## Finds the bone that Godot's importer made of each of the daemon's joints.
##
## Both number a name that repeats, each in its own order: the daemon's "Head" or "Head.2" may be
## Godot's "Head_2". Such namesakes are told apart by their parents and places.

const AbBoneTree := preload("bone_tree.gd")
const AbNameIndex := preload("name_index.gd")

## What Godot calls a joint that has no name.
const NAMELESS: String = "bone"
const LENGTH_TOLERANCE: float = 0.01

## By joint; -1 where there is none.
var bones: PackedInt32Array

var _source: AbBoneTree
var _target: AbBoneTree
var _namesakes: Dictionary[String, PackedInt32Array]
var _daemons_number: RegEx = RegEx.create_from_string(r"\.[1-9]\d*$")
var _daemons_nameless: RegEx = RegEx.create_from_string(r"^node\d+$")
var _godots_number: RegEx = RegEx.create_from_string(r"_[1-9]\d*$")


func _init(daemons: AbBoneTree, engines: AbBoneTree) -> void:
	_source = daemons
	_target = engines
	_gather_namesakes()
	var spellings: AbNameIndex = AbNameIndex.new(_target.names)
	for joint: int in _source.size():
		var bone: int = _nearest_namesake(joint)
		bones.append(bone if bone >= 0 else spellings.find(_source.names[joint]))


func _gather_namesakes() -> void:
	var given: Array = Array(_source.names).map(_as_imported)
	for bone: int in _target.size():
		var stem: String = _target.names[bone]
		if not stem in given:
			stem = _godots_number.sub(stem, "")
		_namesakes[stem] = _namesakes.get(stem, PackedInt32Array()) + PackedInt32Array([bone])


func _nearest_namesake(joint: int) -> int:
	var nearest: int = -1
	var least: float = INF
	for bone: int in _namesakes.get(_stem_of(_source.names[joint]), PackedInt32Array()):
		var gap: float = _source.rest.positions[joint].distance_to(_target.rest.positions[bone])
		if gap < least and _hangs_alike(joint, bone) and not bones.has(bone):
			nearest = bone
			least = gap
	return nearest


# Above a skeleton there are nodes that are no bones, so there only the length can tell.
func _hangs_alike(joint: int, bone: int) -> bool:
	var parent: int = -1 if _source.parents[joint] < 0 else bones[_source.parents[joint]]
	if parent >= 0:
		return _target.parents[bone] == parent
	var length: float = _source.rest.positions[joint].length()
	return absf(_target.rest.positions[bone].length() - length) <= LENGTH_TOLERANCE * length


func _stem_of(joint_name: String) -> String:
	var stem: String = _as_imported(joint_name)
	if _namesakes.has(stem):
		return stem
	return NAMELESS if _daemons_nameless.search(stem) else _daemons_number.sub(stem, "")


static func _as_imported(joint_name: String) -> String:
	return joint_name.replace(":", "_").replace("/", "_")
