extends RefCounted
## Replaces all that a context holds by what a save says, as far as it fits this version of the chart.
## No code runs.

const SwContext = preload("context.gd")
const SwDefinition = preload("definition.gd")
const SwEnvelope = preload("envelope.gd")
const SwEvent = preload("event.gd")
const SwField = preload("field.gd")
const SwMicrostep = preload("microstep.gd")
const SwState = preload("state.gd")
const SwText = preload("text.gd")
const SwValues = preload("values.gd")

var losses: Array[String] = []

var _context: SwContext
var _definition: SwDefinition
var _save: Dictionary
# By id. That of the root is empty.
var _states: Dictionary = {}
var _known_timers: Dictionary = {}


class SwAdmission:
	## With their ancestors, in document order.
	var states: Array[SwState] = []
	var lost_ids: Array[String] = []


# The save has passed the save reader.
func _init(context: SwContext, save: Dictionary) -> void:
	_context = context
	_definition = context.definition
	_save = save
	for index in range(_definition.states.size() - 1, 0, -1):
		_states[_definition.states[index].id] = _definition.states[index]
	_states[""] = _definition.states[0]


func fit() -> void:
	_reset()
	for saved: Dictionary in _save["variables"]:
		_fit_variable(saved)
	if _save["status"] == "not started":
		return
	_fit_active_states()
	_fit_histories()
	for record: Dictionary in _save["stacks"]:
		_fit_record(record)
	for waiting: Dictionary in _save["queue"]:
		_fit_waiting(waiting, false)
	for waiting: Dictionary in _save["timers"]:
		_fit_waiting(waiting, true)
	for waiting: Dictionary in _save["spentTimers"]:
		_claim_timer(waiting)


## The timers of active states that the save does not list.
func new_timers() -> Array[SwEvent]:
	var timers: Array[SwEvent] = []
	for state in _context.active:
		for index in state.timers:
			if not _known_timers.has(index):
				timers.append(_definition.timers[index])
	return timers


func _reset() -> void:
	_context.status = "not started"
	_context.now = int(_save["time"])
	_context.random = int(_save["random"])
	_context.values = _definition.initial_values.duplicate()
	_context.active = []
	_context.memories = {}
	_context.stacks = {}
	_context.raised = []
	_context.queue = []
	_context.timers = []
	_context.event = _definition.no_event
	_context.params = []
	_context.sender = null


func _name_of(id: String) -> String:
	var paths: Dictionary = _save["paths"] if _save.get("paths") is Dictionary else {}
	var path: Variant = _save.get("name") if id == "" else paths.get(id)
	return SwText.quote(path if path is String else id)


func _converts(saved: Dictionary, wanted: SwField) -> bool:
	return saved["type"] == wanted.type or (saved["type"] == "int" and wanted.type == "float")


func _fit_variable(saved: Dictionary) -> void:
	var index: int = _definition.variable_indices.get(saved["name"], -1)
	var id: String = saved.get("id", "")
	if id != "" and (index < 0 or _definition.variables[index].id != id):
		index = _definition.variables.map(func(each: SwField) -> String: return each.id).find(id)
	var variable := _definition.variables[index] if index >= 0 else null
	var subject := "the variable " + SwText.quote(variable.name if variable else saved["name"])
	if index < 0:
		losses.append("%s is gone; it was %s" % [subject, SwValues.literal(saved["value"])])
	elif not _converts(saved, variable):
		var change := "%s is now %s" % [subject, SwValues.WITH_ARTICLE[variable.type]]
		losses.append("%s, so it starts afresh; it was %s" % [change, SwValues.literal(saved["value"])])
	else:
		var was: Variant = SwValues.converted(saved["value"], variable.type)
		var value: Variant = variable.clamped(was)
		_context.values[index] = value
		if value != was and not (value is float and is_nan(value)):
			var words := [subject, SwValues.literal(was), SwValues.literal(value)]
			losses.append("%s cannot be %s any more, so it is %s" % words)


# Of the states with these ids, admits those below `keeper` that can be active together. The last comes first,
# so that a state that was moved wins over its old parent.
func _admit(ids: Array, keeper: SwState) -> SwAdmission:
	var admission := SwAdmission.new()
	var together: Array[int] = []
	for position in ids.size():
		var id: String = ids[-1 - position]
		var joint: SwState = _states.get(id)
		if joint == null or keeper == null or not keeper.holds(joint) or joint.is_history:
			admission.lost_ids.append(id)
			continue
		var chain: Array[int] = []
		while joint != keeper and not together.has(joint.index):
			chain.append(joint.index)
			joint = joint.parent
		if chain and not joint.is_parallel and joint.held_among(_definition.states_at(together)):
			admission.lost_ids.append(id)
		else:
			together.append_array(chain)
	together.sort()
	admission.states = _definition.states_at(together)
	return admission


