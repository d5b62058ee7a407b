extends RefCounted
## One running instance of a chart. Wrong input is a fault, and changes nothing.

## The machine is at rest after a change, so it can be saved.
signal rested
signal faulted(message: String)
## The game did something that works, but that no proof of the chart covers.
signal warned(message: String)
signal logged(value: Variant)
## The chart sent an event to another agent, or to nobody, which is [code]null[/code].
signal message_sent(event: String, recipient: Variant, params: Dictionary)

enum Reply { REFUSED, ACCEPTED, QUEUED }

const SwCallback = preload("callback.gd")
const SwCensus = preload("census.gd")
const SwChart = preload("chart.gd")
const SwContext = preload("context.gd")
const SwDefinition = preload("definition.gd")
const SwEnvelope = preload("envelope.gd")
const SwEvent = preload("event.gd")
const SwGenerator = preload("generator.gd")
const SwHook = preload("hook.gd")
# For SwMachine.Reply: as a type, a bare Reply would be the game's class of that name.
const SwMachine = preload("machine.gd")
const SwMicrostep = preload("microstep.gd")
const SwOngoing = preload("ongoing.gd")
const SwQuietScheduler = preload("quiet_scheduler.gd")
const SwRecorder = preload("recorder.gd")
const SwSaveFitter = preload("save_fitter.gd")
const SwSaveReader = preload("save_reader.gd")
const SwSaveWriter = preload("save_writer.gd")
const SwScenarioWords = preload("scenario_words.gd")
const SwSelection = preload("selection.gd")
const SwState = preload("state.gd")
const SwTask = preload("task.gd")
const SwTasks = preload("tasks.gd")
const SwText = preload("text.gd")
const SwTimekeeper = preload("timekeeper.gd")
const SwValues = preload("values.gd")

const HOOK_LISTS: Array[StringName] = [&"leave_hooks", &"change_hooks", &"enter_hooks"]
const SEEN_BY_GUARDS: Array[StringName] = [
	&"bindings", &"agent_name", &"translator", &"now", &"random",
	&"values", &"memories", &"stacks", &"ongoing", &"overrides",
]
const NO_METHODS: Dictionary = {}

## Empty, or why the machine cannot run, or why the last save or restore failed.
var error: String = ""

# The node, a reload and the link use what is private here. A game does not.
var _chart: SwChart
var _context: SwQuietScheduler
var _is_sound: bool = false
var _hooks_added: int = 0
var _recorder: SwRecorder = null
# Where to look for a host function that a reload brings.
var _host_id: int = 0
var _methods: Dictionary = NO_METHODS
# A node's: what gives the name for the editor's list, and the translator for when the chart has text.
var _namer: Callable
var _spare_translator: Callable


## The host and the methods are as for [method bind_host].
func _init(chart: SwChart, host: Object = null, methods: Dictionary = {}) -> void:
	_chart = chart
	_context = SwQuietScheduler.new(chart.definition)
	_context.rested = rested
	_context.faulted = faulted
	_context.warned = warned
	_context.logged = logged
	_context.message_sent = message_sent
	if chart.definition.needs_ongoing:
		_context.ongoing = SwOngoing.new(_finish_task)
	bind_host(host, methods)
	if chart.error == "":
		SwCensus.add(self)


## A host function calls the host's method of the same name, unless [param methods] has an entry for it: the
## name of another method, a Callable, or [code][object, method, first arguments...][/code].
## A machine that has started keeps its functions if some of the new ones are missing.
func bind_host(host: Object, methods: Dictionary = {}) -> void:
	var bindings: Array[SwCallback] = []
	for function in _context.definition.host:
		bindings.append(_callback_for(host, methods.get(function.name, function.name)))
	error = _lack_in(bindings, _context.definition) if _chart.error == "" else _chart.error
	if error == "" or _context.status == "not started":
		_context.bind_to(bindings)
		_is_sound = error == ""
		_host_id = host.get_instance_id() if is_instance_valid(host) else 0
		_methods = methods if methods else NO_METHODS


## Whether the export is sound, and every host function has a method.
func is_runnable() -> bool:
	return _is_sound


## "not started", "running", "success" or "failure".
func status() -> String:
	return _context.status


