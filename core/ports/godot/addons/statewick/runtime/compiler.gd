extends RefCounted
## Turns the trees of an export into objects that run them, and checks every index and type on the way.
## A tree that is wrong gives null.

const SwCodeNode = preload("code_node.gd")
const SwDefinition = preload("definition.gd")
const SwField = preload("field.gd")
const SwOperations = preload("operations.gd")
const SwReadings = preload("readings.gd")
const SwStatements = preload("statements.gd")
const SwText = preload("text.gd")
const SwTranslation = preload("translation.gd")
const SwValues = preload("values.gd")

const MOST_LEVELS: int = 1024
const MOST_OPERATIONS: int = 1_000_000
## The type of a statement.
const NOTHING: String = "nothing"
## The type of a state's `task`, which gives its arguments.
const TASK: String = "task"

## Empty, or the first thing that was wrong.
var finding: String = ""

var _definition: SwDefinition
var _operations: Dictionary = SwOperations.by_signature()
var _expression_builders: Dictionary = {
	"lit": _literal,
	"var": _variable,
	"const": _constant,
	"param": _param,
	"in": _in_state,
	"elapsed": _elapsed,
	"count": _list_length,
	"translate": _translation,
	"guard": _guard,
	"item": _item,
	"query": _query,
	"and": _junction,
	"or": _junction,
}
var _statement_builders: Dictionary = {
	"block": _block,
	"assign": _assignment,
	"command": _command,
	"action": _action,
	"raise": _raise,
	"send": _send,
	"cancel": _cancel,
	"if": _branches,
	"log": _log,
}
# By type: the guards or the actions, as the export has them.
var _named_sources: Dictionary
# By type and index: what they were compiled to, or null while that goes on.
var _named: Dictionary = {"bool": {}, NOTHING: {}}
var _text: String = ""
var _depth: int = 0
var _deepest: int = 0
var _size: int = 0


class SwCompiled:
	var tree: SwCodeNode = null
	var height: int = 0
	var size: int = 0


func _init(definition: SwDefinition, guards: Array, actions: Array) -> void:
	_definition = definition
	_named_sources = {"bool": guards, NOTHING: actions}


func compile(code: Dictionary, type: String) -> SwCompiled:
	var outer := [_text, _deepest, _size]
	_text = code["text"]
	_deepest = _depth
	_size = 0
	var compiled := SwCompiled.new()
	compiled.tree = _node(code["tree"], type)
	compiled.height = _deepest - _depth
	compiled.size = _size
	_text = outer[0]
	_deepest = outer[1]
	_size = outer[2]
	return compiled


## A guard, whose type is "bool", or an action.
func compile_named(index: int, type: String) -> SwCompiled:
	var source: Dictionary = _named_sources[type][index]
	var known: Dictionary = _named[type]
	if not known.has(index):
		known[index] = null
		known[index] = compile(source["code"], type)
	elif known[index] == null:
		finding = SwText.quote(source["name"]) + " uses itself, directly or through others"
		return SwCompiled.new()
	return known[index]


func _count(height: int, size: int) -> bool:
	_deepest = maxi(_deepest, _depth + height)
	_size += size
	if _deepest > MOST_LEVELS or _size > MOST_OPERATIONS:
		finding = "some code is past the limit of 1,024 levels or 1,000,000 operations"
	return finding == ""


func _node(json: Variant, type: String) -> SwCodeNode:
	var tree: Array = json if json is Array else []
	var node: SwCodeNode = null
	if tree and tree[0] is String and _count(1, 1):
		var builder := Callable()
		if type == NOTHING:
			builder = _statement_builders.get(tree[0], builder)
		elif type == TASK:
			builder = _task
		elif _type_of(tree) == type:
			builder = _expression_builders.get(tree[0], _operation)
		_depth += 1
		node = builder.call(tree) if builder else null
		_depth -= 1
	if node:
		node.type = type
	elif finding == "":
		finding = "the tree of %s is wrong" % SwText.quote(_text)
	return node


func _type_of(json: Variant) -> String:
	var tree: Array = json if json is Array else []
	return tree[1] if tree.size() > 1 and tree[1] is String and tree[1] in SwValues.ZERO else "unknown"


