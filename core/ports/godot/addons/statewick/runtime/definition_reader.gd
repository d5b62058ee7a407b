extends RefCounted
## Builds a definition from an export, and refuses any that would not be safe to run.

const SwCode = preload("code.gd")
const SwCodeNode = preload("code_node.gd")
const SwCodeSource = preload("code_source.gd")
const SwCompiler = preload("compiler.gd")
const SwDeclarationReader = preload("declaration_reader.gd")
const SwDefinition = preload("definition.gd")
const SwEvent = preload("event.gd")
const SwMove = preload("move.gd")
const SwState = preload("state.gd")
const SwText = preload("text.gd")
const SwTransition = preload("transition.gd")
const SwValues = preload("values.gd")

const MOST_STATES: int = 100_000
const MOST_LEVELS: int = 64

var definition := SwDefinition.new()

var _finding: String = ""
var _compiler: SwCompiler = null
# By the id of their transitions.
var _rations: Dictionary = {}


## The JSON has the shape of an export. Returns the first thing that is wrong with it, or nothing.
func read(json: Dictionary) -> String:
	# Of the script, since it outlasts this reader.
	definition.quicken = Callable(get_script() as Script, &"_quicken")
	definition.id = json["id"]
	definition.name = json["name"]
	definition.is_stepped = json["pacing"] == "stepped"
	definition.tick_every = int(json["tickEvery"])
	definition.open_events = json["openEvents"]
	var declarations := SwDeclarationReader.new()
	declarations.read(json, definition)
	_finding = declarations.finding
	_read_tree(json["states"])
	if _finding != "":
		return _finding
	_compile_named(json["guards"], json["actions"])
	for state in definition.states:
		_read_state(state, json["states"][state.index])
	for transition: Dictionary in json["transitions"]:
		_read_transition(transition)
	for rule: Dictionary in json["rules"]:
		_demand("condition" in rule or rule["kind"] == "handled", "a rule has no condition")
		_code(rule, "condition", "bool", "a rule")
		_are_states([rule.get("scope", 0)], 0)
	_read_alarms(json)
	definition.is_plain = not (definition.has_history or definition.has_stacks or definition.rations)
	return _compiler.finding if _finding == "" else _finding


static func _quicken(own_definition: SwDefinition, tree: SwCodeNode) -> SwCodeNode:
	return SwCodeSource.new(own_definition).quicken(tree)


func _compile_named(guards: Array, actions: Array) -> void:
	_compiler = SwCompiler.new(definition, guards, actions)
	for index in guards.size():
		_compiler.compile_named(index, "bool")
	for index in actions.size():
		_compiler.compile_named(index, SwCompiler.NOTHING)


func _read_alarms(json: Dictionary) -> void:
	for owner: Dictionary in [json] + json.get("variants", []):
		for alarm: Dictionary in owner.get("alarms", []):
			if not _are_states([alarm["source"], alarm["state"]], 0):
				return
	for alarm: Dictionary in json.get("alarms", []):
		definition.states[int(alarm["state"])].alarms.append(Vector2i(int(alarm["source"]), int(alarm["at"])))
		definition.has_alarms = true
		definition.needs_ongoing = true


# Returns whether all is well so far.
func _demand(holds: bool, otherwise: String, subject: String = "") -> bool:
	if not holds and _finding == "":
		_finding = otherwise.replace("%s", SwText.quote(subject))
	return _finding == ""


func _read_tree(list: Array) -> void:
	_demand(list.size() > 0 and list.size() <= MOST_STATES + 1, "it has no states, or more than 100,000")
	var open: Array[SwState] = []
	for index in list.size():
		var parent := int(list[index]["parent"])
		while open and open[-1].index != parent:
			open.pop_back()
		_demand(parent == -1 if index == 0 else open.size() > 0, "states are not in document order")
		if not _demand(open.size() <= MOST_LEVELS, "states nest past the limit of 64 levels"):
			return
		var state := SwState.new(list[index], index, null if index == 0 else open[-1])
		open.append(state)
		for outer in open:
			outer.end = index + 1
			outer.holds_parallel = outer.holds_parallel or state.is_parallel
		definition.states.append(state)
		if index > 0 and not definition.states_by_id.has(state.id):
			definition.states_by_id[state.id] = state


func _are_states(indices: Array, least: int) -> bool:
	for index: Variant in indices:
		var exists := SwValues.is_whole(index, least, definition.states.size() - 1)
		_demand(exists, "it refers to a state that it does not have")
	return _finding == ""


# Whether these states can be entered together. A history may stand for anything inside its parent.
func _are_compatible(targets: Array[SwState]) -> bool:
	var indices: Array[int] = []
	for target in targets:
		indices.append(target.parent.index if target.is_history else target.index)
	indices.sort()
	var extents := definition.states_at(indices)
	for position in range(1, extents.size()):
		var common := extents[position - 1]
		while not common.is_or_holds(extents[position]):
			common = common.parent
		if common == extents[position - 1] or not common.is_parallel:
			return false
	return true


func _code(json: Dictionary, key: String, type: String, subject: String) -> SwCode:
	if not json.has(key):
		return null
	return SwCode.new(_compiler.compile(json[key], type).tree, "'%s' of %s" % [key, subject])


