extends RefCounted
## Something that the character was asked to say or do. It always comes to an end.

signal ended

const OPEN_STATES: PackedStringArray = ["sent", "accepted", "started"]
const FINAL_STATES: PackedStringArray = ["finished", "interrupted", "failed"]

## What its events have as their id: that of speech, or the layer, hand or cue.
var id: String
## One of [constant OPEN_STATES] or [constant FINAL_STATES].
var state: String = "sent"
## Why it failed or was interrupted; else what it was about, such as the seat.
var detail: String = ""


func _init(request_id: String) -> void:
	id = request_id


func is_done() -> bool:
	return state in FINAL_STATES


## Await it for the final state. Unlike the signal, it also returns if the end is already past.
func wait() -> String:
	if not is_done():
		await ended
	return state


func enter(new_state: String, reason: String) -> void:
	state = new_state
	detail = reason
	if is_done():
		# Deferred, so that the code that waits never runs in the middle of decoding.
		_announce_end.call_deferred(self)


static func _announce_end(request: RefCounted) -> void:
	request.emit_signal(&"ended")
