extends RefCounted
## Leaves and enters states.

const SwContext = preload("context.gd")
const SwEntryPlan = preload("entry_plan.gd")
const SwEnvelope = preload("envelope.gd")
const SwEvent = preload("event.gd")
const SwHooks = preload("hooks.gd")
const SwMove = preload("move.gd")
const SwState = preload("state.gd")

const MOST_RECORDS: int = 32


static func take(context: SwContext, chosen: Array[SwMove]) -> void:
	var leaving: Array[SwMove] = []
	for move in chosen:
		if move.domain:
			leaving.append(move)
	var ends: Array[Array] = []
	if context.change_hooks or context.enter_hooks:
		for move in leaving:
			ends.append(SwHooks.ends_of(context, move))
	if context.definition.has_history:
		for move in leaving:
			_remember(context, move.domain)
	if context.definition.has_stacks:
		_update_stacks(context, chosen)
	for position in leaving.size():
		_exit_below(context, leaving[-1 - position].domain)
	for move in chosen:
		if move.transition.action:
			context.run(move.transition.action)
	if ends:
		_enter_with_hooks(context, leaving, ends)
	else:
		for move in leaving:
			_enter(context, move.entered if move.entered else _plan(context, move))


static func enter_initial_states(context: SwContext) -> void:
	var root := context.definition.states[0]
	context.active.append(root)
	for index in root.timers:
		start_timer(context, context.definition.timers[index])
	SwHooks.tell_entered(context, _enter_below(context, root, []), [])


static func jump_to(context: SwContext, target: SwState) -> void:
	if context.status != "running":
		# A top-level final's `exit` never runs.
		context.active.pop_back()
		context.status = "running"
	var domain := target.parent
	while not domain.is_root and (domain.is_parallel or not context.active.has(domain)):
		domain = domain.parent
	_remember(context, domain)
	_exit_below(context, domain)
	SwHooks.tell_entered(context, _enter_below(context, domain, [target]), [])


## Enters whatever a restored configuration lacks, and returns whether eventless transitions are due.
static func complete_configuration(context: SwContext) -> bool:
	var active := context.active
	var entered: Array[SwState] = []
	for state in context.definition.states:
		if state.is_region and active.has(state.parent) and not active.has(state):
			_enter(context, [state])
			entered.append(state)
		if not state.is_leaf and active.has(state) and state.held_among(active).is_empty():
			entered.append_array(_enter_below(context, state, []))
	SwHooks.tell_entered(context, entered, [])
	for state in active:
		if state.kind == "choice":
			return true
	return not entered.is_empty()


static func start_timer(context: SwContext, timer: SwEvent) -> void:
	var delay: Variant = context.run(timer.move.transition.after)
	if delay != null:
		context.schedule(SwEnvelope.new(timer, [], context.agent_name), delay)


static func _enter_with_hooks(context: SwContext, moves: Array[SwMove], ends: Array[Array]) -> void:
	for pair in ends:
		SwHooks.tell_change(context, pair)
	var entered: Array[Array] = []
	for move in moves:
		entered.append(move.entered if move.entered else _plan(context, move))
		_enter(context, entered[-1])
	for position in moves.size():
		SwHooks.tell_entered(context, entered[position], ends[position])


static func _remember(context: SwContext, domain: SwState) -> void:
	for state in context.active:
		if state.has_history and domain.holds(state):
			context.memories[state.index] = state.remembered_among(context.active)


static func _update_stacks(context: SwContext, chosen: Array[SwMove]) -> void:
	var stacks := context.stacks
	for move in chosen:
		if move.transition.pop and stacks.has(move.stack.index):
			var records: Array = stacks[move.stack.index]
			records.pop_back()
			if records.is_empty():
				stacks.erase(move.stack.index)
	for move in chosen:
		if move.transition.forget and move.stack:
			stacks.erase(move.stack.index)
	for move in chosen:
		if move.transition.push and move.domain:
			_push(context, move)


static func _push(context: SwContext, move: SwMove) -> void:
	var keeper := move.domain
	while not keeper.is_root and not keeper.is_region:
		keeper = keeper.parent
	var leaves: Array[SwState] = []
	for state in move.domain.held_among(context.active):
		if state.is_leaf:
			leaves.append(state)
	var records: Array = context.stacks.get(keeper.index, [])
	context.stacks[keeper.index] = records
	records.append(leaves)
	if records.size() > MOST_RECORDS:
		records.pop_front()
		var finding := "the push-down stack is full at 32 records, so the oldest was dropped"
		context.fault("%s, in the transition %s" % [finding, move.transition.label])


static func _exit_below(context: SwContext, domain: SwState) -> void:
	var active := context.active
	var first := active.find(domain) + 1
	var position := first
	while position < active.size() and active[position].index < domain.end:
		position += 1
	while position > first:
		position -= 1
		var state := active[position]
		if state.exit:
			context.run(state.exit)
		active.remove_at(position)
		for index in state.timers:
			context.withdraw(&"event", context.definition.timers[index])
		if state.is_region:
			context.stacks.erase(state.index)


static func _plan(context: SwContext, move: SwMove) -> Array[SwState]:
	var plan := SwEntryPlan.new(context)
	plan.descend(move.domain, move.targets)
	if not plan.uses_history:
		move.entered = plan.states
	return plan.states


static func _enter_below(context: SwContext, domain: SwState, targets: Array[SwState]) -> Array[SwState]:
	var plan := SwEntryPlan.new(context)
	plan.descend(domain, targets)
	_enter(context, plan.states)
	return plan.states


# The states follow each other in document order, with no active one between them.
static func _enter(context: SwContext, states: Array[SwState]) -> void:
	var active := context.active
	var position := active.size()
	while states and active[position - 1].index > states[0].index:
		position -= 1
	for state in states:
		active.insert(position, state)
		position += 1
		if state.entry:
			context.run(state.entry)
		for index in state.timers:
			start_timer(context, context.definition.timers[index])
		if state.is_final:
			_reach_final(context, state)


static func _reach_final(context: SwContext, state: SwState) -> void:
	if state.parent.is_root:
		context.status = state.outcome
		context.raised.clear()
		context.queue.clear()
		context.timers.clear()
		return
	context.raise_event(context.definition.done_event(state.parent), [])
	var grandparent := state.parent.parent
	if not grandparent.is_root and grandparent.is_parallel and _has_finished(context, grandparent):
		context.raise_event(context.definition.done_event(grandparent), [])


static func _has_finished(context: SwContext, state: SwState) -> bool:
	for child in context.definition.states_at(state.children):
		if child.is_region and not _has_finished(context, child):
			return false
		if child.is_final and context.active.has(child):
			return true
	return state.is_parallel
