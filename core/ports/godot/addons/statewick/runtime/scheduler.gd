extends "context.gd"
## Decides what a machine does next: eventless transitions, raised events, the queue, timers, an alarm, a
## tick, or the clock.
##
## It is the context too, since a look at another object costs several times as much as one at its own.

const SwFrame = preload("frame.gd")
const SwMicrostep = preload("microstep.gd")
const SwMove = preload("move.gd")
const SwSelection = preload("selection.gd")
const SwTasks = preload("tasks.gd")
const SwTimekeeper = preload("timekeeper.gd")

const RUNAWAY: int = 10_000
## From this count on, what happens is noted, so that a runaway can name its loop.
const NEAR_RUNAWAY: int = RUNAWAY - 100
const NAMES_SHOWN: int = 8
## Among the deferred calls, where any other number is an advance.
const STEP: int = -1

var is_in_call: bool = false
## Whether subscribers have yet to hear.
var has_news: bool = false
var _is_notifying: bool = false
var _frame_has_blocks: bool = false
var is_settling: bool = false
## Values by the index of their variable.
var deferred_writes: Dictionary = {}
var deferred_calls: Array[int] = []

var _is_advancing: bool = false
var _is_alarm_due: bool = false
var _is_tick_due: bool = false
var _advance_until: int = 0
var _advance_length: int = 0
var _microsteps: int = 0
var _events_at_this_instant: int = 0
var _deferred_calls_made: int = 0
var _loop: Array = NO_PARAMS
# The frame that was last looked up, and the moves that the machine had made by then.
var _frame: SwFrame = null
var _moves_of_frame: int = -1


## For when it has moved to another version of its chart.
func adopt_definition() -> void:
	_moves_of_frame = -1


func begin_call() -> void:
	is_in_call = true
	quiet_until = 0
	_microsteps = 0
	_events_at_this_instant = 0
	_deferred_calls_made = 0


## For a step or an advance that comes inside a call.
func defer(deferred: int) -> void:
	deferred_calls.append(deferred)
	quiet_until = 0


## Carries on until the machine is at rest, always with the most urgent thing.
func finish_call(tells_subscribers: bool = true) -> void:
	while true:
		if is_settling:
			_settle()
		elif deferred_writes:
			_make_deferred_writes()
		elif queue and not definition.is_stepped:
			handle_queued()
		elif timers and timers[0].due <= now:
			_release(timers.pop_front())
		elif _is_alarm_due:
			_take_alarm()
		elif _is_tick_due:
			_tick()
		elif _is_advancing:
			_move_clock()
		elif deferred_calls:
			_make_deferred_call(deferred_calls.pop_front())
		else:
			break
	is_in_call = false
	if has_news and tells_subscribers and not _is_notifying:
		_notify()


## Tells subscribers what [method finish_call] was asked to keep from them.
func conclude() -> void:
	if has_news and not is_in_call and not _is_notifying:
		_notify()


## Handles an external event now, or queues it. Returns whether it was accepted now.
## [method conclude] must follow.
func post(posted: SwEvent, its_params: Array, its_sender: Variant) -> bool:
	if is_in_call or definition.is_stepped:
		enqueue(SwEnvelope.new(posted, its_params, its_sender))
		return false
	begin_call()
	var accepted := deliver(posted, its_params, its_sender)
	finish_call(false)
	return accepted


## What the game does in answer is queued, as from any other callback. [method conclude] must follow.
func warn_in_a_call(message: String) -> void:
	if message == "" or is_in_call or status != "running":
		warn(message)
	else:
		begin_call()
		warn(message)
		finish_call(false)


## Whatever the game does when it hears of this is queued, and goes with the old state.
func cancel_tasks() -> void:
	if ongoing == null:
		return
	var was_in_call := is_in_call
	is_in_call = true
	SwTasks.cancel_all(self)
	is_in_call = was_in_call
	deferred_writes.clear()
	deferred_calls.clear()


