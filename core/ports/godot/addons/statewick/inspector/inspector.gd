@tool
extends RefCounted
## The side of a StatewickMachine that Godot's editor sees: its inputs, its warnings and its buttons.

const SwChartOutline = preload("chart_outline.gd")
const SwHostWriter = preload("host_writer.gd")

## PROPERTY_HINT_TOOL_BUTTON, which came with Godot 4.4.
const BUTTON_HINT: int = 39
const FIRST_WITH_BUTTONS: int = 0x040400
const PROGRAM_SETTING: String = "statewick/program"

var _node: Node
var _outline := SwChartOutline.new("")


func _init(node: Node) -> void:
	_node = node


func outline() -> SwChartOutline:
	var file: String = _node.get(&"chart_file")
	if not _outline.is_of(file):
		_outline = SwChartOutline.new(file)
	return _outline


func properties() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	if outline().is_an_export() and Engine.get_version_info()["hex"] >= FIRST_WITH_BUTTONS:
		_offer_program_setting()
		list.append(_button("open_chart", "Open in Statewick,ExternalLink"))
		list.append(_button("write_host_functions", "Write the Host Functions,ScriptCreate"))
	for input: String in outline().inputs():
		list.append(outline().property_of(input))
	return list


## The input that a property stands for, or "".
func input_of(property: StringName) -> String:
	var input := property.trim_prefix(SwChartOutline.INPUTS)
	return input if input != property and outline().inputs().has(input) else ""


func default_of(input: String) -> Variant:
	return outline().default_of(input, str(_node.get(&"variant")))


func warnings() -> PackedStringArray:
	if not outline().is_an_export():
		return ["Set Chart File to a chart that Statewick has exported."]
	var found := PackedStringArray()
	var variant: String = _node.get(&"variant")
	if variant != "" and not outline().named("variants").has(variant):
		found.append("The chart has no variant called '%s'. Choose another." % variant)
	var missing := _missing_functions()
	if missing:
		var advice := "Write a method for each, or name other methods in Methods, here or from code."
		found.append("The host lacks %s. %s" % [", ".join(missing.keys()), advice])
	return found


func open_chart() -> void:
	var chart := outline().source()
	if chart == "":
		push_error("%s: its chart was not found. Export it again from where it is now." % outline().file)
		return
	var program := str(_settings().call(&"get_setting", PROGRAM_SETTING))
	# Except on Windows, Godot takes a program that does not exist to have started.
	if not (OS.has_feature("windows") or can_be_found(program)) or OS.create_process(program, [chart]) < 0:
		var advice := "Give its path under Editor Settings, Statewick, Program, with Advanced Settings on."
		push_error("'%s' did not start. %s" % [program, advice])


## By its path, or by its name on the PATH. On macOS it may be a bundle, which is a folder.
static func can_be_found(program: String) -> bool:
	if "/" in program:
		var is_bundle := program.ends_with(".app") and DirAccess.dir_exists_absolute(program)
		return is_bundle or FileAccess.file_exists(program)
	for folder in OS.get_environment("PATH").split(":", false):
		if FileAccess.file_exists(folder.path_join(program)):
			return true
	return false


## A script that the host has already may be open and unsaved, so that one is left to the user.
func write_host_functions() -> void:
	var host := _host()
	if host == null or _missing_functions().is_empty():
		print("Statewick: ", "the host has every function." if host else "put the node below its host first.")
		return
	var methods: Dictionary = _node.get(&"methods")
	methods = methods.duplicate()
	var text := SwHostWriter.write(_missing_functions(), host.get_class(), methods)
	var path := outline().file.get_basename() + "_host.gd"
	var is_new := host.get_script() == null and not FileAccess.file_exists(path)
	var file := FileAccess.open(path, FileAccess.WRITE) if is_new else null
	_node.set(&"methods", methods)
	if file == null:
		DisplayServer.clipboard_set(text)
		print("Statewick: the functions are on the clipboard. Paste them into the script of %s." % host.name)
	else:
		file.store_string("extends %s\n\n\n%s" % [host.get_class(), text])
		file.close()
		host.set_script(load(path))
		print("Statewick: %s now has the script %s." % [host.name, path])
	var editor := Engine.get_singleton(&"EditorInterface")
	editor.call(&"mark_scene_as_unsaved")
	var files: Object = editor.call(&"get_resource_filesystem")
	files.call(&"scan")
	_node.update_configuration_warnings()


func _host() -> Node:
	var host: Node = _node.get(&"host")
	return host if host else _node.get_parent()


func _missing_functions() -> Dictionary:
	var methods: Dictionary = _node.get(&"methods")
	return SwHostWriter.missing(outline().named("host"), _host(), methods)


static func _settings() -> Object:
	return Engine.get_singleton(&"EditorInterface").call(&"get_editor_settings")


static func _offer_program_setting() -> void:
	var settings := _settings()
	if not settings.call(&"has_setting", PROGRAM_SETTING):
		settings.call(&"set_setting", PROGRAM_SETTING, "statewick")
	var field := {"name": PROGRAM_SETTING, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE}
	settings.call(&"add_property_info", field)


static func _button(name: String, label: String) -> Dictionary:
	var usage := PROPERTY_USAGE_EDITOR
	return {"name": name, "type": TYPE_CALLABLE, "hint": BUTTON_HINT, "hint_string": label, "usage": usage}
