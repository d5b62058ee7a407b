class_name Figure
extends Node2D
## Someone in the village: a disc that walks and speaks.

const RADIUS: float = 14.0
const SPEECH_SECONDS: float = 3.0

@export var colour: Color = Color.WHITE
## In pixels a second.
@export var speed: float = 90.0
@export var speech_height: float = 26.0

var speech: String = ""

var _speech_left: float = 0.0


func _process(delta: float) -> void:
	_speech_left -= delta
	if _speech_left <= 0.0:
		speech = ""
	queue_redraw()


func _draw() -> void:
	draw_circle(Vector2.ZERO, RADIUS, colour)
	_write(speech, -speech_height, Color.WHITE)
	_write(caption(), 34.0, colour.lightened(0.5))


## What stands below the figure.
func caption() -> String:
	return ""


## The player has pressed Space beside this figure.
func greet() -> void:
	pass


func say(text: String) -> void:
	speech = text
	_speech_left = SPEECH_SECONDS


func walk_towards(goal: Vector2, delta: float) -> void:
	position = position.move_toward(goal, speed * delta)


func distance_to(other: Node2D) -> float:
	return position.distance_to(other.position)


func _write(text: String, height: float, tint: Color) -> void:
	var corner := Vector2(-200.0, height)
	draw_string(ThemeDB.fallback_font, corner, text, HORIZONTAL_ALIGNMENT_CENTER, 400.0, 15, tint)
