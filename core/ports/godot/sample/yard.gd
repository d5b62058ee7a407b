extends Node2D
## Draws the game.

const Player = preload("player.gd")
const Sentry = preload("sentry.gd")

const MOODS: Dictionary = {"calm": Color("d9c9a3"), "angry": Color("e0523c"), "afraid": Color("f2d335")}

@onready var _player: Player = %Player
@onready var _sentry: Sentry = %Sentry


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	for post: Vector2 in Sentry.POSTS.values():
		draw_circle(post, 6.0, Color.DIM_GRAY)
	var machine := _sentry.machine
	var mood: Color = MOODS[machine.get_variable("mood")]
	draw_circle(_sentry.position, Sentry.SIGHT, Color(1, 1, 1, 0.08))
	draw_circle(_sentry.position, 14.0, mood if machine.status() == "running" else Color.DIM_GRAY)
	draw_circle(_player.position, 10.0, Color("6fb3ff") if _player.health > 0 else Color.DIM_GRAY)
	_write(_sentry.speech, _sentry.position - Vector2(0, 24))
	var facts := [_player.health, machine.get_variable("health"), ", ".join(machine.active_leaves())]
	_write("You: %d    Sentry: %d, %s" % facts, Vector2(320, 24))
	_write("The arrows walk. Close by, Space strikes and S stuns.", Vector2(320, 388))


func _write(text: String, at: Vector2) -> void:
	draw_string(ThemeDB.fallback_font, at - Vector2(320, 0), text, HORIZONTAL_ALIGNMENT_CENTER, 640.0, 14)
