# The crowd as nodes in a scene, at 50 frames a second. It prints what games.mjs says, for the whole frame.
# It uses StatewickMachine, unless STATEWICK_PEER says where godot-statecharts has its guards: in the "chart",
# or in the "script".
extends SceneTree

const Body = preload("enemy_body.gd")

const COUNT = 2000
const BATCH = 20

var enemies = []
var frame := 0
var began := 0


class Ours:
	extends Body

	var machine = load("res://addons/statewick/statewick_machine.gd").new()

	func _init():
		machine.chart_file = "res://enemy.json"
		add_child(machine)

	func hit():
		machine.send("hit", {"damage": 2})

	func restart():
		machine.reset()


class Theirs:
	extends Body

	var chart = make("state_chart", self, "Chart")
	var hp := 10
	var is_ready := true
	var has_guards := OS.get_environment("STATEWICK_PEER") == "chart"

	func _init():
		var top = make("compound_state", chart, "Top")
		var alive = make("compound_state", top, "Alive")
		var patrol = state(alive, "Patrol", "walk")
		var alert = state(alive, "Alert", "look")
		var combat = make("compound_state", alive, "Combat")
		var chase = state(combat, "Chase", "run")
		var windup = state(combat, "Windup", "windup")
		var recover = state(combat, "Recover", "recover")
		var flee = state(alive, "Flee", "flee")
		var dying = state(top, "Dying", "die")
		var dead = make("atomic_state", top, "Dead")
		for parent in [top, alive, combat]:
			parent.initial_state = parent.get_path_to(parent.get_child(0))
		chart.initial_expression_properties = {"distance": 999.0, "hp": hp, "ready": true}
		for row in [
			[patrol, alert, "seen", 0, "distance < 180"],
			[chase, windup, "near", 0, "distance < 28 and ready"],
			[chase, patrol, "far", 0, "distance > 270"],
			[alive, dying, "killed", 0, "hp == 0"],
			[combat, flee, "hurt", 0, "hp <= 3"],
			[alert, chase, "", 0.4], [windup, recover, "", 0.3], [recover, chase, "", 0.25],
			[flee, patrol, "", 3], [dying, dead, "", 0.6], [dead, alive, "reborn", 0],
		]:
			var transition = make("transition", row[0], row[1].name + "Transition")
			transition.to = transition.get_path_to(row[1])
			transition.delay_in_seconds = str(row[3])
			if has_guards and row.size() > 4:
				transition.guard = load("res://addons/godot_state_charts/expression_guard.gd").new()
				transition.guard.expression = row[4]
			else:
				transition.event = row[2]
		patrol.state_processing.connect(on_patrol)
		chase.state_processing.connect(on_chase)
		flee.state_processing.connect(func(seconds): retreat(roundi(seconds * 1000)))
		flee.state_exited.connect(change_hp.bind(2))
		recover.state_entered.connect(on_strike)
		dead.state_entered.connect(despawn)

	static func make(script, parent, node_name):
		var node = load("res://addons/godot_state_charts/%s.gd" % script).new()
		node.name = node_name
		parent.add_child(node)
		return node

	func state(parent, state_name, clip):
		var node = make("atomic_state", parent, state_name)
		node.state_entered.connect(anim.bind(clip))
		return node

	func on_patrol(seconds):
		wander(roundi(seconds * 1000))
		if has_guards:
			chart.set_expression_property("distance", distance())
		elif distance() < 180.0:
			chart.send_event("seen")

	func on_chase(seconds):
		approach(roundi(seconds * 1000))
		if has_guards:
			chart.set_expression_property("distance", distance())
		elif distance() < 28.0 and is_ready:
			chart.send_event("near")
		elif distance() > 270.0:
			chart.send_event("far")
		elif hp <= 3:
			chart.send_event("hurt")

	func on_strike():
		strike(randi_range(1, 3))
		make_ready(false)
		get_tree().create_timer(1.2).timeout.connect(make_ready.bind(true))

	func make_ready(wanted):
		is_ready = wanted
		if has_guards:
			chart.set_expression_property("ready", wanted)

	func change_hp(change):
		hp = clampi(hp + change, 0, 10)
		if has_guards:
			chart.set_expression_property("hp", hp)
		elif hp <= 3:
			chart.send_event("killed" if hp == 0 else "hurt")

	func hit():
		change_hp(-2)

	func restart():
		change_hp(10)
		chart.send_event("reborn")


func _initialize():
	for index in COUNT:
		var enemy: Body = (Theirs if OS.has_environment("STATEWICK_PEER") else Ours).new()
		enemy.index = index
		enemy.respawn()
		enemies.append(enemy)
		root.add_child(enemy)


func _process(_delta):
	var distances := 0.0
	for enemy in enemies:
		distances += enemy.away
		if enemy.is_gone:
			enemy.respawn()
			enemy.restart()
		elif enemy.away < 30.0 and (frame + enemy.index) % 97 == 0:
			enemy.hit()
	frame += 1
	if frame % BATCH == 0:
		print("%d 0 0 %d" % [(Time.get_ticks_usec() - began) * 1000.0 / BATCH, roundi(distances * 1000)])
		began = Time.get_ticks_usec()
	return false
