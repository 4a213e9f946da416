extends RefCounted
## How much of each part the stream has, against the engine's own animation.

const AbParts := preload("parts.gd")

var values: PackedFloat32Array

var _by_hand: Array[AbFade]
var _yielded: Array[AbFade]
var _following_greta: AbFade = AbFade.new()
var _has_begun: bool = false


func _init() -> void:
	values.resize(AbParts.COUNT)
	for part: int in AbParts.COUNT:
		_by_hand.append(AbFade.new())
		_yielded.append(AbFade.new())
	set_weight(AbParts.ALL, 1.0, 0.0)


## Before the first [method share] nothing has been shown, so nothing fades.
func set_weight(parts: int, weight: float, seconds: float) -> void:
	var limited: float = minf(weight, 1.0) if weight > 0.0 else 0.0
	for part: int in AbParts.COUNT:
		if AbParts.has(parts, part):
			_by_hand[part].move_to(limited, seconds if _has_begun else 0.0)


## The greatest weight among the parts.
func get_weight(parts: int) -> float:
	var most: float = 0.0
	for part: int in AbParts.COUNT:
		if AbParts.has(parts, part):
			most = maxf(most, values[part])
	return most


## Says which parts the engine keeps, and whether the rest go only as far as GRETA moves them.
func share(engines_parts: int, follow_greta: bool, seconds: float) -> void:
	seconds = seconds if _has_begun else 0.0
	_has_begun = true
	_following_greta.move_to(float(follow_greta), seconds)
	for part: int in AbParts.COUNT:
		_yielded[part].move_to(float(AbParts.has(engines_parts, part)), seconds)


func advance(seconds: float, greta_weights: PackedFloat32Array) -> void:
	var following: float = _following_greta.advance(seconds)
	for part: int in AbParts.COUNT:
		var idle: float = following * (1.0 - greta_weights[part])
		var left: float = 1.0 - _yielded[part].advance(seconds)
		values[part] = _by_hand[part].advance(seconds) * left * (1.0 - idle)


## A number that eases to each new target.
class AbFade:
	var _start: float
	var _target: float
	var _duration: float
	var _remaining: float

	## Naming the present target again does not restart the fade, but 0 seconds ends it.
	func move_to(value: float, seconds: float) -> void:
		if value != _target or seconds <= 0.0:
			_start = advance(0.0)
			_target = value
			_duration = seconds
			_remaining = seconds

	func advance(seconds: float) -> float:
		_remaining -= seconds
		if _remaining <= 0.0:
			return _target
		return lerpf(_target, _start, smoothstep(0.0, _duration, _remaining))