## In milliseconds.
func time() -> int:
	return _context.now


## What [code]self[/code] means in the chart. By default it is the chart's name.
func set_agent_name(agent_name: String) -> void:
	if _recorder and agent_name != _context.agent_name:
		_recorder.rename(agent_name)
	_context.agent_name = agent_name


func set_seed(number: int) -> void:
	if number < 0:
		_refuse("%d cannot be a seed; use a whole number, 0 or more" % number)
		return
	if _recorder:
		_recorder.input_between_calls("seed %d" % (number % (SwGenerator.MODULUS - 1)))
	_context.random = SwGenerator.seeded(number)


## Its random(low, high) and chance(probability) give a draw, or null to leave it to the machine.
func set_dice(dice: Object) -> void:
	_context.dice = dice


## It gives the player's language for a text of the chart. Where it gives null or "", the text stays.
func set_translator(translator: Callable) -> void:
	_context.translator = SwCallback.new(translator, "")


## A signal of the game's takes the place of [signal warned], which spares each machine a connection.
func warn_through(replacement: Signal) -> void:
	_context.warned = replacement


func start(setup: Dictionary = {}) -> bool:
	if not _is_sound or _context.status != "not started":
		return _refuse("the machine has already started" if _is_sound else error)
	for variable: Variant in setup:
		if _index_to_set(str(variable), setup[variable]) < 0:
			return false
	for variable: Variant in setup:
		set_variable(str(variable), setup[variable])
	# A listener for warnings may have started it.
	if _context.status == "not started":
		if _recorder:
			_recorder.input_between_calls("start")
		_context.begin_call()
		_context.status = "running"
		SwMicrostep.enter_initial_states(_context)
		_finish_placing(true)
	return true


## Cancels its tasks, and makes it as new. It keeps its host, hooks, dice and translator.
func reset() -> bool:
	if _context.is_in_call:
		return _refuse("a machine cannot be reset from inside a callback; wait until the call returns")
	if _recorder:
		_recorder.input("reset")
	_context.cancel_tasks()
	_context.reset()
	if _recorder:
		_recorder.input("seed 0")
	_context.carried_milliseconds = 0.0
	return true


## Cancels the tasks of a machine that is about to be dropped. It works even inside a callback.
func abandon() -> void:
	if _recorder:
		_recorder.resync()
	_context.cancel_tasks()


func send(event: String, params: Dictionary = {}, sender: Variant = null) -> SwMachine.Reply:
	if _context.status != "running":
		if _context.status == "not started":
			_refuse_before_start()
		return Reply.REFUSED
	var found: SwEvent = _context.definition.events_by_name.get(event)
	var values: Variant = SwContext.NO_PARAMS
	# Most events need no arranging, and each call costs.
	if found == null or params or found.params or found.is_private:
		found = found if found else _context.definition.event_called(event)
		values = _arrange(event, found, params)
	if sender != null:
		values = values if SwValues.suits(sender, "agent") else "the sender of an event must be an agent"
		sender = str(sender)
	if values is String:
		_refuse(values)
		return Reply.REFUSED
	if _recorder:
		_recorder.input(SwScenarioWords.send_line.bind(found, values, sender), values + [sender])
	if found.is_restricted:
		return _send_restricted(found, values, sender)
	if _context.is_in_call or _context.definition.is_stepped:
		_context.enqueue(SwEnvelope.new(found, values, sender))
		return Reply.QUEUED
	_context.begin_call()
	var accepted := _context.deliver(found, values, sender)
	_context.finish_call()
	return Reply.ACCEPTED if accepted else Reply.REFUSED


## Under stepped pacing, handles one entry of the queue.
func step() -> SwMachine.Reply:
	# A game may step in every frame, with nothing to take.
	if not (_context.is_in_call or _context.queue):
		_context.conclude()
		return Reply.REFUSED
	if _recorder:
		_recorder.input("step")
	if _context.is_in_call:
		_context.defer(SwQuietScheduler.STEP)
		return Reply.QUEUED
	_context.begin_call()
	var accepted := _context.handle_queued()
	_context.finish_call()
	return Reply.ACCEPTED if accepted else Reply.REFUSED


func advance(milliseconds: int) -> void:
	if not _context.advance_quietly(milliseconds):
		_advance(milliseconds)


