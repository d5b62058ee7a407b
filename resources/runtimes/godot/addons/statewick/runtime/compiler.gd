# Turns the trees of an export into objects that run them, and checks every index and type on the way.
# A tree that is wrong gives null.

const SwDefinition = preload("definition.gd")
const SwOperations = preload("operations.gd")
const SwReadings = preload("readings.gd")
const SwStatements = preload("statements.gd")
const SwText = preload("text.gd")
const SwValues = preload("values.gd")

const MOST_LEVELS: int = 1024
const MOST_OPERATIONS: int = 1000000
# The type of a statement.
const NOTHING: String = "nothing"
const BUILDERS: Dictionary = {
	"lit": "_literal",
	"var": "_variable",
	"const": "_constant",
	"param": "_param",
	"in": "_in_state",
	"guard": "_guard",
	"item": "_item",
	"query": "_query",
	"and": "_junction",
	"or": "_junction",
}
const STATEMENT_BUILDERS: Dictionary = {
	"block": "_block",
	"assign": "_assignment",
	"command": "_command",
	"action": "_action",
	"raise": "_raise",
	"send": "_send",
	"cancel": "_cancel",
	"if": "_branches",
	"log": "_log",
}

# Empty, or the first thing that was wrong.
var finding: String = ""

var _definition: SwDefinition = null
var _operations: Dictionary = SwOperations.by_signature()
# By type and index: the tree, height and size of named code; null while it is being compiled.
var _named: Dictionary = {"bool": {}, NOTHING: {}}
var _text: String = ""
var _depth: int = 0
var _deepest: int = 0
var _size: int = 0


func _init(definition: SwDefinition) -> void:
	_definition = definition


# Gives its "tree", "height" and "size".
func compile(code: Dictionary, type: String) -> Dictionary:
	var outer: Array = [_text, _deepest, _size]
	_text = code["text"]
	_deepest = _depth
	_size = 0
	var tree: Object = _node(code["tree"], type)
	var compiled: Dictionary = {"tree": tree, "height": _deepest - _depth, "size": _size}
	_text = outer[0]
	_deepest = outer[1]
	_size = outer[2]
	return compiled


# A guard, whose type is "bool", or an action.
func compile_named(index: int, type: String) -> Dictionary:
	var named: Dictionary = (_definition.actions if type == NOTHING else _definition.guards)[index]
	if not _named[type].has(index):
		_named[type][index] = null
		var compiled: Dictionary = compile(named["code"], type)
		_named[type][index] = compiled
	elif _named[type][index] == null:
		finding = SwText.quote(named["name"]) + " uses itself, directly or through others"
		return {"tree": null, "height": 0, "size": 0}
	return _named[type][index]


func _count(height: int, size: int) -> bool:
	_deepest = int(max(_deepest, _depth + height))
	_size += size
	if _deepest > MOST_LEVELS or _size > MOST_OPERATIONS:
		finding = "some code is past the limit of 1,024 levels or 1,000,000 operations"
	return finding == ""


func _node(tree, type: String) -> Object:
	var node: Object = null
	if tree is Array and tree.size() > 0 and tree[0] is String and _count(1, 1):
		_depth += 1
		if type == NOTHING and tree[0] in STATEMENT_BUILDERS:
			node = call(STATEMENT_BUILDERS[tree[0]], tree)
		elif _type_of(tree) == type:
			node = call(BUILDERS.get(tree[0], "_operation"), tree)
		_depth -= 1
	if node == null and finding == "":
		finding = "the tree of %s is wrong" % SwText.quote(_text)
	return node


func _type_of(tree) -> String:
	var has_type: bool = tree is Array and tree.size() > 1 and tree[1] is String and tree[1] in SwValues.ZERO
	return tree[1] if has_type else "unknown"


# The index that the tree holds at this position, if it is one of these items; otherwise -1.
func _index(tree: Array, position: int, items: Array) -> int:
	var is_index: bool = position < tree.size() and SwValues.is_whole(tree[position], 0, items.size() - 1)
	return int(tree[position]) if is_index else -1


# The declaration that an expression of this size starts with, if it has the expression's type.
func _declared(tree: Array, size: int, items: Array) -> Dictionary:
	var index: int = _index(tree, 2, items)
	return items[index] if index >= 0 and tree.size() == size and items[index]["type"] == tree[1] else {}


func _nodes(tree: Array, start: int, type: String) -> Array:
	var nodes: Array = []
	for position in range(start, tree.size()):
		nodes.append(_node(tree[position], type))
	return nodes


# Gives the node its index and arguments, unless the tree has other than `spare` items after those.
func _with_arguments(node: Object, tree: Array, position: int, fields: Array, spare: int = 0) -> Object:
	var start: int = position + (2 if spare > 0 else 1)
	if tree.size() != start + fields.size() + spare:
		return null
	node.index = int(tree[position])
	for offset in fields.size():
		node.arguments.append(_node(tree[start + offset], fields[offset]["type"]))
	return node


func _use(tree: Array, position: int, items: Array, type: String) -> Object:
	var index: int = _index(tree, position, items)
	if index < 0 or tree.size() != position + 1:
		return null
	var compiled: Dictionary = compile_named(index, type)
	return compiled["tree"] if _count(compiled["height"], compiled["size"]) else null


