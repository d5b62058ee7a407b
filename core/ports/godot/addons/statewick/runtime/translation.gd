extends "code_node.gd"
## Puts a chart's text into the player's language, and fills in each {name}.

const SwCodeNode = preload("code_node.gd")
const SwField = preload("field.gd")
const SwOperations = preload("operations.gd")
const SwValues = preload("values.gd")

const SPELLED_TYPES: Array[String] = ["string", "int", "bool"]

var source: SwCodeNode = null
## They find a name in each including state. The last is empty.
var prefixes: Array[String] = []


func run(context: SwContext) -> String:
	var text: String = source.run(context)
	var original := text
	if context.has_failed or text == "":
		return ""
	if context.translator and context.translator.exists():
		var translated: Variant = context.translator.run([text])
		if SwValues.suits(translated, "string") and str(translated) != "":
			text = str(translated)
	if context.notes:
		context.notes.translated(original, text)
	return SwOperations.SwJoining.limited(context, _filled(context, text))


func _filled(context: SwContext, text: String) -> String:
	var pieces := text.split("}")
	var added := 0
	for position in pieces.size() - 1:
		var piece := pieces[position]
		var open := piece.rfind("{")
		var value: Variant = null
		if open >= 0 and added <= SwOperations.STRING_BYTES:
			value = _find(context, piece.substr(open + 1))
		if value == null:
			pieces[position] = piece + "}"
		else:
			pieces[position] = piece.left(open) + str(value)
			added += str(value).length()
	return "".join(pieces)


# Null unless the name has a value that can be spelled.
func _find(context: SwContext, name: String) -> Variant:
	var definition := context.definition
	for prefix in prefixes:
		var index: int = definition.variable_indices.get(prefix + name, -1)
		if index >= 0:
			return context.values[index] if definition.variables[index].type in SPELLED_TYPES else null
		var constant: SwField = definition.constants_by_name.get(prefix + name)
		if constant:
			var is_spelled := constant.type in SPELLED_TYPES and not (constant.value is Array)
			return constant.value if is_spelled else null
	return null
