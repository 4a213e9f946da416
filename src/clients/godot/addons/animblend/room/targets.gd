extends RefCounted
## One character's side of the room: it names the targets of commands, and keeps its gaze.

const AbRoom := preload("room.gd")
const AbSession := preload("../session/session.gd")
const AbThing := preload("thing.gd")

var _session: AbSession
var _room: AbRoom
var _watched: Node3D
var _has_looked: bool = false


func _init(session: AbSession) -> void:
	_session = session


## [param nodes] stand for this character when another is told to look at them, say.
func enter(nodes: Array) -> void:
	_room = AbRoom.at(_session.address)
	_room.enter(_session, nodes)


func leave() -> void:
	if _room:
		_room.leave(_session)
	_room = null


## Shares the camera, if it is given a name, and these nodes.
func share(camera: Camera3D, camera_name: String, nodes: Array[Node3D]) -> void:
	if camera and camera_name:
		_room.share_as(camera_name, camera)
	for index: int in nodes.size():
		if _is_there(nodes[index]) and _room.character_at(nodes[index]) != nodes[index].name:
			_room.share(nodes[index])


## Tells the daemon what has changed, unless another character has just done so.
func report(tree: SceneTree, even_again: bool = false) -> void:
	if even_again or _room.is_due():
		_room.report(_session, tree)
	if not _is_there(_watched):
		_has_looked = false
	elif not _has_looked:
		_has_looked = _session.command("look", [_name_of(_watched, false)])


## A point, a name or a node, as a command's arguments. Nothing if it is none of these.
func describe(target: Variant, as_seat: bool) -> Array:
	if typeof(target) in [TYPE_STRING, TYPE_STRING_NAME]:
		return [target]
	if typeof(target) == TYPE_VECTOR3:
		var point: Vector3 = target
		return [point.x, point.y, point.z]
	if _room and _is_there(target):
		var node: Node3D = target
		return [_name_of(node, as_seat)]
	return []


## The next [method report] says to look at it, once. Null only forgets the last.
func watch(target: Node3D) -> void:
	_watched = target
	_has_looked = false


## Makes the next [method report] send everything.
func forget() -> void:
	_has_looked = false
	if _room:
		_room.forget()


# The object is sent at once, since the command could overtake another character's report.
func _name_of(node: Node3D, as_seat: bool) -> String:
	var character: String = _room.character_at(node)
	if character:
		return character
	var thing: AbThing = _room.share(node)
	thing.refresh(as_seat)
	if _session.playback.is_live():
		thing.forget()
		thing.report(_session)
	return thing.id


static func _is_there(node: Variant) -> bool:
	if not is_instance_valid(node) or not node is Node3D:
		return false
	var known: Node = node
	return known.is_inside_tree()
