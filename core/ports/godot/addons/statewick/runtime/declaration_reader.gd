extends RefCounted
## Checks what an export declares, and gives each value its declared type.

const SwDefinition = preload("definition.gd")
const SwEvent = preload("event.gd")
const SwField = preload("field.gd")
const SwHostFunction = preload("host_function.gd")
const SwText = preload("text.gd")
const SwValues = preload("values.gd")

## Empty, or the first thing that was wrong.
var finding: String = ""

# The values of each.
var _enums: Array[Array] = []


func read(json: Dictionary, definition: SwDefinition) -> void:
	for enumeration: Dictionary in json.get("enums", []):
		_read_enum(enumeration)
	definition.variable_indices = _indices_by_name(json["variables"])
	_indices_by_name(json["host"])
	_indices_by_name(json["events"])
	definition.variables = _fields(json["variables"])
	definition.params = _fields(json["params"])
	for constant: Dictionary in json["constants"]:
		definition.constants.append(_constant(constant))
		if not definition.constants_by_name.has(constant["name"]):
			definition.constants_by_name[constant["name"]] = definition.constants[-1]
	for function: Dictionary in json["host"]:
		definition.host.append(_host_function(function))
	var param_indices := _indices_by_name(json["params"])
	for event: Dictionary in json["events"]:
		_read_event(event, definition, param_indices)
	_indices_by_name(json.get("variants", []))
	for variant: Dictionary in json.get("variants", []):
		_check_overrides(variant, "variables", definition.variables)
		_check_overrides(variant, "constants", definition.constants)
	if finding == "":
		for variable in definition.variables:
			definition.initial_values.append(variable.clamped(variable.value))
			# An export of format 1 does not say which variables are inputs.
			variable.is_input = variable.is_input or json["statewickEngine"] == 1


func _refuse(complaint: String, name: String) -> void:
	if finding == "":
		finding = complaint % SwText.quote(name)


func _indices_by_name(items: Array) -> Dictionary:
	var indices := {}
	for index in items.size():
		var name: String = items[index]["name"]
		if name in indices:
			_refuse("it declares %s twice", name)
		indices[name] = index
	return indices


func _read_enum(json: Dictionary) -> void:
	var choices: Array[SwField] = []
	for value: Dictionary in json["values"]:
		choices.append(SwField.new())
		choices[-1].id = value.get("id", "")
		choices[-1].name = value["name"]
	if choices.is_empty():
		_refuse("the enum %s has no values", json["name"])
	_enums.append(choices)


# A variant is built when first asked for, but its damage is found at once.
func _check_overrides(variant: Dictionary, key: String, fields: Array[SwField]) -> void:
	for entry: Dictionary in variant[key]:
		if entry["index"] >= fields.size():
			_refuse("the variant %s has a value for nothing", variant["name"])
			return
		var field := fields[int(entry["index"])]
		if (entry["value"] is Array) != (field.value is Array):
			_refuse("a value of %s does not have its declared type", field.name)
		for value: Variant in entry["value"] if entry["value"] is Array else [entry["value"]]:
			_typed(value, field)


func _typed(value: Variant, field: SwField) -> Variant:
	if SwValues.suits(value, field.type):
		return SwValues.converted(value, field.type)
	_refuse("a value of %s does not have its declared type", field.name)
	return null


func _named_field(json: Dictionary) -> SwField:
	var field := SwField.new()
	field.id = json.get("id", "")
	field.name = json["name"]
	field.type = json["type"]
	field.has_value = json.has("value")
	if "enum" in json:
		if field.type == "string" and json["enum"] < _enums.size():
			field.choices = _enums[int(json["enum"])]
		else:
			_refuse("%s has an enum that it cannot have", field.name)
	return field


func _fields(list: Array) -> Array[SwField]:
	var fields: Array[SwField] = []
	for json: Dictionary in list:
		var field := _named_field(json)
		field.value = _typed(json["value"], field) if field.has_value else SwValues.ZERO[field.type]
		field.least = _typed(json["min"], field) if "min" in json else null
		field.most = _typed(json["max"], field) if "max" in json else null
		if ("min" in json or "max" in json) and field.type != "int" and field.type != "float":
			_refuse("%s is no number, but has a range", field.name)
		field.is_restricted = "min" in json or "max" in json or "enum" in json
		field.is_input = json.get("input") is bool
		field.is_start_input = json.get("input") is String
		field.former_ids = json.get("formerIds", field.former_ids)
		fields.append(field)
	return fields


func _constant(json: Dictionary) -> SwField:
	var constant := _named_field(json)
	if json["value"] is Array:
		var items: Array = json["value"]
		constant.value = items.map(_typed.bind(constant))
	else:
		constant.value = _typed(json["value"], constant)
	return constant


func _host_function(json: Dictionary) -> SwHostFunction:
	var function := SwHostFunction.new()
	function.name = json["name"]
	function.params = _fields(json["params"])
	function.result = _fields([json["returns"]])[0] if "returns" in json else null
	function.is_task = json.get("task", false)
	function.can_fail = json.get("canFail", true)
	return function


func _read_event(json: Dictionary, definition: SwDefinition, param_indices: Dictionary) -> void:
	var event := SwEvent.new(SwEvent.SwKind.NAMED, json["name"])
	event.id = json.get("id", "")
	event.params = _fields(json["params"])
	event.is_private = json.get("private", false)
	definition.events.append(event)
	definition.events_by_name[event.name] = event
	if SwEvent.is_reserved_name(event.name):
		_refuse("the event %s is built in", event.name)
	for param in event.params:
		event.is_restricted = event.is_restricted or param.is_restricted
		var index: int = param_indices.get(param.name, -1)
		if index < 0 or definition.params[index].type != param.type:
			_refuse("the event %s does not agree with 'params'", event.name)
