@tool
extends RefCounted
## Finds the host functions that a node lacks, and writes them out as GDScript.

const TYPES: Dictionary = {"bool": "bool", "int": "int", "float": "float", "string": "String"}
const ZEROS: Dictionary = {"bool": "false", "int": "0", "float": "0.0", "string": "\"\""}


## The export's host functions, by name, that neither the host nor the table of methods has.
static func missing(functions: Dictionary, host: Node, methods: Dictionary) -> Dictionary:
	var found := {}
	for name: String in functions:
		var method: Variant = methods.get(name, name)
		if (method is String or method is StringName) and not (host and host.has_method(str(method))):
			found[name] = functions[name]
	return found


## Gives [param methods] an entry for each function whose name GDScript or the host's class has taken.
static func write(functions: Dictionary, host_class: String, methods: Dictionary) -> String:
	var texts := PackedStringArray()
	for name: String in functions:
		var method := str(methods.get(name, name))
		while not _is_free(method) or ClassDB.class_has_method(host_class, method):
			method = "do_%s" % (method if method.is_valid_identifier() else str(absi(method.hash())))
			methods[name] = method
		texts.append(_function(method, functions[name]))
	return "\n\n".join(texts)


# An expression with an input of this name tells whether it is a keyword or a built-in. Those that only
# statements use are listed.
static func _is_free(name: String) -> bool:
	var keywords := (
		"if elif else for while match when break continue pass return class class_name extends is as super "
		+ "signal func static const enum var breakpoint preload await yield assert void namespace trait"
	)
	var expression := Expression.new()
	if not name.is_valid_identifier() or name in keywords.split(" ") or expression.parse(name, [name]) != OK:
		return false
	return is_same(expression.execute([keywords], null, false), keywords)


static func _function(method: String, function: Dictionary) -> String:
	var params := PackedStringArray()
	for param: Dictionary in function.get("params", []):
		var name: String = param["name"]
		name = name if name.is_valid_identifier() else "%d" % params.size()
		params.append("_%s: %s" % [name, TYPES.get(param["type"], "Variant")])
	var heading := "func %s(%s)" % [method, ", ".join(params)]
	if function.get("task", false):
		return "## A task: await its work here. Return false if it fails.\n%s -> bool:\n%s" % [
			heading, "\tawait get_tree().create_timer(1.0, false).timeout\n\treturn true\n"
		]
	if not function.has("returns"):
		return heading + " -> void:\n\tpass\n"
	var type: String = function["returns"]["type"]
	return "%s -> %s:\n\treturn %s\n" % [heading, TYPES.get(type, "Variant"), ZEROS.get(type, "null")]
