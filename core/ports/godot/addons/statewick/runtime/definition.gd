extends RefCounted
## A loaded chart, which all its machines share.

const SwEvent = preload("event.gd")
const SwField = preload("field.gd")
const SwHostFunction = preload("host_function.gd")
const SwMove = preload("move.gd")
const SwState = preload("state.gd")
const SwTransition = preload("transition.gd")
const SwWarnings = preload("warnings.gd")

var id: String = ""
var name: String = ""
## Empty for the chart's own values.
var variant_name: String = ""
var is_stepped: bool = false
var tick_every: int = 0
var open_events: bool = false
var variables: Array[SwField] = []
var variable_indices: Dictionary = {}
var initial_values: Array = []
var constants: Array[SwField] = []
var constants_by_name: Dictionary = {}
var params: Array[SwField] = []
var host: Array[SwHostFunction] = []
var events: Array[SwEvent] = []
var events_by_name: Dictionary = {}
var states: Array[SwState] = []
## The first that has each id. The root is not among them.
var states_by_id: Dictionary = {}
## One for each transition without a delay.
var moves: Array[SwMove] = []
## An event for each transition with one.
var timers: Array[SwEvent] = []
## For each cooldown or `once`, the first of the transitions that share it.
var rations: Array[SwTransition] = []
## What the start enters, once that has been needed.
var first_states: Array[SwState] = []
## By the index of a leaf, once each has been needed.
var frames: Dictionary = {}
## Gets the definition and a tree, and gives a quicker node. To preload its script here would make a cycle.
var quicken: Callable
var warnings := SwWarnings.new()
var no_event := SwEvent.new(SwEvent.SwKind.NONE, "")
var tick_event := SwEvent.new(SwEvent.SwKind.TICK, "@tick")
var has_eventless: bool = false
var has_tick_transitions: bool = false
var has_leave_if: bool = false
var has_history: bool = false
var has_stacks: bool = false
var has_resuming_pops: bool = false
## Whether time alone can have eventless transitions tried, with no tick.
var has_alarms: bool = false
var has_translations: bool = false
var needs_ongoing: bool = false
## Whether it has no history, stack, cooldown or `once`.
var is_plain: bool = true

var _done_events: Dictionary = {}
# By the index of a state, which is negated for a failure.
var _outcome_events: Dictionary = {}


## The event that the game means by a name, even if it is private; or null.
func event_called(event_name: String) -> SwEvent:
	if event_name in events_by_name:
		return events_by_name[event_name]
	if not open_events or event_name == "" or SwEvent.is_reserved_name(event_name):
		return null
	return SwEvent.new(SwEvent.SwKind.NAMED, event_name)


func done_event(state: SwState) -> SwEvent:
	if not _done_events.has(state.index):
		var event := SwEvent.new(SwEvent.SwKind.DONE, "done.state." + state.path)
		event.finished = state
		_done_events[state.index] = event
	return _done_events[state.index]


func outcome_event(state: SwState, succeeded: bool) -> SwEvent:
	var key := state.index if succeeded else -state.index
	if not _outcome_events.has(key):
		var kind := SwEvent.SwKind.TASK_DONE if succeeded else SwEvent.SwKind.TASK_FAILED
		var event := SwEvent.new(kind, "@done" if succeeded else "@failed")
		event.finished = state
		_outcome_events[key] = event
	return _outcome_events[key]


## Null if there is none.
func state_with_id(state_id: String) -> SwState:
	return states_by_id.get(state_id)


func states_at(indices: Array) -> Array[SwState]:
	var found: Array[SwState] = []
	for index: int in indices:
		found.append(states[index])
	return found
