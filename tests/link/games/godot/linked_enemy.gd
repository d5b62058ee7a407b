# The host of one enemy.
extends Node

@onready var machine: StatewickMachine = $StatewickMachine


func _ready():
	machine.on_enter("Alert", func(_change): print(name, " is alert"))


func distance():
	return 999.0


func anim(clip):
	print(name, " anim ", clip)


func wander(_dt):
	pass


func approach(_dt):
	pass


func retreat(_dt):
	pass


func strike(_damage):
	pass


func despawn():
	pass
