extends RefCounted
## A machine's first fault, which waits to be told. It can be told after the machine has gone.

const SwMachine = preload("../runtime/machine.gd")

var number: int
var message: String
var recording: String = ""
var export_text: String = ""
var variant_name: String = ""
var name: String

# Until its call is over, and so its recording is whole.
var _machine: SwMachine


func _init(machine: SwMachine, own_message: String) -> void:
	_machine = machine
	number = machine._context.listing.number
	name = machine._listed_name()
	message = own_message


## Takes what is needed of the machine, and lets go of it.
func complete() -> void:
	if _machine:
		recording = _machine.recording()
		export_text = _machine._chart._family.text
		variant_name = _machine._context.definition.variant_name
		_machine = null
