extends RefCounted
## Calls the game's hooks for leaving, changing and entering. The ends of a move are its source and its
## target.

const SwCallNotes = preload("call_notes.gd")
const SwContext = preload("context.gd")
const SwHook = preload("hook.gd")
const SwMove = preload("move.gd")
const SwState = preload("state.gd")


## Whether a change hook or an enter hook would reach the game.
static func has_listeners(context: SwContext) -> bool:
	for hook in context.enter_hooks:
		if hook.relay.is_null() or hook.relay.get_connections():
			return true
	for hook in context.change_hooks:
		if hook.relay.is_null() or hook.relay.get_connections():
			return true
	return false


## Ask before anything is left.
static func ends_of(context: SwContext, move: SwMove) -> Array[SwState]:
	var source := move.transition.source
	if move.transition.wildcard:
		for state in context.active:
			if state.is_leaf and source.is_or_holds(state):
				return [state, move.targets[0]]
	return [source, move.targets[0]]


static func allow_leaving(context: SwContext, state: SwState, ends: Array[SwState]) -> bool:
	var hooks := context.leave_hooks
	if context.notes:
		context.notes.calling(SwCallNotes.SwCallee.LEAVE, state.index)
	for wanted: SwState in [null, state]:
		for hook in hooks:
			var answer: Variant = _call_back(context, hook, state, ends) if hook.state == wanted else null
			if typeof(answer) == TYPE_BOOL and not answer:
				if context.notes:
					context.notes.add_inside("veto")
				return false
	return true


static func tell_change(context: SwContext, ends: Array[SwState]) -> void:
	var hooks := context.change_hooks
	if context.notes:
		context.notes.calling(SwCallNotes.SwCallee.CHANGE, ends[1].index)
	for hook in hooks:
		if _covers(hook.state, ends[0]) and _covers(hook.target, ends[1]):
			_call_back(context, hook, ends[1], ends)


## The start, a jump and a restore have no ends.
static func tell_entered(context: SwContext, entered: Array[SwState], ends: Array[SwState]) -> void:
	if context.enter_hooks.is_empty() and context.notes == null:
		return
	for state in entered:
		var hooks := context.enter_hooks
		if context.notes:
			context.notes.calling(SwCallNotes.SwCallee.ENTER, state.index)
		for wanted: SwState in [state, null]:
			for hook in hooks:
				if hook.state == wanted:
					_call_back(context, hook, state, ends)


static func _covers(scope: SwState, state: SwState) -> bool:
	return scope == null or scope.is_or_holds(state)


static func _call_back(context: SwContext, hook: SwHook, state: SwState, ends: Array[SwState]) -> Variant:
	if hook.relay.get_connections().is_empty() if hook.relay else not hook.callback.exists():
		return null
	var change := {
		"state": state.path,
		"source": ends[0].path if ends else "",
		"target": ends[1].path if ends else "",
		"event": context.event.name,
		"params": context.event.by_name(context.params),
	}
	return hook.callback.run([change])