func _read_state(state: SwState, json: Dictionary) -> void:
	var is_in_place := state.is_leaf and not state.is_root and not state.is_region
	if state.kind == "ordinary" or state.is_parallel:
		is_in_place = not (state.is_root and state.is_leaf)
	_demand(is_in_place, "the place or the children of %s do not suit its kind", state.path)
	if not _are_states(json.get("initial", []), 1):
		return
	state.initial.assign(json.get("initial", []))
	_demand(_can_enter_initial(state), "the 'initial' of %s cannot be entered", state.path)
	var subject := "the state " + state.path
	state.entry = _code(json, "entry", SwCompiler.NOTHING, subject)
	state.exit = _code(json, "exit", SwCompiler.NOTHING, subject)
	state.tick = _code(json, "tick", SwCompiler.NOTHING, subject)
	state.leave_if = _code(json, "leaveIf", "bool", subject)
	if "task" in json:
		var may_have_task := not state.is_root and (state.kind == "ordinary" or state.is_parallel)
		_demand(may_have_task, "the state %s cannot have a task", state.path)
		state.task = _code(json, "task", SwCompiler.TASK, subject)
		state.task_text = json["task"]["text"]
		state.task_function = int(json["task"]["tree"][1]) if state.task.tree else -1
	definition.needs_ongoing = definition.needs_ongoing or state.is_ongoing
	definition.has_leave_if = definition.has_leave_if or state.leave_if != null
	definition.has_history = definition.has_history or state.is_history


func _can_enter_initial(state: SwState) -> bool:
	if state.initial.is_empty():
		return not state.is_history and (state.is_leaf or state.is_parallel)
	var scope := state.parent if state.is_history else state
	var targets := definition.states_at(state.initial)
	for target in targets:
		if not scope.holds(target) or (state.is_history and target.is_history and target.parent == scope):
			return false
	return _are_compatible(targets)


func _is_declared(pattern: String) -> bool:
	if pattern in ["*", "@tick", "@failed"] or pattern in definition.events_by_name:
		return true
	for event in definition.events:
		if SwEvent.covers(pattern, event.name):
			return true
	return false


func _has_sound_links(json: Dictionary) -> bool:
	for trigger: Variant in json.get("on", []):
		if trigger is String:
			_demand(_is_declared(trigger), "the event %s is not declared", trigger)
		else:
			_are_states([trigger], 0)
	return _are_states([json["from"]], 0) and _are_states(json.get("to", []) + json.get("except", []), 1)


func _is_consistent(transition: SwTransition) -> bool:
	var source := transition.source
	var has_triggers := not transition.triggers.is_empty()
	if source.is_history or source.is_final or (transition.pop and transition.targets):
		return false
	if transition.after and (has_triggers or transition.weight):
		return false
	if transition.weight and (source.kind != "choice" or has_triggers or transition.first):
		return false
	return _are_compatible(transition.targets)


func _read_transition(json: Dictionary) -> void:
	if not _has_sound_links(json):
		return
	var transition := SwTransition.new(json, definition.states)
	var subject := "the transition " + transition.label
	transition.after = _code(json, transition.delay_key(), "int", subject)
	transition.cooldown = _code(json, "cooldown", "int", subject)
	transition.guard = _code(json, "if", "bool", subject)
	transition.weight = _code(json, "weight", "int", subject)
	transition.action = _code(json, "do", SwCompiler.NOTHING, subject)
	var is_consistent := _is_consistent(transition) and not ("after" in json and "every" in json)
	if _demand(is_consistent, "the keys of the transition %s contradict each other", json["id"]):
		_add(_move_for(transition))
		_note_ongoing(transition)
	definition.has_stacks = definition.has_stacks or transition.push or transition.pop or transition.forget


func _note_ongoing(transition: SwTransition) -> void:
	if transition.once or transition.cooldown:
		if not _rations.has(transition.id):
			_rations[transition.id] = definition.rations.size()
			definition.rations.append(transition)
		transition.ration = _rations[transition.id]
		definition.has_alarms = definition.has_alarms or not transition.once
	if transition.resume:
		definition.has_resuming_pops = definition.has_resuming_pops or transition.pop
		for target in transition.targets:
			target.parent.is_resumable = target.parent.is_resumable or target.is_history
	definition.needs_ongoing = definition.needs_ongoing or transition.resume or transition.ration >= 0


func _move_for(transition: SwTransition) -> SwMove:
	var move := SwMove.new(transition)
	move.is_fixed = not transition.pop and not transition.forget
	for target in transition.targets:
		move.is_fixed = move.is_fixed and not target.is_history
	if move.is_fixed and transition.targets:
		move.domain = transition.domain_for(transition.targets)
	return move


func _add(move: SwMove) -> void:
	var transition := move.transition
	if transition.after:
		transition.source.timers.append(definition.timers.size())
		definition.timers.append(SwEvent.new(SwEvent.SwKind.TIMER, ""))
		definition.timers[-1].move = move
		return
	# A choice draws among its weighted transitions before it tries the rest.
	var siblings := transition.source.transitions
	var position := siblings.size()
	if transition.weight:
		while position > 0 and definition.moves[siblings[position - 1]].transition.weight == null:
			position -= 1
	siblings.insert(position, definition.moves.size())
	definition.moves.append(move)
	definition.has_eventless = definition.has_eventless or transition.triggers.is_empty()
	definition.has_tick_transitions = definition.has_tick_transitions or transition.triggers.has("@tick")
