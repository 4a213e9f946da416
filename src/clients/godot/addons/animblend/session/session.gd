extends RefCounted
## Follows one character of one daemon, over as many connections as it takes.
##
## Commands given while there is none wait for the next attempt, and are dropped if that fails.

## The character's frames have begun. Commands given now go before those that were waiting.
signal arrived
signal event_raised(event: AbEvent)
## A problem that persists is reported once.
signal problem_found(problem: String)

const AbAudioPiece := preload("../stream/audio_piece.gd")
const AbConnection := preload("../stream/connection.gd")
const AbEncoder := preload("../stream/encoder.gd")
const AbEvent := preload("../stream/event.gd")
const AbFrame := preload("../stream/frame.gd")
const AbOsc := preload("../stream/osc.gd")
const AbPlayback := preload("playback.gd")
const AbRequest := preload("request.gd")
const AbRequestList := preload("request_list.gd")
const AbRig := preload("../stream/rig.gd")

const RETRY_SECONDS: float = 0.5
const MOST_TICKS_PER_SECOND: float = 120.0
const MOST_PACKET_BYTES: int = 1 << 20
const MOST_WAITING_BYTES: int = 8 << 20
const PLAIN_TOKEN: int = 0
const PLACE_TOKEN: int = 1

var playback: AbPlayback = AbPlayback.new()
## True from a failure until the character is back; false during the first attempt.
var is_lost: bool = false
var avatar_url: String

var _address: String
var _character_name: String
var _id_prefix: String = "godot-%08x-" % RandomNumberGenerator.new().randi()
var _connection: AbConnection
var _next_attempt: float = -INF
var _output: PackedByteArray
var _waiting: PackedByteArray
var _requests: AbRequestList = AbRequestList.new()
var _problems: Array[String]
var _last_problem: String
var _character: int = 0
var _has_ticked: bool = false
var _has_arrived: bool = false
var _admits_commands: bool = false
var _last_token: int = PLACE_TOKEN
var _places_unanswered: int = 0
var _placed_after: float = -INF


## Starts again if any of these has changed.
func aim(host: String, port: int, character_name: String) -> void:
	var address: String = ("[%s]:%d" if host.contains(":") else "%s:%d") % [host, port]
	if address != _address or character_name != _character_name:
		_address = address
		_character_name = character_name
		close()


## [param now] is in seconds on any steady clock.
func update(now: float, delay: float) -> void:
	_receive(now)
	playback.advance(now, delay)
	_admit()
	var event: AbEvent = playback.take_event()
	while event:
		_requests.follow(event)
		event_raised.emit(event)
		event = playback.take_event()
	while not _problems.is_empty():
		problem_found.emit(_problems.pop_front())


## Ends the connection. The next [method update] opens another.
func close() -> void:
	flush()
	_disconnect()
	_end_character("interrupted", "the client stopped listening")
	_next_attempt = -INF
	is_lost = false


func is_speaking() -> bool:
	return playback.speech_begun(playback.time) != null


func is_busy() -> bool:
	return not _requests.is_empty() or is_speaking()


## False while the pose shown is from before the last [method place].
func is_root_current() -> bool:
	return playback.is_live() and _places_unanswered == 0 and playback.pose.time > _placed_after


## False if the command was dropped.
func send(address: String, arguments: Array, token: int = PLAIN_TOKEN) -> bool:
	var packet: PackedByteArray = AbOsc.pack(address, arguments)
	if packet.size() > MOST_PACKET_BYTES or _output.size() + _waiting.size() > MOST_WAITING_BYTES:
		report("a command was dropped: one may have 1 MiB, and 8 MiB may wait to be sent")
		return false
	(_output if _admits_commands else _waiting).append_array(AbEncoder.command(token, packet))
	return true


## Sends a command whose address starts with the character's.
func command(path: String, arguments: Array, token: int = PLAIN_TOKEN) -> bool:
	return send("/character/%s/%s" % [_character_name.uri_encode(), path], arguments, token)


func place(position: Vector3, yaw_degrees: float) -> void:
	if command("place", [position.x, position.y, position.z, yaw_degrees], PLACE_TOKEN):
		_places_unanswered += 1


