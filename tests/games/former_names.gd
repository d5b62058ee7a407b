# Goes on using names that reloads have changed or taken away. It prints "ok", or what is wrong.
extends SceneTree

const SwChart = preload("res://addons/statewick/runtime/chart.gd")
const SwMachine = preload("res://addons/statewick/runtime/machine.gd")
const SwMachineNode = preload("res://addons/statewick/statewick_machine.gd")

const TRIALS = [
	"a_renamed_thing_keeps_all_its_names",
	"the_present_version_has_the_last_word",
	"what_is_gone_does_no_harm",
	"a_hook_waits_for_its_state",
	"later_machines_and_variants_are_alike",
	"a_name_that_no_version_had_is_a_fault",
	"the_node_is_alike",
]

var first = export_with("Blocked", "hp")
var renamed = export_with("Stuck", "health")
var bare = export_with("", "")
var chart
var machine
var heard = []
var trial = ""
var checks = 0
var failures = 0


func _initialize():
	for each in TRIALS:
		trial = each
		chart = SwChart.new(first)
		machine = SwMachine.new(chart)
		machine.faulted.connect(hear)
		machine.start()
		call(trial)
		expect(take_heard(), [])
	# A script error ends a trial early, and nothing else tells.
	expect(checks, 28)
	if failures == 0:
		print("ok")
	quit(mini(failures, 1))


# An empty name leaves its state or variable out.
func export_with(blocked, hp, walk = "Walk", ammo = "ammo"):
	var json = {statewickEngine = 2, id = "c", name = "Sentry", pacing = "immediate", tickEvery = 0}
	json.merge({openEvents = false, constants = [], params = [], host = [], guards = [], actions = []})
	json.rules = []
	json.events = [{name = "go", params = []}]
	json.transitions = [{id = "t", from = 1, to = [3], on = ["go"]}]
	json.variables = [{id = "a", name = ammo, type = "int", value = 5}]
	json.variants = [{name = "Boss", constants = [], variables = [], alarms = []}]
	json.states = [
		{id = "c", name = "", parent = -1, initial = [1]},
		{id = "i", name = "Idle", parent = 0},
		{id = "u", name = "Busy", parent = 0, initial = [3]},
		{id = "w", name = walk, parent = 2},
	]
	if blocked:
		json.states.append({id = "b", name = blocked, parent = 2, data = "dim"})
	if hp:
		json.variables.append({id = "h", name = hp, type = "int", value = 3, input = true})
		json.variants[0].variables.append({index = 1, value = 9})
	return JSON.stringify(json)


func expect(actual, wanted):
	checks += 1
	if JSON.stringify(actual) != JSON.stringify(wanted):
		failures += 1
		print(trial, ": expected ", wanted, " and got ", actual)


func hear(news):
	heard.append(news.state if news is Dictionary else news)


func take_heard():
	var taken = heard
	heard = []
	return taken


func a_renamed_thing_keeps_all_its_names():
	chart.reload(renamed)
	chart.reload(export_with("Jammed", "life"))
	machine.record()
	machine.on_enter("Stuck", hear)
	expect([machine.jump("Blocked"), machine.set_variable("hp", 2)], [true, true])
	expect([["Busy/Blocked", "Stuck"].map(machine.is_active), take_heard()], [[true, true], ["Busy/Jammed"]])
	expect(["hp", "health", "life"].map(machine.get_variable), [2, 2, 2])
	expect(['jump "Busy/Jammed"' in machine.recording(), "set life = 2" in machine.recording()], [true, true])


func the_present_version_has_the_last_word():
	chart.reload(export_with("Stuck", "health", "Blocked", "hp"))
	machine.send("go")
	expect([machine.is_active("Blocked"), machine.get_variable("hp")], [true, 5])
	chart.reload(renamed)
	expect([machine.is_active("Blocked"), machine.get_variable("hp")], [true, 5])


func what_is_gone_does_no_harm():
	machine.set_variable("hp", 1)
	machine.jump("Blocked")
	chart.reload(renamed)
	chart.reload(bare)
	expect(["Blocked", "Stuck"].map(machine.is_active), [false, false])
	expect([machine.get_variable("hp"), chart.data("Blocked"), take_heard()], [3, "dim", []])
	expect([machine.jump("Blocked"), machine.set_variable("hp", 2)], [false, false])
	expect(take_heard(), ["unknown state 'Blocked'", "unknown variable 'hp'"])


func a_hook_waits_for_its_state():
	machine.on_enter("Blocked", hear)
	var removed = machine.on_enter("Blocked", func(_change): hear("removed"))
	var losses = chart.reload(export_with("", "hp"))
	expect(losses, ["a hook was dropped, since the state 'Busy/Blocked' is gone"])
	machine.on_enter("Blocked", func(_change): hear("late"))
	machine.on_leave("Blocked", func(_change): return false)
	machine.on_change("Blocked", "*", hear)
	machine.on_change("*", "Blocked", hear)
	machine.remove_hook(removed)
	expect(machine.send("go"), SwMachine.Reply.ACCEPTED)
	expect([chart.reload(export_with("", "hp", "Stroll")), take_heard()], [[], []])
	chart.reload(renamed)
	machine.jump("Stuck")
	expect(take_heard(), ["Busy/Stuck", "late"])


func later_machines_and_variants_are_alike():
	chart.reload(renamed)
	var later = SwMachine.new(chart)
	expect([later.start({hp = 4}), later.get_variable("health")], [true, 4])
	chart.reload(bare)
	var boss = SwMachine.new(chart.variant("Boss"))
	expect([boss.get_variable("hp"), boss.is_active("Blocked")], [9, false])
	chart.reload(first)
	chart.variant("Boss").reload(bare)
	expect([boss.get_variable("hp"), later.get_variable("hp")], [9, 3])


func a_name_that_no_version_had_is_a_fault():
	chart.reload(renamed.replace('"c"', '"other"'))
	chart.reload(bare)
	expect([machine.is_active("Stuck"), machine.get_variable("health")], [false, null])
	expect(take_heard(), ["unknown state 'Stuck'", "unknown variable 'health'"])


func the_node_is_alike():
	var file = FileAccess.open("res://former_names.json", FileAccess.WRITE)
	file.store_string(first)
	file.close()
	var node = SwMachineNode.new()
	node.chart_file = "res://former_names.json"
	node.faulted.connect(hear)
	node.reload_chart(renamed)
	expect([node.jump("Blocked"), node.is_active("Blocked"), node.set_variable("hp", 2)], [true, true, true])
	node.reload_chart(bare)
	expect([node.is_active("Blocked"), node.get_variable("hp"), node.data("Blocked")], [false, 3, "dim"])
	node.free()