## Handles an external event, and returns whether it was accepted.
func deliver(delivered: SwEvent, its_params: Array, its_sender: Variant) -> bool:
	return begin_macrostep(delivered, its_params, its_sender) and _offer(delivered)


func handle_queued() -> bool:
	var envelope: SwEnvelope = queue.pop_front()
	return envelope != null and deliver(envelope.event, envelope.params, envelope.sender)


## Makes the whole call, for any advance. Only between calls.
func advance(milliseconds: int) -> void:
	begin_call()
	_begin_advance(milliseconds)
	finish_call()


## Returns false if the event was one too many.
func begin_macrostep(taken: SwEvent, its_params: Array, its_sender: Variant) -> bool:
	event = taken
	params = its_params
	sender = its_sender
	_events_at_this_instant += 1
	if _events_at_this_instant > NEAR_RUNAWAY:
		var name := event.name if event.move == null else event.move.transition.label
		if _stops_loop(_events_at_this_instant, "events at one instant", name):
			return false
	_microsteps = 0
	is_settling = true
	return true


func _settle() -> void:
	if definition.has_eventless and status == "running":
		# A machine that never ticks has no frames written for it.
		if moves != _moves_of_frame and definition.frames.has(active[-1].index):
			_look_up_frame()
		if moves == _moves_of_frame and _frame.code:
			_finish_frame(_frame.code.play(self, callables, notes, false, false))
			return
		if _offer(definition.no_event):
			return
	_take_raised()


func _take_raised() -> void:
	if raised:
		var envelope: SwEnvelope = raised.pop_front()
		event = envelope.event
		params = envelope.params
		sender = envelope.sender
		_offer(envelope.event)
	else:
		is_settling = false


# Takes a microstep if the event enables any transition.
func _offer(offered: SwEvent) -> bool:
	if notes and notes.breakpoints and offered.kind == SwEvent.SwKind.NAMED:
		notes.passed(&"events", offered.name)
	if offered.move:
		return SwSelection.is_enabled(self, offered.move.transition) and _take_only(offered.move)
	if offered.kind != SwEvent.SwKind.NONE and not definition.states[0].holds_parallel:
		var move := SwSelection.first_enabled(self, offered)
		return move != null and _take_only(move)
	var chosen := SwSelection.select(self, offered)
	return not chosen.is_empty() and _take(chosen)


# For the one move that is enabled. Returns false if it is held back.
func _take_only(move: SwMove) -> bool:
	var may_be_held := definition.has_leave_if or not leave_hooks.is_empty() or _microsteps >= NEAR_RUNAWAY
	if may_be_held or not definition.is_plain or (notes and notes.breakpoints):
		var chosen := SwSelection.select_only(self, move)
		return not chosen.is_empty() and _take(chosen)
	_microsteps += 1
	has_news = true
	SwMicrostep.take_one(self, move)
	return true


func _take(chosen: Array[SwMove]) -> bool:
	_microsteps += 1
	if _microsteps > NEAR_RUNAWAY:
		var path := chosen[0].transition.source.path
		if _stops_loop(_microsteps, "microsteps for one event", "*" if path == "" else path):
			return false
	has_news = true
	SwMicrostep.take(self, chosen)
	return true


func _release(envelope: SwEnvelope) -> void:
	if envelope.is_mail:
		mail(envelope)
	elif envelope.event.move and envelope.event.move.transition.repeats:
		_repeat(envelope)
	elif definition.is_stepped:
		enqueue(envelope)
	else:
		deliver(envelope.event, envelope.params, envelope.sender)


# It starts again before its transition is tried, so that leaving the source stops it.
func _repeat(timer: SwEnvelope) -> void:
	if definition.is_stepped:
		event = timer.event
		params = timer.params
		sender = timer.sender
		enqueue(timer)
		SwTimekeeper.start_timer(self, timer.event)
	elif begin_macrostep(timer.event, timer.params, timer.sender):
		SwTimekeeper.start_timer(self, timer.event)
		_offer(timer.event)


