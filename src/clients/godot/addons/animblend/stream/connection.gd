extends RefCounted
## One attempt to reach the daemon, and then the connection. No call blocks.

const AbDecoder := preload("decoder.gd")

const PATIENCE_SECONDS: float = 5.0
## A longer frame is the engine's own stall, during which a browser delivers nothing.
const LONGEST_FRAME_SECONDS: float = 0.25
## A browser cannot push back on the daemon, so these must hold a stall of the engine.
const BUFFER_BYTES: int = 16 << 20
const MOST_PACKETS: int = 1 << 15
const MOST_SENT_AT_ONCE: int = 1 << 15
const NO_DAEMON: String = "cannot connect; is `animblend serve` running, and is this its web port?"
const NO_ALLOWANCE: String = " Does its configuration <allow> this page's origin?"

var decoder: AbDecoder = AbDecoder.new()

var _socket: WebSocketPeer = WebSocketPeer.new()
var _last_poll: float
var _silence: float = 0.0
var _has_opened: bool = false


func _init(url: String, now: float) -> void:
	_last_poll = now
	_socket.inbound_buffer_size = BUFFER_BYTES
	_socket.max_queued_packets = MOST_PACKETS
	_socket.connect_to_url(url)


## Decodes what has come. Returns why the connection is over, or nothing.
func receive(now: float) -> String:
	_silence += minf(now - _last_poll, LONGEST_FRAME_SECONDS)
	_last_poll = now
	_socket.poll()
	while not decoder.fault and _socket.get_available_packet_count() > 0:
		decoder.feed(_socket.get_packet())
		_silence = 0.0
		_has_opened = true
	var is_closed: bool = _socket.get_ready_state() == WebSocketPeer.STATE_CLOSED
	if is_closed:
		decoder.finish()
	if decoder.fault:
		return decoder.fault
	if is_closed and _has_opened:
		return "the daemon closed the connection"
	if is_closed:
		return NO_DAEMON + (NO_ALLOWANCE if OS.has_feature("web") else "")
	return "nothing heard for %d s" % PATIENCE_SECONDS if _silence > PATIENCE_SECONDS else ""


## Returns what the socket does not accept now.
func send(bytes: PackedByteArray) -> PackedByteArray:
	var sent: int = 0
	while sent < bytes.size() and _socket.get_ready_state() == WebSocketPeer.STATE_OPEN:
		var piece: PackedByteArray = bytes.slice(sent, sent + MOST_SENT_AT_ONCE)
		var buffered: int = _socket.get_current_outbound_buffered_amount()
		if buffered + piece.size() >= _socket.outbound_buffer_size or _socket.send(piece) != OK:
			break
		sent += piece.size()
	return bytes.slice(sent)


func close() -> void:
	_socket.close()
	_socket.poll()
