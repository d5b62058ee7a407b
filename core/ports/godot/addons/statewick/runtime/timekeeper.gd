extends RefCounted
## Starts, pauses and resumes the timers, clocks and cooldowns of a machine.

const SwContext = preload("context.gd")
const SwEnvelope = preload("envelope.gd")
const SwEvent = preload("event.gd")
const SwOngoing = preload("ongoing.gd")
const SwPausedTime = preload("paused_time.gd")
const SwState = preload("state.gd")
const SwTransition = preload("transition.gd")


static func start_timer(context: SwContext, timer: SwEvent) -> void:
	var transition := timer.move.transition
	var delay: Variant = context.run(transition.after)
	if delay == null:
		return
	if transition.repeats and delay < 1:
		context.fault("a timer cannot repeat every %d ms, in %s" % [delay, transition.after.place])
	else:
		context.schedule(SwEnvelope.new(timer, SwContext.NO_PARAMS, context.agent_name), delay)


static func start_cooldown(context: SwContext, transition: SwTransition) -> void:
	if transition.once:
		context.ongoing.cooldowns[transition.ration] = SwOngoing.NEVER
		return
	var length: Variant = context.run(transition.cooldown)
	if length != null and length > 0:
		context.ongoing.cooldowns[transition.ration] = context.now + length


## Where the time of each of these active states stands, by state.
static func pause(context: SwContext, states: Array[SwState]) -> Dictionary:
	var times := {}
	for state in states:
		var paused := SwPausedTime.new()
		paused.elapsed = context.elapsed(state)
		for index in state.timers:
			var timer := context.definition.timers[index]
			paused.timers[timer] = _time_left(context, timer)
		times[state] = paused
	return times


## The paused times that the histories among these targets have kept, by state.
static func paused_in(context: SwContext, targets: Array[SwState]) -> Dictionary:
	var times := {}
	for target in targets:
		var kept: Dictionary = context.ongoing.paused.get(target.parent, {}) if target.is_history else {}
		for state: SwState in kept:
			# A shallow history returns only to a child, even where a deep one beside it has kept more.
			var is_reached := target.kind == "deep-history" or state.parent.index <= target.parent.index
			if is_reached and not times.has(state):
				times[state] = kept[state]
	return times


## A timer that has no paused time starts afresh.
static func resume_timers(context: SwContext, state: SwState, paused: SwPausedTime) -> void:
	for index in state.timers:
		var timer := context.definition.timers[index]
		if paused == null or not paused.timers.has(timer):
			start_timer(context, timer)
		elif paused.timers[timer] != SwPausedTime.SPENT:
			context.schedule(SwEnvelope.new(timer, [], context.agent_name), paused.timers[timer])


# Under stepped pacing, one that is due waits in the queue.
static func _time_left(context: SwContext, timer: SwEvent) -> int:
	for envelope: SwEnvelope in context.timers + context.queue:
		if envelope.event == timer:
			return maxi(envelope.due - context.now, 0)
	return SwPausedTime.SPENT
