extends RefCounted
## Finds a name again after an importer has changed its case, punctuation or prefix.

var _prefix: RegEx = RegEx.create_from_string(r"^(.*[:|/]|mixamorig\d*_?|.*\.(?=[A-Za-z]\w{2}))")
var _punctuation: RegEx = RegEx.create_from_string(r"[^\p{L}\p{N}]")
var _exact: Dictionary[String, int]
var _folded: Dictionary[String, int]
var _bare: Dictionary[String, int]


func _init(names: PackedStringArray) -> void:
	# Backwards, so that the first of two like names wins.
	for index: int in range(names.size() - 1, -1, -1):
		_exact[names[index]] = index
		_folded[_fold(names[index])] = index
		_bare[_strip(names[index])] = index
	_folded.erase("")
	_bare.erase("")


## The index of the closest spelling, or -1.
func find(wanted: String) -> int:
	return _exact.get(wanted, _folded.get(_fold(wanted), _bare.get(_strip(wanted), -1)))


## The index of the first of these that is found, or -1.
func find_first(wanted: PackedStringArray) -> int:
	for spelling: String in wanted:
		if spelling and find(spelling) >= 0:
			return find(spelling)
	return -1


func _fold(text: String) -> String:
	return _punctuation.sub(text, "", true).to_lower()


func _strip(text: String) -> String:
	return _fold(_prefix.sub(text, ""))
