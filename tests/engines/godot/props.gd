extends RefCounted
## Puts furniture, cameras and sounds on the stage.

var sounds := {}

var _stage: Node
var _named: Dictionary


func _init(stage, named):
	_stage = stage
	_named = named


## Each box is a centre and a size. Its kind is "mesh", "csg" or "collision".
func add_boxes(key, node_name, group, kind, boxes):
	var holder := Node3D.new()
	_named[key + " holder"] = holder
	_named[key] = StaticBody3D.new()
	_named[key].name = node_name
	if group:
		_named[key].add_to_group(group)
	for box in boxes:
		var part := _make_box(kind, Vector3(box[3], box[4], box[5]))
		part.position = Vector3(box[0], box[1], box[2])
		_named[key].add_child(part)
	holder.add_child(_named[key])
	_stage.add_child(holder)


func leave_group(key, group):
	_named[key].remove_from_group(group)


func add_camera(key):
	_named[key] = Camera3D.new()
	_named[key].add_child(_make_box("mesh", Vector3.ONE))
	_stage.add_child(_named[key])
	_named[key].make_current()


## From a WAV file, compressed by the importer's mode of that number. It loops.
func add_sound(key, path, compression):
	var options := {"compress/mode": int(compression), "edit/loop_mode": 2}
	options.merge({"edit/loop_begin": 0, "edit/loop_end": -1})
	sounds[key] = AudioStreamWAV.load_from_file(path, options)


func add_endless_sound(key):
	sounds[key] = AudioStreamGenerator.new()


func _make_box(kind, size) -> Node3D:
	var part: Node3D
	match kind:
		"mesh":
			part = MeshInstance3D.new()
			part.mesh = BoxMesh.new()
			part.mesh.size = size
		"csg":
			part = CSGBox3D.new()
			part.size = size
		"collision":
			part = CollisionShape3D.new()
			part.shape = BoxShape3D.new()
			part.shape.size = size
	return part
