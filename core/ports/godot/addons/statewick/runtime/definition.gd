extends RefCounted
## A loaded chart, which all its machines share.

const SwEvent = preload("event.gd")
const SwField = preload("field.gd")
const SwHostFunction = preload("host_function.gd")
const SwMove = preload("move.gd")
const SwState = preload("state.gd")

var id: String = ""
var name: String = ""
var is_stepped: bool = false
var tick_every: int = 0
var open_events: bool = false
var variables: Array[SwField] = []
var variable_indices: Dictionary = {}
var initial_values: Array = []
var constants: Array[SwField] = []
var params: Array[SwField] = []
var host: Array[SwHostFunction] = []
var events: Array[SwEvent] = []
var events_by_name: Dictionary = {}
var states: Array[SwState] = []
## One for each transition without a delay.
var moves: Array[SwMove] = []
## An event for each transition with one.
var timers: Array[SwEvent] = []
var no_event := SwEvent.new(SwEvent.SwKind.NONE, "")
var tick_event := SwEvent.new(SwEvent.SwKind.TICK, "@tick")
var has_eventless: bool = false
var has_leave_if: bool = false
var has_history: bool = false
var has_stacks: bool = false

var _done_events: Dictionary = {}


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


func states_at(indices: Array) -> Array[SwState]:
	var found: Array[SwState] = []
	for index: int in indices:
		found.append(states[index])
	return found
