# Has the game do the unexpected inside quiet frames, recorded or not. It prints "ok", or what is wrong.
extends SceneTree

const SwChart = preload("res://addons/statewick/runtime/chart.gd")
const SwMachine = preload("res://addons/statewick/runtime/machine.gd")
const SwMachineNode = preload("res://addons/statewick/statewick_machine.gd")

const TRIALS = [
	"a_write_wakes_a_steady_guard",
	"calls_wait_for_the_end_of_the_frame",
	"a_second_answer_is_told_apart",
	"a_wrong_answer_is_a_fault",
	"a_query_that_awaits_is_a_fault",
	"a_host_is_freed",
	"a_host_is_replaced",
	"a_recording_begins_and_ends",
	"a_subscriber_hears_and_calls",
	"a_node_changes_its_chart",
]
const FIRST_GUARD = ", in 'if' of the transition Walk → Rest"

var walker
var machine
var heard = []
var is_recorded = false
var trial = ""
var checks = 0
var failures = 0


class Walker:
	extends Node

	signal thought

	var answers = []
	var walked = 0
	var is_thinking = false
	# It is done once, inside the next walk.
	var deed = null

	func walk(milliseconds):
		walked += milliseconds
		var due = deed
		deed = null
		if due:
			due.call()

	func gap():
		if is_thinking:
			await thought
		return answers.pop_front() if answers else 5.0


func _initialize():
	await process_frame
	for records in [false, true]:
		is_recorded = records
		for each in TRIALS:
			trial = each
			walker = Walker.new()
			machine = SwMachine.new(SwChart.new(the_export()), walker)
			machine.faulted.connect(hear)
			machine.record(100 if records else 0)
			machine.start()
			frames(3)
			await call(trial)
			expect(take_heard(), [])
			walker.free()
	# A script error ends a trial early, and nothing else tells.
	expect(checks, 49)
	if failures == 0:
		print("ok")
	quit(mini(failures, 1))


func the_export():
	var json = {statewickEngine = 2, id = "c", name = "Walker", pacing = "immediate", tickEvery = 0}
	json.merge({openEvents = false, constants = [], params = [], guards = [], actions = [], rules = []})
	json.events = [{name = "stop", params = []}]
	json.variables = [{name = "tired", type = "bool", value = false, input = true}]
	json.host = [
		{name = "walk", params = [{name = "dt", type = "int"}]},
		{name = "gap", params = [], returns = {name = "", type = "float"}},
	]
	var tick = ["block", ["command", 0, ["eventDt", "int"]], ["log", ["var", "bool", 0]]]
	json.states = [
		{id = "c", name = "", parent = -1, initial = [1]},
		{id = "w", name = "Walk", parent = 0, tick = {text = "", tree = tick}},
		{id = "r", name = "Rest", parent = 0},
	]
	json.transitions = [{id = "s", from = 1, to = [2], on = ["stop"]}]
	for guard in [
		["lt", "bool", ["query", "float", 1], ["lit", "float", -1.0]],
		["gt", "bool", ["query", "float", 1], ["lit", "float", 9.0]],
		["var", "bool", 0],
	]:
		json.transitions.append({"id": guard[0], "from": 1, "to": [2], "if": {text = "", tree = guard}})
	if trial != "a_node_changes_its_chart":
		tick.pop_back()
	return JSON.stringify(json)


func expect(actual, wanted):
	checks += 1
	if JSON.stringify(actual) != JSON.stringify(wanted):
		failures += 1
		print(trial, ", recorded: " if is_recorded else ": ", "expected ", wanted, " and got ", actual)


# The lines after the third frame, up to the last expectations.
func expect_lines(wanted):
	if is_recorded:
		var lines = Array(machine.recording().split("\n", false))
		lines = lines.slice(lines.find("wait 3ms") + 1, -2)
		expect(lines.map(func(line): return line.get_slice(" {", 0)), wanted)


func hear(news = "rested"):
	heard.append(news)


func take_heard():
	var taken = heard
	heard = []
	return taken


