extends RefCounted
## Writes the stages of a frame as one GDScript function, since a call for each node of a tree is slow.
## Only the commonest operations are written out, and the function runs the node for any other.
##
## No text of the chart's gets into the script. It has every type, so that no project's settings find fault
## with it. In it, `c` is the context.

const SwCode = preload("code.gd")
const SwCodeNode = preload("code_node.gd")
const SwDefinition = preload("definition.gd")
const SwFrameCode = preload("frame_code.gd")
const SwMove = preload("move.gd")
const SwOperations = preload("operations.gd")
const SwReadings = preload("readings.gd")
const SwStatements = preload("statements.gd")

const MOST_NODES: int = 150
const TYPES: Dictionary = {"bool": "bool", "int": "int", "float": "float", "string": "String"}
const PLAIN_ANSWERS: Dictionary = {"bool": "TYPE_BOOL", "float": "TYPE_FLOAT", "string": "TYPE_STRING"}
## A machine that is recorded, or whose host is gone, leaves its calls to the nodes.
const LOOK_AT_THE_HOST: String = """	var host: Variant = null if c.notes or c.overrides else c.sole_host
	var callables: Array[Callable] = c.callables
"""
const SIGNS: Dictionary = {
	"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "add": "+", "sub": "-", "mul": "*"
}

var _definition: SwDefinition
var _lines := PackedStringArray()
var _indent: String = "\t"
var _members := PackedStringArray()
var _kept: Array = []
var _locals: int = 0
var _nodes: int = 0
var _stage: int = 1
var _calls_the_game: bool = false


func _init(definition: SwDefinition) -> void:
	_definition = definition


## Null if Godot will not have it.
func compile(blocks: Array[SwCode], moves: Array[SwMove]) -> SwFrameCode:
	if blocks.is_empty() and moves.is_empty():
		return SwFrameCode.new()
	for block in blocks:
		_statement(block.tree)
		_stage += 1
	for move in moves:
		_try(move)
		_stage += 1
	var base: Script = SwFrameCode
	var script := GDScript.new()
	script.source_code = "extends \"%s\"\n%s\nfunc play(c: SwContext) -> int:\n%s%s\n\treturn 0\n" % [
		base.resource_path.c_escape(),
		"\n".join(_members),
		LOOK_AT_THE_HOST if _calls_the_game else "",
		"\n".join(_lines),
	]
	var code: SwFrameCode = script.new() if script.reload() == OK else null
	for position in _kept.size() if code else 0:
		code.set("k%d" % position, _kept[position])
	return code


func _write(line: String) -> void:
	_lines.append(_indent + line)


func _open(heading: String) -> void:
	_write(heading)
	_indent += "\t"


func _close() -> void:
	_indent = _indent.left(-1)


func _keep(value: Variant, type: String) -> String:
	_members.append("var k%d: %s" % [_kept.size(), type])
	_kept.append(value)
	return "k%d" % (_kept.size() - 1)


func _local(type: String, value: String) -> String:
	_locals += 1
	_write("var t%d: %s%s" % [_locals, type, " = " + value if value else ""])
	return "t%d" % _locals


func _stop_at_a_fault() -> void:
	_write("if c.has_failed: return %d" % _stage)


func _try(move: SwMove) -> void:
	var transition := move.transition
	if transition.has_conditions:
		_open("if SwSelection.meets_conditions(c, %s):" % _keep(transition, "SwTransition"))
	var guard := _expression(transition.guard.tree) if transition.guard else _keep(true, "bool")
	_write("if %s: return %d" % [guard, _stage])
	if transition.has_conditions:
		_close()


# Writes what must run first. What it gives has no effect, so it may be evaluated later.
func _expression(node: SwCodeNode) -> String:
	_nodes += 1
	var type: String = TYPES.get(node.type, "Variant")
	var written := "" if _nodes > MOST_NODES else _written_out(node, type)
	if written == "":
		written = _local(type, _keep(node, "SwCodeNode") + ".run(c)")
		_stop_at_a_fault()
	return written


