extends RefCounted
## Plays speech on an AudioStreamPlayer3D, in step with the pose shown.

const AbPlayback := preload("../session/playback.gd")
const AbSpeech := preload("../session/speech.gd")

## Godot cannot schedule a sound. With this much silence in front, it can start in any frame shortly
## before its time and lose nothing.
const LEAD_SECONDS: float = 0.25
## Further out of step than this, as after a pause, the sound is moved.
const SLIP_SECONDS: float = 0.2
## A stream's new samples are handed over when the sound is this near the end of the old.
const REFILL_SECONDS: float = 0.3
## Browsers refuse more.
const MOST_RATE: int = 192000

var _player: AudioStreamPlayer3D
var _players_mode: Node.ProcessMode
var _speech: AbSpeech
var _bytes_loaded: int
var _can_grow: bool
var _latency: float = AudioServer.get_output_latency()


static func can_play(speech: AbSpeech) -> bool:
	return speech.channels <= 2 and speech.rate <= MOST_RATE


func update(player: AudioStreamPlayer3D, playback: AbPlayback) -> void:
	var time: float = playback.time + _latency
	var due: AbSpeech = playback.speech_begun(playback.time)
	if not due:
		due = playback.speech_begun(time + LEAD_SECONDS)
	if due != _speech or player != _player:
		stop()
		_player = player
	if not due or not player or not player.is_inside_tree() or not can_play(due):
		return
	var position: float = time - due.start + LEAD_SECONDS
	var has_more: bool = due.data.size() != _bytes_loaded
	if due == _speech and has_more and _can_grow and player.playing:
		if time - due.start + REFILL_SECONDS > _bytes_loaded / 2.0 / due.channels / due.rate:
			_fill(player.stream as AudioStreamWAV)
	elif due != _speech or has_more:
		_load(due)
		player.play(position)
	elif player.playing and absf(player.get_playback_position() - position) > SLIP_SECONDS:
		player.seek(position)


func stop() -> void:
	if _speech and is_instance_valid(_player):
		_player.stop()
		_player.stream = null
		_player.process_mode = _players_mode
	_speech = null


func _load(speech: AbSpeech) -> void:
	var stream: AudioStreamWAV = AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = speech.rate
	stream.stereo = speech.channels == 2
	if not _speech:
		# It is the daemon that holds speech while the tree is paused.
		_players_mode = _player.process_mode
		_player.process_mode = Node.PROCESS_MODE_ALWAYS
	_speech = speech
	_fill(stream)
	_can_grow = speech.is_stream
	if _can_grow:
		# A browser's own mixer would keep the samples that it was first given.
		_player.playback_type = AudioServer.PLAYBACK_TYPE_STREAM
	_player.stream = stream


func _fill(stream: AudioStreamWAV) -> void:
	var silence: PackedByteArray = []
	silence.resize(roundi(LEAD_SECONDS * _speech.rate) * _speech.channels * 2)
	stream.data = silence + _speech.data
	_bytes_loaded = _speech.data.size()
