extends RefCounted
## Numbers the game's machines, and tells the editor which there are and where they are. It holds none.

const SwChannel = preload("channel.gd")
const SwListing = preload("../runtime/listing.gd")
const SwMachine = preload("../runtime/machine.gd")

## Each machine has its turn once in this many times, unless there are few.
const TIMES_IN_A_ROUND: int = 30
const TIMES_IN_A_HURRIED_ROUND: int = 8
const FEWEST_AT_A_TIME: int = 64
## A machine that stays where it is says so this often, by its own clock.
const REMINDER_MILLISECONDS: int = 1000

var _channel: SwChannel
# Instance ids, by number.
var _ids: Dictionary = {}
var _last_number: int = 0
# The numbers that have yet to have their turn in this round. The next is the last.
var _round: Array = []
var _hurried_times_left: int = 0
# By the text of the export. The latest is at hand, since a long text is slow to look up.
var _chart_numbers: Dictionary = {}
var _latest_definition_id: int = 0
var _latest_chart_number: int = 0
# The lists of the next three messages.
var _machines: Array = []
var _states := PackedInt64Array()
var _gone: Array = []


func _init(channel: SwChannel) -> void:
	_channel = channel
	channel.welcomed.connect(hurry)


func add(machine: SwMachine) -> SwListing:
	var listing := SwListing.new()
	_last_number += 1
	listing.number = _last_number
	listing.moves = machine._context.moves
	listing.moved_at = machine._context.now
	listing.on_gone = _remove
	machine._context.listing = listing
	_ids[_last_number] = machine.get_instance_id()
	return listing


## Null if it is gone.
func find(number: int) -> SwMachine:
	return instance_from_id(_ids.get(number, 0))


func all() -> Array[SwMachine]:
	var machines: Array[SwMachine] = []
	for id: int in _ids.values():
		machines.append(instance_from_id(id))
	return machines


## Has every machine get its turn soon.
func hurry() -> void:
	_hurried_times_left = TIMES_IN_A_HURRIED_ROUND
	_round.clear()


## The machines whose turn it is.
func next_share() -> Array[SwMachine]:
	var machines: Array[SwMachine] = []
	var times := TIMES_IN_A_HURRIED_ROUND if _hurried_times_left > 0 else TIMES_IN_A_ROUND
	var share := maxi(FEWEST_AT_A_TIME, ceili(float(_ids.size()) / times))
	_hurried_times_left = maxi(_hurried_times_left - 1, 0)
	if _round.is_empty():
		_round = _ids.keys()
		_round.reverse()
	while _round and machines.size() < share:
		var machine: SwMachine = instance_from_id(_ids.get(_round.pop_back(), 0))
		if machine:
			machines.append(machine)
	return machines


## Notes what is new of a machine, for [method tell].
func visit(machine: SwMachine) -> void:
	var context := machine._context
	var listing := context.listing
	var is_news := listing.moves != context.moves
	if is_news:
		listing.moves = context.moves
		listing.moved_at = context.now
	if not _channel.is_welcome:
		return
	var name := machine._listed_name()
	var definition_id := context.definition.get_instance_id()
	if listing.definition_id != definition_id or listing.name != name:
		is_news = true
		listing.definition_id = definition_id
		listing.name = name
		if _latest_definition_id != definition_id:
			_latest_definition_id = definition_id
			_latest_chart_number = _number_of_chart(machine._chart._family.text)
		_machines.append([listing.number, _latest_chart_number, context.definition.variant_name, name])
	if is_news or context.now - listing.told_at >= REMINDER_MILLISECONDS:
		listing.told_at = context.now
		_states.append(listing.number)
		_states.append(context.now - listing.moved_at)
		var count_at := _states.size()
		_states.append(0)
		for state in context.active:
			if state.is_leaf:
				_states.append(state.index)
				_states[count_at] += 1


## Has the editor know a machine that is gone, until the next [method tell].
func recall(number: int, export_text: String, variant_name: String, name: String) -> void:
	_channel.send({"type": "machines", "list": [[number, _number_of_chart(export_text), variant_name, name]]})
	_gone.append(number)


func tell() -> void:
	_tell_list("machines", _machines)
	if _states:
		_channel.send({"type": "states", "list": _states})
		_states.clear()
	_tell_list("gone", _gone)


func forget_editor() -> void:
	_chart_numbers.clear()
	_latest_definition_id = 0
	_machines.clear()
	_states.clear()
	_gone.clear()
	for machine in all():
		machine._context.listing.definition_id = 0


func _tell_list(type: String, list: Array) -> void:
	if list:
		_channel.send({"type": type, "list": list})
		list.clear()


func _number_of_chart(text: String) -> int:
	if not _chart_numbers.has(text):
		var number := _chart_numbers.size() + 1
		_chart_numbers[text] = number
		_channel.send({"type": "chart", "chart": number, "export": text})
	return _chart_numbers[text]


func _remove(number: int, is_known: bool) -> void:
	_ids.erase(number)
	if is_known:
		_gone.append(number)
