extends RefCounted
## Writes a machine at rest as JSON that every runtime reads.

const SwContext = preload("context.gd")
const SwEnvelope = preload("envelope.gd")
const SwEvent = preload("event.gd")
const SwField = preload("field.gd")
const SwFormats = preload("formats.gd")
const SwJsonWriter = preload("json_writer.gd")
const SwOngoing = preload("ongoing.gd")
const SwPausedTime = preload("paused_time.gd")
const SwState = preload("state.gd")
const SwTransition = preload("transition.gd")
const SwValues = preload("values.gd")

var _context: SwContext
# Of the states that the save names, by their ids.
var _paths: Dictionary = {}
var _is_for_text: bool = false


func _init(context: SwContext) -> void:
	_context = context


## The carry is the fraction of a millisecond that advancing by seconds has left over.
func write(carry: float) -> String:
	return SwJsonWriter.write(capture_for_text(carry))


## The save as the JSON writer takes it. It shares nothing with the machine.
func capture_for_text(carry: float = 0.0) -> Dictionary:
	_is_for_text = true
	return capture(carry)


## The save as the save reader would give it.
func capture(carry: float = 0.0) -> Dictionary:
	var history := []
	var stacks := []
	var save := {
		"statewickSave": SwFormats.VERSION,
		"chart": _context.definition.id,
		"name": _context.definition.name,
		"status": _context.status,
		"time": _context.now,
		"random": _context.random,
		"active": _ids_of(_context.active),
		"history": history,
		"stacks": stacks,
		"variables": _fields(_context.definition.variables, _context.values),
		"queue": _context.queue.map(_envelope),
		"timers": _context.timers.map(_envelope),
		"spentTimers": _spent_timers(),
		"paths": _paths,
	}
	for state in _in_document_order(_context.memories):
		var times: Dictionary = _context.ongoing.paused[state] if state.is_resumable else {}
		history.append(_memory(state, _context.memories[state.index], times))
	for state in _in_document_order(_context.stacks):
		var records: Array = _context.stacks[state.index]
		var has_times := _context.definition.has_resuming_pops
		for position in records.size():
			var times: Dictionary = _context.ongoing.stacked[state][position] if has_times else {}
			stacks.append(_memory(state, records[position], times))
	if carry != 0.0:
		save["carry"] = carry
	if _context.ongoing:
		_add_ongoing(save, _context.ongoing)
	return save


func _add_ongoing(save: Dictionary, ongoing: SwOngoing) -> void:
	var cooldowns := []
	for transition in _context.definition.rations:
		if ongoing.cooldowns.has(transition.ration):
			var until: int = ongoing.cooldowns[transition.ration]
			cooldowns.append(_countdown(transition, until - _context.now, until != SwOngoing.NEVER))
	var clocks := []
	var finished: Array[SwState] = []
	for state in _context.active:
		if state.is_timed:
			clocks.append(_with_state({"elapsed": _context.elapsed(state)}, "state", state))
		if state.task and not ongoing.tasks.has(state):
			finished.append(state)
	_with(save, "cooldowns", cooldowns)
	_with(save, "clocks", clocks)
	_with(save, "finishedTasks", _ids_of(finished))


# What is empty or false goes without saying.
func _with(json: Dictionary, key: String, value: Variant) -> Dictionary:
	if value:
		json[key] = value
	return json


func _countdown(transition: SwTransition, left: int, is_counting: bool) -> Dictionary:
	return {"transition": transition.id, "left": left} if is_counting else {"transition": transition.id}


func _in_document_order(by_index: Dictionary) -> Array[SwState]:
	var indices := by_index.keys()
	indices.sort()
	return _context.definition.states_at(indices)


func _ids_of(states: Array[SwState]) -> Array[String]:
	var ids: Array[String] = []
	for state in states:
		if not state.is_root:
			_paths[state.id] = state.path
			ids.append(state.id)
	return ids


# The root goes without saying.
func _with_state(json: Dictionary, key: String, state: SwState) -> Dictionary:
	if not state.is_root:
		json[key] = _ids_of([state])[0]
	return json


func _memory(keeper: SwState, states: Array[SwState], times: Dictionary) -> Dictionary:
	var paused := []
	for state: SwState in times:
		paused.append(_paused_time(state, times[state]))
	return _with(_with_state({"states": _ids_of(states)}, "owner", keeper), "paused", paused)


func _paused_time(state: SwState, time: SwPausedTime) -> Dictionary:
	var timers := []
	for timer: SwEvent in time.timers:
		var left: int = time.timers[timer]
		timers.append(_countdown(timer.move.transition, left, left != SwPausedTime.SPENT))
	var json := _with_state({"elapsed": time.elapsed if state.is_timed else 0}, "state", state)
	return _with(json, "timers", timers)


func _timer(event: SwEvent) -> Dictionary:
	return _with_state({"transition": event.move.transition.id}, "source", event.move.transition.source)


func _fields(fields: Array[SwField], values: Array) -> Array[Dictionary]:
	var saved: Array[Dictionary] = []
	for position in fields.size():
		var field := fields[position]
		var value: Variant = values[position]
		# JSON has no number for three floats, so they are words.
		if _is_for_text and value is float and not is_finite(value):
			value = SwValues.literal(value)
		saved.append({"name": field.name, "type": field.type, "value": value})
		_with(saved[position], "id", field.id)
		var choice := field.choice_called(value)
		if choice:
			_with(saved[position], "valueId", choice.id)
	return saved


func _subject(event: SwEvent) -> Dictionary:
	if event.move:
		return _timer(event)
	if event.finished:
		var outcome := _with_state({}, "task", event.finished)
		return _with(outcome, "failed", event.kind == SwEvent.SwKind.TASK_FAILED)
	return _with({"event": event.name}, "eventId", event.id)


func _envelope(envelope: SwEnvelope) -> Dictionary:
	var event := envelope.event
	var json := _subject(event)
	if envelope.params:
		json["params"] = _fields(event.params, envelope.params)
	if envelope.sender != null:
		json["sender"] = envelope.sender
	if envelope.label != "":
		json["label"] = envelope.label
	if envelope.is_mail:
		json["to"] = envelope.recipient
	if envelope.due > _context.now:
		json["left"] = envelope.due - _context.now
	return json


func _spent_timers() -> Array[Dictionary]:
	var pending := {}
	for envelope: SwEnvelope in _context.queue + _context.timers:
		pending[envelope.event] = true
	var spent: Array[Dictionary] = []
	for state in _context.active:
		for index in state.timers:
			if not pending.has(_context.definition.timers[index]):
				spent.append(_timer(_context.definition.timers[index]))
	return spent
