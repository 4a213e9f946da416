class_name AnimblendPuppet
extends SkeletonModifier3D
## Moves and voices a character from an animblend daemon. Add it as a child of the Skeleton3D.
## [AnimblendCharacter] adds the commands.
##
## It runs after the AnimationTree, and in order among the skeleton's other modifiers. A fade is in
## seconds; a negative one stands for the default.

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

# The prefix keeps a project's own classes, which take precedence, from hiding these.
const AbAvatar := preload("scene/avatar.gd")
const AbBody := preload("scene/body.gd")
const AbEvent := preload("stream/event.gd")
const AbFrame := preload("stream/frame.gd")
const AbParts := preload("pose/parts.gd")
const AbPartWeights := preload("pose/part_weights.gd")
const AbRoot := preload("scene/root.gd")
const AbSession := preload("session/session.gd")
const AbTargets := preload("room/targets.gd")
const AbTreeLayers := preload("scene/tree_layers.gd")
const AbVoice := preload("scene/voice.gd")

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
## On connecting, put the daemon's character where this one stands, instead of the other way round,
## and make that its home.
@export var place_on_connect: bool = true
## The daemon's parameter that is given the speed when the engine owns the root. Empty for none.
@export var speed_parameter: String = "speed"

@export_group("Room")
## The name by which other programs know the current camera. Empty for none.
@export var camera_name: String = "camera"
## Nodes that other programs and GRETA know by their names. Those in the groups "animblend_solid"
## and "animblend_seat", and the targets of commands, need not be listed.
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
var _is_connection_news: bool = false
var _avatar: AbAvatar = AbAvatar.new(_session)


func _init() -> void:
	_session.arrived.connect(_greet)
	_session.event_raised.connect(event_raised.emit)
	_session.problem_found.connect(_warn)
	_avatar.settled.connect(_announce_connection)
	add_child(_avatar, false, INTERNAL_MODE_BACK)


func _enter_tree() -> void:
	get_tree().process_frame.connect(_listen_while_paused)
	_enter_room()


func _ready() -> void:
	for part: String in part_weights:
		set_weight(part, part_weights[part], 0.0)


func _exit_tree() -> void:
	get_tree().process_frame.disconnect(_listen_while_paused)
	_let_go()
	_avatar.unbind()


func _process(delta: float) -> void:
	if not active:
		_let_go()
		return
	var seconds: float = delta / Engine.time_scale if Engine.time_scale > 0.0 else 0.0
	_aimed().update(Time.get_ticks_usec() / 1e6, delay, false)
	if is_live():
		_bind()
	_report_room()
	if _avatar.body:
		_move_root(seconds)
		_share_parts(seconds)
		_sound()
	_session.flush()


func _process_modification() -> void:
	if _avatar.body:
		_avatar.apply(_session.playback.pose, _weights.values, influence)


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
	return _avatar.unbound


## Where the daemon serves the character's avatar. Known once connected, even without a skeleton.
func get_avatar_url() -> String:
	return _session.avatar_url


## Fades the stream's weight in a part such as "Arms", or in "All".
func set_weight(part: String, weight: float, fade: float = DEFAULT) -> void:
	_weights.set_weight(_parts_named(part), weight, fade_seconds if fade < 0.0 else fade)


## The stream's present weight, from all sources; of a name for several parts, the greatest.
func get_weight(part: String) -> float:
	return _weights.get_weight(_parts_named(part))


# Starts again if the daemon or the character has changed.
func _aimed() -> AbSession:
	var address: String = AbSession.address_of(host, port)
	if address != _session.address or character != _session.character_name:
		_let_go()
		_session.address = address
		_session.character_name = character
	return _session


func _parts_named(part: String) -> int:
	var parts: int = AbParts.from_name(part)
	if parts == 0:
		var names: String = ", ".join(AbParts.NAMED.keys())
		_session.report("there is no part '%s'; expected All, Other, %s" % [part, names])
	return parts


func _root_node() -> Node3D:
	var skeleton: Skeleton3D = get_parent() as Skeleton3D
	if not skeleton or not is_inside_tree():
		return null
	var node: Node3D = root if root else skeleton.owner as Node3D
	# A skeleton that was built in the level itself must not take the level with it.
	return node if root or (node and node != get_tree().current_scene) else skeleton


func _find_root() -> bool:
	var node: Node3D = _root_node()
	if node and (not _root or _root.node != node):
		_root = AbRoot.new(node, _session)
	return node != null


func _greet() -> void:
	_bind()
	if _avatar.body:
		_root.forget()
		if place_on_connect:
			_root.send_placement()
			_root.send_home()
	_targets.forget()
	_report_room()
	_is_connection_news = true
	_announce_connection()


func _announce_connection() -> void:
	if _is_connection_news and is_live() and _avatar.is_settled():
		_is_connection_news = false
		connected.emit()


func _bind() -> void:
	var pose: AbFrame = _session.playback.pose
	if _avatar.is_bound_to(pose.rig) or not _find_root():
		return
	var body: AbBody = AbBody.new(get_parent() as Skeleton3D, _root.node, bone_map)
	body.bind(pose.rig, bone_choices)
	_root.facing = body.space.facing
	_avatar.bind(body, _root.node)


func _enter_room() -> void:
	_aimed()
	_targets.enter([self, _root_node()])


func _report_room(even_again: bool = false) -> void:
	if not is_inside_tree():
		return
	_enter_room()
	_targets.share(get_viewport().get_camera_3d(), camera_name, shared_objects)
	if is_live():
		_targets.report(get_tree(), even_again)


func _move_root(seconds: float) -> void:
	if not is_live():
		_root.finish_reset()
	elif root_owner == RootOwner.DAEMON:
		_root.follow()
	else:
		_root.lead(speed_parameter, seconds)


func _share_parts(seconds: float) -> void:
	var claimed: int = AbParts.ALL if _session.is_lost else 0
	if weight_source == WeightSource.ANIMATION_TREE:
		claimed |= _layers.claimed(animation_tree, layer_threshold)
	_weights.share(claimed, weight_source == WeightSource.GRETA, fade_seconds)
	_weights.advance(seconds, _session.playback.pose.greta_weights)


func _sound() -> void:
	_voice.update(audio_player if audio_player else _avatar.speaker, _session.playback)


# The daemon goes on while the tree is paused, so speech must be held there, or else heard.
func _listen_while_paused() -> void:
	if active and is_live() and not can_process():
		_session.update(Time.get_ticks_usec() / 1e6, delay, true)
		_sound()
		_session.flush()


func _let_go() -> void:
	_targets.leave()
	_session.close()
	_voice.stop()
	_avatar.release()
	if _root:
		_root.finish_reset()


func _warn(problem: String) -> void:
	push_warning("animblend: " + problem)
	problem_found.emit(problem)
