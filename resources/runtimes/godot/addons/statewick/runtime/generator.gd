# The random numbers of the language, which are the same in every runtime.

const MODULUS: int = 2147483647


static func following(state: int) -> int:
	return state * 48271 % MODULUS


static func seeded(number: int) -> int:
	var state: int = number % (MODULUS - 1) + 1
	for _round in 3:
		var drawn: int = following(state)
		var low: int = drawn % 65536
		state = (drawn + low * low) % (MODULUS - 1) + 1
	return state