func _operation(tree: Array) -> Object:
	var signature: String = tree[0] + " " + tree[1]
	for position in range(2, tree.size()):
		signature += " " + _type_of(tree[position])
	if " " in tree[0] or not _operations.has(signature):
		return null
	var node: Object = _operations[signature].new()
	node.name = tree[0]
	for position in range(2, tree.size()):
		node.set(["left", "right", "third"][position - 2], _node(tree[position], tree[position][1]))
	return node


func _literal(tree: Array) -> Object:
	if tree.size() != 3 or not SwValues.suits(tree[2], tree[1]):
		return null
	var node: Object = SwReadings.SwLiteral.new()
	node.value = SwValues.converted(tree[2], tree[1])
	return node


func _variable(tree: Array) -> Object:
	if _declared(tree, 3, _definition.variables).size() == 0:
		return null
	var node: Object = SwReadings.SwVariable.new()
	node.index = int(tree[2])
	return node


func _constant(tree: Array) -> Object:
	var constant: Dictionary = _declared(tree, 3, _definition.constants)
	return _literal(["lit", tree[1], constant["value"]]) if constant.size() > 0 else null


func _param(tree: Array) -> Object:
	var node: Object = SwReadings.SwParam.new()
	node.field = _declared(tree, 3, _definition.params)
	return node if node.field.size() > 0 else null


func _in_state(tree: Array) -> Object:
	var node: Object = SwReadings.SwIn.new()
	node.index = _index(tree, 2, _definition.states)
	return node if node.index >= 0 and tree.size() == 3 and tree[1] == "bool" else null


func _guard(tree: Array) -> Object:
	return _use(tree, 2, _definition.guards, "bool") if tree[1] == "bool" else null


func _item(tree: Array) -> Object:
	var node: Object = SwReadings.SwItem.new()
	node.constant = _declared(tree, 4, _definition.constants)
	if not (node.constant.get("value") is Array):
		return null
	node.position = _node(tree[3], "int")
	return node


func _query(tree: Array) -> Object:
	var index: int = _index(tree, 2, _definition.host)
	if index < 0 or _definition.host[index].get("returns", {}).get("type", "") != tree[1]:
		return null
	var node: Object = SwReadings.SwQuery.new()
	node.type = tree[1]
	return _with_arguments(node, tree, 2, _definition.host[index]["params"])


func _junction(tree: Array) -> Object:
	var node: Object = SwReadings.SwJunction.new()
	node.decisive = tree[0] == "or"
	node.operands = _nodes(tree, 2, "bool")
	return node if tree[1] == "bool" and tree.size() >= 4 else null


func _block(tree: Array) -> Object:
	var node: Object = SwStatements.SwBlock.new()
	node.statements = _nodes(tree, 1, NOTHING)
	return node.statements[0] if tree.size() == 2 else node


func _assignment(tree: Array) -> Object:
	var node: Object = SwStatements.SwAssignment.new()
	node.index = _index(tree, 1, _definition.variables)
	if node.index < 0 or tree.size() != 3:
		return null
	node.field = _definition.variables[node.index]
	node.has_range = "min" in node.field or "max" in node.field
	node.value = _node(tree[2], node.field["type"])
	return node


func _command(tree: Array) -> Object:
	var index: int = _index(tree, 1, _definition.host)
	if index < 0 or "returns" in _definition.host[index]:
		return null
	return _with_arguments(SwStatements.SwCommand.new(), tree, 1, _definition.host[index]["params"])


func _action(tree: Array) -> Object:
	return _use(tree, 1, _definition.actions, NOTHING)


func _raise(tree: Array) -> Object:
	var index: int = _index(tree, 1, _definition.events)
	if index < 0:
		return null
	return _with_arguments(SwStatements.SwRaise.new(), tree, 1, _definition.events[index].params)


# The event, the label, the params, the delay and the recipient.
func _send(tree: Array) -> Object:
	var index: int = _index(tree, 1, _definition.events)
	if index < 0 or tree.size() < 5 or not (tree[2] is String):
		return null
	var node: Object = SwStatements.SwSend.new()
	node.label = tree[2]
	node.delay = null if tree[-2] == null else _node(tree[-2], "int")
	node.recipient = null if tree[-1] == null else _node(tree[-1], "agent")
	return _with_arguments(node, tree, 1, _definition.events[index].params, 2)


func _cancel(tree: Array) -> Object:
	if tree.size() != 2 or not (tree[1] is String):
		return null
	var node: Object = SwStatements.SwCancel.new()
	node.label = tree[1]
	return node


func _branches(tree: Array) -> Object:
	var node: Object = SwStatements.SwBranches.new()
	for position in range(1, tree.size()):
		var is_condition: bool = position % 2 == 1 and position < tree.size() - 1
		node.parts.append(_node(tree[position], "bool" if is_condition else NOTHING))
	return node if tree.size() >= 3 else null


func _log(tree: Array) -> Object:
	if tree.size() != 2 or _type_of(tree[1]) == "unknown":
		return null
	var node: Object = SwStatements.SwLog.new()
	node.value = _node(tree[1], tree[1][1])
	return node
