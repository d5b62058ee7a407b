extends RefCounted
## Strict JSON. A number without a point or an exponent is an int. Godot's own reader rounds some
## floats wrongly, which would change a run, and lets a repeated key pass.

const SwDecimals = preload("decimals.gd")
const SwText = preload("text.gd")

const MOST_LEVELS: int = 700
const NOT_JSON: String = "this is not plain JSON"
const WORDS: Dictionary = {"true": true, "false": false, "null": null}
const ESCAPES: Dictionary = {'"': 34, "\\": 92, "/": 47, "b": 8, "f": 12, "n": 10, "r": 13, "t": 9}
const SPACES: Dictionary = {" ": true, "\n": true, "\r": true, "\t": true}
const WORD_LETTERS: String = "0123456789.-+eEtrufalsn"
const REPLACEMENT_LETTER: int = 0xFFFD

## Empty, or what was wrong with the last text.
var error: String = ""

var _text: String = ""
var _at: int = 0
# The place of the next one, once that has been looked for.
var _backslash: int = -1


func read(text: String) -> Variant:
	error = ""
	# No JSON holds this letter, so every loop stops at it.
	_text = text + char(1)
	_backslash = -1
	_at = 1 if _text[0] == char(0xFEFF) else 0
	var value: Variant = _read_value(0)
	_skip_space()
	if _at < text.length():
		_refuse(NOT_JSON)
	return value if error == "" else null


func _refuse(finding: String) -> void:
	var end := _text.length() - 1
	if error == "":
		var before := _text.substr(0, _at)
		var place := [before.count("\n") + 1, before.length() - before.rfind("\n")]
		error = ("it is cut short" if _at >= end else finding) + ", at line %d, column %d" % place
	_at = end


# Returns the letter that follows.
func _skip_space() -> String:
	var letter := _text[_at]
	while letter in SPACES:
		_at += 1
		letter = _text[_at]
	return letter


func _read_value(depth: int) -> Variant:
	var letter := _skip_space()
	if letter == '"':
		return _read_string()
	if letter != "[" and letter != "{":
		return _read_word()
	if depth >= MOST_LEVELS:
		_refuse("brackets are nested too deeply")
		return null
	var is_list := letter == "["
	var closer := "]" if is_list else "}"
	var list := []
	var object := {}
	_at += 1
	letter = _skip_space()
	while letter != closer and error == "":
		if is_list:
			list.append(_read_value(depth + 1))
		else:
			var key := _read_key(object)
			object[key] = _read_value(depth + 1)
		letter = _skip_space()
		if letter == ",":
			_at += 1
		elif letter != closer:
			_refuse(NOT_JSON)
	if error == "":
		_at += 1
	if is_list:
		return list
	return object


func _read_key(object: Dictionary) -> String:
	if _skip_space() != '"':
		_refuse(NOT_JSON)
		return ""
	var key := _read_string()
	if key in object:
		_refuse("a key is repeated")
	elif _skip_space() == ":":
		_at += 1
	else:
		_refuse(NOT_JSON)
	return key


func _read_string() -> String:
	# An export that comes over the link is one string with many escapes, so no step may go over all of it.
	var pieces := PackedStringArray()
	var closer := _at
	_at += 1
	while error == "":
		if closer < _at:
			closer = _text.find('"', _at)
		if _backslash < _at:
			_backslash = _text.find("\\", _at)
			_backslash = _text.length() if _backslash < 0 else _backslash
		var piece := _text.substr(_at, maxi(mini(closer, _backslash) - _at, 0))
		if closer < 0:
			_at = _text.length() - 1
		if closer < 0 or SwText.has_control_letters(piece):
			_refuse(NOT_JSON)
		elif closer < _backslash:
			_at = closer + 1
			return "".join(pieces) + piece if pieces else piece
		else:
			_at = _backslash
			pieces.append(piece + _read_escape())
	return ""


func _read_escape() -> String:
	var letter := _text[_at + 1]
	if letter in ESCAPES:
		_at += 2
		return char(ESCAPES[letter])
	var code := _read_code_unit()
	if code >= 0xD800 and code < 0xDC00:
		var low := _read_code_unit() - 0xDC00
		code = 0x10000 + (code - 0xD800) * 0x400 + low if low >= 0 and low < 0x400 else -1
	if code < 0 or (code >= 0xD800 and code < 0xE000):
		_refuse(NOT_JSON)
		return ""
	# Godot's strings cannot hold a zero.
	return char(code if code > 0 else REPLACEMENT_LETTER)


# Reads \uXXXX, or gives -1.
func _read_code_unit() -> int:
	var digits := _text.substr(_at + 2, 4)
	if _text.substr(_at, 2) != "\\u" or digits.lstrip("0123456789abcdefABCDEF") != "" or digits == "":
		return -1
	_at += 6
	return digits.hex_to_int()


func _read_word() -> Variant:
	var start := _at
	while _text[_at] in WORD_LETTERS:
		_at += 1
	var word := _text.substr(start, _at - start)
	if word in WORDS:
		return WORDS[word]
	if word.length() <= 17 and str(int(word)) == word:
		return int(word)
	var size := _float_from(word.trim_prefix("-").to_lower())
	if is_inf(size):
		_refuse(NOT_JSON)
	return -size if word.begins_with("-") else size


# Infinity, unless the word is a number.
func _float_from(word: String) -> float:
	var halves := word.split("e")
	var parts := halves[0].split(".")
	var power := halves[1] if halves.size() == 2 else "0"
	var sign_length := 1 if power.begins_with("-") or power.begins_with("+") else 0
	var power_digits := power.substr(sign_length)
	for digits in parts + PackedStringArray([power_digits]):
		if digits == "" or digits.lstrip("0123456789") != "":
			return INF
	if halves.size() > 2 or parts.size() > 2 or (parts[0].begins_with("0") and parts[0] != "0"):
		return INF
	var exponent := int(power_digits.lstrip("0").substr(0, 9)) * (-1 if power.begins_with("-") else 1)
	var fraction := parts[1] if parts.size() == 2 else ""
	return SwDecimals.to_float(parts[0] + fraction, exponent - fraction.length())
