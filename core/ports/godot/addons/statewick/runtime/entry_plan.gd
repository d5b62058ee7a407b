extends RefCounted
## Works out which states a transition enters, in document order.

const SwContext = preload("context.gd")
const SwDefinition = preload("definition.gd")
const SwState = preload("state.gd")

var states: Array[SwState] = []
var uses_history: bool = false

var _definition: SwDefinition
var _memories: Dictionary


func _init(context: SwContext) -> void:
	_definition = context.definition
	_memories = context.memories


## Replaces each history by what it stands for.
func effective(targets: Array[SwState]) -> Array[SwState]:
	var found: Array[SwState] = []
	for target in targets:
		if target.is_history:
			found.append_array(_remembered_by(target))
		else:
			found.append(target)
	return found


## Adds what is entered below a state; with no targets, its initial states.
func descend(state: SwState, targets: Array[SwState]) -> void:
	var wanted := effective(targets if targets else _definition.states_at(state.initial))
	for child in _definition.states_at(state.children):
		if child.is_region or (not state.is_parallel and child.is_or_holds(wanted[0])):
			states.append(child)
			descend(child, child.held_among(wanted))


func _remembered_by(history: SwState) -> Array[SwState]:
	uses_history = true
	var found: Array[SwState] = []
	for state: SwState in _memories.get(history.parent.index, []):
		if state.is_leaf if history.kind == "deep-history" else state.parent == history.parent:
			found.append(state)
	return found if found else effective(_definition.states_at(history.initial))
