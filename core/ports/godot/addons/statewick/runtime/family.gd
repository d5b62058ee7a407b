extends RefCounted
## What a chart and its variants share.

const SwDefinition = preload("definition.gd")
const SwField = preload("field.gd")
const SwState = preload("state.gd")
const SwValues = preload("values.gd")

## The export, as it was given.
var text: String = ""
## The same as JSON. It is empty unless there are variants.
var json: Dictionary = {}
## Weak references to the chart and its variants, which hold this.
var charts: Array[WeakRef] = []
## The last edit that the link has offered them.
var offered: String = ""

# The game's code still has the names of earlier versions. These give their ids.
var _state_ids: Dictionary = {}
var _variable_ids: Dictionary = {}
# By id, what reloads took away.
var _gone_states: Dictionary = {}
# A variable leaves its declared values, by variant, with "" for the chart's own.
var _gone_values: Dictionary = {}


## Call it while [member json] is still the older version's.
func remember(older: SwDefinition, newer: SwDefinition) -> void:
	_remember_states(older, newer)
	_remember_variables(older, newer)


## For an id that some version had. It gives a stand-in if the state is gone.
func state_with_id(id: String, present: SwDefinition) -> SwState:
	var state := present.state_with_id(id)
	return state if state else _gone_states[id]


## Null unless an earlier version had the name.
func state_once_called(name: String, present: SwDefinition) -> SwState:
	return state_with_id(_state_ids[name], present) if _state_ids.has(name) else null


func had_variable(name: String) -> bool:
	return _variable_ids.has(name)


## -1 if it is gone, or if no earlier version had the name.
func index_of_variable_once_called(name: String, present: SwDefinition) -> int:
	return present.variables.map(_id_of).find(_variable_ids[name]) if had_variable(name) else -1


## What a variable that is gone was last declared with.
func gone_value(name: String, variant_name: String) -> Variant:
	var values: Dictionary = _gone_values[_variable_ids[name]]
	return values.get(variant_name, values[""])


# An export need not give a variable an id.
func _id_of(variable: SwField) -> String:
	return variable.name if variable.id == "" else variable.id


func _remember_states(older: SwDefinition, newer: SwDefinition) -> void:
	var paths := {}
	# Null for a tail that fits several states.
	var tails := {}
	for state: SwState in older.states.slice(1):
		paths[state.path] = paths.get(state.path, state.id)
		var tail := state.path
		while tail.contains("/"):
			tail = tail.substr(tail.find("/") + 1)
			tails[tail] = null if tails.has(tail) else state
		if newer.state_with_id(state.id) == null:
			_gone_states[state.id] = state.stand_in()
	for tail: String in tails:
		var state: SwState = tails[tail]
		if state:
			_state_ids[tail] = state.id
	_state_ids.merge(paths, true)


func _remember_variables(older: SwDefinition, newer: SwDefinition) -> void:
	var kept := newer.variables.map(_id_of)
	for index in older.variables.size():
		var variable := older.variables[index]
		_variable_ids[variable.name] = _id_of(variable)
		if not kept.has(_id_of(variable)):
			_gone_values[_id_of(variable)] = _declared_values(older, index)


# From the export, since a variant may be first asked for later, and the older version may be a variant.
func _declared_values(older: SwDefinition, index: int) -> Dictionary:
	var variable := older.variables[index]
	if json.is_empty():
		return {"": older.initial_values[index]}
	var declared: Dictionary = json["variables"][index]
	var values := {"": declared.get("value", SwValues.ZERO[variable.type])}
	for variant: Dictionary in json["variants"]:
		for entry: Dictionary in variant["variables"]:
			if int(entry["index"]) == index:
				values[variant["name"]] = entry["value"]
	for variant_name: String in values:
		values[variant_name] = variable.clamped(SwValues.converted(values[variant_name], variable.type))
	return values
