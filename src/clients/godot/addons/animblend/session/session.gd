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
const AbDecoder := preload("../stream/decoder.gd")
const AbEncoder := preload("../stream/encoder.gd")
const AbEvent := preload("../stream/event.gd")
const AbFrame := preload("../stream/frame.gd")
const AbOsc := preload("../stream/osc.gd")
const AbPlayback := preload("playback.gd")
const AbRequest := preload("request.gd")
const AbRequestList := preload("request_list.gd")
const AbRig := preload("../stream/rig.gd")
const AbUpload := preload("upload.gd")

const RETRY_SECONDS: float = 0.5
const MOST_TICKS_PER_SECOND: float = 120.0
const MOST_PACKET_BYTES: int = 1 << 20
const MOST_WAITING_BYTES: int = 8 << 20
const PLAIN_TOKEN: int = 1
const PLACE_TOKEN: int = 2
## For a command whose refusal is no news: its object or speech may just have gone.
const QUIET_TOKEN: int = 3

var playback: AbPlayback = AbPlayback.new()
## True from a failure until the character is back; false during the first attempt.
var is_lost: bool = false
var avatar_url: String
## The host and port.
var address: String
var character_name: String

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
var _last_token: int = QUIET_TOKEN
var _events_read: int = 0
var _uploads: Array[AbUpload]
var _is_paused: bool = false
var _is_holding_speech: bool = false
var _places_unanswered: int = 0
var _placed_after: float = -INF


static func address_of(host: String, port: int) -> String:
	return ("[%s]:%d" if host.contains(":") else "%s:%d") % [host, port]


## [param now] is in seconds on any steady clock. While [param paused], the daemon holds what speech
## it can, and no signal is emitted.
func update(now: float, delay: float, paused: bool) -> void:
	_set_paused(paused)
	_receive(now)
	playback.advance(now, delay)
	_upload()
	if paused:
		return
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
	_set_paused(false)
	for upload: AbUpload in _uploads:
		command("speak/close", [upload.request.id], QUIET_TOKEN)
	flush()
	_disconnect()
	_end_character("interrupted", "the client stopped listening")
	_next_attempt = -INF
	is_lost = false


func is_speaking() -> bool:
	return playback.speech_begun(playback.time) != null


func is_busy() -> bool:
	return _requests.has_speech() or is_speaking()


## False while the pose shown is from before the last [method displace].
func is_root_current() -> bool:
	return playback.is_live() and _places_unanswered == 0 and playback.pose.time > _placed_after


## False if the command was dropped.
func send(path: String, arguments: Array, token: int = PLAIN_TOKEN) -> bool:
	var packet: PackedByteArray = AbOsc.pack(path, arguments)
	if packet.size() > MOST_PACKET_BYTES or _output.size() + _waiting.size() > MOST_WAITING_BYTES:
		report("a command was dropped: one may have 1 MiB, and 8 MiB may wait to be sent")
		return false
	(_output if _admits_commands else _waiting).append_array(AbEncoder.command(token, packet))
	return true


## Sends a command whose address starts with the character's.
func command(path: String, arguments: Array, token: int = PLAIN_TOKEN) -> bool:
	return send(own(path), arguments, token)


## The whole address of one of the character's commands.
func own(path: String) -> String:
	return "/character/%s/%s" % [character_name.uri_encode(), path]


## Sends a command that makes the root jump.
func displace(path: String, arguments: Array) -> void:
	if command(path, arguments, PLACE_TOKEN):
		_places_unanswered += 1


## Sends a command, and follows what it begins by the events that have this id.
func ask(path: String, arguments: Array, kind: AbRequestList.Kind, id: String = "") -> AbRequest:
	_last_token += 1
	var request: AbRequest = AbRequest.new(id)
	_requests.add(request, kind, _last_token)
	if not send(path, arguments, _last_token):
		_requests.refuse(_last_token, _last_problem)
	return request


## A request that has failed without being sent.
func refuse(problem: String) -> AbRequest:
	var request: AbRequest = AbRequest.new("")
	request.enter("failed", problem)
	report(problem)
	return request


## [param path] is a command that takes what is to be said, and an id.
func say(path: String, source: String, id: String) -> AbRequest:
	id = _speech_id(id)
	return ask(own(path), [source, id], AbRequestList.Kind.SPEECH, id)


func speak(stream: AudioStream, id: String) -> AbRequest:
	var upload: AbUpload = AbUpload.new(stream)
	if upload.is_empty():
		return refuse("speak needs an AudioStream that has a length")
	id = _speech_id(id)
	var format: Array = [id, upload.rate, upload.channels]
	upload.request = ask(own("speak/open"), format, AbRequestList.Kind.SPEECH, id)
	_uploads.append(upload)
	return upload.request


