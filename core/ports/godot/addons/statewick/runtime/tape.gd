extends RefCounted
## A stretch of a recording. Each line is kept as a pair of numbers, and spelled only when it is read.

const SwDefinition = preload("definition.gd")
const SwHostFunction = preload("host_function.gd")
const SwScenarioWords = preload("scenario_words.gd")
const SwState = preload("state.gd")

## A pair is one of these and its number, or the index of a query and its answer.
const WAIT: int = -1
const TEXT: int = -2
const ONLY_LEAF: int = -3

## The texts that bring a machine to where the tape begins.
var opening: Array
## Before the pairs comes the last answer to each query that gives a number or a bool, or else NaN. A quiet
## frame finds it there in the cache line that it needs anyway.
var pairs := PackedFloat64Array()
## How many lines it counts for against the limit, beyond those that it has.
var surcharge: int = 0

var _definition: SwDefinition
var _texts: Array = []
# By query: the last answer of each that gives a text or an agent.
var _last_texts: Dictionary = {}


func _init(own_opening: Array, definition: SwDefinition) -> void:
	opening = own_opening
	_definition = definition
	pairs.resize(definition.host.size())
	forget_answers()


## A text is a line, or a Callable that spells one.
static func spelled(text: Variant) -> String:
	if text is String:
		return text
	var speller: Callable = text
	return speller.call()


## What it counts for against the limit.
func lines() -> int:
	return ((pairs.size() - _definition.host.size()) >> 1) + surcharge


## The place at which it has half of this many lines.
func halfway_to(limit: int) -> int:
	return _definition.host.size() + limit - 2 * surcharge


func forget_answers() -> void:
	_last_texts.clear()
	for query in _definition.host.size():
		pairs[query] = NAN


func has_told(query: int, text: Variant) -> bool:
	return _last_texts.has(query) and _last_texts[query] == text


## Remembers an answer, and returns whether it differs from the last.
func is_news(query: int, answer: Variant) -> bool:
	if answer is String or answer == null:
		var is_known := has_told(query, answer)
		_last_texts[query] = answer
		return not is_known
	var last := pairs[query]
	pairs[query] = float(answer)
	# Only a division tells the two zeros apart.
	return last != pairs[query] or 1.0 / last != 1.0 / pairs[query]


func add_text(text: Variant) -> void:
	pairs.append(TEXT)
	pairs.append(_texts.size())
	_texts.append(text)


func add_wait(milliseconds: int) -> void:
	pairs.append(WAIT)
	pairs.append(milliseconds)


func add_states(active: Array[SwState]) -> void:
	if _definition.states[0].holds_parallel:
		add_text(SwScenarioWords.states_line.bind(active.duplicate()))
	else:
		pairs.append(ONLY_LEAF)
		pairs.append(active[-1].index)


func add_stub(query: int, answer: Variant) -> void:
	if answer is String or answer == null:
		add_text(SwScenarioWords.stub_line.bind(_definition.host[query].name, answer))
	else:
		pairs.append(query)
		pairs.append(float(answer))


## A place is a size that the pairs have had.
func cut_at(place: int) -> void:
	for at in range(place, pairs.size(), 2):
		if pairs[at] == TEXT:
			_texts.pop_back()
	pairs.resize(place)


func spell_opening() -> PackedStringArray:
	return PackedStringArray(opening.map(spelled))


func spell(place: int = 0) -> PackedStringArray:
	var all := PackedStringArray()
	for at in range(maxi(place, _definition.host.size()), pairs.size(), 2):
		var kind := int(pairs[at])
		var number := pairs[at + 1]
		if kind == TEXT:
			all.append(spelled(_texts[int(number)]))
		elif kind == WAIT:
			all.append("wait %dms" % int(number))
		elif kind == ONLY_LEAF:
			all.append(SwScenarioWords.states_line([_definition.states[int(number)]]))
		else:
			all.append(_stub_line(_definition.host[kind], number))
	return all


func _stub_line(query: SwHostFunction, number: float) -> String:
	match query.result.type:
		"bool":
			return SwScenarioWords.stub_line(query.name, number != 0.0)
		"int":
			return SwScenarioWords.stub_line(query.name, int(number))
	return SwScenarioWords.stub_line(query.name, number)