# The index that the tree holds at this position, if it is one of these items; otherwise -1.
func _index(tree: Array, position: int, items: Array) -> int:
	var is_index := position < tree.size() and SwValues.is_whole(tree[position], 0, items.size() - 1)
	return int(tree[position]) if is_index else -1


# The declaration that an expression of this size starts with, if it has the expression's type.
func _declared(tree: Array, size: int, fields: Array[SwField]) -> SwField:
	var index := _index(tree, 2, fields)
	return fields[index] if index >= 0 and tree.size() == size and fields[index].type == tree[1] else null


func _nodes(tree: Array, start: int, type: String) -> Array[SwCodeNode]:
	var nodes: Array[SwCodeNode] = []
	for position in range(start, tree.size()):
		nodes.append(_node(tree[position], type))
	return nodes


# Null unless there is an item for each param.
func _with_arguments(node: SwReadings.SwCall, index: int, items: Array, params: Array[SwField]) -> SwCodeNode:
	if items.size() != params.size():
		return null
	node.index = index
	for position in params.size():
		node.arguments.append(_node(items[position], params[position].type))
	return node


func _use(tree: Array, position: int, type: String) -> SwCodeNode:
	var index := _index(tree, position, _named_sources[type])
	if index < 0 or tree.size() != position + 1:
		return null
	var compiled := compile_named(index, type)
	return compiled.tree if _count(compiled.height, compiled.size) else null


func _operation(tree: Array) -> SwCodeNode:
	var signature: String = tree[0] + " " + tree[1]
	for position in range(2, tree.size()):
		signature += " " + _type_of(tree[position])
	if " " in tree[0] or not _operations.has(signature):
		return null
	var kind: GDScript = _operations[signature]
	var node: SwOperations.SwOperation = kind.new()
	node.name = tree[0]
	node.left = _operand(tree, 2)
	node.right = _operand(tree, 3)
	node.third = _operand(tree, 4)
	return node


func _operand(tree: Array, position: int) -> SwCodeNode:
	return _node(tree[position], tree[position][1]) if position < tree.size() else null


func _literal(tree: Array) -> SwCodeNode:
	if tree.size() != 3 or not SwValues.suits(tree[2], tree[1]):
		return null
	var node := SwReadings.SwLiteral.new()
	node.value = SwValues.converted(tree[2], tree[1])
	return node


func _variable(tree: Array) -> SwCodeNode:
	if _declared(tree, 3, _definition.variables) == null:
		return null
	var node := SwReadings.SwVariable.new()
	node.index = int(tree[2])
	return node


func _constant(tree: Array) -> SwCodeNode:
	var constant := _declared(tree, 3, _definition.constants)
	return _literal(["lit", tree[1], constant.value]) if constant else null


func _param(tree: Array) -> SwCodeNode:
	var node := SwReadings.SwParam.new()
	node.field = _declared(tree, 3, _definition.params)
	return node if node.field else null


func _in_state(tree: Array) -> SwCodeNode:
	var node := SwReadings.SwIn.new()
	node.index = _index(tree, 2, _definition.states)
	return node if node.index >= 0 and tree.size() == 3 and tree[1] == "bool" else null


func _elapsed(tree: Array) -> SwCodeNode:
	var node := SwReadings.SwElapsed.new()
	node.index = _index(tree, 2, _definition.states)
	return node if node.index >= 0 and tree.size() == 3 and tree[1] == "int" else null


func _list_length(tree: Array) -> SwCodeNode:
	var index := _index(tree, 2, _definition.constants)
	if index < 0 or tree.size() != 3 or tree[1] != "int":
		return null
	var value: Variant = _definition.constants[index].value
	return _literal(["lit", "int", len(value) if value is Array else 1])


func _translation(tree: Array) -> SwCodeNode:
	var operands := _nodes(tree, 2, "string")
	if tree[1] != "string" or operands.is_empty() or finding != "":
		return null
	var node := SwTranslation.new()
	node.source = operands[0]
	for prefix: Array in tree.slice(3):
		if prefix[0] != "lit":
			return null
		node.prefixes.append(prefix[2])
	node.prefixes.append("")
	_definition.has_translations = true
	return node


