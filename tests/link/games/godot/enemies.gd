# Advances the enemies below it, unless the tree is paused.
extends Node

var frames = 0


func _process(_delta):
	for enemy in get_children():
		enemy.machine.advance(16)
	frames += 1
	if frames % 10 == 0:
		print("frame")


func _notification(what):
	if what == NOTIFICATION_PAUSED:
		print("paused")
	elif what == NOTIFICATION_UNPAUSED:
		print("resumed")
