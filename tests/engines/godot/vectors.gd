extends RefCounted
## Gives what the addon makes of a protocol vector, in the vectors' own terms.

const Decoder := preload("res://addons/animblend/stream/decoder.gd")
const Encoder := preload("res://addons/animblend/stream/encoder.gd")
const Osc := preload("res://addons/animblend/stream/osc.gd")
const Parts := preload("res://addons/animblend/pose/parts.gd")
const Playback := preload("res://addons/animblend/session/playback.gd")

var _messages: Array
var _playback: Playback


static func numbers(value):
	return [value.x, value.y, value.z] + ([value.w] if value is Quaternion else [])


static func samples(data):
	return range(0, data.size(), 2).map(func(offset): return data.decode_s16(offset))


func decode(base64, piece_size):
	_messages = []
	_playback = Playback.new()
	var decoder := Decoder.new()
	for declared in decoder.get_script().get_script_signal_list():
		decoder.connect(declared.name, Callable(self, "_on_" + declared.name))
	var bytes := Marshalls.base64_to_raw(base64)
	for start in range(0, bytes.size(), int(piece_size)):
		decoder.feed(bytes.slice(start, start + int(piece_size)))
	var ended := decoder.fault.is_empty()
	decoder.finish()
	return {"messages": _messages, "error": decoder.fault, "ended": ended}


func encode_subscribe(flags, rate, names):
	return Marshalls.raw_to_base64(Encoder.subscribe(int(flags), rate, PackedStringArray(names)))


func encode_command(token, address, arguments):
	return Marshalls.raw_to_base64(Encoder.command(int(token), Osc.pack(address, arguments)))


func _add(type, fields, time = 0.0):
	_messages.append(fields.merged({"type": type}))
	if type not in ["hello", "character", "removed", "answer"]:
		_messages[-1].time_us = roundi(time * 1e6)


func _on_greeted(rate):
	_add("hello", {"rate": rate})


func _on_character_added(character, named, avatar, rig):
	var joints := []
	for i in rig.tree.size():
		joints.append({
			"name": rig.tree.names[i],
			"role": rig.tree.roles[i] if rig.tree.roles[i] else null,
			"parent": rig.tree.parents[i],
			"part": -1 if rig.joint_parts[i] == Parts.OTHER else rig.joint_parts[i],
			"t": numbers(rig.tree.rest.positions[i]),
			"r": numbers(rig.tree.rest.rotations[i]),
			"s": numbers(rig.tree.rest.scales[i]),
		})
	var shapes := []
	for i in rig.shape_names.size():
		var shape := {"name": rig.shape_names[i], "part": rig.shape_parts[i]}
		shapes.append(shape.merged({"rest": rig.shape_rests[i]}))
	var fields := {"id": character, "name": named, "avatar": avatar}
	_add("character", fields.merged({"joints": joints, "shapes": shapes}))


func _on_character_removed(character):
	_add("removed", {"character": character})


func _on_frame_read(character, frame):
	var fields := {
		"character": character,
		"position": numbers(frame.root_position),
		"rotation": numbers(frame.root_rotation),
		"greta": Array(frame.greta_weights.slice(0, Parts.OTHER)),
		"t": Array(frame.joints.positions).map(numbers),
		"r": frame.joints.rotations.map(numbers),
		"s": Array(frame.joints.scales).map(numbers),
		"shapes": Array(frame.shapes),
	}
	_add("frame", fields, frame.time)


func _on_ticked(time):
	_add("tick", {}, time)


func _on_audio_read(character, piece):
	_playback.add_audio(piece)
	var speech := _playback.speech_begun(piece.start)
	if speech.data.size() == speech.total_bytes:
		var fields := {"character": character, "id": speech.id, "rate": speech.rate}
		fields.channels = speech.channels
		_add("audio", fields.merged({"samples": samples(speech.data)}), speech.start)


func _on_audio_cancelled(character, id, time):
	_add("cancel", {"character": character, "id": id}, time)


func _on_event_read(character, event):
	var fields := {"name": event.name, "id": event.id, "state": event.state, "detail": event.detail}
	_add("event", fields.merged({"character": character}), event.time)


func _on_answered(token, packet):
	var words := Osc.unpack(packet)
	_add("answer", {"token": token, "address": words[0], "arguments": Array(words.slice(1))})
