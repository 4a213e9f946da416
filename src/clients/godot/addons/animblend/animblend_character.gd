class_name AnimblendCharacter
extends SkeletonModifier3D
## Moves and voices a character from an animblend daemon. Add it as a child of the Skeleton3D.
##
## It runs after the AnimationTree, and in order among the skeleton's other modifiers. Positions are
## global. A fade is in seconds; a negative one stands for the default.

## The character's frames have begun to arrive, and the skeleton is bound.
signal connected
## One of the daemon's events, in the frame that shows it.
signal event_raised(event: AbEvent)
## A lost connection or a refused command. It is pushed as a warning too.
signal problem_found(problem: String)

## What decides, beside the weights set by hand, which parts the stream has.
enum WeightSource {
	MANUAL,  ## Nothing else.
	GRETA,  ## The stream has a part only while GRETA is moving it.
	ANIMATION_TREE,  ## The tree keeps the parts that its playing nodes are named after.
}
enum RootOwner {
	DAEMON,  ## The root node follows the daemon.
	ENGINE,  ## Godot moves the root node, and the daemon is told its placement and speed.
}
enum MotionMode {
	ONCE,  ## Once, then it fades out.
	LOOP,
	HOLD,  ## Once, staying on the last frame.
	THEN,  ## In a loop, when the present motion ends.
}

# The prefix keeps a project's own classes, which take precedence, from hiding these.
const AbBlendShapes := preload("scene/blend_shapes.gd")
const AbBody := preload("scene/body.gd")
const AbEvent := preload("stream/event.gd")
const AbFrame := preload("stream/frame.gd")
const AbParts := preload("pose/parts.gd")
const AbPartWeights := preload("pose/part_weights.gd")
const AbRequest := preload("session/request.gd")
const AbRoot := preload("scene/root.gd")
const AbSession := preload("session/session.gd")
const AbTargets := preload("scene/targets.gd")
const AbTreeLayers := preload("scene/tree_layers.gd")
const AbVoice := preload("scene/voice.gd")

const MOTION_VERBS: PackedStringArray = ["play", "loop", "hold", "then"]
const DEFAULT: float = -1.0

@export var host: String = "127.0.0.1"
## The daemon's web port.
@export_range(1, 65535) var port: int = 9402
## The character's name in the daemon's configuration.
@export var character: String = "agent"
## How far pose, speech and events are shown behind the daemon. Raise it on a jittery network.
@export_range(0.0, 0.4, 0.01, "suffix:s") var delay: float = 0.05

@export_group("Sharing the body")
@export var weight_source: WeightSource = WeightSource.MANUAL
## The stream's weight in parts such as "Legs", where it is not 1. Read when the node is ready.
@export var part_weights: Dictionary[String, float]
## Needed only for [constant ANIMATION_TREE].
@export var animation_tree: AnimationTree
## The blend amount from which a node of the tree takes the parts that it is named after.
@export_range(0.0, 1.0) var layer_threshold: float = 0.9
## How long a part takes to change hands.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:s") var fade_seconds: float = 0.3

@export_group("Placement")
@export var root_owner: RootOwner = RootOwner.DAEMON
## The node that stands at the character's feet. If empty, the root of the model's scene.
@export var root: Node3D
## On connecting, put the daemon's character where this one stands, instead of the other way round.
@export var place_on_connect: bool = true
## The daemon's parameter that is given the speed when the engine owns the root. Empty for none.
@export var speed_parameter: String = "speed"
## Things that GRETA and the daemon can look and point at, by the names of their nodes.
@export var shared_objects: Array[Node3D]

@export_group("Optional")
## Plays the speech. If empty, one is made that follows the head.
@export var audio_player: AudioStreamPlayer3D
## Humanoid roles, for a skeleton that has neither the daemon's names nor the humanoid profile's.
@export var bone_map: BoneMap
## A bone's name for each joint name or role that cannot be found otherwise.
@export var bone_choices: Dictionary[String, String]

