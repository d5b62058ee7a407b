extends Node2D

const SPEED: float = 160.0
const YARD: Vector2 = Vector2(640, 400)

var health: int = 100


func _process(delta: float) -> void:
	if health > 0:
		var way := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
		position = (position + way * SPEED * delta).clamp(Vector2.ZERO, YARD)
