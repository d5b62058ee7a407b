# A tiny game without a scene. Run it in a folder that holds the exports quest-giver.json and chop-wood.json.
extends SceneTree

const Chart = preload("../addons/statewick/runtime/chart.gd")
const Machine = preload("../addons/statewick/runtime/machine.gd")

const FRAME_SECONDS: float = 1.0 / 60.0
const WOODCUTTER_METHODS: Dictionary = {
	"distanceSquared": "distance_squared", "moveToTree": "move_to_tree", "chopWood": "chop_wood"
}

var _quest: Chart = null
var _task: Machine = null
var _distance: int = 40
var _is_walking: bool = false
var _swings_left: int = 3


func _init() -> void:
	_talk_to_the_quest_giver()
	_fell_a_tree()
	quit()


func say(text: String) -> void:
	print("Giver: ", text)


func reward(change: Dictionary) -> void:
	print("You get %d gold." % _quest.data(change["state"])["reward"])


func distance_squared() -> float:
	return pow(_distance, 2)


func move_to_tree() -> void:
	print("The woodcutter walks to the tree.")
	_is_walking = true


func chop_wood() -> void:
	print("Chop, at %d ms." % _task.time())
	_swings_left -= 1
	if _swings_left == 0:
		_task.send("TREE_CHOPPED_DOWN")


func _talk_to_the_quest_giver() -> void:
	_quest = Chart.new(_text_of("res://quest-giver.json"))
	var giver: Machine = Machine.new(_quest, self)
	giver.on_enter("ty", self, "reward")
	giver.start()
	for event in ["query", "query", "query", "received", "query"]:
		giver.send(event)


func _fell_a_tree() -> void:
	_task = Machine.new(Chart.new(_text_of("res://chop-wood.json")), self, WOODCUTTER_METHODS)
	_task.start()
	_task.send("TASK_STARTED")
	while _task.status() == "running":
		_play_a_frame()
	print("The task ends in %s." % _task.status())


func _play_a_frame() -> void:
	if _is_walking:
		_distance -= 1
		if _distance == 10:
			_is_walking = false
			_task.send("ARRIVED_AT_TARGET")
	_task.advance_seconds(FRAME_SECONDS)
	_task.step()


# In Godot 4 this is FileAccess.get_file_as_string(path).
func _text_of(path: String) -> String:
	var file: File = File.new()
	return file.get_as_text() if file.open(path, File.READ) == OK else ""
