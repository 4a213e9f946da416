extends RefCounted
## The character's unfinished requests, whoever made them.

const Event := preload("../stream/event.gd")
const Request := preload("request.gd")

var _open: Array[Request]


func is_empty() -> bool:
	return _open.is_empty()


func add(request: Request) -> void:
	_open.append(request)


func follow(event: Event) -> void:
	if event.name != "request" or not event.state in Request.OPEN_STATES + Request.FINAL_STATES:
		return
	var index: int = _open.find_custom(func(known: Request) -> bool: return known.id == event.id)
	if index < 0:
		index = _open.size()
		_open.append(Request.new(event.id, 0))
	_enter(index, event.state, event.detail)


func refuse(token: int, reason: String) -> void:
	var index: int = _open.find_custom(func(known: Request) -> bool: return known.token == token)
	if index >= 0:
		_enter(index, "failed", reason)


func end_all(state: String, reason: String) -> void:
	while not is_empty():
		_enter(0, state, reason)


func _enter(index: int, state: String, detail: String) -> void:
	_open[index].enter(state, detail)
	if _open[index].is_done():
		_open.remove_at(index)
