# A loaded chart, which all its machines share. Declarations are dictionaries, as the export has them.

const SwEvent = preload("event.gd")

var id: String = ""
var name: String = ""
var is_stepped: bool = false
var tick_every: int = 0
var open_events: bool = false
var variables: Array = []
var variable_indices: Dictionary = {}
var initial_values: Array = []
var constants: Array = []
var params: Array = []
var host: Array = []
var guards: Array = []
var actions: Array = []
var events: Array = []
var events_by_name: Dictionary = {}
var states: Array = []
# One for each transition without a delay.
var moves: Array = []
# An event for each transition with one.
var timers: Array = []
var no_event: SwEvent = SwEvent.new(SwEvent.Kind.NONE, "")
var tick_event: SwEvent = SwEvent.new(SwEvent.Kind.TICK, "@tick")
var has_eventless: bool = false
var has_leave_if: bool = false
var has_history: bool = false
var has_stacks: bool = false

var _done_events: Dictionary = {}


# The event that the game means by a name, even if it is private; or null.
func event_called(event_name: String) -> SwEvent:
	if event_name in events_by_name:
		return events_by_name[event_name]
	if not open_events or event_name == "" or SwEvent.is_built_in(event_name):
		return null
	return SwEvent.new(SwEvent.Kind.NAMED, event_name)


func done_event(index: int) -> SwEvent:
	if not _done_events.has(index):
		_done_events[index] = SwEvent.new(SwEvent.Kind.DONE, "done.state." + states[index].path)
		_done_events[index].finished = states[index]
	return _done_events[index]


func states_at(indices: Array) -> Array:
	var found: Array = []
	for index in indices:
		found.append(states[index])
	return found
