extends Figure
## The chart holds the dialogue. Its one host function, say, is the figure's own method.

const Names = preload("res://quest_giver_bindings.gd")

@onready var _machine: StatewickMachine = $StatewickMachine
@onready var _player: Player = %Player


func _ready() -> void:
	_machine.on_enter(Names.STATE_TY, _pay)


func caption() -> String:
	return "Quest giver: " + ", ".join(_machine.active_leaves())


func greet() -> void:
	_machine.send(Names.EVENT_RECEIVED if _player.has_amulet else Names.EVENT_QUERY)


func _pay(change: Dictionary) -> void:
	_player.hand_over_amulet()
	_player.say("%d gold!" % _machine.data(change["state"])["reward"])
