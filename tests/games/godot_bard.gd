extends SceneTree

const MachineNode = preload("res://addons/statewick/statewick_machine.gd")


class Bard:
	extends Node

	func say(text: String) -> void:
		print(text)


func _initialize() -> void:
	TranslationServer.add_translation(load("res://german.de.translation"))
	TranslationServer.set_locale("de")
	var bard := Bard.new()
	var machine := MachineNode.new()
	machine.chart_file = "res://bard.json"
	bard.add_child(machine)
	root.add_child(bard)
	await process_frame
	await process_frame
	quit()
