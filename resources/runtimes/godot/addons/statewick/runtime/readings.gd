# The expressions that read something, as objects that run them.
# Their `context` is a context.gd, which Godot 3 cannot name as a type inside an inner class.

const SwText = preload("text.gd")
const SwValues = preload("values.gd")


class SwLiteral:
	var value = null

	func run(_context: Object):
		return value


class SwVariable:
	var index: int = 0

	func run(context: Object):
		return context.values[index]


class SwParam:
	var field: Dictionary = {}

	func run(context: Object):
		var position: int = SwValues.position_of(context.event.params, "name", field["name"])
		return SwValues.ZERO[field["type"]] if position < 0 else context.params[position]


class SwIn:
	var index: int = 0

	func run(context: Object) -> bool:
		return context.active.has(context.definition.states[index])


class SwItem:
	var constant: Dictionary = {}
	var position: Object = null

	func run(context: Object):
		var items: Array = constant["value"]
		var index: int = position.run(context)
		if index >= 0 and index < items.size():
			return items[index]
		var words: Array = [index, SwText.quote(constant["name"]), items.size()]
		context.fail("index %d is outside the list %s, whose length is %d" % words)
		return SwValues.ZERO[constant["type"]]


class SwQuery:
	var index: int = 0
	var type: String = ""
	var arguments: Array = []

	func run(context: Object):
		var answer = context.call_host(index, context.run_each(arguments))
		if SwValues.suits(answer, type):
			return SwValues.converted(answer, type)
		var name: String = SwText.quote(context.definition.host[index]["name"])
		var given: String = "nothing" if answer == null else SwValues.describe_type(answer)
		context.fail("the game answered %s with %s, not %s" % [name, given, SwValues.WITH_ARTICLE[type]])
		return SwValues.ZERO[type]


# `or`, which true decides, and `and`, which false does.
class SwJunction:
	var decisive: bool = false
	var operands: Array = []

	func run(context: Object) -> bool:
		for operand in operands:
			if operand.run(context) == decisive:
				return decisive
		return not decisive
