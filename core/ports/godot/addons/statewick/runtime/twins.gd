extends RefCounted
## Pairs what two versions of a chart have alike. A machine that uses nothing else moves without a save,
## which is many times faster, and comes out the same.

const SwContext = preload("context.gd")
const SwDefinition = preload("definition.gd")
const SwEnvelope = preload("envelope.gd")
const SwEvent = preload("event.gd")
const SwField = preload("field.gd")
const SwHostFunction = preload("host_function.gd")
const SwState = preload("state.gd")

var newer: SwDefinition
## For each host function of the newer version, its index in the older, or -1.
var former_functions: Array[int] = []
var has_same_functions: bool = false

# By the older state or event.
var _twins: Dictionary = {}
# By the older index, of a variable and of a ration.
var _variables: Array[int] = []
var _rations: Dictionary = {}
var _keeps_variables: bool = true
var _has_same_variables: bool = false


func _init(older: SwDefinition, own_newer: SwDefinition) -> void:
	newer = own_newer
	var names := older.host.map(func(function: SwHostFunction) -> String: return function.name)
	for function in newer.host:
		former_functions.append(names.find(function.name))
	has_same_functions = former_functions == range(names.size())
	_pair_variables(older)
	_pair_states(older)
	for event in older.events:
		var twin: SwEvent = newer.events_by_name.get(event.name)
		if twin and twin.id == event.id and twin.params.map(_traits) == event.params.map(_traits):
			_twins[event] = twin
	var rations := {}
	for transition in newer.rations:
		rations[[transition.id, transition.once]] = transition.ration
	for transition in older.rations:
		if rations.has([transition.id, transition.once]):
			_rations[transition.ration] = rations[[transition.id, transition.once]]


## Whether all that the context refers to has a twin.
func cover(context: SwContext) -> bool:
	if not _keeps_variables or not _twins.has_all(context.active):
		return false
	for envelope: SwEnvelope in context.timers + context.queue:
		if not _twins.has(envelope.event):
			return false
	for index: int in context.memories:
		if not _twins.has(context.definition.states[index]) or not _twins.has_all(context.memories[index]):
			return false
	var ongoing := context.ongoing
	if ongoing and (ongoing.paused or not _rations.has_all(ongoing.cooldowns.keys())):
		return false
	return context.stacks.is_empty()


## Puts each twin in its place. They must cover the context, which still has its older definition.
func replace_in(context: SwContext) -> void:
	if not _has_same_variables:
		var values := newer.initial_values.duplicate()
		for index in _variables.size():
			values[_variables[index]] = context.values[index]
		context.values = values
	context.active = _twins_of(context.active)
	for envelope: SwEnvelope in context.timers + context.queue:
		envelope.event = _twins[envelope.event]
	if context.memories:
		var memories := {}
		for index: int in context.memories:
			var keeper: SwState = _twins[context.definition.states[index]]
			memories[keeper.index] = _twins_of(context.memories[index])
		context.memories = memories
	var ongoing := context.ongoing
	if ongoing:
		ongoing.cooldowns = _with_keys(ongoing.cooldowns, _rations)
		ongoing.clocks = _with_keys(ongoing.clocks, _twins)
		ongoing.tasks = _with_keys(ongoing.tasks, _twins)
		ongoing.stacked = {}
	context.event = newer.no_event
	context.params = SwContext.NO_PARAMS
	context.sender = null


func _twins_of(states: Array[SwState]) -> Array[SwState]:
	var twins: Array[SwState] = []
	for state in states:
		twins.append(_twins[state])
	return twins


func _with_keys(table: Dictionary, replacements: Dictionary) -> Dictionary:
	var rekeyed := {}
	for key: Variant in table:
		rekeyed[replacements[key]] = table[key]
	return rekeyed


func _traits(field: SwField) -> Array:
	return [field.id, field.name, field.type, field.least, field.most, field.choices.map(_traits)]


func _pair_variables(older: SwDefinition) -> void:
	for variable in older.variables:
		var index: int = newer.variable_indices.get(variable.name, -1)
		_variables.append(index)
		if index < 0 or _traits(variable) != _traits(newer.variables[index]):
			_keeps_variables = false
	_has_same_variables = _variables == range(newer.variables.size())


func _pair_states(older: SwDefinition) -> void:
	for state in older.states:
		var twin := newer.states[0] if state.is_root else newer.state_with_id(state.id)
		if twin == null or _shape(state, older) != _shape(twin, newer):
			continue
		# An id may have been given twice. A machine that is stuck in a choice tries it again.
		if not state.is_root and (older.state_with_id(state.id) != state or state.kind == "choice"):
			continue
		if not state.is_root and _twins.get(state.parent) != twin.parent:
			continue
		_twins[state] = twin
		for position in state.timers.size():
			_twins[older.timers[state.timers[position]]] = newer.timers[twin.timers[position]]
		if state.task:
			for succeeded: bool in [true, false]:
				_twins[older.outcome_event(state, succeeded)] = newer.outcome_event(twin, succeeded)


# All of a state that a save depends on.
func _shape(state: SwState, definition: SwDefinition) -> Array:
	var shape := [state.kind, state.outcome, state.is_leaf, state.is_timed, state.task_text]
	shape += [state.has_history, state.has_deep_history, state.is_resumable]
	for index in state.timers:
		var transition := definition.timers[index].move.transition
		shape.append([transition.id, transition.repeats])
	if state.is_parallel:
		for child in definition.states_at(state.children):
			shape.append(child.id)
	return shape
