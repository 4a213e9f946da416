extends RefCounted
## Reads the fields of one message, and never past its end. After a fault every read gives zero.

const AbPose := preload("../pose/pose.gd")

const MICROSECONDS_PER_SECOND: float = 1e6

## The first thing found wrong, or empty.
var fault: String = ""

var _data: PackedByteArray
var _position: int = 0


func _init(body: PackedByteArray) -> void:
	_data = body


static func unit(rotation: Quaternion) -> Quaternion:
	var length: float = rotation.length()
	return rotation / length if length > 0.0 and is_finite(length) else Quaternion.IDENTITY


func fail(reason: String) -> void:
	if fault.is_empty():
		fault = reason


func read_u8() -> int:
	return _data.decode_u8(_position - 1) if _take(1) else 0


func read_u16() -> int:
	return _data.decode_u16(_position - 2) if _take(2) else 0


func read_u32() -> int:
	return _data.decode_u32(_position - 4) if _take(4) else 0


func read_i32() -> int:
	return _data.decode_s32(_position - 4) if _take(4) else 0


func read_i64() -> int:
	return _data.decode_s64(_position - 8) if _take(8) else 0


func read_f64() -> float:
	return _data.decode_double(_position - 8) if _take(8) else 0.0


## A time on the daemon's clock, in seconds.
func read_time() -> float:
	return read_i64() / MICROSECONDS_PER_SECOND


func read_count(most: int, what: String) -> int:
	var count: int = read_u32()
	if count > most:
		fail("a message counts %d %s; the limit is %d" % [count, what, most])
	return 0 if fault else count


func read_floats(count: int) -> PackedFloat32Array:
	var values: PackedFloat32Array = _read_raw(4 * count).to_float32_array()
	for value: float in values:
		if not is_finite(value):
			fail("a message holds a number that is not finite")
			values.clear()
			break
	values.resize(count)
	return values


## Signed 16-bit numbers, each times [param step].
func read_quantised(count: int, step: float) -> PackedFloat32Array:
	var bytes: PackedByteArray = _read_raw(2 * count)
	var values: PackedFloat32Array = []
	values.resize(count)
	for index: int in 0 if fault else count:
		values[index] = bytes.decode_s16(2 * index) * step
	return values


func read_vector() -> Vector3:
	var values: PackedFloat32Array = read_floats(3)
	return Vector3(values[0], values[1], values[2])


func read_rotation() -> Quaternion:
	var values: PackedFloat32Array = read_floats(4)
	return unit(Quaternion(values[0], values[1], values[2], values[3]))


## Appends a transform to [param pose].
func read_transform(pose: AbPose) -> void:
	pose.append(read_vector(), read_rotation(), read_vector())


func read_bytes() -> PackedByteArray:
	return _read_raw(read_u32())


func read_string() -> String:
	return read_bytes().get_string_from_utf8()


func _read_raw(length: int) -> PackedByteArray:
	return _data.slice(_position - length, _position) if _take(length) else PackedByteArray()


func _take(length: int) -> bool:
	if length > _data.size() - _position:
		fail("a message is too short for its fields")
	if fault:
		return false
	_position += length
	return true
