extends RefCounted
## One utterance, or the parts of a stream that follow without a gap.
## Samples that have not come are silent.

const AbAudioPiece := preload("../stream/audio_piece.gd")

var id: String
var rate: int
var channels: int
var start: float
## A cancellation brings it forward.
var end: float
## Interleaved signed 16-bit samples, up to the last that has come.
var data: PackedByteArray
var total_bytes: int
var is_stream: bool = false

var _part_start: float
var _part_offset: int = 0


func _init(piece: AbAudioPiece) -> void:
	id = piece.id
	rate = piece.rate
	channels = piece.channels
	start = piece.start
	_part_start = start
	end = start + float(piece.total) / rate
	total_bytes = piece.total * piece.sample_size()


func continues(piece: AbAudioPiece) -> bool:
	if piece.id != id or piece.rate != rate or piece.channels != channels:
		return false
	var whole_end: float = start + float(total_bytes) / piece.sample_size() / rate
	var adjoins: bool = (whole_end - end) * rate < 0.5 and absf(piece.start - end) * rate < 0.5
	return piece.start == _part_start or adjoins


func add(piece: AbAudioPiece) -> void:
	if piece.start != _part_start:
		is_stream = true
		_part_start = piece.start
		_part_offset = total_bytes
		total_bytes += piece.total * piece.sample_size()
		end = start + float(total_bytes) / piece.sample_size() / rate
	data.resize(_part_offset + piece.first * piece.sample_size())
	data.append_array(piece.data)
