extends RefCounted
## One utterance. Samples that have not come are silent.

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


func _init(piece: AbAudioPiece) -> void:
	id = piece.id
	rate = piece.rate
	channels = piece.channels
	start = piece.start
	end = start + float(piece.total) / rate
	total_bytes = piece.total * piece.sample_size()


func continues(piece: AbAudioPiece) -> bool:
	return piece.id == id and piece.start == start and piece.channels == channels


func add(piece: AbAudioPiece) -> void:
	data.resize(piece.first * piece.sample_size())
	data.append_array(piece.data)
