extends RefCounted
## The little of OSC that commands and their answers need.

const ALIGNMENT: int = 4


## Numbers and booleans go as floats, bytes as a blob, and anything else as text.
static func pack(address: String, arguments: Array) -> PackedByteArray:
	var tags: String = ","
	var values: StreamPeerBuffer = StreamPeerBuffer.new()
	values.big_endian = true
	for argument: Variant in arguments:
		if typeof(argument) in [TYPE_FLOAT, TYPE_INT, TYPE_BOOL]:
			var number: float = type_convert(argument, TYPE_FLOAT)
			tags += "f"
			values.put_float(number)
		elif argument is PackedByteArray:
			var blob: PackedByteArray = argument
			tags += "b"
			values.put_u32(blob.size())
			values.put_data(blob)
			for padding: int in posmod(-blob.size(), ALIGNMENT):
				values.put_u8(0)
		else:
			tags += "s"
			values.put_data(_terminated(str(argument)))
	return _terminated(address) + _terminated(tags) + values.data_array


## An answer's address and then its arguments, which are all strings.
static func unpack(packet: PackedByteArray) -> PackedStringArray:
	var words: PackedStringArray = []
	var start: int = 0
	var end: int = packet.find(0)
	while end >= 0:
		words.append(packet.slice(start, end).get_string_from_utf8())
		start = end + ALIGNMENT - end % ALIGNMENT
		end = packet.find(0, start)
	if words.size() > 1:
		words.remove_at(1)  # The type tags.
	return words


static func _terminated(text: String) -> PackedByteArray:
	var bytes: PackedByteArray = text.to_utf8_buffer()
	for padding: int in ALIGNMENT - bytes.size() % ALIGNMENT:
		bytes.append(0)
	return bytes
