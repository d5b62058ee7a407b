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

	func ask_function(agent: Variant) -> Variant:
		return agent

	func ask_delete(flag: bool) -> bool:
		return not flag

	func ask_enum(given: String) -> String:
		return "idle" if given == Bindings.NAMES_HOST[Bindings.EnumHost.PI_2] else Bindings.VALUE_HOST_PI

	func run_await(given: String, _task: RefCounted) -> bool:
		print(given)
		return true

	func do_end(text: String) -> void:
		print(text)

	func do_end_2() -> void:
		print("over")


func _init() -> void:
	for constant in (Bindings as Script).get_script_constant_map().values():
		if constant is String:
			print(constant.to_utf8_buffer().hex_encode())
	var chart := Chart.new(FileAccess.get_file_as_string("res://hostile.json"))
	var game := Game.new()
	Machine.new(chart, game, Bindings.METHODS).start()
	quit()
