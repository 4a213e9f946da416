extends RefCounted
## Something that happened to a character. Ignore names and states that you do not know.

const AbReader := preload("reader.gd")

## Seconds on the daemon's clock.
var time: float
## Such as "request", "walk" or "marker".
var name: String
## Which request, source, layer, hand or cue.
var id: String
var state: String
var detail: String
## Its place in the order of arrival.
var number: int


func _init(reader: AbReader) -> void:
	time = reader.read_time()
	name = reader.read_string()
	id = reader.read_string()
	state = reader.read_string()
	detail = reader.read_string()


func _to_string() -> String:
	return " ".join([name, id, state, detail]).strip_edges()