func _written_out(node: SwCodeNode, type: String) -> String:
	if node is SwReadings.SwLiteral:
		return _keep((node as SwReadings.SwLiteral).value, type)
	if node is SwReadings.SwVariable:
		return _local(type, "c.values[%d]" % (node as SwReadings.SwVariable).index)
	if node is SwReadings.SwJunction:
		return _junction(node as SwReadings.SwJunction)
	if node is SwReadings.SwQuery:
		return _query(node as SwReadings.SwQuery, type)
	return _operation(node as SwOperations.SwOperation) if node is SwOperations.SwOperation else ""


func _operation(node: SwOperations.SwOperation) -> String:
	if node.name == "eventDt":
		return "c.tick_length"
	if node.name == "not" or node.name == "float":
		return ("(not %s)" if node.name == "not" else "float(%s)") % _expression(node.left)
	if not SIGNS.has(node.name) or node.type == "string" or node.left.type == "agent":
		return ""
	var text := "(%s %s %s)" % [_expression(node.left), SIGNS[node.name], _expression(node.right)]
	return "clampi(%s, -2147483648, 2147483647)" % text if node.type == "int" else text


func _junction(node: SwReadings.SwJunction) -> String:
	if node.operands.size() > MOST_NODES:
		return ""
	var result := _local("bool", _expression(node.operands[0]))
	for position in range(1, node.operands.size()):
		_open(("if not %s:" if node.decisive else "if %s:") % result)
		_write("%s = %s" % [result, _expression(node.operands[position])])
		_close()
	return result


# Opens the branch in which the game's function is called directly, and gives that function.
func _open_call(node: SwReadings.SwCall) -> String:
	_calls_the_game = true
	_open("if is_instance_valid(host):")
	return "callables[%d]" % node.index


func _close_call(line: String) -> void:
	_close()
	_open("else:")
	_write(line)
	_stop_at_a_fault()
	_close()


func _query(node: SwReadings.SwQuery, type: String) -> String:
	var field := _definition.host[node.index].result
	if node.arguments:
		return ""
	var kept := _keep(node, "SwReadings.SwQuery")
	var result := _local(type, "")
	# Unlike call(), callv() hands on a function that awaits, so that the node can refuse it.
	var answer := _local("Variant", _open_call(node) + ".callv(SwCallback.NO_ARGUMENTS)")
	var is_plain := PLAIN_ANSWERS.has(field.type) and not field.is_restricted
	if is_plain:
		_open("if typeof(%s) != %s:" % [answer, PLAIN_ANSWERS[field.type]])
	_write("%s = %s.take(c, c.bindings[%d].result_of(%s))" % [answer, kept, node.index, answer])
	_stop_at_a_fault()
	if is_plain:
		_close()
	_write("%s = %s" % [result, answer])
	_close_call("%s = %s.run(c)" % [result, kept])
	return result


func _statement(node: SwCodeNode) -> void:
	_nodes += 1
	var block := node as SwStatements.SwBlock
	var command := node as SwStatements.SwCommand
	if block and _nodes + block.statements.size() <= MOST_NODES:
		for statement in block.statements:
			_statement(statement)
		return
	_locals += 1
	var running := "var _t%d: Variant = %s.run(c)" % [_locals, _keep(node, "SwCodeNode")]
	# An argument that calls the game could free the host.
	if command and command.arguments.all(_is_plain):
		var function := _open_call(command)
		_write("%s.call(%s)" % [function, ", ".join(command.arguments.map(_expression))])
		_close_call(running)
	else:
		_write(running)
		_stop_at_a_fault()


func _is_plain(node: SwCodeNode) -> bool:
	var is_stored := node is SwReadings.SwLiteral or node is SwReadings.SwVariable
	return is_stored or node is SwOperations.SwCircumstance
