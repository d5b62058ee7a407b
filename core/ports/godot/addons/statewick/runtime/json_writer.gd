extends RefCounted
## JSON in which every float reads back exactly.

const SwDecimals = preload("decimals.gd")
const SwText = preload("text.gd")


static func write(value: Variant) -> String:
	if value is String:
		return _quoted(value)
	if value is bool:
		return "true" if value else "false"
	if value is int:
		return str(value)
	if value is float and is_finite(value):
		return SwDecimals.to_text(value)
	if value is PackedInt64Array:
		return JSON.stringify(value)
	var parts := PackedStringArray()
	if value is Array:
		for item: Variant in value:
			parts.append(write(item))
		return "[" + ",".join(parts) + "]"
	if value is Dictionary:
		for key: String in value:
			parts.append(_quoted(key) + ":" + write(value[key]))
		return "{" + ",".join(parts) + "}"
	return "null"


static func _quoted(text: String) -> String:
	text = text.replace("\\", "\\\\").replace('"', '\\"')
	if SwText.has_control_letters(text):
		for code in range(1, 32):
			text = text.replace(char(code), "\\u%04x" % code)
	return '"' + text + '"'
