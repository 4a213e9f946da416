extends Node3D
## A scene with one character and one thing to look at, and a record of what happens in it.

const Character := preload("res://addons/animblend/animblend_character.gd")
const Props := preload("props.gd")
const Vectors := preload("vectors.gd")
const Voice := preload("res://addons/animblend/scene/voice.gd")

var _named := {}
var props := Props.new(self, _named)
var _skeleton: Skeleton3D
var _character: Character
var _meshes := []
var _problems := []
var _trace := []
var _events := []
var _requests := []
var _signals := []
var _moved: Node3D
var _velocity: Vector3


func _process(delta):
	if is_instance_valid(_moved):
		_moved.position += _velocity * delta


func build(bone_specs, mesh_specs, place, yaw, settings):
	for node_name in ["root", "target"].filter(func(each): return not _named.has(each)):
		_named[node_name] = Node3D.new()
		_named[node_name].name = node_name
		add_child(_named[node_name])
	_skeleton = Skeleton3D.new()
	_skeleton.name = "Skeleton"
	_named.root.add_child(_skeleton)
	_skeleton.owner = _named.root
	_character = Character.new()
	_add_bones(bone_specs)
	_meshes = mesh_specs.map(_add_mesh)
	move("root", place, yaw, [0, 0, 0])
	configure(settings)
	_watch()
	_skeleton.add_child(_character)


## Puts in an imported model instead.
func build_model(path, settings):
	_named.root = load(path).instantiate()
	_skeleton = _named.root.find_children("*", "Skeleton3D")[0]
	_meshes = _named.root.find_children("*", "MeshInstance3D")
	_meshes = _meshes.filter(func(mesh): return mesh.get_blend_shape_count() > 0)
	_character = Character.new()
	configure(settings)
	_watch()
	_skeleton.add_child(_character)
	add_child(_named.root)


## Runs the example project's scene instead, and presses its buttons by their text.
func build_example(port):
	_named.example = load("res://example/example.tscn").instantiate()
	_named.root = _named.example.get_node("Agent")
	_character = _named.root.get_node("Character")
	_character.port = int(port)
	_watch()
	add_child(_named.example)


func press(text):
	for button in _named.example.find_children("*", "Button", true, false):
		if button.text == text:
			button.pressed.emit()


func clear():
	set_paused(false)
	for node_name in _named.keys():
		destroy(node_name)
	for list in [_meshes, _problems, _trace, _events, _requests, _signals]:
		list.clear()


func set_paused(paused):
	get_tree().paused = paused


## Leaves the character on the stage under another name, so that a second can be built.
func set_aside(node_name):
	_character.modification_processed.disconnect(_record)
	_trace.clear()
	_named[node_name] = _named.root
	_named.root.name = node_name
	_named.erase("root")


func configure(settings):
	for key in settings:
		var present = _character.get(key)
		if present is Dictionary or present is Array:
			present.assign(settings[key].map(_convert) if present is Array else settings[key])
		else:
			_character.set(key, settings[key])


func invoke(method, arguments):
	var converted = arguments if method == "send" else arguments.map(_convert)
	var result = _character.callv(method, converted)
	if result is Character.AbRequest:
		var entry := {"request": result, "waiting": true}
		_requests.append(entry)
		_wait_for(entry)


func move(node_name, place, yaw, velocity):
	_moved = _named[node_name]
	_moved.transform = Transform3D(Basis(Vector3.UP, deg_to_rad(yaw)), _convert(place))
	_velocity = _convert(velocity)


func destroy(node_name):
	if is_instance_valid(_named[node_name]):
		_named[node_name].free()
	_named.erase(node_name)


func set_active(active):
	_character.active = active


func reset_and_deactivate():
	_character.reset()
	_character.active = false


func set_shape(mesh, shape, value):
	_meshes[mesh].set_blend_shape_value(int(shape), value)


## Has an AnimationTree hold a bone, with a Blend2 node of the given name and amount.
func animate(bone, turn, layer, weight):
	var clip := Animation.new()
	clip.loop_mode = Animation.LOOP_LINEAR
	clip.track_set_path(clip.add_track(Animation.TYPE_ROTATION_3D), "Skeleton:" + bone)
	clip.rotation_track_insert_key(0, 0.0, _convert(turn))
	var library := AnimationLibrary.new()
	library.add_animation("hold", clip)
	var graph := AnimationNodeBlendTree.new()
	graph.add_node(layer, AnimationNodeBlend2.new())
	for input in 2:
		var player := AnimationNodeAnimation.new()
		player.animation = "hold"
		graph.add_node("clip%d" % input, player)
		graph.connect_node(layer, input, "clip%d" % input)
	graph.connect_node("output", 0, layer)
	if _character.animation_tree:
		_character.animation_tree.free()
	_character.animation_tree = AnimationTree.new()
	_character.animation_tree.add_animation_library("", library)
	_character.animation_tree.tree_root = graph
	_named.root.add_child(_character.animation_tree)
	_character.animation_tree.set("parameters/%s/blend_amount" % layer, weight)


func assign_speaker():
	_character.audio_player = AudioStreamPlayer3D.new()
	_named.target.add_child(_character.audio_player)


func history():
	return _trace


## How far the sound has got, in seconds; null in silence.
func played():
	return _player().get_playback_position() - Voice.LEAD_SECONDS if _player().playing else null


