extends RefCounted
## A loaded export, which any number of machines share.
##
## The classes of this folder go by names that start with Sw. In a type, a game's own
## [code]class_name State[/code] or autoload would otherwise take the place of ours.

const SwChart = preload("chart.gd")
const SwDefinition = preload("definition.gd")
const SwDefinitionReader = preload("definition_reader.gd")
const SwField = preload("field.gd")
const SwFormats = preload("formats.gd")
const SwState = preload("state.gd")
const SwText = preload("text.gd")

## Empty, or what is wrong with the export.
var error: String = ""
var id: String = ""
var name: String = ""
var definition := SwDefinition.new()

# By full path, and by each tail that has been asked for.
var _states: Dictionary = {}
# Empty unless it has variants.
var _export: Dictionary = {}
# By name: those that have been asked for.
var _variants: Dictionary = {}


func _init(text: String) -> void:
	var formats := SwFormats.new()
	var json := formats.read(text, "export")
	error = formats.error
	if error == "":
		_build(json)
	if error == "" and json.get("variants"):
		_export = json


## The same chart with a variant's values, which is built once. If there is none, its error says so.
func variant(variant_name: String) -> SwChart:
	if error != "":
		return self
	if _variants.has(variant_name):
		return _variants[variant_name]
	var chart := SwChart.new("")
	var names := PackedStringArray()
	for each: Dictionary in _export.get("variants", []):
		names.append(each["name"])
		if each["name"] == variant_name:
			chart._build(_export_with(each))
			chart._export = _export
			chart.definition.warnings = definition.warnings
			_variants[variant_name] = chart
			return chart
	var remedy := "name one of " + ", ".join(names) if names else "the chart has none"
	chart.error = "unknown variant %s; %s" % [SwText.quote(variant_name), remedy]
	return chart


## A value or a list. Null if the chart has no such constant.
func constant(constant_name: String) -> Variant:
	var field: SwField = definition.constants_by_name.get(constant_name)
	if field and field.value is Array:
		var items: Array = field.value
		return items.duplicate()
	return field.value if field else null


## What the designer wrote under the state's Data.
func data(state: String) -> Variant:
	var found := state_called(state)
	if found == null:
		push_error(why_no_state(state))
		return null
	return found.data


## By its full path, or by a tail that fits one state. Otherwise null.
func state_called(path: String) -> SwState:
	if not _states.has(path):
		var fitting := _ending_in(path)
		if fitting.size() != 1:
			return null
		_states[path] = fitting[0]
	return _states[path]


func why_no_state(path: String) -> String:
	var fitting := _ending_in(path)
	if fitting.size() < 2:
		return "unknown state " + SwText.quote(path)
	var names := [path, fitting[0].path, fitting[1].path].map(SwText.quote)
	return "%s fits both %s and %s; give more of its path" % names


func _build(json: Dictionary) -> void:
	var reader := SwDefinitionReader.new()
	var finding := reader.read(json)
	error = "" if finding == "" else SwFormats.damaged("export", finding)
	if error != "":
		return
	definition = reader.definition
	id = definition.id
	name = definition.name
	for index in range(definition.states.size() - 1, 0, -1):
		_states[definition.states[index].path] = definition.states[index]


func _export_with(overrides: Dictionary) -> Dictionary:
	var json := _export.duplicate()
	json.erase("variants")
	json["alarms"] = overrides["alarms"]
	for key: String in ["variables", "constants"]:
		var declared: Array = json[key]
		json[key] = declared.duplicate(true)
		for entry: Dictionary in overrides[key]:
			json[key][int(entry["index"])]["value"] = entry["value"]
	return json


func _ending_in(tail: String) -> Array[SwState]:
	var fitting: Array[SwState] = []
	for state in definition.states:
		if state.path.ends_with("/" + tail):
			fitting.append(state)
	return fitting
