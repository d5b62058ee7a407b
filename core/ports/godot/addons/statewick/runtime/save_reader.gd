extends RefCounted
## Checks that a text is a sound save of a chart.

const SwDefinition = preload("definition.gd")
const SwFormats = preload("formats.gd")
const SwText = preload("text.gd")
const SwValues = preload("values.gd")

const FLOAT_WORDS: Dictionary = {"inf": INF, "-inf": -INF, "nan": NAN}

## Empty, or why the text was refused.
var error: String = ""


func read(text: String, definition: SwDefinition) -> Dictionary:
	var formats := SwFormats.new()
	var save := formats.read(text, "save")
	error = formats.error
	if error != "":
		return save
	_read_fields(save["variables"])
	for waiting: Dictionary in save["queue"] + save["timers"] + save["spentTimers"]:
		_read_fields(waiting.get("params", []))
	var active: Array = save["active"]
	if active.is_empty() != (save["status"] == "not started"):
		error = SwFormats.damaged("save", "'active' does not agree with 'status'")
	if error == "" and save["chart"] != definition.id:
		var theirs := _describe(save.get("name", ""), save["chart"])
		var ours := _describe(definition.name, definition.id)
		error = "this is a save of another chart, %s, and not of %s" % [theirs, ours]
		error += "; restore it to a machine of its own chart"
	return save


func _describe(name: String, id: String) -> String:
	return "%s with the id %s" % [SwText.quote(name), SwText.quote(id)]


func _read_fields(fields: Array) -> void:
	for field: Dictionary in fields:
		var value: Variant = field.get("value")
		if field["type"] == "float" and value is String:
			value = FLOAT_WORDS.get(value)
		if SwValues.suits(value, field["type"]):
			field["value"] = SwValues.converted(value, field["type"])
		else:
			error = SwFormats.damaged("save", SwText.quote(field["name"]) + SwFormats.WRONG)