## Carries the fraction of a millisecond over to the next call.
func advance_seconds(seconds: float) -> void:
	if not (seconds >= 0.0 and seconds < SwValues.END_OF_TIME):
		_refuse("time cannot advance by %s s" % seconds)
		return
	advance(_context.carry_over(seconds))


func set_variable(variable: String, value: Variant) -> bool:
	var index := _index_to_set(variable, value)
	if index < 0:
		return false
	var field := _context.definition.variables[index]
	value = SwValues.converted(value, field.type)
	if _recorder:
		var verb := "setup" if _context.status == "not started" else "set"
		var words := [verb, SwScenarioWords.written_name(field.name), SwScenarioWords.written_value(value)]
		_recorder.input("%s %s = %s" % words, [value])
	value = field.clamped(value)
	if _context.is_in_call:
		_context.deferred_writes[index] = value
	else:
		_context.values[index] = value
	_context.quiet_until = 0
	if not field.is_input:
		_warn(_context.definition.warnings.about_set(field, _context.status != "not started"))
		_context.conclude()
	return true


func get_variable(variable: String) -> Variant:
	var index: int = _context.definition.variable_indices.get(variable, -1)
	if index < 0:
		index = _chart._family.index_of_variable_once_called(variable, _context.definition)
	if index >= 0:
		return _context.values[index]
	if _chart._family.had_variable(variable):
		return _chart._family.gone_value(variable, _context.definition.variant_name)
	_refuse("unknown variable " + SwText.quote(variable))
	return null


## Goes to a state as a forced transition would.
func jump(state: String) -> bool:
	var target := _state_called(state)
	if target == null:
		return false
	if target.is_gone():
		return _refuse("unknown state " + SwText.quote(state))
	if _context.is_in_call:
		return _refuse("the machine cannot jump to that state now")
	if _context.status == "not started":
		return _refuse_before_start()
	if _recorder:
		_recorder.input("jump " + SwScenarioWords.quoted(target.path))
	_context.begin_call()
	_context.begin_macrostep(_context.definition.no_event, [], null)
	SwMicrostep.jump_to(_context, target)
	_finish_placing(true)
	return true


## Whether the event would be accepted now. It asks queries but no hook, and changes nothing.
func can(event: String, params: Dictionary = {}) -> bool:
	var found := _context.definition.event_called(event)
	var values: Variant = _arrange(event, found, params)
	if _context.status != "running" or values is String:
		return false
	var copy := SwContext.new(_context.definition)
	for property in SEEN_BY_GUARDS:
		copy.set(property, _context.get(property))
	copy.active = _context.active.duplicate()
	copy.event = found
	copy.params = values
	return not SwSelection.select(copy, found).is_empty()


func is_active(state: String) -> bool:
	return _context.active.has(_state_called(state))


func active_leaves() -> Array[String]:
	var paths: Array[String] = []
	for state in _context.active:
		if state.is_leaf:
			paths.append(state.path)
	return paths


## A hook is a Callable, or an object and the name of its method. One that returns false vetoes.
## The result is for [method remove_hook].
func on_leave(state: String, hook: Variant, method: String = "") -> int:
	return _add_hook(&"leave_hooks", state, "*", hook, method)


func on_enter(state: String, hook: Variant, method: String = "") -> int:
	return _add_hook(&"enter_hooks", state, "*", hook, method)


func on_change(source: String, target: String, hook: Variant, method: String = "") -> int:
	return _add_hook(&"change_hooks", source, target, hook, method)


func remove_hook(number: int) -> void:
	for list in HOOK_LISTS:
		var kept: Array[SwHook] = []
		for hook: SwHook in _context.get(list):
			if hook.number != number:
				kept.append(hook)
		_context.set(list, kept)


func save() -> String:
	if not _is_at_rest("a machine cannot be saved in the middle of a step; wait until it is at rest"):
		return ""
	return SwSaveWriter.new(_context).write(_context.carried_milliseconds)


