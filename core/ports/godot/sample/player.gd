class_name Player
extends Figure
## The arrow keys walk. Space greets whoever is near, or else shouts.

signal shouted

const REACH: float = 60.0

var has_amulet: bool = false:
	set(value):
		has_amulet = value
		_amulet.visible = not value

@onready var _amulet: Node2D = %Amulet


func _physics_process(delta: float) -> void:
	position += Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * speed * delta
	position = position.clamp(Vector2.ZERO, get_viewport_rect().size)
	if _amulet.visible and distance_to(_amulet) < 2.0 * RADIUS:
		has_amulet = true


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_pressed("ui_accept"):
		return
	for villager: Figure in get_tree().get_nodes_in_group("villagers"):
		if distance_to(villager) < REACH:
			villager.greet()
			return
	say("Hey!")
	shouted.emit()


func _draw() -> void:
	super()
	if has_amulet:
		draw_circle(Vector2.ZERO, RADIUS / 2.0, Color.GOLD)


func hand_over_amulet() -> void:
	has_amulet = false
	_amulet.hide()
