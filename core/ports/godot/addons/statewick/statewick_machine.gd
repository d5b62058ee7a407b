@tool
@icon("icon.svg")
class_name StatewickMachine
extends Node
## Plays a Statewick export. Its host, by default its parent, has a method for each host function.
##
## Its properties can be set at any time, as in the parent's [method Node._ready].

## A state was entered. The change holds its path as [code]state[/code].
signal entered(change: Dictionary)
## A transition has left its source, and is about to enter its target.
signal changed(change: Dictionary)
## The machine is at rest after a change, so it can be saved.
signal rested
## While nothing is connected to this, a fault is printed as an error.
signal faulted(message: String)
## The game did something that no proof covers. While nothing is connected to this, it is printed.
signal warned(message: String)
signal logged(value: Variant)
## The chart sent an event to another agent, or to nobody, which is [code]null[/code].
signal message_sent(event: String, recipient: Variant, params: Dictionary)

# As types these go by their full names, since a bare Clock would be the game's class of that name.
enum Clock { IDLE, PHYSICS, MANUAL }
enum Reply { REFUSED, ACCEPTED, QUEUED }

const SwChart = preload("runtime/chart.gd")
const SwInspector = preload("inspector/inspector.gd")
const SwMachine = preload("runtime/machine.gd")
const SwQuietScheduler = preload("runtime/quiet_scheduler.gd")
const SwRecorder = preload("runtime/recorder.gd")
const SwTreeLink = preload("link/tree_link.gd")

## A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_MARKS: String = "=+-@＝＋－＠"
## By clock.
const FRAME_NOTIFICATIONS: Array[int] = [NOTIFICATION_PROCESS, NOTIFICATION_PHYSICS_PROCESS, -1]
const NO_METHODS: Dictionary = {}

static var _charts_by_file: Dictionary = {}

## The export. Nodes with the same file share one chart. Another file makes a new machine, without the hooks.
@export_file("*.json") var chart_file: String = "":
	set = _set_chart_file
## One of the chart's variants, or empty for the chart's own values. Another makes a new machine too.
@export var variant: String = "":
	set = _set_variant
## The node with the host functions; by default the parent.
@export var host: Node = null:
	set = _set_host
## The method for a host function, where it has another name.
@export var methods: Dictionary = {}:
	set = _set_methods
## What [code]self[/code] means in the chart; by default the chart's name.
@export var agent_name: String = "":
	set = _set_agent_name
## The same seed gives the same draws. With -1 the node takes one of its own from
## [method @GlobalScope.randi].
@export var random_seed: int = -1:
	set = _set_random_seed
## Starts the machine once the scene is ready, or at the first event if that is sooner.
@export var autostart: bool = true
## The frames on which time advances and the machine steps.
@export var clock: StatewickMachine.Clock = Clock.IDLE:
	set = _set_clock
## Lets Statewick's editor watch, stop and edit all the game's machines. One node with this links the whole
## game until it ends, in a debug build only.
@export var live_link: bool = false:
	set = _set_live_link
## What the chart's inputs start as, by name. The inspector has a field for each.
@export var inputs: Dictionary = {}

# Null in a game.
var _inspector: SwInspector = SwInspector.new(self) if Engine.is_editor_hint() else null
var _chart: SwChart = null
var _frame_notification: int = NOTIFICATION_PROCESS
var _machine: SwMachine = null
# The machine's, at hand for a quiet frame.
var _context: SwQuietScheduler = null
# What the machine's host functions were last looked up in.
var _bound_host_id: int = 0
var _bound_methods: Dictionary = NO_METHODS


func _ready() -> void:
	_set_clock(clock)
	if _inspector:
		return
	_set_live_link(live_link)
	# The parent's _ready comes after this one, and may still set properties.
	_begin.call_deferred()


# It comes in every frame anyway, so a _process would be a second call.
func _notification(what: int) -> void:
	if what == _frame_notification:
		var seconds := get_process_delta_time() if clock == Clock.IDLE else get_physics_process_delta_time()
		# With a time scale of 0, an advance would still tick.
		if seconds > 0.0 and _context and not _context.advance_seconds_quietly(seconds):
			_play_a_frame(seconds)
	elif _inspector and what in [NOTIFICATION_APPLICATION_FOCUS_IN, NOTIFICATION_EDITOR_POST_SAVE]:
		# The chart may have been exported again, or the host's script edited.
		_refresh_inspector()


func _get_configuration_warnings() -> PackedStringArray:
	return _inspector.warnings() if _inspector else PackedStringArray()


func _get_property_list() -> Array[Dictionary]:
	var none: Array[Dictionary] = []
	return _inspector.properties() if _inspector else none


func _validate_property(property: Dictionary) -> void:
	if property["name"] == "inputs":
		property["usage"] = PROPERTY_USAGE_STORAGE
	elif property["name"] == "variant" and _inspector:
		SwInspector.SwChartOutline.offer(property, _inspector.outline().named("variants").keys())


