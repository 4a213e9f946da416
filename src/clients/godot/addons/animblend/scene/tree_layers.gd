extends RefCounted
## Reads which body parts an AnimationTree claims by the names of its Blend2 and OneShot nodes.

const AbParts := preload("../pose/parts.gd")

var _read_from: AnimationRootNode
## The parts named by each parameter that tells whether its node is playing.
var _named: Dictionary[String, int]


func claimed(tree: AnimationTree, threshold: float) -> int:
	if not is_instance_valid(tree) or not tree.active:
		return 0
	if tree.tree_root != _read_from:
		_read_names(tree)
	var parts: int = 0
	for parameter: String in _named:
		var amount: float = type_convert(tree.get(parameter), TYPE_FLOAT)
		if amount >= threshold:
			parts |= _named[parameter]
	return parts


func _read_names(tree: AnimationTree) -> void:
	_read_from = tree.tree_root
	_named.clear()
	for property: Dictionary in tree.get_property_list():
		var path: String = property["name"]
		if path.begins_with("parameters/") and path.get_file() in ["blend_amount", "active"]:
			_named[path] = AbParts.named_in(path.get_base_dir().get_file())
