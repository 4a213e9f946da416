extends RefCounted
## An AudioStream on its way to the daemon. It is decoded a little in each frame, so that a long one
## neither stalls the game nor is late to begin.

const AbRequest := preload("request.gd")

const SECONDS_AT_ONCE: float = 0.5
const FULL_SCALE: float = 32767.0
const BYTES_PER_VALUE: int = 2

var request: AbRequest
var rate: int
var channels: int = 1

var _samples_left: int
## Either the stream's own samples, or the means to decode it.
var _data: PackedByteArray
var _playback: AudioStreamPlayback


## A stream that loops is taken once.
func _init(stream: AudioStream) -> void:
	var wav: AudioStreamWAV = stream as AudioStreamWAV
	if wav and wav.format == AudioStreamWAV.FORMAT_16_BITS:
		rate = wav.mix_rate
		channels = 2 if wav.stereo else 1
		_data = wav.data
		_samples_left = floori(_data.size() / float(channels * BYTES_PER_VALUE))
	elif stream:
		rate = roundi(AudioServer.get_mix_rate())
		_playback = stream.instantiate_playback()
		_samples_left = roundi(stream.get_length() * rate) if _playback else 0
		if _samples_left > 0:
			_playback.start()


func is_empty() -> bool:
	return _samples_left <= 0


## The next 16-bit samples.
func take() -> PackedByteArray:
	var count: int = mini(_samples_left, ceili(SECONDS_AT_ONCE * rate))
	var start: int = _data.size() - _samples_left * channels * BYTES_PER_VALUE
	_samples_left -= count
	if _playback:
		return _decode(count)
	return _data.slice(start, start + count * channels * BYTES_PER_VALUE)


func _decode(count: int) -> PackedByteArray:
	var frames: PackedVector2Array = _playback.mix_audio(1.0, count)
	var bytes: PackedByteArray = []
	bytes.resize(frames.size() * BYTES_PER_VALUE)
	for index: int in frames.size():
		var value: float = clampf((frames[index].x + frames[index].y) / 2.0, -1.0, 1.0)
		bytes.encode_s16(index * BYTES_PER_VALUE, roundi(value * FULL_SCALE))
	return bytes
