# Tries the node inside Godot's editor, which runs this as a plugin. It prints what is wrong, and then "done".
@tool
extends EditorPlugin


func expect(actual, wanted):
	if JSON.stringify(actual) != JSON.stringify(wanted):
		print("expected ", wanted, " and got ", actual)


func property_of(node, property):
	return node.get_property_list().filter(func(each): return each.name == property)[0]


func _enter_tree():
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	var host = Node2D.new()
	host.name = "Host"
	var node = load("res://addons/statewick/statewick_machine.gd").new()
	node.name = "Machine"
	host.add_child(node)
	node.owner = host
	add_child(host)
	expect(node._get_configuration_warnings()[0].begins_with("Set Chart File"), true)
	node.chart_file = "res://sentry.json"
	node.variant = "veteran"
	var warnings = node._get_configuration_warnings()
	expect(["'veteran'" in warnings[0], "lacks seesPlayer, walkTo, say," in warnings[1]], [true, true])
	expect(property_of(node, "variant").hint_string, "rookie,captain")
	node.variant = "rookie"

	expect([node.get("inputs/health"), node.get("inputs/mood")], [100, null])
	node.set("inputs/health", 100)
	expect(node.inputs, {})
	node.set("inputs/health", 40)
	expect([node.inputs, node.property_get_revert("inputs/health")], [{"health": 40}, 100])

	node.get("write_host_functions").call()
	expect(host.get_script().resource_path, "res://sentry_host.gd")
	expect(node._get_configuration_warnings(), [])
	var scene = PackedScene.new()
	scene.pack(host)
	ResourceSaver.save(scene, "res://made.tscn")

	var other = Node2D.new()
	add_child(other)
	node.reparent(other)
	node.chart_file = "res://awkward.json"
	node.variant = ""
	node.get("write_host_functions").call()
	expect([node._get_configuration_warnings(), other.get_script().reload(true)], [[], OK])

	expect(EditorInterface.get_editor_settings().get_setting("statewick/program"), "statewick")
	var programs = ["sh", OS.get_environment("PROGRAM"), "no-such-program", "/no/such/program"]
	expect(programs.map(node._inspector.can_be_found), [true, true, false, false])
	EditorInterface.get_editor_settings().set_setting("statewick/program", OS.get_environment("PROGRAM"))
	node.get("open_chart").call()
	while not FileAccess.file_exists("res://opened.txt"):
		await get_tree().process_frame
	expect(node._machine, null)
	print("done")
	get_tree().quit()
