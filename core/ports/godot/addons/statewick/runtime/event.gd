extends RefCounted
## A kind of event.

## NONE stands for the start, and selects the eventless transitions.
enum SwKind { NONE, TICK, NAMED, DONE, TIMER, TASK_DONE, TASK_FAILED }

const SwField = preload("field.gd")
const SwMove = preload("move.gd")
const SwState = preload("state.gd")
const SwText = preload("text.gd")
const SwTransition = preload("transition.gd")
const SwValues = preload("values.gd")

var kind: SwKind
var id: String = ""
var name: String
var params: Array[SwField] = []
var is_private: bool = false
## Whether a param has a range or an enum.
var is_restricted: bool = false
## Of a done event, or of a task's outcome.
var finished: SwState = null
## Of a timer.
var move: SwMove = null
## By the index of a leaf: the moves that listen from there, in the order in which they are tried.
var candidates: Dictionary = {}


func _init(own_kind: SwKind, own_name: String) -> void:
	kind = own_kind
	name = own_name


## Whether [code]on: pattern[/code] takes the event with this name.
static func covers(pattern: String, event_name: String) -> bool:
	return event_name == pattern or event_name.begins_with(pattern + ".")


## Whether only the machine makes events of this name.
static func is_reserved_name(event_name: String) -> bool:
	return event_name == "*" or event_name.begins_with("@") or event_name.begins_with("done.state.")


func collect_candidates(leaf: SwState, moves: Array[SwMove]) -> void:
	var found: Array[SwMove] = []
	var state := leaf
	while state:
		var interrupts := 0
		for index in state.transitions:
			var transition := moves[index].transition
			if _is_heard_by(transition):
				found.insert(interrupts if transition.first else found.size(), moves[index])
				interrupts += int(transition.first)
		state = state.parent
	candidates[leaf.index] = found


## Where the param of this name is, or -1.
func position_of(param_name: String) -> int:
	for position in params.size():
		if params[position].name == param_name:
			return position
	return -1


## The params in their declared order, or a complaint.
func arrange(given: Dictionary) -> Variant:
	var arranged := []
	for param in params:
		var value: Variant = given.get(param.name)
		var suits: bool = typeof(value) == SwValues.EXACT_TYPES.get(param.type)
		if value is int:
			suits = param.type == "int" and value >= SwValues.INT_MIN and value <= SwValues.INT_MAX
		if not suits or param.choices:
			break
		arranged.append(value)
	return arranged if arranged.size() == params.size() and given.size() == params.size() else _check(given)


## The reverse of [method arrange].
func by_name(values: Array) -> Dictionary:
	var named := {}
	for position in params.size():
		named[params[position].name] = values[position]
	return named


# For params that need a default, a conversion or a complaint.
func _check(given: Dictionary) -> Variant:
	for key: Variant in given:
		if position_of(str(key)) < 0:
			return "the event %s has no param %s" % [SwText.quote(name), SwText.quote(str(key))]
	var arranged := []
	for param in params:
		var value: Variant = given.get(param.name, param.value)
		var finding := ""
		if not given.has(param.name) and not param.has_value:
			finding = "is missing"
		elif not SwValues.suits(value, param.type):
			finding = "was given " + SwValues.describe_type(value)
		if finding != "":
			return "%s %s; give it %s" % [_describe(param), finding, SwValues.WITH_ARTICLE[param.type]]
		arranged.append(SwValues.converted(value, param.type))
	if is_restricted:
		for position in params.size():
			if not params[position].admits(arranged[position]):
				return "%s %s" % [_describe(params[position]), params[position].refusal(arranged[position])]
	return arranged


func _describe(param: SwField) -> String:
	return "the param %s of %s" % [SwText.quote(param.name), SwText.quote(name)]


func _is_heard_by(transition: SwTransition) -> bool:
	var triggers := transition.triggers
	if kind == SwKind.TASK_DONE:
		return transition.source == finished and triggers.has(finished)
	if kind == SwKind.TASK_FAILED:
		return transition.source == finished and triggers.has(name)
	return triggers.is_empty() if kind == SwKind.NONE else triggers.any(_matches)


func _matches(trigger: Variant) -> bool:
	if not (trigger is String):
		return trigger == finished
	if kind == SwKind.TICK or trigger == "@tick":
		return kind == SwKind.TICK and trigger == "@tick"
	return trigger == "*" or covers(trigger, "done.state." if kind == SwKind.DONE else name)
