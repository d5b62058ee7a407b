extends RefCounted
## Writes down what a machine is told, so that the same run can be played again as a scenario.
##
## A call's own line comes after the lines for what happened inside it, so it is written only when the next
## call comes, or the recording is read. A call that no scenario can say is left out, and a checkpoint takes
## its place.

const SwCallNotes = preload("call_notes.gd")
const SwContext = preload("context.gd")
const SwJsonWriter = preload("json_writer.gd")
const SwQuietScheduler = preload("quiet_scheduler.gd")
const SwSaveWriter = preload("save_writer.gd")
const SwScenarioWords = preload("scenario_words.gd")
const SwTape = preload("tape.gd")
const SwValues = preload("values.gd")

const USUAL_LIMIT: int = 10_000
## What a save counts for against the limit.
const LINES_OF_A_SAVE: int = 20

var notes := SwCallNotes.new()
## Whether the game asked for it, and not only the link.
var is_kept: bool = false

var _context: SwQuietScheduler
var _older: SwTape = null
var _moves: int = 0
var _is_renamed: bool = false
# How far the link has read.
var _sent_tape: SwTape = null
var _sent_place: int = 0


func _init(context: SwQuietScheduler, limit: int) -> void:
	_context = context
	notes.definition = context.definition
	notes.limit = limit
	if not context.is_in_call:
		_settle()


## Forgets the past, which another version of the chart would not play alike.
func restart() -> void:
	_older = null
	notes.definition = _context.definition
	notes.tape = null
	notes.faults.clear()
	notes.is_lost = true


## Ends the latest call, and makes room for the next. Only between calls.
func begin_call() -> void:
	# Quiet frames leave nothing to end.
	if _context.is_tape_open():
		notes.beginning = notes.tape.pairs.size()
		return
	_settle()
	if 2 * notes.tape.lines() >= notes.limit:
		_begin_tape()
		notes.clear()


## Comes before an input takes effect. The line is a text for the tape; with none, it is a call that only
## tells the game something. The values are those that the line spells.
func input(line: Variant = null, values: Array = SwContext.NO_PARAMS) -> void:
	if not _context.is_in_call:
		begin_call()
		notes.line = line
		_context.quiet_until = 0
	else:
		_context.catch_up_notes()
		if line:
			notes.add_inside(SwTape.spelled(line))
	for value: Variant in values:
		if value is String and not SwScenarioWords.can_be_written(value):
			notes.is_lost = true


## Between calls, [method begin_call] comes first.
func wait(milliseconds: int) -> void:
	if _context.is_in_call:
		_context.catch_up_notes()
		notes.add_inside("wait %dms" % milliseconds)
	else:
		notes.wait = milliseconds
	if milliseconds > SwValues.INT_MAX:
		notes.is_lost = true


## For a line that no `during` can hold.
func input_between_calls(line: String) -> void:
	input(line)
	notes.is_lost = notes.is_lost or _context.is_in_call


## Comes before the machine takes another name.
func rename(agent_name: String) -> void:
	input_between_calls("self " + SwScenarioWords.quoted(agent_name))
	_is_renamed = true


## Has a save come next: for what no line can say, or for an editor that has parted from the machine.
func resync() -> void:
	input()
	notes.is_lost = true


## From inside a call it ends with that call, and expects nothing.
func text() -> String:
	_context.catch_up_notes()
	if not _context.is_in_call:
		_settle()
	var tape := notes.tape
	if tape == null:
		return ""
	if notes.is_lost:
		tape.cut_at(notes.beginning)
	var lines := (_older.spell_opening() + _older.spell() if _older else tape.spell_opening()) + tape.spell()
	if not _context.is_in_call:
		return _joined(lines + _expectations())
	if notes.is_told():
		lines.append(SwTape.spelled(notes.line) if notes.line else "wait %dms" % notes.wait)
	return _joined(lines + notes.fault_lines())


## The `text` that has been added since the last time, or else the `whole`. Only between calls.
func take_unsent() -> Dictionary:
	_settle()
	var tape := notes.tape
	var sent := _sent_tape
	var place := _sent_place
	_sent_tape = tape
	_sent_place = tape.pairs.size()
	if sent == null or (sent != tape and sent != _older):
		return {"text": text(), "whole": true}
	var lines := sent.spell(place)
	if sent != tape:
		lines += tape.spell()
	return {"text": _joined(lines + _expectations()) if lines else "", "whole": false}


func drop_unsent() -> void:
	_sent_tape = null


func _joined(lines: PackedStringArray) -> String:
	return "\n".join(lines) + "\n"


# There are none before the start, which they would bring about.
func _expectations() -> PackedStringArray:
	if _context.status == "not started":
		return PackedStringArray()
	var lines := PackedStringArray([SwScenarioWords.states_line(_context.active)])
	return lines + SwScenarioWords.variable_lines(_context.definition.variables, _context.values)


# Writes the latest call, which is over.
func _settle() -> void:
	var latest := notes
	if latest.is_lost:
		_stand_in()
	elif latest.wait != SwCallNotes.NO_WAIT:
		latest.tape.add_wait(latest.wait)
	elif latest.line:
		latest.tape.add_text(latest.line)
	if latest.faults:
		for line in latest.fault_lines():
			latest.tape.add_text(line)
		latest.faults.clear()
	if _moves != _context.moves:
		_moves = _context.moves
		if _context.status != "not started":
			latest.tape.add_states(_context.active)
	latest.clear()


# Puts a checkpoint where a call is left out.
func _stand_in() -> void:
	_moves = _context.moves
	var tape := notes.tape
	if tape == null:
		_begin_tape()
		# Machines that begin together must not all save in the same frame ever after.
		notes.tape.surcharge = (notes.limit >> 8) * (hash(get_instance_id()) & 63)
		return
	tape.cut_at(notes.beginning)
	tape.forget_answers()
	if _is_renamed:
		tape.add_text("self " + SwScenarioWords.quoted(_context.agent_name))
	tape.add_text(_checkpoint())
	tape.surcharge += LINES_OF_A_SAVE


func _begin_tape() -> void:
	var opening := []
	if _context.definition.variant_name != "":
		opening.append("variant " + SwScenarioWords.written_name(_context.definition.variant_name))
	if _context.agent_name != _context.definition.name:
		opening.append("self " + SwScenarioWords.quoted(_context.agent_name))
	opening.append(_checkpoint())
	_older = notes.tape
	notes.tape = SwTape.new(opening, _context.definition)


# A text for the tape. Writing a save out costs many times as much as taking it.
func _checkpoint() -> Callable:
	# What follows a save must stand without what came before, so each translation is told again.
	for source: String in notes.translations:
		notes.translations[source] = ""
	return _checkpoint_line.bind(SwSaveWriter.new(_context).capture_for_text())


static func _checkpoint_line(save: Dictionary) -> String:
	return "checkpoint " + SwJsonWriter.write(save)
