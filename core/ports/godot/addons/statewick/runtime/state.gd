extends RefCounted
## A state of a loaded chart.
##
## Godot never frees objects that refer to each other. So an event refers to transitions, a transition to
## states and a state to its parent, and any link the other way is an index.

const SwCode = preload("code.gd")
const SwState = preload("state.gd")

var id: String = ""
var former_ids: Array = []
var path: String = ""
var kind: String = "ordinary"
var outcome: String = "success"
var data: Variant = null
## Its place in document order, and one past its last descendant.
var index: int = 0
var end: int = 1
var parent: SwState = null
var children: Array[int] = []
## What a parent starts in, or a history's default.
var initial: Array[int] = []
## Those without a delay, in the order in which they are tried.
var transitions: Array[int] = []
## Indices into the definition's timers.
var timers: Array[int] = []
var entry: SwCode = null
var exit: SwCode = null
var tick: SwCode = null
var leave_if: SwCode = null
## It gives the arguments for the host function with that index.
var task: SwCode = null
var task_function: int = -1
## As the chart spells it, or empty.
var task_text: String = ""
## Where an eventless guard of the state with the index x may turn true: at an `elapsed` of y.
var alarms: Array[Vector2i] = []
## Whether code asks for its `elapsed`.
var is_timed: bool = false
## Whether it is timed or has a task.
var is_ongoing: bool = false
## Whether a `resume` leads to its history.
var is_resumable: bool = false
var is_root: bool = true
var is_leaf: bool = true
var is_parallel: bool = false
var is_final: bool = false
var is_history: bool = false
var is_region: bool = false
var has_history: bool = false
var has_deep_history: bool = false
## Then several active leaves can reach the same transition of its own.
var holds_parallel: bool = false


func _init(json: Dictionary, own_index: int, own_parent: SwState) -> void:
	id = json["id"]
	former_ids = json.get("formerIds", former_ids)
	kind = json.get("kind", kind)
	outcome = json.get("outcome", outcome)
	data = json.get("data")
	index = own_index
	end = own_index + 1
	is_parallel = kind == "parallel"
	is_final = kind == "final"
	is_history = kind.ends_with("history")
	if own_parent == null:
		return
	parent = own_parent
	path = json["name"] if parent.is_root else parent.path + "/" + json["name"]
	is_root = false
	is_timed = json.get("timed", false)
	is_ongoing = is_timed or json.has("task")
	is_region = parent.is_parallel and not is_history
	parent.children.append(index)
	parent.is_leaf = false
	parent.has_history = parent.has_history or is_history
	parent.has_deep_history = parent.has_deep_history or kind == "deep-history"


## What takes its place once a reload has taken it away. That holds nothing, not even itself.
func stand_in() -> SwState:
	var gone := SwState.new({"id": id, "data": data}, -1, null)
	gone.path = path
	return gone


func is_gone() -> bool:
	return index < 0


func holds(other: SwState) -> bool:
	return other.index > index and other.index < end


func is_or_holds(other: SwState) -> bool:
	return other.index >= index and other.index < end


## Those of the states that are inside it.
func held_among(states: Array[SwState]) -> Array[SwState]:
	var held: Array[SwState] = []
	for state in states:
		if state.index > index and state.index < end:
			held.append(state)
	return held


## What its histories keep of these active states.
func remembered_among(states: Array[SwState]) -> Array[SwState]:
	var kept: Array[SwState] = []
	for state in held_among(states):
		if has_deep_history or state.parent == self:
			kept.append(state)
	return kept
