extends RefCounted
## A variable, a constant, a param, an enum's value, or what a query returns.

const SwField = preload("field.gd")
const SwText = preload("text.gd")

var id: String = ""
var former_ids: Array = []
var name: String = ""
## "bool", "int", "float", "string" or "agent".
var type: String = ""
## The declared value, or else the type's zero. A constant may hold a list.
var value: Variant = null
var has_value: bool = false
## Each is null where there is no bound.
var least: Variant = null
var most: Variant = null
## The values of its enum, if it has one.
var choices: Array[SwField] = []
## Whether it has a range or an enum.
var is_restricted: bool = false
var is_input: bool = false
var is_start_input: bool = false


## The negated comparisons keep NaN from slipping past the range.
func clamped(number: Variant) -> Variant:
	if least != null and not (number >= least):
		return least
	return most if most != null and not (number <= most) else number


func is_in_range(given: Variant) -> bool:
	return (least == null or given >= least) and (most == null or given <= most)


## The value of its enum that has this name, or null.
func choice_called(given: Variant) -> SwField:
	for choice in choices:
		if choice.name == given:
			return choice
	return null


## The value must suit its type.
func admits(given: Variant) -> bool:
	return choices.is_empty() or choice_called(given) != null


func list_of_choices() -> String:
	return ", ".join(choices.map(func(choice: SwField) -> String: return choice.name))


## What to say of a value that its enum lacks.
func refusal(given: String) -> String:
	return "was given %s; give it one of %s" % [SwText.quote(given), list_of_choices()]
