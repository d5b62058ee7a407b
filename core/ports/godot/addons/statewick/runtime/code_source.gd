extends RefCounted
## Writes a chart's code as a GDScript function, since a call for each node of a tree is slow.
## Only the commonest operations are written out, and the function runs the node for any other.
##
## No text of the chart's gets into the script. It has every type, so that no project's settings find fault
## with it. In it, `c` is the context.

const SwCallNotes = preload("call_notes.gd")
const SwCodeNode = preload("code_node.gd")
const SwDefinition = preload("definition.gd")
const SwField = preload("field.gd")
const SwOperations = preload("operations.gd")
const SwReadings = preload("readings.gd")
const SwStatements = preload("statements.gd")
const SwWrittenCode = preload("written_code.gd")

const MOST_NODES: int = 150
const TYPES: Dictionary = {"bool": "bool", "int": "int", "float": "float", "string": "String"}
const SIGNS: Dictionary = {
	"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "add": "+", "sub": "-", "mul": "*"
}
const SCRIPT: String = """extends "%s"
%s
@warning_ignore("unused_parameter")
%s
%s
	return %s
"""
const RUN: String = """func run(c: SwContext) -> Variant:
	var _callables: Array[Callable] = c.callables
	var _notes: SwCallNotes = c.notes"""

var _definition: SwDefinition
var _lines := PackedStringArray()
var _indent: String = "\t"
var _members := PackedStringArray()
var _kept: Array = []
var _locals: int = 0
var _nodes: int = 0
# What the function gives at a fault.
var _at_a_fault: String = "null"
# Whether what is being written runs only in a tick.
var _is_in_tick: bool = false


func _init(definition: SwDefinition) -> void:
	_definition = definition


## A node that does the same more quickly, or else the tree itself.
func quicken(tree: SwCodeNode) -> SwCodeNode:
	if tree is SwReadings.SwTaskArguments or tree is SwReadings.SwVariable or tree is SwReadings.SwLiteral:
		return tree
	var result := "null"
	if tree.type == "nothing":
		_statement(tree)
	else:
		result = _expression(tree)
	var code := _compile(RUN, result)
	return code if code else tree


# Null if Godot will not have it.
func _compile(heading: String, result: String) -> SwWrittenCode:
	var base: Script = SwWrittenCode
	var script := GDScript.new()
	script.source_code = SCRIPT % [
		base.resource_path.c_escape(), "\n".join(_members), heading, "\n".join(_lines), result
	]
	var code: SwWrittenCode = script.new() if script.reload() == OK else null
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


func _otherwise() -> void:
	_close()
	_open("else:")


func _keep(value: Variant, type: String) -> String:
	_members.append("var k%d: %s" % [_kept.size(), type])
	_kept.append(value)
	return "k%d" % (_kept.size() - 1)


func _local(type: String, value: String) -> String:
	_locals += 1
	_write("var _t%d: %s%s" % [_locals, type, " = " + value if value else ""])
	return "_t%d" % _locals


# Writes a line that hands over to a node.
func _delegate(line: String) -> void:
	_write(line)
	_write("if c.has_failed: return " + _at_a_fault)


# Writes the running of a node, and gives its value.
func _run(node: SwCodeNode, type: String) -> String:
	var result := _local(type, "")
	_delegate("%s = %s.run(c)" % [result, _keep(node, "SwCodeNode")])
	return result


# Writes what must run first. What it gives has no effect, so it may be evaluated later.
func _expression(node: SwCodeNode) -> String:
	_nodes += 1
	var type: String = TYPES.get(node.type, "Variant")
	var written := "" if _nodes > MOST_NODES else _written_out(node, type)
	return written if written != "" else _run(node, type)


func _written_out(node: SwCodeNode, type: String) -> String:
	if node is SwReadings.SwLiteral:
		return _keep((node as SwReadings.SwLiteral).value, type)
	if node is SwReadings.SwVariable:
		return _local(type, "c.values[%d]" % (node as SwReadings.SwVariable).index)
	if node is SwReadings.SwJunction:
		return _junction(node as SwReadings.SwJunction)
	if node is SwReadings.SwQuery:
		return _query(node as SwReadings.SwQuery, type)
	if _is_in_tick and node is SwOperations.SwCircumstance and node.type == "int":
		return "c.tick_length"
	if _only_reads(node):
		return _local(type, _keep(node, "SwCodeNode") + ".run(c)")
	return _operation(node as SwOperations.SwOperation, type) if node is SwOperations.SwOperation else ""


func _only_reads(node: SwCodeNode) -> bool:
	var is_of_a_state := node is SwReadings.SwIn or node is SwReadings.SwElapsed
	return is_of_a_state or node is SwReadings.SwParam or node is SwOperations.SwCircumstance


func _operation(node: SwOperations.SwOperation, type: String) -> String:
	match node.name:
		"not":
			return "(not %s)" % _expression(node.left)
		"float":
			return "float(%s)" % _expression(node.left)
		"min", "max":
			return _extreme(node, type)
		"div", "rem":
			return _division(node)
	if not SIGNS.has(node.name) or node.type == "string" or node.left.type == "agent":
		return ""
	var text := "(%s %s %s)" % [_expression(node.left), SIGNS[node.name], _expression(node.right)]
	return "clampi(%s, -2147483648, 2147483647)" % text if node.type == "int" else text


