@tool
extends RefCounted
## What Godot's editor shows of an export. The runtime's scripts are no tools, so this reads the file itself.

const TYPES: Dictionary = {"bool": TYPE_BOOL, "int": TYPE_INT, "float": TYPE_FLOAT}
const INPUTS: String = "inputs/"

var file: String
## Empty if the file is no export.
var _export: Dictionary = {}
var _modified: int = 0


func _init(own_file: String) -> void:
	file = own_file
	var json := JSON.new()
	if FileAccess.file_exists(file):
		_modified = FileAccess.get_modified_time(file)
		var data: Variant = json.data if json.parse(FileAccess.get_file_as_string(file)) == OK else null
		_export = data if data is Dictionary and "statewickEngine" in data else {}


func is_of(chart_file: String) -> bool:
	var modified := FileAccess.get_modified_time(file) if FileAccess.file_exists(file) else 0
	return chart_file == file and modified == _modified


func is_an_export() -> bool:
	return not _export.is_empty()


## The entries of one of the export's lists, by name.
func named(list: String) -> Dictionary:
	var entries := {}
	for entry: Dictionary in _export.get(list, []):
		entries[entry.get("name", "")] = entry
	return entries


## The variables that the game may set.
func inputs() -> Dictionary:
	var found := named("variables")
	for variable: Dictionary in found.values():
		if not variable.has("input"):
			found.erase(variable["name"])
	return found


## What an input starts as, unless the scene says otherwise.
func default_of(input: String, variant: String) -> Variant:
	var variable: Dictionary = inputs()[input]
	var value: Variant = variable.get("value")
	var chosen: Dictionary = named("variants").get(variant, {})
	for entry: Dictionary in chosen.get("variables", []):
		if entry["index"] == named("variables").keys().find(input):
			value = entry["value"]
	var type: int = TYPES.get(variable["type"], TYPE_STRING)
	return "" if value == null and type == TYPE_STRING else type_convert(value, type)


## For [method Object._get_property_list].
func property_of(input: String) -> Dictionary:
	var variable: Dictionary = inputs()[input]
	var type: int = TYPES.get(variable["type"], TYPE_STRING)
	var property := {"name": INPUTS + input, "type": type, "usage": PROPERTY_USAGE_EDITOR}
	if variable.has("enum"):
		var index: int = variable["enum"]
		var values: Array = _export["enums"][index]["values"]
		offer(property, values.map(func(value: Dictionary) -> String: return value["name"]))
	elif variable.has("min") and variable.has("max"):
		property["hint"] = PROPERTY_HINT_RANGE
		var step := 1.0 if type == TYPE_INT else 0.001
		property["hint_string"] = "%s,%s,%s" % [variable["min"], variable["max"], step]
	return property


## Gives a text a drop-down. Godot's list cannot hold a comma, so such a name has to be typed.
static func offer(property: Dictionary, names: Array) -> void:
	property["hint"] = PROPERTY_HINT_ENUM_SUGGESTION
	property["hint_string"] = ",".join(names.filter(func(name: String) -> bool: return not "," in name))


## The chart that it was exported from, or "" if the export's record does not lead to one.
func source() -> String:
	var folder := ProjectSettings.globalize_path(file).get_base_dir().path_join(".statewick")
	var record_file := folder.path_join(file.get_file() + ".record")
	var text := FileAccess.get_file_as_string(record_file) if FileAccess.file_exists(record_file) else "{}"
	var record: Variant = JSON.parse_string(text)
	var chart: String = record["chart"] if record is Dictionary and "chart" in record else ""
	chart = chart if chart.is_absolute_path() else folder.path_join(chart).simplify_path()
	return chart if FileAccess.file_exists(chart) else ""
