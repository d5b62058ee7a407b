extends RefCounted
## Checks bytes before Godot decodes them, since it would print an error for each bad one.

## The least code point that needs this many bytes after its first.
const LEAST: Array[int] = [0, 0x80, 0x800, 0x10000]


## A zero does not pass, since Godot's text would end there.
static func is_sound(bytes: PackedByteArray) -> bool:
	var following := 0
	var left := 0
	var code := 0
	for byte in bytes:
		if left > 0:
			code = (code << 6) | (byte & 0x3F)
			left -= 1
			if byte >> 6 != 2 or (left == 0 and not _is_letter(code, following)):
				return false
		elif byte >= 0x80:
			if byte < 0xC0 or byte >= 0xF8:
				return false
			following = 1 + int(byte >= 0xE0) + int(byte >= 0xF0)
			left = following
			code = byte & (0x3F >> following)
	return left == 0 and not bytes.has(0)


static func _is_letter(code: int, following: int) -> bool:
	return code >= LEAST[following] and code <= 0x10FFFF and (code < 0xD800 or code > 0xDFFF)
