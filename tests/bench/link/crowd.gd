# 2,000 enemies that close in, fight, flee, die and come back. See compare.mjs.
extends SceneTree

const Chart = preload("res://addons/statewick/runtime/chart.gd")
const Link = preload("res://addons/statewick/link/link.gd")
const Machine = preload("res://addons/statewick/runtime/machine.gd")
const TcpTransport = preload("res://addons/statewick/link/tcp_transport.gd")

const COUNT = 2000
const BATCH = 20


class Enemy:
	var index: int
	var away: float
	var is_gone := false
	var machine: Machine

	func _init(chart: Chart, own_index: int):
		index = own_index
		away = 200 + index % 200
		machine = Machine.new(chart, self)
		machine.set_seed(index)
		machine.start()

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

	func play(frame: int):
		machine.advance(16)
		if is_gone:
			is_gone = false
			away = 200 + index % 200
			machine.reset()
			machine.set_seed(index)
			machine.start()
		elif away < 30.0 and (frame + index) % 97 == 0:
			machine.send("hit", {"damage": 2})


func _init():
	var port := int(OS.get_environment("STATEWICK_PORT"))
	var link: Link = Link.new(TcpTransport.new("127.0.0.1", port)) if port > 0 else null
	var chart := Chart.new(FileAccess.get_file_as_string("enemy.json"))
	var enemies: Array[Enemy] = []
	for index in COUNT:
		enemies.append(Enemy.new(chart, index))
	var frame := 0
	while true:
		var in_machines := 0.0
		var in_poll := 0.0
		for _each in BATCH:
			var began := Time.get_ticks_usec()
			for enemy in enemies:
				enemy.play(frame)
			var played := Time.get_ticks_usec()
			if link:
				link.poll()
			in_machines += played - began
			in_poll += Time.get_ticks_usec() - played
			frame += 1
		print(roundi(in_machines / BATCH), " ", roundi(in_poll / BATCH))
