extends Node2D
## The sentry's body. Its chart decides what it does, and calls the methods that its node names.

const Names = preload("sentry_bindings.gd")
const Player = preload("player.gd")
const Task = preload("addons/statewick/runtime/task.gd")

const POSTS: Dictionary = {"gate": Vector2(120, 110), "tower": Vector2(520, 110), "well": Vector2(320, 280)}
const SIGHT: float = 100.0
const REACH: float = 50.0
const SPEED: float = 80.0
const BLOW: int = 15

var speech: String = ""

@onready var machine: StatewickMachine = $StatewickMachine
@onready var _player: Player = %Player


func _process(delta: float) -> void:
	if machine.is_active(Names.STATE_AWAKE_FIGHT) and not _is_within(REACH - 20.0):
		position = position.move_toward(_player.position, SPEED * delta)
	elif machine.is_active(Names.STATE_AWAKE_FLEE):
		position = position.move_toward(_player.position, -SPEED * delta).clamp(Vector2.ZERO, Player.YARD)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if not key.pressed or key.echo or _player.health == 0 or not _is_within(REACH):
		return
	if key.keycode == KEY_SPACE:
		machine.set_variable(Names.VARIABLE_HEALTH, machine.get_variable(Names.VARIABLE_HEALTH) - BLOW)
	elif key.keycode == KEY_S:
		machine.send(Names.EVENT_STUN)


func sees_player() -> bool:
	return _player.health > 0 and _is_within(SIGHT)


func walk_to(place: String, task: Task) -> void:
	var post: Vector2 = POSTS[place]
	while position != post:
		await get_tree().process_frame
		if not task.is_running():
			return
		position = position.move_toward(post, SPEED * get_process_delta_time())


func say(text: String) -> void:
	speech = text


func call_backup() -> void:
	speech += " To arms!"


func deal_damage(amount: int) -> void:
	if _is_within(REACH):
		_player.health = maxi(0, _player.health - amount)


func _is_within(distance: float) -> bool:
	return position.distance_to(_player.position) < distance