func _extreme(node: SwOperations.SwOperation, type: String) -> String:
	var first := _local(type, _expression(node.left))
	var second := _local(type, _expression(node.right))
	return "(%s if %s %s %s else %s)" % [second, second, "<" if node.name == "min" else ">", first, first]


# Only by a positive constant, with which it can neither fault nor overflow.
func _division(node: SwOperations.SwOperation) -> String:
	var divisor := node.right as SwReadings.SwLiteral
	# Godot warns of a division of ints.
	if divisor == null or divisor.value <= 0 or (node.type == "int") != (node.name == "rem"):
		return ""
	return "(%s %s %s)" % [_expression(node.left), "/" if node.name == "div" else "%", _expression(divisor)]


func _junction(node: SwReadings.SwJunction) -> String:
	if node.operands.size() > MOST_NODES:
		return ""
	var result := _local("bool", _expression(node.operands[0]))
	for position in range(1, node.operands.size()):
		_open(("if not %s:" if node.decisive else "if %s:") % result)
		_write("%s = %s" % [result, _expression(node.operands[position])])
		_close()
	return result


func _arguments(node: SwReadings.SwCall) -> String:
	return ", ".join(node.arguments.map(_expression))


# Opens the branch in which the game's function is called directly, and gives that function.
func _open_call(index: int) -> String:
	var function := _local("Callable", "_callables[%d]" % index)
	_open("if %s.is_valid():" % function)
	_note_call(index)
	return function


func _note_call(index: int) -> void:
	_write("if _notes: _notes.calling(SwCallNotes.SwCallee.HOST, %d)" % index)


func _note_answer(index: int, answer: String, _type: String) -> void:
	_write("if _notes: _notes.answered(%d, %s)" % [index, answer])


func _query(node: SwReadings.SwQuery, type: String) -> String:
	var kept := _keep(node, "SwReadings.SwQuery")
	var arguments := "[%s]" % _arguments(node) if node.arguments else "SwCallback.NO_ARGUMENTS"
	var result := _local(type, "")
	# Unlike call(), callv() hands on a function that awaits, so that the node can refuse it.
	var answer := _local("Variant", "%s.callv(%s)" % [_open_call(node.index), arguments])
	_open("if %s:" % _needs_no_check(answer, _definition.host[node.index].result))
	_write("%s = %s" % [result, answer])
	_note_answer(node.index, result, type)
	_otherwise()
	_delegate("%s = %s.take(c, c.bindings[%d].result_of(%s))" % [result, kept, node.index, answer])
	_close()
	_otherwise()
	_delegate("%s = %s.ask(c, %s)" % [result, kept, arguments])
	_close()
	return result


# The test of whether an answer is of the exact type, and in range.
func _needs_no_check(answer: String, field: SwField) -> String:
	if field.type == "agent":
		return "typeof(%s) == TYPE_NIL or %s is String" % [answer, answer]
	var tests := PackedStringArray(["%s is %s" % [answer, TYPES[field.type]]])
	if field.choices:
		tests.append("%s.admits(%s)" % [_keep(field, "SwField"), answer])
	if field.type == "int":
		tests.append("%s >= -2147483648 and %s <= 2147483647" % [answer, answer])
	if field.least != null:
		tests.append("%s >= %s" % [answer, _keep(field.least, "Variant")])
	if field.most != null:
		tests.append("%s <= %s" % [answer, _keep(field.most, "Variant")])
	return " and ".join(tests)


func _statement(node: SwCodeNode) -> void:
	_nodes += 1
	var block := node as SwStatements.SwBlock
	var branches := node as SwStatements.SwBranches
	if block and block.statements and _nodes + block.statements.size() <= MOST_NODES:
		for statement in block.statements:
			_statement(statement)
	elif branches and _nodes + branches.parts.size() <= MOST_NODES:
		_branches(branches.parts)
	elif node is SwStatements.SwCommand:
		_command(node as SwStatements.SwCommand)
	elif node is SwStatements.SwAssignment:
		_assignment(node as SwStatements.SwAssignment)
	else:
		_run(node, "Variant")


func _branches(parts: Array[SwCodeNode]) -> void:
	var outer := _indent
	for position in range(0, parts.size(), 2):
		if position > 0:
			_otherwise()
		if position + 1 < parts.size():
			_open("if %s:" % _expression(parts[position]))
		_statement(parts[mini(position + 1, parts.size() - 1)])
	_indent = outer


func _command(node: SwStatements.SwCommand) -> void:
	var arguments := _arguments(node)
	_write("%s.call(%s)" % [_open_call(node.index), arguments])
	_otherwise()
	_delegate("%s.perform(c, [%s])" % [_keep(node, "SwStatements.SwCommand"), arguments])
	_close()


func _assignment(node: SwStatements.SwAssignment) -> void:
	var value := _expression(node.value)
	if node.has_range:
		value = "%s.clamped(%s)" % [_keep(node.field, "SwField"), value]
	_write("c.values[%d] = %s" % [node.index, value])
