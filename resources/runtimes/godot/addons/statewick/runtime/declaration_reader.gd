# Checks what an export declares, and gives each value its declared type.

const SwDefinition = preload("definition.gd")
const SwEvent = preload("event.gd")
const SwText = preload("text.gd")
const SwValues = preload("values.gd")

# Empty, or the first thing that was wrong.
var finding: String = ""


func read(json: Dictionary, definition: SwDefinition) -> void:
	definition.variables = json["variables"]
	definition.constants = json["constants"]
	definition.params = json["params"]
	definition.host = json["host"]
	definition.guards = json["guards"]
	definition.actions = json["actions"]
	definition.variable_indices = _indices_by_name(definition.variables)
	_indices_by_name(definition.host)
	_indices_by_name(json["events"])
	_read_fields(definition.variables + definition.params)
	for constant in definition.constants:
		_read_constant(constant)
	for function in definition.host:
		_read_fields(function["params"] + ([function["returns"]] if "returns" in function else []))
	var param_indices: Dictionary = _indices_by_name(definition.params)
	for event in json["events"]:
		_read_event(event, definition, param_indices)
	if finding == "":
		for variable in definition.variables:
			definition.initial_values.append(SwValues.clamped(variable, SwValues.default_of(variable)))


func _refuse(complaint: String, name: String) -> void:
	if finding == "":
		finding = complaint % SwText.quote(name)


func _indices_by_name(items: Array) -> Dictionary:
	var indices: Dictionary = {}
	for index in items.size():
		if items[index]["name"] in indices:
			_refuse("it declares %s twice", items[index]["name"])
		indices[items[index]["name"]] = index
	return indices


func _typed(value, field: Dictionary):
	if SwValues.suits(value, field["type"]):
		return SwValues.converted(value, field["type"])
	_refuse("a value of %s does not have its declared type", field["name"])
	return null


func _read_fields(fields: Array) -> void:
	for field in fields:
		for key in ["value", "min", "max"]:
			if key in field:
				field[key] = _typed(field[key], field)
		if ("min" in field or "max" in field) and field["type"] != "int" and field["type"] != "float":
			_refuse("%s is no number, but has a range", field["name"])


func _read_constant(constant: Dictionary) -> void:
	var value = constant["value"]
	if value is Array:
		for position in value.size():
			value[position] = _typed(value[position], constant)
	else:
		constant["value"] = _typed(value, constant)


func _read_event(json: Dictionary, definition: SwDefinition, param_indices: Dictionary) -> void:
	var event: SwEvent = SwEvent.new(SwEvent.Kind.NAMED, json["name"])
	event.params = json["params"]
	event.is_private = json.get("private", false)
	definition.events.append(event)
	definition.events_by_name[event.name] = event
	_read_fields(event.params)
	if SwEvent.is_built_in(event.name):
		_refuse("the event %s is built in", event.name)
	for param in event.params:
		var index: int = param_indices.get(param["name"], -1)
		if index < 0 or definition.params[index]["type"] != param["type"]:
			_refuse("the event %s does not agree with 'params'", event.name)
