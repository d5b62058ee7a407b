extends RefCounted
## A loaded export, which any number of machines share.
##
## The classes of this folder go by names that start with Sw. In a type, a game's own
## [code]class_name State[/code] or autoload would otherwise take the place of ours.

const SwDefinition = preload("definition.gd")
const SwDefinitionReader = preload("definition_reader.gd")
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


func _init(text: String) -> void:
	var formats := SwFormats.new()
	var json := formats.read(text, "export")
	error = formats.error
	if error != "":
		return
	var reader := SwDefinitionReader.new()
	var finding := reader.read(json)
	if finding != "":
		error = SwFormats.damaged("export", finding)
		return
	definition = reader.definition
	id = definition.id
	name = definition.name
	for index in range(definition.states.size() - 1, 0, -1):
		_states[definition.states[index].path] = definition.states[index]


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


func _ending_in(tail: String) -> Array[SwState]:
	var fitting: Array[SwState] = []
	for state in definition.states:
		if state.path.ends_with("/" + tail):
			fitting.append(state)
	return fitting
