# Checks that a text is a sound save of a chart.

const SwDefinition = preload("definition.gd")
const SwFormats = preload("formats.gd")
const SwText = preload("text.gd")
const SwValues = preload("values.gd")

# Empty, or why the text was refused.
var error: String = ""


func read(text: String, definition: SwDefinition) -> Dictionary:
	var formats: SwFormats = SwFormats.new()
	var save: Dictionary = formats.read(text, "save")
	error = formats.error
	if error != "":
		return save
	_read_fields(save["variables"])
	for waiting in save["queue"] + save["timers"] + save["spentTimers"]:
		_read_fields(waiting.get("params", []))
	if (save["active"].size() == 0) != (save["status"] == "not started"):
		error = SwFormats.damaged("save", "'active' does not agree with 'status'")
	if error == "" and save["chart"] != definition.id:
		var theirs: String = _describe(save.get("name", ""), save["chart"])
		var ours: String = _describe(definition.name, definition.id)
		error = "this is a save of another chart, %s, and not of %s" % [theirs, ours]
		error += "; restore it to a machine of its own chart"
	return save


func _describe(name: String, id: String) -> String:
	return "%s with the id %s" % [SwText.quote(name), SwText.quote(id)]


func _read_fields(fields: Array) -> void:
	var float_words: Dictionary = {"inf": INF, "-inf": -INF, "nan": NAN}
	for field in fields:
		var value = field.get("value")
		if field["type"] == "float" and value is String:
			value = float_words.get(value)
		if SwValues.suits(value, field["type"]):
			field["value"] = SwValues.converted(value, field["type"])
		else:
			error = SwFormats.damaged("save", SwText.quote(field["name"]) + SwFormats.WRONG)
