extends RefCounted
## Replaces all that a context holds by what a save says, as far as it fits this version of the chart.
## No code runs.

const SwContext = preload("context.gd")
const SwDefinition = preload("definition.gd")
const SwEnvelope = preload("envelope.gd")
const SwEvent = preload("event.gd")
const SwField = preload("field.gd")
const SwMicrostep = preload("microstep.gd")
const SwOngoing = preload("ongoing.gd")
const SwPausedTime = preload("paused_time.gd")
const SwSaveMatcher = preload("save_matcher.gd")
const SwState = preload("state.gd")
const SwText = preload("text.gd")
const SwValues = preload("values.gd")

var losses: Array[String] = []

var _context: SwContext
var _definition: SwDefinition
var _save: Dictionary
var _matcher: SwSaveMatcher
var _known_timers: Dictionary = {}


class SwAdmission:
	## With their ancestors, in document order.
	var states: Array[SwState] = []
	var lost_ids: Array[String] = []


# The save has passed the save reader, or comes straight from the writer.
func _init(context: SwContext, save: Dictionary) -> void:
	_context = context
	_definition = context.definition
	_save = save
	_matcher = SwSaveMatcher.new(_definition, save)


func fit() -> void:
	_context.reset()
	_context.now = int(_save["time"])
	_context.random = int(_save["random"])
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
		_claim_timer(waiting, false)
	for cooldown: Dictionary in _save.get("cooldowns", []):
		_fit_cooldown(cooldown)
	_fit_clocks()


## The timers of active states that the save does not list.
func new_timers() -> Array[SwEvent]:
	var timers: Array[SwEvent] = []
	for state in _context.active:
		for index in state.timers:
			if not _known_timers.has(_definition.timers[index]):
				timers.append(_definition.timers[index])
	return timers


## The active states whose tasks have to start again.
func unfinished_tasks() -> Array[SwState]:
	var ids: Array = _save.get("finishedTasks", [])
	var finished := ids.map(_matcher.state_of)
	var states: Array[SwState] = []
	for state in _context.active:
		if state.task and not finished.has(state) and not _context.ongoing.tasks.has(state):
			states.append(state)
	return states


func _fit_variable(saved: Dictionary) -> void:
	var index := _matcher.index_of_variable(saved)
	var variable := _definition.variables[index] if index >= 0 else null
	var subject := "the variable " + SwText.quote(variable.name if variable else saved["name"])
	if index < 0:
		losses.append("%s is gone; it was %s" % [subject, SwValues.literal(saved["value"])])
	elif not SwSaveMatcher.converts(saved, variable):
		var change := "%s is now %s" % [subject, SwValues.WITH_ARTICLE[variable.type]]
		losses.append("%s, so it starts afresh; it was %s" % [change, SwValues.literal(saved["value"])])
	else:
		var kept := SwSaveMatcher.values_for(saved, variable)
		var was: Variant = kept[0] if kept else saved["value"]
		var value: Variant = variable.clamped(was) if kept else _definition.initial_values[index]
		_context.values[index] = value
		if kept.is_empty() or not variable.is_in_range(was):
			var words := [subject, SwValues.literal(was), SwValues.literal(value)]
			losses.append("%s cannot be %s any more, so it is %s" % words)


# Of the states with these ids, admits those below `keeper` that can be active together. The last comes first,
# so that a state that was moved wins over its old parent.
func _admit(ids: Array, keeper: SwState) -> SwAdmission:
	var admission := SwAdmission.new()
	var together: Array[int] = []
	for position in ids.size():
		var id: String = ids[-1 - position]
		var joint := _matcher.state_of(id)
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
	var admitted := _admit(_save["active"], _definition.states[0])
	for id in admitted.lost_ids:
		if _matcher.state_of(id):
			losses.append("the state %s cannot be active with the others any more" % _matcher.name_of(id))
		else:
			losses.append("the active state %s is gone" % _matcher.name_of(id))
	var states := admitted.states
	_context.active = [_definition.states[0]]
	_context.active.append_array(states)
	_context.status = states[0].outcome if states and states[0].is_final else "running"


func _fit_histories() -> void:
	var seen: Array[SwState] = []
	for memory: Dictionary in _save["history"]:
		var keeper := _matcher.state_of(memory.get("owner", ""))
		var subject := "the history of " + _matcher.name_of(memory.get("owner", ""))
		if keeper == null or not keeper.has_history or seen.has(keeper):
			losses.append("what %s remembered has no place any more" % subject)
			continue
		seen.append(keeper)
		var admitted := _admit(memory["states"], keeper)
		for id in admitted.lost_ids:
			losses.append("%s cannot go back to %s any more" % [subject, _matcher.name_of(id)])
		if keeper.is_resumable:
			_context.ongoing.paused[keeper] = _fit_paused(memory, keeper, admitted.states)
		if admitted.states:
			_context.memories[keeper.index] = keeper.remembered_among(admitted.states)


func _has_room_for_a_record(keeper: SwState) -> bool:
	if keeper == null or not (keeper.is_root or keeper.is_region) or not _context.active.has(keeper):
		return false
	var records: Array = _context.stacks.get(keeper.index, [])
	return records.size() < SwMicrostep.MOST_RECORDS