func _begin_advance(milliseconds: int) -> void:
	_is_advancing = true
	_advance_until = now + milliseconds
	_advance_length = mini(milliseconds, SwValues.INT_MAX)


# Moves to the next instant at which something happens.
func _move_clock() -> void:
	var period := definition.tick_every
	var next := _advance_until
	if timers and timers[0].due < next:
		next = timers[0].due
	if period > 0 and status == "running" and now - now % period + period < next:
		next = now - now % period + period
	if definition.has_alarms and status == "running":
		var alarm := ongoing.next_alarm(now, active, definition.states)
		_is_alarm_due = alarm <= next
		if _is_alarm_due:
			next = alarm
			ongoing.end_cooldowns(next)
	if next > now:
		_events_at_this_instant = 0
	_is_advancing = next < _advance_until
	_is_tick_due = (next > now and next % period == 0) if period > 0 else (not _is_advancing and next > 0)
	now = next


func _take_alarm() -> void:
	_is_alarm_due = false
	if status == "running":
		begin_macrostep(definition.no_event, NO_PARAMS, null)


func _tick() -> void:
	_is_tick_due = false
	if status != "running" or not begin_macrostep(definition.tick_event, NO_PARAMS, null):
		return
	tick_length = definition.tick_every if definition.tick_every > 0 else _advance_length
	if moves != _moves_of_frame:
		_look_up_frame()
	if _frame.code:
		has_news = has_news or _frame_has_blocks
		_finish_frame(_frame.code.play(self, callables, notes, true, false))
		return
	for state in active:
		if state.tick:
			has_news = true
			run(state.tick)
	if definition.has_tick_transitions:
		_offer(definition.tick_event)


func _look_up_frame() -> void:
	var leaf := active[-1]
	_frame = definition.frames.get(leaf.index)
	if _frame == null:
		_frame = SwFrame.new(definition, leaf)
		definition.frames[leaf.index] = _frame
	_frame_has_blocks = not _frame.blocks.is_empty()
	_moves_of_frame = moves


func _finish_frame(stage: int) -> void:
	var move := _frame.finish(self, stage) if stage > 0 else null
	# After a veto on the tick, the eventless transitions still have their turn.
	if move and (_take_only(move) or move.transition.triggers):
		return
	if raised:
		_take_raised()
	else:
		is_settling = false


func _make_deferred_writes() -> void:
	for index: int in deferred_writes:
		values[index] = deferred_writes[index]
	deferred_writes.clear()


func _make_deferred_call(deferred: int) -> void:
	_deferred_calls_made += 1
	if _deferred_calls_made > RUNAWAY:
		_stop_runaway("the game's callbacks made more than 10,000 calls on the machine within one call")
	elif deferred == STEP:
		handle_queued()
	else:
		_begin_advance(deferred)


# What a subscriber does to the machine is news for another round.
func _notify(rounds: int = 0) -> void:
	_is_notifying = true
	while has_news and rounds < RUNAWAY:
		rounds += 1
		has_news = false
		rested.emit()
	if has_news:
		var finding := "subscribers changed the machine more than 10,000 times within one call"
		fault("runaway: " + finding, false)
	has_news = false
	_is_notifying = false


func _stops_loop(count: int, what: String, name: String) -> bool:
	if count == NEAR_RUNAWAY + 1:
		_loop = []
	if _loop.size() < NAMES_SHOWN and not _loop.has(name):
		_loop.append(name)
	if count > RUNAWAY:
		_stop_runaway("more than 10,000 %s, in the loop %s" % [what, " → ".join(_loop)])
	return count > RUNAWAY


func _stop_runaway(finding: String) -> void:
	# The game hears first, so that whatever it sends in answer is dropped too.
	fault("runaway: " + finding)
	is_settling = false
	_events_at_this_instant = 0
	deferred_calls.clear()
	raised.clear()
	queue.clear()
	while timers and timers[0].due <= now:
		timers.pop_front()
