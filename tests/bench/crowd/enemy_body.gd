# The game's side of an enemy.
extends Node

var index: int
var away: float
var is_gone := false


func respawn():
	is_gone = false
	away = 200 + index % 200


func distance() -> float:
	return away


func wander(dt: int):
	away -= 0.05 * dt


func approach(dt: int):
	away = maxf(10.0, away - 0.1 * dt)


func retreat(dt: int):
	away += 0.1 * dt


func strike(_damage: int):
	pass


func anim(_clip: String):
	pass


func despawn():
	is_gone = true
