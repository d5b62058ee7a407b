extends RefCounted
## A message from the editor, or an object inside one. A key that is missing or of the wrong type is empty.

var _json: Dictionary


func _init(json: Variant) -> void:
	_json = json if json is Dictionary else {}


func value(key: String) -> Variant:
	return _json.get(key)


func text(key: String) -> String:
	return _or_else(key, "")


func number(key: String) -> int:
	return _or_else(key, 0)


func flag(key: String) -> bool:
	return _or_else(key, false)


func list(key: String) -> Array:
	return _or_else(key, [])


func table(key: String) -> Dictionary:
	return _or_else(key, {})


## The texts of a list, as the keys of a dictionary.
func texts(key: String) -> Dictionary:
	var found := {}
	for item: Variant in list(key):
		if item is String:
			found[item] = true
	return found


func _or_else(key: String, empty: Variant) -> Variant:
	return _json[key] if typeof(_json.get(key)) == typeof(empty) else empty
