extends RefCounted
## A function that the chart calls and the game supplies.

const SwField = preload("field.gd")

var name: String = ""
var params: Array[SwField] = []
## Null for a command.
var result: SwField = null
