extends RefCounted
## A variable, a constant, a param, or what a query returns.

var id: String = ""
var name: String = ""
## "bool", "int", "float", "string" or "agent".
var type: String = ""
## The declared value, or else the type's zero. A constant may hold a list.
var value: Variant = null
var has_value: bool = false
## Each is null where there is no bound.
var least: Variant = null
var most: Variant = null


## The negated comparisons keep NaN from slipping past the range.
func clamped(number: Variant) -> Variant:
	if least != null and not (number >= least):
		return least
	return most if most != null and not (number <= most) else number
