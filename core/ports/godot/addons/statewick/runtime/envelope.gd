extends RefCounted
## An event on its way.

const SwEvent = preload("event.gd")

var event: SwEvent
var params: Array
var sender: Variant
var label: String = ""
## Whether it is for another agent, or for nobody.
var is_mail: bool = false
var recipient: Variant = null
var due: int = 0


func _init(own_event: SwEvent, own_params: Array, own_sender: Variant) -> void:
	event = own_event
	params = own_params
	sender = own_sender
