# Loads every script of the project, so that Godot 3 reports their errors and warnings.
extends SceneTree


func _init():
	compile_below("res://")
	quit()


func compile_below(path):
	var folder = Directory.new()
	folder.open(path)
	folder.list_dir_begin(true, true)
	var name = folder.get_next()
	while name != "":
		if folder.current_is_dir():
			compile_below(path.plus_file(name))
		elif name.ends_with(".gd"):
			load(path.plus_file(name))
		name = folder.get_next()
