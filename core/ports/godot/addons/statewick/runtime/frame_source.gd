extends "code_source.gd"
## Writes the stages of a frame as one function.

const SwCode = preload("code.gd")
const SwMove = preload("move.gd")

const PLAY: String = """func play(
	c: SwContext, _callables: Array[Callable], _notes: SwCallNotes, _is_tick: bool, _is_steady: bool
) -> int:"""


## Null if Godot will not have it.
func compile(blocks: Array[SwCode], moves: Array[SwMove], steady: Array[SwMove]) -> SwWrittenCode:
	if blocks.is_empty() and moves.is_empty():
		return SwWrittenCode.new()
	var stage := 1
	for block in blocks:
		_begin_stage(stage, true)
		_statement(block.tree)
		stage += 1
	for move in moves:
		var transition := move.transition
		_begin_stage(stage, not transition.triggers.is_empty())
		if steady.has(move):
			_open("if not _is_steady:")
		if transition.has_conditions:
			_open("if SwSelection.meets_conditions(c, %s):" % _keep(transition, "SwTransition"))
		var guard := _expression(transition.guard.tree) if transition.guard else _keep(true, "bool")
		_write("if %s: return %d" % [guard, stage])
		stage += 1
	return _compile(_heading(), "ALL_OFF")


func _heading() -> String:
	return PLAY


func _begin_stage(stage: int, is_of_tick: bool) -> void:
	_indent = "\t"
	_at_a_fault = str(stage)
	_is_in_tick = is_of_tick
	if is_of_tick:
		_open("if _is_tick:")
