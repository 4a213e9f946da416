extends RefCounted
## The nodes that one daemon knows by name. All its characters in the scene share one room, so a
## node has one name and is reported once.

const AbRoom := preload("room.gd")
const AbSession := preload("../session/session.gd")
const AbThing := preload("thing.gd")

static var _rooms: Dictionary[String, AbRoom]

var _address: String
## The nodes that stand for each session's character.
var _members: Dictionary[AbSession, Array]
## By id.
var _things: Dictionary[String, AbThing]
## By the node's instance id.
var _of_node: Dictionary[int, AbThing]
var _last_frame: int = -1


static func at(address: String) -> AbRoom:
	if not _rooms.has(address):
		_rooms[address] = AbRoom.new()
		_rooms[address]._address = address
	return _rooms[address]


func enter(session: AbSession, nodes: Array) -> void:
	_members[session] = nodes


## The last to leave takes the objects along, or an old level would leave its walls behind.
func leave(session: AbSession) -> void:
	_members.erase(session)
	if _members.is_empty():
		for thing: AbThing in _things.values():
			thing.remove(session)
		_rooms.erase(_address)


## The name of the character that a node stands for, or nothing.
func character_at(node: Node3D) -> String:
	for member: AbSession in _members:
		if node in _members[member]:
			return member.character_name
	return ""


## Gives a node its own name, numbered if that is taken.
func share(node: Node3D) -> AbThing:
	if not _of_node.has(node.get_instance_id()):
		var id: String = node.name
		var number: int = 1
		while _is_taken(id):
			number += 1
			id = "%s-%d" % [node.name, number]
		_things[id] = AbThing.new(id, node)
		_of_node[node.get_instance_id()] = _things[id]
	return _of_node[node.get_instance_id()]


## Gives a name to a node, taking it from the one that had it.
func share_as(id: String, node: Node3D) -> void:
	if _things.has(id) and _things[id].node == node:
		return
	_drop(id)
	_things[id] = AbThing.new(id, node)
	_of_node[node.get_instance_id()] = _things[id]


## Makes the next [method report] send everything.
func forget() -> void:
	_last_frame = -1
	for thing: AbThing in _things.values():
		thing.forget()


## Whether no character has reported in this frame yet.
func is_due() -> bool:
	return _last_frame != Engine.get_process_frames()


## Tells the daemon what has come, moved or gone.
func report(session: AbSession, tree: SceneTree) -> void:
	_last_frame = Engine.get_process_frames()
	for thing: AbThing in _things.values():
		if thing.is_gone():
			thing.remove(session)
			_drop(thing.id)
	for group: StringName in [AbThing.SOLID_GROUP, AbThing.SEAT_GROUP]:
		for node: Node in tree.get_nodes_in_group(group):
			if node is Node3D:
				share(node as Node3D)
	for thing: AbThing in _things.values():
		thing.report(session)


# An object would hide a character of its name.
func _is_taken(id: String) -> bool:
	for member: AbSession in _members:
		if member.character_name == id:
			return true
	return _things.has(id)


func _drop(id: String) -> void:
	var key: Variant = _of_node.find_key(_things[id]) if _things.has(id) else null
	if key != null:
		_of_node.erase(key)
	_things.erase(id)
