# Works out which states a transition enters, in document order.

const SwContext = preload("context.gd")
const SwDefinition = preload("definition.gd")
const SwState = preload("state.gd")

var states: Array = []
var uses_history: bool = false

var _definition: SwDefinition = null
var _memories: Dictionary = {}


func _init(context: SwContext) -> void:
	_definition = context.definition
	_memories = context.memories


# Replaces each history by what it stands for.
func effective(targets: Array) -> Array:
	var found: Array = []
	for target in targets:
		found += _remembered_by(target) if target.is_history else [target]
	return found


# Adds what is entered below a state; with no targets, its initial states.
func descend(state: SwState, targets: Array) -> void:
	var wanted: Array = effective(targets if targets.size() > 0 else _definition.states_at(state.initial))
	for child in _definition.states_at(state.children):
		if child.is_region or (not state.is_parallel and child.is_or_holds(wanted[0])):
			states.append(child)
			descend(child, child.held_among(wanted))


func _remembered_by(history: SwState) -> Array:
	uses_history = true
	var found: Array = []
	for state in _memories.get(history.parent.index, []):
		if state.is_leaf if history.kind == "deep-history" else state.parent == history.parent:
			found.append(state)
	return found if found.size() > 0 else effective(_definition.states_at(history.initial))
