# One running instance of a chart. Wrong input is a fault, and changes nothing.

# warning-ignore-all:unused_signal
signal rested
signal faulted(message)
signal logged(value)
signal message_sent(event, recipient, params)

enum Reply { REFUSED, ACCEPTED, QUEUED }

const SwChart = preload("chart.gd")
const SwContext = preload("context.gd")
const SwEnvelope = preload("envelope.gd")
const SwEvent = preload("event.gd")
const SwGenerator = preload("generator.gd")
const SwMicrostep = preload("microstep.gd")
const SwSaveFitter = preload("save_fitter.gd")
const SwSaveReader = preload("save_reader.gd")
const SwSaveWriter = preload("save_writer.gd")
const SwScheduler = preload("scheduler.gd")
const SwSelection = preload("selection.gd")
const SwState = preload("state.gd")
const SwText = preload("text.gd")
const SwValues = preload("values.gd")

const NOT_STARTED: String = "the machine has not started; call start first"
const HOOK_LISTS: Array = ["leave_hooks", "change_hooks", "enter_hooks"]
# Keeps sixty sixtieths of a second from adding up to 999 ms.
const ROUNDING_SLACK: float = 0.000001

# Empty, or why the machine cannot run, or why the last save or restore failed.
var error: String = ""

var _chart: SwChart = null
var _context: SwContext = null
var _scheduler: SwScheduler = null
var _is_sound: bool = false
var _carried_milliseconds: float = 0.0
var _hooks_added: int = 0


# A host function calls the host's method of the same name, unless `methods` has an entry for it: the name of
# another method, or [object, method, first arguments...].
func _init(chart: SwChart, host: Object = null, methods: Dictionary = {}) -> void:
	_chart = chart
	_context = SwContext.new(chart.definition)
	_context.machine = weakref(self)
	_scheduler = SwScheduler.new(_context)
	error = chart.error if chart.error != "" else _bind(host, methods)
	_is_sound = error == ""


func status() -> String:
	return _context.status


func time() -> int:
	return _context.now


# What `self` means in the chart. By default it is the chart's name.
func set_agent_name(agent_name: String) -> void:
	_context.agent_name = agent_name


func set_seed(number: int) -> void:
	if number < 0:
		_refuse("%d cannot be a seed; use a whole number, 0 or more" % number)
	else:
		_context.random = SwGenerator.seeded(number)


# Its random(low, high) and chance(probability) give a draw, or null to leave it to the machine.
func set_dice(dice: Object) -> void:
	_context.dice = dice


func start(setup: Dictionary = {}) -> bool:
	if not _is_sound or _context.status != "not started":
		return _refuse("the machine has already started" if _is_sound else error)
	for variable in setup:
		if not _may_set(str(variable), setup[variable]):
			return false
	for variable in setup:
		set_variable(str(variable), setup[variable])
	_scheduler.begin_call()
	_context.status = "running"
	SwMicrostep.enter_initial_states(_context)
	_finish_placing(true)
	return true


func send(event: String, params: Dictionary = {}, sender = null) -> int:
	if _context.status != "running":
		if _context.status == "not started":
			_refuse(NOT_STARTED)
		return Reply.REFUSED
	var found: SwEvent = _context.definition.event_called(event)
	var values = _arrange(event, found, params)
	if sender != null:
		values = values if SwText.is_text(sender) else "the sender of an event must be an agent"
		sender = str(sender)
	if values is String:
		_refuse(values)
		return Reply.REFUSED
	if _scheduler.is_in_call or _context.definition.is_stepped:
		_context.queue.append(SwEnvelope.new(found, values, sender))
		return Reply.QUEUED
	_scheduler.begin_call()
	var accepted: bool = _scheduler.deliver(found, values, sender)
	_scheduler.finish_call()
	return Reply.ACCEPTED if accepted else Reply.REFUSED


