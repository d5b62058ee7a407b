extends RefCounted
## Exact conversions between floats and decimal digits. Godot's own can be off in the last bit, and a chart
## would then run differently here.

const LIMB_DIGITS: int = 9
const LIMB: int = 1_000_000_000
const MANTISSA_LIMIT: int = 1 << 53
const LEAST_EXPONENT: int = -1074
## No float needs more digits to be told from its neighbour.
const MOST_DIGITS: int = 800


## The float nearest to digits × 10^exponent.
static func to_float(digits: String, exponent: int) -> float:
	digits = digits.lstrip("0")
	var magnitude := digits.length() + exponent
	if digits == "" or magnitude < -330:
		return 0.0
	if magnitude > 310:
		return INF
	if digits.length() <= 15 and exponent <= 0 and exponent >= -18:
		return float(int(digits)) / _power(10, -exponent)
	if digits.length() > MOST_DIGITS:
		var has_more := digits.rstrip("0").length() > MOST_DIGITS
		digits = digits.substr(0, MOST_DIGITS) + ("1" if has_more else "0")
		exponent = magnitude - digits.length()

	# Scaled by a power of two, the whole part has a few bits more than a float holds.
	var twos := ceili(magnitude * log(10.0) / log(2.0)) - 59
	var scaled := _times(digits, 5, twos) if twos > 0 else _times(digits, 2, -twos)
	var point := scaled.length() + exponent - maxi(twos, 0)
	var whole := int(scaled.substr(0, point) + _zeros(point - scaled.length()))
	return _rounded(whole, twos, scaled.rstrip("0").length() > point)


## With as few digits as give the number back. It must be finite.
static func to_text(number: float) -> String:
	if number < 0.0:
		return "-" + to_text(-number)
	if number < MANTISSA_LIMIT and number == floorf(number):
		return str(int(number)) + ".0"
	var twos := maxi(floori(log(number) / log(2.0)) - 54, LEAST_EXPONENT)
	var mantissa := str(int(number / pow(2.0, twos)))
	var exact := _times(mantissa, 2, twos) if twos > 0 else _times(mantissa, 5, -twos)
	var point := exact.length() + mini(twos, 0)
	exact += _zeros(18 - exact.length())
	var digits := ""
	var exponent := 0
	for count in range(15, 18):
		digits = str(int(exact.substr(0, count)) + (1 if int(exact[count]) >= 5 else 0))
		exponent = point - count
		if count == 17 or to_float(digits, exponent) == number:
			break
	return _with_point(digits.rstrip("0"), digits.length() + exponent)


static func _with_point(digits: String, point: int) -> String:
	if point > 21 or point < -5:
		var fraction := digits.substr(1)
		return "%s%s%se%d" % [digits[0], "" if fraction == "" else ".", fraction, point - 1]
	if point <= 0:
		return "0." + _zeros(-point) + digits
	digits += _zeros(point + 1 - digits.length())
	return digits.insert(point, ".")


# The float nearest to whole × 2^twos. A half goes to the even one, unless more followed.
static func _rounded(whole: int, twos: int, has_more: bool) -> float:
	var has_half := false
	while whole >= MANTISSA_LIMIT or twos < LEAST_EXPONENT:
		has_more = has_more or has_half
		has_half = whole % 2 == 1
		whole >>= 1
		twos += 1
	if has_half and (has_more or whole % 2 == 1):
		whole += 1
	return whole * pow(2.0, twos)


# The digits of digits × base^count.
static func _times(digits: String, base: int, count: int) -> String:
	var limbs := PackedInt64Array()
	digits = _zeros(LIMB_DIGITS - digits.length() % LIMB_DIGITS) + digits
	for start in range(digits.length() - LIMB_DIGITS, -1, -LIMB_DIGITS):
		limbs.append(int(digits.substr(start, LIMB_DIGITS)))
	var most_at_once := 29 if base == 2 else 12
	var largest_factor := _power(base, most_at_once)
	while count > 0:
		var factor := largest_factor if count >= most_at_once else _power(base, count)
		var carry := 0
		for position in limbs.size():
			carry += limbs[position] * factor
			limbs[position] = carry % LIMB
			@warning_ignore("integer_division")
			carry /= LIMB
		if carry > 0:
			limbs.append(carry)
		count -= most_at_once
	var text := ""
	for limb in limbs:
		text = str(LIMB + limb).substr(1, LIMB_DIGITS) + text
	return text.lstrip("0")


static func _power(base: int, count: int) -> int:
	var product := 1
	for _round in count:
		product *= base
	return product


static func _zeros(count: int) -> String:
	return "0".repeat(maxi(count, 0))
