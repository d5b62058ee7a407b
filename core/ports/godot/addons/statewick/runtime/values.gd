extends RefCounted
## The values of the language.

const SwDecimals = preload("decimals.gd")

const INT_MAX: int = 2147483647
const INT_MIN: int = -2147483648
## The largest time that every runtime can hold exactly.
const END_OF_TIME: int = 1 << 53
const ZERO: Dictionary = {"bool": false, "int": 0, "float": 0.0, "string": "", "agent": null}
## Any value of these Godot types suits as it is. An int is missing, since its range must be checked.
const EXACT_TYPES: Dictionary = {"bool": TYPE_BOOL, "float": TYPE_FLOAT, "string": TYPE_STRING}
const WITH_ARTICLE: Dictionary = {
	"bool": "a bool", "int": "an int", "float": "a float", "string": "a string", "agent": "an agent"
}


## A whole float will do, since Godot's JSON reads every number as one.
static func is_whole(value: Variant, least: int, most: int) -> bool:
	return (value is int or (value is float and value == floorf(value))) and value >= least and value <= most


static func suits(value: Variant, type: String) -> bool:
	match type:
		"bool":
			return value is bool
		"int":
			return is_whole(value, INT_MIN, INT_MAX)
		"float":
			return value is float or value is int
	return value is String or value is StringName or (type == "agent" and typeof(value) == TYPE_NIL)


## The value must suit the type.
static func converted(value: Variant, type: String) -> Variant:
	match type:
		"int":
			return int(value)
		"float":
			return float(value)
	return str(value) if value is StringName else value


## "an int" and so on, for what the game gave.
static func describe_type(value: Variant) -> String:
	for type: String in WITH_ARTICLE:
		if suits(value, type):
			return WITH_ARTICLE[type]
	return "an object"


## As a chart would spell it.
static func literal(value: Variant) -> String:
	if value is String:
		var text: String = value
		var escaped := text.replace("\\", "\\\\").replace('"', '\\"')
		return '"' + escaped.replace("\n", "\\n").replace("\t", "\\t") + '"'
	if value is float and is_finite(value):
		return SwDecimals.to_text(value)
	return "nobody" if value == null else str(value)
