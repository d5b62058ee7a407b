extends RefCounted
## Finds what a save's ids and names mean in a chart that may have been edited since.

const SwDefinition = preload("definition.gd")
const SwEvent = preload("event.gd")
const SwField = preload("field.gd")
const SwState = preload("state.gd")
const SwText = preload("text.gd")
const SwTransition = preload("transition.gd")
const SwValues = preload("values.gd")

var _definition: SwDefinition
var _save: Dictionary
var _paths: Dictionary


func _init(definition: SwDefinition, save: Dictionary) -> void:
	_definition = definition
	_save = save
	_paths = save["paths"] if save.get("paths") is Dictionary else {}


## The position of the event or field with a saved identity, or else with the saved name, or -1.
static func find_renamed(items: Array, id: String, name: String) -> int:
	var namesake := -1
	for position in items.size():
		var item: Object = items[position]
		var own_id: String = item.get(&"id")
		var own_name: String = item.get(&"name")
		if (own_name if own_id == "" else own_id) == (name if id == "" else id):
			return position
		if namesake < 0 and own_name == name:
			namesake = position
	return namesake


static func converts(saved: Dictionary, wanted: SwField) -> bool:
	return saved["type"] == wanted.type or (saved["type"] == "int" and wanted.type == "float")


## A list of the saved value, under its new name if it is an enum's. Empty if the field cannot hold it.
static func values_for(saved: Dictionary, wanted: SwField) -> Array:
	if not converts(saved, wanted):
		return []
	if wanted.choices.is_empty():
		return [SwValues.converted(saved["value"], wanted.type)]
	var position := find_renamed(wanted.choices, saved.get("valueId", ""), saved["value"])
	return [] if position < 0 else [wanted.choices[position].name]


## Null if it is gone. Of several states that were given one id, the path tells which is meant.
func state_of(id: String) -> SwState:
	if id == "":
		return _definition.states[0]
	if _definition.states_by_id.has(id):
		return _definition.states_by_id[id]
	for state in _definition.states:
		if state.former_ids.has(id) and _paths.get(id) is String and state.path == _paths[id]:
			return state
	return null


## A state's name as the save knew it, in quotes.
func name_of(id: String) -> String:
	var path: Variant = _save.get("name") if id == "" else _paths.get(id)
	return SwText.quote(path if path is String else id)


## -1 if it is gone.
func index_of_variable(saved: Dictionary) -> int:
	var index: int = _definition.variable_indices.get(saved["name"], -1)
	var id: String = saved.get("id", "")
	var namesake := _definition.variables[index] if index >= 0 else null
	if id == "" or (namesake and (namesake.id == id or namesake.former_ids.has(id))):
		return index
	return _definition.variables.map(func(each: SwField) -> String: return each.id).find(id)


## Null if it is gone.
func timer_of(source: SwState, id: String) -> SwEvent:
	var former: Array[SwEvent] = []
	for index in source.timers:
		var timer := _definition.timers[index]
		if timer.move.transition.id == id:
			return timer
		if timer.move.transition.former_ids.has(id):
			former.append(timer)
	# Format 1 gave a repeated id to the first that had it.
	return former[0] if former.size() == 1 or (former and _save["statewickSave"] == 1) else null


## Null if it is gone, or has no cooldown and no `once`.
func rationed(id: String) -> SwTransition:
	for transition in _definition.rations:
		if transition.id == id:
			return transition
	return null
