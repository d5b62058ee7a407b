extends RefCounted
## Writes down what the game does inside the latest call on a recorded machine. The recorder ends each call.

## What a machine is about to call.
enum SwCallee { HOST, CANCEL, ENTER, LEAVE, CHANGE, MESSAGE, LOG, FAULT }

const SwBreakpoints = preload("breakpoints.gd")
const SwDefinition = preload("definition.gd")
const SwScenarioWords = preload("scenario_words.gd")
const SwTape = preload("tape.gd")

const CALLEE_WORDS: Array[String] = ["", "cancel", "enter", "leave", "change", "message", "log", "fault"]
const CALLEE_BITS: int = 3
const MOST_CALLBACKS: int = 1024
const NO_WAIT: int = -1
## Among the callbacks, one that no scenario can name.
const NAMELESS: int = -1

## The call is a text for the tape, or a wait. With neither, it only tells the game something.
var line: Variant = null
var wait: int = NO_WAIT
## Whether the call holds what a scenario cannot say.
var is_lost: bool = true
var has_own_draw: bool = false
## Each is the index of its subject, followed by the bits of its callee.
var callbacks := PackedInt32Array()
## Each is a message, and whether a replay of the call makes it again by itself.
var faults: Array[Array] = []
## The place on the tape where the call begins.
var beginning: int = 0
var definition: SwDefinition
## Null until the machine is first at rest.
var tape: SwTape = null
var limit: int = 0
## By text: what the tape last said of it.
var translations: Dictionary = {}
var breakpoints: SwBreakpoints = null
var on_hit: Callable


## Begins a call at the end of the tape.
func clear() -> void:
	line = null
	wait = NO_WAIT
	is_lost = false
	has_own_draw = false
	callbacks.clear()
	beginning = tape.pairs.size()


## Comes before the game is called. The subject is the index of a host function or of a state.
func calling(callee: SwCallee, subject: int = 0) -> void:
	if callbacks.size() <= MOST_CALLBACKS:
		callbacks.append(subject << CALLEE_BITS | callee)


## For what the game does inside the latest callback.
func add_inside(inner_line: String) -> void:
	var number := _callback_number()
	if number == 0 or (line == null and wait == NO_WAIT):
		is_lost = true
	elif _has_room():
		var which := " %d" % number if number > 1 else ""
		tape.add_text("during %s%s: %s" % [_callback_name(), which, inner_line])


## For an answer that is a text or nobody.
func has_told(query: int, answer: Variant) -> bool:
	return not is_lost and tape.has_told(query, answer)


func answered(query: int, answer: Variant) -> void:
	if is_lost or not tape.is_news(query, answer):
		return
	if answer is String and not SwScenarioWords.can_be_written(answer):
		is_lost = true
	elif _callback_number() != 1:
		add_inside(SwScenarioWords.stub_line(definition.host[query].name, answer))
	elif _has_room():
		tape.add_stub(query, answer)


## What the game's dice gave: an int, a bool, or null.
func drew(given: Variant) -> void:
	if given == null:
		has_own_draw = true
		return
	# A roll is always for the very next draw.
	is_lost = is_lost or has_own_draw
	if _has_room():
		tape.add_text("roll " + str(given))


func translated(text: String, translation: String) -> void:
	if translations.get(text, text) == translation:
		return
	translations[text] = translation
	is_lost = is_lost or not SwScenarioWords.can_be_written(text + translation)
	if _has_room():
		tape.add_text("translate %s = %s" % [text, translation].map(SwScenarioWords.quoted))


func faulted(message: String, is_own: bool) -> void:
	if is_own:
		calling(SwCallee.FAULT)
	if faults.size() < MOST_CALLBACKS:
		faults.append([message, is_own])


## The kind is one of the three sets of the breakpoints.
func passed(kind: StringName, subject: String) -> void:
	if breakpoints and subject in breakpoints.get(kind):
		# The pause hook may call the machine.
		callbacks.append(NAMELESS)
		on_hit.call()


## Whether the call gets a line of its own.
func is_told() -> bool:
	return not is_lost and (wait != NO_WAIT or line != null)


## For the faults that a replay would not make by itself.
func fault_lines() -> PackedStringArray:
	var lines := PackedStringArray()
	for fault in faults:
		if not (fault[1] and is_told()):
			lines.append("fault " + SwScenarioWords.quoted(fault[0]))
	return lines


# A call that alone would overfill the tape is lost.
func _has_room() -> bool:
	is_lost = is_lost or tape.lines() - MOST_CALLBACKS > limit
	return not is_lost


# Which of its callee and subject the latest callback is, from 1; or 0 if that cannot be said.
func _callback_number() -> int:
	if callbacks.is_empty() or callbacks.size() > MOST_CALLBACKS or callbacks[-1] == NAMELESS:
		return 0
	return callbacks.count(callbacks[-1])


func _callback_name() -> String:
	var subject := callbacks[-1] >> CALLEE_BITS
	var callee := callbacks[-1] - (subject << CALLEE_BITS)
	if callee == SwCallee.HOST:
		return definition.host[subject].name
	var words := "on " + CALLEE_WORDS[callee]
	if callee == SwCallee.CANCEL:
		return words + " " + definition.host[subject].name
	if callee <= SwCallee.CHANGE:
		return words + " " + SwScenarioWords.written_name(definition.states[subject].path)
	return words
