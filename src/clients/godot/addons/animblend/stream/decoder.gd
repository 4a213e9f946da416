extends RefCounted
## Decodes one connection's bytes. Once it has a fault it is spent.

signal greeted(ticks_per_second: float)
signal character_added(character: int, character_name: String, avatar_path: String, rig: AbRig)
signal character_removed(character: int)
signal frame_read(character: int, frame: AbFrame)
signal ticked(time: float)
signal audio_read(character: int, piece: AbAudioPiece)
signal audio_cancelled(character: int, id: String, time: float)
signal event_read(character: int, event: AbEvent)
signal answered(token: int, packet: PackedByteArray)

enum Type {
	HELLO = 1,
	CHARACTER,
	REMOVED,
	FRAME,
	QUANTISED_FRAME,
	TICK,
	AUDIO,
	AUDIO_CANCEL,
	EVENT,
	ANSWER,
}

const AbAudioPiece := preload("audio_piece.gd")
const AbEvent := preload("event.gd")
const AbFrame := preload("frame.gd")
const AbReader := preload("reader.gd")
const AbRig := preload("rig.gd")

## The character of an event that has none.
const SCENE: int = 0
const VERSION: int = 1
const MAGIC: int = 0x444C4241  # "ABLD"
const HEADER_SIZE: int = 8
const TYPE_OFFSET: int = 4
const MOST_MESSAGE_BYTES: int = 64 << 20
const NOT_A_STREAM: String = "this is not an animblend stream"
const OTHER_VERSION: String = "the daemon speaks protocol version %d and this addon %d"

## How the peer broke the protocol, or empty.
var fault: String = ""

var _buffer: PackedByteArray
var _rigs: Dictionary[int, AbRig]
var _is_greeted: bool = false


## Takes any number of bytes, and emits a signal for each message that they complete.
func feed(bytes: PackedByteArray) -> void:
	_buffer.append_array(bytes)
	var start: int = 0
	while not fault and _buffer.size() - start >= HEADER_SIZE:
		var size: int = _buffer.decode_u32(start)
		var type: int = _buffer.decode_u16(start + TYPE_OFFSET)
		if not _is_greeted and type != Type.HELLO:
			fault = NOT_A_STREAM
		elif size < HEADER_SIZE or size > MOST_MESSAGE_BYTES:
			fault = "a message claims %d bytes; expected 8 to 64 MiB" % size
		elif _buffer.size() - start < size:
			break
		else:
			var reader: AbReader = AbReader.new(_buffer.slice(start + HEADER_SIZE, start + size))
			_decode(type, reader)
			fault = fault if fault else reader.fault
			start += size
	if start > 0:
		_buffer = _buffer.slice(start)


## Call it when the connection has ended.
func finish() -> void:
	if not fault and not _buffer.is_empty():
		fault = "the connection ended inside a message"


func _decode(type: int, reader: AbReader) -> void:
	match type:
		Type.HELLO:
			_decode_hello(reader)
		Type.CHARACTER:
			_decode_character(reader)
		Type.TICK:
			reader.read_i64()  # The tick's number.
			_announce(reader, ticked, [reader.read_time()])
		Type.ANSWER:
			_announce(reader, answered, [reader.read_u32(), reader.read_bytes()])
		Type.REMOVED, Type.FRAME, Type.QUANTISED_FRAME, Type.AUDIO, Type.AUDIO_CANCEL, Type.EVENT:
			var character: int = reader.read_u32()
			if _rigs.has(character) or (character == SCENE and type == Type.EVENT):
				_decode_about(character, type, reader)


func _decode_hello(reader: AbReader) -> void:
	if reader.read_u32() != MAGIC:
		reader.fail(NOT_A_STREAM)
	var version: int = reader.read_u16()
	if version != VERSION:
		reader.fail(OTHER_VERSION % [version, VERSION])
	reader.read_u16()  # The HTTP port, which is the one that we are on.
	var ticks_per_second: float = reader.read_f64()
	reader.read_bytes()  # The program's name.
	_is_greeted = true
	_announce(reader, greeted, [ticks_per_second])


func _decode_character(reader: AbReader) -> void:
	var character: int = reader.read_u32()
	var named: String = reader.read_string()
	var avatar_path: String = reader.read_string()
	var like: int = reader.read_u32()
	if character == 0:
		reader.fail("character '%s' has id 0" % named)
	elif like != 0 and not _rigs.has(like):
		reader.fail("character '%s' shares the rig of unknown character %d" % [named, like])
	else:
		_rigs[character] = AbRig.new(reader) if like == 0 else _rigs[like]
		_announce(reader, character_added, [character, named, avatar_path, _rigs[character]])


func _decode_about(character: int, type: int, reader: AbReader) -> void:
	match type:
		Type.REMOVED:
			_rigs.erase(character)
			character_removed.emit(character)
		Type.AUDIO:
			var piece: AbAudioPiece = AbAudioPiece.new(reader)
			if piece.is_known_format:
				_announce(reader, audio_read, [character, piece])
		Type.AUDIO_CANCEL:
			var id: String = reader.read_string()
			_announce(reader, audio_cancelled, [character, id, reader.read_time()])
		Type.EVENT:
			_announce(reader, event_read, [character, AbEvent.new(reader)])
		_:
			var frame: AbFrame = AbFrame.new(_rigs[character])
			frame.read(reader, type == Type.QUANTISED_FRAME)
			_announce(reader, frame_read, [character, frame])


static func _announce(reader: AbReader, message: Signal, fields: Array) -> void:
	if not reader.fault:
		message.emit.callv(fields)