func _fit_active_states() -> void:
	var admitted := _admit(_save["active"], _states[""])
	for id in admitted.lost_ids:
		if id in _states:
			losses.append("the state %s cannot be active with the others any more" % _name_of(id))
		else:
			losses.append("the active state %s is gone" % _name_of(id))
	var states := admitted.states
	_context.active = [_definition.states[0]]
	_context.active.append_array(states)
	_context.status = states[0].outcome if states and states[0].is_final else "running"


func _fit_histories() -> void:
	var seen: Array[SwState] = []
	for memory: Dictionary in _save["history"]:
		var keeper: SwState = _states.get(memory.get("owner", ""))
		var subject := "the history of " + _name_of(memory.get("owner", ""))
		if keeper == null or not keeper.has_history or seen.has(keeper):
			losses.append("what %s remembered has no place any more" % subject)
			continue
		seen.append(keeper)
		var admitted := _admit(memory["states"], keeper)
		for id in admitted.lost_ids:
			losses.append("%s cannot go back to %s any more" % [subject, _name_of(id)])
		if admitted.states:
			_context.memories[keeper.index] = keeper.remembered_among(admitted.states)


func _has_room_for_a_record(keeper: SwState) -> bool:
	if keeper == null or not (keeper.is_root or keeper.is_region) or not _context.active.has(keeper):
		return false
	var records: Array = _context.stacks.get(keeper.index, [])
	return records.size() < SwMicrostep.MOST_RECORDS


func _fit_record(record: Dictionary) -> void:
	var keeper: SwState = _states.get(record.get("owner", ""))
	var admitted := _admit(record["states"], keeper if _has_room_for_a_record(keeper) else null)
	for id in admitted.lost_ids:
		losses.append("the push-down stack cannot go back to %s any more" % _name_of(id))
	var innermost: Array[SwState] = []
	for state in admitted.states:
		if innermost and innermost[-1] == state.parent:
			innermost.pop_back()
		innermost.append(state)
	if innermost:
		_context.stacks[keeper.index] = _context.stacks.get(keeper.index, []) + [innermost]


# Null if it is gone, if its source is not active, or if the save has listed it already.
func _claim_timer(waiting: Dictionary) -> SwEvent:
	var source: SwState = _states.get(waiting.get("source", ""))
	if source == null or not _context.active.has(source) or not waiting.has("transition"):
		return null
	for index in source.timers:
		var timer := _definition.timers[index]
		if timer.move.transition.id == waiting["transition"] and not _known_timers.has(index):
			_known_timers[index] = true
			return timer
	return null


func _fit_params(event: SwEvent, saved: Array) -> Array:
	var names := saved.map(func(field: Dictionary) -> String: return field["name"])
	var used: Array[int] = []
	var params := []
	for param in event.params:
		var position := names.find(param.name)
		if position >= 0 and _converts(saved[position], param):
			used.append(position)
			params.append(SwValues.converted(saved[position]["value"], param.type))
		else:
			params.append(param.value)
	for position in saved.size():
		if not used.has(position):
			var words := [SwText.quote(event.name), SwText.quote(names[position])]
			losses.append("the waiting event %s has lost its param %s" % words)
	return params


func _fit_waiting(waiting: Dictionary, is_timed: bool) -> void:
	var is_timer := waiting.has("transition")
	var is_declared: bool = not is_timer and waiting["event"] in _definition.events_by_name
	var event := _claim_timer(waiting) if is_timer else _definition.event_called(waiting["event"])
	var params := _fit_params(event, waiting.get("params", [])) if is_declared else []
	if event == null or _context.status != "running" or ("to" in waiting and not (is_timed and is_declared)):
		if is_timer:
			losses.append("a timer of %s was dropped" % _name_of(waiting.get("source", "")))
		else:
			losses.append("the waiting event %s was dropped" % SwText.quote(waiting["event"]))
		return
	var envelope := SwEnvelope.new(event, params, waiting.get("sender"))
	envelope.label = waiting.get("label", "")
	envelope.is_mail = waiting.has("to")
	envelope.recipient = waiting.get("to")
	if is_timed:
		_context.schedule(envelope, int(waiting.get("left", 0)))
	else:
		_context.queue.append(envelope)
