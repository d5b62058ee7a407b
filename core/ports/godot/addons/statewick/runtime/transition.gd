extends RefCounted
## A transition of a loaded chart, with one source.

const SwCode = preload("code.gd")
const SwState = preload("state.gd")

var id: String = ""
var former_ids: Array = []
var source: SwState = null
var targets: Array[SwState] = []
var except: Array[SwState] = []
## Patterns of event names, and for a done event its state.
var triggers: Array = []
## The delay of an `after` or an `every`.
var after: SwCode = null
var cooldown: SwCode = null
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
var repeats: bool = false
var once: bool = false
var resume: bool = false
## If taking it turns it off, for a while or for good: its place among the definition's rations.
var ration: int = -1
var spares_its_targets: bool = false
var has_conditions: bool = false
## "Patrol → Chase on noise"
var label: String = ""


func _init(json: Dictionary, states: Array[SwState]) -> void:
	id = json["id"]
	former_ids = json.get("formerIds", former_ids)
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
	repeats = json.has("every")
	once = json.get("once", false)
	resume = json.get("resume", false)
	spares_its_targets = wildcard and not json.get("reenter", false) and targets.size() > 0
	has_conditions = pop or spares_its_targets or except.size() > 0 or once or json.has("cooldown")
	label = _ends_in_words() + _triggers_in_words()
	if delay_key() in json:
		label += " %s %s" % [delay_key(), json[delay_key()]["text"]]


func delay_key() -> String:
	return "every" if repeats else "after"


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
		if finished:
			names.append("@done" if finished.task else "done.state." + finished.path)
		else:
			names.append(trigger)
	return "" if names.is_empty() else " on " + ", ".join(names)
