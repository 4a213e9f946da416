extends RefCounted
## The blendshapes of all meshes below the character, bound to a rig's by name.

const AbFrame := preload("../stream/frame.gd")
const AbMorphNames := preload("morph_names.gd")
const AbNameIndex := preload("../pose/name_index.gd")
const AbRig := preload("../stream/rig.gd")

var unbound: PackedStringArray
## Whether Godot has only numbered some.
var lacks_names: bool = false

var _slots: Array[AbSlot]


func _init(root: Node, rig: AbRig, in_file: AbMorphNames) -> void:
	var names: AbNameIndex = AbNameIndex.new(rig.shape_names)
	var bound: Dictionary[int, bool] = {}
	for instance: MeshInstance3D in root.find_children("*", "MeshInstance3D", true, false):
		var mesh: ArrayMesh = instance.mesh as ArrayMesh
		for index: int in mesh.get_blend_shape_count() if mesh else 0:
			var shape: int = names.find(mesh.get_blend_shape_name(index))
			if shape < 0 and AbMorphNames.is_numbered(mesh, index):
				shape = names.find_first(in_file.spellings(instance, index))
				lacks_names = true
			if shape >= 0:
				_slots.append(AbSlot.new(instance, index, shape))
				bound[shape] = true
	for shape: int in rig.shape_names.size():
		if not bound.has(shape):
			unbound.append(rig.shape_names[shape])


func apply(pose: AbFrame, weights: PackedFloat32Array, influence: float) -> void:
	for slot: AbSlot in _slots:
		var streamed: float = pose.shapes[slot.shape]
		# One that the daemon has never moved may be the scene's choice of body or costume.
		slot.is_driven = slot.is_driven or streamed != pose.rig.shape_rests[slot.shape]
		if slot.is_driven:
			slot.write(streamed, influence * weights[pose.rig.shape_parts[slot.shape]])


## Puts back what Godot would show without us.
func release() -> void:
	for slot: AbSlot in _slots:
		slot.write(0.0, 0.0)


class AbSlot:
	var shape: int
	var is_driven: bool = false

	var _instance: MeshInstance3D
	var _index: int
	# Godot rewrites only what is animated. Without the value that ours covers, a weight below 1
	# would mix in our own last result and creep up to 1.
	var _covered: float
	var _written: float

	func _init(instance: MeshInstance3D, index: int, of_rig: int) -> void:
		_instance = instance
		_index = index
		shape = of_rig

	func write(streamed: float, weight: float) -> void:
		if not is_instance_valid(_instance):
			return
		var present: float = _instance.get_blend_shape_value(_index)
		if present != _written:
			_covered = present
		var value: float = lerpf(_covered, streamed, weight)
		if value != present:
			_instance.set_blend_shape_value(_index, value)
		_written = _instance.get_blend_shape_value(_index)
