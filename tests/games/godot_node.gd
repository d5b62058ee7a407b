# Tries the node in a scene, and what only this runtime has: freed objects, await, and errors without
# exceptions. The arguments after -- name the trials to run. It prints what is wrong, and then "done".
extends SceneTree

const SwChart = preload("res://addons/statewick/runtime/chart.gd")
const SwMachine = preload("res://addons/statewick/runtime/machine.gd")

const DOOR_METHODS = {"isLocked": "is_locked"}

var heard = []


class Door:
	extends Node

	var said = []
	var on_ready = func(): pass

	func _ready():
		on_ready.call()

	func say(text):
		said.append(text)

	func is_locked():
		return false


class SlowDoor:
	extends Door

	func say(text):
		await get_tree().process_frame
		said.append(text)

	func think():
		await get_tree().process_frame
		return false


func _initialize():
	await process_frame
	for trial in OS.get_cmdline_user_args():
		await call(trial)
	print("done")
	quit()


func expect(actual, wanted):
	if JSON.stringify(actual) != JSON.stringify(wanted):
		print("expected ", wanted, " and got ", actual)


func hear(news):
	heard.append(news.state if news is Dictionary else news)
	return false


func take_heard():
	var taken = heard
	heard = []
	return taken


func frames(count):
	for _frame in count:
		await process_frame


# `in_ready` gets the machine in its parent's _ready.
func spawn(chart, in_ready = func(_machine): pass, parent = Door.new()) -> StatewickMachine:
	var machine = StatewickMachine.new()
	machine.chart_file = "res://%s.json" % chart
	parent.add_child(machine)
	parent.on_ready = in_ready.bind(machine)
	root.add_child(parent)
	return machine


func spawn_door(parent = Door.new()) -> StatewickMachine:
	return spawn("door", func(machine): machine.methods = DOOR_METHODS, parent)


func interpreter(chart, host = null, methods = {}):
	return SwMachine.new(SwChart.new(FileAccess.get_file_as_string("res://%s.json" % chart)), host, methods)


func first_roll(seed_number):
	var machine = interpreter("roller")
	machine.set_seed(seed_number)
	machine.start()
	return machine.get_variable("rolled")


func it_starts_and_keeps_time_by_itself():
	var machines = [spawn_door(), spawn_door(), spawn_door(), spawn_door()]
	machines[1].clock = StatewickMachine.Clock.PHYSICS
	machines[2].clock = StatewickMachine.Clock.MANUAL
	machines[3].autostart = false
	expect(machines[0].status(), "not started")
	await frames(30)
	var statuses = machines.map(func(machine): return machine.status())
	expect(statuses, ["running", "running", "running", "not started"])
	expect(machines.map(func(machine): return roundi(machine.time() / 100.0)), [5, 5, 0, 0])


func it_follows_the_pause_and_the_time_scale():
	var machine = spawn_door()
	await frames(2)
	var times = []
	for setting in [[true, 1.0], [false, 0.0], [false, 0.5], [false, 2.0]]:
		paused = setting[0]
		Engine.time_scale = setting[1]
		await frames(2)
		var before = machine.time()
		await frames(30)
		times.append(roundi((machine.time() - before) / 50.0))
	expect(times, [0, 0, 5, 20])


func a_scene_from_the_editor_runs():
	var host = load("res://made.tscn").instantiate()
	root.add_child(host)
	await frames(70)
	var machine = host.get_node("Machine")
	expect(["health", "post"].map(machine.get_variable) + [machine.constant("power")], [40, 1, 2])
	# Godot leaks a timer unless whatever awaits it lives to see it end.
	machine.autostart = false
	machine.reset()
	await frames(70)


func it_passes_calls_on():
	var machine = spawn_door()
	for news in [machine.entered, machine.changed, machine.faulted, machine.logged]:
		news.connect(hear)
	machine.restore("{")
	expect(machine.error().begins_with("the save is damaged"), true)
	var reply: StatewickMachine.Reply = machine.send(&"knock", {}, &"wolf")
	expect(reply, StatewickMachine.Reply.ACCEPTED)
	expect([take_heard(), machine.get_variable("knocks")], [["Shut", "Shut/Still", "wolf"], 1])
	var saved = machine.save()
	var veto = machine.on_leave("Shut", hear)
	expect([machine.send("open"), take_heard()], [StatewickMachine.Reply.REFUSED, ["Shut"]])
	machine.remove_hook(veto)
	expect(machine.can("open"), true)
	expect(machine.send("open", {force = 2.0}), StatewickMachine.Reply.ACCEPTED)
	expect([take_heard(), machine.get_parent().said.back()], [["Open", "Open", "Open/Ajar"], "entry Ajar"])
	expect(machine.data("Open").light, [0.1, null, "on"])
	expect([machine.restore(saved), machine.active_leaves()], [[], ["Shut/Still"]])
	machine.set_variable("knocks", "many")
	expect(take_heard(), ["the variable 'knocks' is an int, not a string"])


