# A kind of event.

# NONE stands for the start, and selects the eventless transitions.
enum Kind { NONE, TICK, NAMED, DONE, TIMER }

const SwMove = preload("move.gd")
const SwState = preload("state.gd")
const SwText = preload("text.gd")
const SwValues = preload("values.gd")

var kind: int = Kind.NONE
var name: String = ""
var params: Array = []
var is_private: bool = false
# Of a done event.
var finished: SwState = null
# Of a timer.
var move: SwMove = null
# By the index of a leaf: the moves that listen from there, in the order in which they are tried.
var candidates: Dictionary = {}


func _init(own_kind: int, own_name: String) -> void:
	kind = own_kind
	name = own_name


# Whether `on: pattern` takes the event with this name.
static func covers(pattern: String, event_name: String) -> bool:
	return event_name == pattern or event_name.begins_with(pattern + ".")


static func is_built_in(event_name: String) -> bool:
	return event_name == "*" or event_name.begins_with("@") or event_name.begins_with("done.state.")


func collect_candidates(leaf: SwState, moves: Array) -> Array:
	var found: Array = []
	var state = leaf
	while state != null:
		var interrupts: Array = []
		for index in state.transitions:
			if _is_heard_by(moves[index].transition.triggers):
				var list: Array = interrupts if moves[index].transition.first else found
				list.append(moves[index])
		found = interrupts + found
		state = state.parent
	candidates[leaf.index] = found
	return found


# The params in their declared order, or a complaint.
func arrange(given: Dictionary):
	for key in given:
		if SwValues.position_of(params, "name", str(key)) < 0:
			return "the event %s has no param %s" % [SwText.quote(name), SwText.quote(str(key))]
	var arranged: Array = []
	for param in params:
		var value = given.get(param["name"], param.get("value"))
		var finding: String = ""
		if not given.has(param["name"]) and not param.has("value"):
			finding = "is missing"
		elif not SwValues.suits(value, param["type"]):
			finding = "was given " + SwValues.describe_type(value)
		if finding != "":
			var subject: String = "the param %s of %s" % [SwText.quote(param["name"]), SwText.quote(name)]
			return "%s %s; give it %s" % [subject, finding, SwValues.WITH_ARTICLE[param["type"]]]
		arranged.append(SwValues.converted(value, param["type"]))
	return arranged


func _is_heard_by(triggers: Array) -> bool:
	if kind == Kind.NONE:
		return triggers.size() == 0
	for trigger in triggers:
		if _matches(trigger):
			return true
	return false


func _matches(trigger) -> bool:
	if not (trigger is String):
		return trigger == finished
	if kind == Kind.TICK or trigger == "@tick":
		return kind == Kind.TICK and trigger == "@tick"
	return trigger == "*" or covers(trigger, "done.state." if kind == Kind.DONE else name)
