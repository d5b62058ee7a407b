extends RefCounted
## What goes on beside the timers. A machine has none unless its chart needs it.

const SwState = preload("state.gd")
const SwTask = preload("task.gd")

## When a `once` comes on again.
const NEVER: int = 1 << 62

## By ration, for those that are off: when they come on again.
var cooldowns: Dictionary = {}
## By active state, for those that are timed: the time from which `elapsed` counts.
var clocks: Dictionary = {}
## By state, oldest first: the handles of the tasks that are running.
var tasks: Dictionary = {}
## By the parent of a history: the paused times that it keeps for a `resume`, by state.
var paused: Dictionary = {}
## By the owner of a stack: the same for each of its records. Any beyond those are stale.
var stacked: Dictionary = {}
## What `resumed` gives.
var is_resuming: bool = false
## Gets a task's handle, and whether it succeeded.
var finisher: Callable


func _init(own_finisher: Callable) -> void:
	finisher = own_finisher


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for task: SwTask in tasks.values():
			task.end(false)


## Turns on the transitions whose cooldowns are over by then.
func end_cooldowns(time: int) -> void:
	for ration: int in cooldowns.keys():
		if cooldowns[ration] <= time:
			cooldowns.erase(ration)


## The next instant at which a cooldown ends or an `elapsed` comes due.
func next_alarm(now: int, active: Array[SwState], states: Array[SwState]) -> int:
	var next := NEVER
	for ration: int in cooldowns:
		next = mini(next, cooldowns[ration])
	for state: SwState in clocks:
		for alarm in state.alarms:
			var due: int = clocks[state] + alarm.y
			if due > now and due < next and active.has(states[alarm.x]):
				next = due
	return next


## Keeps the paused times of the record that is at this position in its stack, and is the topmost.
func stack(keeper: SwState, position: int, times: Dictionary) -> void:
	var records: Array = stacked.get(keeper, [])
	records.resize(position)
	records.append(times)
	stacked[keeper] = records
