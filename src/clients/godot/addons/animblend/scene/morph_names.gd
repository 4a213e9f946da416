extends HTTPRequest
## Reads blendshape names out of the daemon's glTF or VRM file.
##
## Godot reads them from one place only, and calls the rest morph_0, morph_1 and so on.

## The file has been read, or cannot be.
signal settled

const GLB_MAGIC: int = 0x46546C67  # "glTF"
const GLB_JSON_OFFSET: int = 20
const PATIENCE_SECONDS: float = 30.0

var is_pending: bool = false

var _file: Dictionary


func _init() -> void:
	timeout = PATIENCE_SECONDS
	download_chunk_size = 1 << 24
	request_completed.connect(_on_completed)


static func is_numbered(mesh: ArrayMesh, index: int) -> bool:
	return mesh.get_blend_shape_name(index) == "morph_%d" % index


func fetch(url: String) -> void:
	abandon()
	is_pending = request(url) == OK


func abandon() -> void:
	cancel_request()
	_file = {}
	is_pending = false


## What the daemon may call a blendshape, likeliest first.
func spellings(instance: MeshInstance3D, index: int) -> PackedStringArray:
	var mesh: int = _find_mesh(instance)
	if mesh < 0:
		return []
	var json: Variant = _at(_file, ["meshes", mesh])
	var accessor: Variant = _at(json, ["primitives", 0, "targets", index, "POSITION"])
	var mesh_name: String = _text(json, ["name"])
	var names: PackedStringArray = []
	for primitive: int in _count(json, ["primitives"]):
		names.append(_text(json, ["primitives", primitive, "extras", "targetNames", index]))
	names.append(_text(_file, ["accessors", accessor, "name"]))
	names.append("%s.%d" % [mesh_name if mesh_name else "mesh%d" % mesh, index])
	return names


## The file's one mesh with as many blendshapes; of several, the one that has this name. Else -1.
func _find_mesh(instance: MeshInstance3D) -> int:
	var alike: Array[int] = []
	var named: Array[int] = []
	for node: int in _count(_file, ["nodes"]):
		var mesh: int = type_convert(_at(_file, ["nodes", node, "mesh"], -1), TYPE_INT)
		var count: int = _count(_file, ["meshes", mesh, "primitives", 0, "targets"])
		if count != instance.get_blend_shape_count() or mesh in alike:
			continue
		alike.append(mesh)
		if _text(_file, ["nodes", node, "name"]).validate_node_name() == instance.name:
			named.append(mesh)
	if alike.size() > 1 and named.size() != 1:
		named = alike.filter(_is_resource_of.bind(instance))
	var found: Array[int] = alike if alike.size() == 1 else named
	return found[0] if found.size() == 1 else -1


func _is_resource_of(mesh: int, instance: MeshInstance3D) -> bool:
	return instance.mesh.resource_name.ends_with("_" + _text(_file, ["meshes", mesh, "name"]))


func _on_completed(
	_result: int, _code: int, _headers: PackedStringArray, bytes: PackedByteArray
) -> void:
	if bytes.size() >= GLB_JSON_OFFSET and bytes.decode_u32(0) == GLB_MAGIC:
		bytes = bytes.slice(GLB_JSON_OFFSET, GLB_JSON_OFFSET + bytes.decode_u32(12))
	var json: JSON = JSON.new()
	if json.parse(bytes.get_string_from_utf8()) == OK and json.data is Dictionary:
		_file = json.data
	is_pending = false
	settled.emit()


## Follows a path of keys and indices.
static func _at(json: Variant, path: Array, otherwise: Variant = null) -> Variant:
	for step: Variant in path:
		if json is Dictionary:
			var object: Dictionary = json
			json = object.get(step)
		elif json is Array and typeof(step) in [TYPE_INT, TYPE_FLOAT]:
			var list: Array = json
			json = list[step] if step >= 0 and step < list.size() else null
		else:
			return otherwise
	return otherwise if json == null else json


static func _text(json: Variant, path: Array) -> String:
	return str(_at(json, path, ""))


static func _count(json: Variant, path: Array) -> int:
	var list: Variant = _at(json, path)
	return len(list) if list is Array else 0