var _session: AbSession = AbSession.new()
var _targets: AbTargets = AbTargets.new(_session)
var _weights: AbPartWeights = AbPartWeights.new()
var _layers: AbTreeLayers = AbTreeLayers.new()
var _voice: AbVoice = AbVoice.new()
var _root: AbRoot
var _body: AbBody
var _shapes: AbBlendShapes
var _unbound: PackedStringArray
var _head_player: AudioStreamPlayer3D


func _init() -> void:
	_session.arrived.connect(_greet)
	_session.event_raised.connect(event_raised.emit)
	_session.problem_found.connect(_warn)


func _ready() -> void:
	for part: String in part_weights:
		set_weight(part, part_weights[part], 0.0)


func _exit_tree() -> void:
	_let_go()
	_body = null


func _process(delta: float) -> void:
	if not active:
		_let_go()
		return
	var seconds: float = delta / Engine.time_scale if Engine.time_scale > 0.0 else 0.0
	_aimed().update(Time.get_ticks_usec() / 1e6, delay)
	if is_live():
		_bind()
		_targets.report(shared_objects)
	if _body:
		_move_root(seconds)
		_share_parts(seconds)
		_voice.update(audio_player if audio_player else _head_player, _session.playback)
	_session.flush()


func _process_modification() -> void:
	if _body:
		_body.apply(_session.playback.pose.joints, _weights.values)
		_shapes.apply(_session.playback.pose, _weights.values, influence)
		_head_player.position = _body.head_position()


## Whether the character's frames are arriving.
func is_live() -> bool:
	return _session.playback.is_live()


## From [method say], or a request from elsewhere, until all requests and speech have ended.
func is_busy() -> bool:
	return _session.is_busy()


func is_speaking() -> bool:
	return _session.is_speaking()


## The time being shown, in seconds on the daemon's clock. It has meaning while live.
func get_stream_time() -> float:
	return _session.playback.time


## The daemon's joints and blendshapes that nothing here follows.
func get_unbound() -> PackedStringArray:
	return _unbound


## Where the daemon serves the character's avatar. Known once connected, even without a skeleton.
func get_avatar_url() -> String:
	return _session.avatar_url


## Fades the stream's weight in a part such as "Arms", or in "All".
func set_weight(part: String, weight: float, fade: float = DEFAULT) -> void:
	_weights.set_weight(_parts_named(part), weight, fade_seconds if fade < 0.0 else fade)


## The stream's present weight, from all sources; of a name for several parts, the greatest.
func get_weight(part: String) -> float:
	return _weights.get_weight(_parts_named(part))


## Plays FML or BML: the document itself, or a path on the daemon's machine.
## To wait for the end: [code]await character.say(source).wait()[/code].
func say(source: String, id: String = "") -> AbRequest:
	_aimed()
	_targets.report(shared_objects)  # It may point at something that has only just moved.
	return _session.say(source, id)


## Interrupts speech and gesture, and drops waiting requests.
func stop(fade: float = DEFAULT) -> void:
	_command("stop", [], fade)


## Plays one of the daemon's clips or blend trees on one of its layers.
func play(
	motion: String,
	layer: String = "action",
	mode: MotionMode = MotionMode.ONCE,
	fade: float = DEFAULT
) -> void:
	_command("layer/%s/%s" % [layer.uri_encode(), MOTION_VERBS[mode]], [motion], fade)


## Empties one of the daemon's layers.
func stop_layer(layer: String = "action", fade: float = DEFAULT) -> void:
	_command("layer/%s/stop" % layer.uri_encode(), [], fade)


## Sets a parameter of the daemon's blend trees.
func set_param(parameter: String, value: float, fade: float = DEFAULT) -> void:
	_command("param/" + parameter.uri_encode(), [value], fade)


## Sets a part in the mask of one of the daemon's layers. See also [method set_weight].
func set_part(layer: String, part: String, weight: float, fade: float = DEFAULT) -> void:
	_command("layer/%s/part/%s" % [layer.uri_encode(), part.uri_encode()], [weight], fade)


## Keeps looking at a node as it moves. Null releases the gaze.
func look_at_node(target: Node3D) -> void:
	_aimed()
	if target:
		_targets.watch(target)
	else:
		_targets.release()


