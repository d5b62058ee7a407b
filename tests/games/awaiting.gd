# Plays the export of Chop wood, whose path comes after --, with tasks that await. It prints "ok", or what is
# wrong.
extends SceneTree

const SwChart = preload("res://addons/statewick/runtime/chart.gd")
const SwMachine = preload("res://addons/statewick/runtime/machine.gd")
const SwMachineNode = preload("res://addons/statewick/statewick_machine.gd")

const METHODS = {"distanceSquared": "distance_squared", "moveToTree": "walk", "chopWood": "chop"}
const TRIALS = [
	"returning_is_success",
	"false_is_failure",
	"a_result_after_a_cancellation_is_ignored",
	"a_late_result_does_not_end_the_next_run",
	"a_function_that_does_not_await_ends_at_once",
	"a_handle_ends_the_task_later",
	"a_restore_starts_it_again",
	"a_freed_machine_is_not_called",
	"a_freed_host_leaves_nothing_behind",
	"the_node_warns_and_can_be_pooled",
]

var path
var chart
var woodcutter
var trial = ""
var checks = 0
var failures = 0


class Woodcutter:
	extends Node

	signal arrived(is_there)
	signal swung

	var deeds = []
	var walks = []

	func distance_squared():
		return 0

	func walk(task):
		var note = func(): deeds.append("stop" if not task.is_running() else "still running")
		task.cancelled.connect(note)
		walks.append(task)
		deeds.append("walk")
		return await arrived

	func chop():
		deeds.append("raise")
		await swung
		deeds.append("strike")
		await swung


func _initialize():
	path = OS.get_cmdline_user_args()[0]
	chart = SwChart.new(FileAccess.get_file_as_string(path))
	await process_frame
	for each in TRIALS:
		trial = each
		woodcutter = Woodcutter.new()
		await call(trial)
		# Godot leaks the variables of a function that is still waiting when its object is freed.
		woodcutter.arrived.emit(true)
		woodcutter.free()
	# A script error ends a trial early, and nothing else tells.
	expect(checks, 31)
	if failures == 0:
		print("ok")
	quit(mini(failures, 1))


func expect(actual, wanted):
	checks += 1
	if JSON.stringify(actual) != JSON.stringify(wanted):
		failures += 1
		printerr(trial, ": expected ", wanted, " and got ", actual)


func methods_but(others):
	var methods = METHODS.duplicate()
	methods.merge(others, true)
	return methods


func walking(methods = {}, host = woodcutter):
	var machine = SwMachine.new(chart, host, methods_but(methods))
	machine.faulted.connect(func(message): expect(message, "no fault"))
	machine.start()
	machine.send("TASK_STARTED")
	machine.step()
	return machine


# The pacing is stepped, so an outcome waits in the queue.
func after_a_step(machine):
	machine.step()
	return machine.active_leaves()[0]


func returning_is_success():
	var machine = walking()
	expect(after_a_step(machine), "MOVING")
	woodcutter.arrived.emit(true)
	expect([woodcutter.walks[0].is_running(), after_a_step(machine)], [false, "CHOPPING"])
	woodcutter.swung.emit()
	expect(machine.step(), SwMachine.Reply.REFUSED)
	woodcutter.swung.emit()
	expect(machine.step(), SwMachine.Reply.ACCEPTED)
	expect(woodcutter.deeds, ["walk", "raise", "strike", "raise"])


func false_is_failure():
	for result in [[false, "GAVE_UP"], [0, "CHOPPING"], [null, "CHOPPING"]]:
		var machine = walking()
		woodcutter.arrived.emit(result[0])
		expect(after_a_step(machine), result[1])


func a_result_after_a_cancellation_is_ignored():
	var machine = walking()
	machine.send("TREE_CHOPPED_DOWN")
	expect([after_a_step(machine), woodcutter.deeds], ["COMPLETE", ["walk", "stop"]])
	var saved = machine.save()
	woodcutter.arrived.emit(false)
	expect([machine.status(), machine.save()], ["success", saved])


func a_late_result_does_not_end_the_next_run():
	var machine = walking()
	machine.jump("IDLE")
	machine.bind_host(woodcutter, methods_but({"moveToTree": "chop"}))
	machine.jump("MOVING")
	woodcutter.arrived.emit(false)
	expect([after_a_step(machine), woodcutter.deeds], ["MOVING", ["walk", "stop", "raise"]])


func a_function_that_does_not_await_ends_at_once():
	expect(after_a_step(walking({"moveToTree": func(): pass})), "CHOPPING")
	expect(after_a_step(walking({"moveToTree": func(): return false})), "GAVE_UP")
	expect(after_a_step(walking({"moveToTree": func(_task): return true})), "CHOPPING")


func a_handle_ends_the_task_later():
	var tasks = []
	var machine = walking({"moveToTree": func(task): tasks.append(task)})
	expect([after_a_step(machine), tasks[0].is_running()], ["MOVING", true])
	tasks[0].fail()
	tasks[0].succeed()
	expect(after_a_step(machine), "GAVE_UP")


func a_restore_starts_it_again():
	var machine = walking()
	expect([machine.restore(machine.save()), woodcutter.deeds], [[], ["walk", "stop", "walk"]])
	woodcutter.arrived.emit(true)
	expect([after_a_step(machine), machine.step()], ["CHOPPING", SwMachine.Reply.REFUSED])


func a_freed_machine_is_not_called():
	var machine = weakref(walking())
	expect([machine.get_ref(), woodcutter.walks[0].is_running()], [null, false])
	woodcutter.arrived.emit(true)
	woodcutter.walks[0].succeed()
	expect(woodcutter.deeds, ["walk"])


func objects_left_by_a_freed_host():
	var host = Woodcutter.new()
	var machine = walking({"moveToTree": "chop"}, host)
	host.free()
	expect(after_a_step(machine), "MOVING")
	machine = null
	return Performance.get_monitor(Performance.OBJECT_COUNT)


func a_freed_host_leaves_nothing_behind():
	expect(objects_left_by_a_freed_host(), objects_left_by_a_freed_host())


func the_node_warns_and_can_be_pooled():
	var node = SwMachineNode.new()
	node.chart_file = path
	node.methods = methods_but({"chopWood": func(): return false})
	node.clock = SwMachineNode.Clock.MANUAL
	var warnings = []
	node.warned.connect(func(message): warnings.append(message))
	woodcutter.add_child(node)
	root.add_child(woodcutter)
	await process_frame
	node.jump("CHOPPING")
	node.jump("CHOPPING")
	expect(warnings, ["the game failed the task 'chopWood', which no proof covers; let it fail in the chart"])
	node.jump("MOVING")
	expect([node.reset(), node.status(), woodcutter.deeds], [true, "not started", ["walk", "stop"]])
	await process_frame
	expect(node.active_leaves(), ["IDLE"])
	node.reset()
	root.remove_child(woodcutter)
	await process_frame
	expect(node.status(), "not started")
	root.add_child(woodcutter)
	await process_frame
	expect(node.active_leaves(), ["IDLE"])
	node.jump("MOVING")
	node.variant = "giant"
	expect(woodcutter.deeds, ["walk", "stop", "walk", "stop"])
	expect(node.error(), "unknown variant 'giant'; the chart has none")
	node.variant = ""
	await process_frame
	expect(node.active_leaves(), ["IDLE"])
