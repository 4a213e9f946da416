extends Node3D
## The daemon's character walks round a table, shakes the player's hand and sits down.
##
## The table and the chair are in the groups "animblend_solid" and "animblend_seat". The avatar is
## fetched from the daemon; in a project of your own, put the node under a model's skeleton.

# By path, so that the example also runs in a project that the editor has never opened.
const Character := preload("res://addons/animblend/animblend_character.gd")

const HANDSHAKE_SECONDS: float = 1.5
const HINT: String = "Click the floor to walk there. The arrow keys move your hand."
## In m/s.
const HAND_SPEED: float = 0.4

@onready var _character: Character = $Agent/Character
@onready var _download: HTTPRequest = $Download
@onready var _camera: Camera3D = $Camera
@onready var _hand: Node3D = $Camera/Hand
@onready var _meeting_place: Node3D = $MeetingPlace
@onready var _status: Label = $Panel/Status


func _ready() -> void:
	_character.problem_found.connect(_show)
	_character.event_raised.connect(_show)
	_character.connected.connect(_fetch_avatar, CONNECT_ONE_SHOT)
	_download.request_completed.connect(_on_downloaded)
	_add_button("Welcome me", _welcome)
	_add_button("Say hello", _character.say_text.bind("Hello from Godot."))
	_add_button("Wave", _character.play.bind("wave"))
	_add_button("Look at me", _character.look_at_node.bind(_camera))
	_add_button("Reset", _character.reset)


func _process(delta: float) -> void:
	var keys: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_down", "ui_up")
	_hand.position += Vector3(keys.x, keys.y, 0.0) * HAND_SPEED * delta


func _unhandled_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if not click or not click.pressed or click.button_index != MOUSE_BUTTON_LEFT:
		return
	var ray: Vector3 = _camera.project_ray_normal(click.position)
	var hit: Variant = Plane(Vector3.UP).intersects_ray(_camera.global_position, ray)
	if hit != null:
		_character.walk_to(hit)


func _welcome() -> void:
	_character.look_at_node(_camera)
	if await _character.walk_to(_meeting_place.position).wait() != "finished":
		return
	if await _character.turn_to(_camera).wait() != "finished":
		return
	if await _character.shake_hands($Camera/Hand/Palm).wait() == "interrupted":
		return
	await get_tree().create_timer(HANDSHAKE_SECONDS).timeout
	_character.release_hand()
	if await _character.sit_on($Chair).wait() == "finished":
		_show(HINT)


func _add_button(text: String, action: Callable) -> void:
	var button: Button = Button.new()
	button.text = text
	button.focus_mode = Control.FOCUS_NONE
	button.pressed.connect(action)
	$Panel/Buttons.add_child(button)


func _show(news: Variant) -> void:
	_status.text = str(news)


func _fetch_avatar() -> void:
	_download.request(_character.get_avatar_url())


func _on_downloaded(
	_result: int, code: int, _headers: PackedStringArray, file: PackedByteArray
) -> void:
	var document: GLTFDocument = GLTFDocument.new()
	var state: GLTFState = GLTFState.new()
	if code != HTTPClient.RESPONSE_OK or document.append_from_buffer(file, "", state) != OK:
		_show("Cannot load %s: the example reads .glb and .vrm" % _character.get_avatar_url())
		return
	var model: Node = document.generate_scene(state)
	$Agent.add_child(model)
	var skeletons: Array[Node] = model.find_children("*", "Skeleton3D", true, false)
	if skeletons.is_empty():
		_show("The avatar has no skeleton")
		return
	_character.root = $Agent
	_character.reparent(skeletons[0], false)
	_show(HINT)
	_welcome()
