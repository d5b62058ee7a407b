# A contender of compare.mjs, on Godot 3.
extends SceneTree

const Chart = preload("../../../resources/runtimes/godot/addons/statewick/runtime/chart.gd")
const Machine = preload("../../../resources/runtimes/godot/addons/statewick/runtime/machine.gd")

const SLICES = 10


func _init():
	var events = Array(text_of("events.txt").split("\n", false))
	var machine = Machine.new(Chart.new(text_of("npc.json")))
	machine.start()
	feed(machine, events, 0, events.size())
	print(machine.get_variable("sum"))
	var count = int(events.size() * 1.0 / SLICES)
	for slice in SLICES:
		var start = OS.get_ticks_usec()
		feed(machine, events, slice * count, count)
		print(int((OS.get_ticks_usec() - start) * 1000.0 / count))
	quit()


func feed(machine, events, from, count):
	for position in range(from, from + count):
		machine.send(events[position])


func text_of(path):
	var file = File.new()
	file.open(path, File.READ)
	return file.get_as_text()
