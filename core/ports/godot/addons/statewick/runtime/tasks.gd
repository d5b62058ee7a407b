extends RefCounted
## Starts and cancels the tasks of a machine.

const SwCallNotes = preload("call_notes.gd")
const SwContext = preload("context.gd")
const SwState = preload("state.gd")
const SwTask = preload("task.gd")
const SwText = preload("text.gd")


## One whose call faults does not start.
static func start(context: SwContext, state: SwState) -> void:
	var given: Variant = context.run(state.task)
	if given == null:
		return
	var arguments: Array = given
	var binding := context.bindings[state.task_function]
	var task := SwTask.new(context.ongoing.finisher)
	var takes_handle := binding.parameter_count() > arguments.size()
	context.ongoing.tasks[state] = task
	if context.notes:
		context.notes.calling(SwCallNotes.SwCallee.HOST, state.task_function)
	var results := binding.launch(arguments + [task] if takes_handle else arguments)
	if results.is_empty():
		context.ongoing.tasks.erase(state)
		var name := SwText.quote(context.definition.host[state.task_function].name)
		context.fail_by_game("the parameters of the game's %s do not fit the chart's" % name)
		context.report_failure(state.task.place)
	elif typeof(results[0]) == TYPE_SIGNAL:
		var returned: Signal = results[0]
		returned.connect(task.finish)
	elif typeof(results[0]) != TYPE_NIL or not takes_handle:
		task.finish(results[0])


## Cancels a state's task if it is running, and voids its outcome if that is waiting.
static func cancel(context: SwContext, state: SwState) -> void:
	for succeeded: bool in [true, false]:
		context.withdraw(context.definition.outcome_event(state, succeeded))
	var task: SwTask = context.ongoing.tasks.get(state)
	if task:
		context.ongoing.tasks.erase(state)
		_tell_cancelled(context, state, task)


## The newest comes first.
static func cancel_all(context: SwContext) -> void:
	var running := context.ongoing.tasks
	var states := running.keys()
	context.ongoing.tasks = {}
	states.reverse()
	for state: SwState in states:
		_tell_cancelled(context, state, running[state])


static func _tell_cancelled(context: SwContext, state: SwState, task: SwTask) -> void:
	if context.notes:
		context.notes.calling(SwCallNotes.SwCallee.CANCEL, state.task_function)
	task.end(true)
