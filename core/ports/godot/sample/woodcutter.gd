extends Figure
## Walking and chopping are tasks. Each awaits, and ends when it returns.

const Names = preload("res://chop_wood_bindings.gd")
const SwTask = preload("res://addons/statewick/runtime/task.gd")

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


func run_move_to_tree(task: SwTask) -> bool:
	var goal := _tree.position + Vector2(-28.0, 0.0)
	while task.is_running() and position != goal:
		walk_towards(goal, get_physics_process_delta_time())
		await get_tree().physics_frame
	return position == goal


## The last blow fells the tree, and the chart then leaves the state.
func run_chop_wood() -> void:
	_swings_left -= 1
	say("Chop!" if _swings_left > 0 else "Timber!")
	var lean := 0.1 if _swings_left > 0 else 1.3
	var swing := create_tween()
	swing.tween_property(_tree, "rotation", _tree.rotation + lean, 0.3)
	swing.tween_interval(0.7)
	await swing.finished
	if _swings_left == 0:
		_machine.send(Names.EVENT_TREE_CHOPPED_DOWN)
