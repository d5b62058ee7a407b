# The statements of the language, as objects that run them.
# Their `context` is a context.gd, which Godot 3 cannot name as a type inside an inner class.

const SwEnvelope = preload("envelope.gd")
const SwValues = preload("values.gd")


class SwBlock:
	var statements: Array = []

	func run(context: Object) -> void:
		for statement in statements:
			if context.has_failed:
				return
			statement.run(context)


class SwAssignment:
	var index: int = 0
	var field: Dictionary = {}
	var has_range: bool = false
	var value: Object = null

	func run(context: Object) -> void:
		var result = value.run(context)
		if not context.has_failed:
			context.values[index] = SwValues.clamped(field, result) if has_range else result


class SwCommand:
	var index: int = 0
	var arguments: Array = []

	func run(context: Object) -> void:
		context.call_host(index, context.run_each(arguments))


class SwRaise:
	var index: int = 0
	var arguments: Array = []

	func run(context: Object) -> void:
		var params: Array = context.run_each(arguments)
		if not context.has_failed:
			context.raise_event(context.definition.events[index], params)


class SwSend:
	var index: int = 0
	var arguments: Array = []
	var label: String = ""
	var delay: Object = null
	var recipient: Object = null

	func run(context: Object) -> void:
		var params: Array = context.run_each(arguments)
		var envelope: Object = SwEnvelope.new(context.definition.events[index], params, context.agent_name)
		var wait: int = 0 if delay == null else delay.run(context)
		envelope.recipient = context.agent_name if recipient == null else recipient.run(context)
		envelope.is_mail = envelope.recipient == null or envelope.recipient != context.agent_name
		envelope.label = label
		if context.has_failed:
			return
		if label != "":
			context.withdraw("label", label)
		if delay != null:
			context.schedule(envelope, wait)
		elif envelope.is_mail:
			context.mail(envelope)
		else:
			context.queue.append(envelope)


class SwCancel:
	var label: String = ""

	func run(context: Object) -> void:
		if label != "":
			context.withdraw("label", label)


# Conditions and their blocks take turns, and the block of an `else` comes last.
class SwBranches:
	var parts: Array = []

	func run(context: Object) -> void:
		var last: int = parts.size() - 1
		var next: int = 0
		while next < last and not parts[next].run(context):
			next += 2
		if next <= last and not context.has_failed:
			parts[next + 1 if next < last else last].run(context)


class SwLog:
	var value: Object = null

	func run(context: Object) -> void:
		var result = value.run(context)
		if not context.has_failed:
			context.machine.get_ref().emit_signal("logged", result)
