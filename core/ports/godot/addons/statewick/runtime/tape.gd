extends RefCounted
## A stretch of a recording. Each line is kept as a pair of numbers, and spelled only when it is read.

const SwHostFunction = preload("host_function.gd")
const SwScenarioWords = preload("scenario_words.gd")

## A pair is one of these two and its number, or the index of a query and its answer.
const WAIT: int = -1
const TEXT: int = -2

## The texts that bring a machine to where the tape begins.
var opening: Array
var pairs := PackedFloat64Array()
## How many lines it counts for against the limit, beyond those that it has.
var surcharge: int = 0

var _host: Array[SwHostFunction]
var _texts: Array = []


func _init(own_opening: Array, host: Array[SwHostFunction]) -> void:
	opening = own_opening
	_host = host


## A text is a line, or a Callable that spells one.
static func spelled(text: Variant) -> String:
	if text is String:
		return text
	var speller: Callable = text
	return speller.call()


## What it counts for against the limit.
func lines() -> int:
	return (pairs.size() >> 1) + surcharge


func add_text(text: Variant) -> void:
	pairs.append(TEXT)
	pairs.append(_texts.size())
	_texts.append(text)


func add_wait(milliseconds: int) -> void:
	pairs.append(WAIT)
	pairs.append(milliseconds)


func add_stub(query: int, answer: Variant) -> void:
	if answer is String or answer == null:
		add_text(SwScenarioWords.stub_line.bind(_host[query].name, answer))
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
	for at in range(place, pairs.size(), 2):
		var kind := int(pairs[at])
		var number := pairs[at + 1]
		if kind == TEXT:
			all.append(spelled(_texts[int(number)]))
		else:
			all.append("wait %dms" % int(number) if kind == WAIT else _stub_line(_host[kind], number))
	return all


func _stub_line(query: SwHostFunction, number: float) -> String:
	match query.result.type:
		"bool":
			return SwScenarioWords.stub_line(query.name, number != 0.0)
		"int":
			return SwScenarioWords.stub_line(query.name, int(number))
	return SwScenarioWords.stub_line(query.name, number)
