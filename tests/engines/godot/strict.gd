extends SceneTree
## Makes every GDScript warning an error in this project, but for the tests' own scripts.

const WARNINGS := "debug/gdscript/warnings/"
# These are matters of style: `:=`, an ignored result of connect(), and a coroutine left to run.
const ALLOWED := ["inferred_declaration", "return_value_discarded", "missing_await"]


func _initialize():
	for property in ProjectSettings.get_property_list():
		var is_level: bool = property.name.begins_with(WARNINGS) and property.type == TYPE_INT
		if is_level and not property.name.get_file() in ALLOWED:
			ProjectSettings.set_setting(property.name, 2)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {"res://addons": 1, "res://tests": 0})
	quit(ProjectSettings.save())