func the_parent_sets_it_up_in_ready():
	var set_up = func(machine):
		# A hook makes the machine, before its properties are known.
		machine.on_enter("Idle", hear)
		machine.logged.connect(hear)
		machine.agent_name = "wolf"
		machine.random_seed = 7
	var roller = spawn("roller", set_up)
	var butler = Door.new()
	root.add_child(butler)
	var hire_the_butler = func(machine):
		machine.on_enter("Ajar", hear)
		machine.host = butler
		machine.methods["isLocked"] = "is_locked"
	var door = spawn("door", hire_the_butler)
	var other = spawn("roller", func(machine): machine.chart_file = "res://door.json")
	other.methods = {"isLocked": func(): return true}
	await frames(1)
	expect([take_heard(), roller.get_variable("rolled")], [["wolf", "Idle"], first_roll(7)])
	expect([door.send("open"), take_heard()], [StatewickMachine.Reply.ACCEPTED, ["Open/Ajar"]])
	expect([butler.said.size(), door.get_parent().said], [5, []])
	expect([other.send("open"), other.active_leaves()], [StatewickMachine.Reply.REFUSED, ["Shut/Still"]])


func properties_change_while_it_runs():
	var machine = spawn("roller")
	await frames(1)
	machine.logged.connect(hear)
	machine.faulted.connect(hear)
	machine.agent_name = "fox"
	machine.random_seed = 0
	machine.send("roll")
	expect([take_heard(), machine.get_variable("rolled")], [["fox"], first_roll(0)])
	machine.methods = DOOR_METHODS
	machine.chart_file = "res://door.json"
	await frames(1)
	expect(machine.active_leaves(), ["Shut/Still"])
	machine.methods = {}
	expect(take_heard(), ["the host of 'Door' lacks 'isLocked'; give it a method for each"])
	machine.methods = {"isLocked": "is_barred"}
	expect("lacks 'isLocked' (is_barred);" in take_heard()[0], true)
	expect(machine.send("open"), StatewickMachine.Reply.ACCEPTED)


func rolls_of_a_crowd():
	var machines = []
	for _each in 10:
		machines.append(spawn("roller"))
		machines.append(machines[0].duplicate())
		root.add_child(machines[-1])
		await frames(1)
	return machines.map(func(machine): return machine.get_variable("rolled"))


func each_node_has_its_own_seed():
	seed(1)
	var rolls = await rolls_of_a_crowd()
	expect(rolls.filter(func(roll): return rolls.count(roll) > 1), [])
	seed(1)
	expect(await rolls_of_a_crowd(), rolls)


func commands_and_hooks_may_await():
	var door = SlowDoor.new()
	var machine = spawn_door(door)
	var slowly = func(change):
		await frames(2)
		hear(change)
		machine.send("knock")
		return false
	machine.on_leave("Shut", slowly)
	machine.on_change("Shut", "Open", slowly)
	machine.on_enter("Ajar", slowly)
	expect([machine.send("open"), door.said, heard], [StatewickMachine.Reply.ACCEPTED, [], []])
	await frames(3)
	expect(door.said, ["exit Still", "exit Shut", "do", "entry Open", "entry Ajar"])
	expect([take_heard(), machine.get_variable("knocks")], [["Shut", "Open", "Open/Ajar"], 3])


func a_query_that_awaits_is_a_fault():
	var machine = spawn("door", func(each): each.methods = {"isLocked": "think"}, SlowDoor.new())
	machine.faulted.connect(hear)
	expect(machine.send("open"), StatewickMachine.Reply.REFUSED)
	var place = "'if' of the transition Shut → Open on open"
	expect(take_heard(), ["the game's 'isLocked' awaits, but a query has to answer at once, in " + place])
	await frames(2)


func a_machine_that_cannot_run_says_why():
	for text in ["{", FileAccess.get_file_as_string("res://door.json")]:
		var machine = SwMachine.new(SwChart.new(text))
		var error = machine.error
		machine.faulted.connect(hear)
		expect([machine.start(), machine.save(), machine.restore("{}")], [false, "", []])
		machine.send("open")
		expect([error != "", machine.error, take_heard()], [true, error, [error, error]])
	var node = StatewickMachine.new()
	node.chart_file = "res://absent.json"
	expect(node.error(), "there is no such file; set chart_file to an export")
	node.free()


func a_freed_object_is_not_called():
	var door = Door.new()
	var machine = interpreter("door", door, DOOR_METHODS)
	machine.faulted.connect(hear)
	machine.start()
	machine.on_leave("*", door, "say")
	machine.on_leave("*", door.say)
	expect([machine.on_enter("Ajar", door, "shout"), machine.is_active("Attic")], [0, false])
	expect(take_heard(), ["the object of a hook has no method 'shout'", "unknown state 'Attic'"])
	door.free()
	expect(machine.send("open"), SwMachine.Reply.REFUSED)
	var place = "'if' of the transition Shut → Open on open"
	expect(take_heard(), ["the object that supplies 'isLocked' was freed, in " + place])
	machine.jump("Ajar")
	expect(machine.send("shut"), SwMachine.Reply.ACCEPTED)
	take_heard()


func objects_left_by(npc_count):
	for _each in npc_count:
		var machine = spawn_door()
		machine.on_enter("Ajar", func(_change): machine.get_parent().queue_free())
		machine.send("open")
	await frames(2)
	return Performance.get_monitor(Performance.OBJECT_COUNT)


func an_npc_that_is_freed_leaves_nothing_behind():
	await frames(1)
	var before = await objects_left_by(1)
	expect(await objects_left_by(20), before)


# The only one that Godot should complain of.
func a_host_that_lacks_a_method_is_reported_once():
	spawn("door")
	await frames(5)


func functions_that_do_not_fit_are_reported():
	var methods = {"isLocked": "is_locked", "say": func(_number: int): pass}
	var machine = spawn("door", func(each): each.methods = methods)
	machine.on_enter("Open", func(): pass)
	machine.send("knock", {}, "wolf")
	machine.send("open")
