class_name StatewickMachine
extends Node
## Plays a Statewick export. Its host, by default its parent, has a method for each host function.

## A state was entered. The change holds its path as [code]state[/code].
signal entered(change: Dictionary)
## A transition has left its source, and is about to enter its target.
signal changed(change: Dictionary)
## The machine is at rest after a change, so it can be saved.
signal rested
signal faulted(message: String)
signal logged(value: Variant)
## The chart sent an event to another agent, or to nobody, which is [code]null[/code].
signal message_sent(event: String, recipient: Variant, params: Dictionary)

enum Clock { IDLE, PHYSICS, MANUAL }
enum Reply { REFUSED, ACCEPTED, QUEUED }

const SwChart = preload("runtime/chart.gd")
const SwMachine = preload("runtime/machine.gd")

static var _charts_by_file: Dictionary = {}

## The export. Nodes with the same file share one chart.
@export_file("*.json") var chart_file: String = ""
## The node with the host functions; by default the parent.
@export var host: Node = null
## The method for a host function, where it has another name.
@export var methods: Dictionary = {}
## What [code]self[/code] means in the chart; by default the chart's name.
@export var agent_name: String = ""
@export var random_seed: int = 0
## Starts the machine once the scene is ready, or at the first event if that is sooner.
@export var autostart: bool = true
## The frames on which time advances and the machine steps.
@export var clock: Clock = Clock.IDLE

var _chart: SwChart = null
var _machine: SwMachine = null
var _can_run: bool = false


## The interpreter calls a method by its name, which a lambda does not have.
class SwRelay:
	var hook: Callable

	func _init(own_hook: Callable) -> void:
		hook = own_hook

	func run(change: Dictionary) -> Variant:
		return hook.call(change) if hook.is_valid() else null


func _ready() -> void:
	if error() != "":
		push_error("%s: %s" % [chart_file, error()])
	_started.call_deferred()


func _process(delta: float) -> void:
	if clock == Clock.IDLE:
		_play_a_frame(delta)


func _physics_process(delta: float) -> void:
	if clock == Clock.PHYSICS:
		_play_a_frame(delta)


## Empty, or why the machine cannot run, or why the last save or restore failed.
func error() -> String:
	if _loaded().error != "" and not FileAccess.file_exists(chart_file):
		return "there is no such file; set chart_file to an export"
	return _machine.error


func start(setup: Dictionary = {}) -> bool:
	return _loaded().start(setup)


func send(event: String, params: Dictionary = {}, sender: Variant = null) -> int:
	return _started().send(event, params, sender)


func step() -> int:
	return _started().step()


func advance(milliseconds: int) -> void:
	_started().advance(milliseconds)


func advance_seconds(seconds: float) -> void:
	_started().advance_seconds(seconds)


func jump(state: String) -> bool:
	return _started().jump(state)


func set_variable(variable: String, value: Variant) -> bool:
	return _loaded().set_variable(variable, value)


func get_variable(variable: String) -> Variant:
	return _loaded().get_variable(variable)


func set_seed(number: int) -> void:
	_loaded().set_seed(number)


func set_dice(dice: Object) -> void:
	_loaded().set_dice(dice)


func can(event: String, params: Dictionary = {}) -> bool:
	return _loaded().can(event, params)


func is_active(state: String) -> bool:
	return _loaded().is_active(state)


func active_leaves() -> Array:
	return _loaded().active_leaves()


func status() -> String:
	return _loaded().status()


func time() -> int:
	return _loaded().time()


func data(state: String) -> Variant:
	_loaded()
	return _chart.data(state)


## A hook that returns false vetoes.
func on_leave(state: String, hook: Callable) -> int:
	return _loaded().on_leave(state, SwRelay.new(hook), "run")


func on_enter(state: String, hook: Callable) -> int:
	return _loaded().on_enter(state, SwRelay.new(hook), "run")


func on_change(source: String, target: String, hook: Callable) -> int:
	return _loaded().on_change(source, target, SwRelay.new(hook), "run")


func remove_hook(number: int) -> void:
	_loaded().remove_hook(number)


func save() -> String:
	return _loaded().save()


## Returns what it had to drop, as sentences.
func restore(text: String) -> Array:
	return _loaded().restore(text)


func _loaded() -> SwMachine:
	if _machine != null:
		return _machine
	if not _charts_by_file.has(chart_file):
		_charts_by_file[chart_file] = SwChart.new(FileAccess.get_file_as_string(chart_file))
	_chart = _charts_by_file[chart_file]
	_machine = SwMachine.new(_chart, get_parent() if host == null else host, methods)
	_can_run = _machine.error == ""
	_machine.connect("rested", _on_rested)
	_machine.connect("faulted", _on_faulted)
	_machine.connect("logged", _on_logged)
	_machine.connect("message_sent", _on_message_sent)
	_machine.on_enter("*", self, "_on_entered")
	_machine.on_change("*", "*", self, "_on_changed")
	_machine.set_seed(random_seed)
	if agent_name != "":
		_machine.set_agent_name(agent_name)
	return _machine


func _started() -> SwMachine:
	if _loaded().status() == "not started" and autostart and _can_run:
		_machine.start()
	return _machine


func _play_a_frame(seconds: float) -> void:
	if _loaded().status() != "not started":
		_machine.advance_seconds(seconds)
		_machine.step()


func _on_entered(change: Dictionary) -> void:
	entered.emit(change)


func _on_changed(change: Dictionary) -> void:
	changed.emit(change)


func _on_rested() -> void:
	rested.emit()


func _on_faulted(message: String) -> void:
	if faulted.get_connections().is_empty():
		push_error("%s: %s" % [name, message])
	faulted.emit(message)


func _on_logged(value: Variant) -> void:
	logged.emit(value)


func _on_message_sent(event: String, recipient: Variant, params: Dictionary) -> void:
	message_sent.emit(event, recipient, params)
