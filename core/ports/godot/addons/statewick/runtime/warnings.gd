extends RefCounted
## What a game may do, but no proof covers. Each gives a message the first time for a name, and otherwise
## nothing. A chart and its variants share one.

const SwField = preload("field.gd")
const SwHostFunction = preload("host_function.gd")
const SwText = preload("text.gd")

const UNPROVEN: String = ", which no proof covers; "
const WIDEN: String = "widen the range in the chart"

var _variables: Dictionary = {}
var _params: Dictionary = {}
var _functions: Dictionary = {}


func about_set(variable: SwField, has_started: bool) -> String:
	if (variable.is_start_input and not has_started) or not _claim(_variables, variable.name):
		return ""
	var deed := "the game set " + SwText.quote(variable.name)
	if variable.is_start_input:
		return deed + " after the start" + UNPROVEN + "make it an input at any time in the chart"
	return deed + UNPROVEN + "make it an input in the chart"


func about_param(event_name: String, param: SwField) -> String:
	if not _claim(_params, param.name):
		return ""
	var names := [SwText.quote(param.name), SwText.quote(event_name)]
	return "the param %s of %s was outside its range" % names + UNPROVEN + WIDEN


func about_answer(query: SwHostFunction, answer: Variant) -> String:
	if query.result.is_in_range(answer) or not _claim(_functions, query.name):
		return ""
	return "the game answered %s outside its range" % SwText.quote(query.name) + UNPROVEN + WIDEN


func about_failure(task: SwHostFunction) -> String:
	if task.can_fail or not _claim(_functions, task.name):
		return ""
	return "the game failed the task " + SwText.quote(task.name) + UNPROVEN + "let it fail in the chart"


func _claim(warned: Dictionary, name: String) -> bool:
	var is_first := not warned.has(name)
	warned[name] = true
	return is_first
