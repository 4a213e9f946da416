class_name AnimblendCharacter
extends "animblend_puppet.gd"
## Moves, voices and directs a character of an animblend daemon. Add it as a child of the
## Skeleton3D.
##
## Positions are global. Commands never block, and those that take time return a request:
## [code]await character.sit_on($Chair).wait()[/code].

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

const AbRequest := preload("session/request.gd")
const AbRequestList := preload("session/request_list.gd")

const MOTION_VERBS: PackedStringArray = ["play", "loop", "hold", "then"]
const HAND_NAMES: PackedStringArray = ["left", "right"]
const GRIP_NAMES: PackedStringArray = ["touch", "shake", "offer"]
const NO_TARGET: String = "%s needs a Vector3, a name, or a Node3D that is in the tree"


func _init() -> void:
	super()
	event_raised.connect(_announce)


## Plays FML or BML: the document itself, or a path on the daemon's machine.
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


## Holds speech that is not GRETA's. Pausing the tree does this too.
func pause_speech() -> void:
	_command("pause", [])


func resume_speech() -> void:
	_command("resume", [])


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
	_aimed().displace("place", [point.x, point.y, point.z, yaw_degrees])


## Sets where anyone's reset puts the character. At first that is where the scene has it.
func set_home(point: Vector3, yaw_degrees: float = 0.0) -> void:
	var home: Array = [point.x, point.y, point.z, yaw_degrees]
	if _find_root():
		_root.keep_home(home)
	_command("home", home)


## Returns the character to its configured state and its home, as between two trials.
func reset(fade: float = DEFAULT) -> void:
	_aimed().displace("reset", _optional(fade))
	_targets.watch(null)
	if _root:
		_root.forget()
		if root_owner == RootOwner.DAEMON and place_on_connect:
			_root.expect_reset()


## Sends any OSC command as it is. Its arguments are strings, numbers and bytes.
func send(address: String, arguments: Array = []) -> void:
	_aimed().send(address, arguments)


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


func _announce(event: AbEvent) -> void:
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