## Returns what it had to drop, as sentences.
func restore(text: String) -> Array[String]:
	if not _is_at_rest("a machine cannot be restored from inside a callback; wait until the call returns"):
		return []
	var reader := SwSaveReader.new()
	var saved := reader.read(text, _context.definition)
	if reader.error != "":
		error = reader.error
		return []
	if _recorder:
		# Sound JSON has line ends only between its tokens.
		_recorder.input("restore " + text.trim_prefix(char(0xFEFF)).replace("\r", "").replace("\n", ""))
	var fitter := SwSaveFitter.new(_context, saved)
	_context.cancel_tasks()
	fitter.fit()
	_context.carried_milliseconds = saved.get("carry", 0.0)
	_context.begin_call()
	_finish_fitting(fitter)
	error = ""
	return fitter.losses


## Keeps the recent past, in about this many lines at most. With 0 it stops.
func record(limit: int = SwRecorder.USUAL_LIMIT) -> void:
	if limit <= 0:
		_stop_recording()
		return
	_begin_recording(limit)
	_recorder.notes.limit = limit
	_context.catch_up_notes()
	_recorder.is_kept = true


## That past as a scenario, or "" if none is kept.
func recording() -> String:
	return _recorder.text() if _recorder else ""


# Empty, or which host functions have no method.
static func _lack_in(bindings: Array[SwCallback], definition: SwDefinition) -> String:
	var missing := PackedStringArray()
	for index in bindings.size():
		if not bindings[index].exists():
			var wanted: String = definition.host[index].name
			var callable: Callable = bindings[index].callable
			var method: String = str(callable.get_method()) if callable.is_standard() else ""
			var is_plain: bool = method in ["", wanted]
			missing.append(SwText.quote(wanted) + ("" if is_plain else " (%s)" % method))
	if missing.is_empty():
		return ""
	var names := [SwText.quote(definition.name), ", ".join(missing)]
	return "the host of %s lacks %s; give it a method for each" % names


# For an advance that is not known to be a quiet frame.
func _advance(milliseconds: int) -> void:
	if _context.status == "not started":
		_refuse_before_start()
	elif milliseconds < 0 or milliseconds > SwValues.END_OF_TIME - _context.now:
		_refuse("time cannot advance by %d ms" % milliseconds)
	elif _context.is_in_call:
		if _recorder:
			_recorder.wait(milliseconds)
		_context.defer(milliseconds)
	else:
		if _recorder:
			_recorder.begin_call()
		if _context.quiet_until == 0:
			_context.look_ahead()
			if _context.advance_quietly(milliseconds):
				return
		if _recorder:
			_recorder.wait(milliseconds)
		_context.advance(milliseconds)


func _begin_recording(limit: int) -> void:
	if _recorder == null:
		_context.catch_up_notes()
		_recorder = SwRecorder.new(_context, limit)
		_context.notes = _recorder.notes


func _stop_recording() -> void:
	_recorder = null
	_context.drop_notes()


# Has the other parts follow the context's definition.
func _adopt_definition() -> void:
	_context.adopt_definition()
	if _recorder:
		_recorder.restart()
	if _context.definition.has_translations and _context.translator == null and _spare_translator:
		set_translator(_spare_translator)


func _listed_name() -> String:
	var given: String = _namer.call() if _namer.is_valid() else ""
	return _context.agent_name if given == "" else given


# Starts what a save lacks, and ends the call.
func _finish_fitting(fitter: SwSaveFitter) -> void:
	var is_running := _context.status == "running"
	if is_running:
		for state in fitter.unfinished_tasks():
			SwTasks.start(_context, state)
		for timer in fitter.new_timers():
			SwTimekeeper.start_timer(_context, timer)
	_finish_placing(is_running and SwMicrostep.complete_configuration(_context))


func _warn(message: String) -> void:
	if _recorder and message != "":
		_recorder.input()
	_context.warn_in_a_call(message)


func _send_restricted(event: SwEvent, values: Array, sender: Variant) -> SwMachine.Reply:
	var is_queued := _context.is_in_call or _context.definition.is_stepped
	var accepted := _context.post(event, values, sender)
	for position in values.size():
		if not event.params[position].is_in_range(values[position]):
			_warn(_context.definition.warnings.about_param(event.name, event.params[position]))
	_context.conclude()
	if is_queued:
		return Reply.QUEUED
	return Reply.ACCEPTED if accepted else Reply.REFUSED


