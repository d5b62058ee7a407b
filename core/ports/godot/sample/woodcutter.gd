extends Figure
## The chart is a task. Its commands take time, so they await, and then send an event.

const Names = preload("res://chop_wood_bindings.gd")

var _swings_left: int = 3

@onready var _machine: StatewickMachine = $StatewickMachine
@onready var _tree: Node2D = %Tree


func _ready() -> void:
	_machine.methods = Names.METHODS


func caption() -> String:
	return "Woodcutter: " + ", ".join(_machine.active_leaves())


func greet() -> void:
	_machine.send(Names.EVENT_TASK_STARTED)


func ask_distance_squared() -> int:
	return int(position.distance_squared_to(_tree.position))


func do_move_to_tree() -> void:
	var goal := _tree.position + Vector2(-28.0, 0.0)
	await create_tween().tween_property(self, "position", goal, position.distance_to(goal) / speed).finished
	_machine.send(Names.EVENT_ARRIVED_AT_TARGET)


func do_chop_wood() -> void:
	_swings_left -= 1
	say("Chop!" if _swings_left > 0 else "Timber!")
	var lean := 0.1 if _swings_left > 0 else 1.3
	await create_tween().tween_property(_tree, "rotation", _tree.rotation + lean, 0.3).finished
	if _swings_left == 0:
		_machine.send(Names.EVENT_TREE_CHOPPED_DOWN)
