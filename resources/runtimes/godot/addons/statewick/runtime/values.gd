# The values of the language. A field is a variable, a param or what a query returns, as the export has it.

const SwDecimals = preload("decimals.gd")
const SwText = preload("text.gd")

const INT_MAX: int = 2147483647
const INT_MIN: int = -2147483648
# The largest time that every runtime can hold exactly.
const END_OF_TIME: int = 1 << 53
const ZERO: Dictionary = {"bool": false, "int": 0, "float": 0.0, "string": "", "agent": null}
const WITH_ARTICLE: Dictionary = {
	"bool": "a bool", "int": "an int", "float": "a float", "string": "a string", "agent": "an agent"
}


# A whole float will do, since Godot's JSON reads every number as one.
static func is_whole(value, least: int, most: int) -> bool:
	return (value is int or (value is float and value == floor(value))) and value >= least and value <= most


static func suits(value, type: String) -> bool:
	match type:
		"bool":
			return value is bool
		"int":
			return is_whole(value, INT_MIN, INT_MAX)
		"float":
			return value is float or value is int
	return SwText.is_text(value) or (type == "agent" and typeof(value) == TYPE_NIL)


# The value must suit the type.
static func converted(value, type: String):
	match type:
		"int":
			return int(value)
		"float":
			# In Godot 3, float() keeps only 32 bits.
			return value * 1.0
	return value if value is bool or value == null else str(value)


# "an int" and so on, for what the game gave.
static func describe_type(value) -> String:
	for type in ["bool", "int", "float", "string", "agent"]:
		if suits(value, type):
			return WITH_ARTICLE[type]
	return "an object"


# As a chart would spell it.
static func literal(value) -> String:
	if value is String:
		var escaped: String = value.replace("\\", "\\\\").replace('"', '\\"')
		return '"' + escaped.replace("\n", "\\n").replace("\t", "\\t") + '"'
	if value is float:
		if is_nan(value):
			return "nan"
		return ("inf" if value > 0 else "-inf") if is_inf(value) else SwDecimals.to_text(value)
	return "nobody" if value == null else str(value).to_lower()


# The negated comparisons keep NaN from slipping past the range.
static func clamped(field: Dictionary, value):
	if "min" in field and not (value >= field["min"]):
		return field["min"]
	return field["max"] if "max" in field and not (value <= field["max"]) else value


static func default_of(field: Dictionary):
	return field.get("value", ZERO[field["type"]])


static func by_name(fields: Array, values: Array) -> Dictionary:
	var named: Dictionary = {}
	for position in fields.size():
		named[fields[position]["name"]] = values[position]
	return named


# The position of the first item whose key has this text, or -1.
static func position_of(items: Array, key: String, text: String) -> int:
	for position in items.size():
		if items[position].get(key, "") == text:
			return position
	return -1