func _finish_task(task: SwTask, succeeded: bool) -> void:
	var state: SwState = _context.ongoing.tasks.find_key(task)
	if state == null:
		return
	var definition := _context.definition
	if _recorder:
		var names := [definition.host[state.task_function].name, SwScenarioWords.written_name(state.path)]
		_recorder.input(("finish" if succeeded else "fail") + " %s in %s" % names)
	_context.ongoing.tasks.erase(state)
	_context.post(definition.outcome_event(state, succeeded), [], _context.agent_name)
	if not succeeded:
		_warn(definition.warnings.about_failure(definition.host[state.task_function]))
	_context.conclude()


func _look_up(function_name: String) -> SwCallback:
	return _callback_for(instance_from_id(_host_id), _methods.get(function_name, function_name))


func _callback_for(host: Object, entry: Variant) -> SwCallback:
	if entry is Callable:
		return SwCallback.new(entry, "")
	if not (entry is Array):
		return SwCallback.new(host, str(entry))
	var parts: Array = entry
	if parts.size() < 2:
		return SwCallback.new(null, "")
	return SwCallback.new(parts[0], str(parts[1]), parts.slice(2))


func _is_at_rest(otherwise: String) -> bool:
	if _is_sound:
		error = otherwise if _context.is_in_call else ""
	return error == ""


func _finish_placing(are_eventless_due: bool) -> void:
	_context.has_news = true
	_context.is_settling = are_eventless_due
	_context.finish_call()


# What the game does about the fault is queued, as from any other callback.
func _refuse(message: String) -> bool:
	if _recorder:
		_recorder.input()
	if _context.is_in_call or _context.status != "running":
		_context.fault(message, false)
	else:
		_context.begin_call()
		_context.fault(message, false)
		_context.finish_call()
	return false


func _refuse_before_start() -> bool:
	return _refuse("the machine has not started; call start first" if _is_sound else error)


# The params of an event from the game in their declared order, or a complaint.
func _arrange(name: String, event: SwEvent, params: Dictionary) -> Variant:
	if event and not event.is_private:
		return event.arrange(params) if params or event.params else []
	if event:
		return "the event %s is private; only the chart may send it" % SwText.quote(name)
	if SwEvent.is_reserved_name(name):
		return "the event %s is built in; only the machine makes it" % SwText.quote(name)
	return "unknown event %s; declare it in the chart" % SwText.quote(name)


# The variable's index, or -1 if this was refused.
func _index_to_set(variable: String, value: Variant) -> int:
	var index: int = _context.definition.variable_indices.get(variable, -1)
	if index < 0:
		index = _chart._family.index_of_variable_once_called(variable, _context.definition)
	if index < 0:
		_refuse("unknown variable " + SwText.quote(variable))
		return -1
	var field := _context.definition.variables[index]
	if not SwValues.suits(value, field.type):
		var types := "%s, not %s" % [SwValues.WITH_ARTICLE[field.type], SwValues.describe_type(value)]
		_refuse("the variable %s is %s" % [SwText.quote(variable), types])
		return -1
	if field.choices and not field.admits(value):
		_refuse("the variable %s %s" % [SwText.quote(variable), field.refusal(value)])
		return -1
	return index


func _state_called(path: String) -> SwState:
	var state := _chart.state_called(path)
	if state == null:
		_refuse(_chart.why_no_state(path))
	return state


# Returns the hook's number, or 0 if it was refused.
func _add_hook(list: StringName, state: String, target: String, listener: Variant, method: String) -> int:
	for path: String in [state, target]:
		if path != "*" and _state_called(path) == null:
			return 0
	var hook := SwHook.new()
	hook.state = null if state == "*" else _state_called(state)
	hook.target = null if target == "*" else _state_called(target)
	hook.callback = SwCallback.new(listener, method)
	if not hook.callback.exists():
		var lack := "the object of a hook has no method " + SwText.quote(method)
		_refuse("the Callable of a hook leads to no function" if listener is Callable else lack)
		return 0
	_hooks_added += 1
	hook.number = _hooks_added
	var hooks: Array[SwHook] = []
	hooks.assign(_context.get(list) + [hook])
	_context.set(list, hooks)
	return _hooks_added
