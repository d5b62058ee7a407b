extends RefCounted
## A loaded export, which any number of machines share.
##
## The classes of this folder go by names that start with Sw. In a type, a game's own
## [code]class_name State[/code] or autoload would otherwise take the place of ours.

const SwChart = preload("chart.gd")
const SwDefinition = preload("definition.gd")
const SwDefinitionReader = preload("definition_reader.gd")
const SwFamily = preload("family.gd")
const SwField = preload("field.gd")
const SwFormats = preload("formats.gd")
const SwReloading = preload("reloading.gd")
const SwState = preload("state.gd")
const SwText = preload("text.gd")

## Empty, or what is wrong with the export.
var error: String = ""
## Empty, or why the last reload failed.
var reload_error: String = ""
var id: String = ""
var name: String = ""
var definition := SwDefinition.new()

# By full path, and by each tail or earlier name that has been asked for.
var _states: Dictionary = {}
var _family := SwFamily.new()
# By name: those that have been asked for.
var _variants: Dictionary = {}


func _init(text: String) -> void:
	var formats := SwFormats.new()
	var json := formats.read(text, "export")
	error = formats.error
	if error == "":
		_build(json)
	if error == "":
		_family.text = text
		_family.json = json if json.get("variants") else {}
		_family.charts.append(weakref(self))


## The same chart with a variant's values, which is built once. If there is none, its error says so.
func variant(variant_name: String) -> SwChart:
	if error != "":
		return self
	if _variants.has(variant_name):
		return _variants[variant_name]
	var chart := SwChart.new("")
	var names := PackedStringArray()
	for each: Dictionary in _family.json.get("variants", []):
		names.append(each["name"])
		if each["name"] == variant_name:
			chart._build(_export_with(each))
			chart._family = _family
			_family.charts.append(weakref(chart))
			chart.definition.variant_name = variant_name
			chart.definition.warnings = definition.warnings
			_variants[variant_name] = chart
			return chart
	var remedy := "name one of " + ", ".join(names) if names else "the chart has none"
	chart.error = "unknown variant %s; %s" % [SwText.quote(variant_name), remedy]
	return chart


## Moves the chart, its variants and all their machines to a newer export. Returns what they had to drop, as
## sentences. If it sets [member reload_error], nothing has changed.
func reload(text: String) -> Array[String]:
	var newer := SwChart.new(text)
	reload_error = newer.error if error == "" else error
	if reload_error == "" and newer.id != id:
		reload_error = "this is an export of another chart, %s, and not of %s; load it as a new chart" % [
			newer._describe(), _describe()
		]
	if reload_error != "":
		return []
	var successors := {}
	var definitions := {}
	for member in _family.charts:
		var chart: SwChart = member.get_ref()
		if chart:
			var variant_name := chart.definition.variant_name
			var successor := newer if variant_name == "" else newer.variant(variant_name)
			if successor.error != "":
				reload_error = successor.error
				return []
			successors[chart] = successor
			definitions[chart.definition] = successor.definition
	var reloading := SwReloading.new(_family, definitions)
	reload_error = reloading.error
	if reload_error != "":
		return []
	_family.remember(definition, newer.definition)
	_family.text = text
	_family.json = newer._family.json
	for chart: SwChart in successors:
		chart._become(successors[chart])
	var losses := reloading.move()
	# A callback may have tried another reload meanwhile.
	reload_error = ""
	return losses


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


## By its full path, or by a tail that fits one state, now or in an earlier version. Otherwise null.
func state_called(path: String) -> SwState:
	if not _states.has(path):
		var fitting := _ending_in(path)
		var state := fitting[0] if fitting.size() == 1 else _family.state_once_called(path, definition)
		if state == null:
			return null
		_states[path] = state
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


func _become(successor: SwChart) -> void:
	definition = successor.definition
	name = successor.name
	_states = successor._states


func _describe() -> String:
	return "%s with the id %s" % [SwText.quote(name), SwText.quote(id)]


func _export_with(overrides: Dictionary) -> Dictionary:
	var json := _family.json.duplicate()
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
