extends RefCounted
## Where the editor wants the machines of one chart to stop.

var chart_id: String = ""
## The number of the one machine that they hold for, or 0 for any.
var machine: int = 0
## These three are sets: of ids, of ids, and of names.
var states: Dictionary = {}
var transitions: Dictionary = {}
var events: Dictionary = {}