func sound():
	var player := _player()
	var data = player.stream.data if player.stream else null
	var lead = roundi(Voice.LEAD_SECONDS * player.stream.mix_rate) * 2 if data else 0
	return {
		"samples": Vectors.samples(data.slice(lead)) if data else null,
		"position": Vectors.numbers(player.global_position),
	}


# A modifier's work shows only while the skeleton is being updated.
func bones():
	var skeleton := _character.get_skeleton()
	if _character.active:
		await skeleton.skeleton_updated
	var result := []
	for bone in skeleton.get_bone_count():
		var world := skeleton.global_transform * skeleton.get_bone_global_pose(bone)
		result.append({
			"name": skeleton.get_bone_name(bone),
			"t": Vectors.numbers(world.origin),
			"r": Vectors.numbers(world.basis.get_rotation_quaternion()),
			"local": Vectors.numbers(skeleton.get_bone_pose_rotation(bone)),
			"s": Vectors.numbers(skeleton.get_bone_pose_scale(bone)),
			"skin": _skin_turn(skeleton, bone),
		})
	return result


# How far the bone turns the skin, which no choice of axes changes. Null if it has none.
func _skin_turn(skeleton, bone):
	for mesh in skeleton.find_children("*", "MeshInstance3D", true, false):
		for bind in mesh.skin.get_bind_count() if mesh.skin else 0:
			if mesh.skin.get_bind_name(bind) == skeleton.get_bone_name(bone):
				var world = skeleton.global_transform * skeleton.get_bone_global_pose(bone)
				var turn = (world * mesh.skin.get_bind_pose(bind)).basis.get_rotation_quaternion()
				return Vectors.numbers(turn)
	return null


func state():
	var weights := {}
	for part in ["Arms", "Legs", "Trunk", "Face"]:
		weights[part] = _character.get_weight(part)
	return {
		"live": _character.is_live(),
		"attached": _character.get_skeleton() != null,
		"frames": _trace.size(),
		"busy": _character.is_busy(),
		"speaking": _character.is_speaking(),
		"unbound": Array(_character.get_unbound()),
		"problems": _problems,
		"signals": _signals,
		"requests": _requests.map(_describe_request),
		"root": {
			"t": Vectors.numbers(_named.root.position),
			"r": Vectors.numbers(_named.root.quaternion),
		},
		"shapes": _meshes.map(_shape_values),
		"weights": weights,
	}


func _shape_values(mesh):
	return range(mesh.get_blend_shape_count()).map(mesh.get_blend_shape_value)


func _watch():
	_character.problem_found.connect(func(problem): _problems.append(problem))
	_character.event_raised.connect(func(event): _events.append(str(event)))
	_character.modification_processed.connect(_record)
	for declared in _character.get_script().get_script_signal_list():
		if not declared.name in ["event_raised", "problem_found"]:
			_character.connect(declared.name, _note_signal.bind(declared.name))


# The signal's name comes after its arguments.
func _note_signal(first, second = null, third = null):
	var words := [first, second, third].filter(func(word): return word != null)
	_signals.append([words.pop_back()] + words)


func _record():
	if not _character.is_live() or is_inf(_character.get_stream_time()) or not _player():
		return
	_trace.append({
		"time": _character.get_stream_time(),
		"events": _events.duplicate(),
		"shape": _meshes[0].get_blend_shape_value(0) if _meshes else 0.0,
		"arms": _character.get_weight("Arms"),
		"speaking": _character.is_speaking(),
		"sound": played(),
		"root": Vectors.numbers(_named.root.position),
		"yaw": _named.root.rotation_degrees.y,
	})
	_events.clear()


func _player() -> AudioStreamPlayer3D:
	var assigned := _character.audio_player
	var own := _character.find_children("*", "AudioStreamPlayer3D", true, false)
	return assigned if assigned else own.pop_back()


func _wait_for(entry):
	await entry.request.wait()
	entry.waiting = false


func _describe_request(entry):
	return {"state": entry.request.state, "detail": entry.request.detail, "waiting": entry.waiting}


func _convert(value):
	if value is Array and value.size() == 3:
		return Vector3(value[0], value[1], value[2])
	if value is Array:
		return Quaternion(value[0], value[1], value[2], value[3])
	return props.sounds.get(value, _named.get(value, value))


func _add_bones(specs):
	var bone_map := BoneMap.new()
	bone_map.profile = SkeletonProfileHumanoid.new()
	for spec in specs:
		var bone := _skeleton.add_bone(spec.name)
		var rest := Basis(_convert(spec.r)) * Basis.from_scale(_convert(spec.s))
		_skeleton.set_bone_parent(bone, int(spec.parent))
		_skeleton.set_bone_rest(bone, Transform3D(rest, _convert(spec.t)))
		if spec.role:
			bone_map.set_skeleton_bone_name(spec.role, spec.name)
			_character.bone_map = bone_map
	_skeleton.reset_bone_poses()


func _add_mesh(spec):
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array([Vector3.ZERO, Vector3.UP, Vector3.RIGHT])
	var instance := MeshInstance3D.new()
	var mesh := ArrayMesh.new()
	for shape in spec.shapes:
		mesh.add_blend_shape(shape)
	var targets = spec.shapes.map(func(_shape): return arrays)
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, targets)
	instance.mesh = mesh
	_skeleton.add_child(instance)
	return instance
