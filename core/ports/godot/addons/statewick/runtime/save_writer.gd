extends RefCounted
## Writes a machine at rest as JSON that every runtime reads.

const SwContext = preload("context.gd")
const SwEnvelope = preload("envelope.gd")
const SwEvent = preload("event.gd")
const SwField = preload("field.gd")
const SwJsonWriter = preload("json_writer.gd")
const SwState = preload("state.gd")
const SwValues = preload("values.gd")

var _context: SwContext
# Of the states that the save names, by their ids.
var _paths: Dictionary = {}


func _init(context: SwContext) -> void:
	_context = context


func write() -> String:
	var history := []
	var stacks := []
	var save := {
		"statewickSave": 1,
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
		history.append(_memory(state, _context.memories[state.index]))
	for state in _in_document_order(_context.stacks):
		for record: Array[SwState] in _context.stacks[state.index]:
			stacks.append(_memory(state, record))
	return SwJsonWriter.write(save)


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


func _memory(keeper: SwState, states: Array[SwState]) -> Dictionary:
	return _with_state({"states": _ids_of(states)}, "owner", keeper)


func _timer(event: SwEvent) -> Dictionary:
	return _with_state({"transition": event.move.transition.id}, "source", event.move.transition.source)


func _fields(fields: Array[SwField], values: Array) -> Array[Dictionary]:
	var saved: Array[Dictionary] = []
	for position in fields.size():
		var field := fields[position]
		var value: Variant = values[position]
		# JSON has no number for three floats, so they are words.
		if value is float and not is_finite(value):
			value = SwValues.literal(value)
		saved.append({"name": field.name, "type": field.type, "value": value})
		if field.id != "":
			saved[position]["id"] = field.id
	return saved


func _envelope(envelope: SwEnvelope) -> Dictionary:
	var event := envelope.event
	var json := {"event": event.name} if event.move == null else _timer(event)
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