func step() -> int:
	if _scheduler.is_in_call:
		_scheduler.deferred_calls.append(SwScheduler.STEP)
		return Reply.QUEUED
	_scheduler.begin_call()
	var accepted: bool = _scheduler.handle_queued()
	_scheduler.finish_call()
	return Reply.ACCEPTED if accepted else Reply.REFUSED


func advance(milliseconds: int) -> void:
	if _context.status == "not started":
		_refuse(NOT_STARTED)
	elif milliseconds < 0 or milliseconds > SwValues.END_OF_TIME - _context.now:
		_refuse("time cannot advance by %d ms" % milliseconds)
	elif _scheduler.is_in_call:
		_scheduler.deferred_calls.append(milliseconds)
	else:
		_scheduler.begin_call()
		_scheduler.begin_advance(milliseconds)
		_scheduler.finish_call()


func advance_seconds(seconds: float) -> void:
	if not (seconds >= 0.0 and seconds < SwValues.END_OF_TIME):
		_refuse("time cannot advance by %s s" % seconds)
		return
	var exact: float = _carried_milliseconds + seconds * 1000.0
	var whole: int = int(exact + ROUNDING_SLACK)
	_carried_milliseconds = exact - whole
	advance(whole)


func set_variable(variable: String, value) -> bool:
	if not _may_set(variable, value):
		return false
	var index: int = _context.definition.variable_indices[variable]
	var field: Dictionary = _context.definition.variables[index]
	value = SwValues.clamped(field, SwValues.converted(value, field["type"]))
	if _scheduler.is_in_call:
		_scheduler.deferred_writes[index] = value
	else:
		_context.values[index] = value
	return true


func get_variable(variable: String):
	if not _has_variable(variable):
		return null
	return _context.values[_context.definition.variable_indices[variable]]


func jump(state: String) -> bool:
	var target: SwState = _state_called(state)
	if target == null:
		return false
	if _scheduler.is_in_call or _context.status == "not started":
		return _refuse("the machine cannot jump to that state now" if _scheduler.is_in_call else NOT_STARTED)
	_scheduler.begin_call()
	_scheduler.begin_macrostep(_context.definition.no_event, [], null)
	SwMicrostep.jump_to(_context, target)
	_finish_placing(true)
	return true


func can(event: String, params: Dictionary = {}) -> bool:
	var found: SwEvent = _context.definition.event_called(event)
	var values = _arrange(event, found, params)
	if _context.status != "running" or values is String:
		return false
	var copy: SwContext = SwContext.new(_context.definition)
	for property in ["bindings", "agent_name", "random", "values", "memories", "stacks"]:
		copy.set(property, _context.get(property))
	copy.active = _context.active.duplicate()
	copy.event = found
	copy.params = values
	return SwSelection.select(copy, found).size() > 0


func is_active(state: String) -> bool:
	return _context.active.has(_state_called(state))


func active_leaves() -> Array:
	var paths: Array = []
	for state in _context.active:
		if state.is_leaf:
			paths.append(state.path)
	return paths


# A hook that returns false vetoes.
func on_leave(state: String, object: Object, method: String) -> int:
	return _add_hook("leave_hooks", {"state": state, "target": "*", "object": object, "method": method})


func on_enter(state: String, object: Object, method: String) -> int:
	return _add_hook("enter_hooks", {"state": state, "target": "*", "object": object, "method": method})


func on_change(source: String, target: String, object: Object, method: String) -> int:
	return _add_hook("change_hooks", {"state": source, "target": target, "object": object, "method": method})


func remove_hook(number: int) -> void:
	for list in HOOK_LISTS:
		var kept: Array = []
		for hook in _context.get(list):
			if hook["number"] != number:
				kept.append(hook)
		_context.set(list, kept)


func save() -> String:
	if not _is_at_rest("a machine cannot be saved in the middle of a step; wait until it is at rest"):
		return ""
	return SwSaveWriter.new(_context).write()


