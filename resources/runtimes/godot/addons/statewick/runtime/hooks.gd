# Calls the game's hooks for leaving, changing and entering. A hook is a dictionary of its number, object,
# method, state and target, where null is any state. The ends of a move are its source and its target.

const SwContext = preload("context.gd")
const SwMove = preload("move.gd")
const SwState = preload("state.gd")
const SwValues = preload("values.gd")


# Ask before anything is left.
static func ends_of(context: SwContext, move: SwMove) -> Array:
	var source: SwState = move.transition.source
	if move.transition.wildcard:
		for state in context.active:
			if state.is_leaf and source.is_or_holds(state):
				return [state, move.targets[0]]
	return [source, move.targets[0]]


static func allow_leaving(context: SwContext, state: SwState, ends: Array) -> bool:
	var hooks: Array = context.leave_hooks
	for wanted in [null, state]:
		for hook in hooks:
			var answer = _call_back(context, hook, state, ends) if hook["state"] == wanted else null
			if answer is bool and not answer:
				return false
	return true


static func tell_change(context: SwContext, ends: Array) -> void:
	var hooks: Array = context.change_hooks
	for hook in hooks:
		if _covers(hook["state"], ends[0]) and _covers(hook["target"], ends[1]):
			_call_back(context, hook, ends[1], ends)


# The start, a jump and a restore have no ends.
static func tell_entered(context: SwContext, entered: Array, ends: Array) -> void:
	var hooks: Array = context.enter_hooks
	for state in entered:
		for wanted in [state, null]:
			for hook in hooks:
				if hook["state"] == wanted:
					_call_back(context, hook, state, ends)


static func _covers(scope: SwState, state: SwState) -> bool:
	return scope == null or scope.is_or_holds(state)


static func _call_back(context: SwContext, hook: Dictionary, state: SwState, ends: Array):
	if not is_instance_valid(hook["object"]):
		return null
	var change: Dictionary = {
		"state": state.path,
		"source": ends[0].path if ends.size() > 0 else "",
		"target": ends[1].path if ends.size() > 0 else "",
		"event": context.event.name,
		"params": SwValues.by_name(context.event.params, context.params),
	}
	return hook["object"].callv(hook["method"], [change])
