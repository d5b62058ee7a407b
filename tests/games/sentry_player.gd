# An autoload that plays the Godot sample through its keys.
extends Node

var player
var sentry


func _ready():
	player = get_tree().root.get_node("Yard/Player")
	sentry = get_tree().root.get_node("Yard/Sentry")
	var machine = sentry.get_node("StatewickMachine")
	while machine.get_variable("post") == 0:
		await get_tree().process_frame
	print("at the gate: ", sentry.position == Vector2(120, 110))
	await chase_until(func(): return player.health < 100)
	print(sentry.speech, " You have ", player.health)
	await press(KEY_S)
	print(machine.active_leaves()[0])
	for _blow in 5:
		await press(KEY_SPACE)
	await chase_until(func(): return sentry.speech.begins_with("Only"))
	print(sentry.speech)
	await press(KEY_SPACE)
	await press(KEY_SPACE)
	await chase_until(func(): return machine.status() != "running")
	print(machine.active_leaves()[0])
	get_tree().quit()


func chase_until(is_done):
	while not is_done.call():
		var way = sentry.position - player.position
		var pushes = {"ui_left": -way.x, "ui_right": way.x, "ui_up": -way.y, "ui_down": way.y}
		for action in pushes:
			Input.call("action_press" if pushes[action] > 15 else "action_release", action)
		await get_tree().process_frame


func press(keycode):
	for is_pressed in [true, false]:
		var key = InputEventKey.new()
		key.keycode = keycode
		key.pressed = is_pressed
		Input.parse_input_event(key)
		await get_tree().process_frame
		await get_tree().process_frame
