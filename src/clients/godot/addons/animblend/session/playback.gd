extends RefCounted
## One character's frames, speech and events, played a little behind the daemon's clock.

const AbAudioPiece := preload("../stream/audio_piece.gd")
const AbEvent := preload("../stream/event.gd")
const AbFrame := preload("../stream/frame.gd")
const AbSpeech := preload("speech.gd")

## Interpolation needs a frame on either side, and one may be late.
const LEAST_TICKS_BEHIND: int = 2
const MOST_FRAMES: int = 64
const MOST_SPEECH_BYTES: int = 128 << 20
## Seconds a second by which the clock's estimate sinks, in case the daemon's clock is the slower.
const DRIFT: float = 0.001
## A tick this late means that one of the clocks has stood still.
const JUMP_SECONDS: float = 1.0
## The root has been put somewhere, not moved there, if it goes or turns faster than the first of
## these, or the second faster than a tick before. In metres and radians a second.
const MOST_PACE: Vector2 = Vector2(20.0, 25.0)
const MOST_PACE_GAIN: Vector2 = Vector2(2.0, 6.0)

## Null until the first frame. It stays as it was when the stream ends.
var pose: AbFrame
## The time being shown, on the daemon's clock.
var time: float = -INF
var latest_tick: float
var tick_seconds: float

var _frames: Array[AbFrame]
## The root's speed and rate of turning, up to the latest frame.
var _pace: Vector2
var _speeches: Array[AbSpeech]
var _events: Array[AbEvent]
var _clock_offset: float = -INF
var _last_arrival: float
var _has_new_tick: bool = false


## Whether [member pose] comes from the present stream.
func is_live() -> bool:
	return not _frames.is_empty()


func add_frame(frame: AbFrame) -> void:
	if not pose or pose.rig != frame.rig:
		pose = AbFrame.new(frame.rig)
		_frames.clear()
	if is_live():
		frame.is_cut = _is_cut(_frames[-1], frame)
	_frames.append(frame)
	if _frames.size() > MOST_FRAMES:
		_frames.remove_at(0)


func add_tick(tick_time: float) -> void:
	latest_tick = tick_time
	_has_new_tick = true


func add_event(event: AbEvent) -> void:
	_events.append(event)


## False if too much speech is waiting.
func add_audio(piece: AbAudioPiece) -> bool:
	var waiting: int = 0
	for known: AbSpeech in _speeches:
		if known.continues(piece):
			known.add(piece)
			return known.total_bytes <= MOST_SPEECH_BYTES
		waiting += known.total_bytes
	var speech: AbSpeech = AbSpeech.new(piece)
	if waiting + speech.total_bytes > MOST_SPEECH_BYTES:
		return false
	speech.add(piece)
	_speeches.append(speech)
	return true


func cancel_audio(id: String, silent_from: float) -> void:
	for speech: AbSpeech in _speeches:
		if speech.id == id:
			speech.end = minf(speech.end, silent_from)


func advance(now: float, delay: float) -> void:
	if _has_new_tick:
		_observe_clock(now)
	time = now + _clock_offset - maxf(delay, LEAST_TICKS_BEHIND * tick_seconds)
	_speeches = _speeches.filter(
		func(speech: AbSpeech) -> bool: return speech.end > maxf(time, speech.start)
	)
	if is_live():
		_sample()


## The last speech to have begun by that time, or null.
func speech_begun(by_time: float) -> AbSpeech:
	var latest: AbSpeech = null
	for speech: AbSpeech in _speeches:
		if speech.start <= by_time and (not latest or speech.start >= latest.start):
			latest = speech
	return latest


## The next event whose frame has been reached, or null.
func take_event() -> AbEvent:
	return _events.pop_front() if not _events.is_empty() and _events[0].time <= time else null


func stop() -> void:
	_has_new_tick = false
	_clock_offset = -INF
	_frames.clear()
	_events.clear()
	_speeches.clear()


func _is_cut(earlier: AbFrame, later: AbFrame) -> bool:
	var distance: float = earlier.root_position.distance_to(later.root_position)
	var angle: float = earlier.root_rotation.angle_to(later.root_rotation)
	var most: Vector2 = MOST_PACE.min(_pace + MOST_PACE_GAIN)
	_pace = Vector2(distance, angle) / maxf(later.time - earlier.time, tick_seconds)
	return _pace.x > most.x or _pace.y > most.y


# The ticks that arrive least late tell the daemon's clock best.
func _observe_clock(now: float) -> void:
	var seen: float = latest_tick - now
	var sunk: float = _clock_offset - DRIFT * (now - _last_arrival)
	_clock_offset = seen if seen < _clock_offset - JUMP_SECONDS else maxf(seen, sunk)
	_last_arrival = now
	_has_new_tick = false


# Outside the times that there are frames for, the nearest is held.
func _sample() -> void:
	while _frames.size() > 2 and _frames[1].time <= time:
		_frames.remove_at(0)
	var earlier: AbFrame = _frames[0]
	var later: AbFrame = _frames[mini(1, _frames.size() - 1)]
	var span: float = later.time - earlier.time
	var share: float = clampf((time - earlier.time) / span, 0.0, 1.0) if span > 0.0 else 0.0
	pose.interpolate(earlier, later, floorf(share) if later.is_cut else share)
