extends RefCounted
## A transition of a loaded chart, with one source.

const SwCode = preload("code.gd")
const SwState = preload("state.gd")

var id: String = ""
var source: SwState = null
var targets: Array[SwState] = []
var except: Array[SwState] = []
## Patterns of event names, and for a done event its state.
var triggers: Array = []
var after: SwCode = null
var guard: SwCode = null
var weight: SwCode = null
var action: SwCode = null
var wildcard: bool = false
var first: bool = false
var internal: bool = false
var force: bool = false
var push: bool = false
var pop: bool = false
var forget: bool = false
var spares_its_targets: bool = false
var has_conditions: bool = false
## "Patrol → Chase on noise"
var label: String = ""


func _init(json: Dictionary, states: Array[SwState]) -> void:
	id = json["id"]
	source = states[int(json["from"])]
	for index: int in json.get("to", []):
		targets.append(states[index])
	for index: int in json.get("except", []):
		except.append(states[index])
	for trigger: Variant in json.get("on", []):
		triggers.append(trigger if trigger is String else states[int(trigger)])
	wildcard = json.get("wildcard", false)
	first = json.get("first", false)
	internal = json.get("internal", false)
	force = json.get("force", false)
	push = json.get("push", false)
	pop = json.get("pop", false)
	forget = json.get("forget", false)
	spares_its_targets = wildcard and not json.get("reenter", false) and targets.size() > 0
	has_conditions = pop or spares_its_targets or except.size() > 0
	label = _ends_in_words() + _triggers_in_words()
	if "after" in json:
		label += " after " + json["after"]["text"]


## The innermost state that it does not leave on its way to these states.
func domain_for(states: Array[SwState]) -> SwState:
	var domain := source if internal or wildcard or source.is_root else source.parent
	while not domain.is_root and (domain.is_parallel or domain.held_among(states).size() < states.size()):
		domain = domain.parent
	return domain


func _ends_in_words() -> String:
	var text := source.path
	if wildcard:
		text += "*" if source.is_root else "/*"
	var paths := PackedStringArray(["(back)"] if pop else [])
	for target in targets:
		paths.append(target.path)
	return text if paths.is_empty() else text + " → " + ", ".join(paths)


func _triggers_in_words() -> String:
	var names := PackedStringArray()
	for trigger: Variant in triggers:
		var finished: SwState = null if trigger is String else trigger
		names.append("done.state." + finished.path if finished else trigger)
	return "" if names.is_empty() else " on " + ", ".join(names)
