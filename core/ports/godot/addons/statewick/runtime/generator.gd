extends RefCounted
## The random numbers of the language, which are the same in every runtime.

const MODULUS: int = 2147483647


static func following(state: int) -> int:
	return state * 48271 % MODULUS


static func seeded(number: int) -> int:
	var state := number % (MODULUS - 1) + 1
	for _round in 3:
		var drawn := following(state)
		var low := drawn % 65536
		state = (drawn + low * low) % (MODULUS - 1) + 1
	return state
