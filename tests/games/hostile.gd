extends SceneTree

const Bindings = preload("res://hostile_bindings.gd")
const Chart = preload("res://addons/statewick/runtime/chart.gd")
const Machine = preload("res://addons/statewick/runtime/machine.gd")


class Game:
	extends Bindings.Host

	func ask_class(first: int, second: int) -> int:
		return first - second

	func ask_new(text: String) -> String:
		return text

	func ask_grosse(size: float) -> float:
		return size * 2

	func ask_function(agent):
		return agent

	func ask_delete(flag: bool) -> bool:
		return not flag

	func do_end(text: String) -> void:
		print(text)

	func do_end_2() -> void:
		print("over")


func _init() -> void:
	for constant in load("res://hostile_bindings.gd").get_script_constant_map().values():
		if constant is String:
			print(constant.to_utf8().hex_encode())
	var file := File.new()
	file.open("res://hostile.json", File.READ)
	var game := Game.new()
	Machine.new(Chart.new(file.get_as_text()), game, Bindings.METHODS).start()
	quit()
