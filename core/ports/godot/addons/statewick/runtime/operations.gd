extends RefCounted
## The operations of the language, as objects that compute them from their operands.

const SwCodeNode = preload("code_node.gd")
const SwContext = preload("context.gd")
const SwValues = preload("values.gd")

const INT_MAX: int = SwValues.INT_MAX
const INT_MIN: int = SwValues.INT_MIN
const STRING_BYTES: int = 1 << 20
const INTS: String = "int int int"
const FLOATS: String = "float float float"
const ORDERINGS: Array[String] = ["bool int int", "bool float float"]
const EQUALITIES: Array[String] = [
	"bool int int", "bool float float", "bool bool bool", "bool string string", "bool agent agent"
]
const CHOICES: Array[String] = [
	"bool bool bool bool",
	"int bool int int",
	"float bool float float",
	"string bool string string",
	"agent bool agent agent",
]


class SwOperation:
	extends SwCodeNode

	var name: String = ""
	var left: SwCodeNode = null
	var right: SwCodeNode = null
	var third: SwCodeNode = null


class SwCircumstance:
	extends SwOperation

	func run(context: SwContext) -> Variant:
		match name:
			"eventName":
				return context.event.name
			"eventSender":
				return context.sender
			"eventDt":
				return context.tick_length if context.event == context.definition.tick_event else 0
			"resumed":
				return context.ongoing != null and context.ongoing.is_resuming
		return context.agent_name


class SwNot:
	extends SwOperation

	func run(context: SwContext) -> bool:
		return not left.run(context)


class SwEqual:
	extends SwOperation

	func run(context: SwContext) -> bool:
		return left.run(context) == right.run(context)


class SwUnequal:
	extends SwOperation

	func run(context: SwContext) -> bool:
		return left.run(context) != right.run(context)


class SwLess:
	extends SwOperation

	func run(context: SwContext) -> bool:
		return left.run(context) < right.run(context)


class SwAtMost:
	extends SwOperation

	func run(context: SwContext) -> bool:
		return left.run(context) <= right.run(context)


class SwGreater:
	extends SwOperation

	func run(context: SwContext) -> bool:
		return left.run(context) > right.run(context)


class SwAtLeast:
	extends SwOperation

	func run(context: SwContext) -> bool:
		return left.run(context) >= right.run(context)


class SwConditional:
	extends SwOperation

	func run(context: SwContext) -> Variant:
		return right.run(context) if left.run(context) else third.run(context)


class SwSum:
	extends SwOperation

	func run(context: SwContext) -> int:
		return clampi(left.run(context) + right.run(context), INT_MIN, INT_MAX)


class SwDifference:
	extends SwOperation

	func run(context: SwContext) -> int:
		return clampi(left.run(context) - right.run(context), INT_MIN, INT_MAX)


class SwProduct:
	extends SwOperation

	func run(context: SwContext) -> int:
		return clampi(left.run(context) * right.run(context), INT_MIN, INT_MAX)


class SwDivision:
	extends SwOperation

	func run(context: SwContext) -> int:
		var dividend: int = left.run(context)
		var divisor: int = right.run(context)
		if divisor == 0:
			context.fail("division by zero")
			return 0
		if name == "rem":
			return dividend % divisor
		@warning_ignore("integer_division")
		return mini(dividend / divisor, INT_MAX)


class SwSign:
	extends SwOperation

	func run(context: SwContext) -> Variant:
		var number: Variant = left.run(context)
		var result: Variant = -number if name == "neg" or number < 0 else number
		return INT_MAX if result is int and result > INT_MAX else result


class SwFloatArithmetic:
	extends SwOperation

	func run(context: SwContext) -> float:
		var first: float = left.run(context)
		var second: float = right.run(context)
		match name:
			"add":
				return first + second
			"sub":
				return first - second
			"mul":
				return first * second
		if second == 0.0:
			context.fail("division by zero")
			return 0.0
		return first / second if name == "div" else fmod(first, second)


## It keeps its left side when either is NaN.
class SwExtreme:
	extends SwOperation

	func run(context: SwContext) -> Variant:
		var first: Variant = left.run(context)
		var second: Variant = right.run(context)
		var takes_second: bool = second < first if name == "min" else first < second
		return second if takes_second else first


class SwWidening:
	extends SwOperation

	func run(context: SwContext) -> float:
		return float(left.run(context))


class SwNarrowing:
	extends SwOperation

	func run(context: SwContext) -> int:
		var number: float = left.run(context)
		if is_nan(number):
			return 0
		if number >= INT_MAX or number <= INT_MIN:
			return INT_MAX if number > 0.0 else INT_MIN
		return roundi(number) if name == "round" else int(number)


class SwJoining:
	extends SwOperation

	func run(context: SwContext) -> String:
		var text: String = left.run(context) + right.run(context)
		return limited(context, text) if text.length() * 4 > STRING_BYTES else text

	static func limited(context: SwContext, text: String) -> String:
		if text.length() * 4 > STRING_BYTES and text.to_utf8_buffer().size() > STRING_BYTES:
			context.fail("a string grew past the limit of 1 MiB")
			return ""
		return text


class SwLength:
	extends SwOperation

	func run(context: SwContext) -> int:
		var text: String = left.run(context)
		return text.length()


class SwSpelling:
	extends SwOperation

	func run(context: SwContext) -> String:
		return SwValues.literal(left.run(context))


class SwRandom:
	extends SwOperation

	func run(context: SwContext) -> int:
		return context.draw(left.run(context), right.run(context))


class SwChance:
	extends SwOperation

	func run(context: SwContext) -> bool:
		return context.chance(left.run(context))


## The class for each operation, by its name and the types of its result and operands: "lt bool int int".
static func by_signature() -> Dictionary:
	var table := {}
	for row: Array in [
		[SwCircumstance, ["eventName"], ["string"]],
		[SwCircumstance, ["eventSender", "self"], ["agent"]],
		[SwCircumstance, ["eventDt"], ["int"]],
		[SwCircumstance, ["resumed"], ["bool"]],
		[SwNot, ["not"], ["bool bool"]],
		[SwEqual, ["eq"], EQUALITIES],
		[SwUnequal, ["ne"], EQUALITIES],
		[SwLess, ["lt"], ORDERINGS],
		[SwAtMost, ["le"], ORDERINGS],
		[SwGreater, ["gt"], ORDERINGS],
		[SwAtLeast, ["ge"], ORDERINGS],
		[SwConditional, ["cond"], CHOICES],
		[SwSum, ["add"], [INTS]],
		[SwDifference, ["sub"], [INTS]],
		[SwProduct, ["mul"], [INTS]],
		[SwDivision, ["div", "rem"], [INTS]],
		[SwSign, ["neg", "abs"], ["int int", "float float"]],
		[SwFloatArithmetic, ["add", "sub", "mul", "div", "rem"], [FLOATS]],
		[SwExtreme, ["min", "max"], [INTS, FLOATS]],
		[SwWidening, ["float"], ["float int"]],
		[SwNarrowing, ["int", "round"], ["int float"]],
		[SwJoining, ["add"], ["string string string"]],
		[SwLength, ["len"], ["int string"]],
		[SwSpelling, ["str"], ["string bool", "string int"]],
		[SwRandom, ["random"], [INTS]],
		[SwChance, ["chance"], ["bool float"]],
	]:
		for name: String in row[1]:
			for types: String in row[2]:
				table[name + " " + types] = row[0]
	return table
