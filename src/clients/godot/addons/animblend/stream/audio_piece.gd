extends RefCounted
## One AUDIO message. A sample covers all channels.

const AbReader := preload("reader.gd")

const MOST_BYTES: int = 64 << 20
const SIGNED_SIXTEEN_BITS: int = 1
const BYTES_PER_VALUE: int = 2

var id: String
var start: float
var rate: int
var channels: int
var is_known_format: bool
var total: int
var first: int
var data: PackedByteArray


func _init(reader: AbReader) -> void:
	id = reader.read_string()
	start = reader.read_time()
	rate = reader.read_u32()
	channels = reader.read_u16()
	is_known_format = reader.read_u16() == SIGNED_SIXTEEN_BITS
	if not is_known_format:
		return
	if rate == 0 or channels == 0:
		reader.fail("audio has rate %d and %d channels; expected at least 1" % [rate, channels])
		return
	total = reader.read_count(floori(MOST_BYTES / float(sample_size())), "audio samples")
	first = reader.read_count(total, "samples before a piece of audio")
	data = reader.read_bytes()
	if data.size() % sample_size() != 0 or data.size() > (total - first) * sample_size():
		reader.fail("a piece of audio is not whole samples within its speech's %d" % total)


func sample_size() -> int:
	return channels * BYTES_PER_VALUE
