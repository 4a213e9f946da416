extends RefCounted
## A node that the daemon knows as an object, and what it has been told of it.

const AbBounds := preload("bounds.gd")
const AbSession := preload("../session/session.gd")

const SOLID_GROUP: StringName = &"animblend_solid"
const SEAT_GROUP: StringName = &"animblend_seat"

var id: String
var node: Node3D

var _is_seat: bool = false
var _box: AABB
var _is_measured: bool = false
var _sent: Array
var _sent_solid: bool = false


func _init(object_id: String, shared: Node3D) -> void:
	id = object_id
	node = shared


func is_gone() -> bool:
	return not is_instance_valid(node) or not node.is_inside_tree()


## Measures it again before the next [method report].
func refresh(as_seat: bool) -> void:
	_is_seat = _is_seat or as_seat
	_is_measured = false


## Makes the next [method report] send everything.
func forget() -> void:
	_sent = []
	_sent_solid = false


## Tells the daemon what has changed.
func report(session: AbSession) -> void:
	var is_solid: bool = node.is_in_group(SOLID_GROUP) or node.is_in_group(SEAT_GROUP)
	if not _is_measured or is_solid != _sent_solid:
		_measure(is_solid)
	var placement: Array = _placement()
	if placement != _sent:
		session.send(_address(), placement)
	if is_solid != _sent_solid:
		session.send(_address() + "/solid", [is_solid])
	_sent = placement
	_sent_solid = is_solid


func remove(session: AbSession) -> void:
	session.send(_address() + "/remove", [], AbSession.QUIET_TOKEN)


func _address() -> String:
	return "/object/" + id.uri_encode()


# What hangs from a camera, such as the player's hands, is no part of it.
func _measure(is_solid: bool) -> void:
	var is_seat: bool = _is_seat or node.is_in_group(SEAT_GROUP)
	if not node is Camera3D:
		var bounds: AbBounds = AbBounds.new(node, is_solid or is_seat)
		_box = bounds.seat() if is_seat else bounds.box
	# CSG has no mesh until the end of its first frame.
	_is_measured = _box.has_surface() or not (is_solid or is_seat)


func _placement() -> Array:
	var basis: Basis = node.global_basis
	var at: Vector3 = node.global_transform * _box.get_center()
	var size: Vector3 = _box.size * basis.get_scale().abs()
	var turn: Quaternion = Quaternion.IDENTITY
	if basis.determinant() != 0.0:
		# A mirror is taken to be in X, which keeps the front and the top.
		basis.x *= signf(basis.determinant())
		turn = basis.get_rotation_quaternion()
	var placement: Array = [at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w]
	return placement + [size.x, size.y, size.z] if _box.has_surface() else placement
