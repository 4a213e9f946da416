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
## The sound of speech begins, whoever asked for it. The text is empty if it is not known.
signal speech_started(text: String)
## The sound has ended or been cut.
signal speech_ended(seconds_heard: float)
## A request to say something has ended: as "finished", "interrupted" or "failed".
signal request_ended(id: String, state: String)
## A walk has reached its goal.
signal arrived
signal seated(seat: String)
signal stood
## A reaching or pointing hand is on its target.
signal hand_arrived(hand: Hand)
## One of the daemon's state machines has entered a state.
signal state_entered(state: String)
## A clip has passed one of its markers.
signal marker_passed(marker: String)
signal cue_finished(cue_name: String)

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
enum Hand { LEFT, RIGHT }
enum Grip {
	TOUCH,  ## Flat.
	SHAKE,  ## Thumb up.
	OFFER,  ## Palm up.
}

# The prefix keeps a project's own classes, which take precedence, from hiding these.
const AbAvatar := preload("scene/avatar.gd")
const AbBody := preload("scene/body.gd")
const AbEvent := preload("stream/event.gd")
const AbFrame := preload("stream/frame.gd")
const AbParts := preload("pose/parts.gd")
const AbPartWeights := preload("pose/part_weights.gd")
const AbRequest := preload("session/request.gd")
const AbRequestList := preload("session/request_list.gd")
const AbRoot := preload("scene/root.gd")
const AbSession := preload("session/session.gd")
const AbTargets := preload("room/targets.gd")
const AbTreeLayers := preload("scene/tree_layers.gd")
const AbVoice := preload("scene/voice.gd")

const MOTION_VERBS: PackedStringArray = ["play", "loop", "hold", "then"]
const HAND_NAMES: PackedStringArray = ["left", "right"]
const GRIP_NAMES: PackedStringArray = ["touch", "shake", "offer"]
const DEFAULT: float = -1.0
const NO_TARGET: String = "%s needs a Vector3, a name, or a Node3D that is in the tree"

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
	_session.event_raised.connect(_announce)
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


## Plays FML or BML: the document itself, or a path on the daemon's machine.
## To wait for the end: [code]await character.say(source).wait()[/code].
func say(source: String, id: String = "") -> AbRequest:
	_report_room(true)  # It may point at something that has only just moved.
	return _aimed().say("fml", source, id)


## Speaks text, by the character's voice or else by GRETA.
func say_text(text: String, id: String = "") -> AbRequest:
	return _aimed().say("say", text, id)


## Speaks a sound, with lips that the daemon finds from it.
func speak(stream: AudioStream, id: String = "") -> AbRequest:
	return _aimed().speak(stream, id)


## Interrupts speech and gesture, and drops waiting requests.
func stop(fade: float = DEFAULT) -> void:
	_command("stop", [], fade)


## Plays one of the daemon's clips or blend trees on one of its layers. The request finishes with
## the motion; that of a loop, at once.
func play(
	motion: String,
	layer: String = "action",
	mode: MotionMode = MotionMode.ONCE,
	fade: float = DEFAULT
) -> AbRequest:
	var path: String = "layer/%s/%s" % [layer.uri_encode(), MOTION_VERBS[mode]]
	var ends: bool = mode in [MotionMode.ONCE, MotionMode.HOLD]
	var kind: AbRequestList.Kind = AbRequestList.Kind.MOTION if ends else AbRequestList.Kind.INSTANT
	return _ask(path, [motion] + _optional(fade), kind, layer)


## Empties one of the daemon's layers.
func stop_layer(layer: String = "action", fade: float = DEFAULT) -> void:
	_command("layer/%s/stop" % layer.uri_encode(), [], fade)


## Sets a parameter of the daemon's blend trees.
func set_param(parameter: String, value: float, fade: float = DEFAULT) -> void:
	_command("param/" + parameter.uri_encode(), [value], fade)


## Sets a trigger of the daemon's state machines.
func set_trigger(trigger: String) -> void:
	_command("trigger/" + trigger.uri_encode(), [])


## Runs a cue of the daemon's configuration.
func cue(cue_name: String) -> AbRequest:
	return _aimed().ask("/cue/" + cue_name.uri_encode(), [], AbRequestList.Kind.CUE, cue_name)


## Puts a note in the daemon's log and recording.
func mark(text: String) -> void:
	send("/mark", [text])


func nod(count: int = 1) -> void:
	_command("nod", [count])


## Sets a part in the mask of one of the daemon's layers. See also [method set_weight].
func set_part(layer: String, part: String, weight: float, fade: float = DEFAULT) -> void:
	_command("layer/%s/part/%s" % [layer.uri_encode(), part.uri_encode()], [weight], fade)


## Keeps looking at a node as it moves, until anyone says otherwise. Null releases the gaze.
func look_at_node(target: Node3D) -> void:
	_targets.watch(target)
	if target:
		_report_room()
	else:
		_command("look", [])


func look_at_point(point: Vector3) -> void:
	_targets.watch(null)
	_command("look", [point.x, point.y, point.z])


## Walks to a point; or up to a node or to what the daemon has under a name, and faces it.
func walk_to(target: Variant, speed: float = DEFAULT) -> AbRequest:
	return _move("walk", target, _optional(speed), AbRequestList.Kind.WALK)