# They take 1 ms, 2 ms and so on.
func frames(count):
	for frame in count:
		machine.advance(frame + 1)


func a_write_wakes_a_steady_guard():
	machine.set_variable("tired", true)
	machine.advance(10)
	expect(machine.active_leaves(), ["Rest"])
	expect_lines(["set tired = true", "wait 10ms", 'expect in("Rest")'])


func calls_wait_for_the_end_of_the_frame():
	walker.deed = func(): hear([machine.advance(5), machine.set_variable("tired", true), machine.time()][2])
	machine.advance(10)
	expect([take_heard(), machine.time(), walker.walked, machine.active_leaves()], [[16], 21, 21, ["Rest"]])
	expect_lines(["during walk: wait 5ms", "during walk: set tired = true", "wait 10ms", 'expect in("Rest")'])


func a_second_answer_is_told_apart():
	# Godot takes the two zeros for one constant.
	var zero = 0.0
	walker.answers = [zero, zero, -zero, 6.0]
	frames(2)
	var second = ["stub gap = -0.0", "during gap 2: stub gap = 6.0", "wait 2ms"]
	expect_lines(["stub gap = 0.0", "wait 1ms"] + second)


func a_wrong_answer_is_a_fault():
	walker.answers = [4.0, 4.0, "far"]
	frames(3)
	var fault = "the game answered 'gap' with a string, not a float" + FIRST_GUARD
	expect(take_heard(), [fault])
	expect_lines(
		["stub gap = 4.0", "wait 1ms", "checkpoint", 'fault "%s"' % fault, "stub gap = 5.0", "wait 3ms"]
	)


func a_query_that_awaits_is_a_fault():
	walker.is_thinking = true
	machine.advance(10)
	walker.thought.emit()
	expect(take_heard()[0], "the game's 'gap' awaits, but a query has to answer at once" + FIRST_GUARD)


func a_host_is_freed():
	var other = Walker.new()
	machine.bind_host(walker, {"gap": other.gap})
	walker.deed = func(): other.free()
	machine.advance(10)
	expect(take_heard()[0], "the object that supplies 'gap' was freed" + FIRST_GUARD)


func a_host_is_replaced():
	walker.deed = func(): machine.bind_host(walker, {"gap": [self, "halve", 20.0]})
	machine.advance(10)
	expect(machine.active_leaves(), ["Rest"])


func halve(number):
	return number / 2


func a_recording_begins_and_ends():
	walker.deed = func(): hear([machine.record(0), machine.record(100), machine.recording()][2])
	machine.advance(10)
	machine.advance(20)
	var lines = machine.recording().split("\n")
	expect([take_heard(), '"time":16' in lines[0]], [[""], true])
	expect([lines[1], lines[2]], ["stub gap = 5.0", "wait 20ms"])
	frames(1000)
	expect(machine.recording().count("\n") in range(50, 110), true)


func a_subscriber_hears_and_calls():
	machine.rested.connect(hear)
	frames(2)
	expect(take_heard(), ["rested", "rested"])
	var react = func():
		if heard.size() == 1:
			machine.advance(7)
		else:
			machine.send("stop")
	machine.rested.connect(react)
	machine.advance(10)
	machine.advance(10)
	expect([take_heard().size(), machine.time()], [3, 36])
	var ending = ["send stop", 'expect in("Rest")', "send stop", "wait 10ms"]
	expect_lines(["wait 1ms", "wait 2ms", "wait 10ms", "wait 7ms"] + ending)


func a_node_changes_its_chart():
	for file in ["res://walker.json", "res://other.json"]:
		FileAccess.open(file, FileAccess.WRITE).store_string(the_export())
	var node = SwMachineNode.new()
	node.chart_file = "res://walker.json"
	walker.add_child(node)
	root.add_child(walker)
	for _frame in 10:
		await process_frame
	node.logged.connect(hear)
	walker.deed = func(): node.chart_file = "res://other.json"
	while walker.deed and node.error() == "":
		heard.clear()
		await process_frame
	expect(take_heard(), [false])
