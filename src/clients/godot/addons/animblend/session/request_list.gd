extends RefCounted
## The character's unfinished requests: those made here, and speech whoever asked for it.

enum Kind {
	SPEECH,
	WALK,
	TURN,
	SIT,
	STAND,
	REACH,
	MOTION,
	CUE,
	INSTANT,  ## Finished once the daemon has taken it.
}

const AbEvent := preload("../stream/event.gd")
const AbRequest := preload("request.gd")

## The state that an event, as its name and state, gives a request of each kind.
const STATES: Dictionary[Kind, Dictionary] = {
	Kind.SPEECH: {
		"request accepted": "accepted",
		"request started": "started",
		"request finished": "finished",
		"request interrupted": "interrupted",
		"request failed": "failed",
	},
	Kind.WALK: {
		"walk arrived": "finished", "walk interrupted": "interrupted", "walk blocked": "failed"
	},
	Kind.TURN: {"turn arrived": "finished", "turn interrupted": "interrupted"},
	Kind.SIT: {
		"posture seated": "finished",
		"posture interrupted": "interrupted",
		"posture failed": "failed",
	},
	Kind.STAND: {
		"posture standing": "finished",
		"posture interrupted": "interrupted",
		"posture failed": "failed",
	},
	Kind.REACH: {
		"reach arrived": "finished", "reach released": "interrupted", "reach unreachable": "failed"
	},
	Kind.MOTION: {"motion finished": "finished", "motion interrupted": "interrupted"},
	Kind.CUE: {
		"cue finished": "finished", "cue interrupted": "interrupted", "cue failed": "failed"
	},
	Kind.INSTANT: {},
}

var _open: Array[AbEntry]


func has_speech() -> bool:
	return _open.any(func(entry: AbEntry) -> bool: return entry.kind == Kind.SPEECH)


func add(request: AbRequest, kind: Kind, token: int) -> void:
	_open.append(AbEntry.new(request, kind, token))


## The ending of whatever a command replaces comes before its answer, and is not its own.
func accept(token: int, next_event: int) -> void:
	for entry: AbEntry in _with(token):
		if entry.kind != Kind.SPEECH:
			entry.first_event = next_event
		if entry.request.state == "sent":
			_enter(entry, "finished" if entry.kind == Kind.INSTANT else "accepted", "")


func refuse(token: int, reason: String) -> void:
	for entry: AbEntry in _with(token):
		_enter(entry, "failed", reason)


func follow(event: AbEvent) -> void:
	var news: String = "%s %s" % [event.name, event.state]
	var concerned: Array[AbEntry] = _open.filter(
		func(entry: AbEntry) -> bool: return STATES[entry.kind].has(news) and entry.hears(event)
	)
	if concerned.is_empty() and STATES[Kind.SPEECH].has(news):
		add(AbRequest.new(event.id), Kind.SPEECH, -1)
		concerned.append(_open[-1])
	for entry: AbEntry in concerned:
		_enter(entry, str(STATES[entry.kind][news]), event.detail)


func end_all(state: String, reason: String) -> void:
	while not _open.is_empty():
		_enter(_open[0], state, reason)


func _with(token: int) -> Array[AbEntry]:
	return _open.filter(func(entry: AbEntry) -> bool: return entry.token == token)


func _enter(entry: AbEntry, state: String, detail: String) -> void:
	entry.request.enter(state, detail)
	if entry.request.is_done():
		_open.erase(entry)


class AbEntry:
	var request: AbRequest
	var kind: Kind
	var token: int
	## The number of the first event that can be about it; -1 until that is known.
	var first_event: int

	func _init(followed: AbRequest, of_kind: Kind, command_token: int) -> void:
		request = followed
		kind = of_kind
		token = command_token
		# Speech has an id of its own, and may end before it is answered.
		first_event = 0 if kind == Kind.SPEECH else -1

	func hears(event: AbEvent) -> bool:
		return event.id == request.id and first_event >= 0 and event.number >= first_event
