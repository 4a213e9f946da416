extends RefCounted
## A character's pose at one time, in the daemon's space. It starts as the rest pose.

const AbFrame := preload("frame.gd")
const AbParts := preload("../pose/parts.gd")
const AbPose := preload("../pose/pose.gd")
const AbReader := preload("reader.gd")
const AbRig := preload("rig.gd")

const GRETA_PLACES: int = 16
const BLOCK_SIZE: int = 8
const UNIT_STEP: float = 1.0 / 32767.0
const SHAPE_STEP: float = 1.0 / 8192.0

var rig: AbRig
var time: float
var root_position: Vector3
var root_rotation: Quaternion
## Whether the root jumped here, so that nothing lies between the frame before and this.
var is_cut: bool = false
var joints: AbPose
var shapes: PackedFloat32Array
## GRETA's share of each part.
var greta_weights: PackedFloat32Array


func _init(of_rig: AbRig) -> void:
	rig = of_rig
	joints = rig.tree.rest.copy()
	shapes = rig.shape_rests.duplicate()
	greta_weights.resize(AbParts.COUNT)


func read(reader: AbReader, quantised: bool) -> void:
	root_position = reader.read_vector()
	root_rotation = reader.read_rotation()
	reader.read_i64()  # The tick's number.
	time = reader.read_time()
	var places: PackedFloat32Array = reader.read_quantised(GRETA_PLACES, UNIT_STEP)
	for part: int in AbParts.OTHER:
		greta_weights[part] = maxf(places[part], 0.0)
	var count: int = 4 * BLOCK_SIZE * ceili(rig.rotated.size() / float(BLOCK_SIZE))
	if quantised:
		_unpack_rotations(reader.read_quantised(count, UNIT_STEP))
		shapes = reader.read_quantised(shapes.size(), SHAPE_STEP)
	else:
		_unpack_rotations(reader.read_floats(count))
		shapes = reader.read_floats(shapes.size())
	for joint: int in rig.translated:
		joints.positions[joint] = reader.read_vector()
	for joint: int in rig.scaled:
		joints.scales[joint] = reader.read_vector()


## Takes a pose between two others, and the time of the earlier.
func interpolate(earlier: AbFrame, later: AbFrame, share: float) -> void:
	time = earlier.time
	root_position = earlier.root_position.lerp(later.root_position, share)
	root_rotation = earlier.root_rotation.slerp(later.root_rotation, share)
	for joint: int in rig.moving:
		joints.mix_bone(joint, earlier.joints, later.joints, share)
	for shape: int in shapes.size():
		shapes[shape] = lerpf(earlier.shapes[shape], later.shapes[shape], share)
	for part: int in AbParts.COUNT:
		greta_weights[part] = lerpf(earlier.greta_weights[part], later.greta_weights[part], share)


func _unpack_rotations(values: PackedFloat32Array) -> void:
	for index: int in rig.rotated.size():
		var lane: int = index % BLOCK_SIZE
		var x: int = 4 * (index - lane) + lane
		var y: int = x + BLOCK_SIZE
		var z: int = y + BLOCK_SIZE
		var w: int = z + BLOCK_SIZE
		var rotation: Quaternion = Quaternion(values[x], values[y], values[z], values[w])
		joints.rotations[rig.rotated[index]] = AbReader.unit(rotation)
