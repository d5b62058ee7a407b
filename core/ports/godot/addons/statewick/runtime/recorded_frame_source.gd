extends "frame_source.gd"
## Writes a quiet frame that is recorded. It puts answers straight on the tape, and touches no notes until
## something else happens. Each place that calls the game is a site, with a bit that says that it has.

const MOST_SITES: int = 62
const PLAY_RECORDED: String = """func play_recorded(
	c: SwContext, _callables: Array[Callable], _pairs: PackedFloat64Array, _answers: Array, _is_steady: bool
) -> int:
	var _is_tick: bool = true"""

## The host function that each site calls.
var sites: Array[int] = []

# Whether a node may have asked any query by now.
var _has_run_a_node: bool = false


func _heading() -> String:
	return PLAY_RECORDED


func _delegate(line: String) -> void:
	_write("c.catch_up_notes()")
	super(line)


func _run(node: SwCodeNode, type: String) -> String:
	_has_run_a_node = true
	return super(node, type)


func _open_call(index: int) -> String:
	if sites.size() < MOST_SITES:
		return super(index)
	_has_run_a_node = true
	_open("if %s:" % _keep(false, "bool"))
	return "_callables[%d]" % index


func _note_call(index: int) -> void:
	_write("c.sites_passed |= %d" % (1 << sites.size()))
	sites.append(index)


func _note_answer(index: int, answer: String, type: String) -> void:
	var last := "_answers[%d]" % index
	var has_changed := "not is_same(%s, %s)" % [last, answer]
	if type == "float":
		# Only a division tells the two zeros apart.
		has_changed += " or (%s == 0.0 and 1.0 / %s != 1.0 / %s)" % [answer, answer, last]
	_open("if %s:" % has_changed)
	# A line of its own is only for the first answer in a call.
	if type in ["bool", "int", "float"] and sites.count(index) == 1 and not _has_run_a_node:
		_write("%s = %s" % [last, answer])
		# A project may forbid dropping a result.
		_local("bool", "_pairs.append(%d.0)" % index)
		_local("bool", "_pairs.append(float(%s))" % answer)
	else:
		_write("c.catch_up_notes()")
		_write("if c.notes: c.notes.answered(%d, %s)" % [index, answer])
	_close()