## Turns on the spot, to face a point, a node or what the daemon has under a name.
func turn_to(target: Variant) -> AbRequest:
	return _move("turn", target, [], AbRequestList.Kind.TURN)


## Steps to a stop.
func halt(fade: float = DEFAULT) -> void:
	_command("halt", [], fade)


## Walks to the front (+Z) of a node, or of what the daemon has under a name, and sits on it.
func sit_on(seat: Variant) -> AbRequest:
	return _move("sit", seat, [], AbRequestList.Kind.SIT)


func stand() -> AbRequest:
	return _ask("stand", [], AbRequestList.Kind.STAND)


## Brings a palm to a point, a node or what the daemon has under a name, until it is released.
## The request finishes when the hand arrives.
func reach_for(target: Variant, hand: Hand = Hand.RIGHT, grip: Grip = Grip.TOUCH) -> AbRequest:
	return _use_hand("reach", hand, target, [GRIP_NAMES[grip]])


## Shakes a node that follows the player's hand, or the hand of another character.
func shake_hands(target: Variant, hand: Hand = Hand.RIGHT) -> AbRequest:
	return reach_for(target, hand, Grip.SHAKE)


## Points with the index finger, until the hand is released.
func point_at(target: Variant, hand: Hand = Hand.RIGHT) -> AbRequest:
	return _use_hand("point", hand, target, [])


## Ends a reach, a handshake or pointing.
func release_hand(hand: Hand = Hand.RIGHT) -> void:
	_command("reach/" + HAND_NAMES[hand], [])


## Puts the character there at once. At a yaw of 0 degrees it faces +Z, at 90 +X.
func place(point: Vector3, yaw_degrees: float = 0.0) -> void:
	if _find_root():
		_root.put(point, Quaternion(Vector3.UP, deg_to_rad(yaw_degrees)))
	_aimed().place([point.x, point.y, point.z, yaw_degrees])


## Sets where anyone's reset puts the character. At first that is where the scene has it.
func set_home(point: Vector3, yaw_degrees: float = 0.0) -> void:
	var home: Array = [point.x, point.y, point.z, yaw_degrees]
	if _find_root():
		_root.keep_home(home)
	_command("home", home)


## Returns the character to its configured state and its home, as between two trials.
func reset(fade: float = DEFAULT) -> void:
	_command("reset", [], fade)
	_targets.watch(null)
	if _root:
		_root.forget()


## Sends any OSC command as it is. Its arguments are strings, numbers and bytes.
func send(address: String, arguments: Array = []) -> void:
	_aimed().send(address, arguments)


# Starts again if the daemon or the character has changed.
func _aimed() -> AbSession:
	var address: String = AbSession.address_of(host, port)
	if address != _session.address or character != _session.character_name:
		_let_go()
		_session.address = address
		_session.character_name = character
	return _session


func _command(path: String, arguments: Array, fade: float = DEFAULT) -> void:
	_aimed().command(path, arguments + _optional(fade))


func _ask(path: String, arguments: Array, kind: AbRequestList.Kind, id: String = "") -> AbRequest:
	return _aimed().ask(_session.own(path), arguments, kind, id)


static func _optional(number: float) -> Array:
	return [] if number < 0.0 else [number]


func _move(verb: String, target: Variant, more: Array, kind: AbRequestList.Kind) -> AbRequest:
	if root_owner == RootOwner.ENGINE:
		return _session.refuse("%s needs root_owner set to DAEMON" % verb)
	var goal: Array = _describe(target, kind == AbRequestList.Kind.SIT)
	if goal.is_empty():
		return _session.refuse(NO_TARGET % verb)
	return _ask(verb, ([goal[0], goal[2]] if target is Vector3 else goal) + more, kind)


func _use_hand(verb: String, hand: Hand, target: Variant, more: Array) -> AbRequest:
	var goal: Array = _describe(target, false)
	if goal.is_empty():
		return _session.refuse(NO_TARGET % verb)
	var side: String = HAND_NAMES[hand]
	return _ask("%s/%s" % [verb, side], goal + more, AbRequestList.Kind.REACH, side)


func _describe(target: Variant, as_seat: bool) -> Array:
	_report_room(true)  # The way must go round what has only just come.
	return _targets.describe(target, as_seat)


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


func _announce(event: AbEvent) -> void:
	event_raised.emit(event)
	match [event.name, event.state]:
		["speech", "started"]:
			speech_started.emit(event.detail)
		["speech", "ended"], ["speech", "cut"]:
			speech_ended.emit(event.detail.to_float())
		["request", var state] when state in AbRequest.FINAL_STATES:
			request_ended.emit(event.id, state)
		["walk", "arrived"]:
			arrived.emit()
		["posture", "seated"]:
			seated.emit(event.detail)
		["posture", "standing"]:
			stood.emit()
		["reach", "arrived"]:
			hand_arrived.emit(HAND_NAMES.find(event.id))
		["state", "entered"]:
			state_entered.emit(event.detail)
		["marker", "passed"]:
			marker_passed.emit(event.detail)
		["cue", "finished"]:
			cue_finished.emit(event.id)


func _warn(problem: String) -> void:
	push_warning("animblend: " + problem)
	problem_found.emit(problem)
