extends RefCounted
## Decides what a machine does next: eventless transitions, raised events, the queue, timers, an alarm, a
## tick, or the clock.

const SwContext = preload("context.gd")
const SwDefinition = preload("definition.gd")
const SwEnvelope = preload("envelope.gd")
const SwEvent = preload("event.gd")
const SwFrame = preload("frame.gd")
const SwFrameCode = preload("frame_code.gd")
const SwMicrostep = preload("microstep.gd")
const SwMove = preload("move.gd")
const SwSelection = preload("selection.gd")
const SwTasks = preload("tasks.gd")
const SwTimekeeper = preload("timekeeper.gd")
const SwValues = preload("values.gd")

const RUNAWAY: int = 10_000
## From this count on, what happens is noted, so that a runaway can name its loop.
const NEAR_RUNAWAY: int = RUNAWAY - 100
const NAMES_SHOWN: int = 8
const NO_NAMES: Array[String] = []
## Among the deferred calls, where any other number is an advance.
const STEP: int = -1

var is_in_call: bool = false
var is_settling: bool = false
## Whether subscribers have yet to hear.
var has_news: bool = false
## Values by the index of their variable.
var deferred_writes: Dictionary = {}
var deferred_calls: Array[int] = []

var _context: SwContext
var _definition: SwDefinition
var _is_advancing: bool = false
var _is_alarm_due: bool = false
var _is_tick_due: bool = false
var _is_notifying: bool = false
var _advance_until: int = 0
var _advance_length: int = 0
var _microsteps: int = 0
var _events_at_this_instant: int = 0
var _deferred_calls_made: int = 0
var _loop: Array[String] = NO_NAMES
var _tick_event: SwEvent
# The frame of the last tick.
var _frame: SwFrame = null
var _frame_code: SwFrameCode = null
var _frame_has_blocks: bool = false
# While the context's moves are these, an advance in which no timer comes due is just that frame.
var _moves_of_frame: int = -1


func _init(context: SwContext) -> void:
	_context = context
	_definition = context.definition


## For a context that has moved to another version of its chart.
func adopt_definition() -> void:
	_definition = _context.definition
	_moves_of_frame = -1


func begin_call() -> void:
	is_in_call = true
	_microsteps = 0
	_events_at_this_instant = 0
	_deferred_calls_made = 0


## Carries on until the machine is at rest, always with the most urgent thing.
func finish_call(tells_subscribers: bool = true) -> void:
	while true:
		if is_settling:
			_settle()
		elif deferred_writes:
			_make_deferred_writes()
		elif _context.queue and not _definition.is_stepped:
			handle_queued()
		elif _context.timers and _context.timers[0].due <= _context.now:
			_release(_context.timers.pop_front())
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
func post(event: SwEvent, params: Array, sender: Variant) -> bool:
	if is_in_call or _definition.is_stepped:
		_context.queue.append(SwEnvelope.new(event, params, sender))
		return false
	begin_call()
	var accepted := deliver(event, params, sender)
	finish_call(false)
	return accepted


## What the game does in answer is queued, as from any other callback. [method conclude] must follow.
func warn(message: String) -> void:
	if message == "" or is_in_call or _context.status != "running":
		_context.warn(message)
	else:
		begin_call()
		_context.warn(message)
		finish_call(false)


## Whatever the game does when it hears of this is queued, and goes with the old state.
func cancel_tasks() -> void:
	if _context.ongoing == null:
		return
	var was_in_call := is_in_call
	is_in_call = true
	SwTasks.cancel_all(_context)
	is_in_call = was_in_call
	deferred_writes.clear()
	deferred_calls.clear()


## Handles an external event, and returns whether it was accepted.
func deliver(event: SwEvent, params: Array, sender: Variant) -> bool:
	return begin_macrostep(event, params, sender) and _offer(event)


func handle_queued() -> bool:
	var envelope: SwEnvelope = _context.queue.pop_front()
	return envelope != null and deliver(envelope.event, envelope.params, envelope.sender)


## Makes the whole call if it is only one tick in a known frame, and returns whether it was. That is so in
## most frames, and each look at another object costs.
func advance_at_once(milliseconds: int) -> bool:
	var context := _context
	if is_in_call or context.moves != _moves_of_frame or milliseconds <= 0 or milliseconds > SwValues.INT_MAX:
		return false
	var until := context.now + milliseconds
	var timers := context.timers
	if until > SwValues.END_OF_TIME or (timers and timers[0].due <= until):
		return false
	is_in_call = true
	_microsteps = 0
	_events_at_this_instant = 1
	_deferred_calls_made = 0
	context.now = until
	context.tick_length = milliseconds
	if context.event != _tick_event:
		context.event = _tick_event
		context.params = SwContext.NO_PARAMS
		context.sender = null
	var stage := _frame_code.play(context)
	has_news = has_news or _frame_has_blocks
	if stage > 0 or context.raised:
		is_settling = true
		_finish_frame(stage)
		finish_call()
	elif deferred_writes or deferred_calls or context.queue or (timers and timers[0].due <= until):
		finish_call()
	else:
		is_in_call = false
		if has_news and not _is_notifying:
			_notify()
	return true


func begin_advance(milliseconds: int) -> void:
	_is_advancing = true
	_advance_until = _context.now + milliseconds
	_advance_length = mini(milliseconds, SwValues.INT_MAX)


## Returns false if the event was one too many.
func begin_macrostep(event: SwEvent, params: Array, sender: Variant) -> bool:
	_context.event = event
	_context.params = params
	_context.sender = sender
	_events_at_this_instant += 1
	if _events_at_this_instant > NEAR_RUNAWAY:
		var name := event.name if event.move == null else event.move.transition.label
		if _stops_loop(_events_at_this_instant, "events at one instant", name):
			return false
	_microsteps = 0
	is_settling = true
	return true