func look_at_point(point: Vector3) -> void:
	_aimed()
	_targets.watch(null)
	_targets.send_look(point)


## Walks there and stops. The daemon must own the root.
func walk_to(point: Vector3, speed: float = DEFAULT) -> void:
	if root_owner == RootOwner.ENGINE:
		_session.report("walk_to needs root_owner set to DAEMON")
	else:
		_command("walk", [point.x, point.z], speed)


## Puts the character there at once. At a yaw of 0 degrees it faces +Z, at 90 +X.
func place(point: Vector3, yaw_degrees: float = 0.0) -> void:
	if _find_root():
		_root.put(point, Quaternion(Vector3.UP, deg_to_rad(yaw_degrees)))
	_aimed().place(point, yaw_degrees)


## Returns the character to its configured state and its first place, as between two trials.
func reset(fade: float = DEFAULT) -> void:
	_command("reset", [], fade)
	_targets.watch(null)
	_targets.forget()
	if _find_root():
		_root.forget()
		if root_owner == RootOwner.DAEMON and place_on_connect:
			_root.put_home()
			_root.send_placement()


## Sends any OSC command as it is. Its arguments are strings and numbers.
func send(address: String, arguments: Array = []) -> void:
	_aimed().send(address, arguments)


func _aimed() -> AbSession:
	_session.aim(host, port, character)
	return _session


func _command(path: String, arguments: Array, optional: float) -> void:
	_aimed().command(path, arguments if optional < 0.0 else arguments + [optional])


func _parts_named(part: String) -> int:
	var parts: int = AbParts.from_name(part)
	if parts == 0:
		var names: String = ", ".join(AbParts.NAMED.keys())
		_session.report("there is no part '%s'; expected All, Other, %s" % [part, names])
	return parts


func _find_root() -> bool:
	var skeleton: Skeleton3D = get_parent() as Skeleton3D
	if not skeleton or not is_inside_tree():
		return false
	var node: Node3D = root if root else skeleton.owner as Node3D
	# A skeleton that was built in the level itself must not take the level with it.
	if not root and (not node or node == get_tree().current_scene):
		node = skeleton
	if not _root or _root.node != node:
		_root = AbRoot.new(node, _session)
	return true


func _greet() -> void:
	_bind()
	_targets.forget()
	if _body:
		_root.forget()
		if place_on_connect:
			_root.send_placement()
	_targets.report(shared_objects)
	connected.emit()


func _bind() -> void:
	var pose: AbFrame = _session.playback.pose
	if (_body and _body.binding.rig == pose.rig) or not _find_root():
		return
	_body = AbBody.new(get_parent() as Skeleton3D, _root.node, bone_map)
	_body.bind(pose.rig, bone_choices)
	_root.facing = _body.space.facing
	if _shapes:
		_shapes.release()
	_shapes = AbBlendShapes.new(_root.node, pose.rig)
	if not _head_player:
		_head_player = AudioStreamPlayer3D.new()
		add_child(_head_player)
	var missing: PackedStringArray = _body.binding.unbound_joints + _shapes.unbound
	if missing and missing != _unbound:
		_session.report("nothing here follows these joints and blendshapes: " + ", ".join(missing))
	_unbound = missing


func _move_root(seconds: float) -> void:
	if root_owner == RootOwner.DAEMON:
		_root.follow()
	elif is_live():
		_root.lead(speed_parameter, seconds)


func _share_parts(seconds: float) -> void:
	var claimed: int = AbParts.ALL if _session.is_lost else 0
	if weight_source == WeightSource.ANIMATION_TREE:
		claimed |= _layers.claimed(animation_tree, layer_threshold)
	_weights.share(claimed, weight_source == WeightSource.GRETA, fade_seconds)
	_weights.advance(seconds, _session.playback.pose.greta_weights)


func _let_go() -> void:
	_session.close()
	_voice.stop()
	if _shapes:
		_shapes.release()


func _warn(problem: String) -> void:
	push_warning("animblend: " + problem)
	problem_found.emit(problem)
