# A contender of compare.mjs.
extends SceneTree

const Chart = preload("res://addons/statewick/runtime/chart.gd")
const Machine = preload("res://addons/statewick/runtime/machine.gd")

const SLICES = 10


func _init():
	var events = Array(FileAccess.get_file_as_string("events.txt").split("\n", false))
	var machine = Machine.new(Chart.new(FileAccess.get_file_as_string("npc.json")))
	machine.start()
	feed(machine, events, 0, events.size())
	print(machine.get_variable("sum"))
	var count = int(events.size() * 1.0 / SLICES)
	for slice in SLICES:
		var start = Time.get_ticks_usec()
		feed(machine, events, slice * count, count)
		print(int((Time.get_ticks_usec() - start) * 1000.0 / count))
	quit()


func feed(machine, events, from, count):
	for position in range(from, from + count):
		machine.send(events[position])