func _settle() -> void:
	if not (_definition.has_eventless and _context.status == "running" and _offer(_definition.no_event)):
		_take_raised()


func _take_raised() -> void:
	if _context.raised:
		var envelope: SwEnvelope = _context.raised.pop_front()
		_context.event = envelope.event
		_context.params = envelope.params
		_context.sender = envelope.sender
		_offer(envelope.event)
	else:
		is_settling = false


# Takes a microstep if the event enables any transition.
func _offer(event: SwEvent) -> bool:
	if _context.notes and event.kind == SwEvent.SwKind.NAMED:
		_context.notes.passed(&"events", event.name)
	var chosen := SwSelection.select(_context, event)
	return not chosen.is_empty() and _take(chosen)


func _take(chosen: Array[SwMove]) -> bool:
	_microsteps += 1
	if _microsteps > NEAR_RUNAWAY:
		var path := chosen[0].transition.source.path
		if _stops_loop(_microsteps, "microsteps for one event", "*" if path == "" else path):
			return false
	has_news = true
	SwMicrostep.take(_context, chosen)
	return true


func _release(envelope: SwEnvelope) -> void:
	if envelope.is_mail:
		_context.mail(envelope)
	elif envelope.event.move and envelope.event.move.transition.repeats:
		_repeat(envelope)
	elif _definition.is_stepped:
		_context.queue.append(envelope)
	else:
		deliver(envelope.event, envelope.params, envelope.sender)


# It starts again before its transition is tried, so that leaving the source stops it.
func _repeat(timer: SwEnvelope) -> void:
	if _definition.is_stepped:
		_context.event = timer.event
		_context.params = timer.params
		_context.sender = timer.sender
		_context.queue.append(timer)
		SwTimekeeper.start_timer(_context, timer.event)
	elif begin_macrostep(timer.event, timer.params, timer.sender):
		SwTimekeeper.start_timer(_context, timer.event)
		_offer(timer.event)


# Moves to the next instant at which something happens.
func _move_clock() -> void:
	var period := _definition.tick_every
	var now := _context.now
	var next := _advance_until
	if _context.timers and _context.timers[0].due < next:
		next = _context.timers[0].due
	if period > 0 and _context.status == "running" and now - now % period + period < next:
		next = now - now % period + period
	if _definition.has_alarms and _context.status == "running":
		var alarm := _context.ongoing.next_alarm(now, _context.active, _definition.states)
		_is_alarm_due = alarm <= next
		if _is_alarm_due:
			next = alarm
			_context.ongoing.end_cooldowns(next)
	if next > now:
		_events_at_this_instant = 0
	_context.now = next
	_is_advancing = next < _advance_until
	_is_tick_due = (next > now and next % period == 0) if period > 0 else (not _is_advancing and next > 0)


func _take_alarm() -> void:
	_is_alarm_due = false
	if _context.status == "running":
		begin_macrostep(_definition.no_event, [], null)


func _tick() -> void:
	_is_tick_due = false
	if _context.status != "running" or not begin_macrostep(_definition.tick_event, [], null):
		return
	_context.tick_length = _definition.tick_every if _definition.tick_every > 0 else _advance_length
	if _context.moves != _moves_of_frame:
		_look_up_frame()
	if _frame_code:
		has_news = has_news or _frame_has_blocks
		_finish_frame(_frame_code.play(_context))
		return
	for state in _context.active:
		if state.tick:
			has_news = true
			_context.run(state.tick)
	if _definition.has_tick_transitions:
		_offer(_definition.tick_event)


func _look_up_frame() -> void:
	var leaf := _context.active[-1]
	_frame = _definition.frames.get(leaf.index)
	if _frame == null:
		_frame = SwFrame.new(_definition, leaf)
		_definition.frames[leaf.index] = _frame
	_frame_code = _frame.code
	_frame_has_blocks = not _frame.blocks.is_empty()
	_tick_event = _definition.tick_event
	if _frame_code and _definition.tick_every == 0 and not _definition.has_alarms:
		_moves_of_frame = _context.moves


func _finish_frame(stage: int) -> void:
	var move := _frame.finish(_context, stage) if stage > 0 else null
	if move:
		var chosen := SwSelection.select_only(_context, move)
		# After a veto on the tick, the eventless transitions still have their turn.
		if (chosen and _take(chosen)) or move.transition.triggers:
			return
	_take_raised()


func _make_deferred_writes() -> void:
	for index: int in deferred_writes:
		_context.values[index] = deferred_writes[index]
	deferred_writes.clear()


func _make_deferred_call(deferred: int) -> void:
	_deferred_calls_made += 1
	if _deferred_calls_made > RUNAWAY:
		_stop_runaway("the game's callbacks made more than 10,000 calls on the machine within one call")
	elif deferred == STEP:
		handle_queued()
	else:
		begin_advance(deferred)


# What a subscriber does to the machine is news for another round.
func _notify() -> void:
	_is_notifying = true
	var rounds := 0
	while has_news and rounds < RUNAWAY:
		rounds += 1
		has_news = false
		_context.rested.emit()
	if has_news:
		var finding := "subscribers changed the machine more than 10,000 times within one call"
		_context.fault("runaway: " + finding, false)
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
	_context.fault("runaway: " + finding)
	is_settling = false
	_events_at_this_instant = 0
	deferred_calls.clear()
	_context.raised.clear()
	_context.queue.clear()
	while _context.timers and _context.timers[0].due <= _context.now:
		_context.timers.pop_front()
