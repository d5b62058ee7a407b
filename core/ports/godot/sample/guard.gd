extends Figure
## The chart decides where the guard wants to be, and this script walks there.
## He takes whoever carries the amulet for a thief.

const Names = preload("res://guard_bindings.gd")

const SIGHT: float = 150.0

var _last_heard: Vector2 = Vector2.ZERO

@onready var _machine: StatewickMachine = $StatewickMachine
@onready var _player: Player = %Player
@onready var _gate: Node2D = %Gate
@onready var _wall: Node2D = %Wall
@onready var _sword: Node2D = $Sword


func _ready() -> void:
	_machine.methods = Names.METHODS
	_player.shouted.connect(_hear)


func _physics_process(delta: float) -> void:
	var distance := distance_to(_player)
	_machine.send(Names.EVENT_SPOTTED if _player.has_amulet and distance < SIGHT else Names.EVENT_LOST)
	if distance > Player.REACH:
		_machine.send(Names.EVENT_GOODBYE)

	if _machine.is_active(Names.STATE_MIND_FIGHT):
		_chase(delta)
	elif _machine.is_active(Names.STATE_MIND_SEARCH):
		walk_towards(_last_heard, delta)
	elif _machine.is_active(Names.STATE_MIND_DUTY):
		var post := _gate if _machine.is_active(Names.STATE_MIND_DUTY_GATE) else _wall
		walk_towards(post.position, delta)


func caption() -> String:
	return "Guard: " + _machine.active_leaves()[0].get_file()


func greet() -> void:
	if _machine.send(Names.EVENT_GREETED) == StatewickMachine.Reply.ACCEPTED:
		say("Move along.")


func do_play(clip: String) -> void:
	create_tween().tween_property(_sword, "scale:y", 1.0 if clip == "draw" else 0.0, 0.2)


func _hear() -> void:
	_last_heard = _player.position
	_machine.send(Names.EVENT_NOISE)


func _chase(delta: float) -> void:
	_last_heard = _player.position
	walk_towards(_player.position, delta)
	if distance_to(_player) < RADIUS:
		say("That stays in the well.")
		_player.has_amulet = false
