extends Node3D
## Shows the daemon's character with the daemon's own avatar. Click the floor to walk there.
##
## A project of your own needs none of this: import a model and put the node under its skeleton.

# By path, so that the example also runs in a project that the editor has never opened.
const Character := preload("res://addons/animblend/animblend_character.gd")

const GREETING: String = """<fml-apml>
	<bml><speech id="s1" start="0.0" language="english">
		<tm id="tm1"/>Hello from Godot.<tm id="tm2"/>
	</speech></bml>
	<fml><performative id="p1" type="greet" start="s1:tm1" end="s1:tm2" importance="1"/></fml>
</fml-apml>"""

@onready var _character: Character = $Character
@onready var _download: HTTPRequest = $Download
@onready var _camera: Camera3D = $Camera
@onready var _status: Label = $Panel/Status


func _ready() -> void:
	_character.problem_found.connect(_show)
	_character.event_raised.connect(_show)
	_character.connected.connect(_show.bind("Click the floor to walk there"))
	_character.connected.connect(_fetch_avatar, CONNECT_ONE_SHOT)
	_download.request_completed.connect(_on_downloaded)
	_add_button("Say hello", _character.say.bind(GREETING))
	_add_button("Wave", _character.play.bind("wave"))
	_add_button("Look at me", _character.look_at_node.bind(_camera))
	_add_button("Reset", _character.reset)


func _unhandled_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if not click or not click.pressed or click.button_index != MOUSE_BUTTON_LEFT:
		return
	var ray: Vector3 = _camera.project_ray_normal(click.position)
	var hit: Variant = Plane(Vector3.UP).intersects_ray(_camera.global_position, ray)
	if hit != null:
		var point: Vector3 = hit
		_character.walk_to(point)


func _add_button(text: String, action: Callable) -> void:
	var button: Button = Button.new()
	button.text = text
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
	add_child(model)
	var skeletons: Array[Node] = model.find_children("*", "Skeleton3D", true, false)
	if skeletons.is_empty():
		_show("The avatar has no skeleton")
		return
	_character.root = model as Node3D
	_character.place_on_connect = false
	_character.reparent(skeletons[0], false)
