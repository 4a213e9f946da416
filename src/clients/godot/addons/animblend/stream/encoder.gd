extends RefCounted
## The messages that a client sends.

const SUBSCRIBE: int = 256
const COMMAND: int = 257
const HEADER_SIZE: int = 8


static func subscribe(
	flags: int, most_ticks_per_second: float, characters: PackedStringArray
) -> PackedByteArray:
	var body: StreamPeerBuffer = StreamPeerBuffer.new()
	body.put_u32(flags)
	body.put_float(most_ticks_per_second)
	body.put_u32(characters.size())
	for character: String in characters:
		body.put_utf8_string(character)
	return _message(SUBSCRIBE, body.data_array)


static func command(token: int, packet: PackedByteArray) -> PackedByteArray:
	var body: StreamPeerBuffer = StreamPeerBuffer.new()
	body.put_u32(token)
	body.put_u32(packet.size())
	return _message(COMMAND, body.data_array + packet)


static func _message(type: int, body: PackedByteArray) -> PackedByteArray:
	var header: StreamPeerBuffer = StreamPeerBuffer.new()
	header.put_u32(HEADER_SIZE + body.size())
	header.put_u32(type)  # With the reserved half, which is 0.
	return header.data_array + body