func flush() -> void:
	if _connection:
		_output = _connection.send(_output)


func report(problem: String) -> void:
	if problem != _last_problem:
		_last_problem = problem
		_problems.append(problem)


func _speech_id(given: String) -> String:
	return given if given else _id_prefix + str(_last_token)


# Samples wait for the request to be accepted: had its id been taken, they would join that speech.
func _upload() -> void:
	_uploads = _uploads.filter(
		func(upload: AbUpload) -> bool: return not (upload.request.is_done() or upload.is_empty())
	)
	for upload: AbUpload in _uploads:
		if upload.request.state == "sent" or _output.size() > MOST_PACKET_BYTES:
			continue
		command("speak/write", [upload.request.id, upload.take()], QUIET_TOKEN)
		if upload.is_empty():
			command("speak/close", [upload.request.id], QUIET_TOKEN)


func _set_paused(paused: bool) -> void:
	if paused and not _is_paused and is_busy():
		_hold_speech()
	elif _is_holding_speech and not paused:
		_is_holding_speech = not command("resume", [])
	_is_paused = paused


func _hold_speech() -> void:
	_is_holding_speech = command("pause", [])


func _receive(now: float) -> void:
	if not _connection and now >= _next_attempt:
		_open(now)
	var cause: String = _connection.receive(now) if _connection else ""
	if cause:
		_next_attempt = now + RETRY_SECONDS
		_disconnect()
		_lose(cause)


func _open(now: float) -> void:
	_connection = AbConnection.new("ws://%s/stream" % address, now)
	_connection.decoder.greeted.connect(_on_greeted)
	_connection.decoder.character_added.connect(_on_character_added)
	_connection.decoder.character_removed.connect(_on_character_removed)
	_connection.decoder.frame_read.connect(_on_frame_read)
	_connection.decoder.ticked.connect(_on_ticked)
	_connection.decoder.audio_read.connect(_on_audio_read)
	_connection.decoder.audio_cancelled.connect(_on_audio_cancelled)
	_connection.decoder.event_read.connect(_on_event_read)
	_connection.decoder.answered.connect(_on_answered)
	_output = AbEncoder.subscribe(0, MOST_TICKS_PER_SECOND, [character_name])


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
	report("%s: %s" % [address, cause])
	_end_character("failed", _last_problem)


func _end_character(state: String, reason: String) -> void:
	_character = 0
	_has_arrived = false
	playback.stop()
	_requests.end_all(state, reason)
	_uploads.clear()


func _on_greeted(ticks_per_second: float) -> void:
	var rate: float = minf(ticks_per_second, MOST_TICKS_PER_SECOND)
	playback.tick_seconds = 1.0 / rate if ticks_per_second >= 1.0 else 1.0


func _on_character_added(character: int, named: String, avatar_path: String, _rig: AbRig) -> void:
	if named == character_name:
		_character = character
		avatar_url = "http://%s/%s" % [address, avatar_path.trim_prefix("/")]
		is_lost = false


func _on_character_removed(character: int) -> void:
	if character == _character:
		_lose("character '%s' was removed" % character_name)


func _on_frame_read(character: int, frame: AbFrame) -> void:
	if character == _character:
		playback.add_frame(frame)


func _on_ticked(time: float) -> void:
	playback.add_tick(time)
	if not _has_ticked and _character == 0:
		is_lost = true
		var advice: String = "`animblend status` lists the names"
		report("%s: there is no character '%s'; %s" % [address, character_name, advice])
	elif not _has_ticked:
		_last_problem = ""
	_has_ticked = true


func _on_audio_read(character: int, piece: AbAudioPiece) -> void:
	if character == _character and not playback.add_audio(piece):
		_connection.decoder.fault = "more than 128 MiB of speech is waiting"
	if character == _character and _is_paused and piece.first == 0:
		_hold_speech()


func _on_audio_cancelled(character: int, id: String, time: float) -> void:
	if character == _character:
		playback.cancel_audio(id, time)


func _on_event_read(character: int, event: AbEvent) -> void:
	if character in [_character, AbDecoder.SCENE]:
		event.number = _events_read
		_events_read += 1
		playback.add_event(event)


func _on_answered(token: int, packet: PackedByteArray) -> void:
	if token == PLACE_TOKEN and _places_unanswered > 0:
		_places_unanswered -= 1
		_placed_after = playback.latest_tick + playback.tick_seconds
	var words: PackedStringArray = AbOsc.unpack(packet)
	if words.is_empty() or words[0] != "/error":
		_requests.accept(token, _events_read)
	elif token != QUIET_TOKEN:
		report(": ".join(words.slice(1)))
		_requests.refuse(token, _last_problem)
