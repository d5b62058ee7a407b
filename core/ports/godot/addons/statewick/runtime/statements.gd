extends RefCounted
## The statements of the language, as objects that run them.

const SwCodeNode = preload("code_node.gd")
const SwContext = preload("context.gd")
const SwEnvelope = preload("envelope.gd")
const SwField = preload("field.gd")
const SwReadings = preload("readings.gd")


class SwBlock:
	extends SwCodeNode

	var statements: Array[SwCodeNode] = []

	func run(context: SwContext) -> Variant:
		for statement in statements:
			if context.has_failed:
				break
			statement.run(context)
		return null


class SwAssignment:
	extends SwCodeNode

	var index: int = 0
	var field: SwField = null
	var has_range: bool = false
	var value: SwCodeNode = null

	func run(context: SwContext) -> Variant:
		var result: Variant = value.run(context)
		if not context.has_failed:
			context.values[index] = field.clamped(result) if has_range else result
		return null


class SwCommand:
	extends SwReadings.SwCall

	func run(context: SwContext) -> Variant:
		perform(context, run_arguments(context))
		return null

	func perform(context: SwContext, given: Array) -> void:
		if context.may_call(index):
			context.bindings[index].perform(given)


class SwRaise:
	extends SwReadings.SwCall

	func run(context: SwContext) -> Variant:
		var params := run_arguments(context)
		if not context.has_failed:
			context.raise_event(context.definition.events[index], params)
		return null


class SwSend:
	extends SwReadings.SwCall

	var label: String = ""
	var delay: SwCodeNode = null
	var recipient: SwCodeNode = null

	func run(context: SwContext) -> Variant:
		var params := run_arguments(context)
		var envelope := SwEnvelope.new(context.definition.events[index], params, context.agent_name)
		var wait: int = delay.run(context) if delay else 0
		envelope.recipient = recipient.run(context) if recipient else context.agent_name
		envelope.is_mail = envelope.recipient != context.agent_name
		envelope.label = label
		if context.has_failed:
			return null
		if label != "":
			context.withdraw(null, label)
		if delay:
			context.schedule(envelope, wait)
		elif envelope.is_mail:
			context.mail(envelope)
		else:
			context.enqueue(envelope)
		return null


class SwCancel:
	extends SwCodeNode

	var label: String = ""

	func run(context: SwContext) -> Variant:
		if label != "":
			context.withdraw(null, label)
		return null


## Conditions and their blocks take turns, and the block of an [code]else[/code] comes last.
class SwBranches:
	extends SwCodeNode

	var parts: Array[SwCodeNode] = []

	func run(context: SwContext) -> Variant:
		var last := parts.size() - 1
		var next := 0
		while next < last and not parts[next].run(context):
			next += 2
		if next <= last and not context.has_failed:
			parts[mini(next + 1, last)].run(context)
		return null


class SwLog:
	extends SwCodeNode

	var value: SwCodeNode = null

	func run(context: SwContext) -> Variant:
		var result: Variant = value.run(context)
		if not context.has_failed:
			context.tell_log(result)
		return null
