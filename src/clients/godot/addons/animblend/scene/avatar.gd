extends Node3D
## The skeleton and blendshapes of one model, bound to whichever rig the daemon streams.

## The blendshapes' names have come from the daemon's file, or no longer can.
signal settled

const AbBlendShapes := preload("blend_shapes.gd")
const AbBody := preload("body.gd")
const AbFrame := preload("../stream/frame.gd")
const AbMorphNames := preload("morph_names.gd")
const AbRig := preload("../stream/rig.gd")
const AbSession := preload("../session/session.gd")

## Null until [method bind], and after [method unbind].
var body: AbBody
## The daemon's joints and blendshapes that nothing here follows.
var unbound: PackedStringArray
## Follows the head.
var speaker: AudioStreamPlayer3D = AudioStreamPlayer3D.new()

var _session: AbSession
var _root: Node3D
var _shapes: AbBlendShapes
var _morph_names: AbMorphNames = AbMorphNames.new()


func _init(session: AbSession) -> void:
	_session = session
	_morph_names.settled.connect(_on_names_read)
	add_child(_morph_names)
	add_child(speaker)


func is_bound_to(rig: AbRig) -> bool:
	return body != null and body.binding.rig == rig


func is_settled() -> bool:
	return not _morph_names.is_pending


## Blendshapes are looked for below [param root].
func bind(bound: AbBody, root: Node3D) -> void:
	body = bound
	_root = root
	_bind_shapes()
	if _shapes.lacks_names:
		_morph_names.fetch(_session.avatar_url)
	if is_settled():
		_report_unbound()


func unbind() -> void:
	body = null
	_morph_names.abandon()


## Only for a SkeletonModifier3D's turn.
func apply(pose: AbFrame, weights: PackedFloat32Array, influence: float) -> void:
	body.apply(pose.joints, weights)
	_shapes.apply(pose, weights, influence)
	speaker.position = body.head_position()


## Puts back the blendshapes that Godot would show without us.
func release() -> void:
	if _shapes:
		_shapes.release()


func _bind_shapes() -> void:
	release()
	_shapes = AbBlendShapes.new(_root, body.binding.rig, _morph_names)


func _on_names_read() -> void:
	_bind_shapes()
	_report_unbound()
	settled.emit()


func _report_unbound() -> void:
	var missing: PackedStringArray = body.binding.unbound_joints + _shapes.unbound
	if missing and missing != unbound:
		_session.report("nothing here follows these joints and blendshapes: " + ", ".join(missing))
	unbound = missing
