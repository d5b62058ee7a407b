extends RefCounted
## A function that the chart calls and the game supplies.

const SwField = preload("field.gd")

var name: String = ""
var params: Array[SwField] = []
## Null for a command or a task.
var result: SwField = null
var is_task: bool = false
var can_fail: bool = true
