extends RefCounted
## Picks the moves that an event takes.

const SwContext = preload("context.gd")
const SwEntryPlan = preload("entry_plan.gd")
const SwEvent = preload("event.gd")
const SwHooks = preload("hooks.gd")
const SwMove = preload("move.gd")
const SwState = preload("state.gd")
const SwTransition = preload("transition.gd")
const SwValues = preload("values.gd")


static func select(context: SwContext, event: SwEvent) -> Array[SwMove]:
	var chosen: Array[SwMove] = []
	if event.move:
		_try(context, event.move, chosen)
	else:
		var judged := {}
		for state in context.active:
			if state.is_leaf:
				if not event.candidates.has(state.index):
					event.collect_candidates(state, context.definition.moves)
				var candidates: Array[SwMove] = event.candidates[state.index]
				if candidates:
					_select_among(context, candidates, chosen, judged)
	if chosen and (context.definition.has_leave_if or context.leave_hooks):
		chosen = _without_vetoed(context, chosen)
	return _without_conflicts(chosen) if chosen.size() > 1 else chosen


## For a chart with one active leaf at a time, and an event that draws no lots. It asks about no veto.
static func first_enabled(context: SwContext, event: SwEvent) -> SwMove:
	var leaf := context.active[-1]
	if not event.candidates.has(leaf.index):
		event.collect_candidates(leaf, context.definition.moves)
	for move: SwMove in event.candidates[leaf.index]:
		if is_enabled(context, move.transition):
			return move
	return null


## What to take of one move that is known to be enabled.
static func select_only(context: SwContext, move: SwMove) -> Array[SwMove]:
	var chosen: Array[SwMove] = [move if move.is_fixed else _from_memory(context, move.transition)]
	if context.definition.has_leave_if or context.leave_hooks:
		return _without_vetoed(context, chosen)
	return chosen


static func is_enabled(context: SwContext, transition: SwTransition) -> bool:
	if transition.has_conditions and not meets_conditions(context, transition):
		return false
	return transition.guard == null or context.run(transition.guard)


static func meets_conditions(context: SwContext, transition: SwTransition) -> bool:
	if transition.ration >= 0 and context.ongoing.cooldowns.has(transition.ration):
		return false
	for state in transition.except:
		if context.active.has(state):
			return false
	if transition.spares_its_targets:
		for state in transition.targets:
			if not context.active.has(state):
				return true
		return false
	return not transition.pop or _stack_around(context, transition.source) != null


# A guard is evaluated once, however many leaves reach it: `judged` holds the verdicts.
static func _select_among(
	context: SwContext, candidates: Array[SwMove], chosen: Array[SwMove], judged: Dictionary
) -> void:
	var has_drawn := false
	for move in candidates:
		if move.transition.weight:
			if not has_drawn and _draw_among(context, candidates, chosen):
				return
			has_drawn = true
		elif move.transition.source.holds_parallel:
			if not judged.has(move):
				judged[move] = _try(context, move, chosen)
			if judged[move]:
				return
		elif _try(context, move, chosen):
			return


static func _draw_among(context: SwContext, candidates: Array[SwMove], chosen: Array[SwMove]) -> bool:
	var weighted: Array[SwMove] = []
	var totals: Array[int] = []
	var total := 0
	for move in candidates:
		if move.transition.weight:
			var weight: Variant = context.run(move.transition.weight) if _try(context, move, []) else null
			if weight != null and weight > 0:
				total = mini(total + weight, SwValues.INT_MAX)
			weighted.append(move)
			totals.append(total)
	var drawn := context.draw(1, total) if total > 0 else 0
	if context.has_failed:
		context.report_failure(weighted[0].transition.weight.place)
	if drawn > 0:
		var winner := weighted[totals.bsearch(drawn)]
		chosen.append(winner if winner.is_fixed else _from_memory(context, winner.transition))
	return drawn > 0


# Chooses the move if it is enabled.
static func _try(context: SwContext, move: SwMove, chosen: Array[SwMove]) -> bool:
	var transition := move.transition
	if not is_enabled(context, transition):
		return false
	chosen.append(move if move.is_fixed else _from_memory(context, transition))
	return true


static func _stack_around(context: SwContext, source: SwState) -> SwState:
	var state := source
	while state and not context.stacks.has(state.index):
		state = state.parent
	return state


static func _from_memory(context: SwContext, transition: SwTransition) -> SwMove:
	var move := SwMove.new(transition)
	move.stack = _stack_around(context, transition.source)
	if transition.pop:
		var records: Array = context.stacks[move.stack.index]
		move.targets = records[-1]
		if transition.resume:
			move.paused = context.ongoing.stacked[move.stack][records.size() - 1]
	if move.targets:
		move.domain = transition.domain_for(SwEntryPlan.new(context).effective(move.targets))
	return move


static func _without_vetoed(context: SwContext, chosen: Array[SwMove]) -> Array[SwMove]:
	var kept: Array[SwMove] = []
	for move in chosen:
		if move.domain == null or move.transition.force or _may_leave(context, move):
			kept.append(move)
	return kept


static func _may_leave(context: SwContext, move: SwMove) -> bool:
	var innermost_first := move.domain.held_among(context.active)
	innermost_first.reverse()
	for state in innermost_first:
		if state.leave_if and not context.run(state.leave_if):
			return false
	var ends := SwHooks.ends_of(context, move)
	for state in innermost_first:
		if not SwHooks.allow_leaving(context, state, ends):
			return false
	return true


# Of two moves that would leave the same state the earlier wins, unless the later starts inside its source.
static func _without_conflicts(chosen: Array[SwMove]) -> Array[SwMove]:
	var kept: Array[SwMove] = []
	for move in chosen:
		var others: Array[SwMove] = []
		var loses := false
		for rival in kept:
			if not _conflict(rival.domain, move.domain):
				others.append(rival)
			elif not rival.transition.source.holds(move.transition.source):
				loses = true
		if not loses:
			others.append(move)
			kept = others
	return kept


static func _conflict(first: SwState, second: SwState) -> bool:
	return first != null and second != null and first.index < second.end and second.index < first.end
