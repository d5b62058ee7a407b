extends RefCounted
## The quoting of names in messages.

const LONGEST_NAME: int = 160


static func has_control_letters(text: String) -> bool:
	return text.strip_escapes().length() != text.length()


static func quote(name: String) -> String:
	var shown := name.left(LONGEST_NAME)
	if has_control_letters(shown):
		for code in range(1, 32):
			shown = shown.replace(char(code), " ")
	return "'" + shown + ("…'" if name.length() > LONGEST_NAME else "'")
