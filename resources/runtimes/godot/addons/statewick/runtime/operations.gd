# The operations of the language, as objects that compute them from their operands.
# Their `context` is a context.gd, which Godot 3 cannot name as a type inside an inner class.

const SwText = preload("text.gd")
const SwValues = preload("values.gd")

const INT_MAX: int = SwValues.INT_MAX
const INT_MIN: int = SwValues.INT_MIN
const STRING_BYTES: int = 1 << 20
const INTS: String = "int int int"
const FLOATS: String = "float float float"
const ORDERINGS: Array = ["bool int int", "bool float float"]
const EQUALITIES: Array = [
	"bool int int", "bool float float", "bool bool bool", "bool string string", "bool agent agent"
]
const CHOICES: Array = [
	"bool bool bool bool",
	"int bool int int",
	"float bool float float",
	"string bool string string",
	"agent bool agent agent",
]


class SwOperation:
	var name: String = ""
	var left: Object = null
	var right: Object = null
	var third: Object = null


class SwCircumstance:
	extends SwOperation

	func run(context: Object):
		match name:
			"eventName":
				return context.event.name
			"eventSender":
				return context.sender
			"eventDt":
				return context.tick_length if context.event == context.definition.tick_event else 0
		return context.agent_name


class SwNot:
	extends SwOperation

	func run(context: Object) -> bool:
		return not left.run(context)


class SwEqual:
	extends SwOperation

	func run(context: Object) -> bool:
		return left.run(context) == right.run(context)


class SwUnequal:
	extends SwOperation

	func run(context: Object) -> bool:
		return left.run(context) != right.run(context)


class SwLess:
	extends SwOperation

	func run(context: Object) -> bool:
		return left.run(context) < right.run(context)


class SwAtMost:
	extends SwOperation

	func run(context: Object) -> bool:
		return left.run(context) <= right.run(context)


class SwGreater:
	extends SwOperation

	func run(context: Object) -> bool:
		return left.run(context) > right.run(context)


class SwAtLeast:
	extends SwOperation

	func run(context: Object) -> bool:
		return left.run(context) >= right.run(context)


class SwConditional:
	extends SwOperation

	func run(context: Object):
		return right.run(context) if left.run(context) else third.run(context)


class SwSum:
	extends SwOperation

	func run(context: Object) -> int:
		var result: int = left.run(context) + right.run(context)
		return INT_MAX if result > INT_MAX else (INT_MIN if result < INT_MIN else result)


class SwDifference:
	extends SwOperation

	func run(context: Object) -> int:
		var result: int = left.run(context) - right.run(context)
		return INT_MAX if result > INT_MAX else (INT_MIN if result < INT_MIN else result)


class SwProduct:
	extends SwOperation

	func run(context: Object) -> int:
		var result: int = left.run(context) * right.run(context)
		return INT_MAX if result > INT_MAX else (INT_MIN if result < INT_MIN else result)


class SwDivision:
	extends SwOperation

	func run(context: Object) -> int:
		var dividend: int = left.run(context)
		var divisor: int = right.run(context)
		if divisor == 0:
			context.fail("division by zero")
			return 0
		if name == "rem":
			return dividend % divisor
		# warning-ignore:integer_division
		return INT_MAX if dividend == INT_MIN and divisor == -1 else dividend / divisor


class SwSign:
	extends SwOperation

	func run(context: Object):
		var number = left.run(context)
		var result = -number if name == "neg" or number < 0 else number
		return INT_MAX if result is int and result > INT_MAX else result


class SwFloatArithmetic:
	extends SwOperation

	func run(context: Object) -> float:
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


# It keeps its left side when either is NaN.
class SwExtreme:
	extends SwOperation

	func run(context: Object):
		var first = left.run(context)
		var second = right.run(context)
		var takes_second: bool = second < first if name == "min" else first < second
		return second if takes_second else first


class SwWidening:
	extends SwOperation

	func run(context: Object) -> float:
		return left.run(context) * 1.0


# Godot's own round() takes the float just below a half for a half.
class SwNarrowing:
	extends SwOperation

	func run(context: Object) -> int:
		var number: float = left.run(context)
		if is_nan(number):
			return 0
		if number >= INT_MAX or number <= INT_MIN:
			return INT_MAX if number > 0.0 else INT_MIN
		var whole: int = int(number)
		if name == "round" and abs(number - whole) >= 0.5:
			whole += 1 if number > 0.0 else -1
		return whole


class SwJoining:
	extends SwOperation

	func run(context: Object) -> String:
		var text: String = left.run(context) + right.run(context)
		if text.length() * 4 > STRING_BYTES and SwText.bytes_of(text).size() > STRING_BYTES:
			context.fail("a string grew past the limit of 1 MiB")
			return ""
		return text


class SwLength:
	extends SwOperation

	func run(context: Object) -> int:
		return left.run(context).length()


class SwSpelling:
	extends SwOperation

	func run(context: Object) -> String:
		return SwValues.literal(left.run(context))


class SwRandom:
	extends SwOperation

	func run(context: Object) -> int:
		return context.draw(left.run(context), right.run(context))


class SwChance:
	extends SwOperation

	func run(context: Object) -> bool:
		return context.chance(left.run(context))


# The class for each operation, by its name and the types of its result and operands: "lt bool int int".
static func by_signature() -> Dictionary:
	var table: Dictionary = {}
	for row in [
		[SwCircumstance, ["eventName"], ["string"]],
		[SwCircumstance, ["eventSender", "self"], ["agent"]],
		[SwCircumstance, ["eventDt"], ["int"]],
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
		for name in row[1]:
			for types in row[2]:
				table[name + " " + types] = row[0]
	return table
