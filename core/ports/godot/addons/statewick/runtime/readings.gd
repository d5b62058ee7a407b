extends RefCounted
## The expressions that read something, as objects that run them.

const SwCallback = preload("callback.gd")
const SwCodeNode = preload("code_node.gd")
const SwContext = preload("context.gd")
const SwField = preload("field.gd")
const SwHostFunction = preload("host_function.gd")
const SwText = preload("text.gd")
const SwValues = preload("values.gd")


class SwLiteral:
	extends SwCodeNode

	var value: Variant = null

	func run(_context: SwContext) -> Variant:
		return value


class SwVariable:
	extends SwCodeNode

	var index: int = 0

	func run(context: SwContext) -> Variant:
		return context.values[index]


class SwParam:
	extends SwCodeNode

	var field: SwField = null

	func run(context: SwContext) -> Variant:
		var position := context.event.position_of(field.name)
		return field.clamped(field.value) if position < 0 else context.params[position]


class SwIn:
	extends SwCodeNode

	var index: int = 0

	func run(context: SwContext) -> bool:
		return context.active.has(context.definition.states[index])


class SwElapsed:
	extends SwCodeNode

	var index: int = 0

	func run(context: SwContext) -> int:
		return mini(context.elapsed(context.definition.states[index]), SwValues.INT_MAX)


class SwItem:
	extends SwCodeNode

	var constant: SwField = null
	var position: SwCodeNode = null

	func run(context: SwContext) -> Variant:
		var items: Array = constant.value
		var index: int = position.run(context)
		if index >= 0 and index < items.size():
			return items[index]
		var words := [index, SwText.quote(constant.name), items.size()]
		context.fail("index %d is outside the list %s, whose length is %d" % words)
		return SwValues.ZERO[constant.type]


## What names a host function or an event, and gives it arguments.
class SwCall:
	extends SwCodeNode

	var index: int = 0
	var arguments: Array[SwCodeNode] = []

	func run_arguments(context: SwContext) -> Array:
		var values := []
		for argument in arguments:
			values.append(argument.run(context))
		return values


class SwTaskArguments:
	extends SwCall

	func run(context: SwContext) -> Array:
		var values := run_arguments(context)
		if not context.bindings[index].exists():
			context.miss_host(index)
		return values


class SwQuery:
	extends SwCall

	func run(context: SwContext) -> Variant:
		return ask(context, run_arguments(context))

	func ask(context: SwContext, given: Array) -> Variant:
		return take(context, context.bindings[index].run(given) if context.may_call(index) else null)

	## Checks what the game has answered.
	func take(context: SwContext, answer: Variant) -> Variant:
		var function := context.definition.host[index]
		if context.overrides:
			answer = context.overrides.get(function.name, answer)
		if typeof(answer) != SwValues.EXACT_TYPES.get(type):
			if not SwValues.suits(answer, type):
				_refuse(context, function, answer)
				return SwValues.ZERO[type]
			answer = SwValues.converted(answer, type)
		if context.notes and not context.has_failed:
			context.notes.answered(index, answer)
		if function.result.is_restricted and not context.has_failed:
			_check(context, function, answer)
		return answer

	func _refuse(context: SwContext, query: SwHostFunction, answer: Variant) -> void:
		var name := SwText.quote(query.name)
		if is_instance_valid(answer) and answer is SwCallback:
			context.fail_by_game("the game's %s awaits, but a query has to answer at once" % name)
		else:
			var given := "nothing" if typeof(answer) == TYPE_NIL else SwValues.describe_type(answer)
			var words := [name, given, SwValues.WITH_ARTICLE[query.result.type]]
			context.fail_by_game("the game answered %s with %s, not %s" % words)

	func _check(context: SwContext, query: SwHostFunction, answer: Variant) -> void:
		if not query.result.admits(answer):
			var words := [SwText.quote(query.name), SwText.quote(answer), query.result.list_of_choices()]
			context.fail_by_game("the game answered %s with %s, not one of %s" % words)
		elif not context.warned.is_null():
			context.warn(context.definition.warnings.about_answer(query, answer))


## [code]or[/code], which true decides, and [code]and[/code], which false does.
class SwJunction:
	extends SwCodeNode

	var decisive: bool = false
	var operands: Array[SwCodeNode] = []

	func run(context: SwContext) -> bool:
		for operand in operands:
			if operand.run(context) == decisive:
				return decisive
		return not decisive