func say(source: String, id: String) -> AbRequest:
	_last_token += 1
	var request: AbRequest = AbRequest.new(id if id else _id_prefix + str(_last_token), _last_token)
	_requests.add(request)
	if not command("fml", [source, request.id], request.token):
		_requests.refuse(request.token, _last_problem)
	return request


func flush() -> void:
	if _connection:
		_output = _connection.send(_output)


func report(problem: String) -> void:
	if problem != _last_problem:
		_last_problem = problem
		_problems.append(problem)


func _receive(now: float) -> void:
	if not _connection and now >= _next_attempt:
		_open(now)
	var cause: String = _connection.receive(now) if _connection else ""
	if cause:
		_next_attempt = now + RETRY_SECONDS
		_disconnect()
		_lose(cause)


func _open(now: float) -> void:
	_connection = AbConnection.new("ws://%s/stream" % _address, now)
	_connection.decoder.greeted.connect(_on_greeted)
	_connection.decoder.character_added.connect(_on_character_added)
	_connection.decoder.character_removed.connect(_on_character_removed)
	_connection.decoder.frame_read.connect(_on_frame_read)
	_connection.decoder.ticked.connect(_on_ticked)
	_connection.decoder.audio_read.connect(_on_audio_read)
	_connection.decoder.audio_cancelled.connect(_on_audio_cancelled)
	_connection.decoder.event_read.connect(_on_event_read)
	_connection.decoder.answered.connect(_on_answered)
	_output = AbEncoder.subscribe(0, MOST_TICKS_PER_SECOND, [_character_name])


func _admit() -> void:
	_admits_commands = _has_ticked
	if _has_ticked and playback.is_live() and not _has_arrived:
		_has_arrived = true
		arrived.emit()
	if _admits_commands:
		_output.append_array(_waiting)
		_waiting.clear()


func _disconnect() -> void:
	if _connection:
		_connection.close()
	_connection = null
	_output.clear()
	_waiting.clear()
	_has_ticked = false
	_admits_commands = false
	_places_unanswered = 0
	_placed_after = -INF


func _lose(cause: String) -> void:
	is_lost = true
	report("%s: %s" % [_address, cause])
	_end_character("failed", _last_problem)


func _end_character(state: String, reason: String) -> void:
	_character = 0
	_has_arrived = false
	playback.stop()
	_requests.end_all(state, reason)


func _on_greeted(ticks_per_second: float) -> void:
	var rate: float = minf(ticks_per_second, MOST_TICKS_PER_SECOND)
	playback.tick_seconds = 1.0 / rate if ticks_per_second >= 1.0 else 1.0


func _on_character_added(character: int, named: String, avatar_path: String, _rig: AbRig) -> void:
	if named == _character_name:
		_character = character
		avatar_url = "http://%s/%s" % [_address, avatar_path.trim_prefix("/")]
		is_lost = false


func _on_character_removed(character: int) -> void:
	if character == _character:
		_lose("character '%s' was removed" % _character_name)


func _on_frame_read(character: int, frame: AbFrame) -> void:
	if character == _character:
		playback.add_frame(frame)


func _on_ticked(time: float) -> void:
	playback.add_tick(time)
	if not _has_ticked and _character == 0:
		is_lost = true
		var advice: String = "`animblend status` lists the names"
		report("%s: there is no character '%s'; %s" % [_address, _character_name, advice])
	elif not _has_ticked:
		_last_problem = ""
	_has_ticked = true


func _on_audio_read(character: int, piece: AbAudioPiece) -> void:
	if character == _character and not playback.add_audio(piece):
		_connection.decoder.fault = "more than 128 MiB of speech is waiting"


func _on_audio_cancelled(character: int, id: String, time: float) -> void:
	if character == _character:
		playback.cancel_audio(id, time)


func _on_event_read(character: int, event: AbEvent) -> void:
	if character == _character:
		playback.add_event(event)


func _on_answered(token: int, packet: PackedByteArray) -> void:
	if token == PLACE_TOKEN and _places_unanswered > 0:
		_places_unanswered -= 1
		_placed_after = playback.latest_tick + playback.tick_seconds
	var words: PackedStringArray = AbOsc.unpack(packet)
	if not words.is_empty() and words[0] == "/error":
		report(": ".join(words.slice(1)))
		if token > PLACE_TOKEN:
			_requests.refuse(token, _last_problem)
