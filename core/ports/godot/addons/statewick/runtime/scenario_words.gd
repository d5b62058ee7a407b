extends RefCounted
## How a scenario spells names, values and what is true of a machine.

const SwDecimals = preload("decimals.gd")
const SwEvent = preload("event.gd")
const SwField = preload("field.gd")
const SwState = preload("state.gd")
const SwText = preload("text.gd")
const SwValues = preload("values.gd")

## No literal gives it, but this product does.
const INFINITY: String = "1e308 * 10.0"


## Of the control letters, only a tab and a line feed have escapes.
static func can_be_written(value: Variant) -> bool:
	if not (value is String):
		return true
	var text: String = value
	return not SwText.has_control_letters(text.replace("\n", "").replace("\t", ""))


static func quoted(text: String) -> String:
	var written := SwValues.literal(text)
	if SwText.has_control_letters(written):
		for code in range(1, 32):
			written = written.replace(char(code), " ")
	return written


static func written_name(name: String) -> String:
	return name if name.is_valid_identifier() else quoted(name)


## The value has been converted to its declared type.
static func written_value(value: Variant) -> String:
	if value is float:
		return _written_float(value)
	return quoted(value) if value is String else SwValues.literal(value)


static func send_line(event: SwEvent, params: Array, sender: Variant) -> String:
	var given := PackedStringArray()
	for position in params.size():
		given.append("%s: %s" % [event.params[position].name, written_value(params[position])])
	var line := "send " + written_name(event.name)
	if given:
		line += "(%s)" % ", ".join(given)
	return line if sender == null else line + " from " + quoted(sender)


static func stub_line(query: String, answer: Variant) -> String:
	return "stub %s = %s" % [query, written_value(answer)]


static func states_line(active: Array[SwState]) -> String:
	var tests := PackedStringArray()
	for state in active:
		if state.is_leaf:
			tests.append("in(%s)" % quoted(state.path))
	return "expect " + " && ".join(tests)


static func variable_lines(variables: Array[SwField], values: Array) -> PackedStringArray:
	var lines := PackedStringArray()
	for index in variables.size():
		var name := variables[index].name
		var value: Variant = values[index]
		# NaN equals nothing.
		if can_be_written(value) and not (value is float and is_nan(value)):
			var subject := name + " ==" if name.is_valid_identifier() else quoted(name) + " ="
			lines.append("expect %s %s" % [subject, written_value(value)])
	return lines


static func _written_float(number: float) -> String:
	if is_nan(number):
		return INFINITY + " * 0.0"
	var digits := INFINITY if is_inf(number) else SwDecimals.to_text(absf(number))
	# Only a division tells the two zeros apart.
	return "-" + digits if number < 0.0 or 1.0 / number < 0.0 else digits
