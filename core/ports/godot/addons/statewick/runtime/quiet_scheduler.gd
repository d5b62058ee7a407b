extends "scheduler.gd"
## Adds a short way through the quiet frames: those that take no transition, which are nearly all.

const SwTape = preload("tape.gd")
const SwWrittenCode = preload("written_code.gd")

## Keeps sixty sixtieths of a second from adding up to 999 ms.
const ROUNDING_SLACK: float = 0.000001

var carried_milliseconds: float = 0.0

# Whether the steady transitions of the frame are known to be off, and whether it then only moves the clock.
var _is_steady: bool = false
var _only_waits: bool = false
var _quiet_code: SwWrittenCode = null
# For a quiet frame: whether it is recorded, the tape's pairs, and the place where the tape is full.
var _is_recorded: bool = false
var _pairs: PackedFloat64Array
var _full_at: int = 0


## Gives the whole milliseconds, and keeps the fraction for the next time.
func carry_over(seconds: float) -> int:
	var exact := carried_milliseconds + seconds * 1000.0
	var whole := int(exact + ROUNDING_SLACK)
	carried_milliseconds = exact - whole
	return whole


## Works out until when each frame is quiet: at most one tick, with no timer and no alarm. Only between calls,
## and the recorder must have begun the next.
func look_ahead() -> void:
	var until := mini(now + SwValues.INT_MAX, SwValues.END_OF_TIME)
	if timers:
		until = mini(until, timers[0].due)
	var is_running := status == "running"
	if definition.has_alarms and is_running:
		until = mini(until, ongoing.next_alarm(now, active, definition.states))
	var period := definition.tick_every
	if period > 0 and is_running:
		until = mini(until, now - now % period + period)
	_only_waits = period > 0 or not is_running
	_is_steady = _only_waits
	if not _only_waits:
		if moves != _moves_of_frame:
			_look_up_frame()
		_quiet_code = _frame.recorded_code(definition) if notes and _frame.code else _frame.code
		_only_waits = _frame.only_waits
	quiet_until = until if _is_steady or _quiet_code else 0
	_is_recorded = notes != null
	if notes:
		_pairs = notes.tape.pairs
		_sites = _frame.sites if _frame else _sites
		_full_at = notes.tape.halfway_to(notes.limit)


## Makes the whole call if it is a quiet frame, and returns whether it was.
func advance_quietly(milliseconds: int) -> bool:
	if milliseconds >= quiet_until - now or milliseconds <= 0 or is_in_call:
		return false
	if _is_recorded and _pairs.size() >= _full_at:
		return false
	now += milliseconds
	if not _is_steady:
		event = definition.tick_event
		params = NO_PARAMS
		sender = null
	elif _only_waits:
		if _is_recorded:
			_pairs.append(SwTape.WAIT)
			_pairs.append(milliseconds)
		return true
	is_in_call = true
	tick_length = milliseconds
	var stage: int
	if _is_recorded:
		_unnoted_from = _pairs.size()
		stage = _quiet_code.play_recorded(self, callables, _pairs, _is_steady)
	else:
		stage = _quiet_code.play(self, callables, null, true, _is_steady)
	if stage > 0 or quiet_until == 0:
		_end_quiet(stage)
		return true
	if _is_recorded:
		_pairs.append(SwTape.WAIT)
		_pairs.append(milliseconds)
		_unnoted_from = NOWHERE
		sites_passed = 0
	is_in_call = false
	_is_steady = stage == SwWrittenCode.ALL_OFF
	if _frame_has_blocks and not _is_notifying:
		# The first round of _notify, without the cost of a call.
		_is_notifying = true
		has_news = false
		rested.emit()
		_is_notifying = false
		if has_news:
			_notify(1)
	elif _frame_has_blocks:
		has_news = true
	return true


## The same for a node's frame, unless that has to step too.
func advance_seconds_quietly(seconds: float) -> bool:
	var carried := carried_milliseconds
	if quiet_until > 0 and not definition.is_stepped and advance_quietly(carry_over(seconds)):
		return true
	carried_milliseconds = carried
	return false


## Whether the latest call on a recorded machine was a quiet frame, and the tape has room for more.
func is_tape_open() -> bool:
	return quiet_until > 0 and _pairs.size() < _full_at


func drop_notes() -> void:
	notes = null
	catch_up_notes()
	_pairs = PackedFloat64Array()


# Finishes a frame that has turned out not to be quiet.
func _end_quiet(stage: int) -> void:
	catch_up_notes()
	begin_call()
	_events_at_this_instant = 1
	is_settling = true
	has_news = has_news or _frame_has_blocks
	_finish_frame(stage)
	finish_call()