func _guard(tree: Array) -> SwCodeNode:
	return _use(tree, 2, "bool") if tree[1] == "bool" else null


func _item(tree: Array) -> SwCodeNode:
	var node := SwReadings.SwItem.new()
	node.constant = _declared(tree, 4, _definition.constants)
	if node.constant == null or not (node.constant.value is Array):
		return null
	node.position = _node(tree[3], "int")
	return node


func _query(tree: Array) -> SwCodeNode:
	var index := _index(tree, 2, _definition.host)
	var result := _definition.host[index].result if index >= 0 else null
	if result == null or result.type != tree[1]:
		return null
	return _with_arguments(SwReadings.SwQuery.new(), index, tree.slice(3), _definition.host[index].params)


func _junction(tree: Array) -> SwCodeNode:
	var node := SwReadings.SwJunction.new()
	node.decisive = tree[0] == "or"
	node.operands = _nodes(tree, 2, "bool")
	return node if tree[1] == "bool" and tree.size() >= 4 else null


func _block(tree: Array) -> SwCodeNode:
	var node := SwStatements.SwBlock.new()
	node.statements = _nodes(tree, 1, NOTHING)
	return node.statements[0] if tree.size() == 2 else node


func _assignment(tree: Array) -> SwCodeNode:
	var node := SwStatements.SwAssignment.new()
	node.index = _index(tree, 1, _definition.variables)
	if node.index < 0 or tree.size() != 3:
		return null
	node.field = _definition.variables[node.index]
	node.has_range = node.field.least != null or node.field.most != null
	node.value = _node(tree[2], node.field.type)
	return node


func _command(tree: Array) -> SwCodeNode:
	return _host_call(SwStatements.SwCommand.new(), tree, false)


func _task(tree: Array) -> SwCodeNode:
	return _host_call(SwReadings.SwTaskArguments.new(), tree, true) if tree[0] == "command" else null


func _host_call(node: SwReadings.SwCall, tree: Array, is_task: bool) -> SwCodeNode:
	var index := _index(tree, 1, _definition.host)
	if index < 0 or _definition.host[index].result or _definition.host[index].is_task != is_task:
		return null
	return _with_arguments(node, index, tree.slice(2), _definition.host[index].params)


func _action(tree: Array) -> SwCodeNode:
	return _use(tree, 1, NOTHING)


func _raise(tree: Array) -> SwCodeNode:
	var index := _index(tree, 1, _definition.events)
	if index < 0:
		return null
	return _with_arguments(SwStatements.SwRaise.new(), index, tree.slice(2), _definition.events[index].params)


# The event, the label, the params, the delay and the recipient.
func _send(tree: Array) -> SwCodeNode:
	var index := _index(tree, 1, _definition.events)
	if index < 0 or tree.size() < 5 or not (tree[2] is String):
		return null
	var node := SwStatements.SwSend.new()
	node.label = tree[2]
	node.delay = null if tree[-2] == null else _node(tree[-2], "int")
	node.recipient = null if tree[-1] == null else _node(tree[-1], "agent")
	return _with_arguments(node, index, tree.slice(3, -2), _definition.events[index].params)


func _cancel(tree: Array) -> SwCodeNode:
	if tree.size() != 2 or not (tree[1] is String):
		return null
	var node := SwStatements.SwCancel.new()
	node.label = tree[1]
	return node


func _branches(tree: Array) -> SwCodeNode:
	var node := SwStatements.SwBranches.new()
	for position in range(1, tree.size()):
		var is_condition := position % 2 == 1 and position < tree.size() - 1
		node.parts.append(_node(tree[position], "bool" if is_condition else NOTHING))
	return node if tree.size() >= 3 else null


func _log(tree: Array) -> SwCodeNode:
	if tree.size() != 2 or _type_of(tree[1]) == "unknown":
		return null
	var node := SwStatements.SwLog.new()
	node.value = _operand(tree, 1)
	return node
