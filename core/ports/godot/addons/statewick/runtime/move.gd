extends RefCounted
## A transition, with where it goes.

const SwState = preload("state.gd")
const SwTransition = preload("transition.gd")

var transition: SwTransition
var targets: Array[SwState]
## Null if it leaves nothing.
var domain: SwState = null
## The owner of the stack that its `pop` or `forget` uses.
var stack: SwState = null
## Whether it is the transition's only possible move, which depends on no history and no stack.
var is_fixed: bool = false
## What it enters, once that is known to be always the same.
var entered: Array[SwState] = []
## For a `pop` that resumes: the paused times of its record, by state.
var paused: Variant = null


func _init(own_transition: SwTransition) -> void:
	transition = own_transition
	targets = own_transition.targets
