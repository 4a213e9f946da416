extends RefCounted
## How the daemon's model space lies in the engine's, measured from the two rest poses.
##
## Any mirror is a rotation followed by negating all three axes, and rotations are blind to that
## negation: so a direction v becomes mirror * (turn * v), and a rotation q becomes turn * q / turn.

const AbBinding := preload("binding.gd")
const AbRotations := preload("rotations.gd")

## A direction within 20 degrees of an axis is taken to mean that axis.
const SNAP_COSINE: float = 0.94
## How clearly toes or eyes must lie ahead to tell front from back.
const AHEAD_COSINE: float = 0.2

var turn: Quaternion
## -1 if the engine's skeleton is a mirror image, else 1.
var mirror: float = 1.0
## Engine units per daemon unit.
var size: float
## Takes +Y and +Z to where the engine's model has its top and its front.
var facing: Quaternion


func _init(binding: AbBinding) -> void:
	var spine: AbBinding.AbSpan = binding.span("hips", "head")
	var pelvis: AbBinding.AbSpan = binding.span("rightUpperLeg", "leftUpperLeg")
	var up: Vector3 = Vector3.MODEL_TOP
	var left: Vector3 = Vector3.MODEL_LEFT
	if spine and pelvis:
		up = _snap(spine.target)
		left = _snap(pelvis.target)
		mirror = -1.0 if _is_mirrored(binding, left.cross(up)) else 1.0
	elif _faces_backwards(binding):
		left = -left
	turn = AbRotations.fit(Vector3.MODEL_TOP, Vector3.MODEL_LEFT, mirror * up, mirror * left)
	var front: Vector3 = direction(Vector3.MODEL_FRONT)
	facing = AbRotations.fit(Vector3.MODEL_TOP, Vector3.MODEL_FRONT, up, front)
	size = _measure_size(binding)


func direction(source: Vector3) -> Vector3:
	return mirror * (turn * source)


static func _snap(span: Vector3) -> Vector3:
	var unit: Vector3 = span.normalized()
	var nearest: int = unit.abs().max_axis_index()
	var axis: Vector3 = Vector3.ZERO
	axis[nearest] = signf(unit[nearest])
	return axis if absf(unit[nearest]) > SNAP_COSINE else unit


static func _is_mirrored(binding: AbBinding, front_if_unmirrored: Vector3) -> bool:
	var ahead: AbBinding.AbSpan = binding.span("leftFoot", "leftToes")
	if not ahead:
		ahead = binding.span("head", "leftEye")
	if not ahead:
		return false
	var source: float = ahead.source.normalized().z
	var target: float = ahead.target.normalized().dot(front_if_unmirrored)
	return minf(absf(source), absf(target)) > AHEAD_COSINE and source * target < 0.0


static func _faces_backwards(binding: AbBinding) -> bool:
	var agreement: float = 0.0
	for span: AbBinding.AbSpan in binding.all_spans():
		agreement += span.source.x * span.target.x + span.source.z * span.target.z
	return agreement < 0.0


static func _measure_size(binding: AbBinding) -> float:
	var thigh: AbBinding.AbSpan = binding.span("leftUpperLeg", "leftLowerLeg")
	var shin: AbBinding.AbSpan = binding.span("leftLowerLeg", "leftFoot")
	var source: float = 0.0
	var target: float = 0.0
	for span: AbBinding.AbSpan in [thigh, shin] if thigh and shin else binding.all_spans():
		source += span.source.length()
		target += span.target.length()
	return target / source if source > 0.0 and target > 0.0 else 1.0
