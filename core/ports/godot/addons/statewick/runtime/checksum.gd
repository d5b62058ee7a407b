extends RefCounted
## Tells an edited export from the one that was written. It goes by values, so reformatting does not count.

const KEY: String = "checksum"
const MODULUS: int = 2147483647
const MULTIPLIER: int = 48271

# Most texts come many times.
var _digests_of_texts: Dictionary = {}


func fits(root: Dictionary) -> bool:
	var others := root.duplicate()
	others.erase(KEY)
	return not root.has(KEY) or root[KEY] == _digest_of(others)


func _digest_of(value: Variant) -> int:
	if value is String:
		return _digests_of_texts[value] if value in _digests_of_texts else _digest_of_text(value)
	if value is Array:
		var digest := 7
		for item: Variant in value:
			digest = _scrambled(digest, _digest_of(item))
		return digest
	if value is Dictionary:
		var sum := 8
		for key: String in value:
			sum += _scrambled(_digest_of(key), _digest_of(value[key]))
		return sum % MODULUS
	if value is bool:
		return 3 if value else 2
	return 1 if value == null else _digest_of_number(value)


func _digest_of_text(text: String) -> int:
	var digest := 6
	for byte in text.to_utf8_buffer():
		digest = (digest * MULTIPLIER + byte) % MODULUS
	_digests_of_texts[text] = digest
	return digest


func _digest_of_number(number: float) -> int:
	var whole := absf(number)
	var doublings := 0
	while whole != floorf(whole):
		whole *= 2.0
		doublings += 1
	var digest := (5 if number < 0.0 else 4) * MULTIPLIER + doublings
	return (digest * MULTIPLIER + int(fmod(whole, MODULUS))) % MODULUS


func _scrambled(digest: int, next: int) -> int:
	var joined := (digest * MULTIPLIER + next) % MODULUS
	var low := joined % 65536
	return (joined + low * low) % MODULUS
