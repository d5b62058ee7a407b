extends RefCounted
## What the game asked to be told of a state that is left or entered, or of a change.

const SwCallback = preload("callback.gd")
const SwState = preload("state.gd")

var number: int = 0
var callback: SwCallback = null
## The signal that the callback emits, if that is all it does. It is skipped while nobody listens.
var relay: Signal
## Null is any state. For a change these are its source and its target.
var state: SwState = null
var target: SwState = null
