extends "frame_source.gd"
## Writes a quiet frame that is recorded. It puts answers straight on the tape, and touches no notes until
## something else happens. Each place that calls the game is a site, with a bit that says that it has.

const MOST_SITES: int = 62
const PLAY_RECORDED: String = """func play_recorded(
	c: SwContext, _callables: Array[Callable], _pairs: PackedFloat64Array, _is_steady: bool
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
	if type == "String" or type == "Variant":
		_open("if c.notes and not c.notes.has_told(%d, %s):" % [index, answer])
		_leave_to_the_notes(index, answer)
		return
	var number := answer if type == "float" else _local("float", "float(%s)" % answer)
	var last := "_pairs[%d]" % index
	# Only a division tells the two zeros apart.
	_open("if {0} != {1} or ({0} == 0.0 and 1.0 / {0} != 1.0 / {1}):".format([number, last]))
	# A line of its own is only for the first answer in a call.
	if sites.count(index) > 1 or _has_run_a_node:
		_leave_to_the_notes(index, answer)
		return
	_write("%s = %s" % [last, number])
	# A project may forbid dropping a result.
	_local("bool", "_pairs.append(%d.0)" % index)
	_local("bool", "_pairs.append(%s)" % number)
	_close()


func _leave_to_the_notes(index: int, answer: String) -> void:
	_write("c.catch_up_notes()")
	_write("if c.notes: c.notes.answered(%d, %s)" % [index, answer])
	_close()
