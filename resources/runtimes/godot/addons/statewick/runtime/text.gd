# What Godot 3 and 4 spell differently about strings, and the quoting of names in messages.

const LONGEST_NAME: int = 160
const GODOT_4_STRING_NAME: int = 21


static func is_text(value) -> bool:
	return value is String or (typeof(value) == GODOT_4_STRING_NAME and _is_godot_4())


# The text has no type here, so that neither version looks for the other's method.
static func bytes_of(text):
	return text.to_utf8_buffer() if _is_godot_4() else text.to_utf8()


static func has_control_letters(text: String) -> bool:
	return text.strip_escapes().length() != text.length()


static func joined(parts: Array, separator: String) -> String:
	var text: String = ""
	for position in parts.size():
		text += parts[position] if position == 0 else separator + parts[position]
	return text


static func quote(name: String) -> String:
	var shown: String = name.substr(0, LONGEST_NAME)
	if has_control_letters(shown):
		for code in range(1, 32):
			shown = shown.replace(char(code), " ")
	return "'" + shown + ("…'" if name.length() > LONGEST_NAME else "'")


static func _is_godot_4() -> bool:
	return Engine.get_version_info()["major"] >= 4
