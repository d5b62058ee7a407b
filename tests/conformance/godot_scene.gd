# Puts the node into a scene on Godot 3, and tries what only this runtime has: freed objects, and errors
# without exceptions. The node is for Godot 4, so its spelling is translated first; that tests its logic only.
extends SceneTree

const Chart = preload("../../resources/runtimes/godot/addons/statewick/runtime/chart.gd")
const Machine = preload("../../resources/runtimes/godot/addons/statewick/runtime/machine.gd")

const TRANSLATIONS = {
	"class_name StatewickMachine": "",
	"static var": "var",
	'@export_file("*.json") ': "",
	"@export ": "",
	": Variant": "",
	" -> Variant": "",
	": Clock": "",
	": Callable": "",
	"hook.call(": "hook.call_func(",
	"_started.call_deferred()": 'call_deferred("_started")',
	"FileAccess.file_exists(": "File.new().file_exists(",
	"FileAccess.get_file_as_string(": "Engine.get_main_loop().text_of(",
	"faulted.get_connections().is_empty()": 'get_signal_connection_list("faulted").empty()',
}

var node_script = GDScript.new()
var heard = []


class Door:
	extends Node

	var said = []

	func say(text):
		said.append(text)

	func is_locked():
		return false


func _initialize():
	node_script.source_code = translated_node()
	node_script.reload()
	a_machine_that_cannot_run_says_why()
	a_freed_object_is_not_called()
	the_node_passes_calls_on()
	var door = door_with_a_machine()
	var machine = door.get_child(0)
	expect(machine.status(), "not started")
	for _frame in 5:
		yield(self, "idle_frame")
	expect([machine.status(), machine.time() > 0], ["running", true])
	print("done")
	quit()


func translated_node():
	var addon = get_script().resource_path.get_base_dir() + "/../../resources/runtimes/godot/addons/statewick"
	var text = text_of(addon + "/statewick_machine.gd").replace('preload("', 'preload("%s/' % addon)
	for old in TRANSLATIONS:
		text = text.replace(old, TRANSLATIONS[old])
	for name in ["entered", "changed", "rested", "faulted", "logged", "message_sent"]:
		text = text.replace(name + ".emit()", 'emit_signal("%s")' % name)
		text = text.replace(name + ".emit(", 'emit_signal("%s", ' % name)
		text = text.replace(", _on_%s)" % name, ', self, "_on_%s")' % name)
	var lines = text.split("\n")
	for row in lines.size():
		if lines[row].begins_with("signal"):
			lines[row] = lines[row].replace(": String", "").replace(": Dictionary", "")
	return lines.join("\n")


func text_of(path):
	var file = File.new()
	return file.get_as_text() if file.open(path, File.READ) == OK else ""


func expect(actual, wanted):
	if var2str(actual) != var2str(wanted):
		print("expected ", wanted, " and got ", actual)


func hear(news):
	heard.append(news.state if news is Dictionary else news)
	return false


func take_heard():
	var taken = heard
	heard = []
	return taken


func door_with_a_machine():
	var door = Door.new()
	var machine = node_script.new()
	machine.chart_file = "res://door.json"
	machine.methods = {"isLocked": "is_locked"}
	door.add_child(machine)
	root.add_child(door)
	return door


func a_machine_that_cannot_run_says_why():
	for text in ["{", text_of("res://door.json")]:
		var machine = Machine.new(Chart.new(text))
		var error = machine.error
		machine.connect("faulted", self, "hear")
		expect([machine.start(), machine.save(), machine.restore("{}")], [false, "", []])
		expect([error != "", machine.error, take_heard()], [true, error, [error]])
	var node = node_script.new()
	node.chart_file = "res://absent.json"
	expect(node.error(), "there is no such file; set chart_file to an export")
	node.free()


func a_freed_object_is_not_called():
	var door = Door.new()
	var machine = Machine.new(Chart.new(text_of("res://door.json")), door, {"isLocked": "is_locked"})
	machine.connect("faulted", self, "hear")
	machine.start()
	machine.on_leave("*", door, "say")
	expect([machine.on_enter("Ajar", door, "shout"), machine.is_active("Attic")], [0, false])
	expect(take_heard(), ["the object of a hook has no method 'shout'", "unknown state 'Attic'"])
	door.free()
	expect(machine.send("open"), Machine.Reply.REFUSED)
	var place = "'if' of the transition Shut → Open on open"
	expect(take_heard(), ["the object that supplies 'isLocked' was freed, in " + place])
	machine.jump("Ajar")
	expect(machine.send("shut"), Machine.Reply.ACCEPTED)
	take_heard()


func the_node_passes_calls_on():
	var door = door_with_a_machine()
	var machine = door.get_child(0)
	for name in ["entered", "changed", "faulted", "logged"]:
		machine.connect(name, self, "hear")
	machine.restore("{")
	expect(machine.error().begins_with("the save is damaged"), true)
	expect(machine.send("knock", {}, "wolf"), node_script.Reply.ACCEPTED)
	expect([take_heard(), machine.get_variable("knocks")], [["Shut", "Shut/Still", "wolf"], 1])
	var saved = machine.save()
	var veto = machine.on_leave("Shut", funcref(self, "hear"))
	expect([machine.send("open"), take_heard()], [node_script.Reply.REFUSED, ["Shut"]])
	machine.remove_hook(veto)
	expect([machine.can("open"), machine.send("open", {"force": 2.0})], [true, node_script.Reply.ACCEPTED])
	expect([take_heard(), door.said.back()], [["Open", "Open", "Open/Ajar"], "entry Ajar"])
	expect(machine.data("Open").light, [0.1, null, "on"])
	expect([machine.restore(saved), machine.active_leaves()], [[], ["Shut/Still"]])
	machine.set_variable("knocks", "many")
	expect(take_heard(), ["the variable 'knocks' is an int, not a string"])
	door.free()
