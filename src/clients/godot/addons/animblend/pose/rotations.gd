extends RefCounted
## Rotations between directions, defined for opposite and empty ones too.

const TINY: float = 1e-6


## The shortest rotation between two directions; none if either has no length.
static func arc(from: Vector3, to: Vector3) -> Quaternion:
	if from.length() < TINY or to.length() < TINY:
		return Quaternion.IDENTITY
	var start: Vector3 = from.normalized()
	var halfway: Vector3 = start + to.normalized()
	if halfway.length_squared() < TINY:
		halfway = start.cross(Vector3.RIGHT if absf(start.x) < 0.5 else Vector3.UP)
	var axis: Vector3 = start.cross(halfway)
	return Quaternion(axis.x, axis.y, axis.z, start.dot(halfway)).normalized()


## Takes [param from] exactly onto [param to], then rolls one side towards the other.
static func fit(from: Vector3, from_side: Vector3, to: Vector3, to_side: Vector3) -> Quaternion:
	if to.length() < TINY:
		return Quaternion.IDENTITY
	var swing: Quaternion = arc(from, to)
	var axis: Vector3 = to.normalized()
	var roll: float = axis.cross(swing * from_side).signed_angle_to(axis.cross(to_side), axis)
	return Quaternion(axis, roll) * swing
