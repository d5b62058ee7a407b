extends RefCounted
## Leaves and enters states.

const SwContext = preload("context.gd")
const SwEntryPlan = preload("entry_plan.gd")
const SwHooks = preload("hooks.gd")
const SwMove = preload("move.gd")
const SwOngoing = preload("ongoing.gd")
const SwPausedTime = preload("paused_time.gd")
const SwState = preload("state.gd")
const SwTasks = preload("tasks.gd")
const SwTimekeeper = preload("timekeeper.gd")

const MOST_RECORDS: int = 32
const NO_TIMES: Dictionary = {}
const NO_ENDS: Array[SwState] = []


static func take(context: SwContext, chosen: Array[SwMove]) -> void:
	var has_breakpoints := context.notes != null and context.notes.breakpoints != null
	if chosen.size() == 1 and context.definition.is_plain and not has_breakpoints:
		take_one(context, chosen[0])
		return
	var leaving: Array[SwMove] = []
	for move in chosen:
		if move.domain:
			leaving.append(move)
		if context.notes:
			context.notes.passed(&"transitions", move.transition.id)
	var ends: Array[Array] = []
	if context.change_hooks or context.enter_hooks:
		for move in leaving:
			ends.append(SwHooks.ends_of(context, move))
	if context.ongoing:
		for move in chosen:
			if move.transition.ration >= 0:
				SwTimekeeper.start_cooldown(context, move.transition)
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
			if move.entered:
				_enter(context, move.entered)
			else:
				_enter_targets(context, move)


## Most microsteps need no more than this. The chart must be plain, and have no breakpoints.
static func take_one(context: SwContext, move: SwMove) -> void:
	var ends := NO_ENDS
	if move.domain:
		if (context.change_hooks or context.enter_hooks) and SwHooks.has_listeners(context):
			ends = SwHooks.ends_of(context, move)
		_exit_below(context, move.domain)
	if move.transition.action:
		context.run(move.transition.action)
	if ends:
		SwHooks.tell_change(context, ends)
		SwHooks.tell_entered(context, _enter_targets(context, move), ends)
	elif move.entered:
		_enter(context, move.entered)
	elif move.domain:
		_enter_targets(context, move)


static func enter_initial_states(context: SwContext) -> void:
	var root := context.definition.states[0]
	context.active.append(root)
	for index in root.timers:
		SwTimekeeper.start_timer(context, context.definition.timers[index])
	# At the start no history remembers anything, so these are always the same.
	if context.definition.first_states:
		_enter(context, context.definition.first_states)
	else:
		context.definition.first_states = _enter_below(context, root, [])
	SwHooks.tell_entered(context, context.definition.first_states, [])


static func jump_to(context: SwContext, target: SwState) -> void:
	if context.status != "running":
		# A top-level final's `exit` never runs.
		var final: SwState = context.active.pop_back()
		if final.is_timed:
			context.ongoing.clocks.erase(final)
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


static func _enter_with_hooks(context: SwContext, moves: Array[SwMove], ends: Array[Array]) -> void:
	for pair in ends:
		SwHooks.tell_change(context, pair)
	var entered: Array[Array] = []
	for move in moves:
		entered.append(_enter_targets(context, move))
	for position in moves.size():
		SwHooks.tell_entered(context, entered[position], ends[position])


static func _remember(context: SwContext, domain: SwState) -> void:
	for state in context.active:
		if state.has_history and domain.holds(state):
			context.memories[state.index] = state.remembered_among(context.active)
			if state.is_resumable:
				_pause_for_history(context, state, domain)


static func _pause_for_history(context: SwContext, keeper: SwState, domain: SwState) -> void:
	var states: Array[SwState] = []
	for state in domain.held_among(context.active):
		if state.is_or_holds(keeper):
			states.append(state)
	states.append_array(context.memories[keeper.index])
	context.ongoing.paused[keeper] = SwTimekeeper.pause(context, states)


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
	if context.definition.has_resuming_pops:
		var times := SwTimekeeper.pause(context, move.domain.held_among(context.active))
		context.ongoing.stack(keeper, records.size(), times)
	records.append(leaves)
	if records.size() > MOST_RECORDS:
		records.pop_front()
		if context.definition.has_resuming_pops:
			var stacked: Array = context.ongoing.stacked[keeper]
			stacked.pop_front()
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
		if state.is_ongoing:
			_end_ongoing(context, state)
		elif state.exit:
			context.run(state.exit)
		active.remove_at(position)
		for index in state.timers:
			context.withdraw(context.definition.timers[index])
		if state.is_region:
			context.stacks.erase(state.index)


static func _end_ongoing(context: SwContext, state: SwState) -> void:
	if state.task:
		SwTasks.cancel(context, state)
	if state.exit:
		context.run(state.exit)
	context.ongoing.clocks.erase(state)


static func _enter_targets(context: SwContext, move: SwMove) -> Array[SwState]:
	if move.entered:
		_enter(context, move.entered)
		return move.entered
	var plan := SwEntryPlan.new(context)
	plan.descend(move.domain, move.targets)
	if not plan.uses_history:
		move.entered = plan.states
	var resumed := NO_TIMES
	if move.transition.resume:
		resumed = move.paused if move.transition.pop else SwTimekeeper.paused_in(context, move.targets)
	_enter(context, plan.states, resumed)
	return plan.states


static func _enter_below(context: SwContext, domain: SwState, targets: Array[SwState]) -> Array[SwState]:
	var plan := SwEntryPlan.new(context)
	plan.descend(domain, targets)
	_enter(context, plan.states)
	return plan.states


# The states follow each other in document order, with no active one between them. Those that are among the
# resumed go on where their time stood.
static func _enter(context: SwContext, states: Array[SwState], resumed: Dictionary = NO_TIMES) -> void:
	var active := context.active
	var position := active.size()
	while states and active[position - 1].index > states[0].index:
		position -= 1
	context.moves += 1
	for state in states:
		active.insert(position, state)
		position += 1
		if context.notes and context.notes.breakpoints:
			context.notes.passed(&"states", state.id)
		if state.is_ongoing or resumed:
			_begin_ongoing(context, state, resumed.get(state))
		else:
			if state.entry:
				context.run(state.entry)
			for index in state.timers:
				SwTimekeeper.start_timer(context, context.definition.timers[index])
		if state.is_final:
			_reach_final(context, state)


static func _begin_ongoing(context: SwContext, state: SwState, paused: SwPausedTime) -> void:
	if state.is_timed:
		context.ongoing.clocks[state] = context.now - (paused.elapsed if paused else 0)
	if state.entry:
		context.ongoing.is_resuming = paused != null
		context.run(state.entry)
		context.ongoing.is_resuming = false
	if state.task:
		SwTasks.start(context, state)
	SwTimekeeper.resume_timers(context, state, paused)


static func _reach_final(context: SwContext, state: SwState) -> void:
	if state.parent.is_root:
		context.status = state.outcome
		context.raised.clear()
		context.queue.clear()
		context.timers.clear()
		if context.ongoing:
			context.ongoing.end_cooldowns(SwOngoing.NEVER - 1)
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
