# Loads every script of the project, so that Godot reports their errors and warnings.
extends SceneTree


func _init() -> void:
	compile_below("res://")
	quit()


func compile_below(path: String) -> void:
	for folder in DirAccess.get_directories_at(path):
		compile_below(path.path_join(folder))
	for file in DirAccess.get_files_at(path):
		if file.ends_with(".gd"):
			load(path.path_join(file))