# Returns what it had to drop, as sentences.
func restore(text: String) -> Array:
	if not _is_at_rest("a machine cannot be restored from inside a callback; wait until the call returns"):
		return []
	var reader: SwSaveReader = SwSaveReader.new()
	var saved: Dictionary = reader.read(text, _context.definition)
	if reader.error != "":
		error = reader.error
		return []
	var fitter: SwSaveFitter = SwSaveFitter.new(_context, saved)
	fitter.fit()
	_scheduler.begin_call()
	var is_running: bool = _context.status == "running"
	if is_running:
		for timer in fitter.new_timers():
			SwMicrostep.start_timer(_context, timer)
	_finish_placing(is_running and SwMicrostep.complete_configuration(_context))
	error = ""
	return fitter.losses


# Returns a complaint, or nothing.
func _bind(host: Object, methods: Dictionary) -> String:
	var missing: Array = []
	for function in _context.definition.host:
		var entry = methods.get(function["name"], function["name"])
		var first_arguments: Array = entry.duplicate() if entry is Array else [host, entry]
		var object = first_arguments.pop_front()
		var method: String = str(first_arguments.pop_front())
		if not is_instance_valid(object) or not object.has_method(method):
			missing.append(SwText.quote(function["name"]))
		_context.bindings.append([object, method, first_arguments])
	if missing.size() == 0:
		return ""
	var names: Array = [SwText.quote(_chart.name), SwText.joined(missing, ", ")]
	return "the host of %s lacks %s; give it a method for each" % names


func _is_at_rest(otherwise: String) -> bool:
	if _is_sound:
		error = otherwise if _scheduler.is_in_call else ""
	return error == ""


func _finish_placing(are_eventless_due: bool) -> void:
	_scheduler.has_news = true
	_scheduler.is_settling = are_eventless_due
	_scheduler.finish_call()


# What the game does about the fault is queued, as from any other callback.
func _refuse(message: String) -> bool:
	if _scheduler.is_in_call or _context.status != "running":
		_context.fault(message)
	else:
		_scheduler.begin_call()
		_context.fault(message)
		_scheduler.finish_call()
	return false


# The params of an event from the game in their declared order, or a complaint.
func _arrange(name: String, event: SwEvent, params: Dictionary):
	if event != null and not event.is_private:
		return event.arrange(params) if params or event.params else []
	if event != null:
		return "the event %s is private; only the chart may send it" % SwText.quote(name)
	if SwEvent.is_built_in(name):
		return "the event %s is built in; only the machine makes it" % SwText.quote(name)
	return "unknown event %s; declare it in the chart" % SwText.quote(name)


func _has_variable(variable: String) -> bool:
	if variable in _context.definition.variable_indices:
		return true
	return _refuse("unknown variable " + SwText.quote(variable))


func _may_set(variable: String, value) -> bool:
	if not _has_variable(variable):
		return false
	var type: String = _context.definition.variables[_context.definition.variable_indices[variable]]["type"]
	if SwValues.suits(value, type):
		return true
	var words: Array = [SwText.quote(variable), SwValues.WITH_ARTICLE[type], SwValues.describe_type(value)]
	return _refuse("the variable %s is %s, not %s" % words)


func _state_called(path: String) -> SwState:
	var state: SwState = _chart.state_called(path)
	if state == null:
		_refuse(_chart.why_no_state(path))
	return state


# Returns the hook's number, or 0 if it was refused.
func _add_hook(list: String, hook: Dictionary) -> int:
	for key in ["state", "target"]:
		var path: String = hook[key]
		hook[key] = null if path == "*" else _state_called(path)
		if path != "*" and hook[key] == null:
			return 0
	if hook["object"] == null or not hook["object"].has_method(hook["method"]):
		_refuse("the object of a hook has no method " + SwText.quote(hook["method"]))
		return 0
	_hooks_added += 1
	hook["number"] = _hooks_added
	_context.set(list, _context.get(list) + [hook])
	return _hooks_added