func _get(property: StringName) -> Variant:
	if _inspector and property in [&"open_chart", &"write_host_functions"]:
		return Callable(_inspector, property)
	if not _property_can_revert(property):
		return null
	return inputs.get(_inspector.input_of(property), _property_get_revert(property))


func _set(property: StringName, value: Variant) -> bool:
	if not _property_can_revert(property):
		return false
	# A copy, since an instance of a scene shares it. An input that is left alone follows the chart.
	inputs = inputs.duplicate()
	inputs[_inspector.input_of(property)] = value
	if value == _property_get_revert(property):
		inputs.erase(_inspector.input_of(property))
	return true


func _property_can_revert(property: StringName) -> bool:
	return _inspector != null and _inspector.input_of(property) != ""


func _property_get_revert(property: StringName) -> Variant:
	return _inspector.default_of(_inspector.input_of(property)) if _property_can_revert(property) else null


## Empty, or why the machine cannot run, or why the last save, restore or reload failed.
func error() -> String:
	if _loaded().error != "" and not FileAccess.file_exists(chart_file):
		return "there is no such file; set chart_file to an export"
	return _machine.error


## [param setup] gives variables their first values, over those of [member inputs].
func start(setup: Dictionary = {}) -> bool:
	var machine := _loaded()
	var all := setup.duplicate()
	for input: String in inputs:
		# The chart may have lost one since the scene was saved.
		if not setup.has(input) and _chart.definition.variable_indices.has(input):
			all[input] = inputs[input]
	return machine.start(all)


## Cancels the tasks and makes the machine as new, with its host and hooks. With [member autostart] it starts
## again at the end of the frame, or once it is back in the tree.
func reset() -> bool:
	if not _loaded().reset():
		return false
	_set_random_seed(random_seed)
	_begin_again.call_deferred()
	return true


func send(event: String, params: Dictionary = {}, sender: Variant = null) -> StatewickMachine.Reply:
	return _started().send(event, params, sender) as StatewickMachine.Reply


## Under stepped pacing, handles one entry of the queue.
func step() -> StatewickMachine.Reply:
	return _started().step() as StatewickMachine.Reply


func advance(milliseconds: int) -> void:
	_started().advance(milliseconds)


func advance_seconds(seconds: float) -> void:
	_started().advance_seconds(seconds)


## Goes to a state as a forced transition would.
func jump(state: String) -> bool:
	return _started().jump(state)


func set_variable(variable: String, value: Variant) -> bool:
	return _loaded().set_variable(variable, value)


func get_variable(variable: String) -> Variant:
	return _loaded().get_variable(variable)


func set_seed(number: int) -> void:
	_loaded().set_seed(number)


## Its random(low, high) and chance(probability) give a draw, or null to leave it to the machine.
func set_dice(dice: Object) -> void:
	_loaded().set_dice(dice)


## Whether the event would be accepted now.
func can(event: String, params: Dictionary = {}) -> bool:
	return _loaded().can(event, params)


func is_active(state: String) -> bool:
	return _loaded().is_active(state)


func active_leaves() -> Array[String]:
	return _loaded().active_leaves()


## "not started", "running", "success" or "failure".
func status() -> String:
	return _loaded().status()


## In milliseconds.
func time() -> int:
	return _loaded().time()


## What the designer wrote under the state's Data.
func data(state: String) -> Variant:
	_loaded()
	return _chart.data(state)


## A value or a list, as the variant has it. Null if the chart has no such constant.
func constant(constant_name: String) -> Variant:
	_loaded()
	return _chart.constant(constant_name)


## A hook that returns false vetoes. The result is for [method remove_hook].
func on_leave(state: String, hook: Callable) -> int:
	return _loaded().on_leave(state, hook)


func on_enter(state: String, hook: Callable) -> int:
	return _loaded().on_enter(state, hook)


func on_change(source: String, target: String, hook: Callable) -> int:
	return _loaded().on_change(source, target, hook)


func remove_hook(number: int) -> void:
	_loaded().remove_hook(number)


func save() -> String:
	return _loaded().save()


## Returns what it had to drop, as sentences.
func restore(text: String) -> Array[String]:
	return _loaded().restore(text)


## Keeps the recent past, in about this many lines at most. With 0 it stops.
func record(limit: int = SwRecorder.USUAL_LIMIT) -> void:
	_loaded().record(limit)


## That past as a scenario, or "" if none is kept.
func recording() -> String:
	return _loaded().recording()


## Moves all nodes with this [member chart_file] to a newer export, and those that are made later too.
## Returns what they had to drop, as sentences. If it fails, nothing changes, and [method error] says why.
func reload_chart(text: String) -> Array[String]:
	var machine := _loaded()
	var chart := _chart_in(chart_file)
	var losses := chart.reload(text)
	if machine.is_runnable():
		machine.error = chart.reload_error
	elif _chart.error != "" and chart.reload_error == "":
		# It may have got the file or the variant that it lacked.
		_drop_machine()
	return losses


