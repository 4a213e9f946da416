extends RefCounted
## Keeps the character's node and the daemon's root together, whichever leads.

const AbSession := preload("../session/session.gd")

## In m/s: a smaller change of speed is not worth a command.
const SPEED_STEP: float = 0.02
## In m/s: anything faster has been teleported.
const MOST_SPEED: float = 20.0
## Evens out a node that moves in physics steps rather than every frame.
const SPEED_SMOOTHING_SECONDS: float = 0.1
## The speed is smooth already, and a fade would start afresh in every frame.
const NO_FADE: float = 0.0

var node: Node3D
## Where the model has its front, within the node.
var facing: Quaternion

var _session: AbSession
var _first: Transform3D
## As the arguments of `home`; empty for where the node first stood.
var _home: Array
var _is_at_home: bool = false
var _is_resetting: bool = false
var _has_reported: bool = false
var _reported: Transform3D
var _reported_speed: float = NAN
var _speed: float = 0.0


func _init(moved: Node3D, session: AbSession) -> void:
	node = moved
	_session = session
	_first = node.global_transform


## Takes the daemon's placement.
func follow() -> void:
	forget()
	if _session.is_root_current():
		_is_resetting = false
		put(_session.playback.pose.root_position, _session.playback.pose.root_rotation)


## Tells the daemon what has changed since the last frame. Wherever the node comes to rest is home,
## so that no reset takes the character away from it.
func lead(speed_parameter: String, seconds: float) -> void:
	var placement: Transform3D = node.global_transform
	if _has_reported:
		_measure_speed(placement.origin - _reported.origin, seconds)
	if not _has_reported or placement != _reported:
		send_placement()
		_is_at_home = false
	elif not _is_at_home:
		_is_at_home = _session.command("home", _describe(placement))
	_has_reported = true
	_reported = placement
	var rounded: float = snappedf(_speed, SPEED_STEP)
	if rounded != _reported_speed and speed_parameter:
		_session.command("param/" + speed_parameter.uri_encode(), [rounded, NO_FADE])
		_reported_speed = rounded


## Makes the next [method lead] send everything.
func forget() -> void:
	_has_reported = false
	_reported_speed = NAN


func put(position: Vector3, rotation: Quaternion) -> void:
	var scale: Basis = Basis.from_scale(node.global_basis.get_scale())
	node.global_transform = Transform3D(Basis(rotation * facing.inverse()) * scale, position)


## A reset has been sent, and has yet to show.
func expect_reset() -> void:
	_is_resetting = true


## Without a stream the node goes home by itself, or it would bring the character back to here.
func finish_reset() -> void:
	if _is_resetting and is_instance_valid(node) and node.is_inside_tree():
		var home: PackedFloat64Array = _home if _home else _describe(_first)
		put(Vector3(home[0], home[1], home[2]), Quaternion(Vector3.UP, deg_to_rad(home[3])))
	_is_resetting = false


func keep_home(home: Array) -> void:
	_home = home


func send_home() -> void:
	_session.command("home", _home if _home else _describe(_first))


func send_placement() -> void:
	_session.displace("place", _describe(node.global_transform))


func _describe(placement: Transform3D) -> Array:
	var front: Vector3 = placement.basis.get_rotation_quaternion() * facing * Vector3.MODEL_FRONT
	var at: Vector3 = placement.origin
	return [at.x, at.y, at.z, rad_to_deg(atan2(front.x, front.z))]


func _measure_speed(step: Vector3, seconds: float) -> void:
	var distance: float = Vector2(step.x, step.z).length()
	if seconds > 0.0 and distance < MOST_SPEED * seconds:
		_speed = lerpf(distance / seconds, _speed, exp(-seconds / SPEED_SMOOTHING_SECONDS))
