extends Node2D

const Names = preload("res://mine_bindings.gd")

@onready var giver: StatewickMachine = $StatewickMachine


func _ready():
	giver.methods = Names.METHODS
	giver.on_enter(Names.STATE_TY, func(change): print(giver.data(change.state).reward, " gold"))
	for event in [Names.EVENT_QUERY, Names.EVENT_RECEIVED, Names.EVENT_QUERY]:
		await get_tree().process_frame
		giver.send(event)


func do_say(text):
	print(text)
