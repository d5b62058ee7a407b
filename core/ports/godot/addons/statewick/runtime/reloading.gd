extends RefCounted
## Moves the machines of a chart and of its variants to another version of it.

const SwCallback = preload("callback.gd")
const SwCensus = preload("census.gd")
const SwContext = preload("context.gd")
const SwDefinition = preload("definition.gd")
const SwFamily = preload("family.gd")
const SwHook = preload("hook.gd")
const SwMachine = preload("machine.gd")
const SwOngoing = preload("ongoing.gd")
const SwSaveFitter = preload("save_fitter.gd")
const SwSaveWriter = preload("save_writer.gd")
const SwState = preload("state.gd")
const SwTask = preload("task.gd")
const SwText = preload("text.gd")
const SwTwins = preload("twins.gd")

## Empty, or why the machines cannot move.
var error: String = ""

var _machines: Array[SwMachine] = []
# By the older definition.
var _twins: Dictionary = {}
# These three are by machine, for those that need them.
var _bindings: Dictionary = {}
var _fitters: Dictionary = {}
var _cancelled_tasks: Dictionary = {}
# A set of sentences.
var _losses: Dictionary = {}


## The successors are the newer definitions, by the older ones. This changes nothing.
func _init(family: SwFamily, successors: Dictionary) -> void:
	for older: SwDefinition in successors:
		_twins[older] = SwTwins.new(older, successors[older])
	for machine: SwMachine in SwCensus.machines():
		if machine._chart._family == family and error == "":
			_machines.append(machine)
			_prepare(machine, _twins[machine._context.definition])


## Returns what was dropped, each sentence once.
func move() -> Array[String]:
	# Every machine has its new version before any calls the game, which may turn to another of them.
	for machine in _machines:
		_begin_move(machine, _twins[machine._context.definition])
	for machine in _machines:
		_end_move(machine)
	var losses: Array[String] = []
	losses.assign(_losses.keys())
	return losses


func _prepare(machine: SwMachine, twins: SwTwins) -> void:
	if machine._context.is_in_call:
		error = "a chart cannot be reloaded from inside a callback; wait until the call returns"
	if twins.has_same_functions or error != "":
		return
	var former := machine._context.bindings
	var bindings: Array[SwCallback] = []
	for index in twins.newer.host.size():
		var place := twins.former_functions[index]
		bindings.append(former[place] if place >= 0 else machine._look_up(twins.newer.host[index].name))
	_bindings[machine] = bindings
	var lack := SwMachine._lack_in(bindings, twins.newer)
	# One that has no host yet, or whose host was freed, must not hold the others back.
	if lack != "" and SwMachine._lack_in(former, machine._context.definition) == "":
		if machine._host_id != 0 or machine._methods or machine.status() != "not started":
			error = lack


# Calls nothing of the game's, and leaves the machine in a call.
func _begin_move(machine: SwMachine, twins: SwTwins) -> void:
	var context := machine._context
	if twins.newer.needs_ongoing and context.ongoing == null:
		context.ongoing = SwOngoing.new(machine._finish_task)
	if twins.cover(context):
		twins.replace_in(context)
		context.definition = twins.newer
	else:
		_move_through_a_save(machine, twins.newer)
	if not twins.has_same_functions:
		var bindings: Array[SwCallback] = _bindings[machine]
		context.bind_to(bindings)
		if context.status == "not started":
			machine.error = SwMachine._lack_in(context.bindings, twins.newer)
			machine._is_sound = machine.error == ""
	if context.leave_hooks or context.change_hooks or context.enter_hooks:
		for list in SwMachine.HOOK_LISTS:
			for hook: SwHook in context.get(list):
				_move_hook(hook, machine._chart._family, twins.newer)
	machine._adopt_definition()
	machine._context.begin_call()


func _end_move(machine: SwMachine) -> void:
	if not _fitters.has(machine):
		machine._finish_placing(false)
		return
	for task: SwTask in _cancelled_tasks[machine]:
		task.end(true)
	machine._finish_fitting(_fitters[machine])


func _move_through_a_save(machine: SwMachine, newer: SwDefinition) -> void:
	var context := machine._context
	var save := SwSaveWriter.new(context).capture()
	var tasks := {}
	if context.ongoing:
		tasks = context.ongoing.tasks
		context.ongoing.tasks = {}
	context.definition = newer
	var fitter := SwSaveFitter.new(context, save)
	var moves := context.moves
	fitter.fit()
	# It stays where it is, for as long as it has been.
	context.moves = moves
	for loss in fitter.losses:
		_losses[loss] = true
	_fitters[machine] = fitter
	_cancelled_tasks[machine] = _move_tasks(context, tasks)


# A task goes on if its state is still active, and still names it in the same words.
# Returns the others, the newest first.
func _move_tasks(context: SwContext, tasks: Dictionary) -> Array[SwTask]:
	var cancelled: Array[SwTask] = []
	for older: SwState in tasks:
		var task: SwTask = tasks[older]
		var state := context.definition.state_with_id(older.id)
		if state and state.task_text == older.task_text and context.active.has(state):
			context.ongoing.tasks[state] = task
		else:
			# The game may end it before it hears of this.
			task.disown()
			cancelled.push_front(task)
	return cancelled


# A hook follows its states by their ids. While one is gone it waits, since an undo may bring that back.
func _move_hook(hook: SwHook, family: SwFamily, newer: SwDefinition) -> void:
	if hook.state == null and hook.target == null:
		return
	var was_waiting := _gone_end_of(hook) != null
	hook.state = family.state_with_id(hook.state.id, newer) if hook.state else null
	hook.target = family.state_with_id(hook.target.id, newer) if hook.target else null
	var gone := _gone_end_of(hook)
	if gone and not was_waiting:
		_losses["a hook was dropped, since the state %s is gone" % SwText.quote(gone.path)] = true


func _gone_end_of(hook: SwHook) -> SwState:
	if hook.state and hook.state.is_gone():
		return hook.state
	return hook.target if hook.target and hook.target.is_gone() else null
