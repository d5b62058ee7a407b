# 2,000 enemies that close in, fight, flee, die and come back. See games.mjs.
extends SceneTree

const Body = preload("enemy_body.gd")
const ByHand = preload("by_hand.gd")
const Chart = preload("res://addons/statewick/runtime/chart.gd")
const Link = preload("res://addons/statewick/link/link.gd")
const Machine = preload("res://addons/statewick/runtime/machine.gd")
const TcpTransport = preload("res://addons/statewick/link/tcp_transport.gd")

const COUNT = 2000
const BATCH = 20
const HIT = {"damage": 2}


class Enemy:
	extends Body

	var machine

	func _init(chart: Chart, own_index: int):
		index = own_index
		if OS.has_environment("STATEWICK_BY_HAND"):
			machine = ByHand.new(self)
		else:
			machine = Machine.new(chart, self)
		respawn()
		machine.start()

	func play(frame: int):
		machine.advance(16)
		if is_gone:
			respawn()
			machine.reset()
			machine.start()
		elif away < 30.0 and (frame + index) % 97 == 0:
			machine.send("hit", HIT)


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
		var distances := 0.0
		for enemy in enemies:
			distances += enemy.away
		# Godot frees at once, so it has no garbage.
		print("%d %d 0 %d" % [in_machines * 1000 / BATCH, in_poll * 1000 / BATCH, roundi(distances * 1000)])