func _fit_record(record: Dictionary) -> void:
	var keeper := _matcher.state_of(record.get("owner", ""))
	var admitted := _admit(record["states"], keeper if _has_room_for_a_record(keeper) else null)
	for id in admitted.lost_ids:
		losses.append("the push-down stack cannot go back to %s any more" % _matcher.name_of(id))
	var innermost: Array[SwState] = []
	for state in admitted.states:
		if innermost and innermost[-1] == state.parent:
			innermost.pop_back()
		innermost.append(state)
	if innermost.is_empty():
		return
	var records: Array = _context.stacks.get(keeper.index, [])
	if _definition.has_resuming_pops:
		_context.ongoing.stack(keeper, records.size(), _fit_paused(record, keeper, admitted.states))
	_context.stacks[keeper.index] = records + [innermost]


# Keeps the paused times of the states that are still around the keeper, or remembered.
func _fit_paused(memory: Dictionary, keeper: SwState, remembered: Array[SwState]) -> Dictionary:
	var by_index := {}
	for saved: Dictionary in memory.get("paused", []):
		var state := _matcher.state_of(saved["state"])
		if state and not state.is_root and (remembered.has(state) or state.is_or_holds(keeper)):
			by_index[state.index] = by_index.get(state.index, saved)
	var indices := by_index.keys()
	indices.sort()
	var times := {}
	for state in _definition.states_at(indices):
		times[state] = _fit_paused_time(state, by_index[state.index])
	return times


func _fit_paused_time(state: SwState, saved: Dictionary) -> SwPausedTime:
	var paused := SwPausedTime.new()
	paused.elapsed = int(saved["elapsed"])
	for countdown: Dictionary in saved.get("timers", []):
		var timer := _matcher.timer_of(state, countdown["transition"])
		if timer and not paused.timers.has(timer):
			paused.timers[timer] = int(countdown.get("left", SwPausedTime.SPENT))
		elif timer == null and countdown.has("left"):
			losses.append("a timer of %s was dropped" % _matcher.name_of(saved["state"]))
	return paused


func _fit_cooldown(saved: Dictionary) -> void:
	var transition := _matcher.rationed(saved["transition"])
	if transition and transition.once:
		_context.ongoing.cooldowns[transition.ration] = SwOngoing.NEVER
	elif not saved.has("left"):
		losses.append("a transition that was taken once is gone, or can now be taken again")
	elif transition == null:
		losses.append("a cooldown was dropped")
	elif saved["left"] > 0 and _context.status == "running":
		_context.ongoing.cooldowns[transition.ration] = _context.now + int(saved["left"])


# The clock of a state that the save did not time starts now.
func _fit_clocks() -> void:
	var elapsed := {}
	for clock: Dictionary in _save.get("clocks", []):
		elapsed[_matcher.state_of(clock["state"])] = clock["elapsed"]
	for state in _context.active:
		if state.is_timed:
			_context.ongoing.clocks[state] = _context.now - int(elapsed.get(state, 0))


# Null if it is gone, if its source is not active, or if the save has listed it already. An `every` may also
# wait in the queue, any number of times.
func _claim_timer(waiting: Dictionary, is_queued: bool) -> SwEvent:
	var source := _matcher.state_of(waiting.get("source", ""))
	if source == null or not _context.active.has(source) or not waiting.has("transition"):
		return null
	var timer := _matcher.timer_of(source, waiting["transition"])
	if timer == null or (is_queued and timer.move.transition.repeats):
		return timer
	if _known_timers.has(timer):
		return null
	_known_timers[timer] = true
	return timer


func _fit_params(event: SwEvent, waiting: Dictionary) -> Array:
	var by_position := {}
	for saved: Dictionary in waiting.get("params", []):
		var position := SwSaveMatcher.find_renamed(event.params, saved.get("id", ""), saved["name"])
		var kept := SwSaveMatcher.values_for(saved, event.params[position]) if position >= 0 else []
		if kept and not by_position.has(position):
			by_position[position] = kept[0]
		else:
			var words := [SwText.quote(waiting["event"]), SwText.quote(saved["name"])]
			losses.append("the waiting event %s has lost its param %s" % words)
	var params := []
	for position in event.params.size():
		params.append(by_position.get(position, _stand_in_for(event.params[position])))
	return params


func _stand_in_for(param: SwField) -> Variant:
	if not param.has_value:
		for shared in _definition.params:
			if shared.name == param.name:
				return shared.clamped(shared.value)
	return param.value


func _fit_waiting(waiting: Dictionary, is_timed: bool) -> void:
	var event: SwEvent = null
	var params := []
	var subject: String
	if waiting.has("transition"):
		subject = "a timer of " + _matcher.name_of(waiting.get("source", ""))
		event = _claim_timer(waiting, not is_timed)
	elif waiting.has("task"):
		subject = "the outcome of the task of " + _matcher.name_of(waiting["task"])
		var state := _matcher.state_of(waiting["task"])
		if state and state.task and _context.active.has(state) and not is_timed:
			event = _definition.outcome_event(state, not waiting.get("failed", false))
	else:
		var name: String = waiting["event"]
		subject = "the waiting event " + SwText.quote(name)
		var index := SwSaveMatcher.find_renamed(_definition.events, waiting.get("eventId", ""), name)
		event = _definition.events[index] if index >= 0 else _definition.event_called(name)
		params = _fit_params(event, waiting) if index >= 0 else []
		if "to" in waiting and not (is_timed and index >= 0):
			event = null
	if event == null or _context.status != "running":
		losses.append(subject + " was dropped")
		return
	var envelope := SwEnvelope.new(event, params, waiting.get("sender"))
	envelope.label = waiting.get("label", "")
	envelope.is_mail = waiting.has("to")
	envelope.recipient = waiting.get("to")
	if is_timed:
		_context.schedule(envelope, int(waiting.get("left", 0)))
	else:
		_context.queue.append(envelope)