## The same with what [member chart_file] holds now.
func reload_chart_file() -> Array[String]:
	return reload_chart(FileAccess.get_file_as_string(chart_file))


static func _chart_in(file: String) -> SwChart:
	if not _charts_by_file.has(file):
		var chart := SwChart.new(FileAccess.get_file_as_string(file))
		if chart.error != "":
			return chart
		_charts_by_file[file] = chart
	return _charts_by_file[file]


static func _looks_like_a_formula(text: String) -> bool:
	var first := text.lstrip(" \t\r\n").left(1)
	return first != "" and FORMULA_MARKS.contains(first)


func _set_chart_file(file: String) -> void:
	if file != chart_file:
		chart_file = file
		_drop_machine()


func _set_variant(variant_name: String) -> void:
	if variant_name != variant:
		variant = variant_name
		_drop_machine()


func _refresh_inspector() -> void:
	if _inspector:
		notify_property_list_changed()
		update_configuration_warnings()


func _drop_machine() -> void:
	_refresh_inspector()
	var old := _machine
	if old:
		old.abandon()
		_machine = null
		_context = null
		if old._context.is_in_call:
			_keep_until_now.call_deferred(old)
		if is_node_ready():
			_begin.call_deferred()


# A call that is under way still needs its machine's signals.
func _keep_until_now(_old: SwMachine) -> void:
	pass


func _set_host(node: Node) -> void:
	host = node
	_rebind()


func _set_methods(names: Dictionary) -> void:
	methods = names
	_rebind()


func _set_agent_name(text: String) -> void:
	agent_name = text
	if _machine:
		_machine.set_agent_name(_chart.name if text == "" else text)


func _set_random_seed(number: int) -> void:
	random_seed = number
	if _machine:
		_machine.set_seed(randi() if number < 0 else number)


func _set_clock(frames: StatewickMachine.Clock) -> void:
	clock = frames
	_frame_notification = FRAME_NOTIFICATIONS[clock]
	set_process(clock == Clock.IDLE and _inspector == null)
	set_physics_process(clock == Clock.PHYSICS and _inspector == null)


func _set_live_link(is_on: bool) -> void:
	live_link = is_on
	if is_on and is_inside_tree() and _inspector == null:
		SwTreeLink.turn_on(get_tree())


func _name_for_the_editor() -> String:
	return str(get_parent().name) if agent_name == "" and get_parent() else agent_name


func _loaded() -> SwMachine:
	if _machine == null:
		_make_machine()
	if _context.status == "not started":
		# The node may have got its parent since, or the table an entry.
		_rebind()
	return _machine


func _make_machine() -> void:
	_chart = _chart_in(chart_file) if variant == "" else _chart_in(chart_file).variant(variant)
	_machine = SwMachine.new(_chart)
	_context = _machine._context
	_bound_host_id = 0
	_bound_methods = NO_METHODS
	_context.rested = rested
	_machine.faulted.connect(_report)
	_machine.warn_through(warned)
	_machine.logged.connect(logged.emit)
	_machine.message_sent.connect(message_sent.emit)
	_machine.on_enter("*", entered.emit)
	_machine.on_change("*", "*", changed.emit)
	_context.enter_hooks[0].relay = entered
	_context.change_hooks[0].relay = changed
	_machine._namer = _name_for_the_editor
	_machine._spare_translator = _translate
	if _chart.definition.has_translations:
		_machine.set_translator(_translate)
	_set_agent_name(agent_name)
	_set_random_seed(random_seed)


func _rebind() -> void:
	if _inspector:
		update_configuration_warnings()
	var node := host if is_instance_valid(host) else get_parent()
	var id := node.get_instance_id() if node else 0
	if _machine == null or (id == _bound_host_id and methods == _bound_methods):
		return
	_bound_host_id = id
	_bound_methods = methods.duplicate() if methods else NO_METHODS
	_machine.bind_host(node, methods)
	if _machine.error != "" and _machine.is_runnable():
		_report(_machine.error)


func _begin() -> void:
	if not _started().is_runnable():
		push_error("%s: %s: %s" % [name, chart_file, error()])


func _begin_again() -> void:
	if is_inside_tree():
		_begin()
	else:
		request_ready()


func _started() -> SwMachine:
	var machine := _loaded()
	if autostart and machine._context.status == "not started" and machine.is_runnable():
		start()
	return machine


# One that is not known to be quiet.
func _play_a_frame(seconds: float) -> void:
	var machine := _machine
	if _context.active:
		machine.advance_seconds(seconds)
		if machine._context.queue:
			machine.step()


func _report(message: String) -> void:
	if faulted.get_connections().is_empty():
		push_error("%s: %s" % [name, message])
	faulted.emit(message)


# A table from `statewick-cli strings` has an apostrophe before whatever looks like a formula.
func _translate(text: String) -> String:
	var translated := tr(text)
	if translated != text or not _looks_like_a_formula(text):
		return translated
	translated = tr("'" + text)
	var unshielded := translated.trim_prefix("'")
	return unshielded if _looks_like_a_formula(unshielded) else translated
