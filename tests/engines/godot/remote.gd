extends Node
## Does what the tests ask between frames. A request is a JSON array: the name of a method of the
## stage or of the vectors, then its arguments. The answer holds its result.

const Stage := preload("stage.gd")
const Vectors := preload("vectors.gd")

var _socket := WebSocketPeer.new()
var _stage := Stage.new()
var _vectors := Vectors.new()


func _ready():
	process_mode = PROCESS_MODE_ALWAYS
	_stage.process_mode = PROCESS_MODE_PAUSABLE
	add_child(_stage)
	_socket.inbound_buffer_size = 1 << 23
	_socket.outbound_buffer_size = 1 << 23
	_socket.connect_to_url(OS.get_cmdline_user_args()[0])


func _process(_delta):
	_socket.poll()
	if _socket.get_available_packet_count() == 0:
		return
	var request = JSON.parse_string(_socket.get_packet().get_string_from_utf8())
	var targets := [_stage, _stage.props, _vectors]
	var target = targets.filter(func(each): return each.has_method(request[0]))[0]
	var result = await target.callv(request[0], request.slice(1))
	_socket.send(JSON.stringify(result, "", false, true).to_utf8_buffer())
