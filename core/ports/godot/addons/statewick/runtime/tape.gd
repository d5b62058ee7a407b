extends RefCounted
## A stretch of a recording. What comes in every frame is kept as numbers, and spelled only when it is read.

const SwHostFunction = preload("host_function.gd")
const SwScenarioWords = preload("scenario_words.gd")

## Stands for the next of the texts. A number above it is a wait. One below it is a query, and its answer
## follows.
const TEXT: int = -1
## No query gives a list.
const NO_ANSWER: Array = []

## The lines that bring a machine to where the tape begins.
var opening: PackedStringArray
## What it counts for against the limit.
var lines: int = 0
## The last answer to each query, by its index.
var answers: Array = []

var _host: Array[SwHostFunction]
var _numbers := PackedFloat64Array()
var _texts := PackedStringArray()
var _kept := Vector2i.ZERO


func _init(own_opening: PackedStringArray, host: Array[SwHostFunction]) -> void:
	opening = own_opening
	_host = host
	answers.resize(host.size())
	forget_answers()


func forget_answers() -> void:
	answers.fill(NO_ANSWER)


func add_line(line: String) -> void:
	_numbers.append(TEXT)
	_texts.append(line)
	lines += 1


func add_wait(milliseconds: int) -> void:
	_numbers.append(milliseconds)
	lines += 1


func add_stub(query: int, answer: Variant) -> void:
	if answer is String or answer == null:
		add_line(SwScenarioWords.stub_line(_host[query].name, answer))
	else:
		_numbers.append(TEXT - 1 - query)
		_numbers.append(float(answer))
		lines += 1


## What has been added so far outlasts [method take_back].
func keep() -> void:
	_kept = Vector2i(_numbers.size(), _texts.size())


func take_back() -> void:
	_numbers.resize(_kept.x)
	_texts.resize(_kept.y)


## The place after all that is kept, for [method spell].
func end() -> Vector2i:
	return _kept


func spell(from: Vector2i = Vector2i.ZERO) -> PackedStringArray:
	var spelled := PackedStringArray()
	var at := from.x
	var next_text := from.y
	while at < _numbers.size():
		var entry := int(_numbers[at])
		at += 1
		if entry == TEXT:
			spelled.append(_texts[next_text])
			next_text += 1
		elif entry > TEXT:
			spelled.append("wait %dms" % entry)
		else:
			spelled.append(_stub_line(_host[TEXT - 1 - entry], _numbers[at]))
			at += 1
	return spelled


func _stub_line(query: SwHostFunction, number: float) -> String:
	match query.result.type:
		"bool":
			return SwScenarioWords.stub_line(query.name, number != 0.0)
		"int":
			return SwScenarioWords.stub_line(query.name, int(number))
	return SwScenarioWords.stub_line(query.name, number)
