extends RefCounted
## The character's unfinished requests, whoever made them.

const AbEvent := preload("../stream/event.gd")
const AbRequest := preload("request.gd")

var _open: Array[AbRequest]


func is_empty() -> bool:
	return _open.is_empty()


func add(request: AbRequest) -> void:
	_open.append(request)


func follow(event: AbEvent) -> void:
	if event.name != "request" or not event.state in AbRequest.OPEN_STATES + AbRequest.FINAL_STATES:
		return
	var index: int = _open.find_custom(func(known: AbRequest) -> bool: return known.id == event.id)
	if index < 0:
		index = _open.size()
		_open.append(AbRequest.new(event.id, 0))
	_enter(index, event.state, event.detail)


func refuse(token: int, reason: String) -> void:
	var index: int = _open.find_custom(func(known: AbRequest) -> bool: return known.token == token)
	if index >= 0:
		_enter(index, "failed", reason)


func end_all(state: String, reason: String) -> void:
	while not is_empty():
		_enter(0, state, reason)


func _enter(index: int, state: String, detail: String) -> void:
	_open[index].enter(state, detail)
	if _open[index].is_done():
		_open.remove_at(index)
