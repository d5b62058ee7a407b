# An autoload that plays the Godot sample through its keys, and prints what the villagers do.
extends Node

var player


func _ready():
	var village = get_tree().root.get_node("Village")
	player = village.get_node("Player")
	for villager in get_tree().get_nodes_in_group("villagers"):
		villager.get_node("StatewickMachine").changed.connect(report.bind(villager.name))
	await get_tree().process_frame
	var guard = village.get_node("Guard")
	var giver = village.get_node("QuestGiver")
	var woodcutter = village.get_node("Woodcutter")

	await greet(giver)
	await greet(woodcutter)
	await walk_to(Vector2(600, 330))
	await wait(7.0)
	print("The woodcutter's task ends in ", woodcutter.get_node("StatewickMachine").status())
	await press_space()
	await wait(3.0)
	await greet(guard)
	await walk_to(village.get_node("Amulet").position)
	await greet(giver)
	print("You: ", player.speech)
	get_tree().quit()


func report(change, who):
	print(who, " → ", change.target)


func wait(seconds):
	await get_tree().create_timer(seconds).timeout


func walk_to(goal, within = 10.0):
	while player.position.distance_to(goal) > within:
		var way = player.position.direction_to(goal)
		hold_keys(way)
		await get_tree().physics_frame
	hold_keys(Vector2.ZERO)


func hold_keys(way):
	var pushes = {"ui_left": -way.x, "ui_right": way.x, "ui_up": -way.y, "ui_down": way.y}
	for action in pushes:
		if pushes[action] > 0.3:
			Input.action_press(action)
		else:
			Input.action_release(action)


func press_space():
	for is_pressed in [true, false]:
		var key = InputEventKey.new()
		key.keycode = KEY_SPACE
		key.pressed = is_pressed
		Input.parse_input_event(key)
		await wait(0.05)


func greet(villager):
	await walk_to(villager.position, 40.0)
	await press_space()
	if villager.speech != "":
		print(villager.name, ": ", villager.speech)
