# What enemy.fsm.json does, as a programmer would write it.
extends RefCounted

enum { PATROL, ALERT, WAITING, CHASE, WINDUP, RECOVER, FLEE, DYING, DEAD }

const Body = preload("enemy_body.gd")

const NEVER = 1 << 60

var host: Body
var state: int = PATROL
var now := 0
var hp := 10
var due: int = NEVER
var cooled: int = NEVER


func _init(own_host: Body):
	host = own_host


func reset():
	now = 0
	hp = 10
	cooled = NEVER


func start():
	_enter(PATROL, "walk", 0)
	_poll()


func send(_event: String, params: Dictionary):
	if state < DYING:
		hp = maxi(0, hp - params.damage)
		_poll()


func advance(dt: int):
	var until := now + dt
	while due <= until or cooled <= until:
		now = mini(due, cooled)
		if cooled == now:
			cooled = NEVER
		else:
			_expire()
		_poll()
	now = until
	if state == PATROL:
		host.wander(dt)
	elif state == CHASE:
		host.approach(dt)
	elif state == FLEE:
		host.retreat(dt)
	_poll()


func _enter(next: int, clip: String, length: int):
	state = next
	due = now + length if length > 0 else NEVER
	host.anim(clip)


func _poll():
	if state >= DYING:
		return
	if hp == 0:
		_enter(DYING, "die", 600)
	elif state == PATROL and host.distance() < 180.0:
		_enter(ALERT, "look", 400)
	elif state == CHASE and host.distance() < 28.0 and cooled == NEVER:
		_enter(WINDUP, "windup", 300)
	elif state == CHASE and host.distance() > 270.0:
		_enter(PATROL, "walk", 0)
	elif state >= CHASE and state <= RECOVER and hp <= 3:
		_enter(FLEE, "flee", 3000)
	else:
		return
	_poll()


func _expire():
	if state == RECOVER or (state == ALERT and host.distance() < 180.0):
		_enter(CHASE, "run", 0)
	elif state == ALERT:
		state = WAITING
		due = now + 1600
	elif state == WINDUP:
		host.strike(randi_range(1, 3))
		cooled = now + 1200
		_enter(RECOVER, "recover", 250)
	elif state == DYING:
		state = DEAD
		due = NEVER
		host.despawn()
	else:
		hp = mini(10, hp + 2) if state == FLEE else hp
		_enter(PATROL, "walk", 0)
