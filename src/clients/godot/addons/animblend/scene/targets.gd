extends RefCounted
## Tells the daemon where things are when they move: what is looked at, and shared objects.

const AbSession := preload("../session/session.gd")

var _session: AbSession
var _is_watching: bool = false
var _watched: Node3D
var _watched_at: Vector3 = Vector3.INF
var _sent: Dictionary[StringName, Transform3D]


func _init(session: AbSession) -> void:
	_session = session


## Null ends the tracking, and sends nothing.
func watch(target: Node3D) -> void:
	_is_watching = target != null
	_watched = target
	_watched_at = Vector3.INF


func send_look(point: Vector3) -> void:
	_session.command("look", [point.x, point.y, point.z])


func release() -> void:
	watch(null)
	_session.command("look", [])


## Makes the next [method report] send everything.
func forget() -> void:
	_watched_at = Vector3.INF
	_sent.clear()


func report(shared: Array[Node3D]) -> void:
	if _is_watching:
		_report_watched()
	for index: int in shared.size():
		if is_instance_valid(shared[index]) and shared[index].is_inside_tree():
			_report_object(shared[index])


func _report_watched() -> void:
	if not is_instance_valid(_watched):
		release()
	elif _watched.is_inside_tree() and _watched.global_position != _watched_at:
		_watched_at = _watched.global_position
		send_look(_watched_at)


func _report_object(thing: Node3D) -> void:
	if _sent.has(thing.name) and _sent[thing.name] == thing.global_transform:
		return
	_sent[thing.name] = thing.global_transform
	var at: Vector3 = thing.global_position
	var turn: Quaternion = thing.global_basis.get_rotation_quaternion()
	var size: Vector3 = thing.global_basis.get_scale()
	_session.send(
		"/object/" + String(thing.name).uri_encode(),
		[at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, size.x, size.y, size.z]
	)
