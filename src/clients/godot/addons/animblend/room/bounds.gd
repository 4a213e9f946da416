extends RefCounted
## The box round the meshes at and below a node, in the node's own space.

## Where a seat is probed, in shares of its width and depth from the middle: it may have slats.
const PROBES: PackedFloat32Array = [0.0, -0.07, 0.11]

## Empty if there is nothing to see.
var box: AABB

var _top: Node3D
var _meshes: Array[Mesh]
var _places: Array[Transform3D]


## With [param tangible], a node without meshes is as large as its collision shapes.
func _init(top: Node3D, tangible: bool) -> void:
	_top = top
	var nodes: Array[Node] = top.find_children("*", "Node3D", true, false)
	nodes.append(top)
	for node: Node in nodes:
		if node is MeshInstance3D:
			_add((node as MeshInstance3D).mesh, node as Node3D)
		elif node is CSGShape3D and (node as CSGShape3D).is_root_shape():
			_add((node as CSGShape3D).bake_static_mesh(), node as Node3D)
	if tangible and _meshes.is_empty():
		for node: Node in nodes:
			if node is CollisionShape3D and (node as CollisionShape3D).shape:
				_add((node as CollisionShape3D).shape.get_debug_mesh(), node as Node3D)


## The box up to the surface that one would sit on, which leaves out a chair's back and arms.
func seat() -> AABB:
	var height: float = -INF
	for index: int in _meshes.size():
		var faces: PackedVector3Array = _places[index] * _meshes[index].get_faces()
		for share: float in PROBES:
			height = maxf(height, _height_at(box.get_center() + box.size * share, faces))
	if height <= box.position.y:
		return box
	return AABB(box.position, Vector3(box.size.x, height - box.position.y, box.size.z))


func _add(mesh: Mesh, node: Node3D) -> void:
	if not mesh or mesh.get_surface_count() == 0:
		return
	var place: Transform3D = Transform3D.IDENTITY
	while node and node != _top:
		place = node.transform * place
		node = node.get_parent_node_3d()
	box = box.merge(place * mesh.get_aabb()) if _meshes else place * mesh.get_aabb()
	_meshes.append(mesh)
	_places.append(place)


func _height_at(point: Vector3, faces: PackedVector3Array) -> float:
	var above: Vector3 = Vector3(point.x, box.end.y + box.size.y, point.z)
	var height: float = -INF
	for corner: int in range(0, faces.size(), 3):
		var hit: Variant = Geometry3D.ray_intersects_triangle(
			above, Vector3.DOWN, faces[corner], faces[corner + 1], faces[corner + 2]
		)
		if hit != null:
			var met: Vector3 = hit
			height = maxf(height, met.y)
	return height
